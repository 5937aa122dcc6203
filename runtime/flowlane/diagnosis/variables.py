"""The variables that an expression reads, as an element sees them."""

from collections.abc import Collection
from typing import Any

from flowlane.core.state import Element
from flowlane.diagnosis.differences import name_differences
from flowlane.diagnosis.subjects import Subject
from flowlane.wording import command, plain, quoted, value

_MOST_VARIABLES = 8


def describe_variables(subject: Subject, scope: Element, names: Collection[str]) -> tuple[list[str], dict[str, Any]]:
    """As lines, and as evidence."""
    lines, values, missing = [], {}, []
    for name in sorted(names)[:_MOST_VARIABLES]:
        holder = _holder(scope, name)
        if holder is None:
            missing.append(name)
            lines.append(f"{plain(name)} is not set{_whereabouts(subject, scope, name)}")
            continue
        values[name] = holder.variables[name].value
        line = f"{plain(name)} = {value(values[name])}"
        if holder.parent is not None:
            outer = _holder(holder.parent, name)
            line += f" (local to {quoted(holder.node.id)}"
            line += f", where it hides {value(outer.variables[name].value)})" if outer else ")"
        lines.append(line)
    return lines, {"variables": values, "missing_variables": missing}


def set_commands(scope: Element, names: Collection[str]) -> tuple[str, ...]:
    """For the variables that are null or not set; failing those, for all."""
    names = sorted(names)[:_MOST_VARIABLES]
    names = [name for name in names if scope.get(name, None) is None] or names
    is_local = any((holder := _holder(scope, name)) and holder.parent for name in names)
    options = [word for name in names for word in ("--var", f"{name}=VALUE")]
    return command("set", [scope.key if is_local else scope.instance.key], options) if names else ()


def _holder(scope: Element | None, name: str) -> Element | None:
    while scope is not None and name not in scope.variables:
        scope = scope.parent
    return scope


def _whereabouts(subject: Subject, scope: Element, name: str) -> str:
    for element in subject.elements:
        if name in element.variables:
            return f" here: it is local to {quoted(element.node.id)}"
    for event in reversed(subject.events):
        if event.type == "VARIABLE.CREATED" and event.data["name"] == name:
            return f" any more: {quoted(event.data['element_id'])} wrote it to a scope that has ended"
    close = next((other for other in scope.snapshot() if name_differences(name, other)), None)
    return "" if close is None else f", but {plain(close)} is"
