"""Takes an outbox's requests to an engine: read a batch, have the engine commit it, and only then delete its rows.

A relay keeps no cursor and claims no row, so any number may run, and die anywhere. What two of them both deliver counts
once, but costs twice. So one that has met another takes only its own process's requests from then on, until it sees a
request lie untouched from one poll to the next.
"""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from time import monotonic
from typing import Concatenate, ParamSpec, TypeVar

import anyio
from msgspec.json import encode

from flowlane.core.commands import requests
from flowlane.errors import EngineUnavailable, StorageError
from flowlane.keyring import seal_text
from flowlane.logs import get_logger
from flowlane.outbox.base import BaseOutbox
from flowlane.outbox.delivery import deliver
from flowlane.scheduler.scheduler import Scheduler
from flowlane.store import erasure
from flowlane.store import outbox as statements
from flowlane.store.outbox import Batch, Execute
from flowlane.threads import InThread, LastingThread

P = ParamSpec("P")
T = TypeVar("T")

logger = get_logger("flowlane.outbox")

_POLL_SECONDS = 0.2
_OPENING_SECONDS = 2
_CLOSING_SECONDS = 1
_SWEEP_MS = 3_600_000
_SWEEP_CHECK_SECONDS = 60


class _NotOurs(StorageError):
    pass


class Relay:
    """By itself it relays only when it is told to, which is all that a test needs."""

    def __init__(
        self, outbox: BaseOutbox, scheduler: Callable[[], Scheduler], in_thread: InThread, test_run: str = ""
    ) -> None:
        self.activity = 0  # it rises whenever requests may have given the engine work
        self._outbox, self._scheduler, self._in_thread, self._test_run = outbox, scheduler, in_thread, test_run
        self._turn = asyncio.Lock()
        self._is_alone = True

    async def catch_up(self) -> None:
        """Returns when no request is left."""
        async with self._turn:
            while not await self._relay(*await self._read(None)):
                pass

    async def reencrypt(self) -> int:
        total, keyring = 0, self._outbox._keyring
        for place in range(len(statements.SEALED)):
            after: str | None = ""
            while keyring and after is not None:
                count, after = await self._execute(statements.reseal_some, place, after, keyring)
                total += count
        return total

    async def _read(self, transaction_ids: list[str] | None) -> tuple[Batch, int]:
        read_at = self._scheduler().now_ms()
        return await self._execute(statements.read_batch, self._test_run, transaction_ids), read_at

    async def _relay(self, batch: Batch, read_at: int) -> bool:
        """False if requests are left."""
        if not batch.requests:
            return batch.is_all
        self.activity += 1
        outcomes = await deliver(self._scheduler(), self._outbox._keyring, batch.requests, read_at)
        if (first := outcomes.get(batch.requests[0].id)) and not first.is_new:  # of two that meet, only one gives way
            self._is_alone = False
        if applied := [id for id, outcome in outcomes.items() if outcome.refusal is None]:
            await self._execute(statements.remove_requests, applied)
        for pending in batch.requests if len(applied) < len(outcomes) else ():
            refusal = outcomes[pending.id].refusal if pending.id in outcomes else None
            stored = seal_text(self._outbox._keyring, encode(refusal).decode())  # as JSON, since it may hold NUL
            if refusal is not None and await self._execute(statements.mark_refused, pending.id, stored):
                logger.error(
                    "the outbox's request %s (%s) was refused, and stays in outbox.failed(): %s",
                    *(pending.id, pending.call, refusal),
                    extra={"request_id": pending.id},
                )
        return batch.is_all and len(outcomes) == len(batch.requests)

    async def _execute(self, statement: Callable[Concatenate[Execute, P], T], *given: P.args, **named: P.kwargs) -> T:
        outbox, seconds = self._outbox, self._scheduler().limits.lock_seconds
        work: Callable[[], T] = partial(outbox._execute, statement, *given, **named)
        try:
            async with asyncio.timeout(seconds):
                return await outbox._run_blocking(work, self._in_thread)
        except Exception as error:
            said = str(getattr(error, "orig", error)).strip().partition("\n")[0] or f"no answer in {seconds:g} s"
            is_missing = "flowlane_" in said and ("no such table" in said or "exist" in said)
            advice = f". {outbox._setup_advice}" if is_missing else ""
            if "different loop" in said:
                said = "its connections belong to another event loop. Use a TestEngine on that loop, or a NullPool"
            raise StorageError(f"the outbox cannot use the application's database: {said}{advice}") from error


