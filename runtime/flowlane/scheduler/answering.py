"""Answers the look-ups at which a round has paused, all in one trip to the database."""

import logging
from base64 import b64decode
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from flowlane.core.context import Context
from flowlane.core.lookups import CompiledResource, RootState
from flowlane.core.resources import compile_file
from flowlane.errors import InternalError, Rejected
from flowlane.scheduler.cache import Cache
from flowlane.store import loading
from flowlane.store.answers import plan_answers, resource_select
from flowlane.store.interface import Store
from flowlane.store.sql import Row
from flowlane.threads import in_thread

logger = logging.getLogger("flowlane.scheduler")


async def answer(ctx: Context, store: Store, cache: Cache) -> None:
    asked: defaultdict[type, list[Any]] = defaultdict(list)
    for lookup in ctx.wanted:
        asked[type(lookup)].append(lookup)
    ctx.wanted.clear()
    root_keys = [lookup.root_key for lookup in asked.pop(RootState, ())]
    resource_keys = {lookup.resource_key for lookup in asked.pop(CompiledResource, ())}

    plans = [(lookups, plan_answers(kind, lookups, ctx.now)) for kind, lookups in asked.items()]
    selects = [select for _, plan in plans for select in plan.selects]
    if root_keys:
        selects += loading.root_selects(root_keys)
    results = await store.fetch(selects) if selects else []
    for lookups, plan in plans:
        ctx.answers.update(zip(lookups, plan.answers(results[: len(plan.selects)]), strict=True))
        del results[: len(plan.selects)]

    if root_keys:
        await _load_roots(ctx, store, cache, root_keys, results)
    await _compile(ctx, store, resource_keys)


async def _load_roots(
    ctx: Context, store: Store, cache: Cache, root_keys: list[int], results: Sequence[list[Row]]
) -> None:
    found = loading.group_by_root(results)
    definitions = ctx.catalog.by_key
    used = {key for rows in found.values() for key in loading.definition_keys(rows)}
    await _compile(ctx, store, {definitions[key].resource_key for key in used if key in definitions})
    for key in root_keys:
        ctx.answers[RootState(key)] = True
        if key not in found or key in cache.roots:
            continue
        try:
            root, records = loading.build_root(key, found[key], ctx.catalog)
        except Exception as error:
            # It may be no bug: a definition that is newer than this round's catalog, which the commit will notice.
            logger.debug("instance %d could not be loaded", key, exc_info=True)
            failure = ctx.answers[RootState(key)] = InternalError(f"instance {key} cannot be loaded: {error!r}")
            failure.__cause__ = error
        else:
            cache.add(root, records)


async def _compile(ctx: Context, store: Store, resource_keys: Collection[int]) -> None:
    missing = [key for key in resource_keys if key not in ctx.catalog.compiled]
    if not missing:
        return
    [rows] = await store.fetch([resource_select(missing)])
    for key, name, content in rows:
        try:
            file = await in_thread(partial(compile_file, name, b64decode(content), ctx.limits, deployed=True))
        except Rejected as refusal:
            message = f"the deployed file {name} cannot be read, perhaps because the limits are lower now: {refusal}"
            logger.error("%s", message)
            ctx.answers[CompiledResource(key)] = InternalError(message)
        else:
            ctx.catalog.compiled[key] = file.compiled
