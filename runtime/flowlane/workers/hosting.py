"""The handlers that an engine owns, and the public methods that add to them."""

from collections.abc import Callable, Iterable
from typing import Any

from flowlane.workers.registry import Middleware, Worker, WorkerDecorator, Workers


class Handlers:
    def __init__(self, middleware: Iterable[Middleware], on_added: Callable[[Worker], None] | None = None) -> None:
        self.workers = Workers()
        self.provided: dict[Any, Any] = {}
        self.middleware = list(middleware)
        self.included: set[Handlers] = set()  # of other engines, directly or through a third
        self._on_added = on_added

    def add(self, worker: Worker) -> None:
        is_new = worker.type not in self.workers.job_types
        self.workers._add(worker)
        if is_new and self._on_added:
            self._on_added(worker)

    def include(self, other: "Handlers") -> None:
        for type, value in tuple(other.provided.items()):
            self.provided.setdefault(type, value)
        self.middleware += [each for each in other.middleware if each not in self.middleware]
        self.included = self.included | other.included | {other}
        for worker in other.workers._all():
            self.add(worker)


class HandlerHost(WorkerDecorator):
    """What `Engine` and `BlockingEngine` have in common."""

    _handlers: Handlers

    def include(self, workers: "Workers | HandlerHost") -> None:
        """Adds handlers, before or after the engine opens.

        Of another engine it also takes the middleware and the provided values. While that engine is closed, the calls
        that its handlers make on it come to this one.
        """
        if isinstance(workers, HandlerHost):
            self._handlers.include(workers._handlers)
        elif isinstance(workers, Workers):
            for worker in workers._all():
                self._handlers.add(worker)
        else:
            raise TypeError(f"include() takes a Workers or an engine, not {workers!r:.60}")

    def provide(self, type: Any, value: Any) -> None:
        """Gives the value to every handler parameter that is annotated with the type."""
        self._handlers.provided[type] = value

    @property
    def job_types(self) -> frozenset[str]:
        """Those that have a handler."""
        return self._handlers.workers.job_types

    def _add(self, worker: Worker) -> None:
        self._handlers.add(worker)
