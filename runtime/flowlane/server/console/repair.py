"""Changing an instance: its variables, its tokens, its version, and whether it runs."""

from typing import Any

from msgspec import Struct

from flowlane import Move, Rejected, views
from flowlane.server.console.exchange import ConsoleCall, Handler, parse_value

_MOST_TOKENS = 1000


class Assignment(Struct):
    name: str
    value: str
    seen: str | None = None  # the value that is being edited


class Moving(Struct):
    source: int | str  # an element's key, or an id for all its tokens
    target: str


class Migration(Struct):
    definition_key: int
    mapping: dict[str, str] = {}
    dry_run: bool = True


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


async def tokens(call: ConsoleCall) -> list[views.Element]:
    return (await call.engine.query.elements(call.key, active=True, limit=_MOST_TOKENS + 1))[1:]


async def move(call: ConsoleCall) -> None:
    given = await call.body(Moving)
    await call.engine.modify(call.key, move=Move(given.source, given.target))


async def migrate(call: ConsoleCall) -> dict[str, Any]:
    """A dry run gives its refusal as an answer, since that is a part of the plan."""
    given = await call.body(Migration)
    try:
        plan = await call.engine.migrate(
            call.key, definition_key=given.definition_key, mapping=given.mapping, dry_run=given.dry_run
        )
    except Rejected as refusal:
        if not given.dry_run:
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
