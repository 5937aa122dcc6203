"""One flow node or process, with everything that can be read from its own element."""

from typing import Any

from lxml import etree
from msgspec.structs import force_setattr

from flowlane_bpmn.model import (
    ACTIVITIES,
    EVENTS,
    GATEWAYS,
    CompensationEvent,
    ElementType,
    ErrorEvent,
    EventDefinition,
    JobDefinition,
    MessageEvent,
    Node,
    SignalEvent,
    TerminateEvent,
)
from flowlane_bpmn.reader import work
from flowlane_bpmn.reader.events import Place, read_event, read_message
from flowlane_bpmn.reader.source import Tag
from flowlane_bpmn.reader.user_tasks import is_native_user_task, read_embedded_forms, read_user_task
from flowlane_bpmn.reader.vocabulary import EXTENSIONS

NODE_TYPES = {
    "subProcess": ElementType.SUB_PROCESS,
    "adHocSubProcess": ElementType.AD_HOC_SUB_PROCESS,
    "callActivity": ElementType.CALL_ACTIVITY,
    "startEvent": ElementType.START_EVENT,
    "intermediateCatchEvent": ElementType.INTERMEDIATE_CATCH_EVENT,
    "intermediateThrowEvent": ElementType.INTERMEDIATE_THROW_EVENT,
    "boundaryEvent": ElementType.BOUNDARY_EVENT,
    "endEvent": ElementType.END_EVENT,
    "task": ElementType.TASK,
    "manualTask": ElementType.MANUAL_TASK,
    "serviceTask": ElementType.SERVICE_TASK,
    "sendTask": ElementType.SEND_TASK,
    "receiveTask": ElementType.RECEIVE_TASK,
    "scriptTask": ElementType.SCRIPT_TASK,
    "businessRuleTask": ElementType.BUSINESS_RULE_TASK,
    "userTask": ElementType.USER_TASK,
    "exclusiveGateway": ElementType.EXCLUSIVE_GATEWAY,
    "parallelGateway": ElementType.PARALLEL_GATEWAY,
    "inclusiveGateway": ElementType.INCLUSIVE_GATEWAY,
    "eventBasedGateway": ElementType.EVENT_BASED_GATEWAY,
    # These two are refused, but read as their nearest relative so that the faults around them are found.
    "complexGateway": ElementType.INCLUSIVE_GATEWAY,
    "transaction": ElementType.SUB_PROCESS,
}
_REPLACEMENTS = {
    "complexGateway": "Use an exclusive, parallel or inclusive gateway instead of <complexGateway>.",
    "transaction": "Use a sub-process with error and compensation events instead of <transaction>.",
}
_PLACES = {
    ElementType.INTERMEDIATE_CATCH_EVENT: Place.CATCH,
    ElementType.INTERMEDIATE_THROW_EVENT: Place.THROW,
    ElementType.BOUNDARY_EVENT: Place.BOUNDARY,
    ElementType.END_EVENT: Place.END,
}
_START_PLACES = {
    ElementType.PROCESS: Place.PROCESS_START,
    ElementType.EVENT_SUB_PROCESS: Place.EVENT_SUB_PROCESS_START,
}


def assign(node: Node, **fields: Any) -> None:
    """Nodes refer to one another in cycles, so the reader has to complete them after they were frozen."""
    for name, value in fields.items():
        force_setattr(node, name, value)


def read_id(tag: Tag) -> str:
    if (element_id := tag.get("id")) is None:
        tag.refuse('has no id. Add id="..." with a name that is unique in the file.', fatal=True)
        return f"(line {tag.line})"
    if not _is_xml_name(element_id):
        tag.refuse(
            "has an id that XML does not allow. Begin it with a letter or an underscore, and go on with letters, "
            "digits, '_', '-' and '.'."
        )
    return element_id


def read_node(tag: Tag, parent: Node | None) -> Node:
    """Gives the node that the parent holds: for a multi-instance activity, the body."""
    node_type = NODE_TYPES.get(tag.kind, ElementType.PROCESS)
    if node_type is ElementType.SUB_PROCESS and tag.flag("triggeredByEvent", default=False):
        node_type = ElementType.EVENT_SUB_PROCESS
    identity: dict[str, Any] = {
        "id": read_id(tag),
        "name": tag.get("name"),
        "line": tag.line,
        "documentation": next((text for child in tag.children("documentation") if (text := child.text)), None),
        "properties": work.read_properties(tag),
    }
    ignored = tuple(kind for kind in tag.extensions if kind not in EXTENSIONS)
    node = Node(type=node_type, parent=parent, ignored_extensions=ignored, inbound=work.read_inbound(tag), **identity)
    if tag.kind in _REPLACEMENTS:
        tag.refuse(f"is not supported. {_REPLACEMENTS[tag.kind]}", fatal=True)
        tag.source.findings.placeholder_nodes.add(node)
    if node_type in EVENTS:
        _read_event(tag, node)
    _read_work(tag, node)
    loop = work.read_loop(tag) if node_type in ACTIVITIES else None
    before_all = _read_mappings_and_listeners(tag, node, is_loop=loop is not None)
    if parent is None or node.job is not None:
        _read_job_priority(tag, node)

    outer = node
    if loop:
        outer = Node(
            type=ElementType.MULTI_INSTANCE_BODY, parent=parent, children=(node,), inner=node, loop=loop, **identity
        )
        assign(outer, start_listeners=before_all, headers=node.headers if before_all else {})
        assign(node, parent=outer)
    elif node_type is ElementType.EVENT_SUB_PROCESS and tag.child("multiInstanceLoopCharacteristics"):
        tag.refuse("is an event sub-process, which cannot be multi-instance. Put a multi-instance activity inside it.")
    assign(outer, is_for_compensation=tag.flag("isForCompensation", default=False))
    return outer


