"""Variable scopes, and the only operations that change a variable.

A value is JSON and is never mutated, and a write replaces the `Variable` that held the old one. So a shallow copy of
a scope's `variables` is a snapshot.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import Any

from msgspec import Struct

from flowlane_mappings.values import check_names, same_json

KeySource = Callable[[], int]


class Source(StrEnum):
    """What caused a write."""

    START = "START"
    API = "API"
    JOB = "JOB"
    USER_TASK = "USER_TASK"
    MESSAGE = "MESSAGE"
    SIGNAL = "SIGNAL"
    MAPPING = "MAPPING"
    ENGINE = "ENGINE"


class PlainVariable(Struct, eq=False, gc=False):
    key: int
    value: Any


class FilledList:
    """A list variable whose items are set one by one, each at a cost that does not depend on its length.

    All versions share one log of items, of which each sees its own first part.
    """

    __slots__ = ("_built", "_log", "_seen", "base", "key")

    def __init__(self, key: int, base: list[Any], log: list[tuple[int, Any]]) -> None:
        self.key = key
        self.base = base
        self._log = log
        self._seen = len(log)
        self._built: list[Any] | None = None

    @property
    def value(self) -> list[Any]:
        if self._built is None:
            built = self.base.copy()
            for index, item in self._log[: self._seen]:
                built[index] = item
            self._built = built
        return self._built

    def with_item(self, index: int, item: Any) -> "FilledList":
        self._log.append((index, item))
        return FilledList(self.key, self.base, self._log)


Variable = PlainVariable | FilledList


class VariableEvent(Struct, gc=False):
    scope: "Scope"
    name: str
    key: int
    value: Any  # with an index, that item alone
    source: Source
    replaced: Variable | None  # None if the variable was created
    index: int | None = None


class Scope(Struct, eq=False):
    key: int
    parent: "Scope | None"
    variables: dict[str, Variable]

    def get(self, name: str, default: Any, /) -> Any:
        """The value in the nearest scope that holds the name, even if it is null."""
        scope: Scope | None = self
        while scope is not None:
            if name in scope.variables:
                return scope.variables[name].value
            scope = scope.parent
        return self.built_in(name, default)

    def built_in(self, name: str, default: Any) -> Any:
        """What expressions read under a name that no variable has."""
        return default

    def keys(self) -> Iterable[str]:
        return self.snapshot().keys()

    def snapshot(self) -> dict[str, Variable]:
        """Every visible variable, as it is now."""
        visible, scope = self.variables.copy(), self.parent
        while scope is not None:
            if scope.variables:
                visible = scope.variables | visible
            scope = scope.parent
        return visible

    def local_document(self) -> dict[str, Any]:
        return {name: variable.value for name, variable in self.variables.items()}

    def visible_document(self) -> dict[str, Any]:
        return {name: variable.value for name, variable in self.snapshot().items()}

    def merge_local_document(
        self, document: Mapping[str, Any], source: Source, next_key: KeySource
    ) -> list[VariableEvent]:
        """Creates or replaces each entry in exactly this scope."""
        check_names(document)
        events: list[VariableEvent] = []
        for name, value in document.items():
            self._write(name, value, source, next_key, events)
        return events

    def merge_document(self, document: Mapping[str, Any], source: Source, next_key: KeySource) -> list[VariableEvent]:
        """Updates each entry in its nearest holder, from this scope upwards, or else creates it in the root."""
        check_names(document)
        events: list[VariableEvent] = []
        for name, value in document.items():
            holder = self
            while name not in holder.variables and holder.parent is not None:
                holder = holder.parent
            holder._write(name, value, source, next_key, events)
        return events

    def set_local_variable(self, name: str, value: Any, source: Source, next_key: KeySource) -> list[VariableEvent]:
        return self.merge_local_document({name: value}, source, next_key)

    def set_local_item(self, name: str, index: int, item: Any, source: Source) -> list[VariableEvent]:
        """`set_local_variable` for one item of a list. Raises an IndexError if there is no list with that index."""
        held = self.variables.get(name)
        if isinstance(held, PlainVariable) and isinstance(held.value, list):
            held = FilledList(held.key, held.value, [])
        if not isinstance(held, FilledList) or index >= len(held.base):
            raise IndexError(index)
        self.variables[name] = held.with_item(index, item)
        return [VariableEvent(self, name, held.key, item, source, held, index)]

    def _write(self, name: str, value: Any, source: Source, next_key: KeySource, events: list[VariableEvent]) -> None:
        held = self.variables.get(name)
        if held is None:
            key = next_key()
        elif same_json(held.value, value):
            return
        else:
            key = held.key
        self.variables[name] = PlainVariable(key, value)
        events.append(VariableEvent(self, name, key, value, source, held))
