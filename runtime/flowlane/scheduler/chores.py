"""The work that nobody asks for: timers that are due, and roots that wait for their next turn."""

from collections.abc import Sequence

from flowlane.clock import NEVER
from flowlane.core.catalog import Catalog
from flowlane.core.commands import deployments, instances
from flowlane.scheduler.command import Command
from flowlane.scheduler.logs import logger
from flowlane.store.answers import due_work_selects
from flowlane.store.interface import Store

_TIMERS_PER_ROUND = 128
_TURNS_PER_ROUND = 4


class Chores:
    def __init__(self) -> None:
        self.look_at = 0  # the database has nothing due before this time, as far as we know
        self.collected_at = 0
        self.set_aside: set[int] = set()  # roots whose chores have met a bug, and would block the others' for ever

    def due_at(self, catalog: Catalog) -> int:
        earliest = self.look_at
        for key, timer in catalog.start_timers.items():
            if timer.due_at < earliest and key not in self.set_aside:
                earliest = timer.due_at
        return earliest

    def look_again(self, at: int = 0) -> None:
        self.look_at = min(self.look_at, at)

    def set_aside_failed(self, commands: Sequence[Command]) -> None:
        for command in commands:
            if command.root_key is not None and command.error is not None:
                logger.error("the timers and steps of %d are set aside until the engine reopens", command.root_key)
                self.set_aside.add(command.root_key)
                self.look_again()

    async def collect(self, store: Store, catalog: Catalog, now: int) -> list[Command]:
        timed = [
            (timer.due_at, Command(deployments.fire_start_timer, (key,), root_key=key))
            for key, timer in catalog.start_timers.items()
            if timer.due_at <= now and key not in self.set_aside
        ]
        turns, self.collected_at = [], now
        if self.look_at <= now:
            selects = due_work_selects(_TIMERS_PER_ROUND, _TURNS_PER_ROUND, self.set_aside, now)
            timers, turns = await store.fetch(selects)
            due = [timer for timer in timers if timer[2] <= now]
            timed += [(at, Command(instances.fire_timer, (key, root), root_key=root)) for key, root, at in due]
            if len(due) < _TIMERS_PER_ROUND and len(turns) < _TURNS_PER_ROUND:
                self.look_at = timers[len(due)][2] if len(due) < len(timers) else NEVER
        timed.sort(key=lambda pair: pair[0])
        resumptions = [Command(instances.resume, (root,), root_key=root) for (root,) in turns]
        return [command for _, command in timed] + resumptions
