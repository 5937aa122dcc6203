"""A model is not trusted: whatever it says ends in a value or a FeelError."""

import inspect
import sys
import tracemalloc
from collections.abc import Callable
from typing import Any

import pytest

from flowlane_mappings.feel import FeelError, FeelLimits, Function, compile_expression, compile_unary_tests


def evaluate(text: str, variables: dict[str, Any] | None = None, **limits: Any) -> Any:
    return compile_expression(text, FeelLimits(**limits)).evaluate(variables)


def doubled(first: str, step: str, times: int = 60) -> str:
    """A short expression for a value whose parts are shared, and whose size doubles with each step."""
    return f"(for i in 0..{times} return if i = 0 then {first} else {step.replace('#', 'partial[-1]')})[-1]"


HUGE_LIST = doubled("[1]", "[#, #]")
DEEP_LIST = doubled("[]", "[#]", 20_000)
LONG_TEXT = doubled('"a"', "# + #", 16)
COUNTDOWN = "{{f: function(n) if n = 1 then 1 else 1 + f(n - 1), r: f({})}}.r"


def test_the_length_of_an_expression_counts_bytes() -> None:
    assert evaluate('"eeee"', expression_bytes=6) == "eeee"
    with pytest.raises(FeelError, match="expression_bytes"):
        evaluate('"éééé"', expression_bytes=6)
    with pytest.raises(FeelError, match="expression_bytes"):
        compile_unary_tests("1," * 200_000 + "1")


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("(", ")"),
        ("[", "]"),
        ("{a: ", "}"),
        ("abs(", ")"),
        ("x[", "]"),
        ("1 + (", ")"),
        ("function() ", ""),
        ("< ", ""),
    ],
)
def test_nesting_is_allowed_up_to_the_limit(opening: str, closing: str) -> None:
    evaluate(opening * 100 + "1" + closing * 100)
    for depth in 101, 10_000:
        with pytest.raises(FeelError, match="expression_nesting"):
            evaluate(opening * depth + "1" + closing * depth)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1" + " + 1" * 10_000, 10_001),
        ("1" + " * 1 - 1" * 5_000, -4_999),
        ("true" + " and true or false" * 5_000, True),
        ("-" * 10_001 + "1", -1),
        ("x" + ".a" * 10_000, None),
        ("[1]" + "[true]" * 5_000, [1]),
        ("if false then 1 else " * 5_000 + "2", 2),
        ("5 in (" + "1, " * 10_000 + "5)", True),
        ("for " + "a in [1], " * 5_000 + "b in [2] return b", [2]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_long_chains_are_not_nesting(text: str, expected: Any) -> None:
    assert evaluate(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "for i in 1..10 ** 30 return i",
        "for i in 0.5..10 ** 30 return i",
        "for a in 1..1000, b in 1..1000, c in 1..1000 return 1",
        "some i in 1..10 ** 30 satisfies i < 0",
        "every a in 1..10 ** 9, b in 1..10 ** 9 satisfies true",
        "{f: function(n) if n = 0 then 0 else f(n - 1) + f(n - 1), r: f(80)}",
        "{xs: for i in 1..1000 return i, r: xs[count(xs[item > 0]) > 0]}",
        "{xs: for i in 1..1000 return i, r: for x in xs return sum(xs)}",
        "for i in 1..2000 return partial",
        "sort(for i in 1..9000 return modulo(i * 7919, 9001), function(a, b) a < b)",
        "[1]" + "[[1]" * 40 + "[x" + "]" * 41,
        f"{HUGE_LIST} = {HUGE_LIST}",
        f"flatten({HUGE_LIST})",
        f"distinct values({HUGE_LIST})",
        f"string({HUGE_LIST})",
        f"{HUGE_LIST}.name",
        f"{{k: {LONG_TEXT}, r: for i in 1..100 return context put({{}}, k, 1) = context put({{}}, k, 2)}}",
        'for i in 1..10000 return @"2030-01-01T00:00:00@Europe/Berlin" + @"P1M"',
    ],
    ids=lambda text: text[:40],
)
def test_endless_work_runs_out_of_steps(text: str) -> None:
    with pytest.raises(FeelError, match="`evaluation_steps`"):
        evaluate(text, steps=100_000)


