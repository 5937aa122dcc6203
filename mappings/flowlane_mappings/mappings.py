"""Input and output mappings: from expressions over a scope to the document that is then merged."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from flowlane_mappings.feel import Expression, Variables

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_RESERVED = frozenset(["null", "true", "false", "function", "if", "then", "else", "for", "between", "instance", "of"])

Evaluator = Callable[[Expression, Variables], Any]
"""Gives an expression's value as JSON. The caller supplies the time, the limits and a place for warnings."""


class VariableMapping(Struct, frozen=True):
    source: Expression
    target: tuple[str, ...]


def parse_target(text: str) -> tuple[str, ...]:
    """Splits a dotted target, or raises a ValueError that says what is wrong with it."""
    if text in _RESERVED:
        raise ValueError(f"{text!r} is a reserved word of FEEL. Choose another name.")
    names = tuple(text.split("."))
    if not all(_NAME.fullmatch(name) for name in names):
        raise ValueError(
            f"{text!r} is not a variable path. Use names of letters, digits and underscores that do not begin with "
            "a digit, joined by dots."
        )
    return names


def map_inputs(mappings: Iterable[VariableMapping], scope: Variables, evaluate: Evaluator) -> dict[str, Any]:
    """A dotted target builds a new object, which hides an outer variable of that name."""
    results: dict[str, Any] = {}
    for mapping in mappings:
        value, target = evaluate(mapping.source, Overlay(results, scope) if results else scope), mapping.target
        if len(target) > 1:
            held = results.get(target[0])
            value = _put(held if isinstance(held, dict) else None, target[1:], value)
        results[target[0]] = value
    return results


def map_outputs(mappings: Iterable[VariableMapping], scope: Variables, evaluate: Evaluator) -> dict[str, Any]:
    """A dotted target keeps the other properties of the object that the scope sees under that name."""
    results: dict[str, Any] = {}
    for mapping in mappings:
        visible = Overlay(results, scope) if results else scope
        value, target = evaluate(mapping.source, visible), mapping.target
        results[target[0]] = _put(visible.get(target[0], None), target[1:], value) if len(target) > 1 else value
    return results


class Overlay:
    """A document in front of a scope's variables."""

    __slots__ = ("_scope", "document")

    def __init__(self, document: dict[str, Any], scope: Variables) -> None:
        self._scope = scope
        self.document = document

    def get(self, name: str, default: Any, /) -> Any:
        return self.document[name] if name in self.document else self._scope.get(name, default)

    def keys(self) -> Iterable[str]:
        return [*self.document, *self._scope.keys()]


def _put(holder: Any, path: tuple[str, ...], value: Any) -> Any:
    """Gives a copy of `holder` with `value` at `path`. A level that is neither an object nor null becomes null."""
    levels: list[tuple[dict[str, Any], str]] = []
    for name in path:
        if holder is not None and not isinstance(holder, dict):
            value = None
            break
        levels.append((holder or {}, name))
        holder = holder.get(name) if holder else None
    for level, name in reversed(levels):
        value = {**level, name: value}
    return value
