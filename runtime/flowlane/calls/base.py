"""What every group of calls needs from the engine. The groups hold no state."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from flowlane import arguments
from flowlane.limits import Limits
from flowlane.scheduler.scheduler import Scheduler
from flowlane.upkeep import Upkeep
from flowlane.workers.hosting import HandlerHost
from flowlane.workers.runner import Runner

if TYPE_CHECKING:
    from flowlane.diagnosis.subjects import Models
    from flowlane.query import Database, Query


class Parts(NamedTuple):
    """What an engine owns while it is open."""

    scheduler: Scheduler
    runner: Runner
    upkeep: Upkeep
    diagnosed_models: "Models"


class Calls(HandlerHost):
    limits: Limits
    query: "Query"
    _relays: "list[Any]"

    @property
    def _parts(self) -> Parts:
        raise NotImplementedError

    @property
    def _scheduler(self) -> Scheduler:
        return self._parts.scheduler

    def _open_database(self) -> "Database":
        from flowlane.query import Database

        scheduler = self._scheduler
        scheduler.check_usable()
        scheduler.check_keys()
        return Database(scheduler.store, scheduler.now_ms, scheduler.limits, scheduler.keyring is not None)

    def _submit(self, command: Callable[..., Any], *checked_arguments: Any) -> Awaitable[Any]:
        return self._parts.scheduler.submit(command, *checked_arguments)

    async def _document(self, variables: Any) -> dict[str, Any]:
        """Waits for room in the queue first, so the command must be submitted next."""
        if not (scheduler := self._parts.scheduler).has_room:
            await scheduler.wait_for_room()
        return arguments.document(variables, self.limits)
