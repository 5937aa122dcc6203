"""An incident's cause, what it involves, and what mends it."""

from flowlane.core.state import Element, Incident
from flowlane.diagnosis.subjects import Subject
from flowlane.diagnosis.variables import describe_variables, set_commands
from flowlane.views.report import Finding
from flowlane.wording import command, iso, moment, plain, quoted
from flowlane_bpmn.model import MessageEvent
from flowlane_mappings.feel import Expression, FeelError, compile_expression

_LONGEST_CAUSE = 600
_LAST_LINES = 6
_RETRIES = 3
_FIXES = {
    "UNHANDLED_ERROR_EVENT": "Stop the error from being thrown, or migrate to a version that catches it",
    "CALLED_ELEMENT_ERROR": "Deploy the process that it calls",
    "CALLED_DECISION_ERROR": "Deploy the decision that it calls",
    "DECISION_EVALUATION_ERROR": "Set the decision's inputs, or deploy a mended decision",
    "FORM_NOT_FOUND": "Deploy the form",
    "INTERNAL_ERROR": "This is a bug of flowlane's. Please report it",
}


def describe(subject: Subject, incident: Incident, now: int) -> Finding:
    element, job = incident.element, incident.job
    cause, *rest = [line for line in incident.message.splitlines() if line.strip()] or [""]
    expressions, scope = _involved(incident)
    names = {name for expression in expressions for name in expression.names}
    lines, variables = describe_variables(subject, scope, names)
    details = [f"incident {incident.key}, since {moment(incident.created_at, now)}"]
    if job:
        details.append(f"job {job.key} of the type {quoted(job.type)}")
    details += [f"expression ={plain(expression.text)}" for expression in expressions[:_LAST_LINES]]
    details += [*lines, *(f"| {plain(line)}" for line in rest[-_LAST_LINES:])]

    if incident.error_type in _FIXES:
        fix = _FIXES[incident.error_type]
    elif job:
        fix = "Mend the handler, or what it depends on"
    elif names:
        fix = "Set the variables so that the expression gives what is needed"
    else:
        fix = "Mend the cause. If that is in the model, deploy a new version and migrate the instance"
    retries = ["--retries", str(_RETRIES)] if job and job.retries <= 0 else []
    return Finding(
        code="INCIDENT",
        element_id=element.node.id,
        instance_key=subject.key,
        message=f"It is stopped by an incident ({incident.error_type}): {plain(cause, _LONGEST_CAUSE)}",
        details=tuple(details),
        fix=f"{fix}. Then resolve the incident, which tries again:",
        commands=(*set_commands(scope, names), *command("resolve", [incident.key], retries)),
        evidence={
            "incident_key": incident.key,
            "error_type": incident.error_type,
            "message": incident.message,
            "expression": incident.expression,
            "job_key": job.key if job else None,
            "since": iso(incident.created_at),
            **variables,
        },
    )


def _involved(incident: Incident) -> tuple[list[Expression], Element]:
    """The expressions that failed, and the scope that they read."""
    element, text = incident.element, incident.expression
    if text is None:
        is_undecided = incident.error_type == "CONDITION_ERROR"
        return [flow.condition for flow in element.node.outgoing if flow.condition and is_undecided], element
    for boundary in element.node.boundary_events:
        key = boundary.event.correlation_key if isinstance(boundary.event, MessageEvent) else None
        if key and key.text == text and incident.error_type == "EXTRACT_VALUE_ERROR" and element.parent:
            return [key], element.parent
    try:
        return [compile_expression(text)], element
    except FeelError:  # it was a static attribute
        return [], element
