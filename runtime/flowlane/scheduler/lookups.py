"""Answers the look-ups at which a round has paused, as a rule all in one trip to the database."""

from base64 import b64decode
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from flowlane.core import signals
from flowlane.core.context import Context, Damaged, Deferred
from flowlane.core.lookups import CompiledResource, RootState
from flowlane.core.resources import compile_file
from flowlane.core.state import Budget
from flowlane.errors import InternalError, Rejected
from flowlane.scheduler.cache import Cache
from flowlane.scheduler.logs import logger
from flowlane.scheduler.quarantine import Quarantine
from flowlane.store import loading
from flowlane.store.answers import plan_answers, resource_select
from flowlane.store.interface import Conflict, Overlong, Store
from flowlane.store.loading import RootRows
from flowlane.store.sql import Row, Select
from flowlane.threads import in_thread

_LOADED_BYTES_PER_ROUND = 4 * 2**20  # of large values' JSON
_STEPS_PER_STAGE = 10_000  # which the roots that take stored signals share
_SELECTS_PER_TRIP = 400  # each is a column, of which PostgreSQL takes 1,664


class LoadingFailed(Exception):
    """The quarantine has learnt of a root that may be at fault, so another attempt can go better."""

    def __init__(self, error: Overlong) -> None:
        self.error = error


