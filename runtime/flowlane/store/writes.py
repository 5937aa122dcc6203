"""Every statement that a commit may run, in the order in which it runs them."""

from typing import get_args

from flowlane.core.changes import UNADOPTED
from flowlane.store import tables
from flowlane.store.columns import Erasable, Table
from flowlane.store.sql import KEYS, UNINDEXED, Shape, Write, among, either, for_dialect, shape


def _write(name: str, columns: Shape, sql: str) -> Write:
    return Write(name, columns, for_dialect(sql, postgres=False), for_dialect(sql, postgres=True))


def _put(table: Table) -> Write:
    names = [column.name for column in table.columns]
    values = ["{position} + position" if name == "position" else name for name in names]
    # The WHERE keeps SQLite from reading ON CONFLICT as part of a join.
    sql = f"INSERT INTO {table.name} ({', '.join(names)}) SELECT {', '.join(values)} FROM {{rows}} WHERE true"
    if changing := [f"{column.name} = excluded.{column.name}" for column in table.columns if column.changes]:
        sql += f" ON CONFLICT ({table.key}) DO UPDATE SET {', '.join(changing)}"
    return _write(f"put_{table.name}", table.shape, sql if table.key else f"{sql} ON CONFLICT DO NOTHING")


def _delete(verb: str, table: Table, column: str) -> Write:
    sql = f"DELETE FROM {table.name} WHERE {among(column, 'SELECT key FROM {rows}')}"
    return _write(f"{verb}_{table.name}_by_{column}", KEYS, sql)


DROP = {table: _delete("drop", table, table.dropped_by) for table in tables.ALL if table.dropped_by}
PUT = {table: _put(table) for table in tables.ALL}
DROP_LISTS = _write(
    "drop_lists",
    shape("scope_key, variable_key"),
    f"DELETE FROM loop_items WHERE {either('', 'scope_key = ANY (ARRAY(SELECT scope_key FROM {rows})) AND ')}"
    "(scope_key, variable_key) IN (SELECT scope_key, variable_key FROM {rows})",
)
TRIM_ACTIVATIONS = _write(
    "trim_activations",
    shape("key, until"),
    f"DELETE FROM activations WHERE {among('type_digest', 'SELECT key FROM {rows}')} "
    "AND time <= (SELECT max(until) FROM {rows}) "
    "AND time <= (SELECT max(until) FROM {rows} WHERE r.key = activations.type_digest)",
)
# Nearly every element ends, and this sends a third of its row.
END_ELEMENTS = _write(
    "end_elements",
    shape("key, phase:text, started_at, ended_at"),
    "UPDATE element_instances SET phase = r.phase, started_at = r.started_at, ended_at = r.ended_at, details = NULL "
    f"FROM {{rows}} WHERE element_instances.key = {either('r.key', 'ANY (ARRAY[r.key])')}",
)
ADOPT_DOCUMENTS = _write(
    "adopt_documents",
    shape("digest, instance_key"),
    "UPDATE documents SET instance_key = r.instance_key, expires_at = NULL FROM {rows} "
    f"WHERE documents.digest = {either('r.digest', 'ANY (ARRAY[r.digest])')} "
    f"AND documents.instance_key + 0 = {UNADOPTED}",
)
_OF_INSTANCES = among("instance_key", "SELECT key FROM {rows}")
_LIVE_ELEMENTS = f"element_instances WHERE {_OF_INSTANCES} AND ended_at{UNINDEXED} IS NULL"
_INNER_SCOPES = among("scope_key", f"SELECT key FROM {_LIVE_ELEMENTS} AND key <> instance_key")
_NOW = "(SELECT max(now) FROM {rows})"
# Ends instances that cannot be loaded, with all that is open in them.
ABANDON = _write(
    "abandon",
    shape("key, now"),
    "; ".join(
        [
            *(f"DELETE FROM {name} WHERE {_INNER_SCOPES}" for name in ("variable_instances", "loop_items")),
            *(
                f"DELETE FROM {name} WHERE {_OF_INSTANCES}"
                for name in ("jobs", "timers", "subscriptions", "start_keys", "expected_keys")
            ),
            f"DELETE FROM {_LIVE_ELEMENTS} AND phase = 'QUEUED'",
            f"UPDATE element_instances SET phase = 'TERMINATED', ended_at = {_NOW}, details = NULL "
            f"WHERE {_OF_INSTANCES} AND ended_at IS NULL",
            f"UPDATE incidents SET resolved_at = {_NOW} WHERE {_OF_INSTANCES} AND resolved_at{UNINDEXED} IS NULL",
            f"UPDATE user_tasks SET state = 'CANCELED', ended_at = {_NOW}, transition = NULL "
            f"WHERE {_OF_INSTANCES} AND ended_at{UNINDEXED} IS NULL",
            f"UPDATE job_tasks SET state = 'CANCELED', ended_at = {_NOW} "
            f"WHERE {_OF_INSTANCES} AND ended_at{UNINDEXED} IS NULL",
            f"UPDATE instances SET state = 'TERMINATED', ended_at = {_NOW}, suspended_at = NULL WHERE "
            + among("key", "SELECT key FROM {rows}"),
        ]
    ),
)


def _reseal(place: int, table: Table, column: str) -> str:
    keys = zip((table.key or "").split(", "), ("r.key_1", "r.key_2", "r.key_3"), strict=False)
    same_row = " AND ".join(f"{table.name}.{name} = {either(key, f'ANY (ARRAY[{key}])')}" for name, key in keys)
    return (
        f"UPDATE {table.name} SET {column} = r.new FROM {{rows}} "
        f"WHERE r.sealed = {place} AND {same_row} AND {table.name}.{column} = r.old"
    )


# Replaces a value, in the column at this place in `tables.SEALED`, unless it has changed since it was read.
RESEAL = _write(
    "reseal",
    shape("sealed, key_1, key_2, key_3, old:text, new:text"),
    "; ".join(_reseal(place, *each) for place, each in enumerate(tables.SEALED)),
)
ERASE: dict[Erasable, list[Write]] = {
    kind: [
        _delete("erase", table, each.name) for table in tables.ALL for each in table.columns if each.erased_with == kind
    ]
    for kind in get_args(Erasable)
}
ALL = [
    *DROP.values(),
    DROP_LISTS,
    TRIM_ACTIVATIONS,
    END_ELEMENTS,
    ABANDON,
    RESEAL,
    ADOPT_DOCUMENTS,
    *PUT.values(),
    *(each for kind in ERASE.values() for each in kind),
]
