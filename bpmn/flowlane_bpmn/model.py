"""The element graph: what a BPMN file says, in the form that the engine runs.

Every expression is compiled, and a static attribute is a constant expression, so the engine treats both alike.
Nodes refer to one another in cycles. The reader links them before it hands them out; nothing changes afterwards.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from flowlane_mappings.feel import Expression
from flowlane_mappings.mappings import VariableMapping


class ElementType(StrEnum):
    """Camunda's names."""

    PROCESS = "PROCESS"
    SUB_PROCESS = "SUB_PROCESS"
    EVENT_SUB_PROCESS = "EVENT_SUB_PROCESS"
    AD_HOC_SUB_PROCESS = "AD_HOC_SUB_PROCESS"
    AD_HOC_SUB_PROCESS_INNER_INSTANCE = "AD_HOC_SUB_PROCESS_INNER_INSTANCE"
    MULTI_INSTANCE_BODY = "MULTI_INSTANCE_BODY"
    CALL_ACTIVITY = "CALL_ACTIVITY"
    START_EVENT = "START_EVENT"
    INTERMEDIATE_CATCH_EVENT = "INTERMEDIATE_CATCH_EVENT"
    INTERMEDIATE_THROW_EVENT = "INTERMEDIATE_THROW_EVENT"
    BOUNDARY_EVENT = "BOUNDARY_EVENT"
    END_EVENT = "END_EVENT"
    TASK = "TASK"
    MANUAL_TASK = "MANUAL_TASK"
    SERVICE_TASK = "SERVICE_TASK"
    SEND_TASK = "SEND_TASK"
    RECEIVE_TASK = "RECEIVE_TASK"
    SCRIPT_TASK = "SCRIPT_TASK"
    BUSINESS_RULE_TASK = "BUSINESS_RULE_TASK"
    USER_TASK = "USER_TASK"
    EXCLUSIVE_GATEWAY = "EXCLUSIVE_GATEWAY"
    PARALLEL_GATEWAY = "PARALLEL_GATEWAY"
    INCLUSIVE_GATEWAY = "INCLUSIVE_GATEWAY"
    EVENT_BASED_GATEWAY = "EVENT_BASED_GATEWAY"


EVENTS = frozenset(kind for kind in ElementType if kind.endswith("_EVENT"))
GATEWAYS = frozenset(kind for kind in ElementType if kind.endswith("_GATEWAY"))
CHOOSING_GATEWAYS = frozenset([ElementType.EXCLUSIVE_GATEWAY, ElementType.INCLUSIVE_GATEWAY])
TASKS = frozenset(kind for kind in ElementType if kind.endswith("TASK"))
ACTIVITIES = TASKS | {ElementType.SUB_PROCESS, ElementType.AD_HOC_SUB_PROCESS, ElementType.CALL_ACTIVITY}

TimerKind = Literal["date", "duration", "cycle"]
TaskListenerEvent = Literal["creating", "assigning", "updating", "completing", "canceling"]


class MessageEvent(Struct, frozen=True):
    name: Expression | None  # None only where a message is thrown
    correlation_key: Expression | None  # None where a message is thrown, and on a root start event
    key_sees_inputs: bool = False  # of a boundary event: those of its activity, as from Camunda 8.10 on


class TimerEvent(Struct, frozen=True):
    kind: TimerKind
    value: Expression


class SignalEvent(Struct, frozen=True):
    name: Expression


class ErrorEvent(Struct, frozen=True):
    code: Expression | None  # a constant on a catch event, where None catches every code


class EscalationEvent(Struct, frozen=True):
    code: Expression | None  # a constant on a catch event, where None catches every code


class ConditionalEvent(Struct, frozen=True):
    condition: Expression
    on_create: bool = True
    on_update: bool = True


class LinkEvent(Struct, frozen=True):
    name: str


class CompensationEvent(Struct, frozen=True):
    activity_id: str | None = None  # on a throw event: compensate only this activity


class TerminateEvent(Struct, frozen=True):
    pass


EventDefinition = (
    MessageEvent
    | TimerEvent
    | SignalEvent
    | ErrorEvent
    | EscalationEvent
    | ConditionalEvent
    | LinkEvent
    | CompensationEvent
    | TerminateEvent
)


class JobDefinition(Struct, frozen=True):
    """A `zeebe:taskDefinition`, an execution listener or a task listener."""

    type: Expression
    retries: Expression  # static text is a constant number
    headers: Mapping[str, str] = {}  # a listener's own, which override those of its element
    priority: Expression | None = None  # of an element's own job: the element's, or else the process's


class Binding(Struct, frozen=True):
    """Which version of a called process, decision or form is meant."""

    type: Literal["latest", "deployment", "versionTag"] = "latest"
    version_tag: Expression | None = None


class Script(Struct, frozen=True):
    expression: Expression
    result_variable: str


class CalledDecision(Struct, frozen=True):
    decision_id: Expression
    result_variable: str
    binding: Binding


class CalledProcess(Struct, frozen=True):
    process_id: Expression
    binding: Binding
    propagate_parent_variables: bool
    propagate_child_variables: bool