def _read_event(tag: Tag, node: Node) -> None:
    assert node.parent is not None
    place = _PLACES.get(node.type) or _START_PLACES.get(node.parent.type, Place.SUB_PROCESS_START)
    event, allowed = read_event(tag, place)
    if not allowed:
        tag.source.findings.placeholder_nodes.add(node)
    assign(node, event=event)
    if place is Place.BOUNDARY:
        assign(node, interrupting=tag.flag("cancelActivity", default=True))
    elif place is Place.EVENT_SUB_PROCESS_START:
        assign(node, interrupting=tag.flag("isInterrupting", default=True))


def _read_work(tag: Tag, node: Node) -> None:
    match node.type:
        case ElementType.SERVICE_TASK:
            assign(node, job=work.read_implementation(tag))
        case ElementType.SEND_TASK:
            assign(node, job=work.read_implementation(tag, "publishMessage"))
        case ElementType.INTERMEDIATE_THROW_EVENT | ElementType.END_EVENT if isinstance(node.event, MessageEvent):
            _read_message_throw(tag, node)
        case ElementType.SCRIPT_TASK:
            assign(node, job=work.read_implementation(tag, "script"), script=work.read_script(tag))
        case ElementType.BUSINESS_RULE_TASK:
            job = work.read_implementation(tag, "calledDecision")
            assign(node, job=job, called_decision=work.read_called_decision(tag))
        case ElementType.AD_HOC_SUB_PROCESS if "taskDefinition" in tag.extensions:
            assign(node, job=work.read_implementation(tag))
        case ElementType.RECEIVE_TASK:
            assign(node, event=read_message(tag, Place.CATCH))
        case ElementType.CALL_ACTIVITY:
            assign(node, called_process=work.read_called_process(tag))
        case ElementType.USER_TASK:
            assign(node, user_task=read_user_task(tag))
        case ElementType.PROCESS:
            assign(node, forms=read_embedded_forms(tag))
    if form := tag.extensions.get("formDefinition"):
        assign(node, form_key=form.get("formKey"))
    if node.job is not None or node.user_task is not None or "executionListeners" in tag.extensions:
        assign(node, headers=work.read_headers(tag))


def _read_job_priority(tag: Tag, node: Node) -> None:
    """On any other element than a process or one with a job, it stays among the ignored extensions."""
    priority, process = work.read_job_priority(tag), node
    assign(node, ignored_extensions=tuple(kind for kind in node.ignored_extensions if kind != "jobPriorityDefinition"))
    while process.parent is not None:
        process = process.parent
    if node.job is None:
        assign(node, default_job_priority=priority)
    elif priority := priority or process.default_job_priority:
        assign(node, job=JobDefinition(node.job.type, node.job.retries, node.job.headers, priority))


def _read_message_throw(tag: Tag, node: Node) -> None:
    # Camunda keeps `zeebe:publishMessage` on the event definition rather than on the event.
    definition = tag.children("messageEventDefinition")[0]
    if published := definition.extensions.get("publishMessage"):
        tag.extensions.setdefault("publishMessage", published)
    assign(node, job=work.read_implementation(tag, "publishMessage"))


def _read_mappings_and_listeners(tag: Tag, node: Node, *, is_loop: bool) -> tuple[JobDefinition, ...]:
    """Gives the listeners that belong to its multi-instance body."""
    # Mappings are checked even where they do not run, as in Camunda.
    inputs, outputs = work.read_mappings(tag, "input"), work.read_mappings(tag, "output")
    listeners = work.read_listeners(tag, _listener_events(node.type, node.event) + ("beforeAll",) * is_loop)
    assign(
        node,
        inputs=inputs if _applies_inputs(node) else (),
        outputs=outputs if _applies_outputs(node) else (),
        start_listeners=listeners["start"],
        end_listeners=listeners["end"],
        cancel_listeners=listeners["cancel"],
    )
    if not is_native_user_task(tag) and (items := tag.extension_items("taskListeners", "taskListener")):
        advice = "Add <zeebe:userTask/>, or remove them" if node.user_task else "Use execution listeners"
        items[0].refuse(f"has task listeners, which only a user task with <zeebe:userTask/> runs. {advice}.")
    return listeners["beforeAll"]


def _listener_events(node_type: ElementType, event: EventDefinition | None) -> tuple[str, ...]:
    if node_type is ElementType.BOUNDARY_EVENT and isinstance(event, CompensationEvent):
        return ()
    if node_type in (ElementType.START_EVENT, ElementType.BOUNDARY_EVENT):
        return ("end",)
    if node_type in GATEWAYS or (node_type is ElementType.END_EVENT and isinstance(event, ErrorEvent)):
        return ("start",)
    return ("start", "end", "cancel") if node_type is ElementType.PROCESS else ("start", "end")


def _applies_inputs(node: Node) -> bool:
    if node.type in (ElementType.INTERMEDIATE_THROW_EVENT, ElementType.END_EVENT):
        return isinstance(node.event, MessageEvent | SignalEvent)
    return node.type not in (ElementType.START_EVENT, ElementType.BOUNDARY_EVENT) and _applies_outputs(node)


def _applies_outputs(node: Node) -> bool:
    if node.type in (ElementType.PROCESS, ElementType.TASK, ElementType.MANUAL_TASK, *GATEWAYS):
        return False
    if node.type is ElementType.END_EVENT and isinstance(node.event, ErrorEvent):
        return False
    return not isinstance(node.event, TerminateEvent | CompensationEvent)


def _is_xml_name(text: str) -> bool:
    try:
        etree.QName("urn:any", text)
    except ValueError:
        return False
    return True
