"""Takes a batch of commands through one round to its commit, through conflicts and bugs, and then answers them.

Under load, the next round is worked out while the database writes this one. That round leaves this one's roots and
the database alone until this one has been followed up, and is thrown away if this one fails. So the outcome is the
same as if they had run one after the other.
"""

import asyncio
import traceback
from collections.abc import Callable, Sequence
from typing import NamedTuple

from flowlane.core.agenda import StepCrashed, StepName
from flowlane.core.catalog import Catalog
from flowlane.core.context import Context
from flowlane.errors import InternalError, StorageError
from flowlane.limits import Limits
from flowlane.scheduler.attempt import Attempt, attempt
from flowlane.scheduler.cache import Cache
from flowlane.scheduler.chores import Chores
from flowlane.scheduler.command import Command, fail_all
from flowlane.scheduler.handout import Handout
from flowlane.scheduler.logs import log_bug, log_incidents
from flowlane.scheduler.outcomes import Outcomes
from flowlane.scheduler.pulse import Pulse
from flowlane.store import loading
from flowlane.store.interface import Conflict, News, Store

# After a conflict, this many rounds take the lock first, and more for as long as others keep writing in between.
_ROUNDS_UNDER_LOCK = 4
# A smaller round is written sooner than the next could be worked out.
_ROOTS_WORTH_OVERLAPPING = 2


class Batch(NamedTuple):
    commands: Sequence[Command]
    is_whole: bool = True  # not a half in the search for a bug, which hands out no jobs and overlaps with nothing
    prepared: Attempt | None = None