class FormReference(Struct, frozen=True):
    form_id: str | None = None
    binding: Binding = Binding()
    form_key: str | None = None
    external_reference: Expression | None = None


class UserTaskDefinition(Struct, frozen=True):
    native: bool  # has <zeebe:userTask/>; otherwise it runs as a job
    assignee: Expression | None = None
    candidate_groups: Expression | None = None  # static text is a constant list
    candidate_users: Expression | None = None
    due_date: Expression | None = None
    follow_up_date: Expression | None = None
    priority: Expression | None = None  # static text is a constant number
    form: FormReference | None = None
    listeners: Mapping[TaskListenerEvent, tuple[JobDefinition, ...]] = {}


class OutputCollection(Struct, frozen=True):
    name: str
    element: Expression
    element_variable: str | None  # `r`, if the element is just `=r` or a path such as `=r.total`


class Loop(Struct, frozen=True):
    sequential: bool
    input_collection: Expression
    input_element: str | None
    output: OutputCollection | None
    completion_condition: Expression | None


class AdHoc(Struct, frozen=True):
    activatable: Mapping[str, "Node"]
    descriptions: list[dict[str, object]]  # the JSON value of `adHocSubProcessElements`
    active_elements: Expression | None
    completion_condition: Expression | None
    cancel_remaining: bool
    output: OutputCollection | None


class Flow(Struct, frozen=True, eq=False):
    id: str
    name: str | None
    line: int
    source: "Node"
    target: "Node"
    condition: Expression | None  # None on a default flow, whatever the file says

    def __repr__(self) -> str:
        return f"<flow {self.id}>"


class Node(Struct, frozen=True, eq=False, kw_only=True):
    """A process, a flow node, or one of the two scopes that the engine adds.

    A multi-instance activity is two nodes with one id. The MULTI_INSTANCE_BODY has the flows, the boundary events,
    `loop`, the compensation handler and `inner`. The inner node, whose `parent` is the body, has all the rest.

    An AD_HOC_SUB_PROCESS has as `inner` an AD_HOC_SUB_PROCESS_INNER_INSTANCE, with the id `<id>#innerInstance`,
    which is the `parent` of its elements. Its event sub-processes alone have the sub-process itself as `parent`.
    """

    id: str
    type: ElementType
    name: str | None = None
    line: int = 0
    documentation: str | None = None
    properties: Mapping[str, str] = {}
    inbound: Mapping[str, str] | None = None  # the settings of its inbound connector
    ignored_extensions: tuple[str, ...] = ()  # the kinds of its `zeebe:` extensions that flowlane does not know

    # Structure. Flows are in the document order of the sequenceFlow elements.
    parent: "Node | None" = None
    children: tuple["Node", ...] = ()  # the nodes whose parent this is
    incoming: tuple[Flow, ...] = ()
    outgoing: tuple[Flow, ...] = ()
    default_flow: Flow | None = None  # also in `outgoing`
    inner: "Node | None" = None
    start_event: "Node | None" = None  # the none start event; of an event sub-process, its only one

    # Events
    event: EventDefinition | None = None  # a receive task has a MessageEvent
    interrupting: bool = True  # of a boundary event, or of an event sub-process and its start event
    attached_to: "Node | None" = None
    boundary_events: tuple["Node", ...] = ()  # without the one for compensation
    event_sub_processes: tuple["Node", ...] = ()
    # The events that an instance of this node subscribes to, of the kinds message, timer, signal and conditional:
    # itself (a catch event or receive task), the events behind it (an event-based gateway), its boundary events
    # and the start events of its event sub-processes. Never a root start event.
    awaited: tuple["Node", ...] = ()
    link_target: "Node | None" = None  # of a link throw event
    compensation_event: "Node | None" = None  # an activity's compensation boundary event
    compensation_handler: "Node | None" = None  # the activity associated with that event
    is_for_compensation: bool = False  # of a multi-instance handler, on the body only

    # Work
    inputs: tuple[VariableMapping, ...] = ()
    outputs: tuple[VariableMapping, ...] = ()
    start_listeners: tuple[JobDefinition, ...] = ()  # of a multi-instance body, those for `beforeAll`
    end_listeners: tuple[JobDefinition, ...] = ()
    cancel_listeners: tuple[JobDefinition, ...] = ()  # of a process
    job: JobDefinition | None = None
    default_job_priority: Expression | None = None  # of a process
    headers: Mapping[str, str] = {}
    script: Script | None = None
    called_decision: CalledDecision | None = None
    called_process: CalledProcess | None = None
    user_task: UserTaskDefinition | None = None
    form_key: str | None = None  # of a user task or a start event, as it is written
    forms: Mapping[str, str] = {}  # of a process: the JSON of its embedded forms, by id
    loop: Loop | None = None
    ad_hoc: AdHoc | None = None

    def __repr__(self) -> str:
        return f"<{self.type} {self.id}>"


class Process(Struct, frozen=True, eq=False):
    id: str
    name: str | None
    version_tag: str | None
    root: Node  # of type PROCESS
    nodes: Mapping[str, Node]  # every node by id, the root too; for a multi-instance activity, the body
    flows: Mapping[str, Flow]
    start_events: tuple[Node, ...]  # those directly in the process
