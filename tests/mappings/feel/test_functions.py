"""The corners of the built-in functions. Their ordinary use is in docs/feel.md, which test_reference.py runs."""

from itertools import product
from typing import Any

import pytest

from flowlane import feel


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ('string length("a🎉")', 3),
        ('substring("🎉ab", 3, 1)', "a"),
        ('substring("🎉", 1, 1)', "\ufffd"),
        ('substring("abc", 0)', ""),
        ('trim("\u00a0x \n")', "\u00a0x"),
        ('is blank("\u00a0")', False),
        ('from base64("w6k")', "é"),
        ('from base64("w6k==")', None),
        ('string(["a", null, {b: @"P1D"}])', '["a", null, {b:P1D}]'),
        ("string(decimal(5, 2))", "5.00"),
        ("string(0 * -1.5)", "0.0"),
        ("string(100 / 0.1)", "1000"),
        ('[number("1e3"), number(" 1"), number("1_0"), number("NaN")]', [1000, None, None, None]),
        ('number(from: "2,5", decimal separator: ",")', 2.5),
        ('from json("[0.1, 1e2]")[1] * 3', 0.3),
        ('from json("NaN")', None),
        ('to json({"é\\"": [@"P1DT0.5S", 1.50]})', '{"é\\"":["PT24H0.5S",1.50]}'),
        ("[round up(1201, -2), floor(0.001, 9999), decimal(1, -99999)]", [1300, 0.001, None]),
        ("modulo(10 ** 60, 7)", 1),
        ("[odd(1.5), even(1.5), odd(3.0)]", [False, False, True]),
        ("exp(1000)", None),
        ("append([1], [2])", [1, [2]]),
        ("append(list: [1], items: [2, 3])", [1, 2, 3]),
        ("concatenate([1], 2)", [1, 2]),
        ("[remove([1, 2], -1), remove([1, 2], 5), remove([1, 2], -5)]", [[1], [1, 2], [1, 2]]),
        ("[sublist([1, 2, 3], -2, 1), sublist([1], 5), sublist([1, 2], 1, -1)]", [[2], [], []]),
        ('distinct values([1, true, 1.0, "1", [1], [true], [1.00], 0, false])', [1, True, "1", [1], [True], 0, False]),
        ("distinct values([{a: 1, b: 2}, {b: 2, a: 1}])", [{"a": 1, "b": 2}]),
        ("[list contains([1], true), index of([true, 1.0], 1)]", [False, [2]]),
        ("mode(2, 2.0, 3)", [2]),
        ('[max(1, "a"), sum(1, true), min("b", "a")]', [None, None, "a"]),
        ("sort([{k: 2, n: 1}, {k: 1, n: 2}, {k: 2, n: 3}], function(a, b) a.k < b.k).n", [2, 1, 3]),
        ("sort([1, null], function(a, b) a < b)", None),
        ('get value({a: 1}, ["a", "b"])', None),
        ("every i in 1..50 satisfies random number() in [0..1)", True),
        ("uuid() = uuid()", False),
        ("before([1..2], [3..4], 5)", None),
        ("during([1..2], 1)", None),
    ],
)
def test_function(expression: str, expected: Any) -> None:
    assert repr(feel.evaluate(expression)) == repr(expected)


def test_relations_of_ranges_agree_with_the_sets_that_they_stand_for() -> None:
    ranges = {
        f"{opening}{start}..{end}{closing}": set(range(4 * start + (opening == "("), 4 * end + (closing == "]")))
        for start, end, opening, closing in product(range(3), range(1, 4), "[(", "])")
        if start < end
    }
    for (left, a), (right, b) in product(ranges.items(), repeat=2):
        expected = {
            "before": max(a) < min(b),
            "after": min(a) > max(b),
            "overlaps": bool(a & b),
            "includes": a >= b,
            "during": a <= b,
            "coincides": a == b,
            "starts": a <= b and min(a) == min(b),
            "finished by": a >= b and max(a) == max(b),
        }
        assert {name: feel.evaluate(f"{name}({left}, {right})") for name in expected} == expected, (left, right)
