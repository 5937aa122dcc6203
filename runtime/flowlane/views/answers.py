"""What calls give back."""

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flowlane_mappings.dmn.results import EvaluatedDecision, MatchedRule


@dataclass(frozen=True, slots=True)
class ProcessDefinition:
    key: int
    process_id: str
    version: int
    version_tag: str | None
    name: str | None
    resource_name: str
    timezone: str = "UTC"


@dataclass(frozen=True, slots=True)
class DecisionDefinition:
    key: int
    decision_id: str
    version: int
    version_tag: str | None
    name: str | None
    resource_name: str
    graph_key: int
    graph_id: str


@dataclass(frozen=True, slots=True)
class DecisionGraphDefinition:
    key: int
    graph_id: str
    version: int
    name: str | None
    resource_name: str


@dataclass(frozen=True, slots=True)
class FormDefinition:
    key: int
    form_id: str
    version: int
    version_tag: str | None
    resource_name: str


@dataclass(frozen=True, slots=True)
class Deployment:
    key: int
    created: bool  # false if it was all deployed already
    processes: list[ProcessDefinition]
    decisions: list[DecisionDefinition]
    decision_graphs: list[DecisionGraphDefinition]
    forms: list[FormDefinition]


@dataclass(frozen=True, slots=True)
class Started:
    key: int
    created: bool  # false if the business id belongs to an earlier instance, which this is
    process_id: str
    version: int
    definition_key: int


@dataclass(frozen=True, slots=True)
class Receipt:
    message_key: int
    instance_keys: list[int]  # those that received it at once, started ones included
    buffered_until: datetime | None


@dataclass(frozen=True, slots=True)
class Broadcast:
    signal_key: int
    instance_keys: list[int]


@dataclass(frozen=True, slots=True)
class DecisionResult:
    key: int
    definition: DecisionDefinition
    output: Any
    failure: str | None
    failed_decision_id: str | None
    decisions: list["EvaluatedDecision"]  # in order of evaluation, the called one last

    @property
    def matched_rules(self) -> list["MatchedRule"]:
        """The rules that matched in the called decision."""
        last = self.decisions[-1] if self.decisions else None
        return list(last.matched_rules) if last and last.decision_id == self.definition.decision_id else []
