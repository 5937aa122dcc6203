"""Tells a file's path from a PostgreSQL URL, and both from what gets pasted in their place.

Nearly any text is a valid file name, so a connection string would otherwise become a local file, named with its
password. No message here quotes the name.
"""

import os
import re

from flowlane.errors import StorageError

MEMORY = ":memory:"
PASSWORD_SETTING = re.compile(r"""(password|passwd|pwd)["']?\s*[=:]""", re.IGNORECASE)

# With a driver's name too, as in the URLs of SQLAlchemy.
_URL = re.compile(r"\s*([a-z][a-z0-9]+)(?:\+\w+)?://(.*)", re.IGNORECASE | re.DOTALL)
_LOGIN = re.compile(
    r"""
      :[^/\\]*@ | ^[^:/\\]{2,}:.*@     # user:password@host
    | @[\w.-]+:\d+([/:]|$)             # user/password@host:port
    | ^[^:]+:(\d+|\*)(:[^:]+){3}       # a line of .pgpass
    """,
    re.VERBOSE,
)
_CONNECTION_STRING = re.compile(
    r"""
      [a-z][a-z0-9]+:[/\\]             # a URL within other text, or after pathlib has dropped one of its slashes
    | ^[^\w./]*(file|sqlite3?|jdbc|odbc|pgsql|postgres|postgresql)(\+\w+)?:
    | (^|[\s;:"'{])(host|hostaddr|dbname|service|server|database|data\ source|dsn|driver)\s*=
    | [\s;](port|user|sslmode)\s*=
    | ^(localhost|[\w-]+(\.[\w-]+)+):\d+(/|$)
    | ^\s*psql\s
    | ^(\$\w+|\$\{.*\}|%\w+%)$         # a variable that nothing has expanded
    | :memory:
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FORMS = f"Give a file's path, {MEMORY} or postgresql://user:password@host:port/database, with nothing around it"


def postgres_location(name: str) -> str | None:
    """Gives what follows the :// of a PostgreSQL URL, and None for any other name."""
    url = _URL.fullmatch(name)
    return url[2].strip() if url and url[1].lower() in ("postgresql", "postgres") else None


def check_database_name(name: str) -> None:
    """Raises a `StorageError` unless the name is a PostgreSQL URL, or one that SQLite should be given."""
    if name == MEMORY or postgres_location(name) is not None:
        return
    if url := _URL.fullmatch(name):
        raise StorageError(f"flowlane cannot use a {url[1]}:// URL. Give it a file's path or a postgresql:// URL")
    exists = os.path.isfile(name)
    # An odd name is no reason to shut out a database that exists, but messages about a file show its name.
    if PASSWORD_SETTING.search(name) or _LOGIN.search(name) or (_CONNECTION_STRING.search(name) and not exists):
        advice = ". A file of this very name exists: if your data is in it, rename it, and any -wal file beside it"
        raise StorageError(
            "the database's name looks like a connection string, in a form that flowlane does not read (it is not "
            f"shown, since it may hold a password). {_FORMS}{advice if exists else ''}"
        )
