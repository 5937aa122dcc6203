"""Functions that reduce a list to one value."""

import math
from collections import Counter
from functools import reduce
from typing import Any

from flowlane_mappings.feel import numbers
from flowlane_mappings.feel.builtins.registry import builtin
from flowlane_mappings.feel.comparison import order_keys
from flowlane_mappings.feel.errors import FeelError, Mistake
from flowlane_mappings.feel.numbers import NUMBER_TYPES, Number, exact
from flowlane_mappings.feel.run import Run
from flowlane_mappings.feel.values import described


def _numbers(items: list[Any]) -> list[Number]:
    for item in items:
        if type(item) not in NUMBER_TYPES:
            raise Mistake(f"every item must be a number, but one is {described(item)}")
    return [exact(item) for item in items]


def _mean(values: list[Number]) -> Number:
    return numbers.divide(reduce(numbers.add, values), len(values))


@builtin("min(list...)")
def min_(run: Run, items: list[Any]) -> Any:
    return items[(keys := order_keys(items, run)).index(min(keys))] if items else None


@builtin("max(list...)")
def max_(run: Run, items: list[Any]) -> Any:
    return items[(keys := order_keys(items, run)).index(max(keys))] if items else None


@builtin("sum(list...)")
def sum_(run: Run, items: list[Any]) -> Number | None:
    return reduce(numbers.add, _numbers(items)) if items else None


@builtin("product(list...)")
def product(run: Run, items: list[Any]) -> Number | None:
    return reduce(numbers.multiply, _numbers(items)) if items else None


@builtin("mean(list...)")
def mean(run: Run, items: list[Any]) -> Number | None:
    return _mean(_numbers(items)) if items else None


@builtin("median(list...)")
def median(run: Run, items: list[Any]) -> Number | None:
    ordered = sorted(_numbers(items))
    return _mean(ordered[(len(items) - 1) // 2 : len(items) // 2 + 1]) if items else None


@builtin("stddev(list...)")
def stddev(run: Run, items: list[Any]) -> Number | None:
    values = _numbers(items)
    if not values:
        return None
    if len(values) == 1:
        raise FeelError("stddev() failed: one number is not a sample. Check count() first.")
    centre = _mean(values)
    deviations = (numbers.subtract(value, centre) for value in values)
    squares = reduce(numbers.add, (numbers.multiply(deviation, deviation) for deviation in deviations))
    return exact(math.sqrt(numbers.divide(squares, len(values) - 1)))


@builtin("mode(list...)")
def mode(run: Run, items: list[Any]) -> list[Number]:
    values = _numbers(items)
    keys = [numbers.number_key(value) for value in values]
    counts = Counter(keys)
    most = max(counts.values(), default=0)
    return sorted(value for key, value in dict(zip(keys, values, strict=True)).items() if counts[key] == most)


@builtin("all(list...)", "and(list...)")
def all_(run: Run, items: list[Any]) -> bool | None:
    return _decided(items, False)


@builtin("any(list...)", "or(list...)")
def any_(run: Run, items: list[Any]) -> bool | None:
    return _decided(items, True)


def _decided(items: list[Any], decisive: bool) -> bool | None:
    if any(item is decisive for item in items):
        return decisive
    for item in items:
        if item is not None and type(item) is not bool:
            raise Mistake(f"every item must be a boolean, but one is {described(item)}")
    return None if None in items else not decisive
