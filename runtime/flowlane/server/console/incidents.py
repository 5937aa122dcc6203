"""The open incidents, and resolving them."""

import asyncio
from typing import Annotated, Any

from msgspec import Meta, Struct

from flowlane import Rejected, views
from flowlane.server.console.exchange import FETCHED, ConsoleCall, Handler, page

_KEYS_PER_PAGE = 2000
_WATCHED_SECONDS = (0, 0.1, 0.4)  # a job that fails at once takes a moment to do so


class Resolution(Struct):
    keys: Annotated[list[int], Meta(max_length=1000)]
    retries: Annotated[int, Meta(ge=1)] = 1


async def incidents(call: ConsoleCall) -> dict[str, Any]:
    found = await _matching(call, FETCHED)
    return page(found) | {"instances": await call.instances_of(found)}


async def incident_keys(call: ConsoleCall) -> list[int]:
    if (instance_key := call.number("instance")) is None:
        return [each.key for each in await _matching(call, _KEYS_PER_PAGE)]
    where: dict[str, Any] = {"instance_key": instance_key, "element_id": call.text("element") or "", "is_open": True}
    where["key"] = {"gt": call.number("cursor") or 0}
    return [
        each["key"]
        for each in (await call.engine.query.search("incidents", where, limit=_KEYS_PER_PAGE, fields=())).items
    ]


async def _matching(call: ConsoleCall, limit: int) -> list[views.Incident]:
    return await call.engine.query.incidents(
        process_id=call.text("process_id"), job_type=call.searched("job_type"), limit=limit, after=call.number("cursor")
    )


async def resolve(call: ConsoleCall) -> dict[str, int]:
    """Counts what has become of those that were still open, and the other incidents that they have led to."""
    given, query = await call.body(Resolution), call.engine.query
    names = ("root_key", "instance_key", "element_instance_key", "job_key", "job_type")
    found = (
        await query.search("incidents", {"key": {"in": given.keys}, "is_open": True}, limit=1000, fields=names)
    ).items
    roots = {"in": [each["root_key"] for each in found]}
    others = await call.open_incidents({"root_key": roots}) - len(found)

    async def resolve_one(incident: dict[str, Any]) -> dict[str, Any] | None:
        try:
            await call.engine.resolve_incident(incident["key"], retries=given.retries)
        except Rejected as refusal:
            if refusal.code != "NOT_FOUND":
                raise
            return None
        return incident

    # All at once, so that they share a commit.
    resolved = list(filter(None, await asyncio.gather(*map(resolve_one, found))))
    held = await _held(call, resolved)
    tried = [each for each in resolved if each not in held]
    job_keys = {"key": {"in": [each["job_key"] for each in tried if each["job_key"]]}}
    for pause in _WATCHED_SECONDS:
        await asyncio.sleep(pause)
        jobs = await query.search("jobs", job_keys | {"state": {"neq": "STOPPED"}}, limit=1000, fields=("type",))
        if not any(each["type"] in call.engine.job_types for each in jobs.items):
            break
    back = await call.open_incidents({name: {"in": [each[name] for each in tried]} for name in names[1:3]})
    retrying = min(jobs.total, len(tried) - back)
    return {
        "resolved": len(tried) - back - retrying,
        "retrying": retrying,
        "held": len(held),
        "came_back": back,
        "new": max(await call.open_incidents({"root_key": roots}) - others - back, 0),
    }


async def _held(call: ConsoleCall, resolved: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Those whose jobs are not tried again until their instance or their job type is resumed."""
    query, where = call.engine.query, {"key": {"in": [each["root_key"] for each in resolved]}, "suspended": True}
    suspended = {each["key"] for each in (await query.search("instances", where, limit=1000, fields=())).items}
    paused = {each.job_type for each in await query.throttles() if each.paused}
    of_jobs = [each for each in resolved if each["job_key"]]
    return [each for each in of_jobs if each["root_key"] in suspended or each["job_type"] in paused]


API: dict[str, Handler] = {
    "GET incidents": incidents,
    "GET incidents/keys": incident_keys,
    "POST incidents/resolve": resolve,
}
