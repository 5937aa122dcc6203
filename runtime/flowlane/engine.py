"""The engine: its settings, its workers, and its opening and closing. The calls are in `calls`."""

import asyncio
import contextvars
import os
from collections.abc import AsyncIterator, Iterable
from datetime import datetime
from functools import cached_property
from types import TracebackType
from typing import TYPE_CHECKING, Self

import anyio

from flowlane import arguments, views
from flowlane.arguments import Duration
from flowlane.calls.base import Parts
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
from flowlane.limits import Limits
from flowlane.scheduler.scheduler import Scheduler
from flowlane.store import create_store
from flowlane.upkeep import Upkeep
from flowlane.workers.hosting import Handlers
from flowlane.workers.registry import Middleware, Worker
from flowlane.workers.runner import Runner, calling_host, current_run, including_host

if TYPE_CHECKING:
    from flowlane.query import Query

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
        self._handlers = Handlers(middleware, self._start_handling)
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
        self._open_parts: Parts | None = None
        self._task: asyncio.Task[None] | None = None
        self._leaving = asyncio.Event()

    @cached_property
    def query(self) -> "Query":  # type: ignore[override]
        """Reads what is committed."""
        from flowlane.query import Query  # much code, which a program that only runs instances need not load

        return Query(self._open_database)

    @property
    def is_saturated(self) -> bool:
        """Whether the limit `queued_commands` is reached, so that a server had better turn requests away."""
        return self._scheduler.is_saturated

    def now(self) -> datetime:
        """The time by which the engine goes."""
        return to_datetime(self._scheduler.now_ms())

    async def settle(self) -> None:
        """Returns when nothing is left to do at the clock's present time, registered handlers included."""
        scheduler, runner, upkeep, _ = self._parts
        if calling_host() is runner.host:
            raise Rejected("INVALID_STATE", "a handler cannot call settle(), which would wait for that very handler")
        await scheduler.settle()
        await upkeep.catch_up()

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
                committed = scheduler.next_commit()
                is_last = not follow
                if instance_key is not None:
                    is_last |= (await self.query.instance(instance_key)).state != "ACTIVE"
                events = await self.query._events(instance_key, _EVENTS_PER_READ, after)
                if not events:
                    if is_last:
                        return
                    await committed.wait()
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
        # The root of all the engine's tasks. It is in no task group, since the caller's cancel scopes and exceptions
        # must never meet the engine's, and since another task may leave the engine than the one that entered it.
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
        parts = self._open_parts
        if parts is not None and parts.scheduler.loop is not asyncio.get_running_loop():
            parts.scheduler.check_usable()
        try:
            if parts is not None:
                await parts.runner.finish(self._grace_seconds)
        finally:
            await self._close()

    async def _close(self) -> None:
        self._leaving.set()
        if self._task is not None:
            with anyio.CancelScope(shield=True):
                await asyncio.shield(self._task)

    async def _serve(self, opened: asyncio.Future[None]) -> None:
        store = None
        try:
            opening = create_store(self._database, self.limits)
            await opening.open()
            store = opening
            scheduler = Scheduler(store, self._clock, self.limits)
            await scheduler.catch_up()
            runner = Runner(self, scheduler.dispatcher, self.limits)
            upkeep = Upkeep(scheduler, self._database, self._retention_ms)
            self._open_parts = Parts(scheduler, runner, upkeep, {})
            for worker in self._handlers.workers._all():
                self._start_handling(worker)
            async with anyio.create_task_group() as scheduling:
                scheduling.start_soon(scheduler.run)
                async with anyio.create_task_group() as background:
                    background.start_soon(upkeep.keep_pruning)
                    background.start_soon(upkeep.keep_compacting)
                    opened.set_result(None)
                    await self._leaving.wait()
                    background.cancel_scope.cancel()
                await runner.abort()
                scheduler.stop()
        except Exception as error:
            if opened.done():
                raise
            opened.set_exception(error)
        finally:
            self._open_parts = None
            opened.cancel()
            if store is not None:
                await store.close()
            self._task = None

    @property
    def _parts(self) -> Parts:
        if self._open_parts is not None:
            return self._open_parts
        if isinstance(host := including_host(self), Engine) and host._open_parts is not None:
            return host._open_parts
        raise EngineUnavailable("the engine is not open. Use it inside `async with engine:`")

    def _start_handling(self, worker: Worker) -> None:
        if self._open_parts is not None and self._run_workers:
            self._open_parts.runner.add(worker)
