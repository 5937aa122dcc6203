"""The messages that an instance waits for, will wait for, waited for in vain, or would wait for in a newer version."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Any

from flowlane.clock import to_ms
from flowlane.core.catalog import Definition
from flowlane.core.expressions import as_correlation_key
from flowlane.core.state import ACTIVATED, ACTIVATING, QUEUED, Element, Subscription, SubscriptionKind
from flowlane.diagnosis.subjects import Subject
from flowlane_bpmn.lint.paths import Place, reach, successors
from flowlane_bpmn.model import ElementType, MessageEvent, Node, Process
from flowlane_bpmn.walk import all_nodes, outwards
from flowlane_mappings.feel import Expression, FeelError, Variables
from flowlane_mappings.mappings import Overlay, map_inputs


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


def expectations_of(subject: Subject, now: int) -> list[Expectation]:
    """One for each name and key, at the first stage that it has."""
    found: dict[tuple[str, str], Expectation] = {}
    for each in (*_open(subject), *_ahead(subject, now), *_behind(subject), *_newer(subject, now)):
        found.setdefault((each.name, each.key), each)
    return list(found.values())


def expectation_of(subject: Subject, wait: Subscription) -> Expectation:
    channel = (wait.node.id, wait.name, wait.correlation_key, _key_text(wait.node))
    return Expectation(subject, Stage.OPEN, *channel, wait.key, wait.opened_at)


def catching_nodes(process: Process) -> Iterator[tuple[Node, Expression, Expression]]:
    """Each with its message's name and key."""
    for node in all_nodes(process):
        if isinstance(node.event, MessageEvent) and node.event.name and node.event.correlation_key:
            yield node, node.event.name, node.event.correlation_key


def evaluate(expression: Expression, variables: Variables, now: int) -> Any:
    try:
        return expression.run_json(variables, now, None)
    except FeelError:
        return None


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
            if channel := _channel(node, scope, now):
                yield Expectation(subject, Stage.AHEAD, node.id, *channel, _key_text(node))


def _waits_from(starts: frozenset[Place]) -> list[Node]:
    def onwards(place: Place) -> Iterator[Place]:
        yield from successors(place)
        if isinstance(place, Node):
            yield from place.children
            if place.inner:
                yield place.inner

    owners = sorted((place for place in reach(starts, onwards) if isinstance(place, Node)), key=lambda node: node.line)
    behind_gateway = (ElementType.EVENT_BASED_GATEWAY,)
    return [
        event
        for owner in owners
        if not any(flow.source.type in behind_gateway for flow in owner.incoming)
        for event in owner.awaited
        if isinstance(event.event, MessageEvent)
    ]


def _channel(node: Node, scope: Element, now: int) -> tuple[str, str] | None:
    """The name and key that the event would give, once the scopes between it and the live `scope` were entered."""
    event = node.event
    if not (isinstance(event, MessageEvent) and event.name and event.correlation_key):
        return None
    # The start event of an event sub-process is subscribed to by the scope around that.
    innermost = node.parent.parent if node.type is ElementType.START_EVENT and node.parent else node
    variables: Variables = scope
    unentered = []
    for around in outwards(innermost):
        if around.id == scope.node.id and around.type is scope.node.type:
            break
        unentered.append(around)
    else:
        unentered, variables = unentered if scope.parent is None else [], scope.parent or scope
    for around in reversed(unentered):
        if around.loop and around.loop.input_element:
            variables = Overlay({around.loop.input_element: None}, variables)
        inputs = map_inputs(around.inputs, variables, lambda source, seen: evaluate(source, seen, now))
        variables = Overlay(inputs, variables)
    name = evaluate(event.name, variables, now)
    key = as_correlation_key(evaluate(event.correlation_key, variables, now))
    return (name, key) if isinstance(name, str) and key is not None else None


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
    own = {(name.text, key.text) for _, name, key in catching_nodes(subject.process)}
    live: dict[tuple[str, ElementType], list[Element]] = {}
    for element in subject.elements:
        live.setdefault((element.node.id, element.node.type), []).append(element)
    for definition, process in subject.newer:
        for node, name, key in catching_nodes(process):
            if (name.text, key.text) not in own:
                nearest = (live.get((around.id, around.type)) for around in outwards(node))
                for scope in next(filter(None, nearest), subject.elements[:1]):
                    if channel := _channel(node, scope, now):
                        yield Expectation(subject, Stage.NEWER, node.id, *channel, key.text, version=definition)


def _key_text(node: Node | None) -> str | None:
    event = node and (node.event or (node.inner and node.inner.event))
    return event.correlation_key.text if isinstance(event, MessageEvent) and event.correlation_key else None
