"""Closures for calls of functions."""

from collections.abc import Sequence
from typing import Any

from flowlane_mappings.feel.builtins import BUILTINS
from flowlane_mappings.feel.builtins.registry import dispatcher
from flowlane_mappings.feel.errors import quoted
from flowlane_mappings.feel.iteration import Suffix
from flowlane_mappings.feel.run import Code, Run
from flowlane_mappings.feel.values import Function, described

Names = tuple[str, ...] | None


def call_by_name(name: str, lookup: Code, arguments: list[Code], names: Names) -> Code:
    """A function in a variable comes before a built-in one of that name, if the arguments fit it."""
    builtin = dispatcher(name, len(arguments), names) if name in BUILTINS else None

    def evaluate(run: Run) -> Any:
        values = []
        for argument in arguments:
            values.append(argument(run))
        function = lookup(run)
        if isinstance(function, Function):
            ordered = _in_order(function, values, names)
            if ordered is not None:
                return function.invoke(run, ordered)
            if builtin is None:
                return _warn_mismatch(quoted(name), function, run)
        if builtin is not None:
            return builtin(run, values)
        return _warn_unknown(name, run)

    return evaluate


def call_of_value(arguments: list[Code], names: Names) -> Suffix:
    def evaluate(function: Any, run: Run) -> Any:
        if not isinstance(function, Function):
            return run.warn("NO_FUNCTION_FOUND", f"cannot call {described(function)}")
        ordered = _in_order(function, [argument(run) for argument in arguments], names)
        return _warn_mismatch("the function", function, run) if ordered is None else function.invoke(run, ordered)

    return evaluate


def _in_order(function: Function, values: list[Any], names: Names) -> Sequence[Any] | None:
    if names is None:
        return values if len(values) == len(function.parameters) else None
    by_name = dict(zip(names, values, strict=True))
    if len(by_name) > len(function.parameters) or not by_name.keys() <= set(function.parameters):
        return None
    return [by_name.get(parameter) for parameter in function.parameters]


def _warn_mismatch(what: str, function: Function, run: Run) -> None:
    run.warn("NO_FUNCTION_FOUND", f"the arguments do not fit {what}, which takes ({', '.join(function.parameters)})")


def _warn_unknown(name: str, run: Run) -> None:
    run.warn_missing("NO_FUNCTION_FOUND", "function", name, lambda: [*BUILTINS, *run.variables.keys()])
