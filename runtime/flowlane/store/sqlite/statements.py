"""The shared SQL in SQLite's dialect.

Each call into SQLite is a trip to its thread, and each row that comes back takes Python's lock again. So any number of
selects become one statement that gives one row of JSON, and a whole commit is one statement.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec

from flowlane.store.sql import Row, Select, Shape, Write, escape, for_dialect, unescape

COMMITS_KEPT = 1024
CONFLICT = "flowlane: conflict"
COMMIT = "INSERT INTO next_commit VALUES"
_ENTRY = ("number", "position", "last_position", "next_key", "alters_catalog", "summary", "roots")

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode


def encode_rows(rows: Sequence[Row]) -> str:
    encoded = _encode(rows)
    if b"\\u000" in encoded:
        encoded = _encode([list(map(escape, row)) for row in rows])
    return encoded.decode()


def decode_rows(text: str) -> list[Row]:
    rows: list[Row] = _decode(text)
    return [list(map(unescape, row)) for row in rows] if "\\u0001" in text else rows


def select_all(selects: Sequence[Select]) -> tuple[str, list[Any]]:
    parameters: list[Any] = []
    for select in selects:
        if select.shape:
            parameters.append(encode_rows(select.rows))
        parameters += map(escape, select.parameters)
    return "SELECT " + ", ".join(_packed(select.columns, select.rest, select.shape) for select in selects), parameters


@lru_cache(maxsize=512)
def _packed(columns: tuple[str, ...], rest: str, shape: Shape) -> str:
    named = ", ".join(f"{column} AS c{place}" for place, column in enumerate(columns))
    names = ", ".join(f"c{place}" for place in range(len(columns)))
    select = for_dialect(f"SELECT {named} {rest}", postgres=False).replace("{rows}", _rows(shape, "?"))
    return f"(SELECT json_group_array(json_array({names})) FROM ({select}))"


def _rows(shape: Shape, json: str) -> str:
    fields = ", ".join(f"json_extract(j.value, '$[{place}]') AS {name}" for place, (name, _) in enumerate(shape))
    # The OFFSET keeps SQLite from merging the two selects, which would write out the row's JSON anew for each column.
    return f"(SELECT {fields} FROM (SELECT value FROM json_each({json}) LIMIT -1 OFFSET 0) j) r"


def define_write(write: Write) -> list[str]:
    """Each write has a procedure of its own, since a statement costs time to set up even when it has no rows."""
    sql = write.sql.replace("{rows}", _rows(write.shape, "NEW.batch")).replace("{position}", "NEW.position")
    return _procedure(write.name, ["batch", "position"], [sql], "NEW.batch IS NOT NULL")


def define_commit(writes: Sequence[Write]) -> list[str]:
    names = [write.name for write in writes]
    body = [
        f"SELECT RAISE(ABORT, '{CONFLICT}') WHERE (SELECT max(number) FROM commits) <> NEW.number - 1",
        "INSERT INTO commits VALUES "
        "(NEW.number, NEW.last_position, NEW.next_key, NEW.alters_catalog, NEW.roots, NEW.summary)",
        # Many at a time, so that most commits have one page fewer to write.
        f"DELETE FROM commits WHERE NEW.number % 64 = 0 AND number <= NEW.number - {COMMITS_KEPT}",
        *(f"INSERT INTO {name} VALUES (NEW.{name}, NEW.position)" for name in names),
    ]
    return ["DROP VIEW IF EXISTS temp.next_commit", *_procedure("next_commit", [*_ENTRY, *names], body)]


def call_commit(writes: Sequence[Write]) -> str:
    """Its parameters are the log's entry, and then a batch or None for each write."""
    return f"{COMMIT} ({', '.join('?' * (len(_ENTRY) + len(writes)))})"


def _procedure(name: str, parameters: Sequence[str], body: Sequence[str], condition: str = "true") -> list[str]:
    """SQLite has no procedures, but inserting into a view that has only a trigger does the same."""
    nulls = ", ".join("NULL" for _ in parameters)
    return [
        f"CREATE TEMP VIEW IF NOT EXISTS {name} ({', '.join(parameters)}) AS SELECT {nulls}",
        f"CREATE TEMP TRIGGER IF NOT EXISTS run_{name} INSTEAD OF INSERT ON {name} WHEN {condition} "
        f"BEGIN {'; '.join(body)}; END",
    ]
