"""The handlers that an engine owns, and the public methods that add to them."""

import math
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Any, Protocol

import anyio

from flowlane.telemetry import Telemetry
from flowlane.threads import Inbox
from flowlane.views.job import Job
from flowlane.workers.registry import Middleware, ThreadMiddleware, Worker, WorkerDecorator, Workers

RunInThread = Callable[[Callable[[Job], Any], Job], Awaitable[Any]]


class Transactions(Protocol):
    """What transactional handlers need of an outbox."""

    @property
    def _is_sqlite(self) -> bool: ...

    def _check_handler(self, worker: Worker) -> None: ...

    async def _run_handler(
        self, worker: Worker, job: Job, provided: Mapping[Any, Any], in_thread: RunInThread
    ) -> Any: ...


class StandIn(Protocol):
    """A test engine."""

    def _stand_in_for(self, engine: Any) -> AbstractContextManager[None]: ...


class Handlers:
    def __init__(
        self,
        middleware: Iterable[Middleware],
        thread_middleware: Iterable[ThreadMiddleware],
        outbox: Transactions | None,
        on_added: Callable[[Worker], None] | None = None,
    ) -> None:
        self.workers = Workers()
        self.provided: dict[Any, Any] = {}
        self.middleware = list(middleware)
        self.thread_middleware = list(thread_middleware)
        self.outbox = outbox
        self.telemetry: Telemetry | None = None
        self.included: set[Handlers] = set()  # of other engines, directly or through a third
        self.inbox: Inbox | None = None  # in a blocking test, the test's own thread takes the place of all others
        self._outboxes: dict[str, Transactions] = {}  # of other engines, by the job types that came from them
        self._on_added = on_added

    def add(self, worker: Worker) -> None:
        if self.workers._by_type.get(worker.type) is not worker:
            if worker.is_transactional and (outbox := self.outbox_for(worker)):
                outbox._check_handler(worker)
            self.workers._add(worker)
            if self._on_added:
                self._on_added(worker)

    def include(self, other: "Handlers") -> None:
        for type, value in tuple(other.provided.items()):
            self.provided.setdefault(type, value)
        self.middleware += [each for each in other.middleware if each not in self.middleware]
        self.thread_middleware += [each for each in other.thread_middleware if each not in self.thread_middleware]
        self.telemetry = other.telemetry or self.telemetry
        self.workers._inbound |= other.workers._inbound
        self.included = self.included | other.included | {other}
        for worker in other.workers._all():
            if outbox := other.outbox_for(worker):
                self._outboxes[worker.type] = outbox
            self.add(worker)

    def outbox_for(self, worker: Worker) -> Transactions | None:
        return self._outboxes.get(worker.type, self.outbox)

    def in_thread(self, work: Callable[[], Any]) -> Awaitable[Any]:
        if self.inbox is not None:
            return self.inbox.run(work)
        # The slots bound the threads. A handler that waits for an instance frees its slot, but keeps its thread.
        return anyio.to_thread.run_sync(work, abandon_on_cancel=True, limiter=anyio.CapacityLimiter(math.inf))


def without_outbox(worker: Worker) -> str:
    return (
        f"the handler {worker.name} is transactional, but its engine has no outbox, which names the database. "
        "Pass one, as in Engine(..., outbox=Outbox(app_db))"
    )


class HandlerHost(WorkerDecorator):
    """What `Engine` and `BlockingEngine` have in common."""

    _handlers: Handlers

    def include(self, workers: "Workers | HandlerHost") -> None:
        """Adds handlers, before or after the engine opens.

        Of another engine it also takes the middleware, the provided values and the instrumentation, and its
        transactional handlers keep their database. While that engine is closed, the calls that its handlers make on it
        come to this one.
        """
        if isinstance(workers, HandlerHost):
            self._handlers.include(workers._handlers)
        elif isinstance(workers, Workers):
            self._handlers.workers._inbound |= workers._inbound
            for worker in workers._all():
                self._handlers.add(worker)
        else:
            raise TypeError(f"include() takes a Workers or an engine, not {workers!r:.60}")

    def provide(self, type: Any, value: Any) -> None:
        """Gives the value to every handler parameter that is annotated with the type."""
        self._handlers.provided[type] = value

    def override(self, test_engine: StandIn) -> AbstractContextManager[None]:
        """Within `with`, this engine's calls and its outbox's requests go to the test engine, and it does not open."""
        if not hasattr(test_engine, "_stand_in_for"):
            raise TypeError(f"override() takes a TestEngine or a BlockingTestEngine, not {test_engine!r:.60}")
        return test_engine._stand_in_for(self)

    @property
    def job_types(self) -> frozenset[str]:
        """Those that have a handler."""
        return self._handlers.workers.job_types

    @property
    def _inbound(self) -> Mapping[str, Any]:
        return self._handlers.workers._inbound

    def _add(self, worker: Worker) -> None:
        self._check_outbox(worker)
        self._handlers.add(worker)

    def _check_outbox(self, worker: Worker) -> None:
        if worker.is_transactional and self._handlers.outbox_for(worker) is None:
            raise ValueError(without_outbox(worker))
