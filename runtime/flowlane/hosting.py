"""What an engine holds for its handlers before it opens, and what one engine takes over from another."""

import weakref
from collections.abc import Iterable
from typing import Any

from flowlane.calls.base import Calls
from flowlane.workers.registry import Middleware, Worker, WorkerDecorator, Workers
from flowlane.workers.runner import current_run


class HandlerHost(WorkerDecorator):
    def __init__(self, middleware: Iterable[Middleware]) -> None:
        self._workers = Workers()
        self._provided: dict[Any, Any] = {}
        self._middleware = list(middleware)
        self._included_by: tuple[weakref.ref[HandlerHost], ...] = ()

    def include(self, workers: "Workers | HandlerHost") -> None:
        """Adds handlers, before or after the engine opens.

        Of another engine it also takes the middleware and the provided values. While that engine is closed, the calls
        that its handlers make on it come to this one.
        """
        if isinstance(workers, HandlerHost):
            for type, value in tuple(workers._provided.items()):
                self._provided.setdefault(type, value)
            self._middleware += [each for each in workers._middleware if each not in self._middleware]
            others = (each for each in workers._included_by if each() not in (None, self))
            workers._included_by = (*others, weakref.ref(self))
            workers = workers._workers
        if not isinstance(workers, Workers):
            raise TypeError(f"include() takes a Workers or an engine, not {workers!r:.60}")
        for worker in workers._all():
            self._add(worker)

    def provide(self, type: Any, value: Any) -> None:
        """Gives the value to every handler parameter that is annotated with the type."""
        self._provided[type] = value

    @property
    def job_types(self) -> frozenset[str]:
        """Those that have a handler."""
        return self._workers.job_types

    def _add(self, worker: Worker) -> None:
        self._workers._add(worker)

    def _engine_of_handler(self) -> Calls | None:
        """The engine that has included this one and runs the handler which is calling, if any."""
        if (run := current_run.get()) is None:
            return None
        for reference in self._included_by:
            host = reference()
            if isinstance(host, Calls) and host._running is not None and run.is_on(host._running):
                return host
            if host is not None and host is not self and (outer := host._engine_of_handler()):
                return outer
        return None
