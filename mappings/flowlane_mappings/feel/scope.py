"""Resolves names while compiling. Whatever an expression binds lives in a numbered slot of `Run.locals`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from msgspec import Struct

from flowlane_mappings.feel.run import MISSING, Code, Run

_LEVELS_FOR_HINTS = 3


class Level(Struct):
    """The names that one construct binds."""

    slots: dict[str, int] = {}
    """Parameters and loop variables."""
    context_slot: int | None = None
    """Holds the context that is being built, whose `keys` are visible."""
    keys: set[str] = set()
    item_slot: int | None = None
    """Holds a filter's item. Which entries it has is known only at run time."""
    partial_slot: int | None = None
    """Holds a loop's results so far."""


class Scope:
    def __init__(self) -> None:
        self.free_names: set[str] = set()
        self.filters_around = 0
        self._levels: list[Level] = []
        self._slots_used = 0
        self._shared_slots: dict[tuple[int, ...], tuple[int, ...]] = {}

    def new_slots(self, count: int = 1) -> int:
        self._slots_used += count
        return self._slots_used - count

    @contextmanager
    def inside(self, level: Level) -> Iterator[Level]:
        self._levels.append(level)
        self.filters_around += level.item_slot is not None
        yield level
        self.filters_around -= level.item_slot is not None
        self._levels.pop()

    def binds(self, name: str) -> bool:
        return any(name in level.slots or name in level.keys for level in self._levels)

    def reader(self, name: str, *, may_be_absent: bool = False, only_indexed: bool = False) -> Code:
        item_slots: list[int] = []
        for level in reversed(self._levels):
            if level.item_slot is not None:
                item_slots.append(level.item_slot)
            elif read := _bound(level, name, only_indexed):
                break
        else:
            if not (item_slots and name == "item"):
                self.free_names.add(name)
            read = _variable(name, may_be_absent, self._levels[-_LEVELS_FOR_HINTS:])
        if not item_slots:
            return read
        slots = tuple(item_slots)
        return _item_entry(self._shared_slots.setdefault(slots, slots), name, read)


def _bound(level: Level, name: str, only_indexed: bool) -> Code | None:
    if name in level.slots:
        slot = level.slots[name]
        return lambda run: run.locals[slot]
    if level.context_slot is not None and name in level.keys:
        slot = level.context_slot
        return lambda run: run.locals[slot].get(name)
    if level.partial_slot is not None and name == "partial":
        slot = level.partial_slot
        if only_indexed:
            return lambda run: run.locals[slot]

        def snapshot(run: Run) -> Any:
            # The list keeps growing, and would come to contain itself if it could be returned.
            run.spend(len(run.locals[slot]))
            return run.locals[slot].copy()

        return snapshot
    return None


def _variable(name: str, may_be_absent: bool, levels: list[Level]) -> Code:
    if may_be_absent:
        return lambda run: run.variables.get(name, None)

    def read(run: Run) -> Any:
        value = run.variables.get(name, MISSING)
        if value is MISSING:
            return run.warn_missing("NO_VARIABLE_FOUND", "variable", name, partial(_known_names, levels, run))
        return value

    return read


def _known_names(levels: list[Level], run: Run) -> Iterator[str]:
    for level in reversed(levels):
        yield from level.slots
        if level.item_slot is not None and type(item := run.locals[level.item_slot]) is dict:
            yield from item
        if level.context_slot is not None:
            yield from run.locals[level.context_slot]
    yield from run.variables.keys()


def _item_entry(slots: tuple[int, ...], name: str, outer: Code) -> Code:
    is_item = name == "item"

    def read(run: Run) -> Any:
        for slot in slots:
            item = run.locals[slot]
            if type(item) is dict and name in item:
                return item[name]
            if is_item and item is not MISSING:
                return item
        return outer(run)

    return read
