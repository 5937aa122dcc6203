"""FEEL's values are JSON's, decimals, the temporal classes, and the two defined here."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any

from msgspec import Struct

from flowlane_mappings.feel.errors import FeelError
from flowlane_mappings.feel.run import CALLER, Code, Run, Variables
from flowlane_mappings.feel.temporal import Date, DateTime, DayTimeDuration, Time, YearMonthDuration


class Range(Struct, frozen=True):
    """An end that is None is unbounded."""

    start: Any
    end: Any
    start_included: bool
    end_included: bool


class Function:
    """A function that expressions can call. `body` gets one positional argument for each parameter.

    Expressions that `body` evaluates count against the caller's limits, and use its clock and its list of warnings
    unless they are given their own.
    """

    __slots__ = ("_body", "parameters")

    def __init__(self, parameters: Iterable[str], body: Callable[..., Any]) -> None:
        self.parameters = tuple(parameters)
        self._body = body

    def invoke(self, run: Run, arguments: Sequence[Any]) -> Any:
        _descend(run, 10)
        token = CALLER.set(run)
        try:
            return self._body(*arguments)
        finally:
            CALLER.reset(token)
            run.depth -= 1


class Closure(Function):
    """A function written in FEEL, with what it could see where it was defined."""

    __slots__ = ("_first_slot", "_locals", "_steps", "_variables")

    def __init__(self, parameters: tuple[str, ...], body: Code, first_slot: int, steps: int, run: Run) -> None:
        super().__init__(parameters, body)
        self._first_slot = first_slot
        self._variables: Variables = run.variables
        self._locals = run.locals.copy()
        self._steps = steps + len(self._locals) // 8
        run.spend(len(self._locals))

    def invoke(self, run: Run, arguments: Sequence[Any]) -> Any:
        _descend(run, self._steps)
        outer = run.variables, run.locals
        run.variables, run.locals = self._variables, self._locals.copy()
        run.locals.update(enumerate(arguments, self._first_slot))
        try:
            return self._body(run)
        finally:
            run.variables, run.locals = outer
            run.depth -= 1


def _descend(run: Run, steps: int) -> None:
    run.spend(steps)
    if run.depth >= run.limits.call_depth:
        raise FeelError(
            f"Function calls nest more than {run.limits.call_depth} deep (the limit `evaluation_call_depth`). "
            "Check that the recursion ends, or use a `for` loop."
        )
    run.depth += 1


TYPE_NAMES: dict[type, str] = {
    type(None): "null",
    bool: "boolean",
    int: "number",
    float: "number",
    Decimal: "number",
    str: "string",
    list: "list",
    dict: "context",
    Date: "date",
    Time: "time",
    DateTime: "date and time",
    DayTimeDuration: "days and time duration",
    YearMonthDuration: "years and months duration",
    Function: "function",
    Closure: "function",
    Range: "range",
}


def type_name(value: Any) -> str:
    return TYPE_NAMES.get(type(value)) or f"Python {type(value).__name__}"


def described(value: Any) -> str:
    """The type for a warning. It tells local from zoned values, since those do not mix."""
    if isinstance(value, Time | DateTime):
        return f"a {'local' if value.offset_seconds is None else 'zoned'} {type_name(value)}"
    return "null" if value is None else f"a {type_name(value)}"
