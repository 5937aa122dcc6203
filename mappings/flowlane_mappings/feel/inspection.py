"""What the text of an expression says about its calls and its paths, without any variables."""

from itertools import takewhile
from typing import Any

from msgspec import Struct

from flowlane_mappings.feel import syntax
from flowlane_mappings.feel.builtins import BUILTINS
from flowlane_mappings.feel.errors import FeelError
from flowlane_mappings.feel.expression import Expression, compile_expression
from flowlane_mappings.feel.parser import parse_expression


class CallArgument(Struct, frozen=True):
    text: str
    path: tuple[str, ...] | None
    """Set if the argument is a variable or a dotted path, such as `toolCall.url`."""
    is_static: bool
    """Whether it reads no variable, so that `value` is its JSON value."""
    value: Any


def call_arguments(expression: Expression, function_name: str) -> list[dict[str, CallArgument]]:
    """For each call of the function, in the order of the text: its arguments by parameter name.

    Positional arguments get the names of the built-in function's parameters, or else "1", "2" and so on.
    """
    if expression.is_constant or function_name.partition(" ")[0] not in expression.text:
        return []
    nodes = syntax.walk(parse_expression(expression.text, expression.limits))
    calls = [node.arguments for node in nodes if isinstance(node, syntax.Call) and node.name == function_name]
    return [
        {
            name: _argument(expression, span)
            for name, span in zip(call.names or _positional_names(function_name, call), call.spans, strict=True)
        }
        for call in sorted(calls, key=lambda call: call.spans[:1])
    ]


def paths_read(expression: Expression) -> set[tuple[str, ...]]:
    """Each variable that it reads, with the properties that follow at once: `a.b[1].c` reads `a.b`."""
    if not expression.names:
        return set()
    paths: dict[syntax.Node, tuple[str, ...]] = {}
    for node in syntax.walk(parse_expression(expression.text, expression.limits)):
        if isinstance(node, syntax.Access) and isinstance(node.base, syntax.Name):
            properties = takewhile(lambda suffix: isinstance(suffix, str), node.suffixes)
            paths[node.base] = (node.base.name, *map(str, properties))
        elif isinstance(node, syntax.Name | syntax.Call):
            paths.setdefault(node, (node.name,))
    return {path for path in paths.values() if path[0] in expression.names}


def _positional_names(function_name: str, call: syntax.Arguments) -> tuple[str, ...]:
    for overload in BUILTINS.get(function_name, ()):
        if overload.required <= len(call.values) <= len(overload.parameters):
            return overload.parameters[: len(call.values)]
    return tuple(str(position + 1) for position in range(len(call.values)))


def _argument(whole: Expression, span: tuple[int, int]) -> CallArgument:
    part = compile_expression(whole.text[span[0] : span[1]], whole.limits)
    if not part.names:
        try:
            return CallArgument(part.text, None, True, part.evaluate())
        except FeelError:
            pass
    return CallArgument(part.text, part.path, False, None)


def keys_given(expression: Expression) -> set[str]:
    """The keys of an expression that is written as a context."""
    node = parse_expression(expression.text, expression.limits)
    return {key for key, _ in node.entries} if isinstance(node, syntax.ContextOf) else set()
