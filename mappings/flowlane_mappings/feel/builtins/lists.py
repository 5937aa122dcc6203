"""Functions that search and rearrange lists."""

from collections import Counter
from collections.abc import Hashable
from functools import cmp_to_key
from typing import Any

from flowlane_mappings.feel.builtins.registry import builtin
from flowlane_mappings.feel.comparison import equal, holds, identity
from flowlane_mappings.feel.errors import Mistake
from flowlane_mappings.feel.numbers import Number, whole
from flowlane_mappings.feel.run import Run
from flowlane_mappings.feel.values import Function, described


def _index(items: list[Any], position: Number) -> int:
    """Negative if the position lies before the first item."""
    index = whole(position)
    if not index:
        raise Mistake("positions start at 1, or at -1 from the end")
    return index - 1 if index > 0 else len(items) + index


@builtin("count(list: list)", walks_arguments=False)
def count(run: Run, items: list[Any]) -> int:
    return len(items)


@builtin("is empty(list: list)", walks_arguments=False)
def is_empty(run: Run, items: list[Any]) -> bool:
    return not items


@builtin("list contains(list: list, element)", walks_arguments=False)
def list_contains(run: Run, items: list[Any], element: Any) -> bool:
    return holds(items, element, run)


@builtin("index of(list: list, match)")
def index_of(run: Run, items: list[Any], match: Any) -> list[int]:
    return [position for position, item in enumerate(items, 1) if equal(item, match, run)]


@builtin(
    "sublist(list: list, start position: number, length?: number)",
    "sublist(list: list, start: number, length?: number)",
    walks_arguments=False,
)
def sublist(run: Run, items: list[Any], position: Number, length: Number | None = None) -> list[Any]:
    start = _index(items, position)
    part = items[max(start, 0) : None if length is None else max(start + whole(length), 0)]
    run.spend(len(part))
    return part


@builtin("append(list: list, items...)", walks_arguments=False)
def append(run: Run, items: list[Any], more: list[Any]) -> list[Any]:
    run.reserve_list(len(items) + len(more))
    return items + more


@builtin("concatenate(lists...)")
def concatenate(run: Run, lists: list[Any]) -> list[Any]:
    parts = [part if type(part) is list else [part] for part in lists]
    run.reserve_list(sum(map(len, parts)))
    return [item for part in parts for item in part]


@builtin("insert before(list: list, position: number, newItem)", walks_arguments=False)
def insert_before(run: Run, items: list[Any], position: Number, item: Any) -> list[Any]:
    index = max(_index(items, position), 0)
    run.reserve_list(len(items) + 1)
    return [*items[:index], item, *items[index:]]


@builtin("remove(list: list, position: number)")
def remove(run: Run, items: list[Any], position: Number) -> list[Any]:
    index = _index(items, position)
    return items if index < 0 else items[:index] + items[index + 1 :]


@builtin("reverse(list: list)")
def reverse(run: Run, items: list[Any]) -> list[Any]:
    return items[::-1]


@builtin("union(lists...)", "union(list...)")
def union(run: Run, lists: list[Any]) -> list[Any]:
    return distinct_values(run, concatenate(run, lists))


@builtin("distinct values(list: list)")
def distinct_values(run: Run, items: list[Any]) -> list[Any]:
    firsts: dict[Hashable, Any] = {}
    for item in items:
        firsts.setdefault(identity(item, run), item)
    return list(firsts.values())


@builtin("duplicate values(list: list)")
def duplicate_values(run: Run, items: list[Any]) -> list[Any]:
    keys = [identity(item, run) for item in items]
    counts = Counter(keys)
    return [item for key, item in zip(keys, items, strict=True) if counts.pop(key, 0) > 1]


@builtin("flatten(list: list)")
def flatten(run: Run, items: list[Any]) -> list[Any]:
    flat = []
    pending = items[::-1]
    while pending:
        item = pending.pop()
        if type(item) is list:
            run.spend(len(item))
            pending.extend(reversed(item))
        else:
            flat.append(item)
    run.reserve_list(len(flat))
    return flat


@builtin("partition(list: list, size: number)")
def partition(run: Run, items: list[Any], size: Number) -> list[list[Any]]:
    step = whole(size)
    if step < 1:
        raise Mistake("the size must be at least 1")
    run.spend(len(items) // step)
    return [items[start : start + step] for start in range(0, len(items), step)]


@builtin("sort(list: list, precedes: function)")
def sort(run: Run, items: list[Any], precedes: Function) -> list[Any]:
    if len(precedes.parameters) != 2:
        raise Mistake("the function must take two arguments, as in function(a, b) a < b")

    def compare(left: Any, right: Any) -> int:
        # Sorting only ever asks whether one item is less than another.
        answer = precedes.invoke(run, (left, right))
        if type(answer) is not bool:
            raise Mistake(f"the function must give a boolean, but gave {described(answer)}")
        return -1 if answer else 0

    return sorted(items, key=cmp_to_key(compare))