def test_compiling_takes_memory_in_proportion_to_the_text() -> None:
    parameters = ", ".join(f"p{number}" for number in range(1000))
    text = f"function({parameters}) " + "xs[" * 90 + "[" + "unknown, " * 1000 + "1]" + "]" * 90
    tracemalloc.start()
    try:
        compile_expression(text)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak_bytes < 200 * len(text)


def test_each_evaluation_has_its_own_steps() -> None:
    expression = compile_expression("count(for i in 1..900 return i)", FeelLimits(steps=1000))
    assert [expression.evaluate() for _ in range(3)] == [900] * 3


@pytest.mark.parametrize(
    "text",
    [
        HUGE_LIST,
        doubled('"ab"', "# + #"),
        doubled("[1]", "concatenate(#, #)"),
        doubled('"ab"', 'replace(#, ".+", "$0$0$0$0")'),
        doubled('"ab"', "string join([#, #], #)"),
        doubled('"abc"', "to base64(#)"),
        doubled('"a"', "to json(#)"),
        f"to json({HUGE_LIST})",
        "for i in 1..60000 return i",
    ],
    ids=lambda text: text[-40:],
)
def test_a_value_cannot_outgrow_the_limit(text: str) -> None:
    with pytest.raises(FeelError, match="value_bytes"):
        evaluate(text, value_bytes=100_000)


def test_calls_nest_up_to_the_limit() -> None:
    assert evaluate(COUNTDOWN.format(200)) == 200
    with pytest.raises(FeelError, match="call_depth"):
        evaluate(COUNTDOWN.format(201))


def test_python_functions_count_against_their_callers_limits() -> None:
    again = compile_expression("f()", FeelLimits(call_depth=20))
    variables: dict[str, Any] = {"f": Function([], lambda: again.run(variables))}
    with pytest.raises(FeelError, match="call_depth"):
        again.run(variables)

    work = compile_expression("for i in 1..500 return i")
    with pytest.raises(FeelError, match="`evaluation_steps`"):
        evaluate("for i in 1..100 return count(f())", {"f": Function([], lambda: work.run({}))}, steps=10_000)


@pytest.mark.parametrize("call", ["matches(t, p)", "split(t, p)", "extract(t, p)", 'replace(t, p, "")'])
def test_a_pattern_that_backtracks_for_ever_is_stopped(call: str) -> None:
    with pytest.raises(FeelError, match="pattern_seconds"):
        evaluate(call, {"t": "a" * 200 + "!", "p": r"^(a|aa)+\1$"}, pattern_seconds=0.02)


@pytest.mark.parametrize("pattern", ["((a{999}){999}){999}", "(" * 30 + "a" + ")+" * 30, "a" * 20_000, "(" * 5_000])
def test_a_pattern_too_large_to_compile_is_refused(pattern: str) -> None:
    with pytest.raises(FeelError):
        evaluate('matches("a", p)', {"p": pattern})


def test_deep_values_are_compared_and_flattened_without_recursion() -> None:
    assert evaluate(f"[{DEEP_LIST} = {DEEP_LIST}, flatten({DEEP_LIST})]") == [True, []]


@pytest.mark.parametrize("use", ["{}", "string({})", "to json({})", "distinct values({})", "{}.a"])
def test_deep_values_fail_cleanly_elsewhere(use: str) -> None:
    with pytest.raises(FeelError, match="nest"):
        evaluate(use.format(DEEP_LIST))


def test_deep_json_text_fails_cleanly() -> None:
    with pytest.raises(FeelError, match="nest"):
        evaluate("from json(text)", {"text": "[" * 500_000 + "]" * 500_000})


def with_frames_left(frames: int, action: Callable[[], Any]) -> Any:
    def descend(levels: int) -> Any:
        return descend(levels - 1) if levels else action()

    return descend(sys.getrecursionlimit() - len(inspect.stack(0)) - frames)


@pytest.mark.parametrize("text", ["(" * 99 + "1" + ")" * 99, COUNTDOWN.format(199), doubled("[]", "[#]", 300)])
def test_a_stack_that_is_nearly_full_gives_no_recursion_error(text: str) -> None:
    with pytest.raises(FeelError, match="Python's stack"):
        with_frames_left(100, lambda: evaluate(text))
    assert with_frames_left(100, lambda: evaluate("sum([1, 2][item > 0])")) == 3
