"""The shared SQL in PostgreSQL's dialect."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count

from flowlane.store.postgres.connection import Statement
from flowlane.store.postgres.encoding import UNKNOWN, encode_columns, encode_value
from flowlane.store.sql import Select, Shape, for_dialect


def local_settings(settings: Mapping[str, str]) -> Statement:
    """They end with the transaction."""
    calls = ", ".join(f"set_config('{name}', ${place}, true)" for place, name in enumerate(settings, 1))
    return Statement(f"SELECT {calls}".encode(), [value.encode() for value in settings.values()])


def select_all(selects: Sequence[Select]) -> Statement:
    """One statement, and so one snapshot, that gives the rows of each select as JSON."""
    typed: list[tuple[bytes | None, int]] = []
    for select in selects:
        if select.shape:
            typed += [(column, UNKNOWN) for column in encode_columns(select.shape, select.rows)]
        typed += map(encode_value, select.parameters)
    sql = _numbered(tuple(_packed(select.columns, select.rest, select.shape) for select in selects))
    return Statement(sql, [value for value, _ in typed], [type for _, type in typed])


def rows_from(shape: Shape, arrays: Sequence[str]) -> str:
    """What `{rows}` stands for, given an expression for the array of each column."""
    fields = ", ".join(
        f"unnest({array}::{'bigint' if type == 'int' else 'text'}[]) AS {name}"
        for array, (name, type) in zip(arrays, shape, strict=True)
    )
    return f"(SELECT {fields}) r"


@lru_cache(maxsize=512)
def _packed(columns: tuple[str, ...], rest: str, shape: Shape) -> str:
    named = ", ".join(f"{column} AS c{place}" for place, column in enumerate(columns))
    names = ", ".join(f"c{place}" for place in range(len(columns)))
    select = for_dialect(f"SELECT {named} {rest}", postgres=True).replace(
        "{rows}", rows_from(shape, ["?"] * len(shape))
    )
    return f"(SELECT json_agg(json_build_array({names})) FROM ({select}) packed)"


@lru_cache(maxsize=256)
def _numbered(selects: tuple[str, ...]) -> bytes:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", "SELECT " + ", ".join(selects)).encode()
