"""What was published, what waits, and where the two have just missed each other."""

from typing import Any

from msgspec import Struct

from flowlane import views
from flowlane.server.console.exchange import FETCHED, PAGE_SIZE, ConsoleCall, Handler, page, parse_variables
from flowlane.server.conventions import check_capacity

_NEAR_MISSES = {"KEY_MISMATCH", "NAME_MISMATCH", "OLD_VERSION", "MESSAGE_EXPIRED", "MESSAGE_TOO_LATE"}


class Publication(Struct):
    name: str
    correlation_key: str = ""
    variables: str = ""
    ttl_seconds: int = 3600
    message_id: str = ""


async def published(call: ConsoleCall) -> dict[str, Any]:
    return page(await call.engine.query.newest_messages(limit=FETCHED, before=call.number("cursor")))


async def buffered(call: ConsoleCall) -> dict[str, Any]:
    return page(await call.engine.query.newest_messages(only="BUFFERED", limit=FETCHED, before=call.number("cursor")))


async def subscriptions(call: ConsoleCall) -> dict[str, Any]:
    return page(await call.engine.query.subscriptions(limit=FETCHED, after=call.number("cursor")))


async def near_misses(call: ConsoleCall) -> dict[str, Any]:
    """Of a page of the messages that nothing has received, those that came close."""
    found = await call.engine.query.newest_messages(only="UNDELIVERED", limit=FETCHED, before=call.number("cursor"))
    latest = {(each.name, each.correlation_key): each for each in reversed(found[:PAGE_SIZE])}
    misses = []
    for message in sorted(latest.values(), key=lambda each: -each.key):
        report = await call.engine.why_message(message.name, message.correlation_key)
        if findings := [each for each in report.findings if each.code in _NEAR_MISSES]:
            misses.append({"message": message, "findings": findings})
    return page(found) | {"items": misses, "examined": len(found[:PAGE_SIZE])}


async def why(call: ConsoleCall) -> Any:
    return await call.engine.why_message(call.text("name") or "", call.text("correlation_key") or "")


async def publish(call: ConsoleCall) -> views.Receipt:
    given = await call.body(Publication)
    check_capacity(call.engine)
    variables = parse_variables(given.variables)
    return await call.engine.publish_message(
        given.name, given.correlation_key, variables, ttl=given.ttl_seconds, message_id=given.message_id
    )


API: dict[str, Handler] = {
    "GET messages": published,
    "GET messages/buffer": buffered,
    "GET messages/subscriptions": subscriptions,
    "GET messages/misses": near_misses,
    "GET messages/why": why,
    "POST messages": publish,
}
