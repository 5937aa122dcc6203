"""Syntax, operators and the conversion of results."""

import decimal
from copy import deepcopy
from typing import Any

import pytest

from flowlane import feel
from flowlane_mappings.feel import FeelSyntaxError

VARIABLES = {
    "order": {"id": "A-17", "total": 19.99, "lines": [{"sku": "tea", "count": 2}, {"sku": "cup", "count": 6}]},
    "Full Name": "Ada",
    "position": 2,
    "größe": 3,
    "some": 4,
}


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("order.total * 3", 59.97),
        ("0.7 + 0.1 = 0.8", True),
        ("order.total = 19.99", True),
        ("order.total < 19.990000000000000001", True),
        ("string(2 / 3)", "0.6666666666666666666666666666666667"),
        ("string(99999999999999999 * 999999999999999999)", "99999999999999998900000000000000000"),
        ("-3 ** 2 ** 2", 81),
        ("7 - 2 - 1 + 12 / 3 / 2 * 5", 14),
        ("0 ** 0", 1),
        ("(-8) ** 0.5", None),
        ("10 ** 7000", None),
        ("9223372036854775807", 2**63 - 1),
        ("9223372036854775808", 2.0**63),
        ("2.50 * 4", 10),
        ('`Full Name` + "!"', "Ada!"),
        ("größe + some", 7),
        ("1\u00a0+\u200b2 // three\n/* more */ + 4", 7),
        (r'"tab\t quote\" slash\\n digit\d"', 'tab\t quote" slash\\n digit\\d'),
        ("{net price: 2, a-b: 3, 1st: `net price` * `a-b`}", {"net price": 2, "a-b": 3, "1st": 6}),
        ("{position: position + 1, next: position + 1}", {"position": 3, "next": 4}),
        ("order.lines.sku", ["tea", "cup"]),
        ("order.lines[count > 2].sku", ["cup"]),
        ("order.lines[item.count <= position][1].sku", "tea"),
        ("order.lines[position].sku", "cup"),
        ("order.lines[count(order.lines)].sku", "cup"),
        ("[{item: {n: 1}, n: 9}][item.n > 5]", []),
        ("[{}, {position: 0}][position > 1]", [{}]),
        ('[1, null, "x", 4.5, true][item >= 1]', [1, 4.5]),
        ("[[1, 5], [2]][count(item[item > 3]) > 0]", [[1, 5]]),
        ("[7, 8][0]", None),
        ("order[1]", None),
        ("for a in [1, 2], b in 20..19 return a * b", [20, 19, 40, 38]),
        ("for a in [[1]], b in a return b", None),
        ("for x in 0.5..2 return x", [0.5, 1.5]),
        ("for i in 1..3 return partial", [[], [[]], [[], [[]]]]),
        ("for f in (for i in 1..3 return function() i) return f()", [1, 2, 3]),
        ("some x in [null, 1] satisfies x > 5", None),
        ("every x in [] satisfies false", True),
        ("if missing then 1 else if 5 then 2 else 3", 3),
        ("position between (1) and 3", True),
        ("{days between: function(a, b) b - a, r: days between(3, 10)}.r", 7),
        ("{f: function(first, last name) [first, `last name`], r: f(last name: 1)}.r", [None, 1]),
        ("{tax: {of: function(x) x / 10}, r: tax.of(50)}.r", 5),
        ("{sum: function(a, b) sum([a, b]) + 1, r: sum(1, 2)}.r", 4),
        ("{f: function(n) if n = 0 then 1 else n * f(n - 1), r: f(10)}.r", 3628800),
        ("position in [1, 2] and false", False),
        ("position in ? > 1 and ? < 3", True),
        ("[position in ]2..3], position in [1..2[, position in (1..3)]", [False, False, True]),
        ("position in (1) + 1", True),
        ("[1] = [true]", False),
        ("1 = true", None),
        ("true < false", None),
        ("missing = null and null != 0", True),
        ("(function(x) x) instance of function", True),
        ('@"2030-01-01T00:00:00" instance of date time', True),
        ("[function() 1, [1..2]]", [None, None]),
        ("order.id.__class__", None),
        ('@"2030-01-01".epoch_day', None),
    ],
)
def test_expression(expression: str, expected: Any) -> None:
    variables = deepcopy(VARIABLES)
    assert repr(feel.evaluate(expression, variables)) == repr(expected)
    assert variables == VARIABLES


