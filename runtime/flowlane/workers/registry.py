"""Handlers as users declare them."""

import inspect
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any, TypeVar

from msgspec import Struct

from flowlane import arguments
from flowlane.arguments import Duration
from flowlane.errors import Rejected
from flowlane.views.job import Job
from flowlane.workers.parameters import Parameters

Handler = TypeVar("Handler", bound=Callable[..., Any])
Middleware = Callable[[Job, Callable[[Job], Awaitable[Any]]], Awaitable[Any]]
ThreadMiddleware = Callable[[Job, Callable[[Job], Any]], Any]

DEFAULT_CONCURRENCY = 32
DEFAULT_LEASE_SECONDS = 30
DEFAULT_BACKOFF_SECONDS = 1


class Worker(Struct, frozen=True):
    type: str
    handler: Callable[..., Any]
    parameters: Parameters
    concurrency: int | None
    timeout_seconds: float | None
    lease_ms: int
    backoff_ms: int
    is_transactional: bool
    replaces: bool

    @property
    def is_async(self) -> bool:
        return inspect.iscoroutinefunction(self.handler) or inspect.iscoroutinefunction(type(self.handler).__call__)

    @property
    def name(self) -> str:
        return str(getattr(self.handler, "__qualname__", self.handler))


class WorkerDecorator:
    def worker(
        self,
        type: str,
        *,
        concurrency: int | None = None,
        timeout: Duration | None = None,
        lease: Duration = DEFAULT_LEASE_SECONDS,
        backoff: Duration = DEFAULT_BACKOFF_SECONDS,
        transactional: bool = False,
        replace: bool = False,
    ) -> Callable[[Handler], Handler]:
        """Makes the decorated function the handler of this job type, and leaves it callable as it was.

        `concurrency` bounds the calls under way at once, by default to 32, and `timeout` how long each may take.
        `lease` is how soon the jobs of a dead process come back. `backoff` is the pause after a first failure, and
        doubles with each. A `transactional` handler's writes to the database of the engine's outbox happen once.
        With `replace`, it takes the place of any handler that the type has.
        """
        if callable(type):
            raise TypeError('the decorator needs the job type, as in @engine.worker("reserve-stock")')
        try:
            job_type = arguments.text(type, "the job type")
            settings = (
                None if concurrency is None else arguments.whole_number(concurrency, "concurrency", least=1),
                None if timeout is None else arguments.seconds(timeout, "timeout", positive=True),
                arguments.milliseconds(lease, "lease", positive=True),
                arguments.milliseconds(backoff, "backoff"),
            )
        except Rejected as refusal:
            raise ValueError(str(refusal)) from None

        def register(handler: Handler) -> Handler:
            # Postponed annotations may name classes that are local to the function that declares the handler.
            local_names: Mapping[str, Any] = sys._getframe(1).f_locals
            self._add(Worker(job_type, handler, Parameters(handler, local_names), *settings, transactional, replace))
            return handler

        return register

    def _add(self, worker: Worker) -> None:
        raise NotImplementedError


class Workers(WorkerDecorator):
    """A set of handlers, for modules that have no engine. `engine.include(workers)` adds them."""

    def __init__(self) -> None:
        self._by_type: dict[str, Worker] = {}
        self._inbound: dict[str, Any] = {}  # the inbound connectors that are on, by type, for a server to run

    @property
    def job_types(self) -> frozenset[str]:
        return frozenset(self._by_type)

    def _add(self, worker: Worker) -> None:
        other = self._by_type.get(worker.type)
        if other is worker:
            return
        if other is not None and not worker.replaces:
            raise ValueError(
                f"the job type {worker.type!r} already has the handler {other.name}. A type can have only one. "
                "To put this one in its place, as in a notebook's cell that is run again, pass replace=True"
            )
        self._by_type[worker.type] = worker

    def _all(self) -> Iterator[Worker]:
        return iter(tuple(self._by_type.values()))
