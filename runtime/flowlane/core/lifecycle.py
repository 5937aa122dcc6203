"""The phases that every element goes through. What differs between elements is in their behaviours.

    QUEUED -> ACTIVATING -> ACTIVATED -> COMPLETING -> COMPLETED
                  |             |            |
                  +-------------+------------+-> TERMINATING -> TERMINATED

A step never calls another: it queues its successors. A step that a listener, a look-up or an incident cuts short is
queued again later, and finds its place by the element's `stage`.
"""

from collections.abc import Callable, Sequence
from typing import Any

from flowlane.core import compensation, history, user_tasks
from flowlane.core.context import Context
from flowlane.core.elements import BEHAVIOURS
from flowlane.core.elements.behaviour import DONE, Behaviour
from flowlane.core.elements.call_activity import return_to_caller
from flowlane.core.elements.multi_instance import set_loop_variables
from flowlane.core.flows import fire_inclusive_joins, take_flows
from flowlane.core.incidents import close_incident
from flowlane.core.jobs import EXECUTION_LISTENER, cancel_job, create_job, plan_job
from flowlane.core.state import (
    ACTIVATED,
    ACTIVATING,
    COMPLETED,
    COMPLETING,
    FINISH,
    QUEUED,
    TERMINATE,
    TERMINATED,
    TERMINATING,
    Element,
    Phase,
    Step,
    Timer,
    Transition,
    Wait,
)
from flowlane.core.tokens import (
    begin_activation,
    continue_interrupted,
    hand_over,
    queue_child,
    release_thrower,
    remove,
    terminate,
    terminate_children,
)
from flowlane.core.triggers import can_react, fire, trigger_held
from flowlane.core.variables import apply_inputs, apply_payload_and_outputs
from flowlane.core.waits import close_wait, close_waits
from flowlane_bpmn.model import Flow, JobDefinition


def _activate(ctx: Context, element: Element) -> None:
    scope = element.parent
    if element.gone or (scope is not None and scope.phase is not ACTIVATED):
        return
    if element.phase is QUEUED:
        begin_activation(ctx, element)
    elif element.phase is not ACTIVATING:
        return
    ctx.dirty[element.key] = element
    node = element.node
    behaviour = BEHAVIOURS[node.type]
    if not element.stage:
        if scope is not None and scope.loop is not None:
            set_loop_variables(ctx, scope, element)
        if behaviour.prepare:
            behaviour.prepare(ctx, element)
        if node.inputs:
            apply_inputs(ctx, element)
        element.stage = 1
    if node.start_listeners and _start_listener(
        ctx, element, node.start_listeners, "beforeAll" if node.loop else "start"
    ):
        return
    outcome = behaviour.enter(ctx, element)
    element.stage = 0
    if element.phase is ACTIVATING:
        element.phase = ACTIVATED
        if outcome is DONE:
            ctx.schedule(FINISH, element)
        elif isinstance(outcome, tuple):
            _leave(ctx, element, behaviour, outcome)


def _proceed(ctx: Context, element: Element) -> None:
    proceed = BEHAVIOURS[element.node.type].proceed
    if proceed and not element.gone:
        proceed(ctx, element)


def _finish(ctx: Context, element: Element) -> None:
    if element.phase is ACTIVATED and not (element.children or element.joins or element.incident):
        element.phase = COMPLETING
        ctx.dirty[element.key] = element
        _complete(ctx, element)


def _complete(ctx: Context, element: Element) -> None:
    # Even in a scope that is to be terminated: this step was queued first, or the element would be terminating too.
    if element.phase is not COMPLETING:
        return
    ctx.dirty[element.key] = element
    node = element.node
    behaviour = BEHAVIOURS[node.type]
    if not element.stage:
        if behaviour.wind_up:
            behaviour.wind_up(ctx, element)
        # An event-based gateway keeps the payload for the event that won.
        if node.outputs or (element.payload and not element.via):
            apply_payload_and_outputs(ctx, element)
        if element.waits:
            close_waits(ctx, element)
        element.stage = 1
    if node.end_listeners and _start_listener(ctx, element, node.end_listeners, "end"):
        return
    if behaviour.before_leaving:
        behaviour.before_leaving(ctx, element)
    _leave(ctx, element, behaviour, node.outgoing)


