"""Takes a batch of commands through one round to its commit, through conflicts and bugs, and then answers them."""

import logging
import traceback
from collections.abc import Callable, Sequence

from flowlane.core.agenda import StepCrashed, StepName
from flowlane.core.catalog import Catalog
from flowlane.core.context import Context
from flowlane.core.state import Incident
from flowlane.core.variables import forecast_correlation_keys
from flowlane.errors import InternalError, StorageError
from flowlane.limits import Limits
from flowlane.scheduler.cache import Cache
from flowlane.scheduler.chores import Chores
from flowlane.scheduler.command import Command
from flowlane.scheduler.handout import Allotment, Handout
from flowlane.scheduler.outcomes import Outcomes
from flowlane.scheduler.pulse import Pulse
from flowlane.scheduler.round import Round
from flowlane.store import loading
from flowlane.store.interface import Conflict, News, Store
from flowlane.store.saving import build_commit

logger = logging.getLogger("flowlane.scheduler")

# After a conflict, this many rounds take the lock first, and more for as long as others keep writing in between.
_ROUNDS_UNDER_LOCK = 4


class Committer:
    def __init__(self, store: Store, limits: Limits, now: Callable[[], int]) -> None:
        self.catalog = Catalog()
        self.cache = Cache(limits)
        self.chores = Chores()
        self.handout = Handout()
        self.outcomes = Outcomes()
        self.committed = Pulse()  # by any process
        self.writes = 0  # rounds that changed something
        self.lease_checks: list[Command] = []
        self.has_unread_news = False  # of timers and jobs that others may have made
        self._store = store
        self._limits = limits
        self._now = now
        self._catalog_is_stale = True
        self._rounds_under_lock = 0

    async def catch_up(self) -> None:
        if self._store.is_shared:
            self._absorb(await self._store.catch_up())
        await self._refresh_catalog()

    async def run(self, commands: Sequence[Command]) -> None:
        """Answers every command. A `StorageError` is raised as well."""
        batches = [(commands, True)]
        while batches:
            batch, hands_out = batches.pop()
            try:
                ctx, allotment, news = await self._commit(batch, hands_out)
            except StorageError as error:
                self.chores.look_again()
                for failed, _ in [(batch, False), *batches]:
                    _fail(failed, error)
                raise
            except Exception as error:
                # A bug. Halving finds the command that meets it, and lets all the others through.
                if len(batch) > 1 or (batch and hands_out):
                    middle = len(batch) // 2
                    batches += [(half, False) for half in (batch[middle:], batch[:middle]) if half]
                    continue
                _log_bug("a command", error)
                failure = InternalError(f"flowlane has met a bug of its own, and changed nothing: {error!r}")
                failure.__cause__ = error
                if not batch:
                    raise failure from error
                _fail(batch, failure)
                self._set_aside_failed_chores(batch)
            else:
                self._follow(ctx, batch, allotment)
                self._absorb(news)

    async def _commit(self, commands: Sequence[Command], hands_out: bool) -> tuple[Context, Allotment, News | None]:
        crashed: dict[StepName, str] = {}
        exclusive = self._rounds_under_lock > 0
        self._rounds_under_lock -= exclusive
        while True:
            ctx = None
            try:
                ctx = await self._begin(exclusive)
                allotment = await self._play(ctx, commands, hands_out, crashed)
                return ctx, allotment, await self._store.commit(build_commit(ctx))
            except Exception as error:
                if ctx is not None:
                    self._discard(ctx)
                await self._store.rollback()
                if isinstance(error, StorageError):
                    raise
                if isinstance(error, Conflict):
                    self._rounds_under_lock = _ROUNDS_UNDER_LOCK if self._store.conflicts_with_all else 0
                elif not exclusive:
                    pass  # only under the lock is it certain that the round read one consistent state
                elif isinstance(error, StepCrashed) and error.name not in crashed:
                    _log_bug(str(error), error.__cause__ or error)
                    trace = "".join(traceback.format_exception(error.__cause__, limit=-8))
                    crashed[error.name] = f"flowlane has met a bug of its own, and has stopped this element.\n{trace}"
                else:
                    raise
                exclusive = True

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

    async def _play(
        self, ctx: Context, commands: Sequence[Command], hands_out: bool, crashed: dict[StepName, str]
    ) -> Allotment:
        allotment, round = Allotment(), Round(ctx, self._store, self.cache, crashed)
        hands_out = hands_out and bool(self.handout.consumers)
        if hands_out:
            self.handout.prefetch(ctx)
        await round.play(commands)
        if hands_out:
            await round.play([Command(self.handout.allot, (allotment,))])
        forecast_correlation_keys(ctx)
        return allotment

    def _follow(self, ctx: Context, commands: Sequence[Command], allotment: Allotment) -> None:
        for command in commands:
            command.reply()
        self._set_aside_failed_chores(commands)
        if any(root.incidents for root in ctx.roots.values()):
            _log_incidents(ctx)
        self.outcomes.follow(ctx)
        self.handout.follow(ctx, allotment)
        if (due_at := self.cache.take_in(ctx)) is not None:
            self.chores.look_again(due_at)
        if any(root.agenda for root in ctx.roots.values()):
            self.chores.look_again()
        self.catalog.trim()
        if ctx.dirty or ctx.changes.messages or ctx.changes.alters_catalog:
            self.writes += 1
            self.committed.fire()

    def _set_aside_failed_chores(self, commands: Sequence[Command]) -> None:
        for command in commands:
            if command.error is not None and command.root_key is not None:
                logger.error(
                    "the timers and steps of %d are set aside until the engine is opened again", command.root_key
                )
                self.chores.set_aside.add(command.root_key)
                self.chores.look_again()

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


def _fail(commands: Sequence[Command], error: Exception) -> None:
    for command in commands:
        command.result, command.error = None, error
        command.reply()


def _log_incidents(ctx: Context) -> None:
    for record in ctx.dirty.values():
        if isinstance(record, Incident) and not record.gone:
            element = record.element
            where = (element.node.id, element.instance.key, element.instance.definition.id)
            logger.warning("incident %d (%s) at %r in instance %d of %r", record.key, record.error_type, *where)


def _log_bug(where: str, error: BaseException) -> None:
    # The frames only: an exception's own text may quote a variable.
    frames = "".join(traceback.format_tb(error.__traceback__))
    logger.error("flowlane has met a bug of its own (%s in %s):\n%s", type(error).__name__, where, frames)
