"""One attempt at a round: from its commands, through the steps that they set off, to the rows that it would write."""

import asyncio
from collections.abc import Sequence
from time import perf_counter

import anyio

from flowlane.core import agenda
from flowlane.core.commands import requests
from flowlane.core.context import AfterSignals, Context, Deferred, Paused
from flowlane.core.crashes import Crashes
from flowlane.core.state import Root
from flowlane.core.variables import forecast_correlation_keys
from flowlane.errors import InternalError, Rejected
from flowlane.scheduler.command import Command
from flowlane.scheduler.dispatcher import Assignment, Dispatcher
from flowlane.scheduler.lookups import Lookups
from flowlane.store.interface import Commit, Overlong
from flowlane.store.saving import build_commit
from flowlane_mappings.feel.run import METER

# The host's event loop gets its turn after this long, which is checked after this many steps.
_SLICE_SECONDS = 0.002
_SLICE_STEPS = 64
# Turning this many into rows takes long enough that the host's event loop should get a turn first.
_RECORDS_WORTH_A_BREAK = 100
# Once callers' commands have set off this many steps, the rest wait for the next round. Due work has as many again.
_STEPS_PER_ROUND = 5_000


class Round:
    """It changes cached roots in place and writes nothing. So the scheduler must either commit it or discard it."""

    commit: Commit  # once it has been played

    def __init__(self, ctx: Context, lookups: Lookups, crashes: Crashes | None) -> None:
        self.ctx = ctx
        self.lookups = lookups
        self.assignment = Assignment()
        self.deferred: list[Command] = []  # they have changed nothing, and have no answer
        self.after_signals: list[Command] = []  # likewise
        self.is_played = False
        self._crashes = crashes
        self._earlier_commit: anyio.Event | None = None
        self._slice_ends = perf_counter() + _SLICE_SECONDS

    def keep_clear_of(self, earlier: "Round", is_committed: anyio.Event) -> None:
        """Makes this round wait for the event before it touches the earlier round's roots, or the database."""
        self.ctx.uncommitted_roots, self._earlier_commit = earlier.ctx.roots, is_committed
        requests.pass_on_answers(earlier.ctx, self.ctx)

    async def play(self, commands: Sequence[Command], dispatcher: Dispatcher | None) -> None:
        """With a dispatcher, jobs are leased too: stored ones first, and new ones in the commit that creates them."""
        ctx = self.ctx
        metering = METER.set(ctx.charge_evaluation)
        try:
            if dispatcher is not None:
                dispatcher.prefetch(ctx)
            self.deferred = await self._run(commands)
            if dispatcher is not None:
                if looks := dispatcher.lease_stored_jobs(ctx, self.assignment):
                    await self._run(looks)
                dispatcher.lease_new_jobs(ctx, self.assignment)
        finally:
            METER.reset(metering)
        if self.after_signals:
            self.after_signals.sort(key=commands.index)
        if self._crashes is not None:
            self._crashes.raise_if_any()
        if len(ctx.dirty) > _RECORDS_WORTH_A_BREAK:
            await asyncio.sleep(0)
        forecast_correlation_keys(ctx)
        self.commit = build_commit(ctx)
        self.is_played = True

    async def _run(self, given: Sequence[Command]) -> list[Command]:
        """Takes each command's steps before the next command, unless they pause. Gives those that are deferred."""
        ctx, commands = self.ctx, given
        paused_roots: list[Root] = []
        deferred: set[Command] = set()
        while commands or paused_roots:
            ctx.runnable.extend(paused_roots)
            paused_roots = []
            paused_commands = []
            spent = [0, 0]  # by callers' commands and by due work; anew, or those that have paused could starve
            while not self._take_steps(paused_roots):
                await self._give_way()
            for command in commands:
                is_due_work, before = command.root_key is not None, ctx.steps_spent
                if spent[is_due_work] >= _STEPS_PER_ROUND:
                    deferred.add(command)
                    continue
                ctx.cause = command
                try:
                    command.result, command.error = self._call(command), None
                except Paused:
                    paused_commands.append(command)
                except AfterSignals:
                    self.after_signals.append(command)
                except Deferred as refusal:
                    # The first of each kind must go on, however large its root.
                    first = next(each for each in given if (each.root_key is not None) is is_due_work)
                    if command is first and refusal.root_key not in ctx.changes.unloaded_roots:
                        await self.lookups.load_whole([refusal.root_key])
                        paused_commands.append(command)
                    else:
                        deferred.add(command)
                except (Rejected, InternalError, Overlong) as refusal:
                    command.result, command.error = None, refusal.with_traceback(None)
                while not self._take_steps(paused_roots):
                    await self._give_way()
                spent[is_due_work] += ctx.steps_spent - before
            commands = paused_commands
            if commands or paused_roots:
                await self._fetch_what_is_missing()
        return [command for command in given if command in deferred] if deferred else []

    def _call(self, command: Command) -> object:
        """A command that pauses or is refused must have changed nothing. The simulator checks that here."""
        return command.run(self.ctx, *command.arguments)

    async def _fetch_what_is_missing(self) -> None:
        ctx = self.ctx
        if self._earlier_commit is not None:
            await self._earlier_commit.wait()
            self._earlier_commit, ctx.uncommitted_roots = None, ()
        if ctx.wanted:
            await self.lookups.answer()
        self._slice_ends = perf_counter() + _SLICE_SECONDS

    def _take_steps(self, paused: list[Root]) -> bool:
        """False if the slice of time is over first."""
        ctx, runnable = self.ctx, self.ctx.runnable
        while perf_counter() < self._slice_ends:
            if not runnable:
                return True
            root = runnable.popleft()
            try:
                agenda.advance(ctx, root, _SLICE_STEPS, self._crashes)
            except Paused:
                paused.append(root)
            else:
                if root.busy:
                    runnable.appendleft(root)
            if not runnable:
                return True
        return False

    async def _give_way(self) -> None:
        await asyncio.sleep(0)
        self._slice_ends = perf_counter() + _SLICE_SECONDS