class Lookups:
    """Serves one round."""

    def __init__(self, ctx: Context, store: Store, cache: Cache, quarantine: Quarantine, *, is_exclusive: bool) -> None:
        self._is_exclusive = is_exclusive
        self._ctx, self._store, self._cache, self._quarantine = ctx, store, cache, quarantine
        self._room = _LOADED_BYTES_PER_ROUND
        self._signal_budget = Budget(_STEPS_PER_STAGE)
        self.damaged: list[Damaged] = []

    async def answer(self) -> None:
        ctx, cache, quarantine = self._ctx, self._cache, self._quarantine
        asked: defaultdict[type, list[Any]] = defaultdict(list)
        for lookup in ctx.wanted:
            asked[type(lookup)].append(lookup)
        ctx.wanted.clear()
        resource_keys = {lookup.resource_key for lookup in asked.pop(CompiledResource, ())}
        stale, missing, suspects = {}, list[int](), list[int]()
        for lookup in asked.pop(RootState, ()):
            key = lookup.root_key
            if isinstance(error := quarantine.errors.get(key), Overlong):
                ctx.answers[lookup] = error
            elif key in cache.roots:
                stale[key] = cache.changes_of(key)
            else:
                (suspects if key in quarantine.suspects else missing).append(key)

        plans = [(lookups, plan_answers(kind, lookups, ctx.now)) for kind, lookups in asked.items()]
        changes = loading.change_selects(stale) if stale else []
        selects = [select for _, plan in plans for select in plan.selects] + [select for _, select in changes]
        if missing:
            selects += loading.root_selects(missing, _LOADED_BYTES_PER_ROUND // (4 * len(missing)))
        results = await self._fetch(selects, missing)
        for lookups, plan in plans:
            ctx.answers.update(zip(lookups, plan.answers(results[: len(plan.selects)]), strict=True))
            del results[: len(plan.selects)]

        if stale:
            await self._refresh(stale, loading.group_by_root(results, [place for place, _ in changes]))
        if missing:
            await self._load_what_fits(missing, loading.group_by_root(results[len(changes) :]))
        for key in suspects:
            await self.load_whole([key])
        await self._compile(resource_keys)

    async def load_whole(self, root_keys: list[int]) -> None:
        """Loads the roots, whether or not the round has room for them."""
        await self._load(
            root_keys, loading.group_by_root(await self._fetch(loading.root_selects(root_keys), root_keys))
        )

    async def _fetch(self, selects: Sequence[Select], root_keys: list[int]) -> list[list[Row]]:
        results = []
        try:
            for start in range(0, len(selects), _SELECTS_PER_TRIP):
                results += await self._store.fetch(selects[start : start + _SELECTS_PER_TRIP])
        except Overlong as error:
            if not root_keys:
                raise
            if root_keys[0] in self._quarantine.suspects:
                self._quarantine.add(root_keys[0], Overlong(f"instance {root_keys[0]} cannot be read in time: {error}"))
            self._quarantine.suspect(root_keys)
            raise LoadingFailed(error) from None
        return results

    async def _load_what_fits(self, root_keys: list[int], found: dict[int, RootRows]) -> None:
        complete, large = [], []
        for key in root_keys:
            size = loading.bytes_left_out(found[key]) if key in found else 0
            if not size:
                complete.append(key)
            elif size <= self._room:
                self._room -= size
                large.append(key)
            else:
                self._ctx.answers[RootState(key)] = Deferred(key)
        await self._load(complete, found)
        if large:
            await self.load_whole(large)

    async def _load(self, root_keys: list[int], found: Mapping[int, RootRows]) -> None:
        ctx = self._ctx
        rows_by_root = await self._prepared(root_keys, found)
        for key, rows in list(rows_by_root.items()):
            ctx.answers[RootState(key)] = True
            try:
                if rows.instances:
                    self._cache.add(key, rows)
            except Damaged as damage:
                # It may be no damage: a definition that is newer than this round's catalog, which the commit notices.
                ctx.answers[RootState(key)] = damage
                self.damaged.append(damage)
                del rows_by_root[key]
            else:
                self._quarantine.clear(key)
        await self._deliver_signals(rows_by_root)

    async def _refresh(self, root_keys: Collection[int], found: Mapping[int, RootRows]) -> None:
        rows_by_root = await self._prepared(root_keys, found)
        for key in root_keys:
            if self._cache.refresh(key, rows_by_root[key]):
                self._ctx.answers[RootState(key)] = True
            else:
                del rows_by_root[key]  # without an answer, it is asked for again
        await self._deliver_signals(rows_by_root)

    async def _deliver_signals(self, rows_by_root: Mapping[int, RootRows]) -> None:
        waiting = {key: rows.signal_receivers for key, rows in rows_by_root.items() if rows.signal_receivers}
        if not waiting:
            return
        for key in waiting:
            self._ctx.stored_root(key)  # so that it is discarded with the round, should the next statement fail
        keys = {signal_key for receivers in waiting.values() for signal_key, _ in receivers}
        [rows] = await self._store.fetch([loading.signal_select(keys)])
        stored = {signal.key: signal for signal in map(loading.build_signal, rows)}
        for key, receivers in waiting.items():
            # One that is gone has been taken in a later commit, with which this round conflicts.
            signals.deliver_stored(
                self._ctx,
                key,
                [(stored[each], to) for each, to in sorted(map(tuple, receivers)) if each in stored],
                self._signal_budget,
            )

    async def _prepared(self, root_keys: Collection[int], found: Mapping[int, RootRows]) -> dict[int, RootRows]:
        """Gives each root's rows, once their models are compiled."""
        rows_by_root = {key: found.get(key) or loading.no_rows() for key in root_keys}
        for rows in () if self._is_exclusive else rows_by_root.values():
            if any(self._store.may_give_out(row[0]) for part in (*rows.records, rows.variables) for row in part):
                raise Conflict  # now, before two records in the cache can have one key
        definitions = self._ctx.catalog.by_key
        used = {key for rows in rows_by_root.values() for key in loading.definition_keys(rows)}
        await self._compile({definitions[key].resource_key for key in used if key in definitions})
        return rows_by_root

    async def _compile(self, resource_keys: Collection[int]) -> None:
        ctx = self._ctx
        missing = [key for key in resource_keys if key not in ctx.catalog.compiled]
        if not missing:
            return
        [rows] = await self._store.fetch([resource_select(missing)])
        for key, name, text in rows:
            try:
                content = b64decode(text)
                file = await in_thread(partial(compile_file, name, content, ctx.limits, deployed=True))
            except (Rejected, ValueError) as refusal:
                message = (
                    f"the deployed file {name} cannot be read, perhaps because the limits are lower now: {refusal}"
                )
                logger.error("%s", message)
                ctx.answers[CompiledResource(key)] = InternalError(message)
            else:
                self._cache.add_compiled(key, file.compiled, content)
