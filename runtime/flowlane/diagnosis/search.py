"""Finds the messages and the instances whose keys are like a given one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from flowlane.core.catalog import Catalog, Definition, Kind
from flowlane.diagnosis.differences import key_differences, name_differences
from flowlane.diagnosis.forecast import Route, routes_in, routes_through, scopes_around
from flowlane.diagnosis.subjects import MOST_INSTANCES, Reader, callees_of, process_of
from flowlane.store import near_misses, reads
from flowlane.store.likeness import likeness
from flowlane.store.sql import Row
from flowlane.store.stored_json import decode
from flowlane.threads import in_thread
from flowlane_bpmn.walk import all_nodes

_SAMPLE = 50
_LONGEST_PAYLOAD = 400


class Delivery(NamedTuple):
    process_id: str
    instance_key: int
    element_id: str
    time: int


@dataclass(slots=True, eq=False)
class Message:
    key: int | None  # None for one that was only asked about
    name: str
    correlation_key: str
    published_at: int = 0
    expires_at: int = 0
    variables: dict[str, Any] | None = None  # None if they were not kept, or are too long to show
    deliveries: list[Delivery] = field(default_factory=list)

    def delivery_to(self, process_id: str) -> Delivery | None:
        return next((each for each in self.deliveries if each.process_id == process_id), None)


async def messages_like(
    reader: Reader, keys: Collection[str], including: int | None = None
) -> dict[str, list[Message]]:
    """For each key, the latest messages with that key or a near miss of it, and the one named, oldest first."""
    named = [] if including is None else [near_misses.message(including)]
    selects = {key: near_misses.messages(key) + named for key in keys}
    results = iter(await reader.read([each for probes in selects.values() for each in probes]) if keys else ())
    messages: dict[int, Message] = {}
    found: dict[str, list[Message]] = {}
    for key, probes in selects.items():
        rows = {row[0]: row for _ in probes for row in next(results)}.values()
        near = {other for other in {row[2] for row in rows} if key_differences(key, other) is not None}
        chosen = sorted((row for row in rows if row[2] in near), key=lambda row: (row[3], row[0]))
        found[key] = [messages.setdefault(row[0], Message(*row)) for row in chosen]
    if messages:
        await _add_outcomes(reader, messages)
    return found


async def keys_with_messages(reader: Reader, keys: Sequence[str]) -> list[str]:
    """Those for which `messages_like` may find something: one statement, however many there are."""
    [rows] = await reader.read([await in_thread(lambda: near_misses.places_with_messages(keys))])
    return [keys[place] for place in sorted({row[0] for row in rows})]


async def instances_like(reader: Reader, name: str, key: str, messages: Iterable[Message]) -> list[int]:
    """The few instances most likely to have to do with this message. `messages` are those with a key like its own."""
    waiting, expecting = near_misses.subscriptions(key), near_misses.expecting_instances(key)
    named = near_misses.instances_with_business_id(key)
    by_business_id, *results = await reader.read([named, *waiting, *expecting])
    subscriptions = [row for rows in results[: len(waiting)] for row in rows if row[1] == "MESSAGE"]
    close = {
        channel: (channel != (name, key), name_differences(channel[0], name) is None)
        for channel in {(row[2], row[3]) for row in subscriptions}
        if key_differences(channel[1], key) is not None
    }
    subscriptions = sorted((row for row in subscriptions if (row[2], row[3]) in close), key=lambda r: close[r[2], r[3]])
    same_key, *variants = results[len(waiting) :]
    ranked = [
        *(row[0] for row in subscriptions if not close[row[2], row[3]][1]),
        *(row[0] for row in (*same_key, *subscriptions, *by_business_id)),
        *(delivery.instance_key for message in messages for delivery in message.deliveries),
        *(row[0] for rows in variants for row in rows),
    ]
    return list(dict.fromkeys(ranked))[:MOST_INSTANCES]


async def instances_by_trial(reader: Reader, name: str, key: str) -> list[int]:
    """No index knows a constant key, nor that of a loop or a call ahead or of a newer version. A sample is tried."""
    ends = near_misses.oldest_and_newest_instances(_SAMPLE)
    sample = {row[0]: row[1] for rows in await reader.read(ends) for row in rows}
    catalog = await reader.catalog_of(set(sample.values()))
    unindexed = {key: _unindexed(catalog.by_key[key], catalog, name) for key in set(sample.values())}
    tried = {instance: unindexed[definition] for instance, definition in sample.items() if unindexed[definition]}
    variables, wanted = await _variables(reader, tried), set(near_misses.likenesses(key))

    def fits(instance: int) -> bool:
        channels = (each for route in tried[instance] for each in route.channels(variables[instance], reader.now))
        return any(likeness(given) in wanted for _, given in channels)

    return await in_thread(lambda: list(islice(filter(fits, tried), MOST_INSTANCES)))


def _unindexed(definition: Definition, catalog: Catalog, name: str) -> list[Route]:
    process, callees = process_of(definition, catalog), callees_of(definition, catalog)
    routes = list(routes_in(process))
    indexed = {route.key.text for route in routes if route.is_indexed}
    for node in all_nodes(process):
        routes += routes_through(scopes_around(node), callees) if node in callees else ()
    for version in catalog.versions(Kind.PROCESS, definition.id):
        if version.version > definition.version:
            routes += routes_in(process_of(version, catalog))
    return [
        route
        for route in routes
        if not (route.is_indexed and route.key.text in indexed)
        and (not route.name.is_constant or name_differences(str(route.name.value), name) is not None)
    ]


async def start_key_holder(reader: Reader, process_id: str, key: str) -> int | None:
    [rows] = await reader.read([near_misses.start_key_holder(process_id, key)])
    return int(rows[0][0]) if rows else None


async def _add_outcomes(reader: Reader, messages: dict[int, Message]) -> None:
    deliveries, payloads = await reader.read(
        [reads.deliveries(messages), near_misses.payloads(messages, _LONGEST_PAYLOAD)]
    )
    for key, *delivery in deliveries:
        messages[key].deliveries.append(Delivery(*delivery))
    for key, text in payloads:
        messages[key].variables = decode(text)


async def _variables(reader: Reader, readers: dict[int, list[Route]]) -> defaultdict[int, dict[str, Any]]:
    """Of each instance, those that are read on its routes."""
    found: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    wanted: list[Row] = [
        (key, name)
        for key, routes in readers.items()
        for name in set().union(*(each.variable_names for each in routes))
    ]
    if wanted:
        for key, name, text in (await reader.read([reads.named_variables(wanted)]))[0]:
            found[key][name] = decode(text)
    return found
