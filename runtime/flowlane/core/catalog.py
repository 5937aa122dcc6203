"""What every round needs and few change: the definitions, their compiled models, throttles, encryption keys' ids."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from msgspec import Struct

from flowlane_bpmn.model import MessageEvent, Process
from flowlane_mappings.feel import Expression
from flowlane_mappings.spelling import did_you_mean


class Kind(StrEnum):
    PROCESS = "PROCESS"
    DECISION = "DECISION"
    DECISION_GRAPH = "DECISION_GRAPH"
    FORM = "FORM"


class StartTrigger(Struct, frozen=True, array_like=True):
    """A root start event that listens while its version is the latest."""

    kind: str  # MESSAGE, SIGNAL or CONDITION
    name: str
    element_id: str


class Definition(Struct, eq=False):
    key: int
    kind: Kind
    id: str
    version: int
    version_tag: str | None
    name: str | None
    resource_key: int
    resource_name: str
    resource_digest: str
    deployment_key: int
    deployed_at: int
    timezone: str | None  # of its cron timers and calendar days; None if it was deployed in format 1
    triggers: tuple[StartTrigger, ...] = ()
    deleted: bool = False

    @property
    def zone(self) -> str:
        return self.timezone or "UTC"

    @property
    def is_of_format_1(self) -> bool:
        return self.timezone is None


class StartTimer(Struct, eq=False):
    key: int
    definition_key: int
    element_id: str
    due_at: int
    remaining: int | None
    schedule: str


class Throttle(Struct, frozen=True):
    job_type: str
    rate: int | None = None
    per_ms: int = 1000
    concurrency: int | None = None
    paused: bool = False


class ProcessModel:
    """A process's graph, and what the engine derives from it once."""

    __slots__ = ("has_inbound", "key_expressions", "process")

    def __init__(self, process: Process) -> None:
        self.process = process
        # By variable name: the correlation keys that read it, and the input mappings that feed such a key.
        self.key_expressions: dict[str, dict[str, Expression]] = {}
        nodes = [*process.nodes.values(), *(node.inner for node in process.nodes.values() if node.inner)]
        self.has_inbound = any(node.inbound for node in nodes)
        keys = [
            node.event.correlation_key
            for node in nodes
            if isinstance(node.event, MessageEvent) and node.event.correlation_key
        ]
        paths = {key.path for key in keys}
        keys += [mapping.source for node in nodes for mapping in node.inputs if mapping.target in paths]
        for key in keys:
            for name in key.names:
                self.key_expressions.setdefault(name, {})[key.text] = key


class Catalog:
    def __init__(self, definitions: Iterable[Definition] = (), start_timers: Iterable[StartTimer] = ()) -> None:
        self.by_key: dict[int, Definition] = {}
        self.start_timers = {timer.key: timer for timer in start_timers}
        self.throttles: dict[str, Throttle] = {}
        self.encryption_keys: dict[int, int] = {}  # by id: 0, or the mark that it is retiring
        # By resource key: a BPMN file's ProcessModels by id, or a DMN file's graph.
        self.compiled: dict[int, Any] = {}
        self._versions: dict[tuple[Kind, str], list[Definition]] = {}
        self._listeners: dict[tuple[str, str], list[tuple[Definition, str]]] | None = None
        for definition in sorted(definitions, key=lambda definition: definition.version):
            self.add(definition)

    def add(self, definition: Definition) -> None:
        self.by_key[definition.key] = definition
        self._versions.setdefault((definition.kind, definition.id), []).append(definition)
        self._listeners = None

    def delete(self, definition: Definition) -> None:
        """It stays known, for the instances that run it and so that its version number is not used again."""
        definition.deleted = True
        self._listeners = None

    def next_version(self, kind: Kind, id: str) -> int:
        return len(self._versions.get((kind, id), ())) + 1

    def versions(self, kind: Kind, id: str) -> list[Definition]:
        """Newest first."""
        return [definition for definition in reversed(self._versions.get((kind, id), ())) if not definition.deleted]

    def latest(self, kind: Kind, id: str) -> Definition | None:
        for definition in reversed(self._versions.get((kind, id), ())):
            if not definition.deleted:
                return definition
        return None

    def of_resource(self, resource_key: int) -> list[Definition]:
        found = [definition for definition in self.by_key.values() if definition.resource_key == resource_key]
        return sorted(found, key=lambda definition: definition.key)

    def listeners(self, kind: str, name: str) -> list[tuple[Definition, str]]:
        """The latest versions that start on this trigger, each with the id of its start event."""
        if self._listeners is None:
            self._listeners = defaultdict(list)
            for definition in sorted(self.by_key.values(), key=lambda definition: definition.key):
                if definition.triggers and definition is self.latest(Kind.PROCESS, definition.id):
                    for trigger in definition.triggers:
                        self._listeners[trigger.kind, trigger.name].append((definition, trigger.element_id))
        return self._listeners.get((kind, name), [])

    def describe_missing(self, kind: Kind, id: str) -> str:
        noun = kind.lower()
        known = [name for of_kind, name in self._versions if of_kind is kind and self.latest(kind, name)]
        return f"no {noun} {id!r} is deployed. {did_you_mean(id, known) or 'Deploy it first.'}"
