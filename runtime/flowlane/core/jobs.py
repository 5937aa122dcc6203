"""Creates and ends jobs. An element has at most one at a time: its own, or a listener's."""

from collections.abc import Mapping

from flowlane.core import history
from flowlane.core.context import Context, Failure
from flowlane.core.expressions import EXTRACT_VALUE_ERROR, evaluate, evaluate_number, wrong_result
from flowlane.core.incidents import close_incident
from flowlane.core.state import Element, Job, JobKind
from flowlane.vocabulary import ErrorType
from flowlane_bpmn.model import JobDefinition
from flowlane_mappings.feel import Expression
from flowlane_mappings.values import MAX_NAME_UNITS, is_too_long

BPMN_ELEMENT, EXECUTION_LISTENER, TASK_LISTENER, AD_HOC_SUB_PROCESS = JobKind
NO_RETRIES: dict[JobKind, ErrorType] = {
    BPMN_ELEMENT: "JOB_NO_RETRIES",
    EXECUTION_LISTENER: "EXECUTION_LISTENER_NO_RETRIES",
    TASK_LISTENER: "TASK_LISTENER_NO_RETRIES",
    AD_HOC_SUB_PROCESS: "AD_HOC_SUB_PROCESS_NO_RETRIES",
}
WHILE_TERMINATING = ("canceling", "cancel")  # the listeners that run then
_INT32_MAX = 2**31 - 1  # what Camunda's clients can read


def plan_job(ctx: Context, element: Element, definition: JobDefinition) -> tuple[str, int, int]:
    """Evaluates the type, the retries and the priority, and creates nothing."""
    job_type = definition.type.value if definition.type.is_constant else evaluate(ctx, definition.type, element)
    if not job_type or not isinstance(job_type, str):
        raise wrong_result("The job type", definition.type, "a string that is not empty", job_type)
    if is_too_long(job_type):
        message = f"The job type has more than {MAX_NAME_UNITS:,} characters, so no worker could ask for it."
        raise Failure(EXTRACT_VALUE_ERROR, message, None if definition.type.is_constant else definition.type.text)
    retries = definition.retries.value
    if type(retries) is not int:
        retries = int(evaluate_number(ctx, definition.retries, element, "The job's retries"))
    priority = 0
    if definition.priority is not None and not element.instance.definition.is_of_format_1:
        priority = _priority(ctx, definition.priority, element)
    return job_type, max(-_INT32_MAX - 1, min(retries, _INT32_MAX)), priority


def _priority(ctx: Context, expression: Expression, element: Element) -> int:
    value = evaluate(ctx, expression, element)
    if type(value) not in (int, float) or value % 1 or not -_INT32_MAX - 1 <= value <= _INT32_MAX:
        raise wrong_result("The job's priority", expression, "a whole number of at most 32 bits", value)
    return int(value)


def create_job(
    ctx: Context,
    element: Element,
    plan: tuple[str, int, int],
    headers: Mapping[str, str],
    kind: JobKind = BPMN_ELEMENT,
    listener_event: str | None = None,
) -> None:
    key, (job_type, retries, priority) = ctx.next_key(), plan
    job = Job(key, element, job_type, retries, kind, listener_event, headers, ctx.now, ctx.nonce, priority)
    if priority:
        ctx.has_priorities = True
    element.job = ctx.dirty[key] = job
    ctx.offered_jobs.append(job)
    ctx.history[element.instance].append((history.JOB_CREATED, key, job_type, element.node.id, element.key))


def offer_job(ctx: Context, job: Job, available_at: int | None = 0) -> None:
    """Ends any lease. The job is then waiting, backing off until `available_at`, or (with None) stopped."""
    if job.leased:
        ctx.withdrawn_jobs.append(job)
    job.leased, job.available_at = False, available_at
    ctx.dirty[job.key] = job
    if available_at is not None:
        ctx.offered_jobs.append(job)


def remove_job(ctx: Context, job: Job) -> None:
    job.gone = True
    job.element.job = None
    ctx.dirty[job.key] = job
    ctx.withdrawn_jobs.append(job)


def cancel_job(ctx: Context, job: Job) -> None:
    incident = job.element.incident
    if incident and incident.job is job:
        close_incident(ctx, incident)
    remove_job(ctx, job)
    ctx.history[job.element.instance].append((history.JOB_CANCELED, job.key))
