"""The shared SQL in SQLite's dialect.

Each call into SQLite is a trip to its thread, and each row that comes back takes Python's lock again. So any number of
selects become one statement that gives one row of JSON, and a whole commit is one statement.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec

from flowlane.store import writes
from flowlane.store.sql import Row, Select, Shape, escape, unescape

COMMITS_KEPT = 1024
CONFLICT = "flowlane: conflict"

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
    source = rest.replace("{rows}", _rows(shape, "?"))
    return f"(SELECT json_group_array(json_array({names})) FROM (SELECT {named} {source}))"


def _rows(shape: Shape, json: str) -> str:
    fields = ", ".join(f"json_extract(j.value, '$[{place}]') AS {name}" for place, (name, _) in enumerate(shape))
    return f"(SELECT {fields} FROM json_each({json}) j) r"


def _commit_trigger() -> str:
    names = ["number", "position", "last_position", "next_key", "alters_catalog", "roots"]
    names += [write.name for write in writes.ALL]
    statements = [
        write.sql.replace("{rows}", _rows(write.shape, f"NEW.{write.name}")).replace("{position}", "NEW.position")
        for write in writes.ALL
    ]
    return f"""
        CREATE TEMP VIEW next_commit ({", ".join(names)}) AS SELECT {", ".join("NULL" for _ in names)};
        CREATE TEMP TRIGGER write_commit INSTEAD OF INSERT ON next_commit BEGIN
            SELECT RAISE(ABORT, '{CONFLICT}') WHERE (SELECT max(number) FROM commits) <> NEW.number - 1;
            INSERT INTO commits VALUES (NEW.number, NEW.last_position, NEW.next_key, NEW.alters_catalog, NEW.roots);
            DELETE FROM commits WHERE number = NEW.number - {COMMITS_KEPT};
            {"; ".join(statements)};
        END;
    """


PREPARE_COMMITS = _commit_trigger()
COMMIT = f"INSERT INTO next_commit VALUES ({', '.join('?' * (6 + len(writes.ALL)))})"
