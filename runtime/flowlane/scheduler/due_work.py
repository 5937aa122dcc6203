"""The work that nobody asks for: timers that are due, and roots that wait for their next turn or for a signal."""

from collections.abc import Sequence

from flowlane.clock import NEVER
from flowlane.core import signals
from flowlane.core.catalog import Catalog
from flowlane.core.commands import deployments, instances
from flowlane.core.context import Context, Damaged
from flowlane.core.lookups import Due
from flowlane.errors import InternalError
from flowlane.scheduler.command import Command
from flowlane.scheduler.logs import logger
from flowlane.scheduler.quarantine import Quarantine
from flowlane.scheduler.shares import Shares
from flowlane.store.answers import due_work_selects, signal_work_selects
from flowlane.store.interface import Store
from flowlane.store.sql import Row
from flowlane.store.summary import ForeignCommits, Summary

_TIMERS_PER_ROUND = 128
_TURNS_PER_ROUND = 4
QUEUES = _TIMERS, _TURNS, _RECEIVERS = "\0timers", "\0turns", "\0receivers"  # beside those of the job types


class DueWork:
    def __init__(self, shares: Shares, quarantine: Quarantine) -> None:
        self._shares = shares
        self._quarantine = quarantine
        self._look_at = 0  # the database has nothing due before this time, as far as we know
        self._collected_at = 0
        self.has_stored_signals = False  # that roots have yet to take, other than those set aside
        self._set_aside: set[int] = set()  # roots whose work has met a bug, and would block the others' for ever

    def due_at(self, catalog: Catalog) -> int:
        earliest = self._look_at
        for key, timer in catalog.start_timers.items():
            if timer.due_at < earliest and key not in self._set_aside:
                earliest = timer.due_at
        return earliest

    def look_again(self, at: int | None = 0) -> None:
        if at is not None and at < self._look_at:
            self._look_at = at

    def on_commit(self, ctx: Context, summary: Summary) -> None:
        # If the clock was set back since timers were collected for this round, it has found them not yet due.
        self.look_again(0 if ctx.now < self._collected_at else summary.due_at)
        self.has_stored_signals |= summary.stores_signal

    def on_foreign_commits(self, commits: ForeignCommits) -> None:
        self.look_again(0 if commits.roots is None else commits.summary.due_at)
        self.has_stored_signals |= commits.summary.stores_signal

    def set_aside_failed(self, commands: Sequence[Command]) -> None:
        for command in commands:
            if command.root_key is not None and command.error is not None:
                if isinstance(command.error, InternalError) and not isinstance(command.error, Damaged):
                    logger.error(
                        "the timers and steps of %d are set aside until the engine reopens",
                        command.root_key,
                        extra={"instance_key": command.root_key},
                    )
                    self._set_aside.add(command.root_key)
                self.look_again()

    async def collect(self, store: Store, catalog: Catalog, now: int) -> list[Command]:
        timed = [
            (timer.due_at, Command(deployments.fire_start_timer, (key,), root_key=key))
            for key, timer in catalog.start_timers.items()
            if timer.due_at <= now and key not in self._set_aside
        ]
        others: list[Command] = []
        self._collected_at = now
        if self._look_at <= now:
            excepted, width = self._set_aside | self._quarantine.errors.keys(), self._shares.width
            depths = (_TIMERS_PER_ROUND * width(_TIMERS), _TURNS_PER_ROUND * width(_TURNS))
            timers, turns, signal = await store.fetch(due_work_selects(*depths, excepted))
            stage = signals.roots_per_stage(signal[0][0] if signal else 0)
            depth = stage * width(_RECEIVERS)
            receivers, finished = await store.fetch(signal_work_selects(depth, excepted)) if signal else ([], [])

            self.has_stored_signals = bool(receivers)
            due = [timer for timer in timers if timer[2] <= now]
            self._look_at = timers[len(due)][2] if len(due) < len(timers) else NEVER
            if receivers:  # before any timer or turn, whose root may be waiting for just that
                waiting = self._batch_of(_RECEIVERS, receivers, stage)
            else:
                for key, root, at, _ in self._batch_of(_TIMERS, due, _TIMERS_PER_ROUND):
                    timed.append((at, Command(instances.fire_timer, (key, root), root_key=root)))
                waiting = self._batch_of(_TURNS, turns, _TURNS_PER_ROUND)
            others = [Command(instances.take_turn, (root,), root_key=root) for _, root, *_ in waiting]
            others += [Command(signals.forget, (key,)) for (key,) in finished]
        timed.sort(key=lambda pair: pair[0])
        return [command for _, command in timed] + others

    def _batch_of(self, queue: str, rows: Sequence[Row], count: int) -> list[Due]:
        is_full = len(rows) >= count
        ours = self._shares.ours(queue, [Due(*row) for row in rows], count)
        if ours and is_full:
            self.look_again()
        return ours[:count]
