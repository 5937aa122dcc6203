"""The engine: its settings, its workers, and its opening and closing. The calls are in `calls`."""

import asyncio
import contextvars
import os
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self

import anyio

from flowlane import arguments, views
from flowlane.actors import current_user
from flowlane.arguments import Duration
from flowlane.calls.base import Parts
from flowlane.calls.control import ControlCalls
from flowlane.calls.deployments import DeploymentCalls
from flowlane.calls.diagnosis import DiagnosisCalls
from flowlane.calls.documents import DocumentCalls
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
from flowlane.telemetry import OPEN_ENGINES, given_trace
from flowlane.threads import Inbox
from flowlane.upkeep import Upkeep
from flowlane.workers.hosting import Handlers
from flowlane.workers.registry import Middleware, ThreadMiddleware, Worker
from flowlane.workers.runner import Runner, calling_host, current_run, including_host

if TYPE_CHECKING:
    from flowlane.keyring import Keyring
    from flowlane.outbox.base import BaseOutbox
    from flowlane.outbox.relay import Relay
    from flowlane.query import Query

_EVENTS_PER_READ = 1000


class Engine(
    DeploymentCalls,
    InstanceCalls,
    MessageCalls,
    JobCalls,
    UserTaskCalls,
    DocumentCalls,
    RepairCalls,
    ControlCalls,
    DiagnosisCalls,
    UpkeepCalls,
):
    """Runs BPMN processes on a database: a path, ":memory:" or a postgresql:// URL.

    Making one does no I/O. `async with engine:` opens it and resumes whatever was under way. A call returns when the
    instances that it moved have reached a wait, and all of that is durable. On leaving, handlers get `grace` to
    finish; then they are cancelled and their jobs are given back. With a `retention`, what has been over for that
    long is pruned in the background. With an `outbox`, it relays the requests that the application commits there.
    With `encryption_keys`, the first seals whatever can hold a variable's value, and any of them opens it.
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
        outbox: "BaseOutbox | None" = None,
        thread_middleware: Iterable[ThreadMiddleware] = (),
        encryption_keys: Iterable[str | bytes] | None = None,
    ) -> None:
        if outbox is not None and not hasattr(outbox, "_follow"):
            raise TypeError(f"the outbox must be one of flowlane.contrib, as in Outbox(app_db), not {outbox!r:.60}")
        self.outbox = outbox
        self._handlers = Handlers(middleware, thread_middleware, outbox, self._start_handling)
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
        self._relays: list[Relay] = []
        self._stand_in: Engine | None = None
        self._keyring: Keyring | None = None
        if encryption_keys is not None:
            from flowlane.keyring import keyring_of

            self._keyring = keyring_of(encryption_keys)
        if outbox is not None:
            outbox._follow(self.limits, self._keyring)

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
        """Returns when nothing is left to do at the clock's present time, handlers and the outbox included."""
        scheduler, runner, upkeep, _ = self._parts
        if calling_host() is runner.host:
            raise Rejected("INVALID_STATE", "a handler cannot call settle(), which would wait for that very handler")
        while True:  # handlers can make requests, and requests can make jobs
            activity = [relay.activity for relay in self._relays]
            await scheduler.settle()
            for relay in tuple(self._relays):
                await relay.catch_up()
            if activity == [relay.activity for relay in self._relays]:
                break
        await upkeep.catch_up()

    async def events(
        self, instance_key: int | views.Started | None = None, *, after: int | None = None, follow: bool = True
    ) -> AsyncIterator["views.Event"]:
        """Follows committed history, whichever process wrote it: from its beginning, or after a `position`.

        With an instance's key it ends after that instance's last event. Otherwise it goes on until the engine closes.
        Without `follow` it also ends as soon as it has caught up.
        """
        scheduler = self._scheduler
        scheduler.check_usable()
        instance_key = None if instance_key is None else arguments.instance_key(instance_key)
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

    async def open(self) -> Self:
        """Does what entering `async with` does, unless it is open. For a notebook or a shell."""
        if self._open_parts is None:
            await self.__aenter__()
        return self

    async def close(self) -> None:
        """Does what leaving `async with` does, if it is open. It can be opened again."""
        if calling_host() is self or including_host(self) is not None:
            raise Rejected("INVALID_STATE", "a handler cannot call close(), which would wait for that very handler")
        if self._task is not None:
            await self.__aexit__(None, None, None)

    async def __aenter__(self) -> Self:
        if self._stand_in is not None:
            return self
        if self._task is not None:
            raise EngineUnavailable("the engine is open already")
        loop = asyncio.get_running_loop()
        opened: asyncio.Future[None] = loop.create_future()
        self._leaving = asyncio.Event()
        # The root of all the engine's tasks. It is in no task group, since the caller's cancel scopes and exceptions
        # must never meet the engine's, and since another task may leave the engine than the one that entered it.
        context = contextvars.copy_context()
        context.run(current_run.set, None)
        context.run(given_trace.set, None)
        context.run(current_user.set, None)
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
        store = relay = None
        try:
            opening = create_store(self._database, self.limits)
            await opening.open()
            store = opening
            opened_store: Any = store
            if self._keyring is not None:
                from flowlane.store.sealing import OpeningStore

                opened_store = OpeningStore(store, self._keyring)
            handlers = self._handlers
            scheduler = Scheduler(opened_store, self._clock, self.limits, self._keyring, lambda: handlers.telemetry)
            await scheduler.catch_up()
            runner = Runner(self, scheduler.dispatcher, self.limits)
            upkeep = Upkeep(scheduler, store, self._database, self._retention_ms)
            if self.outbox is not None:
                from flowlane.outbox.relay import BackgroundRelay

                self._relays.append(relay := BackgroundRelay(self.outbox, scheduler))
                await relay.open()
            self._open_parts = Parts(scheduler, runner, upkeep, {})
            OPEN_ENGINES.add(self)
            for worker in self._handlers.workers._all():
                self._start_handling(worker)
            async with anyio.create_task_group() as scheduling:
                scheduling.start_soon(scheduler.run)
                async with anyio.create_task_group() as background:
                    background.start_soon(upkeep.keep_pruning)
                    background.start_soon(upkeep.keep_tidying)
                    for task in (relay.keep_relaying, relay.keep_sweeping) if relay else ():
                        background.start_soon(task)
                    opened.set_result(None)
                    await self._leaving.wait()
                    if relay:
                        await relay.finish()
                    background.cancel_scope.cancel()
                await runner.abort()
                scheduler.stop()
        except Exception as error:
            if opened.done():
                raise
            opened.set_exception(error)
        finally:
            self._open_parts = None
            OPEN_ENGINES.discard(self)
            opened.cancel()
            if relay is not None:
                self._relays.remove(relay)
                await relay.close()
            if store is not None:
                await store.close()
            self._task = None

    @property
    def _parts(self) -> Parts:
        if self._open_parts is not None:
            return self._open_parts
        if self._stand_in is not None:
            return self._stand_in._parts
        if isinstance(host := including_host(self), Engine) and host._open_parts is not None:
            return host._open_parts
        raise EngineUnavailable("the engine is not open. Use it inside `async with engine:`, or await its open()")

    @contextmanager
    def _relaying_for_test(self, outbox: "BaseOutbox") -> Iterator[None]:
        """Meanwhile, `settle` takes the requests that this process writes, and no others. Nor do others take those."""
        from flowlane.outbox.base import new_id
        from flowlane.outbox.relay import Relay

        handlers, before = self._handlers, (self._handlers.outbox, outbox._test_run)
        handlers.outbox, outbox._test_run = outbox, new_id()
        self._relays.append(relay := Relay(outbox, lambda: self._scheduler, handlers.in_thread, outbox._test_run))
        try:
            yield
        finally:
            self._relays.remove(relay)
            handlers.outbox, outbox._test_run = before

    def _inbox_during(self, call: str) -> Inbox | None:
        """Gives the work that a thread should do while it waits in this call, which only a test has."""
        return None

    def _start_handling(self, worker: Worker) -> None:
        if self._open_parts is not None and self._run_workers:
            self._check_outbox(worker)
            self._open_parts.runner.add(worker)
