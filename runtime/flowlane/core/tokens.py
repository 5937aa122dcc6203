"""Moves elements towards their next phase. Each function here only marks the element and queues its step."""

from flowlane.core import history, jobs
from flowlane.core.context import Context
from flowlane.core.incidents import close_incident
from flowlane.core.state import (
    ACTIVATE,
    ACTIVATING,
    COMPLETE,
    COMPLETING,
    FINISH,
    QUEUED,
    TERMINATE,
    TERMINATING,
    Element,
    Payload,
)
from flowlane.core.waits import close_wait
from flowlane_bpmn.model import ElementType, Node


def add_child(ctx: Context, scope: Element, node: Node, payload: Payload | None = None) -> Element:
    key = ctx.next_key()
    child = ctx.dirty[key] = Element(key, scope, {}, node, scope.instance, payload)
    if scope.children is None:
        scope.children = {key: child}
    else:
        scope.children[key] = child
    return child


def queue_child(ctx: Context, scope: Element, node: Node, payload: Payload | None = None) -> Element:
    child = add_child(ctx, scope, node, payload)
    ctx.schedule(ACTIVATE, child)
    return child


def begin_activation(ctx: Context, element: Element) -> None:
    """From here on the element counts as active, and has a history."""
    element.phase = ACTIVATING
    element.started_at = ctx.now
    node, parent = element.node, element.parent
    ctx.history[element.instance].append(
        (history.ELEMENT_ACTIVATED, element.key, node.id, node.type, parent and parent.key)
    )


def end_wait(ctx: Context, element: Element, payload: Payload | None) -> None:
    """What the element waited for has happened. It accepts no other event from now on."""
    element.phase = COMPLETING
    element.payload = payload
    ctx.dirty[element.key] = element
    ctx.schedule(COMPLETE, element)


def terminate(ctx: Context, element: Element, via: Node | None = None, payload: Payload | None = None) -> None:
    """Terminates the element and all below it. `via` is the boundary event to activate afterwards."""
    ctx.dirty[element.key] = element
    if element.phase is QUEUED:
        remove(element)
        release_thrower(ctx, element)
        return
    element.via, element.payload = via, payload
    if element.phase is not TERMINATING:
        element.phase, element.stage = TERMINATING, 0
        ctx.schedule(TERMINATE, element)


def terminate_children(ctx: Context, scope: Element) -> None:
    scope.joins = None
    for _, child in sorted(scope.children.items()) if scope.children else ():
        terminate(ctx, child)


def interrupt(ctx: Context, scope: Element, via: Node | None = None, payload: Payload | None = None) -> None:
    """Empties the scope, which then runs the event sub-process `via`, if there is one, and completes."""
    if scope.phase is TERMINATING:
        return
    scope.interrupted, scope.via, scope.payload = True, via, payload
    ctx.touch(scope)
    for wait in tuple(scope.waits or ()):
        if wait.node.type is ElementType.START_EVENT:
            close_wait(ctx, wait)
    if scope.job:
        jobs.cancel_job(ctx, scope.job)
    if scope.incident:
        close_incident(ctx, scope.incident)
    terminate_children(ctx, scope)
    continue_interrupted(ctx, scope)


def continue_interrupted(ctx: Context, scope: Element) -> None:
    if scope.children:
        return
    if scope.via is None:
        ctx.schedule(FINISH, scope)
    else:
        queue_child(ctx, scope, scope.via, scope.payload)
        scope.via = scope.payload = None
        ctx.touch(scope)


def remove(element: Element) -> None:
    element.gone = True
    if element.parent is not None and element.parent.children:
        del element.parent.children[element.key]


def hand_over(ctx: Context, thrower: Element | None, successor: Element) -> None:
    """Makes a compensation throw event wait for one more element."""
    if thrower is not None:
        successor.thrower = thrower
        thrower.handlers_running += 1
        ctx.touch(thrower)


def release_thrower(ctx: Context, element: Element) -> None:
    thrower = element.thrower
    if thrower is not None and not thrower.gone:
        thrower.handlers_running -= 1
        ctx.touch(thrower)
        if not thrower.handlers_running:
            ctx.schedule(FINISH, thrower)
