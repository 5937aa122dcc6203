"""Changing an instance: its variables, its tokens, its version, and whether it runs."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from flowlane import MigrationPlan, Move, Rejected
from flowlane.server.console.exchange import ConsoleCall, Handler, parse_value

_MOST_TOKENS = 1000


class Assignment(Struct):
    name: str
    value: str
    seen: str | None = None  # the value that is being edited


class Moving(Struct):
    sources: Annotated[list[int], Meta(min_length=1, max_length=_MOST_TOKENS)]  # the keys of elements
    target: str


class Migration(Struct):
    definition_key: int
    mapping: dict[str, str | None] = {}
    shown: MigrationPlan | None = None  # without it, this is a dry run


async def set_variable(call: ConsoleCall) -> None:
    given = await call.body(Assignment)
    seen = None if given.seen is None else {given.name: parse_value(given.seen, "The earlier value")}
    await call.engine.set_variables(
        call.key, {given.name: parse_value(given.value, "The value")}, local=True, expecting=seen
    )


async def cancel(call: ConsoleCall) -> str:
    """Gives its state then. A listener keeps it active for a while."""
    await call.body(dict)
    await call.engine.cancel(call.key)
    return (await call.engine.query.instance(call.key)).state


async def suspend(call: ConsoleCall) -> None:
    await call.body(dict)
    await call.engine.suspend(call.key)


async def resume(call: ConsoleCall) -> None:
    await call.body(dict)
    await call.engine.resume(call.key)


async def tokens(call: ConsoleCall) -> list[dict[str, Any]]:
    """The active elements, each scope before what it holds. An iteration has its number."""
    query, names = call.engine.query, ("parent_key", "element_id", "element_type", "started_at", "has_incident")
    where = {"instance_key": call.key, "state": "ACTIVE", "key": {"gt": call.key}}
    found = (await query.search("elements", where, limit=_MOST_TOKENS, fields=names)).items
    counted = {"scope_key": {"in": [each["key"] for each in found]}, "name": "loopCounter"}
    counters = await query.search("variables", counted, limit=_MOST_TOKENS, fields=("scope_key", "preview"))
    numbers = {each["scope_key"]: each["preview"] for each in counters.items}
    ending = await query.search("elements", where | {"is_terminating": True}, limit=_MOST_TOKENS, fields=())
    terminating = {each["key"] for each in ending.items}
    return [
        each | {"iteration": numbers.get(each["key"]), "is_terminating": each["key"] in terminating} for each in found
    ]


async def move(call: ConsoleCall) -> dict[str, Any]:
    """Says whether the target has begun, and whether it has run into an incident."""
    given, query = await call.body(Moving), call.engine.query
    root = {"root_key": (await query.instance(call.key)).root_key}
    last = (await query.search("incidents", root | {"is_open": True}, sort="-key", limit=1, fields=())).items
    await call.engine.modify(call.key, move=[Move(source, given.target) for source in given.sources])
    new = await call.open_incidents(root | {"key": {"gt": last[0]["key"] if last else 0}})
    return {"new_incidents": new, "is_held": (await query.instance(call.key)).suspended}


async def migrate(call: ConsoleCall) -> dict[str, Any]:
    """A dry run gives its refusal as an answer, since that is a part of the plan."""
    given = await call.body(Migration)
    try:
        plan = await call.engine.migrate(
            call.key,
            definition_key=given.definition_key,
            mapping=given.mapping,
            dry_run=not given.shown,
            expecting=given.shown,
        )
    except Rejected as refusal:
        if given.shown:
            raise
        return {"refusal": refusal.message}
    return {"plan": plan}


API: dict[str, Handler] = {
    "POST scopes/{key}/variable": set_variable,
    "POST instances/{key}/cancel": cancel,
    "POST instances/{key}/suspend": suspend,
    "POST instances/{key}/resume": resume,
    "GET instances/{key}/tokens": tokens,
    "POST instances/{key}/move": move,
    "POST instances/{key}/migrate": migrate,
}
