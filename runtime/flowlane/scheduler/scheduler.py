"""The one task that changes state. Callers only enqueue commands and wait for their answers.

    _gather -> _attempt -> store.commit -> _act_on
                   ^            |
                   +- _recover -+

The scheduler calls its parts, and none of them calls back: they can only add commands to the queue.
"""

import asyncio
import os
import random
from collections import deque
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import AbstractContextManager
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

import anyio
from anyio.abc import TaskGroup
from msgspec import Struct

from flowlane.clock import Clock, to_ms
from flowlane.core.catalog import Catalog
from flowlane.core.context import Context
from flowlane.core.crashes import Crashes
from flowlane.core.state import Element
from flowlane.errors import EngineUnavailable, InternalError, StorageError
from flowlane.limits import Limits
from flowlane.logs import without_text
from flowlane.scheduler.cache import Cache
from flowlane.scheduler.command import Callback, Command, CommandQueue, fail_all
from flowlane.scheduler.dispatcher import Dispatcher
from flowlane.scheduler.due_work import QUEUES, DueWork
from flowlane.scheduler.logs import log_bug, log_incidents, logger
from flowlane.scheduler.lookups import LoadingFailed, Lookups
from flowlane.scheduler.quarantine import Quarantine
from flowlane.scheduler.round import Round
from flowlane.scheduler.shares import Shares
from flowlane.scheduler.watches import Watch, Watches
from flowlane.store.interface import Conflict, Store
from flowlane.store.summary import ForeignCommits
from flowlane.telemetry import Telemetry
from flowlane.views.job import Job

if TYPE_CHECKING:
    from flowlane.keyring import Keyring

POLL_SECONDS = 0.05
_PAUSE_AFTER_FAILURE_SECONDS = 0.25
# After a conflict, this many rounds take the lock first, and more for as long as others keep writing in between.
_ROUNDS_UNDER_LOCK = 4
_ATTEMPTS_AT_LOADING = 4
# A smaller round is written sooner than the next could be worked out.
_ROOTS_WORTH_OVERLAPPING = 2


class _Batch(Struct):
    """Commands that have left the queue and are not yet answered."""

    commands: Sequence[Command]
    is_whole: bool = True  # not a half in the search for a bug, which leases no jobs and overlaps with nothing
    exclusive: bool = False  # whether its round keeps other writers out
    crashes: Crashes | None = None  # once it has met a bug
    failures: int = 0  # conflicts, and roots that could not be read
    round: Round | None = None  # its present attempt


class _WorkAhead(NamedTuple):
    """The task that works out the next round while the database writes this one."""

    scope: anyio.CancelScope
    earlier_is_committed: anyio.Event
    is_done: anyio.Event


