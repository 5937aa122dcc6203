"""What every group of calls builds on."""

import asyncio
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from flowlane import arguments
from flowlane.errors import EngineUnavailable
from flowlane.limits import Limits
from flowlane.scheduler.scheduler import Scheduler

if TYPE_CHECKING:
    from flowlane.query import Query


class Calls:
    limits: Limits
    _running: Scheduler | None = None

    @cached_property
    def query(self) -> "Query":
        """Reads what is committed."""
        from flowlane.query import Query  # much code, which a program that only runs instances need not load

        return Query(lambda: self._scheduler)

    @property
    def _scheduler(self) -> Scheduler:
        if self._running is None:
            raise EngineUnavailable("the engine is not open. Use it inside `async with engine:`")
        return self._running

    def _submit(self, command: Callable[..., Any], *checked_arguments: Any) -> asyncio.Future[Any]:
        return self._scheduler.submit(command, *checked_arguments)

    def _document(self, variables: Any) -> dict[str, Any]:
        return arguments.document(variables, self.limits)
