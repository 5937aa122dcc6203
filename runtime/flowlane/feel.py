"""Evaluates FEEL, the expression language of BPMN and DMN models, outside of any process.

Expressions take no leading `=`. Results are JSON values, and variables are converted to JSON as the engine does it.
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from flowlane.limits import Limits
from flowlane_mappings.feel import FeelError, compile_expression, compile_unary_tests
from flowlane_mappings.values import InvalidDocument, to_document

__all__ = ["CompiledExpression", "FeelError", "compile", "evaluate", "unary_test"]

_SCALARS = (str, int, float, bool, type(None), Decimal)
_LIMITS = Limits()


class CompiledExpression:
    """An expression that was parsed once, to be evaluated any number of times and from any thread."""

    __slots__ = ("_expression",)

    def __init__(self, expression: str) -> None:
        self._expression = compile_expression(expression)

    def evaluate(self, variables: Mapping[str, Any] | None = None) -> Any:
        """For speed, the variables are not converted: they must be plain JSON, as `json.loads` gives it."""
        return self._expression.evaluate(variables)

    def __repr__(self) -> str:
        return f"feel.compile({self._expression.text!r})"


def compile(expression: str) -> CompiledExpression:
    """Raises `FeelError` if the text is not FEEL."""
    return CompiledExpression(expression)


def evaluate(expression: str, variables: Mapping[str, Any] | None = None) -> Any:
    """Most mistakes, such as a missing variable, give None. A syntax error, a false `assert` or a limit raises."""
    return compile_expression(expression).evaluate(_as_json(variables))


def unary_test(tests: str, value: Any, variables: Mapping[str, Any] | None = None) -> bool | None:
    """Whether `value` passes tests like `< 5, [10..20]`; None if it cannot be compared with them."""
    return compile_unary_tests(tests).run(_as_json({"value": value})["value"], _as_json(variables))


def _as_json(variables: Mapping[str, Any] | None) -> Mapping[str, Any]:
    """What is plain already stays as it is, so FEEL's own limits apply to it rather than those of storage."""
    unseen: list[Any] = [variables or {}]
    seen: set[int] = set()
    while unseen:
        value = unseen.pop()
        if type(value) in (dict, list):
            if id(value) not in seen:
                seen.add(id(value))
                unseen += value.values() if type(value) is dict else value
        elif type(value) not in _SCALARS:
            try:
                return to_document(variables, _LIMITS.evaluation_value_bytes, _LIMITS.variables_nesting)
            except InvalidDocument as error:
                raise FeelError(str(error)) from None
    return variables or {}
