"""Hands jobs out for a time, and renews or gives up that lease."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from flowlane import job as public
from flowlane.clock import NEVER
from flowlane.core import history
from flowlane.core.context import Context
from flowlane.core.jobs import TASK_LISTENER, offer_job
from flowlane.core.lookups import AvailableJobs, Due
from flowlane.core.state import TERMINATING, Job
from flowlane.core.user_tasks import user_task_view
from flowlane.errors import InternalError


class Leased(NamedTuple):
    jobs: list[public.Job]
    next_at: int  # when more of the type may be available


def lease_stored(
    ctx: Context, type: str, count: int, depth: int, lease_ms: int, worker: str | None, held: Container[int] = ()
) -> Leased:
    """Leases up to `count` of the oldest available jobs, except those `held`. `depth` is how many to look at first."""
    while True:
        rows: list[Due] = ctx.ask(AvailableJobs(type, depth))
        due = [row for row in rows if row.at <= ctx.now and row.key not in held]
        chosen, passed = _choose(ctx, type, due, count)
        more_stored = sum(row.at <= ctx.now for row in rows) >= depth
        if len(chosen) == count or not more_stored:
            break
        depth *= 4
    if more_stored or passed < len(due):
        next_at = ctx.now
    else:
        next_at = min((row.at for row in rows if row.at > ctx.now), default=NEVER)
    ctx.offered_jobs += chosen  # so that our workers look again when these leases end
    return Leased([lease(ctx, job, lease_ms, worker) for job in chosen], next_at)


def is_available(ctx: Context, job: Job) -> bool:
    if job.gone or job.available_at is None or job.available_at > ctx.now:
        return False
    return job.element.phase is not TERMINATING or job.listener_event == "canceling"


def lease(ctx: Context, job: Job, lease_ms: int, worker: str | None) -> public.Job:
    element = job.element
    instance = element.instance
    definition, log = instance.definition, ctx.history[instance]
    if job.leased:
        job.lost_leases += 1
        log.append((history.JOB_TIMED_OUT, job.key))
        ctx.withdrawn_jobs.append(job)
    job.leased, job.worker = True, worker
    job.available_at = deadline = ctx.now + lease_ms
    job.attempts += 1
    ctx.dirty[job.key] = job
    log.append((history.JOB_ACTIVATED, job.key, job.attempts, worker))
    return public.Job(
        job.key,
        job.type,
        job.kind,
        job.listener_event,
        element.node.id,
        element.key,
        instance.key,
        instance.root.key,
        definition.id,
        definition.version,
        definition.key,
        instance.business_id,
        instance.tags,
        dict(job.headers),
        job.retries,
        job.attempts,
        user_task_view(element.user_task) if job.kind is TASK_LISTENER and element.user_task else None,
        deadline,
        job.failures,
        ctx.database_id,
        element.snapshot(),
    )


def renew(ctx: Context, activation: public.Job, lease_ms: int) -> bool:
    """Says whether the lease is still this activation's. With no `lease_ms`, it only looks."""
    job = _leased_to(ctx, activation)
    if job and lease_ms:
        job.available_at = max(job.available_at or 0, ctx.now + lease_ms)
        ctx.touch(job)
    return job is not None


def release(ctx: Context, activations: Iterable[public.Job]) -> None:
    """Makes the jobs available again at once, at no cost in retries."""
    ctx.want_roots(activation.root_key for activation in activations)
    for job in [_leased_to(ctx, activation) for activation in activations]:
        if job:
            offer_job(ctx, job)
            ctx.history[job.element.instance].append((history.JOB_RELEASED, job.key))


def _leased_to(ctx: Context, activation: public.Job) -> Job | None:
    job = ctx.stored(Job, activation.key, activation.root_key)
    return job if job and job.leased and job.attempts == activation.attempt else None


def _choose(ctx: Context, type: str, due: list[Due], count: int) -> tuple[list[Job], int]:
    """Also gives how many of the rows it has used up."""
    chosen: list[Job] = []
    passed = 0
    while len(chosen) < count and passed < len(due):
        rows = due[passed : passed + count - len(chosen)]
        passed += len(rows)
        ctx.want_roots(row.root_key for row in rows)
        for row in rows:
            try:
                job = ctx.stored(Job, row.key, row.root_key)
            except InternalError:
                continue  # an instance that cannot be loaded must not hold up the jobs of the others
            if job and job.type == type and is_available(ctx, job):
                chosen.append(job)
    return chosen, passed
