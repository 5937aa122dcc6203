"""One instance: where it is, what it holds and what it has been through. Also the incidents of all."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta, Struct

from flowlane import Rejected, views
from flowlane.server.console.exchange import (
    FETCHED,
    ConsoleCall,
    Handler,
    as_key,
    json_text,
    page,
    parse_value,
    preview,
)

_MOST_LISTED = 50
_MOST_SCOPES = 50
_EVENTS_PER_PAGE = 2000
_KEYS_PER_PAGE = 2000


class Assignment(Struct):
    name: str
    value: str


class Resolution(Struct):
    keys: Annotated[list[int], Meta(max_length=1000)]
    retries: int = 1


async def find(call: ConsoleCall) -> list[views.Instance]:
    query, text = call.engine.query, call.text("text") or ""
    found = await query.newest_instances(business_id=text, limit=_MOST_LISTED)
    if (key := as_key(text.strip())) is not None and all(each.key != key for each in found):
        with suppress(Rejected):
            found.insert(0, await query.instance(key))
    return found


async def instance(call: ConsoleCall) -> dict[str, Any]:
    query, key = call.engine.query, call.key
    found = await query.instance(key)
    return {
        "instance": found,
        "caller": None if found.parent_key is None else await query.instance(found.parent_key),
        "called": page(await query.instances(parent_key=key, limit=FETCHED)),
        "counts": await query.element_counts(instance_key=key),
        "incidents": await query.incidents(instance_key=key, limit=_MOST_LISTED),
        "subscriptions": await query.subscriptions(instance_key=key, limit=_MOST_LISTED),
        "tasks": await query.user_tasks(instance_key=key, limit=_MOST_LISTED),
    }


async def why(call: ConsoleCall) -> Any:
    return await call.engine.why(call.key)


async def scopes(call: ConsoleCall) -> dict[str, Any]:
    """The tree as a list, each scope before those inside it."""
    waiting = [await call.engine.query.scopes(call.key, limit=_MOST_SCOPES)]
    listed: list[dict[str, Any]] = []
    has_omitted = False
    while waiting:
        scope = waiting.pop()
        waiting += reversed(scope.children)
        has_omitted |= scope.omitted_children > 0
        variables = [replace(each, value=preview(each.value), shadowed_in=[]) for each in scope.variables]
        identity = {"key": scope.key, "element_id": scope.element_id, "element_type": scope.element_type}
        listed.append(identity | {"variables": variables})
    return {"scopes": listed, "has_more_scopes": has_omitted}


async def history(call: ConsoleCall) -> dict[str, Any]:
    events = await call.engine.query.history(call.key, limit=_EVENTS_PER_PAGE + 1, after=call.number("after"))
    shown = [
        replace(event, data=event.data | {"value": preview(event.data["value"])}) if "value" in event.data else event
        for event in events[:_EVENTS_PER_PAGE]
    ]
    return {"events": shown, "has_more": len(events) > _EVENTS_PER_PAGE}


async def flows(call: ConsoleCall) -> list[str]:
    """For a history that is too long to be sent whole."""
    return await call.engine.query.flows_taken(call.key)


async def cancel(call: ConsoleCall) -> None:
    await call.body(dict)
    await call.engine.cancel(call.key)


async def variable(call: ConsoleCall) -> dict[str, str]:
    name, held = call.text("name") or "", await call.engine.query.variables(call.key, local=True)
    if name not in held:
        raise Rejected("NOT_FOUND", f"the scope {call.key} has no variable {name!r}")
    return {"text": json_text(held[name])}


async def set_variable(call: ConsoleCall) -> None:
    given = await call.body(Assignment)
    await call.engine.set_variables(call.key, {given.name: parse_value(given.value, "The value")}, local=True)


async def incidents(call: ConsoleCall) -> dict[str, Any]:
    found = await _matching_incidents(call, FETCHED)
    return page(found) | {"instances": await call.instances_of(found)}


async def incident_keys(call: ConsoleCall) -> list[int]:
    return [each.key for each in await _matching_incidents(call, _KEYS_PER_PAGE)]


async def _matching_incidents(call: ConsoleCall, limit: int) -> list[views.Incident]:
    return await call.engine.query.incidents(
        process_id=call.text("process_id"), job_type=call.text("job_type"), limit=limit, after=call.number("cursor")
    )


async def resolve(call: ConsoleCall) -> int:
    """Gives how many were resolved. The others were no longer open."""
    given = await call.body(Resolution)

    async def resolve_one(key: int) -> bool:
        try:
            await call.engine.resolve_incident(key, retries=given.retries)
        except Rejected as refusal:
            if refusal.code != "NOT_FOUND":
                raise
            return False
        return True

    # All at once, so that they share a commit.
    return sum(await asyncio.gather(*map(resolve_one, given.keys)))


API: dict[str, Handler] = {
    "GET find": find,
    "GET instances/{key}": instance,
    "GET instances/{key}/why": why,
    "GET instances/{key}/scopes": scopes,
    "GET instances/{key}/history": history,
    "GET instances/{key}/flows": flows,
    "POST instances/{key}/cancel": cancel,
    "GET scopes/{key}/variable": variable,
    "POST scopes/{key}/variable": set_variable,
    "GET incidents": incidents,
    "GET incidents/keys": incident_keys,
    "POST incidents/resolve": resolve,
}
