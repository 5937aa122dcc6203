"""Events that compete for one trigger, cannot work where they stand, or have no variables to read."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from flowlane_bpmn.faults import quote
from flowlane_bpmn.findings import Findings, describe, spelling
from flowlane_bpmn.model import (
    ConditionalEvent,
    ElementType,
    ErrorEvent,
    EscalationEvent,
    LinkEvent,
    MessageEvent,
    Node,
    Process,
    SignalEvent,
    TimerEvent,
)
from flowlane_bpmn.schedules import check_due, parse_schedule, schedule_text
from flowlane_bpmn.walk import activity_of, all_nodes
from flowlane_mappings.feel import Expression, FeelError, to_json

# A kind of trigger and its name or code. None catches every code.
_Trigger = tuple[str, str | None]


def check_events(process: Process, findings: Findings) -> None:
    _check_process_starts(process, findings)
    _check_links(process, findings)
    for node in all_nodes(process):
        _check_interruption(node, findings)
        if node.boundary_events:
            receivers = [node] if activity_of(node).type is ElementType.RECEIVE_TASK else []
            _check_rivals([*map(activity_of, receivers), *node.boundary_events], findings)
        if node.event_sub_processes:
            _check_rivals((child.start_event for child in node.event_sub_processes if child.start_event), findings)
        if node.type is ElementType.EVENT_BASED_GATEWAY:
            _check_rivals(node.awaited, findings)


def _check_interruption(node: Node, findings: Findings) -> None:
    if isinstance(node.event, ErrorEvent) and not node.interrupting:
        attribute = "cancelActivity" if node.type is ElementType.BOUNDARY_EVENT else "isInterrupting"
        findings.refuse(node, f'catches an error, which always interrupts. Remove {attribute}="false".')
    starts_process = node.type is ElementType.START_EVENT and node.parent and node.parent.type is ElementType.PROCESS
    if isinstance(node.event, TimerEvent) and node.event.kind == "cycle" and node.interrupting and not starts_process:
        alternative = "" if node.type is ElementType.INTERMEDIATE_CATCH_EVENT else ", or make it non-interrupting"
        findings.refuse(node, f"has a <timeCycle>, but can fire only once. Use a duration or a date{alternative}.")


def _check_rivals(events: Iterable[Node], findings: Findings) -> None:
    _refuse_repeats(((event, _trigger(event, findings)) for event in events), findings)


def _refuse_repeats(triggers: Iterable[tuple[Node, _Trigger | None]], findings: Findings) -> None:
    first: dict[_Trigger, Node] = {}
    for event, trigger in triggers:
        if trigger is not None and (rival := first.setdefault(trigger, event)) is not event:
            kind, name = trigger
            caught = f"every {kind}" if name is None else f"the {kind} {quote(name)}"
            findings.refuse(event, f"catches {caught}, and so does {describe(rival)}. Change or remove one of them.")


def _trigger(node: Node, findings: Findings) -> _Trigger | None:
    match node.event:
        case MessageEvent(name=expression):
            kind = "message"
        case SignalEvent(name=expression):
            kind = "signal"
        case ErrorEvent(code=expression):
            kind = "error"
        case EscalationEvent(code=expression):
            kind = "escalation"
        case _:
            return None
    if expression is None:
        return kind, None
    return None if findings.is_stand_in(expression) else (kind, spelling(expression))


def _check_process_starts(process: Process, findings: Findings) -> None:
    """Names and timers are evaluated on deployment, before there is any instance to hold a variable."""
    triggers: list[tuple[Node, _Trigger | None]] = []
    for node in process.start_events:
        match node.event:
            case MessageEvent(name=name) | SignalEvent(name=name) if name is not None:
                kind = "message" if isinstance(node.event, MessageEvent) else "signal"
                if (text := _evaluate(node, name, f"{kind} name", findings)) is not None:
                    triggers.append((node, (kind, text)))
            case ConditionalEvent(condition=condition) if not findings.is_stand_in(condition):
                triggers.append((node, ("condition", spelling(condition))))
            case TimerEvent(kind=timer_kind, value=value):
                try:
                    if text := _evaluate(node, value, "timer", findings, partial(schedule_text, timer_kind)):
                        check_due(timer_kind, text, parse_schedule(timer_kind, text).first_due(_now_ms()))
                except ValueError as error:
                    findings.refuse(node, f"has a timer that gives no valid {timer_kind}: {error}")
    _refuse_repeats(triggers, findings)


def _evaluate(
    node: Node, expression: Expression, role: str, findings: Findings, as_text: Callable[[Any], Any] = to_json
) -> str | None:
    if findings.is_stand_in(expression):
        return None
    try:
        value = expression.run({}, _now_ms())
        text = as_text(value)
    except FeelError as error:
        outcome = f"fails ({error})"
    else:
        if isinstance(text, str):
            return text
        outcome = "gives null" if value is None else "gives no text"
    findings.refuse(
        node,
        f"has the {role} {quote(spelling(expression))}, which {outcome}. It is evaluated on deployment, when there "
        "are no variables: use a fixed value, or an expression that needs none.",
    )
    return None


def _now_ms() -> int:
    return time.time_ns() // 1_000_000


def _check_links(process: Process, findings: Findings) -> None:
    catches: list[tuple[Node, _Trigger | None]] = []
    for node in process.nodes.values():
        if isinstance(node.event, LinkEvent) and (name := node.event.name):
            if node.type is ElementType.INTERMEDIATE_CATCH_EVENT:
                catches.append((node, ("link", name)))
            elif node.link_target is None:
                findings.refuse(
                    node,
                    f"jumps to the link {quote(name)}, but no link catch event in the same scope has that name. "
                    "Add one; a link cannot enter or leave a sub-process.",
                )
    _refuse_repeats(catches, findings)
