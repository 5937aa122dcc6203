"""Equality and order."""

from collections.abc import Hashable, Sequence
from typing import Any

from flowlane_mappings.feel.errors import Mistake
from flowlane_mappings.feel.limits import DEFAULT_LIMITS
from flowlane_mappings.feel.numbers import NUMBER_TYPES, exact, number_key
from flowlane_mappings.feel.run import CHARACTERS_PER_STEP, Run
from flowlane_mappings.feel.temporal import TEMPORAL_TYPES, DateTime, Time
from flowlane_mappings.feel.values import TYPE_NAMES, Range, described

_CONTAINERS: frozenset[type] = frozenset([list, dict])


def equal(left: Any, right: Any, run: Run | None = None) -> bool | None:
    """FEEL's `=`: None for values of different types, unless one of them is null."""
    kind = type(left)
    if kind is not type(right):
        if left is None or right is None:
            return False
        if kind in NUMBER_TYPES and type(right) in NUMBER_TYPES:
            try:
                return exact(left) == exact(right)
            except Mistake:
                return None
        return None
    if kind is str:
        if run is not None and len(left) > CHARACTERS_PER_STEP and len(left) == len(right):
            run.spend(len(left) // CHARACTERS_PER_STEP)
    elif kind is list or kind is dict:
        return _equal_inside(left, right, run or Run({}, DEFAULT_LIMITS, None, None))
    elif kind not in TYPE_NAMES or ((kind is Time or kind is DateTime) and not same_zoning(left, right)):
        return None
    return bool(left == right)


def _equal_inside(left: Any, right: Any, run: Run) -> bool:
    pending: list[tuple[Any, Any]] = [(left, right)]
    while pending:
        left, right = pending.pop()
        if left is right:
            continue
        kind = type(left)
        if kind not in _CONTAINERS:
            if not equal(left, right, run):
                return False
            continue
        if kind is not type(right) or len(left) != len(right):
            return False
        if kind is list:
            run.spend(len(left))
            pending.extend(zip(left, right, strict=True))
            continue
        run.spend_on_keys(left)
        if left.keys() != right.keys():
            return False
        pending.extend([(value, right[key]) for key, value in left.items()])
    return True


def holds(items: list[Any], wanted: Any, run: Run) -> bool:
    if type(wanted) is str and len(wanted) <= CHARACTERS_PER_STEP:
        run.spend(len(items) // 8)
        return wanted in items
    run.spend(len(items))
    return any(equal(item, wanted, run) for item in items)


def identity(value: Any, run: Run) -> Hashable:
    """A key that is the same for exactly those values that are equal."""
    kind = type(value)
    if kind is list:
        run.spend(len(value))
        return tuple([identity(item, run) for item in value])
    if kind is dict:
        run.spend_on_keys(value)
        return frozenset([(key, identity(item, run)) for key, item in value.items()])
    if kind in NUMBER_TYPES:
        return number_key(exact(value))
    if kind not in TYPE_NAMES:
        return object, id(value)
    if kind is str:
        run.spend(len(value) // CHARACTERS_PER_STEP)
    key: Hashable = value
    return key


def same_zoning(left: Time | DateTime, right: Time | DateTime) -> bool:
    return (left.offset_seconds is None) == (right.offset_seconds is None)


def order_keys(values: Sequence[Any], run: Run) -> list[Any]:
    """Stand-ins that Python orders as FEEL orders the values, which must be of one type that has an order."""
    first = values[0]
    kind = type(first)
    for other in values:
        if type(other) is kind:
            if (kind is not Time and kind is not DateTime) or same_zoning(first, other):
                continue
        elif kind in NUMBER_TYPES and type(other) in NUMBER_TYPES:
            continue
        raise Mistake(f"cannot compare {described(first)} with {described(other)}")
    if kind in NUMBER_TYPES:
        return [exact(value) for value in values]
    if kind is str:
        run.spend(sum(map(len, values)) // CHARACTERS_PER_STEP)
        return list(values)
    if kind in TEMPORAL_TYPES:
        return [value.position for value in values]
    raise Mistake(f"cannot compare {described(first)} with {described(first)}: that type has no order")


def within(value: Any, start: Any, end: Any, start_included: bool, end_included: bool, run: Run) -> bool:
    if not (type(value) is int and type(start) is int and type(end) is int):
        value, start, end = order_keys((value, start, end), run)
    return bool(
        (start <= value if start_included else start < value) and (value <= end if end_included else value < end)
    )


def passes(value: Any, test: Any, run: Run) -> bool | None:
    """Whether an input satisfies the value of a unary test that does not mention it."""
    if test is True:
        return True
    same = equal(value, test, run)
    if same:
        return True
    if type(test) is list:
        return holds(test, value, run)
    if test is False:
        return False
    try:
        if type(test) is Range:
            return within(value, test.start, test.end, test.start_included, test.end_included, run)
    except Mistake as mistake:
        run.warn("NOT_COMPARABLE", str(mistake))
        return None
    if same is None:
        warn_not_comparable(value, test, run)
    return same


def warn_not_comparable(left: Any, right: Any, run: Run) -> None:
    run.warn("NOT_COMPARABLE", f"cannot compare {described(left)} with {described(right)}")
