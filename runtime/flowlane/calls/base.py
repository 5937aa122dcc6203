"""What every group of calls builds on."""

import asyncio
from collections.abc import Callable
from typing import Any

from flowlane import arguments
from flowlane.errors import EngineUnavailable
from flowlane.limits import Limits
from flowlane.query import Query
from flowlane.scheduler.scheduler import Scheduler


class Calls:
    query: Query
    limits: Limits
    _running: Scheduler | None = None

    @property
    def _scheduler(self) -> Scheduler:
        if self._running is None:
            raise EngineUnavailable("the engine is not open. Use it inside `async with engine:`")
        return self._running

    def _submit(self, command: Callable[..., Any], *checked_arguments: Any) -> asyncio.Future[Any]:
        return self._scheduler.submit(command, *checked_arguments)

    def _document(self, variables: Any) -> dict[str, Any]:
        return arguments.document(variables, self.limits)
