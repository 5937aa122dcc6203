"""How points and ranges lie to one another.

Each end becomes a pair of its value and a nudge: an open start lies just after its value, and an open end just
before it. A point is a closed range from itself to itself. Every relation is then a comparison of such pairs.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from flowlane_mappings.feel.builtins.registry import builtin
from flowlane_mappings.feel.comparison import order_keys
from flowlane_mappings.feel.errors import Mistake
from flowlane_mappings.feel.run import Run
from flowlane_mappings.feel.values import Range


class _Span(NamedTuple):
    start: tuple[Any, int]
    end: tuple[Any, int]


_POINTS = "point1, point2"
_POINT_RANGE = "point, range: range"
_RANGE_POINT = "range: range, point"
_RANGES = "range1: range, range2: range"


def _relation(name: str, forms: list[str], holds: Callable[[_Span, _Span], bool]) -> None:
    shapes = {tuple(parameter.startswith("range") for parameter in form.split(", ")) for form in forms}

    def relate(run: Run, first: Any, second: Any) -> bool:
        if (type(first) is Range, type(second) is Range) not in shapes:
            raise Mistake("a range stands where a point must")
        a, b = (value if type(value) is Range else Range(value, value, True, True) for value in (first, second))
        if type(a.start) is str:
            raise Mistake("points and ranges must be of numbers, dates, times or durations")
        keys = order_keys((a.start, a.end, b.start, b.end), run)
        return holds(_span(a, *keys[:2]), _span(b, *keys[2:]))

    builtin(*(f"{name}({form})" for form in forms))(relate)


def _span(bounds: Range, start: Any, end: Any) -> _Span:
    return _Span((start, 0 if bounds.start_included else 1), (end, 0 if bounds.end_included else -1))


_relation("before", [_POINTS, _POINT_RANGE, _RANGE_POINT, _RANGES], lambda a, b: a.end < b.start)
_relation("after", [_POINTS, _POINT_RANGE, _RANGE_POINT, _RANGES], lambda a, b: a.start > b.end)
_relation("meets", [_RANGES], lambda a, b: a.end == b.start)
_relation("met by", [_RANGES], lambda a, b: a.start == b.end)
_relation("overlaps", [_RANGES], lambda a, b: a.start <= b.end and b.start <= a.end)
_relation("overlaps before", [_RANGES], lambda a, b: a.start < b.start <= a.end <= b.end)
_relation("overlaps after", [_RANGES], lambda a, b: b.start < a.start <= b.end <= a.end)
_relation("finishes", [_POINT_RANGE, _RANGES], lambda a, b: a.end == b.end and a.start >= b.start)
_relation("finished by", [_RANGE_POINT, _RANGES], lambda a, b: a.end == b.end and a.start <= b.start)
_relation("includes", [_RANGE_POINT, _RANGES], lambda a, b: a.start <= b.start and b.end <= a.end)
_relation("during", [_POINT_RANGE, _RANGES], lambda a, b: b.start <= a.start and a.end <= b.end)
_relation("starts", [_POINT_RANGE, _RANGES], lambda a, b: a.start == b.start and a.end <= b.end)
_relation("started by", [_RANGE_POINT, _RANGES], lambda a, b: a.start == b.start and a.end >= b.end)
_relation("coincides", [_POINTS, _RANGES], lambda a, b: a == b)
