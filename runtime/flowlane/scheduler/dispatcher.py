"""Decides which job goes to whom, for this process's handlers and for remote workers, and looks after the leases."""

import asyncio
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

import anyio
from msgspec import Struct

from flowlane.arguments import readable
from flowlane.clock import NEVER
from flowlane.core import state, throttles
from flowlane.core.commands import jobs, leases
from flowlane.core.context import Context, Deferred
from flowlane.core.lookups import AvailableJobs, Due
from flowlane.errors import EngineUnavailable, FlowlaneError, StorageError
from flowlane.logs import fields_of, get_logger
from flowlane.scheduler.command import Command, CommandQueue
from flowlane.scheduler.polls import Polls
from flowlane.scheduler.quarantine import Quarantine
from flowlane.scheduler.shares import Shares
from flowlane.store.summary import ForeignCommits
from flowlane.views.building import job_view
from flowlane.views.job import Job

logger = get_logger("flowlane.workers")

_STORED_JOBS_PER_ROUND = 256
_LEAST_DEPTH_OF_A_POLL = 64  # the polls of one round share a look-up
_HANDLERS_PER_ROUND = 64
_HOLD_OFF_MS = 5_000

Report = tuple[Callable[..., Any], tuple[Any, ...]]
"""What came of a job: a command and its arguments."""


class Consumer(Struct, eq=False):
    """Whoever takes the jobs of a type: a handler in this process, or one poll of a remote worker."""

    type: str
    slots: int
    lease_ms: int
    depth: int  # how many stored jobs to look at first
    worker: str | None = None
    start: "Callable[[Lease], Callable[[], None]] | None" = None  # starts a handler, and gives what cancels it
    busy: int = 0  # counted from the moment of leasing, so that a round which is worked out early sees it

    @property
    def free(self) -> int:
        return self.slots - self.busy


class Lease(Struct, eq=False):
    """A job that a handler in this process holds, until its outcome is committed."""

    job: Job
    consumer: Consumer
    renew_at: int
    takes_slot: bool = True
    cancel: Callable[[], None] | None = None


class Assignment(Struct):
    """What one round has leased for handlers. It takes effect only if that round commits."""

    jobs: list[tuple[Consumer, Job]] = []
    look_at: dict[Consumer, int] = {}


class _Leased(NamedTuple):
    jobs: list[Job]
    next_at: int  # when more of the type may be available


