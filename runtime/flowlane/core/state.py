"""The state of a running instance: a tree of elements, and what each one waits for."""

from collections import deque
from enum import StrEnum
from typing import Any, NamedTuple

from msgspec import Struct

from flowlane.core.catalog import Definition, ProcessModel
from flowlane.vocabulary import ErrorType
from flowlane_bpmn.model import Node
from flowlane_mappings.scopes import Scope, Source


class Phase(StrEnum):
    QUEUED = "QUEUED"  # a token on its way: it keeps its scope alive, but has no history and no query shows it
    ACTIVATING = "ACTIVATING"
    ACTIVATED = "ACTIVATED"
    COMPLETING = "COMPLETING"
    TERMINATING = "TERMINATING"
    COMPLETED = "COMPLETED"
    TERMINATED = "TERMINATED"


class Step(StrEnum):
    """What an entry of the agenda does to its target, which by then may have moved on: each step checks."""

    ACTIVATE = "ACTIVATE"
    PROCEED = "PROCEED"  # more of an element's own work, such as the next batch of iterations
    FINISH = "FINISH"  # begin to complete, if the element is still running and empty
    COMPLETE = "COMPLETE"
    TERMINATE = "TERMINATE"
    FIRE = "FIRE"  # its target is a timer or a conditional subscription
    TRIGGER = "TRIGGER"  # the first of the element's held events


# Reading a member through its enum is several times slower than reading a global.
QUEUED, ACTIVATING, ACTIVATED, COMPLETING, TERMINATING, COMPLETED, TERMINATED = Phase
ACTIVATE, PROCEED, FINISH, COMPLETE, TERMINATE, FIRE, TRIGGER = Step


class JobKind(StrEnum):
    BPMN_ELEMENT = "BPMN_ELEMENT"
    EXECUTION_LISTENER = "EXECUTION_LISTENER"
    TASK_LISTENER = "TASK_LISTENER"
    AD_HOC_SUB_PROCESS = "AD_HOC_SUB_PROCESS"


class SubscriptionKind(StrEnum):
    MESSAGE = "MESSAGE"
    SIGNAL = "SIGNAL"
    CONDITION = "CONDITION"


class Payload(NamedTuple):
    """The variables that ended a wait, on their way to the element that merges them."""

    document: dict[str, Any]
    source: Source


class Budget(Struct, gc=False):
    steps: int


class Root(Struct, eq=False):
    """An instance that nothing called, with all that it called: the unit of loading, caching and conflict."""

    key: int
    agenda: deque[tuple[Step, Any]]
    is_suspended: bool = False
    # The steps that have come up during a suspension, in a group for each cause. Each runs to its end before the next.
    held: deque[list[tuple[Step, Any]]] | None = None
    incidents: dict[int, "Incident"] = {}
    stored_keys: set[int] = set()  # of the records that the cache knows it by
    steps_since_wait: int = 0
    has_stored_agenda: bool = False
    ended: bool = False
    is_stale: bool = False  # the database differs, so it must be refreshed before it is used
    # The memory that its values take: in all, and by the key of each variable and of each loop's body.
    value_bytes: int = 0
    value_sizes: dict[int, int] = {}

    # These hold within one round.
    budget: Budget | None = None
    cause: object = None  # the command that moved it last
    is_under_repair: bool = False  # which lets it activate and terminate elements, even if it is suspended
    busy: bool = False  # it has steps to take, or is paused at a look-up
    unchecked: list["Subscription"] | None = None  # opened, but not yet compared with the buffer
    releasing: "ProcessInstance | None" = None  # ended, but still the holder of its start key


class ProcessInstance(Struct, eq=False):
    key: int  # also that of its outermost element
    root: Root
    definition: Definition
    model: ProcessModel
    started_at: int
    business_id: str | None = None
    tags: tuple[str, ...] = ()
    caller: "Element | None" = None
    depth: int = 0
    start_key: str | None = None  # the correlation key that started it, and that it holds
    terminate_after: tuple[str, ...] = ()
    state: str = "ACTIVE"
    ended_at: int | None = None
    suspended_at: int | None = None
    trace: str | None = None
    stored: bool = False


class Loop(Struct, eq=False):
    items: list[Any]
    started: int = 0
    completed: int = 0
    terminated: int = 0


