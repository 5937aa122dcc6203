"""Keeps the engine's state in a database.

The SQL in this package runs on every database. A database's own package holds only what differs: connections, the
schema, and how a commit is checked and written (see `interface`).
"""

import os
import re

from flowlane.errors import StorageError
from flowlane.limits import Limits
from flowlane.store.interface import Store

# With a driver's name too, as in the URLs of SQLAlchemy.
_URL = re.compile(r"\s*([a-z][a-z0-9]+)(?:\+\w+)?://(.*)", re.IGNORECASE | re.DOTALL)


def create_store(database: str | os.PathLike[str], limits: Limits) -> Store:
    name = os.fspath(database)
    url = _URL.fullmatch(name)
    if url is None:
        from flowlane.store.sqlite import SqliteStore

        return SqliteStore(name, limits)
    if url[1].lower() not in ("postgresql", "postgres"):
        raise StorageError(f"flowlane cannot use a {url[1]}:// URL. Give it a file's path or a postgresql:// URL")
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise StorageError(
            'PostgreSQL needs an extra. In a clone of flowlane, run: pip install ".[postgres]"'
        ) from None
    from flowlane.store.postgres import PostgresStore

    return PostgresStore(url[2].strip(), limits)
