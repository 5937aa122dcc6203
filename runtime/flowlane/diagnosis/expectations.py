"""The messages that an instance waits for, will wait for, waited for in vain, or would wait for in a newer version."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from flowlane.clock import to_ms
from flowlane.core.catalog import Definition
from flowlane.core.state import ACTIVATED, ACTIVATING, QUEUED, Element, Subscription, SubscriptionKind
from flowlane.diagnosis import forecast
from flowlane.diagnosis.forecast import Route
from flowlane.diagnosis.subjects import Subject
from flowlane_bpmn.lint.paths import Place, reach, successors
from flowlane_bpmn.model import ElementType, MessageEvent, Node
from flowlane_bpmn.walk import activity_of, outwards
from flowlane_bpmn.webhooks import Webhook, webhook_of
from flowlane_mappings.feel import Variables
from flowlane_mappings.mappings import Overlay


class Stage(IntEnum):
    OPEN = 0
    AHEAD = 1
    BEHIND = 2
    NEWER = 3


@dataclass(frozen=True, slots=True, eq=False)
class Expectation:
    subject: Subject
    stage: Stage
    element_id: str
    name: str
    key: str
    expression: str | None = None  # of the key
    subscription_key: int = 0
    opened_at: int = 0
    closed_at: int = 0
    version: Definition | None = None  # the newer one
    callee_id: str | None = None  # of the process that will wait, if the instance has yet to call it

    @property
    def process_id(self) -> str:
        return self.callee_id or self.subject.definition.id

    @property
    def webhook(self) -> Webhook | None:
        """If it has one, the message's name is only a UUID that a modeler has made up."""
        processes = [each for each in self.subject.callees.values() if each.id == self.callee_id]
        node = (processes[0] if processes else self.subject.process).nodes.get(self.element_id)
        webhook = node and webhook_of(activity_of(node))
        return webhook or None

    def is_own(self, receiver: int) -> bool:
        """Whether that is this instance or, for the wait of a process yet to be called, one that it called before."""
        calls = (event.key for event in self.subject.events if event.type == "INSTANCE.CALLED")
        return receiver in calls if self.callee_id else receiver == self.subject.key


def expectations_of(subject: Subject, now: int) -> list[Expectation]:
    """One for each name and key, at the first stage that it has."""
    found: dict[tuple[str, str], Expectation] = {}
    for each in (*_open(subject), *_ahead(subject, now), *_behind(subject), *_newer(subject, now)):
        found.setdefault((each.name, each.key), each)
    return list(found.values())


def expectation_of(subject: Subject, wait: Subscription) -> Expectation:
    channel = (wait.node.id, wait.name, wait.correlation_key, _key_text(wait.node))
    return Expectation(subject, Stage.OPEN, *channel, wait.key, wait.opened_at)


def present_key(subject: Subject, wait: Subscription, now: int) -> str | None:
    """The key that the wait would have if it began now."""
    return next((key for _, (_, key) in _foreseen(subject, wait.node, wait.element, now)), None)


def _open(subject: Subject) -> Iterator[Expectation]:
    for element in subject.elements:
        for wait in element.waits or () if element.phase is ACTIVATED else ():
            if isinstance(wait, Subscription) and wait.kind is SubscriptionKind.MESSAGE:
                yield expectation_of(subject, wait)


def _ahead(subject: Subject, now: int) -> Iterator[Expectation]:
    # Made here, so that it keeps no model alive.
    waits_from = lru_cache(maxsize=None)(_waits_from)
    for scope in subject.elements:
        children = (scope.children or {}).values()
        starts: set[Place] = {subject.process.flows[flow_id] for flow_id in scope.joins or ()}
        for child in children:
            starts.update((child.node,) if child.phase is QUEUED else successors(child.node))
        if scope.phase is ACTIVATING:
            starts.update(scope.node.children)
        elif scope.phase is ACTIVATED:
            starts.update(scope.node.event_sub_processes)
            if scope.node.ad_hoc and scope.node.inner:
                starts.add(scope.node.inner)
        waits = waits_from(frozenset(starts)) if starts else []
        # A scope subscribes only once it is activated, and a process or sub-process only once its start event is done.
        if scope.phase is ACTIVATING or any(child.node.type is ElementType.START_EVENT for child in children):
            waits = [*scope.node.awaited, *waits]
        for node in waits:
            for route, channel in _foreseen(subject, node, scope, now):
                yield _expected(subject, route, channel)
        yield from _later_iterations(subject, scope, waits_from, now)


