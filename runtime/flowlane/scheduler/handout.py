"""Leases jobs to this process's workers, and keeps those leases alive."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from msgspec import Struct

from flowlane.clock import NEVER
from flowlane.core.commands import leases
from flowlane.core.context import Context, Paused
from flowlane.core.lookups import AvailableJobs
from flowlane.job import Job
from flowlane.scheduler.command import Command
from flowlane.scheduler.pulse import Pulse

_STORED_JOBS_PER_ROUND = 256
_HOLD_OFF_MS = 5_000


class Consumer(Struct, eq=False):
    """A worker, as far as the scheduler knows it."""

    type: str
    concurrency: int
    lease_ms: int
    start: Callable[["Holding"], None]
    running: int = 0
    promised: int = 0  # jobs that a round which is being committed has leased for it
    look_at: int = 0  # the database has no job for it before this time, as far as we know


class Holding(Struct, eq=False):
    """A job that this process has leased, until its outcome is committed."""

    job: Job
    consumer: Consumer
    renew_at: int
    on_loss: Callable[[], None] | None = None


class Allotment(Struct):
    """What one attempt at a round has leased. It counts only if that attempt commits."""

    jobs: list[tuple[Consumer, Job]] = []
    free: dict[Consumer, int] = {}
    look_at: dict[Consumer, int] = {}


class Handout:
    def __init__(self) -> None:
        self.consumers: dict[str, Consumer] = {}
        self.held: dict[int, Holding] = {}
        self.offers: dict[str, Pulse] = {}  # by job type, for callers who wait for a job
        self._renew_at = NEVER

    def due_at(self) -> int:
        earliest = self._renew_at
        for consumer in self.consumers.values():
            if consumer.look_at < earliest and consumer.running < consumer.concurrency:
                earliest = consumer.look_at
        return earliest

    def look_again(self) -> None:
        for consumer in self.consumers.values():
            consumer.look_at = 0
        for pulse in self.offers.values():
            pulse.fire()

    @contextmanager
    def next_offer(self, job_type: str) -> Iterator[asyncio.Future[None]]:
        pulse = self.offers.setdefault(job_type, Pulse())
        try:
            with pulse.next() as offered:
                yield offered
        finally:
            if not pulse:
                del self.offers[job_type]

    def offer(self, job_type: str) -> None:
        """Wakes one waiting caller. One who leaves while there may be more for others must call this in turn."""
        if pulse := self.offers.get(job_type):
            pulse.fire_one()

    def renewals(self, now: int) -> list[Command]:
        """They go first in their round, so that none of our own leases is found expired."""
        if now < self._renew_at:
            return []
        commands = []
        self._renew_at = NEVER
        for holding in self.held.values():
            lease_ms = holding.consumer.lease_ms
            # A little early too, so that they share commits.
            if holding.renew_at <= now + lease_ms // 6:
                holding.renew_at = now + _renewal_interval(lease_ms)
                commands.append(self._renewal(holding, lease_ms))
            self._renew_at = min(self._renew_at, holding.renew_at)
        return commands

    def checks(self, root_keys: Collection[int] | None) -> list[Command]:
        """Finds out whether another process, which has changed these roots, has ended jobs that we hold."""
        held = self.held.values()
        return [self._renewal(each, 0) for each in held if root_keys is None or each.job.root_key in root_keys]

    def prefetch(self, ctx: Context) -> None:
        for consumer in self.consumers.values():
            if consumer.look_at <= ctx.now and consumer.running < consumer.concurrency:
                ctx.want(AvailableJobs(consumer.type, _depth(consumer)))

    def allot(self, ctx: Context, allotment: Allotment) -> None:
        """A command. Stored jobs go first; the round's new ones follow in the very commit that creates them."""
        paused = False
        for consumer in self.consumers.values():
            if consumer.look_at <= ctx.now and consumer not in allotment.look_at:
                try:
                    self._allot_stored(ctx, consumer, allotment)
                except Paused:
                    paused = True
        if paused:
            raise Paused
        for job in ctx.offered_jobs:
            taker = self.consumers.get(job.type)
            if taker is None or allotment.look_at.get(taker, taker.look_at) <= ctx.now:
                continue
            free = allotment.free.get(taker, taker.concurrency - taker.running - taker.promised)
            if free > 0 and leases.is_available(ctx, job):
                allotment.free[taker] = free - 1
                allotment.jobs.append((taker, leases.lease(ctx, job, taker.lease_ms, None)))

    def promise(self, allotment: Allotment | None) -> None:
        """Keeps slots free for the jobs of a round that is being committed, until this is called with None."""
        for consumer in self.consumers.values():
            consumer.promised = 0
        for consumer, _ in allotment.jobs if allotment else ():
            consumer.promised += 1

    def hold_off(self, now: int) -> None:
        """After a bug, which would otherwise be met again without a pause."""
        for consumer in self.consumers.values():
            consumer.look_at = now + _HOLD_OFF_MS

    def follow(self, ctx: Context, allotment: Allotment) -> None:
        """Acts on a committed round."""
        for job in ctx.withdrawn_jobs:
            holding = self.held.get(job.key)
            if holding and (job.gone or not job.leased or job.attempts != holding.job.attempt):
                self._lose(holding)
        for consumer, look_at in allotment.look_at.items():
            consumer.look_at = look_at
        for consumer, activation in allotment.jobs:
            holding = self.held[activation.key] = Holding(
                activation, consumer, ctx.now + _renewal_interval(consumer.lease_ms)
            )
            if holding.renew_at < self._renew_at:
                self._renew_at = holding.renew_at
            consumer.running += 1
            consumer.start(holding)
        for job in ctx.offered_jobs:
            if job.gone or job.available_at is None or job.key in self.held:
                continue
            if taker := self.consumers.get(job.type):
                taker.look_at = min(taker.look_at, job.available_at)
            if not job.leased:
                self.offer(job.type)

    def let_go(self, holding: Holding) -> None:
        if self.held.get(holding.job.key) is holding:
            del self.held[holding.job.key]

    def _allot_stored(self, ctx: Context, consumer: Consumer, allotment: Allotment) -> None:
        free = consumer.concurrency - consumer.running
        if free > 0:
            depth = _depth(consumer)
            leased = leases.lease_stored(
                ctx, consumer.type, min(free, depth), depth, consumer.lease_ms, None, self.held
            )
            allotment.look_at[consumer] = leased.next_at
            allotment.free[consumer] = free - len(leased.jobs)
            allotment.jobs += [(consumer, job) for job in leased.jobs]

    def _renewal(self, holding: Holding, lease_ms: int) -> Command:
        return Command(leases.renew, (holding.job, lease_ms), callback=partial(self._renewed, holding))

    def _renewed(self, holding: Holding, still_ours: Any, error: Exception | None) -> None:
        if error is None and not still_ours:
            self._lose(holding)

    def _lose(self, holding: Holding) -> None:
        self.let_go(holding)
        if holding.on_loss:
            holding.on_loss()


def _depth(consumer: Consumer) -> int:
    return min(consumer.concurrency + 1, _STORED_JOBS_PER_ROUND)


def _renewal_interval(lease_ms: int) -> int:
    return max(lease_ms // 3, 1)
