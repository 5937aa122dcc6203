"""What `modify` takes, and what `migrate` gives."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime
from typing import Any, Literal

from flowlane.views.answers import Started

__all__ = ["Activate", "MigrationPlan", "Move", "PlannedWait"]


@dataclass(frozen=True, slots=True)
class Activate:
    """Activates an element.

    `ancestor` is the key of the instance or active scope to do it in; any scopes between the two are then new.
    `variables` are set in the instance first. So are `local_variables`, by the id of the element or of a scope
    around it.
    """

    element_id: str
    _: KW_ONLY
    ancestor: int | Started | None = None
    variables: Any = None
    local_variables: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Move:
    """Terminates `source`, an element instance's key or an id, and activates `target` once for each instance of it.

    `ancestor` is as for `Activate`, or "inferred" for the nearest scope around the source that also holds the
    target, or "source_parent" for the scope directly around the source.
    """

    source: str | int
    target: str
    _: KW_ONLY
    ancestor: int | Started | Literal["inferred", "source_parent"] | None = "inferred"
    variables: Any = None
    local_variables: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class PlannedWait:
    kind: str  # TIMER, MESSAGE, SIGNAL, CONDITION or COMPENSATION
    element_id: str  # the event
    element_instance_key: int  # what waits for it
    name: str | None = None  # of a message or signal
    correlation_key: str | None = None
    due_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class MigrationPlan:
    """What a migration did or, in a dry run, would do."""

    instance_key: int
    process_id: str
    version: int
    definition_key: int
    from_process_id: str
    from_version: int
    pairs: dict[str, str]  # source id to target id, of all that is in use: elements, events and flows into joins
    closed: list[PlannedWait]
    opened: list[PlannedWait]
