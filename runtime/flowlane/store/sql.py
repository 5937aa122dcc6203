"""Statements in the SQL that all our databases share.

Parameters are `?`. A statement may use `{rows}` once, before any parameter: it stands for a table `r` of many rows
that the caller passes in one piece. That is what lets one statement serve a whole round.

Where the two databases need different words, a statement holds both, by `either`. That is mostly to leave PostgreSQL's
planner no choice but an index: our tables go from empty to huge faster than their statistics follow, and a planner
that takes a table for empty sees no harm in reading all of it.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

from msgspec import Struct

Row = Sequence[Any]

# A `json` column is stored as text. In a batch it is a list, a dict, None or sealed text; read back, it is the text.
ColumnType = Literal["int", "text", "json"]
Shape = tuple[tuple[str, ColumnType], ...]


class Select(NamedTuple):
    columns: tuple[str, ...]
    rest: str  # from FROM onwards
    parameters: Sequence[Any] = ()
    shape: Shape = ()
    rows: Sequence[Row] = ()


class Write(Struct, frozen=True, eq=False):
    """Statements that take `{rows}` and no parameters. `{position}` is that of the last event before this commit."""

    name: str
    shape: Shape
    sql: str
    postgres_sql: str


def shape(columns: str) -> Shape:
    """Reads `"key, name:text"`. A column without a type is an integer."""
    types: dict[str, ColumnType] = {"": "int", "text": "text", "json": "json"}
    return tuple((name, types[type]) for name, _, type in (each.strip().partition(":") for each in columns.split(",")))


def columns(names: str, table: str = "") -> tuple[str, ...]:
    return tuple(f"{table}.{name}" if table else name for name in names.replace(",", " ").split())


KEYS = shape("key")


def by_keys(names: Sequence[str], rest: str, keys: Iterable[int], *parameters: Any) -> Select:
    """A select whose `{rows}` have the one column `key`."""
    return Select(tuple(names), rest, parameters, KEYS, [(key,) for key in keys])


def either(sqlite: str, postgres: str) -> str:
    """A piece of a statement that differs between the databases. It must hold no parameter."""
    return f"[[{sqlite}|{postgres}]]"


def for_dialect(sql: str, *, postgres: bool) -> str:
    first, *others = sql.split("[[")
    pieces = (each.partition("]]") for each in others)
    return first + "".join(both.split("|")[postgres] + after for both, _, after in pieces)


UNINDEXED = either("", " + 0")
"""After a number, it keeps PostgreSQL from using an index on that, where another index is known to be better."""


def byte_length(column: str) -> str:
    return either(f"length(CAST({column} AS BLOB))", f"octet_length({column})")


def probe(table: str, alias: str, condition: str) -> str:
    """Joins a table by searching it once for each row of those before it."""
    # OFFSET keeps PostgreSQL from merging the subquery back into a join of its own choice.
    opening, closing = either("", "LATERAL (SELECT * FROM "), either("", f" OFFSET 0) {alias}")
    return f"CROSS JOIN {opening}{table} {alias} {either('ON', 'WHERE')} {condition}{closing}"


def exists(table: str, alias: str, condition: str) -> str:
    """A test that searches the table once for each row."""
    return f"EXISTS (SELECT 1 FROM {table} {alias} WHERE {condition}{either('', ' OFFSET 0')})"


def among(column: str, select: str) -> str:
    """A test that runs the select first, and then searches the column for each of its values."""
    return f"{column} {either('IN (', '= ANY (ARRAY(')}{select}{either(')', '))')}"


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
