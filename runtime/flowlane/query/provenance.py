"""Where each variable lives, and who wrote it."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable
from typing import Any

from msgspec import Raw, Struct
from msgspec.json import encode

from flowlane import arguments, views
from flowlane.core import history
from flowlane.query.base import Queries, fields_of, no_instance
from flowlane.query.events import events_of
from flowlane.store import reads
from flowlane.store.search import kinds
from flowlane.store.sql import Row
from flowlane.store.stored_json import decode
from flowlane.views.scopes import Scope, ScopeVariable, VariableWrite

_FEWEST_ROWS, _MOST_ROWS, _BYTES_PER_READ = 8, 200, 2_000_000
_WRITES = (history.VARIABLE_CREATED, history.VARIABLE_UPDATED, history.VARIABLE_ITEM_SET)


class _Head(Struct, array_like=True, gc=False):
    """The beginning of a stored event."""

    code: int
    key: int
    subject: Any = None  # a variable's name, or an element's id


class ProvenanceQueries(Queries):
    async def scopes(self, instance_key: int | views.Started, *, limit: int | None = None) -> Scope:
        """The instance's scope, with those of its active elements inside it. Of an ended one, its last variables.

        With a `limit`, only that many scopes, the oldest.
        """
        key = arguments.instance_key(instance_key)
        most = 2**31 if limit is None else arguments.whole_number(limit, "the limit", least=1)
        names = fields_of(views.Element)
        element_rows, variable_rows, items, called, children, [(position,)] = await self._read(
            reads.scopes(key, most, names)
        )
        if not element_rows or element_rows[0][0] != key:
            raise no_instance(instance_key)
        elements = {row[0]: views.Element(*row) for row in kinds.ELEMENTS.read(names, element_rows)}
        values = {row[0]: decode(row[3]) for row in variable_rows}
        for variable_key, place, text in items:
            if variable_key in values:
                values[variable_key][place] = decode(text)
        writes = await self._last_writes(key, set(values), position or 0)
        if len(writes) < len(values):  # it was deleted between the reads
            raise no_instance(instance_key)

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

    async def variable_history(self, instance_key: int | views.Started, name: str) -> list[VariableWrite]:
        """Every write that changed a variable of this name, oldest first: in any scope, even one that has ended."""
        key, name = arguments.instance_key(instance_key), arguments.text(name, "the variable's name", may_be_empty=True)
        element_ids: dict[int, str] = {}
        found: list[views.Event] = []
        async for row, heads in self._history_backwards(key):
            element_ids.update((head.key, head.subject) for head in heads if head.code == history.ELEMENT_ACTIVATED)
            places = [place for place, head in enumerate(heads) if head.subject == name and head.code in _WRITES]
            found += _events_at(row, reversed(places)) if places else ()
        if not element_ids:
            raise no_instance(instance_key)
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
        count = _FEWEST_ROWS
        while True:
            [rows] = await self._read([reads.history_before(instance_key, position + 1, count)])
            for row in rows:
                yield row, decode(row[3], type=list[_Head])
            if len(rows) < count:
                return
            position = rows[-1][0] - 1
            count = max(1, min(_MOST_ROWS, count * _BYTES_PER_READ // sum(len(row[3]) for row in rows)))


def _events_at(row: Row, places: Iterable[int]) -> list[views.Event]:
    last_position, instance_key, time, text = row
    entries = decode(text, type=list[Raw])
    first_position = last_position - len(entries) + 1
    single_rows = ((first_position + place, instance_key, time, encode([entries[place]])) for place in places)
    return [event for single in single_rows for event in events_of(single)]


def _write_of(event: views.Event, element_ids: dict[int, str]) -> VariableWrite:
    data = event.data
    what = (data["name"], data["value"], data.get("index"), event.type == "VARIABLE.CREATED")
    scope = (data["scope_key"], element_ids.get(data["scope_key"], data["element_id"]))
    return VariableWrite(*what, *scope, data["source"], data["element_id"], event.time, event.position)
