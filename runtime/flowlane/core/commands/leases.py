"""Leases a job for a time, and renews or gives up that lease. The scheduler's dispatcher chooses the jobs."""

from collections.abc import Iterable
from typing import Protocol

from flowlane.core import history, throttles
from flowlane.core.context import Context
from flowlane.core.incidents import raise_incident
from flowlane.core.jobs import NO_RETRIES, WHILE_TERMINATING, offer_job
from flowlane.core.state import TERMINATING, Job


class Activation(Protocol):
    """Names one lease of a job."""

    key: int
    root_key: int
    attempt: int


def is_available(ctx: Context, job: Job) -> bool:
    if job.gone or job.available_at is None or job.available_at > ctx.now or job.element.instance.root.is_suspended:
        return False
    return job.element.phase is not TERMINATING or job.listener_event in WHILE_TERMINATING


def lease(ctx: Context, job: Job, lease_ms: int, worker: str | None) -> bool:
    """False if the job has lost too many leases, and gets an incident instead."""
    log = ctx.history[job.element.instance]
    if job.leased:
        job.lost_leases += 1
        log.append((history.JOB_TIMED_OUT, job.key))
        ctx.withdrawn_jobs.append(job)
        if ctx.limits.lost_leases is not None and job.lost_leases >= ctx.limits.lost_leases:
            offer_job(ctx, job, None)
            message = (
                f"The job's lease has run out {job.lost_leases} times without an answer, which is the limit "
                "`lost_leases`. It may be killing its worker, or need a longer lease. Resolve this to try it again."
            )
            raise_incident(ctx, job.element, NO_RETRIES[job.kind], message, job=job)
            return False
    job.leased, job.worker = True, worker
    job.available_at = ctx.now + lease_ms
    job.attempts += 1
    ctx.dirty[job.key] = job
    log.append((history.JOB_ACTIVATED, job.key, job.attempts, worker))
    return True


def renew(ctx: Context, activation: Activation, lease_ms: int) -> bool:
    """Says whether the lease is still this activation's. With no `lease_ms`, it only looks."""
    job = _leased_to(ctx, activation)
    if job and lease_ms:
        if not throttles.may_extend(ctx, job):
            return False
        job.available_at = max(job.available_at or 0, ctx.now + lease_ms)
        ctx.touch(job)
    return job is not None


def release(ctx: Context, activations: Iterable[Activation]) -> None:
    """Makes the jobs available again at once, at no cost in retries."""
    ctx.want_roots(activation.root_key for activation in activations)
    for job in [_leased_to(ctx, activation) for activation in activations]:
        if job:
            offer_job(ctx, job)
            ctx.history[job.element.instance].append((history.JOB_RELEASED, job.key))


def _leased_to(ctx: Context, activation: Activation) -> Job | None:
    job = ctx.stored(Job, activation.key, activation.root_key)
    return job if job and job.leased and job.attempts == activation.attempt else None
