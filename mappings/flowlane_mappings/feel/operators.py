"""Closures for operators and conditions, made from the closures of their operands."""

import operator
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from flowlane_mappings.feel.arithmetic import OPERATORS
from flowlane_mappings.feel.comparison import equal, order_keys, warn_not_comparable, within
from flowlane_mappings.feel.errors import Mistake
from flowlane_mappings.feel.numbers import INT_BOUND
from flowlane_mappings.feel.run import CHARACTERS_PER_STEP, Code, Run
from flowlane_mappings.feel.values import Range, described, type_name

COMPARATORS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ON_INTEGERS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def native_forms(symbol: str, constant: Any) -> dict[type, Any]:
    """For each Python type that Python itself compares with the constant as FEEL would: the form to compare with."""
    if type(constant) is str:
        return {str: constant} if len(constant) <= CHARACTERS_PER_STEP else {}
    if type(constant) is bool:
        return {bool: constant} if symbol in ("=", "!=") else {}
    if type(constant) is not int and type(constant) is not Decimal:
        return {}
    forms: dict[type, Any] = {int: constant, Decimal: constant}
    # Doubles are ordered as their shortest decimal forms are, so this holds if the constant is such a form.
    if Decimal(repr(double := float(constant))) == constant:
        forms[float] = double
    return forms


def compare(symbol: str, left: Any, right: Any, run: Run) -> Any:
    if symbol == "=" or symbol == "!=":
        same = equal(left, right, run)
        if same is None:
            return warn_not_comparable(left, right, run)
        return same is (symbol == "=")
    try:
        return COMPARATORS[symbol](*order_keys((left, right), run))
    except Mistake as mistake:
        return run.warn("NOT_COMPARABLE", str(mistake))


def comparison(symbol: str, left: Code, right: Code) -> Code:
    native = COMPARATORS[symbol]

    def evaluate(run: Run) -> Any:
        first, second = left(run), right(run)
        if type(first) is int and type(second) is int:
            return native(first, second)
        return compare(symbol, first, second, run)

    return evaluate


def comparison_with_constant(symbol: str, left: Code, constant: Any) -> Code:
    native, forms = COMPARATORS[symbol], native_forms(symbol, constant)

    def evaluate(run: Run) -> Any:
        value = left(run)
        form = forms.get(type(value))
        return compare(symbol, value, constant, run) if form is None else native(value, form)

    return evaluate


def interval_test(value: Code, start: Code, end: Code, start_included: bool, end_included: bool) -> Code:
    def evaluate(run: Run) -> Any:
        try:
            return within(value(run), start(run), end(run), start_included, end_included, run)
        except Mistake as mistake:
            return run.warn("NOT_COMPARABLE", str(mistake))

    return evaluate


def range_value(start: Code, end: Code, start_included: bool, end_included: bool) -> Code:
    def evaluate(run: Run) -> Any:
        ends = start(run), end(run)
        try:
            order_keys(ends, run)
        except Mistake as mistake:
            return run.warn("INVALID_TYPE", f"the ends of a range do not fit: {mistake}")
        return Range(*ends, start_included, end_included)

    return evaluate


def arithmetic(first: Code, rest: list[tuple[str, Code]]) -> Code:
    steps = [(_ON_INTEGERS.get(symbol), OPERATORS[symbol], operand) for symbol, operand in rest]
    lowest, highest = -INT_BOUND, INT_BOUND

    def evaluate(run: Run) -> Any:
        left = first(run)
        for native, apply, operand in steps:
            right = operand(run)
            if (
                native
                and type(left) is int
                and type(right) is int
                and lowest < (total := native(left, right)) < highest
            ):
                left = total
            else:
                left = apply(left, right, run)
        return left

    return evaluate


def junction(keyword: str, operands: list[Code]) -> Code:
    decisive, neutral = keyword == "or", keyword != "or"

    def evaluate(run: Run) -> Any:
        result: bool | None = neutral
        for operand in operands:
            value = operand(run)
            if value is decisive:
                return decisive
            if value is not neutral:
                result = None
                warn_not_boolean(value, f"`{keyword}`", run)
        return result

    return evaluate


def conditional(branches: list[tuple[Code, Code]], otherwise: Code) -> Code:
    def evaluate(run: Run) -> Any:
        for condition, result in branches:
            value = condition(run)
            if value is True:
                return result(run)
            if value is not False:
                warn_not_boolean(value, "`if`", run)
        return otherwise(run)

    return evaluate


def instance_of(operand: Code, name: str) -> Code:
    return lambda run: (value := operand(run)) is not None and name in ("Any", type_name(value))


def warn_not_boolean(value: Any, user: str, run: Run) -> None:
    # Null is part of the three-valued logic, and a mistake that caused it has its own warning.
    if value is not None:
        run.warn("INVALID_TYPE", f"{user} needs a boolean, but got {described(value)}")
