"""Reads the rows of roots, either whole or those that have changed, and builds the catalog."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from operator import itemgetter
from typing import NamedTuple

from flowlane.core.catalog import Catalog, Definition, StartTimer, Throttle
from flowlane.core.changes import Signal
from flowlane.store import tables
from flowlane.store.columns import Table
from flowlane.store.sql import KEYS, UNINDEXED, Row, Select, by_keys, byte_length, columns, probe, shape
from flowlane.store.summary import RootChanges

CATALOG = (
    Select(
        (*(f"d.{name}" for name in tables.DEFINITIONS.loaded), "f.name", "f.digest"),
        "FROM definitions d JOIN resources f ON f.key = d.resource_key",
    ),
    Select(tables.START_TIMERS.loaded, "FROM start_timers"),
    Select(tables.THROTTLES.loaded, "FROM throttles"),
    Select(tables.ENCRYPTION_KEYS.loaded, "FROM encryption_keys"),
)


def build_catalog(
    definitions: Sequence[Row], start_timers: Sequence[Row], throttles: Sequence[Row], keys: Sequence[Row]
) -> Catalog:
    catalog = Catalog(
        (
            Definition(**tables.DEFINITIONS.attributes(row), resource_name=row[-2], resource_digest=row[-1])
            for row in definitions
        ),
        (StartTimer(**tables.START_TIMERS.attributes(row)) for row in start_timers),
    )
    catalog.throttles = {row[0]: Throttle(**tables.THROTTLES.attributes(row)) for row in throttles}
    catalog.encryption_keys = {row[0]: row[1] for row in keys}
    return catalog


class RootRows(NamedTuple):
    """In order of their keys. A record's row has its table's `loaded` columns, and then those that link it."""

    instances: list[Row]
    elements: list[Row]
    variables: list[Row]
    loop_items: list[Row]
    jobs: list[Row]
    timers: list[Row]
    subscriptions: list[Row]
    user_tasks: list[Row]
    incidents: list[Row]
    agendas: list[Row]
    signal_receivers: list[Row]

    @property
    def records(self) -> tuple[list[Row], ...]:
        return self.elements, self.jobs, self.timers, self.subscriptions, self.user_tasks, self.incidents


_LIVE_INSTANCES = f"FROM {{rows}} {probe('instances', 'i', 'i.root_key = r.key AND i.ended_at IS NULL')}"
_LIVE_SCOPES = f"{_LIVE_INSTANCES} {probe('element_instances', 'e', 'e.instance_key = i.key AND e.ended_at IS NULL')}"


_OF_ROOT = f"t.root_key{UNINDEXED} = r.key"
_BY_KEY, _BY_PLACE = shape("key, row_key"), shape("key, scope_key, variable_key, place")


class _Part(NamedTuple):
    """One of the lists in `RootRows`."""

    table: Table
    names: str
    still_open: str = ""  # the column that is NULL until the row's record has ended

    def select(self, source: str, condition: str, suffix: str = "") -> Select:
        if self.still_open:
            condition += f" AND t.{self.still_open}{suffix} IS NULL"
        return Select(("r.key", *columns(self.names, "t")), f"{source} {probe(self.table.name, 't', condition)}")

    def by_key(self, rows: Sequence[Row]) -> Select:
        select = self.select("FROM {rows}", f"t.key = r.row_key AND {_OF_ROOT}", UNINDEXED)
        return select._replace(shape=_BY_KEY, rows=rows)


def _record(table: Table, links: str, still_open: str = "") -> _Part:
    return _Part(table, " ".join([*table.loaded, links]), still_open)


_INSTANCES = _record(tables.INSTANCES, "details caller_key definition_key", "ended_at")
_ELEMENTS = _record(tables.ELEMENTS, "instance_key parent_scope_key element_id element_type details", "ended_at")
_VARIABLES = _Part(tables.VARIABLES, "key scope_key name value")
_ITEMS = _Part(tables.LOOP_ITEMS, "variable_key scope_key place value")
_OWNED = (
    _record(tables.JOBS, "element_key"),
    _record(tables.TIMERS, "element_id element_key"),
    _record(tables.SUBSCRIPTIONS, "element_id element_key"),
    _record(tables.USER_TASKS, "element_key", "ended_at"),
    _record(tables.INCIDENTS, "job_key element_key", "resolved_at"),
)
_ALWAYS_WHOLE = (
    _Part(tables.AGENDAS, "steps_since_wait steps held").select("FROM {rows}", "t.root_key = r.key"),
    _Part(tables.SIGNAL_RECEIVERS, "signal_key subscription_key").select("FROM {rows}", "t.root_key = r.key"),
)
_LENGTH = byte_length("t.value")


def _values(part: _Part) -> Select:
    """Adds a column with the length of a value that is left out for being over `r.most_bytes`."""
    *others, _ = (select := part.select(_LIVE_SCOPES, "t.scope_key = e.key")).columns
    value = f"CASE WHEN {_LENGTH} <= r.most_bytes THEN t.value END"
    return select._replace(columns=(*others, value, _LENGTH))


_ROOT_SELECTS = (
    _INSTANCES.select("FROM {rows}", "t.root_key = r.key"),
    _ELEMENTS.select(_LIVE_INSTANCES, "t.instance_key = i.key"),
    _values(_VARIABLES),
    _values(_ITEMS),
    *(part.select(_LIVE_INSTANCES, "t.instance_key = i.key") for part in _OWNED),
    *_ALWAYS_WHOLE,
)
_ROOTS = shape("key, most_bytes")


def root_selects(root_keys: Collection[int], most_bytes: int = 2**31) -> list[Select]:
    """A value whose JSON is longer than `most_bytes` is read as None."""
    rows = [(key, most_bytes) for key in root_keys]
    return [Select(select.columns, select.rest, (), _ROOTS, rows) for select in _ROOT_SELECTS]


def change_selects(changed: Mapping[int, RootChanges]) -> list[tuple[int, Select]]:
    """Gives each select with the place of its rows in `RootRows`. A variable is read with all its items."""

    def keys_in(part: _Part) -> list[Row]:
        return [(root, key) for root, changes in changed.items() for key in changes.keys.get(part.table.name, ())]

    parts = (_INSTANCES, _ELEMENTS, _VARIABLES, _ITEMS, *_OWNED)
    selects = [(place, part.by_key(rows)) for place, part in enumerate(parts) if (rows := keys_in(part))]
    if rows := keys_in(_VARIABLES):
        variables = f"FROM {{rows}} {probe('variable_instances', 'v', 'v.key = r.row_key')}"
        select = _ITEMS.select(variables, f"t.scope_key = v.scope_key AND t.variable_key = v.key AND {_OF_ROOT}")
        selects.append((parts.index(_ITEMS), select._replace(shape=_BY_KEY, rows=rows)))
    if rows := [(root, *item) for root, changes in changed.items() for item in changes.items]:
        same = " AND ".join(f"t.{name} = r.{name}" for name, _ in _BY_PLACE[1:])
        select = _ITEMS.select("FROM {rows}", f"{same} AND {_OF_ROOT}")
        selects.append((parts.index(_ITEMS), select._replace(shape=_BY_PLACE, rows=rows)))
    roots = [(key,) for key in changed]
    return selects + [
        (place, each._replace(shape=KEYS, rows=roots)) for place, each in enumerate(_ALWAYS_WHOLE, len(parts))
    ]


def signal_select(keys: Collection[int]) -> Select:
    rest = f"FROM {{rows}} {probe('signals', 't', 't.key = r.key')}"
    return by_keys(columns(" ".join(tables.SIGNALS.loaded), "t"), rest, keys)


def build_signal(row: Row) -> Signal:
    return Signal(**tables.SIGNALS.attributes(row))


def job_states_select(root_keys: Collection[int], now: int) -> Select:
    """Gives the key, the state and the lost leases of each job in these roots."""
    names = ("t.key", tables.job_state("t", "r.now"), tables.lost_leases("t", "r.now"))
    rest = f"{_LIVE_INSTANCES} {probe('jobs', 't', 't.instance_key = i.key')}"
    return Select(names, rest, (), shape("key, now"), [(key, now) for key in root_keys])


def no_rows() -> RootRows:
    return RootRows(*([] for _ in RootRows._fields))


def group_by_root(results: Iterable[list[Row]], places: Iterable[int] = ()) -> dict[int, RootRows]:
    """The results are in the order of `RootRows`, unless their places there are given."""
    grouped: defaultdict[int, RootRows] = defaultdict(no_rows)
    for place, rows in zip(places or count(), results, strict=False):
        for row in sorted(rows, key=itemgetter(1)):
            grouped[row[0]][place].append(row[1:])
    return dict(grouped)


def bytes_left_out(rows: RootRows) -> int:
    return sum(row[4] for row in (*rows.variables, *rows.loop_items) if row[3] is None)


def definition_keys(rows: RootRows) -> list[int]:
    return [row[-1] for row in rows.instances]
