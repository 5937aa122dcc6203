"""Puts the shared SQL into forms that leave PostgreSQL's planner no choice but to search an index.

Our tables go from empty to huge and back faster than their statistics follow, and a planner that takes a table for
empty sees no harm in reading all of it. Each rule keeps a statement's meaning, and passes over what it does not know.
"""

import re

_COMPARISON = (
    r"\w+\.\w+ (?:IS (?:NOT )?NULL|[<=>]+ (?:\w+\.\w+|\d+))(?=\s+(?:AND|WHERE|ORDER|GROUP|LIMIT)\b|\s*(?:\)|$))"
)
_COMPARISONS = rf"{_COMPARISON}(?:\s+AND {_COMPARISON})*"


def by_index(sql: str) -> str:
    # An array is searched for, whereas a subquery becomes a join of any kind.
    sql = re.sub(r"(?<!NOT) IN \((SELECT \w+ FROM \{rows\})\)", r" = ANY (ARRAY(\1))", sql)
    sql = re.sub(r"(?s)(?<!NOT) IN \(\s*(WITH RECURSIVE .*?\) SELECT \w+ FROM \w+)\s*\)", r" = ANY (ARRAY(\1))", sql)
    sql = re.sub(r"(UPDATE .* FROM \{rows\} WHERE [\w.]+) = (r\.\w+)$", r"\1 = ANY (ARRAY[\2])", sql)
    if "{rows}" in sql and not re.search(r"\bOR\b", sql):
        sql = re.sub(rf"\{{rows\}}((?:\s+CROSS JOIN \w+ \w+)+)\s+WHERE ({_COMPARISONS})", _probes_in_order, sql)
        sql = re.sub(rf"EXISTS \((SELECT 1 FROM \w+ \w+\s+WHERE {_COMPARISONS})\)", r"EXISTS (\1 OFFSET 0)", sql)
    if "WITH RECURSIVE" in sql:
        step = rf"(UNION ALL SELECT [\w., ]+ FROM \w+)\s+JOIN (\w+) (\w+) ON ({_COMPARISONS})(?=\s+WHERE|\s*\))"
        sql = re.sub(step, lambda join: join[1] + _probe(join[2], join[3], join[4]), sql)
    # Walking a whole table in order of its keys looks cheap whenever a LIMIT might end it early.
    sql = sql.replace("available_at = 0 ORDER BY key", "available_at BETWEEN 0 AND 0 ORDER BY available_at, key")
    if re.search(r"\bt\.instance_key = +(?:\?|ANY)", sql):
        sql = sql.replace("ORDER BY t.key LIMIT", "ORDER BY t.key + 0 LIMIT")
        if re.search(r"\b(?:incidents|user_tasks) t\b", sql):
            # So does the index of all that are open, if it was empty when last counted.
            sql = re.sub(r"\b(t\.(?:resolved|ended)_at) IS NULL", r"num_nulls(\1) = 1", sql)
    return sql


def write_by_index(sql: str) -> str:
    """Only a write can name its `{rows}` twice."""
    pair = r"\((\w+), \w+\) IN \(SELECT (\w+), \w+ FROM \{rows\}\)"
    return by_index(re.sub(pair, r"\1 IN (SELECT \2 FROM {rows}) AND \g<0>", sql))


def _probes_in_order(joins: re.Match[str]) -> str:
    """Gives CROSS JOIN the meaning that it has in SQLite: each table is searched for each row of those before it."""
    waiting, known, sql = re.split(r"\s+AND ", joins[2]), {"r"}, "{rows}"
    for table, alias in re.findall(r"CROSS JOIN (\w+) (\w+)", joins[1]):
        known.add(alias)
        ready = [each for each in waiting if known.issuperset(re.findall(r"(\w+)\.", each))]
        waiting = [each for each in waiting if each not in ready]
        sql += _probe(table, alias, " AND ".join(ready) or "true")
    return f"{sql} WHERE {' AND '.join(waiting) or 'true'}"


def _probe(table: str, alias: str, condition: str) -> str:
    # OFFSET keeps the planner from merging the subquery back into the join.
    return f" CROSS JOIN LATERAL (SELECT * FROM {table} {alias} WHERE {condition} OFFSET 0) {alias}"
