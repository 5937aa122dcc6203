"""Any text gives a value or a FeelError. Set FEEL_EXAMPLES to search for longer."""

import json
import os
from contextlib import suppress
from copy import deepcopy
from typing import Any

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from flowlane_mappings.feel import FeelError, FeelLimits, compile_expression, compile_unary_tests
from flowlane_mappings.feel.builtins import BUILTINS

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("FEEL_EXAMPLES", "300")),
    suppress_health_check=list(HealthCheck),
)

LIMITS = FeelLimits(steps=20_000, value_bytes=100_000)
VARIABLES = {"n": 3, "x": 0.1, "big": 1e308, "s": "aé🎉", "xs": [1, 2.5, None], "c": {"a": {"b": 1}, "item": 2}}
ATOMS = [
    *VARIABLES,
    *["0", "1", "-1", "2.5", "(10 ** 40)", "(10 ** 6000)", "(0.1 ** 6000)", "null", "true", "false", "missing"],
    *['""', '"a"', '"(a|$1"', '"Z"', '"12"', "[]", "{}", '["a", "b"]', "[c, c]", "item", "partial", "?", "[1..5)"],
    *['@"2024-02-29"', '@"-999999999-01-01"', '@"23:59:59.5@Asia/Tokyo"', '@"08:00"', '@"P1DT0.5S"', '@"-P13M"'],
    *['@"2024-03-31T02:30:00@Europe/Berlin"', '@"999999999-12-31T23:59:59"', "(function(a, b) a < b)"],
]
OPERATORS = ["+", "-", "*", "/", "**", "=", "!=", "<", ">=", "and", "or", "in"]
FORMS = [
    *(f"(# {operator} #)" for operator in OPERATORS),
    *["-#", "[#, #]", "#[#]", "#.a", "#.year", "#.time offset", "#(#, #)", "{a: #, b: [a, #]}", "[#..#]", "(< #)"],
    *["(# between # and #)", "(if # then # else #)", "(for n in # return #)", "(some n in #..# satisfies #)"],
    *(f"{name}({', '.join('#' * len(form.parameters))})" for name, forms in BUILTINS.items() for form in forms),
]
TOKENS = [
    *ATOMS,
    *OPERATORS,
    *'()[]{},.:@`"\\',
    *["..", "/*", "//", "if", "then", "else", "for", "return", "some", "satisfies", "function", "not", "between"],
    *["instance of", "date and time", "string length"],
]


def filled(form: str, parts: list[str]) -> str:
    first, *rest = form.split("#")
    return first + "".join(part + text for part, text in zip(parts, rest, strict=False))


expressions = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.sampled_from(FORMS).flatmap(
        lambda form: st.tuples(*[inner] * form.count("#")).map(lambda parts: filled(form, list(parts)))
    ),
    max_leaves=10,
)


def check(text: str) -> None:
    variables = deepcopy(VARIABLES)
    try:
        json.dumps(compile_expression(text, LIMITS).run_json(variables, 0, []), allow_nan=False)
    except FeelError as error:
        assert str(error)
    with suppress(FeelError):
        passed = compile_unary_tests(text, LIMITS).run(1, variables, 0, [])
        assert passed is None or isinstance(passed, bool)
    assert variables == VARIABLES


@seeded
@given(st.text())
def test_any_characters(text: str) -> None:
    check(text)


@seeded
@given(st.lists(st.sampled_from(TOKENS), max_size=12).map(" ".join))
def test_any_tokens(text: str) -> None:
    check(text)


@seeded
@given(expressions)
def test_any_expression(text: str) -> None:
    check(text)


@seeded
@given(st.text("ab()[]{}^$.*+?|\\-&,:<>=!#019ipQEuxk "), st.sampled_from(["", "i", "smx"]))
def test_any_pattern(pattern: str, flags: str) -> None:
    with suppress(FeelError):
        result = compile_expression('replace("ab1", p, "$0", f)').evaluate({"p": pattern, "f": flags})
        assert result in ("ab1", None)


scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text("ab")
values = scalars | st.dictionaries(st.sampled_from(["a", "item"]), scalars) | st.lists(scalars, max_size=2)


@seeded
@given(
    st.lists(values, max_size=3),
    st.sampled_from(["=", "!=", "<", "<=", ">", ">="]),
    st.sampled_from(["0", "1", "-0.1", "0.10000000000000000001", "9007199254740993", '"a"', "true"]),
)
def test_shortcuts_agree_with_the_general_code(items: list[Any], operator: str, literal: str) -> None:
    variables = {"xs": items, "v": items[0] if items else None}
    for form in "v # #", "v.a # #", "xs[item # #]", "xs[a # #]", "xs[item.a # #]":
        fast, general = (
            compile_expression(filled(form, [operator, right])).run(variables) for right in (literal, f"[{literal}][1]")
        )
        assert repr(fast) == repr(general)
