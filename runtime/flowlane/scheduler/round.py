"""Runs commands, and the steps that they set off, until all are done. It writes nothing."""

import asyncio
from collections.abc import Awaitable, Mapping, Sequence
from time import perf_counter

from flowlane.core import agenda
from flowlane.core.context import Context, Paused
from flowlane.core.state import Root
from flowlane.errors import InternalError, Rejected
from flowlane.scheduler.answering import answer
from flowlane.scheduler.cache import Cache
from flowlane.scheduler.command import Command
from flowlane.store.interface import Store

# The host's event loop gets its turn after this long, which is checked after this many steps.
_SLICE_SECONDS = 0.002
_SLICE_STEPS = 64


class Round:
    def __init__(
        self,
        ctx: Context,
        store: Store,
        cache: Cache,
        crashed: Mapping[agenda.StepName, str],
        earlier: Awaitable[None] | None,
    ) -> None:
        """`earlier` is the end of a round that is still being committed, if there is one."""
        self._earlier = earlier
        self._ctx = ctx
        self._store = store
        self._cache = cache
        self._crashed = crashed
        self._slice_ends = perf_counter() + _SLICE_SECONDS

    async def play(self, commands: Sequence[Command]) -> None:
        """Each command's steps are taken before the next command, unless they pause."""
        ctx = self._ctx
        paused_roots: list[Root] = []
        while commands or paused_roots:
            ctx.runnable.extend(paused_roots)
            paused_roots = []
            paused_commands = []
            while not self._take_steps(paused_roots):
                await self._give_way()
            for command in commands:
                ctx.cause = command
                try:
                    command.result, command.error = command.run(ctx, *command.arguments), None
                except Paused:
                    paused_commands.append(command)
                except (Rejected, InternalError) as refusal:
                    command.result, command.error = None, refusal.with_traceback(None)
                while not self._take_steps(paused_roots):
                    await self._give_way()
            commands = paused_commands
            if commands or paused_roots:
                await self._fetch_what_is_missing()

    async def _fetch_what_is_missing(self) -> None:
        ctx = self._ctx
        if self._earlier is not None:
            await self._earlier
            self._earlier, ctx.unsettled_roots = None, ()
        if ctx.wanted:
            await answer(ctx, self._store, self._cache)
        self._slice_ends = perf_counter() + _SLICE_SECONDS

    def _take_steps(self, paused: list[Root]) -> bool:
        """False if the slice of time is over first."""
        ctx, runnable = self._ctx, self._ctx.runnable
        while perf_counter() < self._slice_ends:
            if not runnable:
                return True
            root = runnable.popleft()
            try:
                agenda.advance(ctx, root, _SLICE_STEPS, self._crashed)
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
