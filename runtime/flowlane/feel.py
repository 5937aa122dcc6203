"""Evaluates FEEL, the expression language of BPMN and DMN models, outside of any process.

Expressions take no leading `=`. Variables and results are JSON values.
"""

from collections.abc import Mapping
from typing import Any

from flowlane_mappings.feel import FeelError, compile_expression, compile_unary_tests

__all__ = ["CompiledExpression", "FeelError", "compile", "evaluate", "unary_test"]


class CompiledExpression:
    """An expression that was parsed once, to be evaluated any number of times and from any thread."""

    __slots__ = ("_expression",)

    def __init__(self, expression: str) -> None:
        self._expression = compile_expression(expression)

    def evaluate(self, variables: Mapping[str, Any] | None = None) -> Any:
        return self._expression.evaluate(variables)

    def __repr__(self) -> str:
        return f"feel.compile({self._expression.text!r})"


def compile(expression: str) -> CompiledExpression:
    """Raises `FeelError` if the text is not FEEL."""
    return CompiledExpression(expression)


def evaluate(expression: str, variables: Mapping[str, Any] | None = None) -> Any:
    """Most mistakes, such as a missing variable, give None. A syntax error, a false `assert` or a limit raises."""
    return compile_expression(expression).evaluate(variables)


def unary_test(tests: str, value: Any, variables: Mapping[str, Any] | None = None) -> bool | None:
    """Whether `value` passes tests like `< 5, [10..20]`; None if it cannot be compared with them."""
    return compile_unary_tests(tests).run(value, {} if variables is None else variables)
