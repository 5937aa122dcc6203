"""One try at a round, from its commands to the rows that it would write."""

import asyncio
from collections.abc import Awaitable, Mapping, Sequence

from msgspec import Struct

from flowlane.core.agenda import StepName
from flowlane.core.context import Context
from flowlane.core.variables import forecast_correlation_keys
from flowlane.scheduler.cache import Cache
from flowlane.scheduler.command import Command
from flowlane.scheduler.handout import Allotment, Handout
from flowlane.scheduler.round import Round
from flowlane.store.interface import Commit, Store
from flowlane.store.saving import build_commit

# Turning this many into rows takes long enough that the host's event loop should get a turn first.
_RECORDS_WORTH_A_BREAK = 100


class Attempt(Struct):
    ctx: Context
    allotment: Allotment
    commit: Commit


async def attempt(
    ctx: Context,
    commands: Sequence[Command],
    store: Store,
    cache: Cache,
    handout: Handout | None,
    crashed: Mapping[StepName, str],
    earlier_round: Awaitable[None] | None = None,
) -> Attempt:
    allotment, round = Allotment(), Round(ctx, store, cache, crashed, earlier_round)
    if handout is not None:
        handout.prefetch(ctx)
    await round.play(commands)
    if handout is not None and handout.consumers:
        await round.play([Command(handout.allot, (allotment,))])
    if len(ctx.dirty) > _RECORDS_WORTH_A_BREAK:
        await asyncio.sleep(0)
    forecast_correlation_keys(ctx)
    return Attempt(ctx, allotment, build_commit(ctx))
