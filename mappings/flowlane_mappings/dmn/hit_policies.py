"""How the rules that matched become a table's result. A policy is asked only if at least one did."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import reduce
from typing import Any, NamedTuple

from flowlane_mappings.dmn.failures import DecisionFailure
from flowlane_mappings.feel import equal, type_name
from flowlane_mappings.feel.errors import Mistake
from flowlane_mappings.feel.numbers import NUMBER_TYPES, Number, add, exact
from flowlane_mappings.feel.run import Run

_OUTPUT_VALUE = re.compile(r'"((?:[^"\\]|\\.)*)"|([^,\s][^,]*)')
_ESCAPE = re.compile(r'\\(["\\])')
_NUMBER = re.compile(r"-?([0-9]+(\.[0-9]+)?|\.[0-9]+)")
_MOST_RULES_NAMED = 10


class Hit(NamedTuple):
    rule_index: int
    cells: list[Any]
    result: Any
    """The only cell, or a context of all of them."""


HitPolicy = Callable[[list[Hit], Run], Any]


def first(hits: list[Hit], run: Run) -> Any:
    return hits[0].result


def _all(hits: list[Hit], run: Run) -> list[Any]:
    return [hit.result for hit in hits]


def _unique(hits: list[Hit], run: Run) -> Any:
    if len(hits) > 1:
        raise DecisionFailure(
            f"The hit policy UNIQUE allows one match, but {_rules(hits)} match. "
            "Make them exclude one another, or choose another hit policy."
        )
    return hits[0].result


def _any(hits: list[Hit], run: Run) -> Any:
    for hit in hits[1:]:
        if not equal(hit.result, hits[0].result, run):
            raise DecisionFailure(
                f"The hit policy ANY needs matching rules to agree, but {_rules([hits[0], hit])} differ. "
                "Give them the same outputs, or choose another hit policy."
            )
    return hits[0].result


def _rules(hits: list[Hit]) -> str:
    named = ", ".join(str(hit.rule_index) for hit in hits[:_MOST_RULES_NAMED])
    return f"rules {named}" + (f" and {len(hits) - _MOST_RULES_NAMED} more" if len(hits) > _MOST_RULES_NAMED else "")


def _aggregation(name: str, combine: Callable[[Number, Number], Number]) -> HitPolicy:
    def aggregate(hits: list[Hit], run: Run) -> Number:
        for hit in hits:
            if type(hit.result) not in NUMBER_TYPES:
                raise DecisionFailure(
                    f"The aggregation {name} needs numbers, but rule {hit.rule_index} gives "
                    f"the type {type_name(hit.result)}. Make its output a number."
                )
        try:
            return reduce(combine, [exact(hit.result) for hit in hits])
        except (ArithmeticError, Mistake):
            raise DecisionFailure(f"The {name} of the outputs is out of range. Scale them down.") from None

    return aggregate


def ranked(output_values: Sequence[str], then: HitPolicy) -> HitPolicy:
    """Sorts by place among each output's listed values. What is not listed comes last, and ties keep rule order."""
    columns = [_places(text) for text in output_values]

    def rank(hit: Hit) -> list[float]:
        return [places.get(_listed_as(cell), float("inf")) for places, cell in zip(columns, hit.cells, strict=True)]

    return lambda hits, run: then(sorted(hits, key=rank), run)


def _places(output_values: str) -> dict[object, int]:
    """Camunda does not read these as FEEL, so a file that it accepts may leave out the quotes or use single ones."""
    places: dict[object, int] = {}
    for place, (in_quotes, bare) in enumerate(_OUTPUT_VALUE.findall(output_values)):
        text = bare.strip().strip("'") if bare else _ESCAPE.sub(r"\1", in_quotes)
        places.setdefault(text, place)
        if _NUMBER.fullmatch(text):
            places.setdefault(Decimal(text), place)
    return places


def _listed_as(cell: Any) -> object:
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, float):
        return Decimal(repr(cell))
    return cell if isinstance(cell, str | int | Decimal) else None


PLAIN: dict[str, HitPolicy] = {"UNIQUE": _unique, "ANY": _any, "FIRST": first, "RULE ORDER": _all, "COLLECT": _all}
RANKED: dict[str, HitPolicy] = {"PRIORITY": first, "OUTPUT ORDER": _all}
"""What each does with the hits, once `ranked` has sorted them."""
AGGREGATIONS: dict[str, HitPolicy] = {
    "SUM": _aggregation("SUM", add),
    "MIN": _aggregation("MIN", min),
    "MAX": _aggregation("MAX", max),
    "COUNT": lambda hits, run: len(hits),
}
