"""The shared SQL in PostgreSQL's dialect.

Tables that serve as queues go from empty to huge and back faster than their statistics follow, and a planner that
takes a table for empty sees no harm in reading all of it. So the statements are put in forms that leave it no choice.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count

from flowlane.store.postgres.connection import Statement
from flowlane.store.postgres.encoding import UNKNOWN, encode_columns, encode_value
from flowlane.store.sql import Select, Shape

_AMONG_ROWS = re.compile(r"(?<!NOT) IN \((SELECT \w+ FROM \{rows\})\)")
_PAIR_AMONG_ROWS = re.compile(r"\((\w+), \w+\) IN \(SELECT (\w+), \w+ FROM \{rows\}\)")
_UPDATE_FROM_ROWS = re.compile(r"(UPDATE .* FROM \{rows\} WHERE [\w.]+) = (r\.\w+)")
_JOIN = re.compile(r"CROSS JOIN (\w+) (\w+)")
_COMPARISON = r"\w+\.\w+ (?:IS (?:NOT )?NULL|[<=>]+ (?:\w+\.\w+|\d+))(?=\s+(?:AND|ORDER|GROUP|LIMIT)\b|\s*\)|\s*$)"
_JOINS = re.compile(
    rf"\{{rows\}}(?P<tables>(?:\s+CROSS JOIN \w+ \w+)+)\s+WHERE (?P<where>{_COMPARISON}(?:\s+AND {_COMPARISON})*)"
)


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


def translate(sql: str, shape: Shape, arrays: Sequence[str]) -> str:
    """`arrays` are the expressions that give the columns of `{rows}`."""
    if "?" not in arrays:  # an expression can be repeated, and a parameter cannot
        sql = _PAIR_AMONG_ROWS.sub(r"\1 IN (SELECT \2 FROM {rows}) AND \g<0>", sql)
    sql = _AMONG_ROWS.sub(r" = ANY (ARRAY(\1))", sql)
    sql = _UPDATE_FROM_ROWS.sub(r"\1 = ANY (ARRAY[\2])", sql)  # which no hash or merge join can serve
    if not re.search(r"\bOR\b", sql):
        sql = _JOINS.sub(_as_probes, sql)
    fields = ", ".join(
        f"unnest({array}::{'bigint' if type == 'int' else 'text'}[]) AS {name}"
        for array, (name, type) in zip(arrays, shape, strict=True)
    )
    return sql.replace("{rows}", f"(SELECT {fields}) r")


def _as_probes(joins: re.Match[str]) -> str:
    """Gives CROSS JOIN the meaning that it has in SQLite: each table is searched for each row of those before it."""
    waiting, known, sql = re.split(r"\s+AND ", joins["where"]), {"r"}, "{rows}"
    for table, alias in _JOIN.findall(joins["tables"]):
        known.add(alias)
        ready = [each for each in waiting if known.issuperset(re.findall(r"(\w+)\.", each))]
        waiting = [each for each in waiting if each not in ready]
        # OFFSET keeps the planner from merging the subquery back into the join.
        where = " AND ".join(ready) or "true"
        sql += f" CROSS JOIN LATERAL (SELECT * FROM {table} {alias} WHERE {where} OFFSET 0) {alias}"
    return f"{sql} WHERE {' AND '.join(waiting) or 'true'}"


@lru_cache(maxsize=512)
def _packed(columns: tuple[str, ...], rest: str, shape: Shape) -> str:
    named = ", ".join(f"{column} AS c{place}" for place, column in enumerate(columns))
    names = ", ".join(f"c{place}" for place in range(len(columns)))
    source = translate(rest, shape, ["?"] * len(shape))
    return f"(SELECT json_agg(json_build_array({names})) FROM (SELECT {named} {source}) packed)"


@lru_cache(maxsize=256)
def _numbered(selects: tuple[str, ...]) -> bytes:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", "SELECT " + ", ".join(selects)).encode()
