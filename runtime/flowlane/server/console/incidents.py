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
    """Of those that were still open, it counts the ones that have come back, whose job is to be tried, and the rest."""
    given, query = await call.body(Resolution), call.engine.query
    names = ("instance_key", "element_instance_key", "job_key")
    found = (
        await query.search("incidents", {"key": {"in": given.keys}, "is_open": True}, limit=1000, fields=names)
    ).items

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
    same_places = {name: {"in": [each[name] for each in resolved]} for name in names[:2]}
    job_keys = {"key": {"in": [each["job_key"] for each in resolved if each["job_key"]]}}
    for pause in _WATCHED_SECONDS:
        await asyncio.sleep(pause)
        jobs = await query.search("jobs", job_keys | {"state": {"neq": "STOPPED"}}, limit=1000, fields=("type",))
        if not any(each["type"] in call.engine.job_types for each in jobs.items):
            break
    back = (await query.search("incidents", same_places | {"is_open": True}, limit=0, fields=())).total
    retrying = min(jobs.total, len(resolved) - back)
    return {"resolved": len(resolved) - back - retrying, "retrying": retrying, "came_back": back}


API: dict[str, Handler] = {
    "GET incidents": incidents,
    "GET incidents/keys": incident_keys,
    "POST incidents/resolve": resolve,
}
