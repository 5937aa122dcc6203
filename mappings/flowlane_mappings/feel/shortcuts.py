"""Paths and their comparisons with a literal are most of a model, so they run without setting up an evaluation.

A shortcut handles only what is plain. For anything else, such as a missing name, it calls the general code.
"""

from collections.abc import Callable
from typing import Any, Protocol

from flowlane_mappings.feel import syntax
from flowlane_mappings.feel.compiler import constant_of
from flowlane_mappings.feel.errors import FeelWarning
from flowlane_mappings.feel.operators import COMPARATORS, native_forms
from flowlane_mappings.feel.run import MISSING, Variables

Warnings = list[FeelWarning] | None


class Runner(Protocol):
    def __call__(self, variables: Variables, now_ms: int | None = None, warnings: Warnings = None) -> Any: ...


def path_shortcut(path: tuple[str, ...], result_types: frozenset[type], general: Runner) -> Runner:
    root, *keys = path

    def variable(variables: Variables, now_ms: int | None = None, warnings: Warnings = None) -> Any:
        value = variables.get(root, MISSING)
        return value if type(value) in result_types else general(variables, now_ms, warnings)

    def entry(variables: Variables, now_ms: int | None = None, warnings: Warnings = None) -> Any:
        value = variables.get(root, None)
        for key in keys:
            if type(value) is not dict or key not in value:
                return general(variables, now_ms, warnings)
            value = value[key]
        return value if type(value) in result_types else general(variables, now_ms, warnings)

    return entry if keys else variable


def comparison_shortcut(node: syntax.Node, general: Runner) -> Runner | None:
    if not isinstance(node, syntax.Comparison) or (path := syntax.path_of(node.left)) is None:
        return None
    forms = native_forms(node.operator, constant_of(node.right))
    native: Callable[[Any, Any], Any] = COMPARATORS[node.operator]
    root, *keys = path

    def variable(variables: Variables, now_ms: int | None = None, warnings: Warnings = None) -> Any:
        value = variables.get(root, None)
        form = forms.get(type(value))
        return general(variables, now_ms, warnings) if form is None else native(value, form)

    def entry(variables: Variables, now_ms: int | None = None, warnings: Warnings = None) -> Any:
        value = variables.get(root, None)
        for key in keys:
            if type(value) is not dict or key not in value:
                return general(variables, now_ms, warnings)
            value = value[key]
        form = forms.get(type(value))
        return general(variables, now_ms, warnings) if form is None else native(value, form)

    if not forms:
        return None
    return entry if keys else variable
