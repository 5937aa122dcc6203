"""Opens and closes an element's timers and subscriptions."""

from collections.abc import Sequence

from flowlane.core import conditions, history
from flowlane.core.context import Context, Failure
from flowlane.core.expressions import (
    EXTRACT_VALUE_ERROR,
    evaluate_as_feel,
    evaluate_correlation_key,
    evaluate_text,
    wrong_result,
)
from flowlane.core.state import Element, Subscription, SubscriptionKind, Timer, Wait
from flowlane_bpmn.model import ConditionalEvent, ElementType, MessageEvent, Node, SignalEvent, TimerEvent
from flowlane_bpmn.schedules import check_due, parse_schedule, schedule_text

MESSAGE, SIGNAL, CONDITION = SubscriptionKind
_TIMER_FORMS = {"date": "a date and time", "duration": "a duration", "cycle": "a cycle or a cron expression"}


def open_waits(ctx: Context, owner: Element) -> None:
    """All or nothing: every expression is evaluated before anything opens."""
    for wait in plan_waits(ctx, owner, owner.node.awaited):
        open_wait(ctx, wait)


def plan_waits(ctx: Context, owner: Element, events: Sequence[Node]) -> list[Wait]:
    """Evaluates the events' expressions, and opens nothing."""
    return [wait for node in events if (wait := _plan(ctx, owner, node)) is not None]


def open_wait(ctx: Context, wait: Wait) -> None:
    owner = wait.element
    if owner.waits is None:
        owner.waits = [wait]
    else:
        owner.waits.append(wait)
    ctx.dirty[wait.key] = wait
    log = ctx.history[owner.instance]
    if isinstance(wait, Timer):
        log.append((history.TIMER_CREATED, wait.key, wait.node.id, wait.due_at))
        return
    log.append((history.SUBSCRIPTION_OPENED, wait.key, wait.node.id, wait.kind, wait.name, wait.correlation_key))
    if wait.kind is CONDITION:
        conditions.watch(wait)
        conditions.fire_if_true(ctx, wait)
        return
    ctx.opened[wait.kind, wait.name, wait.correlation_key].append(wait)
    if wait.kind is MESSAGE:
        root = owner.instance.root
        if root.unchecked is None:
            root.unchecked = []
        root.unchecked.append(wait)
        if not root.busy:
            ctx.wake(root)


def close_waits(ctx: Context, owner: Element) -> None:
    for wait in tuple(owner.waits or ()):
        close_wait(ctx, wait)


def close_wait(ctx: Context, wait: Wait, *, fired: bool = False) -> None:
    wait.gone = True
    ctx.dirty[wait.key] = wait
    if wait.element.waits:
        wait.element.waits.remove(wait)
    if isinstance(wait, Timer):
        kind = history.TIMER_FIRED if fired else history.TIMER_CANCELED
    else:
        kind = history.SUBSCRIPTION_CLOSED
        if wait.kind is CONDITION:
            conditions.unwatch(wait)
    ctx.history[wait.element.instance].append((kind, wait.key, wait.node.id))


def evaluate_schedule(ctx: Context, owner: Element, event: TimerEvent) -> str:
    value = evaluate_as_feel(ctx, event.value, owner)
    try:
        text = schedule_text(event.kind, value)
    except ValueError as error:
        message = f"The timer `={event.value.text}` did not give {_TIMER_FORMS[event.kind]}: {error}"
        raise Failure(EXTRACT_VALUE_ERROR, message, event.value.text) from None
    if text is None:
        raise wrong_result("The timer", event.value, _TIMER_FORMS[event.kind], value)
    return text


def _plan(ctx: Context, owner: Element, node: Node) -> Wait | None:
    event = node.event
    if isinstance(event, MessageEvent) and event.name and event.correlation_key:
        name = evaluate_text(ctx, event.name, owner, "The message name")
        is_outside = node.type is ElementType.BOUNDARY_EVENT and not event.key_sees_inputs
        scope = owner.parent if is_outside and owner.parent else owner
        key = evaluate_correlation_key(ctx, event.correlation_key, owner, scope)
        return Subscription(ctx.next_key(), owner, node, MESSAGE, ctx.now, name, key)
    if isinstance(event, TimerEvent):
        text = evaluate_schedule(ctx, owner, event)
        schedule = parse_schedule(event.kind, text, owner.instance.definition.zone)
        due_at = schedule.first_due(ctx.now)
        try:
            check_due(event.kind, text, due_at)
        except ValueError as error:
            expression = None if event.value.is_constant else event.value.text
            raise Failure(EXTRACT_VALUE_ERROR, f"The timer {error}", expression) from None
        return None if due_at is None else Timer(ctx.next_key(), owner, node, due_at, schedule.repetitions, text)
    if isinstance(event, SignalEvent):
        name = evaluate_text(ctx, event.name, owner, "The signal name")
        return Subscription(ctx.next_key(), owner, node, SIGNAL, ctx.now, name)
    assert isinstance(event, ConditionalEvent), f"{node!r} cannot be waited for"
    return Subscription(ctx.next_key(), owner, node, CONDITION, ctx.now)
