"""Turns what a handler has raised into the command that reports it."""

import traceback

from flowlane import arguments
from flowlane.core.commands import jobs
from flowlane.core.incidents import MAX_MESSAGE_CHARACTERS
from flowlane.errors import BpmnError, JobFailure
from flowlane.limits import Limits
from flowlane.logs import fields_of, get_logger
from flowlane.scheduler.dispatcher import Report, incident_report
from flowlane.views.job import Job
from flowlane.workers.parameters import BadArgument
from flowlane.workers.registry import Worker

logger = get_logger("flowlane.workers")

_LONGEST_BACKOFF_MS = 3_600_000


def report_of_error(worker: Worker, job: Job, error: BaseException, limits: Limits) -> Report:
    if isinstance(error, BpmnError):
        code = arguments.identifier(error.code, "the error code")
        variables = arguments.document(error.variables, limits)
        return jobs.throw_error, (job.key, code, arguments.readable(error.message), variables)
    if isinstance(error, BadArgument):
        return incident_report(job, str(error))
    retries, variables = None, {}
    backoff_ms = min(worker.backoff_ms << min(job._failures, 40), max(worker.backoff_ms, _LONGEST_BACKOFF_MS))
    if isinstance(error, JobFailure):
        message, variables = arguments.readable(error.message), arguments.document(error.variables, limits)
        if error.retries is not None:
            retries = arguments.whole_number(error.retries, "retries")
        if error.backoff is not None:
            backoff_ms = arguments.milliseconds(error.backoff, "the back-off")
    else:
        message = describe(error)
    # Not the exception's text, which may quote a variable. That is in the job's history.
    logger.warning(
        "attempt %d of job %d (%s) failed with %s",
        job.attempt,
        job.key,
        job.type,
        type(error).__name__,
        extra=fields_of(job),
    )
    return jobs.fail, (job.key, retries, message, backoff_ms, variables, job.attempt)


def ungrouped(error: BaseException) -> BaseException:
    """A task group wraps what its tasks raise. If all of that is one verdict on the job, it counts as itself."""
    leaves, pending = [], [error]
    while pending:
        each = pending.pop()
        if isinstance(each, BaseExceptionGroup):
            pending += reversed(each.exceptions)
        else:
            leaves.append(each)
    verdict = _verdict(leaves[0])
    return leaves[0] if verdict and all(_verdict(each) == verdict for each in leaves) else error


def _verdict(error: BaseException) -> tuple[object, ...] | None:
    if isinstance(error, BpmnError):
        return BpmnError, error.code
    return (JobFailure, error.retries, error.backoff) if isinstance(error, JobFailure) else None


def describe(error: BaseException) -> str:
    """The exception, and then as much of the end of its traceback as an incident can hold."""
    longest = MAX_MESSAGE_CHARACTERS // 4  # or one long text would push the frames out
    summary = arguments.readable("".join(traceback.format_exception_only(error)).strip())[:longest]
    parts = (part if len(part) <= longest else f"{part[:longest]}...\n" for part in traceback.format_exception(error))
    trace = arguments.readable("".join(parts).strip())
    return f"{summary}\n\n{trace[len(summary) + 2 - MAX_MESSAGE_CHARACTERS :]}"
