"""Reports what became of a job: completed, failed or ended by an error."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from flowlane.core import history, throttles, user_tasks
from flowlane.core.context import Context
from flowlane.core.elements import ad_hoc
from flowlane.core.incidents import MAX_MESSAGE_CHARACTERS, raise_incident
from flowlane.core.jobs import (
    AD_HOC_SUB_PROCESS,
    BPMN_ELEMENT,
    EXECUTION_LISTENER,
    NO_RETRIES,
    TASK_LISTENER,
    WHILE_TERMINATING,
    offer_job,
    remove_job,
)
from flowlane.core.state import ACTIVATE, COMPLETE, PROCEED, TERMINATE, Job, Payload, Step
from flowlane.core.tokens import end_wait
from flowlane.core.triggers import describe_uncaught, is_doomed, throw
from flowlane.core.variables import merge_local, merge_upwards
from flowlane.errors import Rejected
from flowlane_bpmn.model import ErrorEvent
from flowlane_mappings.scopes import Source

_JOB = Source.JOB
_AFTER_LISTENER: dict[str | None, Step] = {
    "beforeAll": ACTIVATE,
    "start": ACTIVATE,
    "end": COMPLETE,
    "cancel": TERMINATE,
}


class Verdict(NamedTuple):
    """A task listener's result."""

    denied: bool = False
    reason: str = ""
    corrections: dict[str, Any] | None = None


class Instruction(NamedTuple):
    """The result of an ad-hoc sub-process's job."""

    activations: Sequence[ad_hoc.Activation] = ()
    completes: bool = False
    cancel_remaining: bool = False


def complete(ctx: Context, key: int, variables: dict[str, Any], result: Verdict | Instruction | None) -> None:
    job = _workable(ctx, key)
    if result is not None or job.kind is TASK_LISTENER:
        _check_result(job, variables, result)
    element = job.element
    remove_job(ctx, job)
    ctx.history[element.instance].append((history.JOB_COMPLETED, key))
    if job.kind is BPMN_ELEMENT:
        if element.node.user_task:
            element.closed_by = ctx.user
        end_wait(ctx, element, Payload(variables, _JOB) if variables else None)
    elif job.kind is EXECUTION_LISTENER:
        step = _AFTER_LISTENER[job.listener_event]
        merge_local(ctx, element if step is ACTIVATE else element.parent or element, variables, _JOB, element)
        ctx.schedule(step, element)
    elif job.kind is TASK_LISTENER:
        _apply_verdict(ctx, job, result if isinstance(result, Verdict) else Verdict())
    else:
        merge_upwards(ctx, element, variables, _JOB)
        activations, completes, cancel_remaining = result if isinstance(result, Instruction) else Instruction()
        if completes:
            ad_hoc.complete(ctx, element, cancel_remaining=cancel_remaining)
        else:
            ad_hoc.activate(ctx, element, activations, _JOB, cancel_remaining=cancel_remaining)


def check_completion(ctx: Context, key: int, variables: dict[str, Any], result: Verdict | Instruction | None) -> None:
    """Refuses what `complete` would refuse, and changes nothing."""
    _check_result(_workable(ctx, key), variables, result)


def fail(
    ctx: Context,
    key: int,
    retries: int | None,
    message: str,
    backoff_ms: int,
    variables: dict[str, Any],
    token: int | None = None,
) -> None:
    """Without `retries`, it has one fewer than before. With a token, that activation must still be the latest."""
    job = _workable(ctx, key)
    if token is not None and not (job.leased and job.attempts == token):
        raise Rejected("NOT_FOUND", f"the lease on job {key} has passed to another worker")
    element = job.element
    job.retries = job.retries - 1 if retries is None else retries
    job.failures += 1
    job.error_message = message = message[:MAX_MESSAGE_CHARACTERS]
    ctx.history[element.instance].append((history.JOB_FAILED, key, job.retries, message))
    merge_local(ctx, element, variables, _JOB)
    if job.retries > 0:
        offer_job(ctx, job, ctx.now + backoff_ms if backoff_ms > 0 else 0)
    else:
        offer_job(ctx, job, None)
        raise_incident(ctx, element, NO_RETRIES[job.kind], message or "The job has no retries left.", job=job)


