"""What was published, what waits, and where the two have just missed each other."""

from contextlib import suppress
from operator import itemgetter
from time import monotonic
from typing import Any, Literal

from msgspec import Struct

from flowlane import Rejected, views
from flowlane.arguments import containing_text
from flowlane.server.console.exchange import FETCHED, ConsoleCall, Handler, page, parse_variables
from flowlane.server.conventions import check_capacity

_SEARCHING_SECONDS = 0.5
_NEAR_MISSES = {"KEY_MISMATCH", "NAME_MISMATCH", "OLD_VERSION", "MESSAGE_EXPIRED", "MESSAGE_TOO_LATE"}


class Publication(Struct):
    name: str
    correlation_key: str = ""
    variables: str = ""
    ttl_seconds: int = 3600
    message_id: str = ""
    meant_for: int | None = None  # the instance that it must reach


async def published(call: ConsoleCall) -> dict[str, Any]:
    return page(await _newest(call, None, call.number("cursor")))


async def buffered(call: ConsoleCall) -> dict[str, Any]:
    return page(await _newest(call, "BUFFERED", call.number("cursor")))


async def subscriptions(call: ConsoleCall) -> dict[str, Any]:
    query, after = call.engine.query, call.number("cursor")
    if (text := call.searched("text")) is None:
        return page(await query.subscriptions(limit=FETCHED, after=after))
    where = {
        "or": [{name: containing_text(text)} for name in ("message_name", "correlation_key")],
        "key": {"gt": after or 0},
    }
    found = await query.search("subscriptions", where, limit=FETCHED, fields=views.Subscription.__match_args__)
    return page(found.items, itemgetter("key"))


async def near_misses(call: ConsoleCall) -> dict[str, Any]:
    """Of the messages that nothing has received, those that came close. It looks until it has some, or a while."""
    misses: list[dict[str, Any]] = []
    cursor, examined, asked = call.number("cursor"), 0, set()
    deadline = monotonic() + _SEARCHING_SECONDS
    while True:
        found = page(await _newest(call, "UNDELIVERED", cursor))
        for message in found["items"]:
            if (channel := (message.name, message.correlation_key)) not in asked:
                asked.add(channel)
                with suppress(Rejected):  # it has just been erased
                    report = await call.engine.why_message(*channel, message_key=message.key)
                    findings = [each for each in report.findings if each.code in _NEAR_MISSES]
                    misses += [{"message": message, "findings": findings}] if findings else []
        cursor, examined = found["next"], examined + len(found["items"])
        if misses or cursor is None or monotonic() > deadline:
            return {"items": misses, "next": cursor, "examined": examined}


async def _newest(
    call: ConsoleCall, only: Literal["BUFFERED", "UNDELIVERED"] | None, before: int | None
) -> list[views.PublishedMessage]:
    return await call.engine.query.newest_messages(
        only=only, limit=FETCHED, before=before, containing=call.searched("text")
    )


async def why(call: ConsoleCall) -> Any:
    channel = (call.text("name") or "", call.text("correlation_key") or "")
    return await call.engine.why_message(*channel, message_key=call.number("key"))


async def receivers(call: ConsoleCall) -> list[dict[str, Any]]:
    return await _receivers(call, call.text("name") or "", call.text("correlation_key") or "")


async def _receivers(call: ConsoleCall, name: str, correlation_key: str) -> list[dict[str, Any]]:
    """The subscriptions that such a message would reach now: of each process, the one that has waited longest."""
    where, first = {"message_name": name, "correlation_key": correlation_key}, dict[str, dict[str, Any]]()
    names = ("process_id", "instance_key", "element_id")
    for each in (
        await call.engine.query.search("subscriptions", where, sort="element_instance_key", limit=10_000, fields=names)
    ).items:
        first.setdefault(each["process_id"], each)
    return list(first.values())


async def publish(call: ConsoleCall) -> views.Receipt:
    given = await call.body(Publication)
    check_capacity(call.engine)
    variables = parse_variables(given.variables)
    if given.meant_for is not None:
        reached = {each["instance_key"] for each in await _receivers(call, given.name, given.correlation_key)}
        if given.meant_for not in reached:
            instead = (
                f"It would reach instance {', '.join(map(str, sorted(reached)))}"
                if reached
                else "Nothing waits for it now"
            )
            raise Rejected(
                "INVALID_STATE", f"Nothing was published, since instance {given.meant_for} would not get it. {instead}."
            )
    return await call.engine.publish_message(
        given.name, given.correlation_key, variables, ttl=given.ttl_seconds, message_id=given.message_id
    )


API: dict[str, Handler] = {
    "GET messages": published,
    "GET messages/buffer": buffered,
    "GET messages/subscriptions": subscriptions,
    "GET messages/misses": near_misses,
    "GET messages/why": why,
    "GET messages/receivers": receivers,
    "POST messages": publish,
}