def _later_iterations(
    subject: Subject, body: Element, waits_from: Callable[[frozenset[Place]], list[Node]], now: int
) -> Iterator[Expectation]:
    node, loop = body.node, body.loop
    if not (loop and node.loop and node.loop.input_element and node.inner) or body.interrupted:
        return
    for wait in waits_from(frozenset([node.inner])):
        for route in _routes(subject, wait, _unentered(wait, body) or ()):
            for item in loop.items[loop.started : loop.started + forecast.MOST_ITERATIONS]:
                for channel in route.channels(Overlay({node.loop.input_element: item}, body), now):
                    yield _expected(subject, route, channel)


def _expected(subject: Subject, route: Route, channel: tuple[str, str]) -> Expectation:
    return Expectation(subject, Stage.AHEAD, route.node.id, *channel, route.key.text, callee_id=route.callee_id)


def _waits_from(starts: frozenset[Place]) -> list[Node]:
    """The message events that can be reached, and the call activities, behind which there may be more."""

    def onwards(place: Place) -> Iterator[Place]:
        yield from successors(place)
        if isinstance(place, Node):
            yield from place.children
            if place.inner:
                yield place.inner

    owners = sorted((place for place in reach(starts, onwards) if isinstance(place, Node)), key=lambda node: node.line)
    behind_gateway = (ElementType.EVENT_BASED_GATEWAY,)
    events = [
        event
        for owner in owners
        if not any(flow.source.type in behind_gateway for flow in owner.incoming)
        for event in owner.awaited
        if isinstance(event.event, MessageEvent)
    ]
    return events + [owner for owner in owners if owner.called_process]


def _foreseen(subject: Subject, node: Node, scope: Element, now: int) -> Iterator[tuple[Route, tuple[str, str]]]:
    """The names and keys that the node would give, once the scopes between it and the live `scope` were entered."""
    variables: Variables = scope
    if (unentered := _unentered(node, scope)) is None:
        unentered, variables = (
            () if scope.parent else forecast.scopes_around(forecast.owner_of(node)),
            scope.parent or scope,
        )
    for route in _routes(subject, node, unentered):
        for channel in route.channels(variables, now):
            yield route, channel


def _routes(subject: Subject, node: Node, unentered: tuple[Node, ...]) -> Iterable[Route]:
    if not node.called_process:
        return forecast.route_to(node, unentered)
    return forecast.routes_through(unentered, subject.callees) if unentered else ()


def _unentered(node: Node, scope: Element) -> tuple[Node, ...] | None:
    """None if the node is not inside the scope. It may be of another version, so they are compared by id."""
    around = forecast.scopes_around(forecast.owner_of(node))
    places = (place for place, each in enumerate(around) if (each.id, each.type) == (scope.node.id, scope.node.type))
    return next((around[place + 1 :] for place in places), None)


def _behind(subject: Subject) -> Iterator[Expectation]:
    opened, closed, received = {}, [], set()
    for event in subject.events:
        if event.type == "SUBSCRIPTION.OPENED" and event.data["kind"] == "MESSAGE":
            opened[event.key] = event
        elif event.type == "SUBSCRIPTION.CLOSED" and event.key in opened:
            closed.append((opened[event.key], event))
        elif event.type == "MESSAGE.RECEIVED":
            received.add((event.data["name"], event.data["correlation_key"]))
    for opening, closing in reversed(closed):
        element_id, *channel = (opening.data[field] for field in ("element_id", "name", "correlation_key"))
        if tuple(channel) not in received:
            expression = _key_text(subject.process.nodes.get(element_id))
            period = (to_ms(opening.time), to_ms(closing.time))
            yield Expectation(
                subject, Stage.BEHIND, element_id, channel[0], channel[1], expression, opening.key, *period
            )


def _newer(subject: Subject, now: int) -> Iterator[Expectation]:
    if not subject.elements or not subject.newer:
        return
    own = {(route.name.text, route.key.text) for route in forecast.routes_in(subject.process)}
    live: dict[tuple[str, ElementType], list[Element]] = {}
    for element in subject.elements:
        live.setdefault((element.node.id, element.node.type), []).append(element)
    for definition, process in subject.newer:
        for _, node, name, key, _ in forecast.routes_in(process):
            if (name.text, key.text) not in own:
                nearest = (live.get((around.id, around.type)) for around in outwards(node))
                for scope in next(filter(None, nearest), subject.elements[:1]):
                    for _, channel in _foreseen(subject, node, scope, now):
                        yield Expectation(subject, Stage.NEWER, node.id, *channel, key.text, version=definition)


def _key_text(node: Node | None) -> str | None:
    event = node and (node.event or (node.inner and node.inner.event))
    return event.correlation_key.text if isinstance(event, MessageEvent) and event.correlation_key else None
