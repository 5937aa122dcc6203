"""Where each variable lives, and who wrote it."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from msgspec import Raw, Struct
from msgspec.json import Decoder, decode, encode

from flowlane import arguments, views
from flowlane.core import history
from flowlane.errors import Rejected
from flowlane.query import tables
from flowlane.query.base import Queries
from flowlane.store.sql import Row, Select, columns

__all__ = ["Scope", "ScopeVariable", "VariableWrite"]

_FEWEST_ROWS, _MOST_ROWS, _BYTES_PER_READ = 8, 200, 2_000_000
_WRITES = (history.VARIABLE_CREATED, history.VARIABLE_UPDATED, history.VARIABLE_ITEM_SET)
# The outermost scope, whose variables outlast the instance, and the elements that are active.
_ACTIVE = "FROM element_instances WHERE instance_key = ? AND ended_at IS NULL AND phase <> 'QUEUED'"
_SCOPES = f"""(
    SELECT key FROM instances WHERE key = ?
    UNION SELECT key FROM (SELECT key {_ACTIVE} ORDER BY key LIMIT ?) first_active
) s"""
_CHILDREN = f"{_ACTIVE} AND parent_scope_key IN (SELECT key FROM {_SCOPES}) GROUP BY parent_scope_key"
_CALLED = """FROM instances
    WHERE root_key = (SELECT root_key FROM instances WHERE key = ?) AND ended_at IS NULL AND parent_key = ?"""


@dataclass(frozen=True, slots=True)
class VariableWrite:
    name: str
    value: Any  # with an `index`, that item alone
    index: int | None  # where an iteration put its result into a list
    created: bool  # whether the name was new in its scope
    scope_key: int
    scope_element_id: str
    source: str  # START, API, JOB, USER_TASK, MESSAGE, SIGNAL, MAPPING or ENGINE
    element_id: str  # the element that wrote
    time: datetime
    position: int


@dataclass(frozen=True, slots=True)
class ScopeVariable:
    """`source`, `element_id` and `written_at` are those of the last write that changed it."""

    name: str
    value: Any
    source: str
    element_id: str
    written_at: datetime
    shadows: int | None  # the key of the nearest outer scope whose variable of this name it hides
    shadowed_in: list[int]  # the keys of the inner scopes that hide it


@dataclass(frozen=True, slots=True)
class Scope:
    key: int
    element_id: str
    name: str | None
    element_type: str
    state: views.State
    variables: list[ScopeVariable]
    children: list["Scope"]
    omitted_children: int  # those beyond the `limit`
    called_instance_key: int | None  # a called instance has a tree of its own, and sees nothing of this one


class _Head(Struct, array_like=True, gc=False):
    """The beginning of a stored event."""

    code: int
    key: int
    subject: Any = None  # a variable's name, or an element's id


_decode_heads = Decoder(list[_Head]).decode


class ProvenanceQueries(Queries):
    async def scopes(self, instance_key: int, *, limit: int | None = None) -> Scope:
        """The instance's scope, with those of its active elements inside it. Of an ended one, its last variables.

        With a `limit`, only that many scopes, the oldest.
        """
        key = arguments.key(instance_key)
        most = 2**31 if limit is None else arguments.whole_number(limit, "the limit", least=1)

        def of_scopes(names: tuple[str, ...], table: str, condition: str) -> Select:
            return Select(names, f"FROM {_SCOPES} CROSS JOIN {table} t WHERE {condition}", (key, key, most))

        element_rows, variable_rows, items, called, children, [(position,)] = await self._read(
            [
                of_scopes(tables.ELEMENTS.columns, "element_instances", "t.key = s.key ORDER BY t.key"),
                of_scopes(columns("key scope_key name value", "t"), "variable_instances", "t.scope_key = s.key"),
                of_scopes(columns("variable_key place value", "t"), "loop_items", "t.scope_key = s.key"),
                Select(columns("caller_key key"), _CALLED, (key, key)),
                Select(("parent_scope_key", "count(*)"), _CHILDREN, (key, key, key, most)),
                Select(("max(position)",), "FROM history WHERE instance_key = ?", (key,)),
            ]
        )
        if not element_rows or element_rows[0][0] != key:
            raise _no_instance(instance_key)
        elements = {row[0]: tables.ELEMENTS.view(row, 0) for row in element_rows}
        values = {row[0]: decode(row[3]) for row in variable_rows}
        for variable_key, place, text in items:
            if variable_key in values:
                values[variable_key][place] = decode(text)
        writes = await self._last_writes(key, set(values), position or 0)
        if len(writes) < len(values):  # it was deleted between the reads
            raise _no_instance(instance_key)

        held: defaultdict[int, dict[str, ScopeVariable]] = defaultdict(dict)
        for variable_key, scope_key, name, _ in sorted(variable_rows, key=lambda row: (row[1], row[0])):
            outer = elements[scope_key].parent_key
            while outer is not None and name not in held[outer]:
                outer = elements[outer].parent_key
            if outer is not None:
                held[outer][name].shadowed_in.append(scope_key)
            write = writes[variable_key]
            origin = (write.data["source"], write.data["element_id"], write.time)
            held[scope_key][name] = ScopeVariable(name, values[variable_key], *origin, outer, [])

        scopes: dict[int, Scope] = {}
        called_by = {row[0]: row[1] for row in called}
        omitted = Counter({row[0]: row[1] for row in children})
        omitted.subtract(each.parent_key for each in elements.values())
        for each in elements.values():
            identity = (each.key, each.element_id, each.name, each.element_type, each.state)
            variables = list(held[each.key].values())
            scopes[each.key] = Scope(*identity, variables, [], omitted[each.key], called_by.get(each.key))
            if each.parent_key is not None:
                scopes[each.parent_key].children.append(scopes[each.key])
        return scopes[key]

    async def variable_history(self, instance_key: int, name: str) -> list[VariableWrite]:
        """Every write that changed a variable of this name, oldest first: in any scope, even one that has ended."""
        key, name = arguments.key(instance_key), arguments.text(name, "the variable's name", may_be_empty=True)
        element_ids: dict[int, str] = {}
        found: list[views.Event] = []
        async for row, heads in self._history_backwards(key):
            element_ids.update((head.key, head.subject) for head in heads if head.code == history.ELEMENT_ACTIVATED)
            places = [place for place, head in enumerate(heads) if head.subject == name and head.code in _WRITES]
            found += _events_at(row, reversed(places)) if places else ()
        if not element_ids:
            raise _no_instance(instance_key)
        return [_write_of(event, element_ids) for event in reversed(found)]

    async def _last_writes(self, instance_key: int, variable_keys: set[int], position: int) -> dict[int, views.Event]:
        writes: dict[int, views.Event] = {}
        if variable_keys:
            async for row, heads in self._history_backwards(instance_key, position):
                last = {
                    head.key: place
                    for place, head in enumerate(heads)
                    if head.key in variable_keys and head.code in _WRITES
                }
                if places := [place for key, place in last.items() if key not in writes]:
                    writes.update((event.key, event) for event in _events_at(row, places))
                if len(writes) == len(variable_keys):
                    break
        return writes

    async def _history_backwards(
        self, instance_key: int, position: int = 2**62
    ) -> AsyncIterator[tuple[Row, list[_Head]]]:
        """Rows, from `position` back to the first. One may hold thousands of events, so only their heads are read."""
        rest = "FROM history WHERE instance_key = ? AND position <= ? ORDER BY position DESC LIMIT ?"
        count = _FEWEST_ROWS
        while True:
            select = Select(columns("position instance_key time events"), rest, (instance_key, position, count))
            [rows] = await self._read([select])
            for row in rows:
                yield row, _decode_heads(row[3])
            if len(rows) < count:
                return
            position = rows[-1][0] - 1
            count = max(1, min(_MOST_ROWS, count * _BYTES_PER_READ // sum(len(row[3]) for row in rows)))


def _events_at(row: Row, places: Iterable[int]) -> list[views.Event]:
    last_position, instance_key, time, text = row
    entries = decode(text, type=list[Raw])
    first_position = last_position - len(entries) + 1
    single_rows = ((first_position + place, instance_key, time, encode([entries[place]])) for place in places)
    return [event for single in single_rows for event in tables.events_of(single)]


def _write_of(event: views.Event, element_ids: dict[int, str]) -> VariableWrite:
    data = event.data
    what = (data["name"], data["value"], data.get("index"), event.type == "VARIABLE.CREATED")
    scope = (data["scope_key"], element_ids.get(data["scope_key"], data["element_id"]))
    return VariableWrite(*what, *scope, data["source"], data["element_id"], event.time, event.position)


def _no_instance(key: int) -> Rejected:
    return Rejected("NOT_FOUND", f"no instance has the key {key}")