class BackgroundRelay(Relay):
    """That of an open engine. It also owns the outbox, and erases the records that are no longer needed."""

    def __init__(self, outbox: BaseOutbox, scheduler: Scheduler) -> None:
        outbox._prepare_relaying()
        self._thread = LastingThread("flowlane-outbox", outbox._disconnect)
        super().__init__(outbox, lambda: scheduler, self._thread.run)
        self._database_id = scheduler.store.database_id
        self._is_owner = False
        self._expected: dict[str, float] = {}  # this process's transactions, and until when each may still commit
        self._must_look = asyncio.Event()
        self._poll_at = 0.0
        self._oldest_id: str | None = None  # at the last poll
        self._sweep_at = 0
        self._failure: str | None = None

    async def open(self) -> None:
        """Raises if the outbox is another database's. One that cannot be reached now is checked when it can."""
        try:
            async with asyncio.timeout(_OPENING_SECONDS):
                await self._claim()
        except _NotOurs:
            raise
        except (StorageError, TimeoutError):
            pass
        self._outbox._listeners.add(self)

    async def finish(self) -> None:
        """Gives the requests that this process has just committed a moment. Any others stay for the next relay."""
        with suppress(StorageError, EngineUnavailable, TimeoutError):
            async with asyncio.timeout(0 if self._failure else _CLOSING_SECONDS), self._turn:
                if self._expected:
                    await self._look()

    async def close(self) -> None:
        self._outbox._listeners.discard(self)
        with anyio.move_on_after(_CLOSING_SECONDS):
            await self._thread.stop()

    def hear_of(self, transaction_id: str, has_ended: bool) -> None:
        """Any thread may call it."""
        scheduler = self._scheduler()
        if scheduler.pid == os.getpid():
            with suppress(RuntimeError):  # the loop has ended
                scheduler.loop.call_soon_threadsafe(self._expect, transaction_id, has_ended)

    async def catch_up(self) -> None:
        await super().catch_up()
        await self._sweep_if_due()

    async def keep_relaying(self) -> None:
        while True:
            try:
                async with self._turn:
                    await self._look()
            except EngineUnavailable:
                return
            except Exception as error:  # of either database, or of the user's clock
                if self._failure != str(error):
                    logger.error("requests wait in the outbox: %s", error)
                self._failure, self._poll_at = str(error), 0
                await anyio.sleep(_POLL_SECONDS)
                self._expected.clear()  # the polls will find them
            else:
                if self._failure is not None:
                    logger.info("the outbox is working again")
                    self._failure = None
                await self._rest()

    async def keep_sweeping(self) -> None:
        while True:
            await anyio.sleep(_SWEEP_CHECK_SECONDS)
            try:
                await self._sweep_if_due()
            except Exception as error:
                logger.warning("the outbox's old records could not be erased, and are kept until later: %s", error)

    def _expect(self, transaction_id: str, has_ended: bool) -> None:
        self.activity += 1
        self._expected[transaction_id] = monotonic() + (0 if has_ended else _POLL_SECONDS)
        if has_ended:
            self._must_look.set()
        else:  # a read now would come too early, and on SQLite get in the commit's way
            self._scheduler().loop.call_later(0.001, self._must_look.set)

    async def _rest(self) -> None:
        seconds = self._poll_at - monotonic()
        if self._expected:  # a commit is under way. Look again after half the time that it has taken so far
            seconds = min(seconds, (monotonic() - (max(self._expected.values()) - _POLL_SECONDS)) / 2)
        alarm = self._scheduler().loop.call_later(seconds, self._must_look.set)
        try:
            await self._must_look.wait()
        finally:
            alarm.cancel()

    async def _look(self) -> None:
        self._must_look.clear()
        began, expected = monotonic(), dict(islice(self._expected.items(), statements.ROWS_PER_BATCH))
        is_poll = began >= self._poll_at
        if is_poll:
            self._poll_at = began + _POLL_SECONDS
        if is_poll and not self._is_alone:
            oldest_id = await self._execute(statements.oldest_request)
            self._is_alone, self._oldest_id = oldest_id is not None and oldest_id == self._oldest_id, oldest_id
        if not (expected or self._is_alone):
            return
        batch, read_at = await self._read(None if self._is_alone else list(expected))
        is_finished = await self._relay(batch, read_at)
        seen = {each.transaction_id for each in batch.requests}
        for id, until in expected.items() if is_finished else ():
            if (id in seen or until <= began) and self._expected[id] == until:
                del self._expected[id]
        if not is_finished or len(expected) == statements.ROWS_PER_BATCH:
            self._must_look.set()

    async def _read(self, transaction_ids: list[str] | None) -> tuple[Batch, int]:
        if not self._is_owner:
            await self._claim()
        batch, read_at = await super()._read(transaction_ids)
        if batch.requests and batch.owner != self._database_id:
            await self._claim()
        return batch, read_at

    async def _claim(self) -> None:
        """Raises unless the outbox is this database's, or was nobody's and now is."""
        self._is_owner = False
        owner = await self._execute(statements.read_owner)
        if owner is None:
            try:
                await self._execute(statements.set_owner, owner := self._database_id, replace=False)
            except StorageError:
                if (owner := await self._execute(statements.read_owner)) is None:  # or another was quicker
                    raise
        if owner != self._database_id:
            raise _NotOurs(
                f"the outbox belongs to another flowlane database ({owner}), whose requests this one would swallow. "
                "Open that database, or leave out the outbox. To move it here on purpose, stop the other's engines "
                f"and call outbox.move_to({self._database_id!r})"
            )
        self._is_owner = True

    async def _sweep_if_due(self) -> None:
        scheduler = self._scheduler()
        if (now := scheduler.now_ms()) < self._sweep_at:
            return
        await self._claim()
        self._sweep_at, cutoff = now + _SWEEP_MS, now - requests.KEPT_MS
        while old := await erasure.old_requests(scheduler.store, cutoff):
            pending = await self._execute(statements.pending_among, list(old.values()))
            await scheduler.submit(requests.erase, [key for key, id in old.items() if id not in pending])
            if pending:  # relaying comes first
                break
        job_keys = [0]
        while job_keys := await self._execute(statements.jobs_not_known_ended, job_keys[-1]):
            if ended := sorted(set(job_keys) - await erasure.open_jobs(scheduler.store, job_keys)):
                await self._execute(statements.mark_jobs_ended, ended, scheduler.now_ms())
        while await self._execute(statements.remove_old_results, cutoff):
            pass
