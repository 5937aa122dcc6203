"""For `run`: says how a process without a plain start event is triggered, and waits for that."""

import asyncio
from collections.abc import Iterator
from datetime import datetime, timedelta

from flowlane import Engine, views
from flowlane.cli import phrases, terminal
from flowlane.cli.outcome import Failure
from flowlane.cli.session import until_stopped
from flowlane.cli.terminal import Part
from flowlane_bpmn.model import ConditionalEvent, MessageEvent, Node, SignalEvent, TimerEvent
from flowlane_bpmn.webhooks import webhook_of


async def triggered_instance(
    engine: Engine, process_id: str, database: str, since: datetime, patience: timedelta | None
) -> int:
    """Gives the key of the first instance that starts."""
    [definition] = await engine.query.definitions(process_id=process_id, latest=True)
    starts = (await engine.query._process(definition.key)).start_events
    if database == ":memory:" and not any(isinstance(each.event, TimerEvent) for each in starts):
        raise Failure(f"only an event starts {process_id!r}, and none can reach a database in memory. Leave out --db")
    terminal.note(f"{process_id} has no plain start event, so this waits for one of these:")
    timers = [each for each in await engine.query.timers() if each.instance_key is None]
    for start in starts:
        for parts in _how_to_trigger(start, database, timers, engine.now()):
            terminal.note("  ", *parts)

    found: list[views.Instance] = []

    async def wait() -> None:
        position = (await engine.query.stats()).last_position
        found[:] = [
            each
            for each in await engine.query.newest_instances(process_id=process_id, limit=1)
            if each.started_at >= since
        ]
        if found:
            return
        async for event in engine.events(after=position):
            if (
                event.type == "ELEMENT.ACTIVATED"
                and event.key == event.instance_key
                and event.data["element_id"] == process_id
            ):
                found.append(await engine.query.instance(event.key))
                return

    try:
        async with asyncio.timeout(None if patience is None else patience.total_seconds()):
            await until_stopped(wait())
    except TimeoutError:
        raise Failure(f"the time is up, and nothing has started {process_id!r}. It stays deployed") from None
    if not found:
        raise Failure(f"stopped before anything started {process_id!r}. It stays deployed")
    return found[0].key


def _how_to_trigger(start: Node, database: str, timers: list[views.Timer], now: datetime) -> Iterator[tuple[Part, ...]]:
    match start.event:
        case _ if webhook := webhook_of(start):
            yield "a request to ", (webhook.route, "bold"), ", which this answers:"
            yield "  ", phrases.on_database(database, "flowlane serve --connectors webhook")
        case MessageEvent(name=name) if name:
            yield "the message ", (phrases.value(name.value if name.is_constant else name.text), "bold")
            yield "  ", phrases.command(database, "publish", name.value if name.is_constant else "NAME")
        case SignalEvent(name=name):
            yield "the signal ", (phrases.value(name.value if name.is_constant else name.text), "bold")
            yield "  ", phrases.command(database, "signal", name.value if name.is_constant else "NAME")
        case TimerEvent():
            due = [each.due_at for each in timers if each.element_id == start.id]
            yield (
                f"its timer, due {phrases.distance(min(due), now)}"
                if due
                else "its timer, which has fired for the last time",
            )
        case ConditionalEvent(condition=condition):
            yield "variables for which ", (condition.text, "bold"), " holds, given to engine.evaluate_conditions"
