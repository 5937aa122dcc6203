"""Reads a database's URL. No message quotes it, since it may hold a password."""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict

from flowlane.database_names import PASSWORD_SETTING
from flowlane.errors import StorageError

_DEFAULT_SCHEMA = "flowlane"
_LONGEST_NAME_BYTES = 63  # PostgreSQL would cut a longer one short, so that two names could mean one schema
_PARTS = re.compile(r"(?P<user>[^@/]*@)?(?P<place>[^?]*)\??(?P<query>.*)", re.DOTALL)
# Without these, a server that vanishes without a word is noticed only after hours.
_DEFAULTS = {
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "30000",
    "fallback_application_name": "flowlane",
}
_UNREADABLE = (
    "the database's URL cannot be read. Write postgresql://user:password@host:port/database?schema=name, with no "
    "other parameters than libpq's, and percent-encode any of @ / % & and spaces within a part"
)


@dataclass(frozen=True, slots=True)
class Address:
    options: dict[str, Any] = field(repr=False)  # libpq's
    schema: str
    label: str  # for messages

    @property
    def quoted_schema(self) -> str:
        return '"' + self.schema.replace('"', '""') + '"'


def read_address(location: str) -> Address:
    """Takes what follows the :// of a URL."""
    parts = _PARTS.fullmatch(location)
    assert parts is not None
    schema, others = _DEFAULT_SCHEMA, []
    for parameter in filter(None, parts["query"].split("&")):
        name, _, value = parameter.partition("=")
        if name == "schema":
            schema = unquote(value)
        else:
            others.append(parameter)
    try:
        options = conninfo_to_dict(f"postgresql://{parts['user'] or ''}{parts['place']}?{'&'.join(others)}")
    except (psycopg.Error, UnicodeError):
        options = None  # raised below, so that the error does not even have libpq's as its context
    # Either of these is likely to be a piece of a password with an @ or a / in it.
    if options is None or "@" in parts["place"] or not re.fullmatch("[0-9,]*", str(options.get("port", ""))):
        raise StorageError(_UNREADABLE)
    # A password after the wrong separator would be taken for a part of a name, which messages show.
    names = (parts["place"], schema, (parts["user"] or "").partition("?")[2], str(options.get("user", "")))
    if any(PASSWORD_SETTING.search(unquote(name)) for name in names):
        raise StorageError(_UNREADABLE)
    _check_schema(schema)
    return Address(_DEFAULTS | options | {"client_encoding": "UTF8"}, schema, f"postgresql://{parts['place']}")


def _check_schema(name: str) -> None:
    is_reserved = name.startswith("pg_") or name == "$user"
    if is_reserved or not name.isprintable() or not 0 < len(name.encode()) <= _LONGEST_NAME_BYTES:
        raise StorageError(
            f"{name!r} cannot be the name of a schema. Give one of 1 to {_LONGEST_NAME_BYTES} bytes of printable "
            "text that does not begin with pg_ and is not $user"
        )
