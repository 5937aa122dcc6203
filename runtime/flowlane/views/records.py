"""What queries give back."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from flowlane.vocabulary import ErrorType, EventType, JobKind

State = Literal["ACTIVE", "COMPLETED", "TERMINATED"]
KindName = Literal[
    "definitions",
    "decisions",
    "decision_graphs",
    "forms",
    "instances",
    "elements",
    "variables",
    "incidents",
    "user_tasks",
    "jobs",
    "subscriptions",
    "waits",
    "evaluations",
    "deliveries",
    "tasks",
]


@dataclass(frozen=True, slots=True)
class Instance:
    key: int
    process_id: str
    version: int
    definition_key: int
    state: State
    started_at: datetime
    ended_at: datetime | None
    business_id: str | None
    tags: list[str]
    root_key: int
    parent_key: int | None  # the calling instance
    caller_key: int | None  # the call activity in it
    suspended: bool = False


@dataclass(frozen=True, slots=True)
class Element:
    key: int
    instance_key: int
    parent_key: int | None
    element_id: str
    name: str | None
    element_type: str
    state: State
    started_at: datetime
    ended_at: datetime | None


@dataclass(frozen=True, slots=True)
class OpenJob:
    key: int
    type: str
    kind: JobKind
    listener_event: str | None
    element_id: str
    element_instance_key: int
    instance_key: int
    headers: dict[str, str]
    retries: int
    state: Literal["WAITING", "ACTIVATED", "BACKING_OFF", "STOPPED"]
    created_at: datetime
    available_at: datetime | None  # when its lease or its back-off ends
    attempts: int  # how often it has been handed out
    lost_leases: int
    worker: str | None
    error_message: str | None
    priority: int = 0


@dataclass(frozen=True, slots=True)
class UserTask:
    key: int
    element_id: str
    element_instance_key: int
    instance_key: int
    name: str | None
    state: str
    assignee: str | None
    candidate_users: list[str]
    candidate_groups: list[str]
    due_date: datetime | None
    follow_up_date: datetime | None
    priority: int
    form_id: str | None
    form_key: int | None  # the key of the deployed form
    external_form_reference: str | None
    headers: dict[str, str]
    created_at: datetime
    ended_at: datetime | None


@dataclass(frozen=True, slots=True)
class Incident:
    key: int
    element_id: str
    element_instance_key: int
    instance_key: int
    job_key: int | None
    job_type: str | None
    error_type: ErrorType
    message: str
    expression: str | None  # the one that failed
    created_at: datetime
    resolved_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Subscription:
    key: int
    message_name: str
    correlation_key: str
    element_id: str
    element_instance_key: int
    instance_key: int
    process_id: str
    opened_at: datetime


@dataclass(frozen=True, slots=True)
class Timer:
    key: int
    element_id: str
    element_instance_key: int | None  # None, like the instance, for a timer that starts instances
    instance_key: int | None
    due_at: datetime
    remaining: int | None  # firings, this one included; None is for ever


@dataclass(frozen=True, slots=True)
class Delivery:
    process_id: str
    instance_key: int
    element_id: str
    time: datetime


@dataclass(frozen=True, slots=True)
class PublishedMessage:
    key: int
    name: str
    correlation_key: str
    message_id: str | None
    published_at: datetime
    expires_at: datetime  # equal to `published_at` if it was never buffered
    outcome: Literal["CORRELATED", "BUFFERED", "EXPIRED", "DROPPED"]
    deliveries: list[Delivery]


@dataclass(frozen=True, slots=True)
class Event:
    position: int
    type: EventType
    key: int
    instance_key: int
    time: datetime
    data: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Pruned:
    instances: int  # called ones included
    messages: int
    decision_evaluations: int  # those made outside any instance


@dataclass(frozen=True, slots=True)
class Page:
    items: list[dict[str, Any]]
    total: int  # all that match, on whichever page
    start_cursor: str | None  # None, like the next, if there are no items
    end_cursor: str | None


@dataclass(frozen=True, slots=True)
class Form:
    key: int
    form_id: str
    version: int
    schema: str  # the JSON text


@dataclass(frozen=True, slots=True)
class Evaluated:
    value: Any
    warnings: list[str]  # why a part gave null, such as a variable that is missing


@dataclass(frozen=True, slots=True)
class FailedRequest:
    """A request in an outbox that the engine has refused."""

    id: str
    call: str  # such as "start"
    error: str
    arguments: dict[str, Any]
