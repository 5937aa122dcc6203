"""How many jobs of a type may go out now, over all processes.

A rate holds in any window, so each round's activations are stored with their time. They carry a running total, which
makes counting a window two probes of an index, however many it holds.
"""

from collections import Counter
from collections.abc import Collection

from flowlane.clock import NEVER
from flowlane.core.catalog import Throttle
from flowlane.core.changes import ThrottleUse
from flowlane.core.context import Context
from flowlane.core.lookups import LiveLeases, RecentActivations
from flowlane.core.state import Job


def prefetch(ctx: Context, throttle: Throttle) -> None:
    if throttle.rate is not None:
        ctx.want(RecentActivations(throttle.job_type, throttle.per_ms))
    if throttle.concurrency is not None:
        ctx.want(LiveLeases(throttle.job_type))


def allowance(ctx: Context, throttle: Throttle, wanted: int) -> tuple[int, int]:
    """Gives how many of those wanted may be leased and, if none, the earliest time at which that can change."""
    if throttle.paused:
        return 0, NEVER
    prefetch(ctx, throttle)
    not_before = ctx.now
    if throttle.rate is not None:
        [(_, total, first_at, total_before)] = ctx.ask(RecentActivations(throttle.job_type, throttle.per_ms))
        use = ctx.changes.throttle_uses.get(throttle.job_type)
        room = throttle.rate - (0 if first_at is None else total - total_before) - (use.activations if use else 0)
        wanted = min(wanted, room)
        if room <= 0:
            not_before = (ctx.now if first_at is None else first_at) + throttle.per_ms
    if throttle.concurrency is not None:
        ends = _lease_ends(ctx, throttle.job_type)
        wanted = min(wanted, throttle.concurrency - len(ends))
        if len(ends) >= throttle.concurrency:
            not_before = max(not_before, min(ends))
    return max(wanted, 0), not_before


def count_activations(ctx: Context, throttle: Throttle, jobs: Collection[Job]) -> None:
    use = ctx.changes.throttle_uses.setdefault(throttle.job_type, ThrottleUse())
    use.leases.update((job.key, job) for job in jobs)
    use.activations += len(jobs)
    if throttle.rate is not None:
        [(latest_at, total, _, _)] = ctx.ask(RecentActivations(throttle.job_type, throttle.per_ms))
        # Times and totals must rise together, also when another process's clock is ahead.
        use.at, use.total = max(ctx.now, latest_at or 0), (total or 0) + use.activations


def may_extend(ctx: Context, job: Job) -> bool:
    """Says whether its lease may go on, and notes that it does. One that has run out may have lost its place."""
    throttle = ctx.catalog.throttles.get(job.type)
    if throttle is not None and throttle.concurrency is not None:
        if not _is_live(ctx, job) and len(_lease_ends(ctx, job.type)) >= throttle.concurrency:
            return False
        ctx.changes.throttle_uses.setdefault(job.type, ThrottleUse()).leases[job.key] = job
    return True


def eased_types(ctx: Context) -> list[str]:
    """Those of which the round may have let held jobs go: by a change of the throttle, or by the end of a lease."""
    throttles, uses = ctx.catalog.throttles, ctx.changes.throttle_uses
    ended = Counter(job.type for job in ctx.withdrawn_jobs if job.type in throttles) if throttles else {}
    return [
        *ctx.changes.throttles,
        *(
            type
            for type, count in ended.items()
            if throttles[type].concurrency is not None and count > (uses[type].activations if type in uses else 0)
        ),
    ]


def _lease_ends(ctx: Context, type: str) -> Collection[int]:
    ends: dict[int, int] = dict(ctx.ask(LiveLeases(type)))
    use = ctx.changes.throttle_uses.get(type)
    for job in (*ctx.withdrawn_jobs, *(use.leases.values() if use else ())):
        if job.type == type and _is_live(ctx, job):
            ends[job.key] = job.available_at or 0
        else:
            ends.pop(job.key, None)
    return ends.values()


def _is_live(ctx: Context, job: Job) -> bool:
    return job.leased and not job.gone and (job.available_at or 0) > ctx.now