class Dispatcher:
    def __init__(self, queue: CommandQueue, shares: Shares, quarantine: Quarantine) -> None:
        self._queue = queue
        self._shares = shares
        self._quarantine = quarantine
        self._handlers: dict[str, Consumer] = {}
        # When the database may next have a job for a handler. One with none to expect costs nothing.
        self._look_at: dict[Consumer, int] = {}
        self._polls = Polls()
        self._leases: dict[int, Lease] = {}
        self._busy = 0  # of all handlers' slots
        self._renew_at = NEVER
        self._postponed: list[Command] = []  # for the next round that does due work
        self._is_stopped = False

    # For the runner of handlers

    def add_handler(self, type: str, slots: int, lease_ms: int, start: Callable[[Lease], Callable[[], None]]) -> None:
        """A second handler of a type takes the first one's place, from the next job on."""
        if not self._is_stopped:
            consumer = self._handlers.setdefault(type, Consumer(type, 0, 0, 0))
            consumer.slots, consumer.lease_ms, consumer.start = slots, lease_ms, start
            consumer.depth = min(slots + 1, _STORED_JOBS_PER_ROUND)
            self._look_at[consumer] = 0
            self._queue.wake()

    def stop(self) -> None:
        """Leases no more jobs to handlers."""
        self._is_stopped = True
        for consumer in self._handlers.values():
            consumer.slots = 0

    def set_working(self, lease: Lease, is_working: bool) -> None:
        """Takes or frees a slot. It never waits for one, which could deadlock, so there may be one too many."""
        if lease.takes_slot is not is_working:
            lease.takes_slot = is_working
            self._occupy(lease.consumer, 1 if is_working else -1)
            self._queue.wake()

    def report(self, lease: Lease, report: Report) -> None:
        self._queue.put(Command(*report, partial(self._reported, lease, report), copy_context()))

    async def ask(self, command: Callable[..., Any], *arguments: Any) -> None:
        """Runs a command on a handler's behalf. Like a report, it does not wait for room in the queue."""
        await self._queue.submit(command, arguments)

    def give_back(self, lease: Lease) -> None:
        self._let_go(lease)
        self._queue.put(Command(leases.release, ([lease.job],)))

    # For remote workers

    async def poll(self, type: str, count: int, lease_ms: int, worker: str | None, seconds: float) -> list[Job]:
        consumer = Consumer(type, count, lease_ms, max(count, _LEAST_DEPTH_OF_A_POLL), worker)
        deadline = monotonic() + seconds
        with self._polls.waiting(type) as poll:
            while True:
                # Listening begins before the look, so that no job can fall between the two.
                offered, is_last = poll.listen(), monotonic() >= deadline
                leased = await self._lease_for_poll(consumer, is_last)
                self._polls.expect(type, leased.next_at)
                if leased.jobs or is_last:
                    return leased.jobs
                with anyio.move_on_after(deadline - monotonic()):
                    await offered.wait()

    # For the scheduler, between rounds

    @property
    def is_idle(self) -> bool:
        return not self._busy

    def due_at(self) -> int:
        earliest = 0 if self._postponed else self._renew_at
        for consumer, look_at in self._look_at.items():
            if look_at < earliest and consumer.free > 0:
                earliest = look_at
        return earliest

    @property
    def polls_due_at(self) -> int:
        return self._polls.earliest

    def wake_due_polls(self, now: int) -> None:
        self._polls.wake_due(now)

    def due_commands(self, now: int) -> list[Command]:
        """They must go first in their round, so that none of our own leases is found expired."""
        commands, self._postponed = self._postponed, []
        if now >= self._renew_at:
            self._renew_at = NEVER
            for lease in self._leases.values():
                lease_ms = lease.consumer.lease_ms
                if lease.renew_at <= now + lease_ms // 6:  # a little early too, so that they share commits
                    lease.renew_at = now + _renewal_interval(lease_ms)
                    commands.append(self._renewal(lease, lease_ms))
                self._renew_at = min(self._renew_at, lease.renew_at)
        return commands

    def expect(self, type: str, at: int = 0) -> None:
        """Notes that the database may have a job of the type from this time on."""
        if (consumer := self._handlers.get(type)) and at < self._look_at.get(consumer, NEVER):
            self._look_at[consumer] = at
        self._polls.expect(type, at)

    def look_again(self, at: int = 0) -> None:
        self._look_at = dict.fromkeys(self._handlers.values(), at)
        self._polls.wake_all()

    def hold_off(self, now: int) -> None:
        """After a bug in leasing, which would otherwise be met again without a pause."""
        self.look_again(now + _HOLD_OFF_MS)

    def on_foreign_commits(self, commits: ForeignCommits) -> None:
        """Another process may have made jobs, or ended those that we hold."""
        roots, changed = commits.roots, commits.summary.changes
        if roots is None:
            self.look_again()
        for type, at in commits.summary.jobs.items():
            self.expect(type, at)
        for key, lease in self._leases.items():
            root_key = lease.job.root_key
            if roots is None or (changed[root_key].has_job(key) if root_key in changed else root_key in roots):
                self._postponed.append(self._renewal(lease, 0))

    # For a round, in this order

    def prefetch(self, ctx: Context) -> None:
        for consumer in self._due_handlers(ctx.now):
            if (throttle := ctx.catalog.throttles.get(consumer.type)) is not None:
                if throttle.paused:
                    continue
                throttles.prefetch(ctx, throttle)
            ctx.want(self._available(consumer, consumer.depth))

    def lease_stored_jobs(self, ctx: Context, assignment: Assignment) -> list[Command]:
        """Gives commands, since they may pause at a look-up."""
        if ctx.catalog.throttles:  # a place that this round has freed is taken again in the same commit
            for type in throttles.eased_types(ctx):
                if consumer := self._handlers.get(type):
                    self._look_at[consumer] = 0
        return [Command(self._assign_stored, (consumer, assignment)) for consumer in self._due_handlers(ctx.now)]

    def lease_new_jobs(self, ctx: Context, assignment: Assignment) -> None:
        throttled = ctx.catalog.throttles  # their jobs go out only as stored ones, since that takes look-ups
        for job in sorted(ctx.offered_jobs, key=lambda job: -job.priority) if ctx.has_priorities else ctx.offered_jobs:
            consumer = self._handlers.get(job.type)
            if consumer is None or job.type in throttled:
                continue
            if assignment.look_at.get(consumer, self._look_at.get(consumer, NEVER)) <= ctx.now:
                continue  # a new job must not overtake the stored ones
            if consumer.free > 0 and leases.is_available(ctx, job) and (leased := _lease(ctx, job, consumer)):
                assignment.jobs.append((consumer, leased))
                self._occupy(consumer, 1)
                self._shares.note_taken(job.type)

    def on_discard(self, assignment: Assignment) -> None:
        for consumer, _ in assignment.jobs:
            self._occupy(consumer, -1)

    def on_commit(self, ctx: Context, assignment: Assignment) -> None:
        """Cancels the handlers whose jobs were taken away, starts those of the new leases, and wakes polls."""
        for job in ctx.withdrawn_jobs:
            lease = self._leases.get(job.key)
            if lease and (job.gone or not job.leased or job.attempts != lease.job.attempt):
                self._lose(lease)
        for consumer, look_at in assignment.look_at.items():
            self._look_at.pop(consumer, None)  # which puts it behind the others
            if look_at != NEVER:
                self._look_at[consumer] = look_at
        for consumer, activation in assignment.jobs:
            lease = self._leases[activation.key] = Lease(
                activation, consumer, ctx.now + _renewal_interval(consumer.lease_ms)
            )
            if lease.renew_at < self._renew_at:
                self._renew_at = lease.renew_at
            if consumer.start and not self._is_stopped:
                lease.cancel = consumer.start(lease)
            else:
                self.set_working(lease, False)
                self.give_back(lease)
        for job in ctx.offered_jobs:
            if job.gone or job.available_at is None or job.key in self._leases:
                continue
            self.expect(job.type, job.available_at)
        for type in throttles.eased_types(ctx) if ctx.catalog.throttles or ctx.changes.throttles else ():
            self.expect(type)

    # Choosing jobs

    def _occupy(self, consumer: Consumer, slots: int) -> None:
        consumer.busy += slots
        self._busy += slots

    def _due_handlers(self, now: int) -> list[Consumer]:
        due = [consumer for consumer, look_at in self._look_at.items() if look_at <= now and consumer.free > 0]
        return due[:_HANDLERS_PER_ROUND]

    def _available(self, consumer: Consumer, depth: int) -> AvailableJobs:
        return AvailableJobs(consumer.type, depth * self._shares.width(consumer.type), tuple(self._quarantine.errors))

    def _assign_stored(self, ctx: Context, consumer: Consumer, assignment: Assignment) -> None:
        if consumer.free > 0:
            leased, assignment.look_at[consumer] = self._lease_stored(ctx, consumer, False)
            self._occupy(consumer, len(leased))
            assignment.jobs += [(consumer, job) for job in leased]

    def _lease_stored(self, ctx: Context, consumer: Consumer, is_last_look: bool) -> _Leased:
        """A command that leases the first available jobs, as many as the consumer and any throttle have room for."""
        depth = consumer.depth
        count = min(consumer.free, depth)
        if throttle := ctx.catalog.throttles.get(consumer.type):
            count, not_before = throttles.allowance(ctx, throttle, count)
            if not count:
                return _Leased([], not_before)
        while True:
            rows: list[Due] = ctx.ask(lookup := self._available(consumer, depth))
            due = [row for row in rows if row.at <= ctx.now]
            is_more_stored = len(due) >= lookup.depth
            due = [row for row in due if row.key not in self._leases or self._leases[row.key].consumer is not consumer]
            due = self._shares.ours(consumer.type, due, consumer.depth, are_jobs=True, must=is_last_look)
            if due and (ctx.has_priorities or due[-1].priority < 0):
                due = _with_new_jobs(ctx, consumer.type, due)
            chosen, examined = _first_available(ctx, consumer.type, due, count)
            if len(chosen) == count or examined < len(due) or not is_more_stored:
                break
            depth *= 4
        if is_more_stored or examined < len(due):
            next_at = ctx.now
        else:
            next_at = min((row.at for row in rows if row.at > ctx.now), default=NEVER)
        ctx.offered_jobs += chosen  # so that handlers look again when these leases end
        activations = [leased for job in chosen if (leased := _lease(ctx, job, consumer))]
        if throttle and activations:
            throttles.count_activations(ctx, throttle, [job for job in chosen if job.leased])
        return _Leased(activations, next_at)

    async def _lease_for_poll(self, consumer: Consumer, is_last_look: bool) -> _Leased:
        """Jobs that are leased for a caller who has gone are given back, whichever of the two comes first."""
        answered: list[Job] = []
        is_abandoned = False

        def note(leased: _Leased | None, _: Exception | None = None) -> None:
            answered.extend(leased.jobs if leased else ())
            if is_abandoned and answered:
                self._queue.put(Command(leases.release, (answered,)))

        try:
            leased: _Leased = await self._queue.submit(self._lease_stored, (consumer, is_last_look), note)
        except asyncio.CancelledError:
            is_abandoned = True
            note(None)
            raise
        return leased

    # Keeping leases

    def _reported(self, lease: Lease, report: Report, _: Any, error: Exception | None) -> None:
        job = lease.job
        if isinstance(error, StorageError) and not (self._is_stopped or job.root_key in self._quarantine.errors):
            # The handler's side effects have happened: to drop its outcome would be to repeat them.
            self._postponed.append(Command(*report, partial(self._reported, lease, report)))
        elif error is None or isinstance(error, EngineUnavailable | StorageError):
            self._let_go(lease)
        elif report[0] is not jobs.fail:
            # Unless the job has moved on without us, in which case this is refused too.
            self.report(lease, incident_report(job, f"What the handler gave was refused: {error}"))
        else:
            logger.info(
                "the outcome of job %d (%s) came too late, and was dropped", job.key, job.type, extra=fields_of(job)
            )
            self._let_go(lease)
            self.expect(job.type)

    def _renewal(self, lease: Lease, lease_ms: int) -> Command:
        def renewed(is_still_ours: bool, error: Exception | None) -> None:
            if error is None and not is_still_ours:
                self._lose(lease)
                self.expect(lease.job.type)

        return Command(leases.renew, (lease.job, lease_ms), renewed)

    def _lose(self, lease: Lease) -> None:
        if lease.cancel:
            lease.cancel()
        self._let_go(lease)

    def _let_go(self, lease: Lease) -> None:
        lease.cancel = None
        if self._leases.get(lease.job.key) is lease:
            del self._leases[lease.job.key]


