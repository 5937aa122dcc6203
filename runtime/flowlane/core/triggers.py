"""What happens when an awaited event occurs, and whether it still can."""

from flowlane.core import history
from flowlane.core.context import Context, Failure
from flowlane.core.state import ACTIVATED, TERMINATING, TRIGGER, Element, Payload, Timer, Wait
from flowlane.core.tokens import end_wait, interrupt, queue_child, terminate
from flowlane.core.waits import close_wait, evaluate_schedule, open_wait
from flowlane_bpmn.model import ElementType, ErrorEvent, EscalationEvent, Node, TimerEvent
from flowlane_bpmn.schedules import parse_schedule, with_date_of


def can_react(wait: Wait) -> bool:
    owner = wait.element
    return not wait.gone and owner.phase is ACTIVATED and not is_doomed(owner) and not _is_forestalled(wait)


def _is_forestalled(wait: Wait) -> bool:
    """Whether an event that a suspension holds is sure to close it. A message must then stay in the buffer."""
    owner = wait.element
    if not (owner.held_events and owner.instance.root.is_suspended):
        return False
    closing = (ElementType.BOUNDARY_EVENT, wait.node.type)  # an event sub-process forestalls only its like
    return any(event.interrupting and event.type in closing for event, _ in owner.held_events)


def is_doomed(element: Element) -> bool:
    """Whether it is terminating, or will be once the termination of a scope around it gets there."""
    # A termination spreads downwards step by step, so only while there are steps can it be on its way.
    if not ((root := element.instance.root).agenda or root.held):
        return element.phase is TERMINATING
    level: Element | None = element
    while level is not None and level.phase is not TERMINATING:
        level = level.parent or level.instance.caller
    return level is not None


def fire(ctx: Context, wait: Wait, payload: Payload | None = None) -> None:
    if isinstance(wait, Timer):
        close_wait(ctx, wait, fired=True)
        if wait.remaining != 1:
            _repeat(ctx, wait)
    elif wait.node.interrupting:
        close_wait(ctx, wait)
    trigger(ctx, wait.element, wait.node, payload)


def trigger(ctx: Context, owner: Element, event: Node, payload: Payload | None) -> None:
    root = owner.instance.root
    if (
        root.is_suspended
        and (root.held or root.agenda)
        and (owner.children or owner.called)
        and not root.is_under_repair
    ):
        # What is held may yet complete the owner, and must not be cut short by what came after it.
        owner.held_events = [*(owner.held_events or ()), (event, payload)]
        ctx.touch(owner)
        ctx.schedule(TRIGGER, owner)
    elif event.type is ElementType.BOUNDARY_EVENT:
        if event.interrupting:
            terminate(ctx, owner, event, payload)
        elif owner.parent is not None:
            queue_child(ctx, owner.parent, event, payload)
    elif event.type is ElementType.START_EVENT and event.parent is not None:
        if event.interrupting:
            interrupt(ctx, owner, event.parent, payload)
        else:
            queue_child(ctx, owner, event.parent, payload)
    else:
        if event is not owner.node:
            owner.via = event
        end_wait(ctx, owner, payload)


def trigger_held(ctx: Context, owner: Element) -> None:
    if owner.held_events and not owner.gone:
        (event, payload), *others = owner.held_events
        owner.held_events = others or None
        ctx.touch(owner)
        is_preempted = owner.interrupted and event.type is ElementType.START_EVENT
        if owner.phase is ACTIVATED and not (is_preempted or is_doomed(owner)):
            trigger(ctx, owner, event, payload)


def throw(
    ctx: Context, thrower: Element, kind: type[ErrorEvent | EscalationEvent], code: str, payload: Payload | None = None
) -> Node | None:
    """Triggers the nearest event that catches the error or escalation, and gives it."""
    level: Element | None = thrower
    catcher = None
    while level is not None and (catcher := _catcher_at(level, kind, code)) is None:
        level = level.parent or level.instance.caller
    entry = history.ERROR_THROWN if kind is ErrorEvent else history.ESCALATION_THROWN
    ctx.history[thrower.instance].append((entry, thrower.key, thrower.node.id, code, catcher and catcher.id))
    if level is not None and catcher is not None:
        trigger(ctx, level, catcher, payload)
    return catcher


def describe_uncaught(code: str, message: str = "") -> str:
    said = f" with the message {message!r}" if message else ""
    return (
        f"The error {code!r} was thrown{said}, but no error event catches it. "
        "Add an error boundary event or an error event sub-process with that code."
    )


def _catcher_at(level: Element, kind: type[ErrorEvent | EscalationEvent], code: str) -> Node | None:
    if level.phase is not ACTIVATED:
        return None
    node = level.node
    starts = () if level.interrupted else [sub.start_event for sub in node.event_sub_processes if sub.start_event]
    catch_all = None
    for candidate in (*starts, *node.boundary_events):
        if isinstance(candidate.event, kind):
            if candidate.event.code is None:
                catch_all = catch_all or candidate
            elif candidate.event.code.value == code:
                return candidate
    return catch_all


def _repeat(ctx: Context, timer: Timer) -> None:
    event = timer.node.event
    assert isinstance(event, TimerEvent)
    try:
        text = with_date_of(timer.schedule, evaluate_schedule(ctx, timer.element, event))
    except Failure:
        # The owner is running and has no phase that an incident could repeat, so the cycle keeps its pace.
        text = timer.schedule
    due_at = parse_schedule("cycle", text, timer.element.instance.definition.zone).next_due(timer.due_at, ctx.now)
    if due_at is not None:
        remaining = None if timer.remaining is None else timer.remaining - 1
        open_wait(ctx, Timer(ctx.next_key(), timer.element, timer.node, due_at, remaining, text))
