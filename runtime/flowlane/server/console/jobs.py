"""The job types, with their backlogs and throttles."""

from typing import Any

from msgspec import Struct

from flowlane.server.console.exchange import ConsoleCall, Handler


class Limit(Struct):
    type: str
    rate: int | None = None
    per: float = 1
    concurrency: int | None = None


class Pause(Struct):
    type: str
    paused: bool


async def job_types(call: ConsoleCall) -> list[dict[str, Any]]:
    """Those that have an open job, a throttle, or a handler here."""
    counts = {each.type: each for each in (await call.engine.query.stats()).jobs}
    throttles = {each.job_type: each for each in await call.engine.query.throttles()}
    return [
        {"key": type, "counts": counts.get(type), "throttle": throttles.get(type)}
        for type in sorted({*counts, *throttles, *call.engine.job_types})
    ]


async def throttle(call: ConsoleCall) -> None:
    given = await call.body(Limit)
    per = 1 if given.rate is None else given.per
    await call.engine.throttle(given.type, rate=given.rate, per=per, concurrency=given.concurrency)


async def pause(call: ConsoleCall) -> None:
    given = await call.body(Pause)
    await (call.engine.pause_jobs if given.paused else call.engine.resume_jobs)(given.type)


API: dict[str, Handler] = {"GET jobs": job_types, "POST jobs/throttle": throttle, "POST jobs/pause": pause}
