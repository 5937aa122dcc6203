"""Statements in the SQL that all our databases share.

Parameters are `?`. A statement may use `{rows}` once, before any parameter: it stands for a table `r` of many rows
that the caller passes in one piece. That is what lets one statement serve a whole round.
"""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

from msgspec import Struct

Row = Sequence[Any]

# A `json` column is stored as text. In a batch it is a list, a dict or None; read back, it is the text.
ColumnType = Literal["int", "text", "json"]
Shape = tuple[tuple[str, ColumnType], ...]


class Select(NamedTuple):
    columns: tuple[str, ...]
    rest: str  # from FROM onwards
    parameters: Sequence[Any] = ()
    shape: Shape = ()
    rows: Sequence[Row] = ()
    # Marks the head of a queue: its rows are a key, a root key and a time, and its last parameter is its limit. To keep
    # nodes apart, a store may instead give that many rows from further back, all of them due by this time.
    due_by: int | None = None


class Write(Struct, frozen=True, eq=False):
    """A statement that takes `{rows}` and no parameters. `{position}` is that of the last event before this commit."""

    name: str
    shape: Shape
    sql: str


def shape(columns: str) -> Shape:
    """Reads `"key, name:text"`. A column without a type is an integer."""
    types: dict[str, ColumnType] = {"": "int", "text": "text", "json": "json"}
    return tuple((name, types[type]) for name, _, type in (each.strip().partition(":") for each in columns.split(",")))


def columns(names: str, table: str = "") -> tuple[str, ...]:
    return tuple(f"{table}.{name}" if table else name for name in names.replace(",", " ").split())


KEYS = shape("key")


def digest(*parts: str) -> int:
    """Stands for text of any length in an index."""
    encoded = b"\xff".join(part.encode() for part in parts)
    return int.from_bytes(blake2b(encoded, digest_size=8).digest(), signed=True)


type_digest = lru_cache(maxsize=1024)(digest)


# Neither database takes NUL in text, so a store escapes all text that goes in and unescapes all that comes out.
# Text without NUL and without the escape character, U+0001, is stored as it is.


def escape(value: Any) -> Any:
    return value.replace("\x01", "\x011").replace("\x00", "\x010") if isinstance(value, str) else value


def unescape(value: Any) -> Any:
    return value.replace("\x010", "\x00").replace("\x011", "\x01") if isinstance(value, str) else value
