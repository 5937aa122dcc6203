"""The name and key that a message event would give, worked out before the scopes around it are entered."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from flowlane.core.expressions import as_correlation_key
from flowlane_bpmn.model import ElementType, MessageEvent, Node, Process
from flowlane_bpmn.walk import all_nodes, outwards
from flowlane_mappings.feel import Expression, FeelError, Variables, to_json
from flowlane_mappings.mappings import Overlay, map_inputs

MOST_ITERATIONS = 100
_MOST_CALLS = 20

Callees = Mapping[Node, Process]  # by call activity


class Route(NamedTuple):
    """The way to a message event."""

    entered: tuple[Node, ...]  # the scopes on the way, outermost first
    node: Node
    name: Expression
    key: Expression
    callee_id: str | None = None  # of the process that has the event, if that is yet to be called

    @property
    def variable_names(self) -> set[str]:
        sources = [mapping.source for scope in self.entered for mapping in scope.inputs]
        sources += [scope.loop.input_collection for scope in self.entered if scope.loop]
        return {name for expression in (self.name, self.key, *sources) for name in expression.names}

    @property
    def is_indexed(self) -> bool:
        """Whether the engine notes its key as soon as the variables are set."""
        return bool(self.key.names) and not self.callee_id and not any(scope.loop for scope in self.entered)

    def channels(self, variables: Variables, now: int) -> Iterator[tuple[str, str]]:
        """A name and a key; in a loop, those of each of the first iterations."""
        views = [variables]
        for scope in self.entered:
            inner = (each for view in views for each in _enter(scope, view, now))
            views = list(islice(inner, MOST_ITERATIONS))
        for view in views:
            name, key = _evaluate(self.name, view, now), as_correlation_key(_evaluate(self.key, view, now))
            if isinstance(name, str) and key is not None:
                yield name, key


def owner_of(event: Node) -> Node:
    """Whose variables its key reads. The start event of an event sub-process reads those of the scope around that."""
    if event.attached_to and isinstance(event.event, MessageEvent) and event.event.key_sees_inputs:
        return event.attached_to
    around = event.parent and event.parent.parent
    return around if event.type is ElementType.START_EVENT and around else event


def route_to(node: Node, entered: tuple[Node, ...], callee_id: str | None = None) -> list[Route]:
    """Empty unless the node waits for a message with a key."""
    event = node.event
    if isinstance(event, MessageEvent) and event.name and event.correlation_key:
        return [Route(entered, node, event.name, event.correlation_key, callee_id)]
    return []


def routes_in(process: Process, before: tuple[Node, ...] = ()) -> Iterator[Route]:
    """To each of its own events. `before` is the way to the call activity that would start it."""
    for node in all_nodes(process):
        yield from route_to(node, (*before, *scopes_around(owner_of(node))), process.id if before else None)


def routes_through(call: tuple[Node, ...], callees: Callees) -> Iterator[Route]:
    """To the events of the processes that would be called. `call` is the way to a call activity, and ends with it."""
    calls = [call]
    for way in islice(calls, _MOST_CALLS):  # it grows meanwhile, for ever if a process calls itself
        if process := callees.get(way[-1]):
            yield from routes_in(process, way)
            calls += [(*way, *scopes_around(node)) for node in all_nodes(process) if node in callees]


def scopes_around(node: Node) -> tuple[Node, ...]:
    """Outermost first, and the node itself last."""
    return tuple(outwards(node))[::-1]


def _enter(scope: Node, variables: Variables, now: int) -> Iterator[Variables]:
    try:
        inputs = map_inputs(
            scope.inputs,
            variables,
            lambda source, seen: _evaluate(source, seen, now, as_feel=True),
            lambda source, value: to_json(value, source.limits),
        )
    except FeelError:
        return
    is_sealed = scope.called_process and not scope.called_process.propagate_parent_variables
    inside: Variables = inputs if is_sealed else Overlay(inputs, variables)
    if not (scope.loop and scope.loop.input_element):
        yield inside
        return
    items = _evaluate(scope.loop.input_collection, inside, now)
    for item in items if isinstance(items, list) else [None]:
        yield Overlay({scope.loop.input_element: item}, inside)


def _evaluate(expression: Expression, variables: Variables, now: int, *, as_feel: bool = False) -> Any:
    try:
        return (expression.run if as_feel else expression.run_json)(variables, now, None)
    except FeelError:
        return None
