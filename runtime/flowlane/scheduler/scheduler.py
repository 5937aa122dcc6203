"""The one task that changes state. Callers only enqueue commands and wait for their answers."""

import asyncio
import os
from collections import deque
from collections.abc import Callable
from itertools import chain
from time import monotonic
from typing import Any

from flowlane.clock import Clock, to_ms
from flowlane.errors import EngineUnavailable, StorageError
from flowlane.limits import Limits
from flowlane.scheduler.command import Callback, Command, fail_all
from flowlane.scheduler.committer import Committer
from flowlane.scheduler.logs import logger
from flowlane.scheduler.pulse import Pulse
from flowlane.store.interface import Store

POLL_SECONDS = 0.05
_PAUSE_AFTER_FAILURE_SECONDS = 0.25
_COMMANDS_PER_ROUND = 100


class Scheduler:
    def __init__(self, store: Store, clock: Clock | None, limits: Limits) -> None:
        self.store = store
        self.limits = limits
        self.loop = asyncio.get_running_loop()
        self.now_ms: Callable[[], int] = store.now_ms if clock is None else lambda: to_ms(clock.now())
        self.committer = Committer(store, limits, self.now_ms, self._take_unless_chores_are_due)
        self.busy_handlers = 0
        self.failure: Exception | None = None  # why the latest round or poll failed, if it did
        self._pid = os.getpid()
        self._queue: deque[Command] = deque()
        self._taken: deque[list[Command]] = deque(maxlen=3)  # the latest batches, which may be unanswered
        self._sleep: asyncio.Future[None] | None = None
        self._settled = Pulse()
        self._poll_at = self._chores_paused_until = 0.0
        self._must_look = False
        self._stopping = False
        self._stopped: EngineUnavailable | None = None

    @property
    def is_saturated(self) -> bool:
        return len(self._queue) >= self.limits.queued_commands

    def check_usable(self) -> None:
        if asyncio.get_running_loop() is not self.loop:
            if os.getpid() != self._pid:
                raise EngineUnavailable("this engine was opened before a fork. Open an engine in each process")
            raise EngineUnavailable("this engine was opened on another event loop. From threads, use a BlockingEngine")
        if self._stopped:
            raise EngineUnavailable(*self._stopped.args) from self._stopped.__cause__

    def submit(self, run: Callable[..., Any], *arguments: Any, callback: Callback | None = None) -> asyncio.Future[Any]:
        self.check_usable()
        future = self.loop.create_future()
        self.enqueue(Command(run, arguments, future, callback))
        return future

    def enqueue(self, command: Command) -> None:
        self._queue.append(command)
        if self._sleep is not None:
            self.wake()

    def wake(self) -> None:
        sleep, self._sleep = self._sleep, None
        if sleep is not None and not sleep.done():
            sleep.set_result(None)

    async def settle(self) -> None:
        self.check_usable()
        with self._settled.next() as settled:
            self._must_look = True
            self.wake()
            await settled

    def stop(self) -> None:
        """`run` returns once the queued commands are answered."""
        self._stopping = True
        self.wake()

    async def run(self) -> None:
        reason = EngineUnavailable("the engine has been closed")
        try:
            while self._queue or not self._stopping:
                try:
                    if not await self._work():
                        await self._rest()
                except StorageError as error:
                    self._note_failure(error)
        except Exception as error:
            logger.critical("the scheduler has died of %s", type(error).__name__, exc_info=True)
            reason = EngineUnavailable(f"the engine's scheduler has died of {error!r}. Open the engine again")
            reason.__cause__ = error
        finally:
            self._turn_all_away(reason)

    async def _work(self) -> bool:
        """Runs one round, if there is anything to do."""
        committer = self.committer
        does_chores = not self._stopping and monotonic() >= self._chores_paused_until
        commands = []
        if does_chores:
            if self._must_look or monotonic() >= self._poll_at:
                await self._poll()
            now = self.now_ms()
            commands = committer.handout.renewals(now) + committer.lease_checks
            committer.lease_checks = []
            if committer.chores.due_at(committer.catalog) <= now:
                commands += await committer.chores.collect(self.store, committer.catalog, now)
            does_chores = committer.handout.due_at() <= now
        commands += self._take()
        if not commands and not does_chores:
            return bool(self._queue)
        writes = committer.writes
        await committer.run(commands)
        if self.failure is not None and committer.writes > writes:
            logger.info("the database is working again")
            self.failure = None
        return True

    def _take(self) -> list[Command]:
        queue = self._queue
        taken = [queue.popleft() for _ in range(min(len(queue), _COMMANDS_PER_ROUND))]
        if taken:
            self._taken.append(taken)
        return [command for command in taken if command.future is None or not command.future.cancelled()]

    def _take_unless_chores_are_due(self) -> list[Command]:
        """For a round that follows straight on another. Chores get their turn when there is no such round."""
        committer = self.committer
        if self._must_look or committer.has_unread_news or committer.lease_checks or self._due_at() <= self.now_ms():
            return []
        return self._take()

    def _due_at(self) -> int:
        committer = self.committer
        return min(committer.chores.due_at(committer.catalog), committer.handout.due_at())

    async def _poll(self) -> None:
        committer = self.committer
        must_ask = self._must_look or not committer.is_caught_up or not self._queue
        self._must_look, self._poll_at = False, monotonic() + POLL_SECONDS
        committer.is_caught_up = False
        if must_ask:
            await committer.catch_up()
        if committer.has_unread_news:
            committer.has_unread_news = False
            committer.chores.look_again()
            committer.handout.look_again()

    async def _rest(self) -> None:
        committer = self.committer
        if self._queue or self._stopping:
            return
        paused_for = self._chores_paused_until - monotonic()
        if paused_for > 0:
            seconds = paused_for
        else:
            seconds = min((self._due_at() - self.now_ms()) / 1000, POLL_SECONDS)
            if seconds <= 0 or self._must_look or committer.lease_checks:
                return
            if self._settled and not self.busy_handlers:
                self._settled.fire()
        self._sleep = self.loop.create_future()
        alarm = self.loop.call_later(seconds, self.wake)
        try:
            await self._sleep
        finally:
            alarm.cancel()

    def _note_failure(self, error: Exception) -> None:
        if self.failure is None or str(self.failure) != str(error):
            logger.error("%s", error)
        self.failure = error
        self._chores_paused_until = monotonic() + _PAUSE_AFTER_FAILURE_SECONDS
        self._settled.fire(error)

    def _turn_all_away(self, reason: EngineUnavailable) -> None:
        self._stopped = reason
        fail_all(chain(*self._taken, self._queue), reason)
        self._queue.clear()
        committer = self.committer
        committer.outcomes.unsettle(None, reason)
        for pulse in (self._settled, committer.committed, *committer.handout.offers.values()):
            pulse.fire(reason)
