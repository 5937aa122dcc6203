"""The arithmetic operators, on every type that has them."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from flowlane_mappings.feel import numbers
from flowlane_mappings.feel.comparison import same_zoning
from flowlane_mappings.feel.errors import Mistake
from flowlane_mappings.feel.numbers import NUMBER_TYPES, Number, exact, whole
from flowlane_mappings.feel.run import CALENDAR_STEPS, Run
from flowlane_mappings.feel.temporal import (
    DAY,
    Date,
    DateTime,
    DayTimeDuration,
    Time,
    YearMonthDuration,
    cut_quotient,
)
from flowlane_mappings.feel.values import described

Operator = Callable[[Any, Any, Run], Any]


def negate(value: Any, run: Run) -> Any:
    if type(value) is int or type(value) is float:
        return -value
    if type(value) is Decimal:
        return value.copy_negate()
    if isinstance(value, DayTimeDuration | YearMonthDuration):
        return type(value)(-value.position)
    run.warn("INVALID_TYPE", f"cannot negate {described(value)}")
    return None


def _add(left: Any, right: Any, run: Run) -> Any:
    if type(left) is str and type(right) is str:
        run.reserve_text(len(left) + len(right))
        return left + right
    run.spend(CALENDAR_STEPS)
    if isinstance(right, DayTimeDuration | YearMonthDuration):
        result = _shifted(left, right)
    else:
        result = _shifted(right, left) if isinstance(left, DayTimeDuration | YearMonthDuration) else None
    if result is None:
        hint = "; convert it with string()" if str in (type(left), type(right)) and None not in (left, right) else ""
        raise Mistake(f"cannot add {described(right)} to {described(left)}{hint}")
    return result


def _shifted(value: Any, by: DayTimeDuration | YearMonthDuration) -> Any:
    if type(value) is type(by):
        return type(by)(value.position + by.position)
    if isinstance(by, YearMonthDuration):
        return value.plus_months(by.months) if isinstance(value, Date | DateTime) else None
    if isinstance(value, Date):
        return Date(value.epoch_day + by.nanos // DAY)
    return value.plus_nanos(by.nanos) if isinstance(value, Time | DateTime) else None


def _subtract(left: Any, right: Any, run: Run) -> Any:
    run.spend(CALENDAR_STEPS)
    if isinstance(right, DayTimeDuration | YearMonthDuration):
        if (result := _shifted(left, negate(right, run))) is not None:
            return result
    elif type(left) is type(right):
        if isinstance(left, Date):
            return DayTimeDuration((left.epoch_day - right.epoch_day) * DAY)
        if isinstance(left, Time | DateTime) and same_zoning(left, right):
            return DayTimeDuration(left.position - right.position)
    raise Mistake(f"cannot subtract {described(right)} from {described(left)}")


def _multiply(left: Any, right: Any, run: Run) -> Any:
    duration, factor = (right, left) if type(left) in NUMBER_TYPES else (left, right)
    if isinstance(duration, DayTimeDuration | YearMonthDuration) and type(factor) in NUMBER_TYPES:
        return type(duration)(duration.position * whole(exact(factor)))
    raise Mistake(f"cannot multiply {described(left)} by {described(right)}")


def _divide(left: Any, right: Any, run: Run) -> Any:
    if isinstance(left, DayTimeDuration | YearMonthDuration):
        if type(right) in NUMBER_TYPES:
            return type(left)(whole(numbers.divide(left.position, exact(right))))
        if type(right) is type(left):
            if not right.position:
                raise Mistake("division by zero")
            return cut_quotient(left.position, right.position)
    raise Mistake(f"cannot divide {described(left)} by {described(right)}")


def _power(left: Any, right: Any, run: Run) -> Any:
    raise Mistake(f"cannot raise {described(left)} to the power of {described(right)}")


def _operator(on_numbers: Callable[[Number, Number], Number], on_others: Operator) -> Operator:
    def apply(left: Any, right: Any, run: Run) -> Any:
        try:
            if type(left) in NUMBER_TYPES and type(right) in NUMBER_TYPES:
                return on_numbers(
                    exact(left) if type(left) is float else left, exact(right) if type(right) is float else right
                )
            return on_others(left, right, run)
        except Mistake as mistake:
            run.warn("INVALID_TYPE", str(mistake))
        except ArithmeticError:
            run.warn("INVALID_TYPE", "the number is out of range")
        return None

    return apply


OPERATORS: dict[str, Operator] = {
    "+": _operator(numbers.add, _add),
    "-": _operator(numbers.subtract, _subtract),
    "*": _operator(numbers.multiply, _multiply),
    "/": _operator(numbers.divide, _divide),
    "**": _operator(numbers.power, _power),
}