class Committer:
    def __init__(
        self, store: Store, limits: Limits, now: Callable[[], int], take_more: Callable[[], Sequence[Command]]
    ) -> None:
        self.catalog = Catalog()
        self.cache = Cache(limits)
        self.chores = Chores()
        self.handout = Handout()
        self.outcomes = Outcomes()
        self.committed = Pulse()  # by any process
        self.writes = 0  # rounds that changed something
        self.lease_checks: list[Command] = []
        self.has_unread_news = False  # of timers and jobs that others may have made
        self.is_caught_up = False  # whether a commit has shown, since this was reset, that there is no news
        self._store = store
        self._limits = limits
        self._now = now
        self._take_more = take_more
        self._catalog_is_stale = True
        self._rounds_under_lock = 0
        self._next_round: asyncio.Task[Batch] | None = None
        self._followed_up: asyncio.Future[None] | None = None

    async def catch_up(self) -> None:
        if self._store.is_shared:
            self._absorb(await self._store.catch_up())
        await self._refresh_catalog()

    async def run(self, commands: Sequence[Command]) -> None:
        """Answers every command, also those that it takes meanwhile. A `StorageError` is raised as well."""
        batches = [Batch(commands)]
        while batches:
            batch = batches.pop()
            try:
                done, news = await self._commit(batch, batches)
            except StorageError as error:
                self.chores.look_again()
                for failed in [batch, *reversed(batches)]:
                    fail_all(failed.commands, error)
                raise
            except Exception as error:
                batches += self._narrow_down(batch, error)
            else:
                self._follow(done, batch.commands)
                self._absorb(news)
                if self._next_round is not None:
                    batches += await self._take_next_round(may_stand=True)
                else:
                    self._trim()

    async def _commit(self, batch: Batch, later: list[Batch]) -> tuple[Attempt, News | None]:
        store, prepared = self._store, batch.prepared
        crashed: dict[StepName, str] = {}
        exclusive = self._rounds_under_lock > 0
        self._rounds_under_lock -= exclusive
        while True:
            ctx = prepared.ctx if prepared else None
            try:
                if prepared is None:
                    ctx = await self._begin(exclusive)
                    handout = self.handout if batch.is_whole else None
                    prepared = await attempt(ctx, batch.commands, store, self.cache, handout, crashed)
                overlaps = store.overlaps_rounds and batch.is_whole and not exclusive and not later
                if overlaps and len(prepared.ctx.roots) >= _ROOTS_WORTH_OVERLAPPING:
                    self._begin_next_round(prepared)
                return prepared, await store.commit(prepared.commit)
            except Exception as error:
                if self._next_round is not None:
                    later += await self._take_next_round(may_stand=False)
                if ctx is not None:
                    self._discard(ctx)
                await store.rollback()
                if not self._is_worth_another_attempt(error, exclusive, crashed):
                    raise
                prepared, exclusive = None, True

    def _is_worth_another_attempt(self, error: Exception, was_exclusive: bool, crashed: dict[StepName, str]) -> bool:
        if isinstance(error, StorageError):
            return False
        if isinstance(error, Conflict):
            self._rounds_under_lock = _ROUNDS_UNDER_LOCK if self._store.conflicts_with_all else 0
            return True
        if not was_exclusive:
            return True  # only under the lock is it certain that the round read one consistent state
        if isinstance(error, StepCrashed) and error.name not in crashed:
            log_bug(str(error), error.__cause__ or error)
            trace = "".join(traceback.format_exception(error.__cause__, limit=-8))
            crashed[error.name] = f"flowlane has met a bug of its own, and has stopped this element.\n{trace}"
            return True
        return False

    def _narrow_down(self, batch: Batch, bug: Exception) -> list[Batch]:
        """Halving finds the command that meets the bug, and lets all the others through."""
        commands = batch.commands
        if len(commands) > 1 or (commands and batch.is_whole):
            middle = len(commands) // 2
            return [Batch(half, is_whole=False) for half in (commands[middle:], commands[:middle]) if half]
        log_bug("a command" if commands else "handing out jobs", bug)
        failure = InternalError(f"flowlane has met a bug of its own, and changed nothing: {bug!r}")
        failure.__cause__ = bug
        fail_all(commands, failure)
        self.chores.set_aside_failed(commands)
        if not commands:
            self.handout.hold_off(self._now())
        return []

    async def _begin(self, exclusive: bool) -> Context:
        store, cache = self._store, self.cache
        if news := await store.begin(exclusive=exclusive):
            self._absorb(news)
            if self._rounds_under_lock:
                self._rounds_under_lock = _ROUNDS_UNDER_LOCK
        await self._refresh_catalog()
        return Context(
            self._now(), store.key_source(), self._limits, self.catalog, cache.roots, cache.records, store.database_id
        )

    def _begin_next_round(self, earlier: Attempt) -> None:
        loop = asyncio.get_running_loop()
        self.handout.promise(earlier.allotment)
        self._followed_up = loop.create_future()
        self._next_round = loop.create_task(self._prepare_next_round(earlier, self._followed_up))

    async def _prepare_next_round(self, earlier: Attempt, followed_up: asyncio.Future[None]) -> Batch:
        await asyncio.sleep(0)  # the last round's callers have just had their turn, and the host is owed one
        commands = () if followed_up.done() else self._take_more()
        if not commands:
            return Batch(commands)
        ctx = await self._begin(exclusive=False)
        ctx.unsettled_roots = earlier.ctx.roots
        try:
            return Batch(
                commands, True, await attempt(ctx, commands, self._store, self.cache, self.handout, {}, followed_up)
            )
        except Exception:
            # Whatever it was will be met again, and dealt with, when the round has its ordinary turn.
            self._discard(ctx)
            return Batch(commands)

    async def _take_next_round(self, *, may_stand: bool) -> list[Batch]:
        task, followed_up = self._next_round, self._followed_up
        assert task is not None and followed_up is not None
        self._next_round = self._followed_up = None
        self.handout.promise(None)
        if may_stand:
            followed_up.set_result(None)
        else:
            followed_up.set_exception(Conflict())
            followed_up.exception()  # marks it as seen, in case the round never waits for it
        batch = await task
        if batch.prepared and not may_stand:
            self._discard(batch.prepared.ctx)
            batch = Batch(batch.commands)
        self._trim(batch.prepared)
        return [batch] if batch.commands else []

    def _follow(self, done: Attempt, commands: Sequence[Command]) -> None:
        ctx = done.ctx
        for command in commands:
            command.reply()
        self.chores.set_aside_failed(commands)
        roots = ctx.roots.values()
        if any(root.incidents for root in roots):
            log_incidents(ctx)
        self.outcomes.follow(ctx)
        self.handout.follow(ctx, done.allotment)
        if (due_at := self.cache.take_in(ctx)) is not None:
            self.chores.look_again(due_at)
        # If the clock was set back since timers were collected for this round, it has found them not yet due.
        if any(root.agenda for root in roots) or ctx.now < self.chores.collected_at:
            self.chores.look_again()
        self.is_caught_up = True
        if done.commit.batches:
            self.writes += 1
            self.committed.fire()

    def _trim(self, under_way: Attempt | None = None) -> None:
        self.cache.trim(under_way.ctx.roots if under_way else ())
        self.catalog.trim()

    def _discard(self, ctx: Context) -> None:
        self.cache.evict(ctx.roots)
        self.outcomes.unsettle(ctx.roots)
        if ctx.changes.alters_catalog or ctx.changes.resources:
            self._catalog_is_stale = True
            for resource in ctx.changes.resources:  # their keys may yet be given to other files
                self.catalog.compiled.pop(resource.key, None)

    def _absorb(self, news: News | None) -> None:
        if news is None:
            return
        self.cache.evict(list(self.cache.roots) if news.roots is None else news.roots)
        self.outcomes.unsettle(news.roots)
        self.lease_checks += self.handout.checks(news.roots)
        self._catalog_is_stale |= news.catalog
        self.has_unread_news = True
        self.committed.fire()

    async def _refresh_catalog(self) -> None:
        if self._catalog_is_stale:
            compiled = self.catalog.compiled
            self.catalog = loading.build_catalog(*await self._store.fetch(loading.CATALOG))
            self.catalog.compiled = compiled
            self._catalog_is_stale = False
