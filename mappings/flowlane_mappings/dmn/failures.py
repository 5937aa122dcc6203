"""How logic fails although its FEEL ran, and the check of declared types."""

from typing import Any

from flowlane_mappings.dmn.source import quoted
from flowlane_mappings.feel import type_name

_CHECKED_TYPES = {
    "string": "string",
    "number": "number",
    "boolean": "boolean",
    "date": "date",
    "time": "time",
    "dateTime": "date and time",
    "dayTimeDuration": "days and time duration",
    "yearMonthDuration": "years and months duration",
}


class DecisionFailure(Exception):
    """A hit policy or a declared type is broken. Unlike a FeelError, it makes a call from FEEL merely null."""


def checked_type(type_ref: str) -> str | None:
    """FEEL's name for a typeRef, or None if it is not built in and hence admits everything."""
    return _CHECKED_TYPES.get(type_ref.removeprefix("feel:"))


def check_type(value: Any, expected: str | None, parameter: str | None = None) -> None:
    """Checks a parameter's value, or else a result. Null has every type."""
    if expected is not None and value is not None and type_name(value) != expected:
        subject = "The result" if parameter is None else f"The parameter {quoted(parameter)}"
        raise DecisionFailure(
            f"{subject} is a {type_name(value)}, but its typeRef asks for a {expected}. "
            "Convert the value or change the type."
        )
