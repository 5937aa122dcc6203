"""Where variables live, and who wrote them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from flowlane.views.records import State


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