def incident_report(job: Job, message: str) -> Report:
    return jobs.fail, (job.key, 0, readable(message), 0, {}, job.attempt)


def _with_new_jobs(ctx: Context, type: str, due: list[Due]) -> list[Due]:
    """Adds the round's own jobs that outrank a stored one."""
    lowest = min(row.priority for row in due)
    new = {
        Due(job.key, job.element.instance.root.key, 0, job.priority)
        for job in ctx.offered_jobs
        if job.type == type and job.priority > lowest and not job.stored
    }
    return sorted([*due, *sorted(new)], key=lambda row: -row.priority) if new else due


def _first_available(ctx: Context, type: str, due: list[Due], count: int) -> tuple[list[state.Job], int]:
    """Gives the jobs, and how many of the rows it has examined."""
    chosen: list[state.Job] = []
    examined = 0
    while len(chosen) < count and examined < len(due):
        rows = due[examined : examined + count - len(chosen)]
        ctx.want_roots(row.root_key for row in rows if row.root_key not in ctx.roots)
        for row in rows:
            try:
                new = ctx.dirty.get(row.key)
                job = new if isinstance(new, state.Job) else ctx.stored(state.Job, row.key, row.root_key)
            except Deferred:
                if chosen:
                    return chosen, examined
                raise
            except FlowlaneError:
                job = None  # an instance that cannot be loaded must not hold up the jobs of the others
            examined += 1
            if job and job.type == type and leases.is_available(ctx, job):
                chosen.append(job)
    return chosen, examined


def _lease(ctx: Context, job: state.Job, consumer: Consumer) -> Job | None:
    return job_view(job, ctx.database_id) if leases.lease(ctx, job, consumer.lease_ms, consumer.worker) else None


def _renewal_interval(lease_ms: int) -> int:
    return max(lease_ms // 3, 1)