class Element(Scope, eq=False):
    """An element instance, which is also its variable scope."""

    parent: "Element | None"
    node: Node
    instance: ProcessInstance
    payload: Payload | None = None
    phase: Phase = QUEUED
    # How far the phase has got: 0 is its beginning, and n is past the mappings with n - 1 listeners started.
    stage: int = 0
    started_at: int | None = None
    ended_at: int | None = None
    # What an event chose to come next: the start event of a process, the winner at an event-based gateway, the
    # boundary event that is terminating an activity, or the event sub-process that is interrupting a scope.
    via: Node | None = None
    # Boundary events and starts of event sub-processes that came during a suspension, and wait for what came before.
    held_events: list[tuple[Node, Payload | None]] | None = None

    job: "Job | None" = None
    user_task: "UserTask | None" = None
    claim: str | None = None  # of a user task that is a job: who has it instead of the model's assignee; "" is nobody
    closed_by: str | None = None  # who completed its user task, in this round
    terminated_by: str | None = None  # who asked for that, for the user tasks in it. It is not stored
    incident: "Incident | None" = None
    waits: list["Timer | Subscription"] | None = None
    called: "Element | None" = None

    children: dict[int, "Element"] | None = None  # in no certain order
    joins: dict[str, int] | None = None  # tokens that wait at joins, by flow id
    interrupted: bool = False
    # The conditional subscriptions of this scope and those below it, by the variable names that they read.
    watchers: dict[str, dict[int, "Subscription"]] | None = None

    # Why those of its variables are null that a mistake made so, for any incident that they go on to cause.
    null_reasons: dict[str, list[str]] | None = None

    loop: Loop | None = None
    index: int | None = None  # of an iteration; of an ad-hoc inner instance, where its output went
    draining: bool = False  # an ad-hoc sub-process that completes once its last inner instance has

    # Completions that can be compensated, counted by (the child of this scope that held it, the activity).
    compensable: dict[tuple[str, str], int] | None = None
    thrower: "Element | None" = None  # the compensation throw event that waits for this element
    handlers_running: int = 0

    stored: bool = False
    gone: bool = False

    def built_in(self, name: str, default: Any) -> Any:
        return {"processInstance": {"key": self.instance.key}} if name == "camunda" else default

    def __repr__(self) -> str:
        return f"<{self.node.id} {self.key} {self.phase}>"


class Job(Struct, eq=False):
    key: int
    element: Element
    type: str
    retries: int
    kind: JobKind
    listener_event: str | None
    headers: Any
    created_at: int
    nonce: int | None  # random, since a restored database may give its key out again; None from format 1
    priority: int = 0
    # 0 is at once, a time is the end of a lease or a back-off, and None is stopped by an incident.
    available_at: int | None = 0
    leased: bool = False
    attempts: int = 0  # doubles as the token of the latest activation
    failures: int = 0
    lost_leases: int = 0
    worker: str | None = None
    error_message: str | None = None
    stored: bool = False
    gone: bool = False


class Timer(Struct, eq=False):
    key: int
    element: Element  # the owner
    node: Node  # the event
    due_at: int
    remaining: int | None
    schedule: str
    stored: bool = False
    gone: bool = False


class Subscription(Struct, eq=False):
    key: int
    element: Element  # the owner
    node: Node  # the event
    kind: SubscriptionKind
    opened_at: int
    name: str = ""
    correlation_key: str = ""
    stored: bool = False
    gone: bool = False


class Incident(Struct, eq=False):
    key: int
    element: Element
    error_type: ErrorType
    message: str
    created_at: int
    expression: str | None = None
    step: Step | None = None  # what resolving repeats, unless it is a job's incident
    job: Job | None = None
    resolved_at: int | None = None
    stored: bool = False
    gone: bool = False


class Transition(Struct, omit_defaults=True):
    """A change to a user task that takes effect when its listeners have run."""

    event: str
    changes: dict[str, Any] = {}
    variables: dict[str, Any] | None = None
    local: bool = False
    user: str | None = None
    action: str | None = None
    listeners_started: int = 0
    first_assignee: str | None = None  # while it is being created: the one that the model gives
    expected: dict[str, Any] = {}  # what these variables must still be when it takes effect


class UserTask(Struct, eq=False):
    key: int
    element: Element
    created_at: int
    candidate_users: list[str]
    candidate_groups: list[str]
    due_date: int | None
    follow_up_date: int | None
    priority: int
    form_id: str | None
    form_key: int | None
    external_form_reference: str | None
    headers: Any
    assignee: str | None = None
    state: str = "CREATING"
    transition: Transition | None = None
    denial: str | None = None  # the reason, if a listener has denied the last transition
    ended_at: int | None = None
    stored: bool = False
    gone: bool = False


Wait = Timer | Subscription
Record = Element | Job | Timer | Subscription | Incident | UserTask


def root_of(record: Record) -> Root:
    return (record if isinstance(record, Element) else record.element).instance.root
