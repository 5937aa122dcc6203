"""Waits that never end, errors that nothing catches, and catch events that never fire."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

from flowlane_bpmn.faults import quote
from flowlane_bpmn.findings import describe, spelling, subject
from flowlane_bpmn.lint.paths import predecessors_in, reach
from flowlane_bpmn.lint.project import Problems, Project, fixed_text
from flowlane_bpmn.model import (
    ConditionalEvent,
    ElementType,
    ErrorEvent,
    MessageEvent,
    Node,
    Process,
    SignalEvent,
    TerminateEvent,
    TimerEvent,
)
from flowlane_bpmn.walk import activity_of, outwards

_AWAITED = {MessageEvent: "message", SignalEvent: "signal", ConditionalEvent: "condition"}
_FORKS = (ElementType.PARALLEL_GATEWAY, ElementType.INCLUSIVE_GATEWAY)


def waits_without_timer(project: Project) -> Problems:
    timed = _timed_nodes(project)

    @cache
    def is_timed_by_callers(process: Process) -> bool:
        return project.every_caller(process, timed.__contains__)

    for node in project.nodes:
        awaited = _AWAITED.get(type(node.event)) if node.event and node in node.awaited else None
        if awaited and node not in timed and not is_timed_by_callers(project.process_of[node]):
            if gateway := _gateway_before(node):
                advice = f"Add a timer catch event to {describe(gateway)}"
            elif node.type is ElementType.RECEIVE_TASK:
                advice = "Attach a timer boundary event"
            else:
                advice = "Put it behind an event-based gateway, beside a timer catch event"
            yield node, f"{subject(node)} waits for ever if its {awaited} never comes, and nobody is told. {advice}."


def _gateway_before(node: Node) -> Node | None:
    return next((flow.source for flow in node.incoming if flow.source.type is ElementType.EVENT_BASED_GATEWAY), None)


def _has_timer(events: Iterable[Node | None]) -> bool:
    return any(event is not None and isinstance(event.event, TimerEvent) for event in events)


def _timed_nodes(project: Project) -> set[Node]:
    """The nodes during which a timer is running. One that only reminds counts too."""
    timed: set[Node] = set()
    for node in project.nodes:
        if node.parent in timed or _has_timer(node.boundary_events):
            timed.add(node)
        if node.type is ElementType.EVENT_BASED_GATEWAY and _has_timer(node.awaited):
            timed.update(node.awaited)
        if _has_timer(child.start_event for child in node.event_sub_processes):
            # An interrupting event sub-process cancels the timers of its scope, its own included.
            timed.update(
                child
                for child in node.children
                if not (child.type is ElementType.EVENT_SUB_PROCESS and child.interrupting)
            )
        timed.update(_beside_a_deadline(node))
    return timed


def _beside_a_deadline(scope: Node) -> Iterator[Node]:
    """The children that run in parallel with a timer whose path ends the whole scope."""
    ends = [
        node
        for node in scope.children
        if node.type is ElementType.END_EVENT and isinstance(node.event, TerminateEvent | ErrorEvent)
    ]
    forks = [node for node in scope.children if node.type in _FORKS and len(node.outgoing) > 1]
    if ends and forks:
        before = predecessors_in(scope).__getitem__
        forked = reach(forks)
        deadlines = [place for place in reach(ends, before) & forked if isinstance(place, Node) and _has_timer([place])]
        if deadlines:
            beside = forked - reach(deadlines) - reach(deadlines, before)
            yield from (place for place in beside if isinstance(place, Node))


def uncaught_errors(project: Project) -> Problems:
    @cache
    def caught_at(node: Node, *, inside: bool) -> set[str | None]:
        catchers = [child.start_event for child in node.event_sub_processes] if inside else node.boundary_events
        events = (catcher.event for catcher in catchers if catcher)
        return {fixed_text(event.code) for event in events if isinstance(event, ErrorEvent)}

    def is_caught(thrower: Node, code: str | None) -> bool:
        """A computed code, None here, is taken to be caught by any error event."""
        levels = [caught_at(thrower, inside=False)]
        for child, scope in pairwise(outwards(thrower)):
            levels.append(caught_at(scope, inside=False))
            if not (child.type is ElementType.EVENT_SUB_PROCESS and child.interrupting):
                levels.append(caught_at(scope, inside=True))
        return any(caught and (code is None or code in caught or None in caught) for caught in levels)

    @cache
    def is_caught_by_callers(process: Process, code: str | None) -> bool:
        return project.every_caller(process, lambda call: is_caught(call, code))

    for node in project.nodes:
        if node.type is ElementType.END_EVENT and isinstance(node.event, ErrorEvent) and node.event.code:
            process, code = project.process_of[node], fixed_text(node.event.code)
            if not is_caught(node, code) and not is_caught_by_callers(process, code):
                callers = (
                    "Not every caller of this process catches it either."
                    if project.is_called(process)
                    else "If a calling process catches it, lint both files together."
                )
                yield (
                    node,
                    f"{subject(node)} throws the error {quote(spelling(node.event.code))}, which nothing around it "
                    f"catches, so it ends in an incident. {callers} "
                    "Catch it with an error boundary event or an event sub-process.",
                )


def boundary_events_that_never_fire(project: Project) -> Problems:
    for node in project.nodes:
        if node.boundary_events and (reason := _why_instant(activity_of(node))):
            # A multi-instance body does subscribe, and may be held up by an incident in one iteration.
            awaited = set(node.awaited)
            for event in node.boundary_events:
                if event not in awaited:
                    yield (
                        event,
                        f"{subject(event)} never fires, because {describe(node)} {reason}. "
                        "Attach it to a task that waits, such as a service task or a user task.",
                    )


def _why_instant(activity: Node) -> str | None:
    if activity.type in (ElementType.TASK, ElementType.MANUAL_TASK):
        return "completes at once"
    if activity.script or activity.called_decision:
        return "completes at once, and a failure in it is an incident, not an error"
    return None
