"""Opens and closes incidents. An element has at most one."""

from flowlane.core import history
from flowlane.core.context import Context
from flowlane.core.state import Element, Incident, Job, Step
from flowlane.vocabulary import ErrorType

MAX_MESSAGE_CHARACTERS = 10_000


def raise_incident(
    ctx: Context,
    element: Element,
    error_type: ErrorType,
    message: str,
    *,
    step: Step | None = None,
    job: Job | None = None,
    expression: str | None = None,
) -> None:
    if element.incident:
        close_incident(ctx, element.incident)
    message = message[:MAX_MESSAGE_CHARACTERS]
    incident = Incident(ctx.next_key(), element, error_type, message, ctx.now, expression, step, job)
    element.incident = element.instance.root.incidents[incident.key] = incident
    ctx.touch(incident)
    ctx.history[element.instance].append(
        (history.INCIDENT_CREATED, incident.key, element.node.id, element.key, error_type, message)
    )


def close_incident(ctx: Context, incident: Incident) -> None:
    element = incident.element
    incident.gone, incident.resolved_at = True, ctx.now
    element.incident = None
    del element.instance.root.incidents[incident.key]
    ctx.touch(incident)
    ctx.history[element.instance].append((history.INCIDENT_RESOLVED, incident.key, element.node.id))
