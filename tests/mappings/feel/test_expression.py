"""What the engine sees of a compiled expression."""

from typing import Any

import pytest

from flowlane_mappings.feel import (
    CallArgument,
    FeelWarning,
    Function,
    call_arguments,
    compile_attribute,
    compile_expression,
    compile_unary_tests,
    constant,
    equal,
    type_name,
)

VARIABLES = {"orderId": "A-17", "order": {"total": 5, "lines": [{"price": 1}]}, "nothing": None}


def warnings_of(text: str) -> list[str]:
    warnings: list[FeelWarning] = []
    compile_expression(text).run(VARIABLES, None, warnings)
    return [warning.message for warning in warnings]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("orderID", "no variable `orderID`; there is `orderId`"),
        ("order.totl", "no context entry `totl`; there is `total`"),
        ("order.lines[prise]", "no variable `prise`; there is `price`"),
        ("for i in 1..100 return zzz", "no variable `zzz`"),
        ("nothing.id", "null has no property `id`"),
        ("uper case(orderId)", "no function `uper case`; there is `upper case`"),
        ("upper case(5)", "cannot call upper case(number); there is upper case(string: string)"),
        ("orderId > 5", "cannot compare a string with a number"),
        ("orderId + 5", "cannot add a number to a string; convert it with string()"),
        ("1 / 0", "division by zero"),
        ("date(orderId)", "date(): the text is not a date like 2024-12-31"),
        ("if orderId then 1 else 2", "`if` needs a boolean, but got a string"),
        ('now() > @"2030-01-01T00:00:00"', "cannot compare a zoned date and time with a local date and time"),
    ],
)
def test_a_mistake_leaves_one_warning(text: str, message: str) -> None:
    assert warnings_of(text) == [message]


@pytest.mark.parametrize(
    "text",
    [
        "nothing",
        "x = null",
        "null != x.y.z",
        "x[1].y = null",
        "is defined(order.discount)",
        "get or else(x.y, 0)",
        "get or else(default: 0, value: x)",
        "x != null and x > 1",
        "x in (null, 1)",
        "order.lines[discount = null]",
        "order.lines[price + 0]",
    ],
)
def test_asking_about_absence_is_no_mistake(text: str) -> None:
    assert [message for message in warnings_of(text) if message.startswith(("no ", "null "))] == []


def test_only_the_tested_argument_may_be_absent() -> None:
    assert warnings_of("get or else(x, y)") == ["no variable `y`"]


def test_warnings_are_bounded() -> None:
    assert len(warnings_of(f"[{', '.join(f'v{number}' for number in range(500))}]")) == 20


def test_unary_tests_warn_too() -> None:
    warnings: list[FeelWarning] = []
    assert compile_unary_tests("< limit").run(1, {}, None, warnings) is None
    assert [warning.kind for warning in warnings] == ["NO_VARIABLE_FOUND", "NOT_COMPARABLE"]


@pytest.mark.parametrize(
    ("text", "names", "path"),
    [
        ("a", {"a"}, ("a",)),
        (" a.`b c`.d ", {"a"}, ("a", "b c", "d")),
        ("a[1].b", {"a"}, None),
        ("for x in xs return x + y + count(partial)", {"xs", "y"}, None),
        ("{a: a, b: a + c, f: function(p) p + f(q)}", {"a", "c", "q"}, None),
        ("xs[item > limit]", {"xs", "limit"}, None),
        ("count + count(xs) + score(1)", {"count", "xs", "score"}, None),
    ],
)
def test_names_and_path(text: str, names: set[str], path: tuple[str, ...] | None) -> None:
    expression = compile_expression(text)
    assert (expression.names, expression.path, expression.is_constant) == (names, path, False)


def test_an_attribute_is_an_expression_only_after_an_equals_sign() -> None:
    static, dynamic = compile_attribute("1 + 1"), compile_attribute("=1 + 1")
    assert (static.is_constant, static.value, static.run_json({})) == (True, "1 + 1", "1 + 1")
    assert (dynamic.is_constant, dynamic.value, dynamic.text, dynamic.run_json({})) == (False, None, "1 + 1", 2)
    assert constant({"a": [1]}).evaluate() == {"a": [1]}


def test_a_path_gives_the_variables_own_value() -> None:
    assert compile_expression("order.lines").run_json(VARIABLES) is VARIABLES["order"]["lines"]


def test_feel_values_can_be_variables() -> None:
    day = compile_expression('@"2030-05-06"').run({})
    assert type_name(day) == "date"
    assert compile_expression("day").run_json({"day": day}) == "2030-05-06"
    assert compile_expression("day.month").run_json({"day": day}) == 5
    assert (equal([day, 1], [day, 1.0]), equal(day, "2030-05-06")) == (True, None)


def test_a_function_keeps_the_variables_of_its_definition() -> None:
    scaled = compile_expression("function(x) x * factor").run({"factor": 3})
    assert compile_expression("scaled(factor)").run({"scaled": scaled, "factor": 5}) == 15


def test_a_python_function_uses_its_callers_clock_and_warnings() -> None:
    inner = compile_expression("[a - b, today(), missing]")
    function = Function(["a", "b"], lambda a, b: inner.run({"a": a, "b": b}))
    warnings: list[FeelWarning] = []
    assert compile_expression("f(b: 1, a: 5)").run_json({"f": function}, 0, warnings) == [4, "1970-01-01", None]
    assert [warning.message for warning in warnings] == ["no variable `missing`"]


def test_call_arguments_describe_each_call_in_order() -> None:
    def static(text: str, value: Any) -> CallArgument:
        return CallArgument(text, None, True, value)

    expression = compile_expression(
        '{a: fromAi(toolCall.a, "First " + "number", "number"), b: [fromAi(schema: {enum: [1]}, value: toolCall.b)]}'
    )
    assert call_arguments(expression, "fromAi") == [
        {
            "value": CallArgument("toolCall.a", ("toolCall", "a"), False, None),
            "description": static('"First " + "number"', "First number"),
            "type": static('"number"', "number"),
        },
        {
            "schema": static("{enum: [1]}", {"enum": [1]}),
            "value": CallArgument("toolCall.b", ("toolCall", "b"), False, None),
        },
    ]
    assert call_arguments(constant("fromAi(x)"), "fromAi") == []
