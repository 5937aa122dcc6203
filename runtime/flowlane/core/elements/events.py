"""Start, catch, boundary, throw and end events."""

from flowlane.core import compensation, history, signals
from flowlane.core.context import Context, Failure
from flowlane.core.elements.behaviour import DONE, Behaviour, Outcome
from flowlane.core.elements.tasks import pass_through, wait_for_job
from flowlane.core.expressions import evaluate_text
from flowlane.core.state import FINISH, PROCEED, Element
from flowlane.core.tokens import hand_over, interrupt, queue_child
from flowlane.core.triggers import describe_uncaught, is_doomed, throw
from flowlane.core.variables import is_behind_event_gateway
from flowlane.core.waits import open_waits
from flowlane_bpmn.model import (
    CompensationEvent,
    ErrorEvent,
    EscalationEvent,
    SignalEvent,
    TerminateEvent,
)


def _open_waits_of_scope(ctx: Context, start: Element) -> None:
    # Only now, so that the start event's payload and outputs can supply the correlation keys.
    if start.parent is not None and start.parent.node.awaited:
        open_waits(ctx, start.parent)


def _catch(ctx: Context, element: Element) -> Outcome:
    if not element.node.awaited or is_behind_event_gateway(element.node):
        return DONE
    open_waits(ctx, element)
    return None


def _throw(ctx: Context, element: Element) -> Outcome:
    match element.node.event:
        case None:
            return DONE
        case ErrorEvent() | EscalationEvent() if is_doomed(element):
            return None  # or it would pass the scope that is ending, and interrupt one further out
        case ErrorEvent(code) if code:
            text = evaluate_text(ctx, code, element, "The error code")
            if throw(ctx, element, ErrorEvent, text) is None:
                raise Failure("UNHANDLED_ERROR_EVENT", describe_uncaught(text))
            return None
        case EscalationEvent(code) if code:
            catcher = throw(ctx, element, EscalationEvent, evaluate_text(ctx, code, element, "The escalation code"))
            return None if catcher and catcher.interrupting else DONE
        case SignalEvent(name):
            evaluate_text(ctx, name, element, "The signal name")
            # In a step of its own, so that it reaches the catch events whose activation is already queued.
            ctx.schedule(PROCEED, element)
            return DONE
        case CompensationEvent(activity_id):
            compensation.start_handlers(ctx, element, activity_id)
            return None if element.handlers_running else DONE
        case _:
            return wait_for_job(ctx, element) if element.node.job else DONE


def _broadcast(ctx: Context, element: Element) -> None:
    event = element.node.event
    assert isinstance(event, SignalEvent)
    if ctx.has_stored_signals:
        ctx.put_off(PROCEED, element)
        return
    name = evaluate_text(ctx, event.name, element, "The signal name")
    key = signals.broadcast(ctx, name, element.local_document()).key
    ctx.history[element.instance].append((history.SIGNAL_THROWN, key, element.node.id, name))
    ctx.schedule(FINISH, element)  # the one that was queued at first is spent if an incident came in between


def _after_throw(ctx: Context, element: Element, scope: Element) -> bool:
    node = element.node
    if node.link_target:
        queue_child(ctx, scope, node.link_target)
    elif isinstance(node.event, TerminateEvent):
        interrupt(ctx, scope)
    else:
        return False
    return True


def _start_compensation_handler(ctx: Context, element: Element, scope: Element) -> bool:
    activity = element.node.attached_to
    if not isinstance(element.node.event, CompensationEvent) or not activity or not activity.compensation_handler:
        return False
    hand_over(ctx, element.thrower, queue_child(ctx, scope, activity.compensation_handler))
    return True


START = Behaviour(pass_through, before_leaving=_open_waits_of_scope)
CATCH = Behaviour(_catch)
BOUNDARY = Behaviour(pass_through, redirect=_start_compensation_handler)
THROW = Behaviour(_throw, proceed=_broadcast, redirect=_after_throw)