@pytest.mark.parametrize(
    ("tests", "value", "expected"),
    [
        ("-", "anything", True),
        ("", None, True),
        ("< 0, [10..20), 42", 10, True),
        ("< 0, [10..20), 42", 20, False),
        ("< 0, [10..20), 42", "42", None),
        ("> 1 and < 4", 4, False),
        ("> 1", None, None),
        ('not("a", "b")', "c", True),
        ("not(? > 1) and ? > -5", 0, True),
        ("order.lines.sku", "cup", True),
        ("position", 2.0, True),
        ("position > 1", "ignored", True),
        ("? + 1", 1, None),
        ("true", 1, None),
        ("not(true)", False, True),
        ("not(true)", 1, False),
        ("null", 0, False),
        ("? in (? > 3)", 4, True),
    ],
)
def test_unary_tests(tests: str, value: Any, expected: bool | None) -> None:
    assert feel.unary_test(tests, value, VARIABLES) is expected


@pytest.mark.parametrize(
    ("expression", "column", "advice"),
    [
        ("a == 1", 4, "single `=`"),
        ("=a", 1, "leading `=`"),
        ("a && b", 3, "Write `and`"),
        ("1 < a < 3", 7, "do not chain"),
        ("'text'", 1, "double quotes"),
        ('1 + "open', 5, "never closed"),
        ("1 /* open", 3, "never closed"),
        ("Full Name", 6, "backticks"),
        ('strng length "a"', 7, "there is `string length`"),
        ('upper case "a"', 7, "needs parentheses"),
        ("1 + if a then 1 else 2", 5, "parentheses"),
        ("if a then 1", 12, "`else`"),
        ("a.return", 3, "reserved word"),
        ("f(a: 1, 2)", 9, "all arguments"),
        ("function(a: number) a", 11, "no types"),
        ("function() external {}", 12, "job worker"),
        ("1e3", 2, "an operator"),
        ("[1, 2", 6, "`,` or `]`"),
        ("", 1, "a value"),
    ],
)
def test_a_syntax_error_names_the_place_and_the_fix(expression: str, column: int, advice: str) -> None:
    with pytest.raises(FeelSyntaxError) as caught:
        feel.compile(expression)
    assert caught.value.column == column
    assert advice in str(caught.value)


def test_a_syntax_error_shows_its_line_with_a_mark() -> None:
    with pytest.raises(feel.FeelError) as caught:
        feel.compile("{\n  a: 1 +* 2\n}")
    assert str(caught.value).splitlines() == [
        "Expected a value, but found `*`. (line 2, column 9)",
        "      a: 1 +* 2",
        "            ^",
    ]


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ('[1, {a: assert(1, false, "no stock")}]', "no stock"),
        ("assert(1, null)", "not fulfilled"),
        ("? > 1", "unary test"),
        ("modulo(5, 0)", "divisor is zero"),
        ('substring("ab", 9)', "outside the string"),
        ("log(0)", "not positive"),
        ("stddev([3])", "not a sample"),
        ('date and time(now(), "Mars/Olympus")', "zone is unknown"),
        ("10 ** 400", "too large to store"),
    ],
)
def test_failures(expression: str, message: str) -> None:
    with pytest.raises(feel.FeelError, match=message):
        feel.evaluate(expression)


@pytest.mark.parametrize("value", [object(), (1, 2), float("nan"), {1: 2}])
def test_a_value_that_is_not_json_cannot_be_a_result(value: Any) -> None:
    with pytest.raises(feel.FeelError):
        feel.compile("[x]").evaluate({"x": value})


def test_a_result_shares_nothing_with_the_variables() -> None:
    variables = deepcopy(VARIABLES)
    feel.compile("order").evaluate(variables)["lines"][0].clear()
    assert variables == VARIABLES


def test_the_applications_decimal_context_has_no_effect() -> None:
    with decimal.localcontext(prec=2, traps=[decimal.Inexact, decimal.FloatOperation]):
        result = feel.evaluate("[-123.456 * x, abs(-1.2345), floor(1234.5), modulo(123.5, x), x < 2.25]", {"x": 2.0})
    assert result == [-246.912, 1.2345, 1234, 1.5, True]
