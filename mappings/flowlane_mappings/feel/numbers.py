"""Decimal numbers of 34 digits. An `int` stands for itself, and a `float` for its shortest decimal form."""

import math
from decimal import ROUND_HALF_EVEN, Context, Decimal, DecimalException

from flowlane_mappings.feel.errors import Mistake

Number = int | Decimal

NUMBER_TYPES = frozenset([int, float, Decimal])
INT_BOUND = 10**34
"""Below this, Python's integer arithmetic gives what 34 decimal digits would."""

# Always named explicitly: the thread's own decimal context belongs to the application.
DECIMAL = Context(prec=34, rounding=ROUND_HALF_EVEN, Emin=-6143, Emax=6144)
WIDE = Context(prec=13_000, rounding=ROUND_HALF_EVEN, Emin=-20_000, Emax=20_000)
"""Wide enough to hold any remainder or rescaling of two numbers exactly."""

_LITERAL = Context(prec=100, rounding=ROUND_HALF_EVEN, Emin=-6143, Emax=6144)


def exact(number: int | float | Decimal) -> Number:
    if isinstance(number, float):
        if not math.isfinite(number):
            raise Mistake("the number is not finite")
        return Decimal(repr(number))
    return number


def parse_number(digits: str) -> Number:
    """Reads text that is known to have the form of a number."""
    if len(digits) < 34 and digits.lstrip("-").isdigit():
        return int(digits)
    try:
        return _LITERAL.create_decimal(digits)
    except DecimalException:
        raise Mistake("the number is out of range") from None


def whole(number: Number) -> int:
    """Cuts the fraction off. What no position, count or field could be is capped, to keep the conversion cheap."""
    return int(max(-INT_BOUND, min(number, INT_BOUND)))


def is_whole(number: Number) -> bool:
    return isinstance(number, int) or number == number.to_integral_value(context=DECIMAL)


def number_text(number: Number) -> str:
    """Keeps the scale, so that `string(decimal(5, 2))` is "5.00"."""
    if isinstance(number, int) and -INT_BOUND < number < INT_BOUND:
        return str(number)
    return format(Decimal(number), "f" if number else "zf")


def number_key(number: Number) -> bytes:
    """The same for equal numbers. Unlike the number's own, its hash cannot be made to collide with others."""
    return WIDE.to_sci_string(WIDE.normalize(number)).encode() if number else b"0"


def add(left: Number, right: Number) -> Number:
    if type(left) is int and type(right) is int and -INT_BOUND < (result := left + right) < INT_BOUND:
        return result
    return DECIMAL.add(left, right)


def subtract(left: Number, right: Number) -> Number:
    if type(left) is int and type(right) is int and -INT_BOUND < (result := left - right) < INT_BOUND:
        return result
    return DECIMAL.subtract(left, right)


def multiply(left: Number, right: Number) -> Number:
    if type(left) is int and type(right) is int and -INT_BOUND < (result := left * right) < INT_BOUND:
        return result
    return DECIMAL.multiply(left, right)


def divide(left: Number, right: Number) -> Number:
    if not right:
        raise Mistake("division by zero")
    if type(left) is int and type(right) is int and -INT_BOUND < left < INT_BOUND and not left % right:
        return left // right
    return DECIMAL.divide(left, right)


def power(base: Number, exponent: Number) -> Number:
    if not exponent:
        return 1
    if not base and exponent < 0:
        raise Mistake("division by zero")
    if is_whole(exponent):
        if not -1_000_000_000 < exponent < 1_000_000_000:
            raise Mistake("the exponent is out of range")
        return DECIMAL.power(base, int(exponent))
    try:
        return exact(math.pow(base, exponent))
    except ValueError:
        raise Mistake("a negative number has no fractional power") from None
