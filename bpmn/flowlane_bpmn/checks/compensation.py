"""Compensation handlers, and the activities that a throw event names."""

from flowlane_bpmn.faults import quote
from flowlane_bpmn.findings import Findings, describe
from flowlane_bpmn.model import TASKS, CompensationEvent, ElementType, Node, Process
from flowlane_bpmn.walk import activity_of, scope_of

_SUB_PROCESSES = (ElementType.SUB_PROCESS, ElementType.AD_HOC_SUB_PROCESS)


def check_compensation(process: Process, findings: Findings) -> None:
    for node in process.nodes.values():
        if node.is_for_compensation and activity_of(node).type in TASKS:
            _check_handler_task(node, findings)
        if isinstance(node.event, CompensationEvent):
            if node.type is ElementType.BOUNDARY_EVENT and node.outgoing:
                findings.refuse(node, "compensates, so no flow may leave it. Join its handler by an association.")
            if node.event.activity_id is not None:
                _check_named_activity(node, node.event.activity_id, process, findings)


def _check_handler_task(task: Node, findings: Findings) -> None:
    if activity_of(task).type in (ElementType.RECEIVE_TASK, ElementType.BUSINESS_RULE_TASK):
        findings.refuse(task, "cannot be a compensation handler. Wrap it in a sub-process, and make that the handler.")
    if task.incoming or task.outgoing:
        findings.refuse(task, "is a compensation handler, which has no sequence flows. Remove them.")
    if task.boundary_events or task.compensation_event:
        findings.refuse(task, "is a compensation handler, which has no boundary events. Wrap it in a sub-process.")


def _check_named_activity(throw: Node, activity_id: str, process: Process, findings: Findings) -> None:
    if (activity := process.nodes.get(activity_id)) is None:
        findings.refuse(throw, f"compensates {quote(activity_id)}, which is not in this process. Correct activityRef.")
        return
    if activity.compensation_event is None and activity_of(activity).type not in _SUB_PROCESSES:
        findings.refuse(
            throw,
            f"compensates {describe(activity)}, which has nothing to undo. "
            "Name a sub-process, or an activity with a compensation boundary event.",
        )
    scope = scope_of(throw)
    around = scope_of(scope) if scope and scope.type is ElementType.EVENT_SUB_PROCESS else scope
    if scope_of(activity) not in (scope, around):
        findings.refuse(throw, f"compensates {describe(activity)}, in another scope. Name an activity beside it.")
