"""Functions on one or two numbers."""

import decimal
import math
from decimal import Decimal

from flowlane_mappings.feel.builtins.registry import builtin
from flowlane_mappings.feel.errors import FeelError, Mistake
from flowlane_mappings.feel.numbers import DECIMAL, WIDE, Number, exact, whole
from flowlane_mappings.feel.run import Run
from flowlane_mappings.feel.temporal import DayTimeDuration, YearMonthDuration

_MODES = {
    "UP": decimal.ROUND_UP,
    "DOWN": decimal.ROUND_DOWN,
    "CEILING": decimal.ROUND_CEILING,
    "FLOOR": decimal.ROUND_FLOOR,
    "HALF_UP": decimal.ROUND_HALF_UP,
    "HALF_DOWN": decimal.ROUND_HALF_DOWN,
    "HALF_EVEN": decimal.ROUND_HALF_EVEN,
    "UNNECESSARY": decimal.ROUND_DOWN,
}


def _rounded(number: Number, scale: Number, rounding: str) -> Number:
    places = whole(scale)
    if isinstance(number, int) and not places:
        return number
    value = Decimal(number)
    # Zeros are added only while they stay within a number's digits.
    if places >= max(-int(value.as_tuple().exponent), DECIMAL.prec - value.adjusted()):
        return number
    if -places > DECIMAL.Emax:
        raise Mistake("the scale is out of range")
    result = value.quantize(Decimal((0, (1,), -places)), rounding, WIDE)
    return int(result) if places <= 0 and result.adjusted() < DECIMAL.prec else result


def _register_rounding(signature: str, rounding: str) -> None:
    builtin(signature)(lambda run, number, scale=0: _rounded(number, scale, rounding))


_register_rounding("floor(n: number, scale?: number)", decimal.ROUND_FLOOR)
_register_rounding("ceiling(n: number, scale?: number)", decimal.ROUND_CEILING)
_register_rounding("round up(n: number, scale: number)", decimal.ROUND_UP)
_register_rounding("round down(n: number, scale: number)", decimal.ROUND_DOWN)
_register_rounding("round half up(n: number, scale: number)", decimal.ROUND_HALF_UP)
_register_rounding("round half down(n: number, scale: number)", decimal.ROUND_HALF_DOWN)


@builtin("decimal(n: number, scale: number, mode?: string)")
def decimal_(run: Run, number: Number, scale: Number, mode: str = "HALF_EVEN") -> Number:
    mode = mode.upper()
    if mode not in _MODES:
        raise Mistake(f"the mode must be one of {', '.join(_MODES)}")
    result = _rounded(number, scale, _MODES[mode])
    if mode == "UNNECESSARY" and result != number:
        raise Mistake("the number needs rounding, which the mode UNNECESSARY forbids")
    return result


@builtin(
    "abs(n: number|days and time duration|years and months duration)",
    "abs(number: number|days and time duration|years and months duration)",
)
def abs_(run: Run, value: Number | DayTimeDuration | YearMonthDuration) -> object:
    if isinstance(value, DayTimeDuration | YearMonthDuration):
        return type(value)(abs(value.position))
    return abs(value) if isinstance(value, int) else value.copy_abs()


@builtin("modulo(dividend: number, divisor: number)")
def modulo(run: Run, dividend: Number, divisor: Number) -> Number:
    if not divisor:
        raise FeelError("modulo() failed: the divisor is zero. Check it with `if` first.")
    if isinstance(dividend, int) and isinstance(divisor, int):
        return dividend % divisor
    # The division behind a remainder has as many digits as the two magnitudes are apart.
    run.spend(abs(Decimal(dividend).adjusted() - Decimal(divisor).adjusted()) // 64)
    rest = WIDE.remainder(dividend, divisor)
    return DECIMAL.add(rest, divisor if rest and (rest < 0) != (divisor < 0) else 0)


@builtin("odd(number: number)")
def odd(run: Run, number: Number) -> bool:
    return modulo(run, number, 2) == 1


@builtin("even(number: number)")
def even(run: Run, number: Number) -> bool:
    return modulo(run, number, 2) == 0


@builtin("sqrt(number: number)")
def sqrt(run: Run, number: Number) -> Number:
    if number < 0:
        raise Mistake("a negative number has no square root")
    return exact(math.sqrt(number))


@builtin("log(number: number)")
def log(run: Run, number: Number) -> Number:
    if float(number) <= 0:
        raise FeelError("log() failed: the number is not positive. Check it with `if` first.")
    return exact(math.log(number))


@builtin("exp(number: number)")
def exp(run: Run, number: Number) -> Number:
    return exact(math.exp(number))


@builtin("random number()")
def random_number(run: Run) -> Number:
    # Not the `random` module's shared generator, whose sequence the application may have seeded.
    from random import SystemRandom

    run.spend(10)
    return exact(SystemRandom().random())
