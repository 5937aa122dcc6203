"""From FEEL values to the JSON that a variable holds."""

import math
from decimal import Decimal
from typing import Any

from flowlane_mappings.feel.errors import FeelError, out_of_stack
from flowlane_mappings.feel.limits import DEFAULT_LIMITS, FeelLimits
from flowlane_mappings.feel.numbers import is_whole
from flowlane_mappings.feel.run import too_large
from flowlane_mappings.feel.temporal import TEMPORAL_TYPES
from flowlane_mappings.feel.temporal_text import stored
from flowlane_mappings.feel.values import Function, Range, type_name

INT64_BOUND = 2**63
_DEEPEST_VALUE = 400


def to_json(value: Any, limits: FeelLimits = DEFAULT_LIMITS) -> Any:
    """Lists and contexts are copied, so the result shares nothing mutable with the value."""
    if type(value) is list or type(value) is dict:
        try:
            return _Copier(limits).copy(value, _DEEPEST_VALUE)
        except RecursionError:
            raise out_of_stack() from None
    return _scalar(value)


class _Copier:
    """Counts bytes as it goes: a small value that holds one list many times over can stand for a huge document."""

    __slots__ = ("_bytes_left", "_limits")

    def __init__(self, limits: FeelLimits) -> None:
        self._limits = limits
        self._bytes_left = limits.value_bytes

    def copy(self, container: Any, levels_left: int) -> Any:
        if not levels_left:
            raise FeelError(f"A value nests more than {_DEEPEST_VALUE} levels deep. Flatten it.")
        result = container.copy()
        size = 2 + 2 * len(result)
        if type(result) is dict:
            try:
                size += sum(map(len, result)) + 3 * len(result)
            except TypeError:
                raise FeelError("A context has a key that is not a string. Pass variables as JSON values.") from None
        for place, item in container.items() if type(container) is dict else enumerate(container):
            kind = type(item)
            if kind is str:
                size += len(item) + 1
            elif kind is list or kind is dict:
                result[place] = self.copy(item, levels_left - 1)
            elif kind is not int or not -INT64_BOUND <= item < INT64_BOUND:
                result[place] = item = _scalar(item)
                size += len(item) if type(item) is str else 2
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise too_large(self._limits)
        return result


def _scalar(value: Any) -> Any:
    kind = type(value)
    if kind is str or kind is bool or value is None:
        return value
    if kind is int:
        return value if -INT64_BOUND <= value < INT64_BOUND else _double(Decimal(value))
    if kind is float:
        return int(value) if value.is_integer() and abs(value) < 2**53 else _double(value)
    if kind is Decimal:
        fits = value.is_finite() and -INT64_BOUND <= value < INT64_BOUND
        return int(value) if fits and is_whole(value) else _double(value)
    if kind in TEMPORAL_TYPES:
        return stored(value)
    if isinstance(value, Function | Range):
        return None
    raise FeelError(f"A {type_name(value)} is not a FEEL value. Pass variables as JSON values.")


def _double(number: float | Decimal) -> float:
    double = float(number)
    if not math.isfinite(double):
        raise FeelError(
            "A number is not finite or too large to store as JSON. Scale it down, or convert it with string()."
        )
    return double