def _leave(ctx: Context, element: Element, behaviour: Behaviour, flows: Sequence[Flow]) -> None:
    scope = element.parent
    if scope is None:
        _end(ctx, element, COMPLETED, history.ELEMENT_COMPLETED)
        _end_instance(ctx, element)
        return
    around = BEHAVIOURS[scope.node.type]
    satisfied = around.judge_child(ctx, scope, element) if around.judge_child else False
    if element.compensable or element.node.compensation_event:
        compensation.record_completion(ctx, element, scope)
    _end(ctx, element, COMPLETED, history.ELEMENT_COMPLETED)
    if element.instance.terminate_after and _terminates_instance(ctx, element, scope):
        return
    if not (behaviour.redirect and behaviour.redirect(ctx, element, scope)):
        take_flows(ctx, scope, flows)
    _after_child(ctx, scope, element, around, satisfied)


def _terminate(ctx: Context, element: Element) -> None:
    """Runs again whenever something that it waited for has ended."""
    if element.phase is not TERMINATING:
        return
    task = element.user_task
    if (task and task.state == "CANCELING") or (element.job and element.job.listener_event == "cancel"):
        return
    ctx.touch(element)
    if element.job:
        cancel_job(ctx, element.job)
    close_waits(ctx, element)
    if element.incident:
        close_incident(ctx, element.incident)
    if task:
        user_tasks.begin_transition(ctx, task, Transition("canceling"))
        return
    terminate_children(ctx, element)
    if element.called:
        terminate(ctx, element.called)
    if element.children or element.called:
        return
    if element.node.cancel_listeners:
        element.stage = element.stage or 1
        if _start_listener(ctx, element, element.node.cancel_listeners, "cancel"):
            return

    _end(ctx, element, TERMINATED, history.ELEMENT_TERMINATED)
    scope = element.parent
    if scope is None:
        _end_instance(ctx, element)
    elif scope.phase is TERMINATING:
        if not scope.children:
            ctx.schedule(TERMINATE, scope)
    elif not (element.instance.terminate_after and _terminates_instance(ctx, element, scope)):
        if element.via:
            hand_over(ctx, element.thrower, queue_child(ctx, scope, element.via, element.payload))
        _after_child(ctx, scope, element, BEHAVIOURS[scope.node.type], False)


def _fire(ctx: Context, wait: Wait) -> None:
    if isinstance(wait, Timer) and wait.due_at > ctx.now:
        return  # the clock was set back while this step waited in a stored agenda
    if can_react(wait):
        fire(ctx, wait)
    elif isinstance(wait, Timer) and not wait.gone:
        close_wait(ctx, wait)  # or it would stay due for as long as its owner is stuck


def _start_listener(ctx: Context, element: Element, listeners: Sequence[JobDefinition], event: str) -> bool:
    if element.stage > len(listeners):
        return False
    listener = listeners[element.stage - 1]
    plan = plan_job(ctx, element, listener)
    create_job(ctx, element, plan, {**element.node.headers, **listener.headers}, EXECUTION_LISTENER, event)
    element.stage += 1
    return True


def _end(ctx: Context, element: Element, phase: Phase, event: int) -> None:
    element.phase, element.ended_at = phase, ctx.now
    remove(element)
    ctx.history[element.instance].append((event, element.key, element.node.id))


def _after_child(ctx: Context, scope: Element, child: Element, behaviour: Behaviour, satisfied: bool) -> None:
    if child.thrower:
        release_thrower(ctx, child)
    if scope.phase is TERMINATING:
        return
    if scope.interrupted:
        continue_interrupted(ctx, scope)
    elif behaviour.after_child:
        behaviour.after_child(ctx, scope, child, satisfied)
    elif scope.joins:
        fire_inclusive_joins(ctx, scope)
    elif not scope.children:
        ctx.schedule(FINISH, scope)


def _end_instance(ctx: Context, process: Element) -> None:
    instance = process.instance
    instance.state, instance.ended_at, instance.suspended_at = process.phase.value, ctx.now, None
    ctx.changes.instances[instance.key] = instance
    caller = instance.caller
    if caller is None:
        instance.root.ended = True
        if instance.start_key:
            instance.root.releasing = instance
    else:
        caller.called = None
        return_to_caller(ctx, caller, process)


def _terminates_instance(ctx: Context, ended: Element, scope: Element) -> bool:
    if ended.node.id not in ended.instance.terminate_after or scope.loop:
        return False
    while scope.parent is not None:
        scope = scope.parent
    terminate(ctx, scope)
    return True


STEPS: dict[Step, Callable[[Context, Any], None]] = {
    Step.ACTIVATE: _activate,
    Step.PROCEED: _proceed,
    Step.FINISH: _finish,
    Step.COMPLETE: _complete,
    Step.TERMINATE: _terminate,
    Step.FIRE: _fire,
    Step.TRIGGER: trigger_held,
}
