"""Negation, tests for absence, and assertions."""

from typing import Any

from flowlane_mappings.feel.builtins.registry import builtin
from flowlane_mappings.feel.errors import FeelError
from flowlane_mappings.feel.run import Run


@builtin("not(negand: boolean|null)")
def not_(run: Run, negand: bool | None) -> bool | None:
    return None if negand is None else not negand


@builtin("is defined(value)", walks_arguments=False)
def is_defined(run: Run, value: Any) -> bool:
    return value is not None


@builtin("get or else(value, default)", walks_arguments=False)
def get_or_else(run: Run, value: Any, default: Any) -> Any:
    return default if value is None else value


@builtin("assert(value, condition, cause?)", walks_arguments=False)
def assert_(run: Run, value: Any, condition: Any, cause: Any = None) -> Any:
    if condition is True:
        return value
    raise FeelError(f"Assertion failure: {cause if isinstance(cause, str) else 'The condition is not fulfilled'}")


@builtin("fromAi(value, description?, type?, schema?, options?)", walks_arguments=False)
def from_ai(run: Run, value: Any, *description: Any) -> Any:
    """Only marks a value as one that an AI agent supplies; the other arguments are read from the model's text."""
    return value
