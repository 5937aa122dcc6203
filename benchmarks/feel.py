"""Times compiled FEEL expressions beside plain Python and pySFeel: python -m benchmarks.feel"""

import platform
import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flowlane_mappings.feel import compile_expression

ROUNDS = 25
SAMPLE_SECONDS = 0.01

VARIABLES: dict[str, Any] = {
    "order": {"total": 120, "currency": "EUR"},
    "price": 25,
    "quantity": 4,
    "shipping": 7,
    "items": [{"sku": f"A-{number}", "cost": number} for number in range(100)],
}


@dataclass(frozen=True)
class Case:
    name: str
    feel: str
    python: Callable[[dict[str, Any]], Any]
    sfeel: str | None = None
    """If pySFeel needs other text."""


CASES = [
    # pySFeel reads `order.total` as one name.
    Case("path", "order.total", lambda v: v["order"]["total"], sfeel="(order).total"),
    Case("comparison", "price > 20", lambda v: v["price"] > 20),
    Case("path and comparison", "order.total > 100", lambda v: v["order"]["total"] > 100, sfeel="(order).total > 100"),
    Case("arithmetic", "price * quantity + shipping", lambda v: v["price"] * v["quantity"] + v["shipping"]),
    Case("filter over 100 items", "items[cost > 89]", lambda v: [item for item in v["items"] if item["cost"] > 89]),
]


def sfeel_parser() -> Any:
    try:
        from pySFeel import SFeelParser  # type: ignore[import-untyped]
    except ImportError:
        raise SystemExit("pySFeel is missing. Install it with: pip install -e '.[bench]'") from None
    parser = SFeelParser()
    for name in VARIABLES:
        literal = compile_expression(f"string([{name}])").evaluate(VARIABLES)[1:-1].replace(":", ": ")
        parser.sFeelParse(f"{name} <- {literal}")
    return parser


def best_nanoseconds(calls: list[tuple[Callable[[Any], Any], Any]]) -> list[float]:
    """The contenders take turns, so that a change in the machine's load meets them all."""
    timers = [
        timeit.Timer("function(argument)", timer=time.thread_time, globals={"function": function, "argument": argument})
        for function, argument in calls
    ]
    counts = [max(1, int(SAMPLE_SECONDS / max(timer.timeit(100) / 100, 1e-8))) for timer in timers]
    rounds = [[timer.timeit(count) / count for timer, count in zip(timers, counts, strict=True)] for _ in range(ROUNDS)]
    return [min(samples) * 1e9 for samples in zip(*rounds, strict=True)]


def main() -> None:
    parser = sfeel_parser()
    print(f"Python {platform.python_version()} on {platform.machine()}; CPU time per call, best of {ROUNDS}\n")
    print("| Case | flowlane | Python | pySFeel | times Python | times faster than pySFeel |")
    print("| --- | --- | --- | --- | --- | --- |")
    for case in CASES:
        run, sfeel_text = compile_expression(case.feel).run, case.sfeel or case.feel
        expected = case.python(VARIABLES)
        if run(VARIABLES) != expected or parser.sFeelParse(sfeel_text) != ({}, expected):
            raise SystemExit(f"The results of {case.name!r} differ, so its times cannot be compared.")
        ours, python, sfeel = best_nanoseconds(
            [(run, VARIABLES), (case.python, VARIABLES), (parser.sFeelParse, sfeel_text)]
        )
        print(
            f"| {case.name}: `{case.feel}` | {ours:,.0f} ns | {python:,.0f} ns | {sfeel:,.0f} ns "
            f"| {ours / python:.1f} | {sfeel / ours:,.1f} |"
        )


if __name__ == "__main__":
    main()
