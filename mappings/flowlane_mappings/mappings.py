"""Input and output mappings: from expressions over a scope to the document that is then merged."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct

from flowlane_mappings.feel import Expression, Variables

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_RESERVED = frozenset(["null", "true", "false", "function", "if", "then", "else", "for", "between", "instance", "of"])

Evaluator = Callable[[Expression, Variables], Any]
"""Gives an expression's FEEL value. The caller supplies the time, the limits and a place for warnings."""

Converter = Callable[[Expression, Any], Any]
"""Gives the JSON form of the value that a source gave. It is called for each source, in order."""

_Targets = dict[str, "_Targets | None"]
"""The targets written so far, as a tree: None for a source's value, and a branch for an object of dotted targets."""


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


def map_inputs(
    mappings: Sequence[VariableMapping], scope: Variables, evaluate: Evaluator, convert: Converter | None = None
) -> dict[str, Any]:
    """A dotted target builds a new object, which hides an outer variable of that name."""
    return _Run(mappings, scope, is_output=False).document(evaluate, convert)


def map_outputs(
    mappings: Sequence[VariableMapping], scope: Variables, evaluate: Evaluator, convert: Converter | None = None
) -> dict[str, Any]:
    """A dotted target keeps the other properties of the object that the scope sees under that name."""
    return _Run(mappings, scope, is_output=True).document(evaluate, convert)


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


class _Run:
    """One run of an element's mappings, and the variables that its present source sees."""

    __slots__ = ("_is_output", "_mappings", "_merged", "_position", "_scope", "_targets", "_values", "_writers")

    def __init__(self, mappings: Sequence[VariableMapping], scope: Variables, *, is_output: bool) -> None:
        self._mappings, self._scope, self._is_output = mappings, scope, is_output
        self._values: dict[str, Any] = {}  # what later sources read: a duration is still a duration
        self._targets: _Targets = {}
        self._writers: dict[str, int] = {}  # by the name of an object, the position of its last mapping
        self._merged: dict[str, Any] = {}
        self._position = 0

    def document(self, evaluate: Evaluator, convert: Converter | None) -> dict[str, Any]:
        values, targets, scope = self._values, self._targets, self._scope
        document: dict[str, Any] = {}
        for position, mapping in enumerate(self._mappings):
            self._position = position
            source, target = mapping.source, mapping.target
            value = evaluate(source, self if values else scope)
            stored = convert(source, value) if convert else value
            if len(target) == 1:
                values[target[0]], document[target[0]], targets[target[0]] = value, stored, None
            else:
                self._writers = self._writers or {each.target[0]: at for at, each in enumerate(self._mappings)}
                self._merged.pop(target[0], None)
                _put(values, targets, target, value)
                _put(document, targets, target, stored)
                _note(targets, target)
        for name, inner in targets.items() if self._is_output else ():
            if inner:
                document[name] = _over_outer(document[name], inner, scope.get(name, None), is_output=True)
        return document

    def get(self, name: str, default: Any, /) -> Any:
        """An earlier target beside the present one comes first, the innermost level before the others."""
        value = self._top_level(name) if name in self._values else self._scope.get(name, default)
        targets, level = self._targets, None
        for around, own in pairwise(self._mappings[self._position].target):
            if not (targets := targets.get(around) or {}):
                break
            if not (level := self._top_level(around) if level is None else level[around]):
                break
            if name in targets and name != own:
                value = level[name]
        return value

    def keys(self) -> Iterable[str]:
        return [*self._values, *self._scope.keys()]

    def _top_level(self, name: str) -> Any:
        """A finished object of inputs hides the outer one. Any other object shows the rest of that too."""
        inner = self._targets[name]
        if not inner or not (self._is_output or self._writers[name] >= self._position):
            return self._values[name]
        if name not in self._merged:
            self._merged[name] = _over_outer(self._values[name], inner, self._scope.get(name, None), self._is_output)
        return self._merged[name]


def _put(document: dict[str, Any], targets: _Targets, target: tuple[str, ...], value: Any) -> None:
    """Sets a dotted target. The objects on its way are copied, since an earlier source may have given one of them."""
    for name in target[:-1]:
        targets = targets.get(name) or {}
        document[name] = {**document[name]} if targets else {}
        document = document[name]
    document[target[-1]] = value


def _note(targets: _Targets, target: tuple[str, ...]) -> None:
    for name in target[:-1]:
        inner = targets[name] = targets.get(name) or {}
        targets = inner
    targets[target[-1]] = None


def _over_outer(built: dict[str, Any], targets: _Targets, outer: Any, is_output: bool) -> Any:
    """Gives what dotted targets have built, with the outer object's other properties at each of its levels."""
    result: dict[str, Any] = {"": built}
    pending = [(result, "", targets, outer)]
    while pending:
        holder, name, targets, outer = pending.pop()
        if isinstance(outer, dict):
            level = holder[name] = outer | holder[name]
            pending += [(level, below, inner, outer.get(below)) for below, inner in targets.items() if inner]
        elif outer is not None and is_output:
            holder[name] = None  # as in Camunda, where merging into what is no object gives null
    return result[""]
