"""Where variables live, and who wrote them."""

import json
from dataclasses import dataclass
from datetime import datetime
from html import escape
from typing import Any

from flowlane.views.records import State

_LONGEST_VALUE_SHOWN = 200


@dataclass(frozen=True, slots=True)
class VariableWrite:
    name: str
    value: Any  # with an `index`, that item alone
    index: int | None  # where an iteration put its result into a list
    created: bool  # whether the name was new in its scope
    scope_key: int
    scope_element_id: str
    source: str  # START, API, JOB, USER_TASK, MESSAGE, SIGNAL, MAPPING or ENGINE
    element_id: str  # the element that wrote
    time: datetime
    position: int


@dataclass(frozen=True, slots=True)
class ScopeVariable:
    """`source`, `element_id` and `written_at` are those of the last write that changed it."""

    name: str
    value: Any
    source: str
    element_id: str
    written_at: datetime
    shadows: int | None  # the key of the nearest outer scope whose variable of this name it hides
    shadowed_in: list[int]  # the keys of the inner scopes that hide it


@dataclass(frozen=True, slots=True)
class Scope:
    key: int
    element_id: str
    name: str | None
    element_type: str
    state: State
    variables: list[ScopeVariable]
    children: list["Scope"]
    omitted_children: int  # those beyond the `limit`
    called_instance_key: int | None  # a called instance has a tree of its own, and sees nothing of this one

    def _repr_html_(self) -> str:
        title = f"<b>{escape(self.name or self.element_id)}</b> {self.element_type} {self.key}, {self.state.lower()}"
        if self.called_instance_key is not None:
            title += f", has called instance {self.called_instance_key}"
        lines = [*map(_as_html, self.variables), *(child._repr_html_() for child in self.children)]
        if self.omitted_children:
            lines.append(f"<div>and {self.omitted_children:,} more</div>")
        return (
            f'<details open><summary>{title}</summary><div style="margin-left: 1.5em">{"".join(lines)}</div></details>'
        )


def _as_html(variable: ScopeVariable) -> str:
    value = json.dumps(variable.value, ensure_ascii=False)
    if len(value) > _LONGEST_VALUE_SHOWN:
        value = f"{value[:_LONGEST_VALUE_SHOWN]}…"
    origin = f"{variable.source} at {variable.element_id}" + ("; hides an outer one" if variable.shadows else "")
    return f"<div><code>{escape(variable.name)} = {escape(value)}</code> <small>{escape(origin)}</small></div>"