class Scheduler:
    def __init__(
        self,
        store: Store,
        clock: Clock | None,
        limits: Limits,
        keyring: "Keyring | None",
        telemetry: Callable[[], Telemetry | None],
    ) -> None:
        self.store = store
        self.keyring = keyring
        self._telemetry = telemetry  # which may be turned on at any time
        self.limits = limits
        self.loop = asyncio.get_running_loop()
        self.pid = os.getpid()
        self.now_ms: Callable[[], int] = store.now_ms if clock is None else lambda: to_ms(clock.now())
        self._queue = CommandQueue(limits)
        self._nonces = random.Random()  # seeded by the system, whatever the application does to `random`
        self._shares = Shares(self._nonces.getrandbits(48))
        self._quarantine = Quarantine()
        self.dispatcher = Dispatcher(self._queue, self._shares, self._quarantine)
        self._cache = Cache(limits)
        self._due_work = DueWork(self._shares, self._quarantine)
        self._watches = Watches()
        self._batches: deque[_Batch] = deque()  # the first is the one under way
        self._ahead: _WorkAhead | None = None
        self._next_commit: anyio.Event | None = None
        self._settling: dict[asyncio.Future[Exception | None], None] = {}
        self._failure: str | None = None  # why the database failed, until a write succeeds
        self._rounds_under_lock = 0
        self._contended: Collection[int] = ()  # the large roots that those rounds lock, unless they lock everything
        self._poll_at = self._paused_until = 0.0
        self._must_poll = False  # for `settle`
        self._has_committed_since_poll = False  # which shows as well as a poll would what others have committed
        self._is_stopping = False

    # What the rest of the runtime calls

    @property
    def catalog(self) -> Catalog:
        return self._cache.catalog

    @property
    def is_saturated(self) -> bool:
        return self._queue.callers >= self.limits.queued_commands

    @property
    def has_room(self) -> bool:
        return self._queue.has_room

    async def wait_for_room(self) -> None:
        """A caller awaits this before it copies its variables, so that the limits on the queue bound memory."""
        self.check_usable()
        await self._queue.wait_for_room()

    def check_usable(self) -> None:
        if asyncio.get_running_loop() is not self.loop:
            if os.getpid() != self.pid:
                raise EngineUnavailable("this engine was opened before a fork. Open an engine in each process")
            raise EngineUnavailable("this engine was opened on another event loop. From threads, use a BlockingEngine")
        self._queue.check_open()

    def check_keys(self) -> None:
        """Without a key, it could neither read what others write, nor be kept from writing in clear."""
        if needed := self.catalog.encryption_keys.keys():
            from flowlane.keyring import HOW_TO_GIVE, id_text

            if missing := needed - (self.keyring.ids if self.keyring else set()):
                given = "it is not among those given" if self.keyring else "no key is given"
                raise StorageError(
                    f"the database needs the encryption key {id_text(min(missing))}, and {given}. {HOW_TO_GIVE}"
                )

    def submit(self, run: Callable[..., Any], *arguments: Any, callback: Callback | None = None) -> Awaitable[Any]:
        """Gives the command's result, once that is durable."""
        self.check_usable()
        if self._queue.has_room:
            return self._queue.submit(run, arguments, callback)
        return self._submit_in_turn(run, arguments, callback)

    async def _submit_in_turn(
        self, run: Callable[..., Any], arguments: tuple[Any, ...], callback: Callback | None
    ) -> Any:
        await self._queue.wait_for_room()
        return await self._queue.submit(run, arguments, callback)

    def poll_jobs(
        self, type: str, count: int, lease_ms: int, worker: str | None, seconds: float
    ) -> Awaitable[list[Job]]:
        self.check_usable()
        return self.dispatcher.poll(type, count, lease_ms, worker, seconds)

    def watch(
        self, instance_key: int, root_key: int, on_wake: Callable[[Watch], None] | None = None
    ) -> AbstractContextManager[Watch]:
        """Enter this before reading the instance, so that no commit can fall between the two."""
        self.check_usable()
        return self._watches.watching(Watch(instance_key, self.loop.create_future(), on_wake), root_key)

    def root_if_running(self, instance_key: int) -> int | None:
        """The key of the instance's root, if the cache shows that it runs and has no incident."""
        cached = self._cache.records.get(instance_key)
        if isinstance(cached, Element) and cached.parent is None and not cached.gone:
            root = cached.instance.root
            return None if root.incidents or root.is_stale else root.key
        return None

    def next_commit(self) -> anyio.Event:
        """The event is set when any process has committed, or the engine closes. Get it before reading."""
        self.check_usable()
        self._next_commit = self._next_commit or anyio.Event()
        return self._next_commit

    async def settle(self) -> None:
        self.check_usable()
        settled: asyncio.Future[Exception | None] = self.loop.create_future()
        self._settling[settled], self._must_poll = None, True
        self._queue.wake()
        try:
            if error := await settled:
                raise error
        finally:
            del self._settling[settled]

    async def catch_up(self) -> None:
        """Hears what other processes have committed. Only before `run`, or from it."""
        if self.store.is_shared:
            self._hear(await self.store.catch_up())
        await self._cache.refresh_catalog(self.store)
        self.check_keys()

    def stop(self) -> None:
        """`run` returns once the queued commands are answered."""
        self._is_stopping = True
        self._queue.wake()

    async def run(self) -> None:
        reason = EngineUnavailable("the engine has been closed")
        async with anyio.create_task_group() as tasks:
            try:
                while self._queue.callers or not self._is_stopping:
                    try:
                        await self._take_a_turn(tasks)
                    except StorageError as error:
                        self._pause_after(error)
            except Exception as error:
                logger.critical("the scheduler has died of %s", without_text(error))
                reason = EngineUnavailable(f"the engine's scheduler has died of {error!r}. Open the engine again")
                reason.__cause__ = error
            finally:
                self._turn_all_away(reason)
                tasks.cancel_scope.cancel()

    # The loop

    async def _take_a_turn(self, tasks: TaskGroup) -> None:
        await self._gather()
        if not self._batches:
            await self._rest()
        while self._batches:
            batch = self._batches[0]
            try:
                began = monotonic()
                round = batch.round or await self._attempt(batch)
                if self._is_worth_overlapping(batch, round):
                    self._ahead = _WorkAhead(anyio.CancelScope(), anyio.Event(), anyio.Event())
                    tasks.start_soon(self._work_ahead, self._ahead, round)
                foreign_commits = await self.store.commit(round.commit)
            except Exception as error:
                await self._recover(batch, error)
            else:
                self._shares.on_commit(monotonic() - began)
                self._act_on(round, batch.commands, foreign_commits)
                self._batches.popleft()
                await self._finish_working_ahead(may_stand=True)
                next_round = self._batches[0].round if self._batches else None
                self._cache.trim(next_round.ctx.roots if next_round else ())

    async def _gather(self) -> None:
        """Makes a batch of the due work and the queued commands, if there is anything to do."""
        commands: list[Command] = []
        has_jobs_to_lease = False
        if not self._is_stopping and monotonic() >= self._paused_until:
            if self._must_poll or monotonic() >= self._poll_at:
                await self._poll()
            now = self._now()
            self.dispatcher.wake_due_polls(now)
            if self._due_work.due_at(self.catalog) <= now:
                commands = await self._due_work.collect(self.store, self.catalog, now)
            commands[:0] = self.dispatcher.due_commands(now)
            has_jobs_to_lease = self.dispatcher.due_at() <= now
        if not self._waits_for_signals() and (count := self._queue.resume()):
            # In a round of their own, or the next large signal could get in first, time and again.
            self._batches.append(_Batch(self._queue.take(count)))
        commands += self._queue.take()
        if commands or has_jobs_to_lease:
            self._batches.append(_Batch(commands))

    def _waits_for_signals(self) -> bool:
        """Not while no due work is done, since then nothing would take them."""
        return self._due_work.has_stored_signals and not self._is_stopping and monotonic() >= self._paused_until

    async def _attempt(self, batch: _Batch, earlier: tuple[Round, anyio.Event] | None = None) -> Round:
        store, cache = self.store, self._cache
        contended: Collection[int] = ()
        if self._rounds_under_lock and not batch.exclusive:
            self._rounds_under_lock -= 1
            batch.exclusive, contended = store.conflicts_with_all, self._contended
        self._hear(await store.begin(exclusive=batch.exclusive, contended=contended))
        await cache.refresh_catalog(store)
        self.check_keys()
        state = (cache.catalog, cache.roots, cache.records)
        ctx = Context(
            self._now(), store.key_source(), self.limits, *state, store.database_id, self._nonces.getrandbits(32)
        )
        ctx.has_stored_signals = self._waits_for_signals()
        if telemetry := self._telemetry():
            ctx.tracer = telemetry.begin_round(ctx)
        lookups = Lookups(ctx, store, cache, self._quarantine, is_exclusive=batch.exclusive)
        round = batch.round = Round(ctx, lookups, batch.crashes)
        if earlier:
            round.keep_clear_of(*earlier)
        await round.play(batch.commands, self.dispatcher if batch.is_whole else None)
        if self.keyring:
            from flowlane.store.sealing import seal_commit

            seal_commit(ctx, round.commit, self.keyring)
        round.commit.summary.sharers = self._shares.announcements()
        return round

    def _act_on(self, round: Round, commands: Sequence[Command], foreign_commits: ForeignCommits | None) -> None:
        """All that follows from a commit of ours. It never awaits, so nothing can come in between."""
        ctx = round.ctx
        for damage in round.lookups.damaged:
            if damage.root_key not in ctx.changes.unloaded_roots:
                self._quarantine.add(damage.root_key, damage)
        if round.after_signals:
            commands = [command for command in commands if command not in round.after_signals]
            self._queue.set_aside(round.after_signals)
        if round.deferred:
            commands = [command for command in commands if command not in round.deferred]
            self._queue.put_back([command for command in round.deferred if command.root_key is None])
            self._due_work.look_again()
        # The answers come before the dispatcher. That to a handler's report lets go of its lease, which the dispatcher
        # would otherwise take for lost, or for a reason not to offer the job again.
        for command in commands:
            command.answer()
        if any(root.incidents for root in ctx.roots.values()):
            log_incidents(ctx)
        if ctx.tracer:
            ctx.tracer.on_commit()
        for key in {each.root_key for each in ctx.changes.abandoned}:
            logger.warning(
                "instance %d could not be loaded, so it was cancelled without its listeners",
                key,
                extra={"instance_key": key},
            )
            self._watches.wake([key])
        self._watches.on_commit(ctx)  # a handler that has awaited an instance asks for its slot back here
        self.dispatcher.on_commit(ctx, round.assignment)
        self._cache.on_commit(ctx)
        self._due_work.set_aside_failed(commands)
        self._due_work.on_commit(ctx, round.commit.summary)
        self._has_committed_since_poll = True
        if round.commit.batches:
            self._announce_commit()
            if self._failure is not None:
                logger.info("the database is working again")
                self._failure = None
        self._hear(foreign_commits)  # last, since they may be later than ours, and evict what it has just cached

    def _hear(self, commits: ForeignCommits | None) -> None:
        """All that follows from other processes' commits."""
        if commits is not None:
            self._cache.on_foreign_commits(commits)
            summary = commits.summary
            self._watches.wake(None if commits.roots is None else summary.outcomes)
            self.dispatcher.on_foreign_commits(commits)
            self._due_work.on_foreign_commits(commits)
            self._shares.on_announcements(summary.sharers)
            if self._rounds_under_lock and (
                self.store.conflicts_with_all or any(key in summary.changes for key in self._contended)
            ):
                self._rounds_under_lock = _ROUNDS_UNDER_LOCK
            self._announce_commit()

    async def _poll(self) -> None:
        must_ask = self._must_poll or not self._has_committed_since_poll or not self._queue
        self._must_poll = self._has_committed_since_poll = False
        self._poll_at = monotonic() + POLL_SECONDS
        if must_ask:
            await self.catch_up()
        if self._quarantine.release():
            self._due_work.look_again()
            self.dispatcher.look_again()
        for queue in self._shares.queues_to_look_at():
            self.dispatcher.expect(queue)
            if queue in QUEUES:
                self._due_work.look_again()

    async def _rest(self) -> None:
        if self._queue or self._is_stopping:
            if not self._queue:
                await asyncio.sleep(0)  # callers that were held back are on their way
            return
        if (seconds := self._paused_until - monotonic()) <= 0:
            seconds = min(self._seconds_until_due(), POLL_SECONDS)
            if seconds <= 0:
                return
            if self._settling and self.dispatcher.is_idle and not (self._shares.has_left_work or self._queue.callers):
                self._end_settling(None)
        await self._queue.sleep(seconds)

    def _seconds_until_due(self) -> float:
        due_at = min(self._due_work.due_at(self.catalog), self.dispatcher.due_at(), self.dispatcher.polls_due_at)
        return 0 if self._must_poll else (due_at - self._now()) / 1000

    def _now(self) -> int:
        try:
            return self.now_ms()
        except (Exception, asyncio.CancelledError) as error:  # the user's clock: it costs only the calls under way
            raise StorageError(f"the engine's clock has failed with {error!r}") from error

    def _announce_commit(self) -> None:
        if self._next_commit is not None:
            self._next_commit.set()
            self._next_commit = None

    def _end_settling(self, error: Exception | None) -> None:
        for settled in self._settling:
            if not settled.done():
                settled.set_result(error)

    # Overlapping rounds. The next round keeps clear of this one until it has committed, and is discarded if it fails.
    # So the outcome is that of running them in turn.

    def _is_worth_overlapping(self, batch: _Batch, round: Round) -> bool:
        is_ordinary = (
            batch.is_whole
            and not (batch.exclusive or round.deferred or round.ctx.has_stored_signals)
            and len(self._batches) == 1
        )
        return is_ordinary and self.store.overlaps_rounds and len(round.ctx.roots) >= _ROOTS_WORTH_OVERLAPPING

    async def _work_ahead(self, ahead: _WorkAhead, earlier: Round) -> None:
        batch = _Batch(())
        try:
            with ahead.scope:
                await asyncio.sleep(0)  # the last round's callers have just had their turn, and the host is owed one
                # Due work gets its turn only when no round has been worked out ahead.
                if ahead.earlier_is_committed.is_set() or self._seconds_until_due() <= 0:
                    return
                batch.commands = self._queue.take()
                if batch.commands:
                    self._batches.append(batch)
                    await self._attempt(batch, (earlier, ahead.earlier_is_committed))
        except Exception:
            self._discard(batch)  # whatever it was will be met again, and dealt with, in the batch's ordinary turn
        finally:
            ahead.is_done.set()

    async def _finish_working_ahead(self, *, may_stand: bool) -> None:
        ahead, self._ahead = self._ahead, None
        if ahead is not None:
            if may_stand:
                ahead.earlier_is_committed.set()
            else:
                ahead.scope.cancel()
            if not ahead.is_done.is_set():  # a needless turn of the loop here would delay the next commit
                await ahead.is_done.wait()

    # Failures

    async def _recover(self, batch: _Batch, error: Exception) -> None:
        """Undoes a failed attempt, and decides what becomes of its batch. A `StorageError` is raised again."""
        await self._finish_working_ahead(may_stand=False)
        large_roots = list(batch.round.commit.summary.changes) if batch.round and batch.round.is_played else []
        is_conflict = isinstance(error, Conflict)
        for each in self._batches:
            self._discard(each, is_sound=is_conflict)
        batch.failures += 1
        if isinstance(error, LoadingFailed) and batch.failures >= _ATTEMPTS_AT_LOADING:
            error = error.error
        await self.store.rollback()
        crash = batch.crashes.end_attempt() if batch.crashes else None
        if isinstance(error, StorageError):
            self._due_work.look_again()
            self._fail_batches(error)
            raise error
        if isinstance(error, LoadingFailed):
            return
        if is_conflict:
            if large_roots or self.store.conflicts_with_all:
                self._rounds_under_lock, self._contended = _ROUNDS_UNDER_LOCK, large_roots
            if not self.store.conflicts_with_all:
                self._shares.on_conflict()
            batch.exclusive |= batch.failures > 1  # which stops all other commits, but cannot lose
        elif batch.crashes is None:
            # Only under the lock is it certain that the round has read one consistent state.
            batch.exclusive, batch.crashes = True, Crashes()
        elif crash:
            log_bug(*crash)  # the next attempt gives that step an incident
        else:
            self._narrow_down(self._batches.popleft(), error)

    def _narrow_down(self, batch: _Batch, bug: Exception) -> None:
        """Halving finds the command that meets a bug, and lets all the others through."""
        commands = batch.commands
        if len(commands) > 1 or (commands and batch.is_whole):
            halves = (commands[len(commands) // 2 :], commands[: len(commands) // 2])
            self._batches.extendleft(_Batch(half, False, True, Crashes()) for half in halves if half)
            return
        log_bug(f"the command {commands[0].name}" if commands else "leasing jobs", bug)
        failure = InternalError(f"flowlane has met a bug of its own, and changed nothing: {bug!r}")
        failure.__cause__ = bug
        fail_all(commands, failure)
        self._due_work.set_aside_failed(commands)
        if not commands:
            self.dispatcher.hold_off(self._now())

    def _discard(self, batch: _Batch, *, is_sound: bool = False) -> None:
        """A round that has merely lost a conflict knows all that it has changed, so its large roots can be mended."""
        round, batch.round = batch.round, None
        if round is not None:
            self._cache.on_discard(round.ctx, round.commit.summary.changes if is_sound and round.is_played else {})
            self._watches.wake(round.ctx.roots.keys() - self._cache.roots.keys())
            self.dispatcher.on_discard(round.assignment)

    def _fail_batches(self, error: Exception) -> None:
        while self._batches:
            fail_all(self._batches.popleft().commands, error)

    def _pause_after(self, error: StorageError) -> None:
        """Callers still get a try each, but due work waits, or it would hammer a database that is down."""
        if self._failure != str(error):
            logger.error("%s", error)
        self._failure = str(error)
        self._paused_until = monotonic() + _PAUSE_AFTER_FAILURE_SECONDS
        self._end_settling(error)

    def _turn_all_away(self, reason: EngineUnavailable) -> None:
        self._fail_batches(reason)
        self._queue.close(reason)
        self._watches.wake(None, reason)
        self._end_settling(reason)
        self._announce_commit()
        self.dispatcher.look_again()  # so that polls find the queue closed