def throw_error(ctx: Context, key: int, code: str, message: str, variables: dict[str, Any]) -> None:
    job = _workable(ctx, key)
    if job.kind in (EXECUTION_LISTENER, TASK_LISTENER):
        raise Rejected("INVALID_STATE", f"job {key} is a listener's, which cannot throw an error: fail it instead")
    element, message = job.element, message[:MAX_MESSAGE_CHARACTERS]
    ctx.history[element.instance].append((history.JOB_ERROR_THROWN, key, code, message))
    if throw(ctx, element, ErrorEvent, code, Payload(variables, _JOB)) is None:
        job.error_message = message
        offer_job(ctx, job, None)
        raise_incident(ctx, element, "UNHANDLED_ERROR_EVENT", describe_uncaught(code, message), job=job)
    elif not job.gone:
        remove_job(ctx, job)


def update(ctx: Context, key: int, retries: int | None, timeout_ms: int | None) -> None:
    job = _open(ctx, key)
    if timeout_ms is not None:
        if not (job.leased and job.available_at and job.available_at > ctx.now):
            raise Rejected("INVALID_STATE", f"job {key} is not activated, so it has no timeout to move")
        throttles.may_extend(ctx, job)
        job.available_at = max(ctx.now + timeout_ms, 1)
        ctx.offered_jobs.append(job)
    if retries is not None:
        job.retries = retries
    ctx.touch(job)
    ctx.history[job.element.instance].append((history.JOB_UPDATED, key, job.retries))


def _open(ctx: Context, key: int) -> Job:
    job = ctx.find(Job, key)
    if job is None or (is_doomed(job.element) and job.listener_event not in WHILE_TERMINATING):
        raise Rejected("NOT_FOUND", f"no open job has the key {key}: it may have been completed or cancelled")
    return job


def _workable(ctx: Context, key: int) -> Job:
    job = _open(ctx, key)
    if job.available_at is None:
        raise Rejected("INVALID_STATE", f"job {key} has an incident: resolve that first")
    if not job.leased and job.available_at and job.available_at > ctx.now:
        raise Rejected("INVALID_STATE", f"job {key} has failed and is backing off")
    return job


def _check_result(job: Job, variables: dict[str, Any], result: Verdict | Instruction | None) -> None:
    fault = ""
    if isinstance(result, Instruction):
        if job.kind is not AD_HOC_SUB_PROCESS:
            fault = "it is not the job of an ad-hoc sub-process, so it takes no such result"
        elif result.activations and result.completes:
            fault = "its result may activate elements or complete the sub-process, but not both"
        elif unknown := ad_hoc.describe_unknown(job.element, (element_id for element_id, _ in result.activations)):
            raise Rejected("NOT_FOUND", unknown)
    elif job.kind is not TASK_LISTENER:
        fault = "it is not a task listener's, so it takes no such result"
    elif variables:
        fault = "a task listener cannot set variables"
    elif result is not None:
        fault = _fault_in_verdict(job, result)
    if fault:
        raise Rejected("INVALID_ARGUMENT", f"job {job.key} cannot be completed: {fault}")


def _fault_in_verdict(job: Job, verdict: Verdict) -> str:
    task = job.element.user_task
    assert task is not None and task.transition is not None
    if verdict.denied and verdict.corrections:
        return "a listener may deny the transition or correct the task, but not both"
    if verdict.denied and job.listener_event in ("creating", "canceling"):
        return f"a {job.listener_event} listener cannot deny"
    if task.transition.first_assignee and "assignee" in (verdict.corrections or ()):
        return "a creating listener cannot correct an assignee that the model gives; use an assigning listener"
    return ""


def _apply_verdict(ctx: Context, job: Job, verdict: Verdict) -> None:
    task = job.element.user_task
    assert task is not None and task.transition is not None
    if verdict.denied:
        user_tasks.deny(ctx, task, verdict.reason)
    else:
        task.transition.changes = task.transition.changes | (verdict.corrections or {})
        ctx.touch(task)
        ctx.schedule(PROCEED, job.element)
