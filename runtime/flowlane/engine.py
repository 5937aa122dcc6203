"""The engine: its settings, its workers, and its opening and closing. The calls are in `calls`."""

import asyncio
import contextvars
import os
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from datetime import datetime
from types import TracebackType
from typing import Self

from flowlane import arguments, views
from flowlane.arguments import Duration
from flowlane.calls.deployments import DeploymentCalls
from flowlane.calls.diagnosis import DiagnosisCalls
from flowlane.calls.instances import InstanceCalls
from flowlane.calls.jobs import JobCalls
from flowlane.calls.messages import MessageCalls
from flowlane.calls.repair import RepairCalls
from flowlane.calls.upkeep import UpkeepCalls
from flowlane.calls.user_tasks import UserTaskCalls
from flowlane.clock import Clock, to_datetime
from flowlane.errors import EngineUnavailable, Rejected
from flowlane.hosting import HandlerHost
from flowlane.limits import Limits
from flowlane.scheduler.scheduler import Scheduler
from flowlane.store import create_store
from flowlane.workers.registry import Middleware, Worker
from flowlane.workers.runner import Runner, current_run

_EVENTS_PER_READ = 1000


class Engine(
    DeploymentCalls,
    InstanceCalls,
    MessageCalls,
    JobCalls,
    UserTaskCalls,
    RepairCalls,
    DiagnosisCalls,
    UpkeepCalls,
    HandlerHost,
):
    """Runs BPMN processes on a database: a path, ":memory:" or a postgresql:// URL.

    Making one does no I/O. `async with engine:` opens it and resumes whatever was under way. A call returns when the
    instances that it moved have reached a wait, and all of that is durable. On leaving, handlers get `grace` to
    finish; then they are cancelled and their jobs are given back. With a `retention`, what has been over for that
    long is pruned in the background.
    """

    def __init__(
        self,
        database: str | os.PathLike[str],
        *,
        clock: Clock | None = None,
        run_workers: bool = True,
        middleware: Iterable[Middleware] = (),
        retention: Duration | None = None,
        limits: Limits | None = None,
        grace: Duration = 5,
    ) -> None:
        HandlerHost.__init__(self, middleware)
        if limits is not None and not isinstance(limits, Limits):
            raise TypeError(f"limits must be a Limits, as in Limits(iterations=1000), not {type(limits).__name__}")
        if clock is not None and not callable(getattr(clock, "now", None)):
            raise TypeError("the clock must have a method now() that gives a datetime with a time zone")
        self.limits = limits or Limits()
        self._database = os.fspath(database)
        if not self._database:
            raise ValueError('the database must be a path, ":memory:" or a postgresql:// URL, not an empty string')
        self._clock = clock
        self._run_workers = run_workers
        self._retention_ms = None if retention is None else arguments.milliseconds(retention, "retention")
        if self._retention_ms is not None and self._retention_ms < 0:
            raise arguments.invalid("retention must not be negative")
        self._grace_seconds = arguments.seconds(grace, "grace")
        self._runner: Runner | None = None
        self._task: asyncio.Task[None] | None = None
        self._leaving = asyncio.Event()

    @property
    def is_saturated(self) -> bool:
        """Whether the limit `queued_commands` is reached, so that a server had better turn requests away."""
        return self._scheduler.is_saturated

    def now(self) -> datetime:
        """The time by which the engine goes."""
        return to_datetime(self._scheduler.now_ms())

    async def settle(self) -> None:
        """Returns when nothing is left to do at the clock's present time, registered handlers included."""
        if (run := current_run.get()) and run.is_on(self._scheduler):
            raise Rejected("INVALID_STATE", "a handler cannot call settle(), which would wait for that very handler")
        await self._scheduler.settle()
        if self._retention_ms is not None:
            await self._prune(self._retention_ms)

    async def events(
        self, instance_key: int | None = None, *, after: int | None = None, follow: bool = True
    ) -> AsyncIterator["views.Event"]:
        """Follows committed history, whichever process wrote it: from its beginning, or after a `position`.

        With an instance's key it ends after that instance's last event. Otherwise it goes on until the engine closes.
        Without `follow` it also ends as soon as it has caught up.
        """
        scheduler = self._scheduler
        scheduler.check_usable()
        try:
            while True:
                scheduler.check_usable()  # the engine may have been closed and opened again since
                with scheduler.committer.committed.next() as committed:
                    is_last = not follow
                    if instance_key is not None:
                        is_last |= (await self.query.instance(instance_key)).state != "ACTIVE"
                    events = await self.query._events(instance_key, _EVENTS_PER_READ, after)
                    if not events:
                        if is_last:
                            return
                        await committed
                for event in events:
                    after = event.position
                    yield event
        except EngineUnavailable as error:
            if error.__cause__ is not None or not follow:
                raise

    async def __aenter__(self) -> Self:
        if self._task is not None:
            raise EngineUnavailable("the engine is open already")
        loop = asyncio.get_running_loop()
        opened: asyncio.Future[None] = loop.create_future()
        self._leaving = asyncio.Event()
        # A task of its own, so that the caller's cancel scopes and exceptions never meet the engine's.
        context = contextvars.copy_context()
        context.run(current_run.set, None)
        self._task = loop.create_task(self._serve(opened), name="flowlane", context=context)
        try:
            await asyncio.shield(opened)
        except BaseException:
            await self._close()
            raise
        return self

    async def __aexit__(
        self, type: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self._running is not None and self._running.loop is not asyncio.get_running_loop():
            self._running.check_usable()
        try:
            if self._runner is not None:
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._grace_seconds):
                        await self._runner.finish()
        finally:
            await self._close()

    async def _close(self) -> None:
        from anyio import CancelScope  # slow to import, and not needed before now

        self._leaving.set()
        if self._task is not None:
            with CancelScope(shield=True):
                await asyncio.shield(self._task)

    async def _serve(self, opened: asyncio.Future[None]) -> None:
        store = None
        try:
            opening = create_store(self._database, self.limits)
            await opening.open()
            store = opening
            self._file = os.path.abspath(self._database) if os.path.isfile(self._database) else None
            scheduler = Scheduler(store, self._clock, self.limits)
            await scheduler.committer.catch_up()
            self._running = scheduler
            runner = self._runner = Runner(scheduler, self.limits, self._middleware, self._provided)
            for worker in self._workers._all() if self._run_workers else ():
                runner.add(worker)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(scheduler.run())
                retention_ms = self._retention_ms
                pruning = None if retention_ms is None else tasks.create_task(self._keep_pruning(retention_ms))
                opened.set_result(None)
                await self._leaving.wait()
                if pruning is not None:
                    pruning.cancel()
                await runner.abort()
                scheduler.stop()
        except Exception as error:
            if opened.done():
                raise
            opened.set_exception(error)
        finally:
            self._running = self._runner = None
            opened.cancel()
            if store is not None:
                await store.close()
            self._task = None

    @property
    def _scheduler(self) -> Scheduler:
        if self._running is not None:
            return self._running
        host = self._engine_of_handler()
        return super()._scheduler if host is None else host._scheduler

    def _add(self, worker: Worker) -> None:
        is_new = worker.type not in self._workers.job_types
        self._workers._add(worker)
        if is_new and self._runner is not None and self._run_workers:
            self._runner.add(worker)
