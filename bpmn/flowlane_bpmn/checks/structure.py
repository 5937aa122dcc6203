"""Start events, sequence flows, gateways, and what a boundary event may be attached to."""

from flowlane_bpmn.findings import Findings, describe
from flowlane_bpmn.model import (
    ACTIVITIES,
    CHOOSING_GATEWAYS,
    ElementType,
    EscalationEvent,
    Flow,
    LinkEvent,
    Node,
    Process,
)
from flowlane_bpmn.walk import activity_of, all_nodes

_NEVER_ENTERED = (ElementType.START_EVENT, ElementType.BOUNDARY_EVENT, ElementType.EVENT_SUB_PROCESS)
_NEVER_LEFT = (ElementType.END_EVENT, ElementType.EVENT_SUB_PROCESS)
_ESCALATING = (ElementType.SUB_PROCESS, ElementType.AD_HOC_SUB_PROCESS, ElementType.CALL_ACTIVITY)


def check_structure(process: Process, findings: Findings) -> None:
    for node in all_nodes(process):
        match node.type:
            case ElementType.PROCESS:
                _check_process(process, findings)
            case ElementType.SUB_PROCESS | ElementType.EVENT_SUB_PROCESS:
                _check_sub_process(node, findings)
            case ElementType.AD_HOC_SUB_PROCESS:
                _check_ad_hoc(node, findings)
            case ElementType.EVENT_BASED_GATEWAY:
                _check_event_based_gateway(node, findings)
            case ElementType.BOUNDARY_EVENT:
                _check_attachment(node, findings)
    for flow in process.flows.values():
        _check_ends(flow, findings)
        _check_condition(flow, findings)


def _check_process(process: Process, findings: Findings) -> None:
    if not process.start_events:
        findings.refuse(process.root, "has no start event. Add one.")
    plain = [node for node in process.start_events if node.event is None and node not in findings.placeholder_nodes]
    for node in plain[1:]:
        findings.refuse(
            node,
            f"is a second start event without a definition, beside {describe(plain[0])}. "
            "Remove it, or let a message, timer, signal or condition start it.",
        )


def _check_sub_process(node: Node, findings: Findings) -> None:
    count = sum(child.type is ElementType.START_EVENT for child in node.children)
    if count != 1:
        findings.refuse(node, f"has {count or 'no'} start events. Give it exactly one.")


def _check_ad_hoc(node: Node, findings: Findings) -> None:
    elements = node.inner.children if node.inner else ()
    if not elements and not node.event_sub_processes:
        findings.refuse(node, "is empty. Put at least one activity inside it.")
    for element in elements:
        if element.type in (ElementType.START_EVENT, ElementType.END_EVENT):
            findings.refuse(element, f"stands in {describe(node)}, which takes no start or end events. Remove it.")


def _check_event_based_gateway(gateway: Node, findings: Findings) -> None:
    if len(gateway.outgoing) < 2:
        findings.refuse(gateway, "has fewer than two outgoing flows. Add another event, or remove the gateway.")
    for event in dict.fromkeys(flow.target for flow in gateway.outgoing):
        if event.type is not ElementType.INTERMEDIATE_CATCH_EVENT or isinstance(event.event, LinkEvent):
            findings.refuse(
                gateway,
                f"leads to {describe(event)}. "
                "Let it lead only to intermediate catch events for a message, timer, signal or condition.",
            )
        elif len(event.incoming) > 1:
            findings.refuse(event, f"follows {describe(gateway)} and has another incoming flow. Remove that flow.")


def _check_attachment(event: Node, findings: Findings) -> None:
    if (activity := event.attached_to) is None:
        return
    kind = activity_of(activity).type
    if kind not in ACTIVITIES and kind is not ElementType.EVENT_SUB_PROCESS:
        findings.refuse(event, f"is attached to {describe(activity)}. Attach it to a task, sub-process or call.")
    elif activity.parent is not event.parent and kind is not ElementType.EVENT_SUB_PROCESS:
        findings.refuse(event, f"is attached to {describe(activity)}, in another scope. Move it beside that element.")
    elif isinstance(event.event, EscalationEvent) and kind not in (*_ESCALATING, ElementType.EVENT_SUB_PROCESS):
        findings.refuse(
            event,
            f"catches an escalation on {describe(activity)}, which cannot raise one. "
            "Attach it to a sub-process or call activity, or catch an error instead.",
        )


def _check_ends(flow: Flow, findings: Findings) -> None:
    if flow.source.type in _NEVER_LEFT:
        findings.refuse(flow, f"leaves {describe(flow.source)}, which no flow may leave. Remove the flow.")
    elif flow.target.type in _NEVER_ENTERED:
        findings.refuse(flow, f"leads into {describe(flow.target)}, which no flow may enter. Remove the flow.")
    elif flow.source.parent is not flow.target.parent:
        findings.refuse(
            flow,
            f"crosses the border of a sub-process, from {describe(flow.source)} to {describe(flow.target)}. "
            "Connect it to the sub-process itself.",
        )


def _check_condition(flow: Flow, findings: Findings) -> None:
    source = flow.source
    if source in findings.placeholder_nodes:
        return
    if source.type not in CHOOSING_GATEWAYS:
        if flow.condition is not None:
            findings.refuse(
                flow,
                f"has a condition, but leaves {describe(source)}. "
                "Put an exclusive or inclusive gateway in between, or remove the condition.",
            )
    elif flow.condition is None and flow is not source.default_flow and len(source.outgoing) > 1:
        findings.refuse(
            flow,
            f"is one of several that leave {describe(source)}, but has no condition. "
            "Give it one, or make it the gateway's default flow.",
        )
