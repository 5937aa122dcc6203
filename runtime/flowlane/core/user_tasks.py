"""A user task's transitions. Each runs its listeners, one job at a time, and takes effect after the last."""

from typing import cast

from flowlane.core import history
from flowlane.core.context import Context, Failure
from flowlane.core.jobs import TASK_LISTENER, create_job, plan_job
from flowlane.core.state import PROCEED, TERMINATE, TERMINATING, Element, Payload, Transition, UserTask
from flowlane.core.tokens import end_wait
from flowlane.core.variables import check_unchanged, merge_local, merge_upwards
from flowlane.errors import Rejected
from flowlane_bpmn.model import JobDefinition, TaskListenerEvent
from flowlane_mappings.scopes import Source

CREATED = "CREATED"
_HISTORY = {
    "creating": history.USER_TASK_CREATED,
    "assigning": history.USER_TASK_ASSIGNED,
    "updating": history.USER_TASK_UPDATED,
    "completing": history.USER_TASK_COMPLETED,
    "canceling": history.USER_TASK_CANCELED,
}


def listeners_of(task: UserTask, event: str) -> tuple[JobDefinition, ...]:
    definition = task.element.node.user_task
    return definition.listeners.get(cast("TaskListenerEvent", event), ()) if definition else ()


def begin_transition(ctx: Context, task: UserTask, transition: Transition) -> None:
    task.transition, task.state, task.denial = transition, transition.event.upper(), None
    ctx.touch(task)
    if listeners_of(task, transition.event):
        ctx.schedule(PROCEED, task.element)
    else:
        take_effect(ctx, task, transition)


def proceed(ctx: Context, element: Element) -> None:
    """Starts the next listener, or ends the transition."""
    task = element.user_task
    if task is None or task.transition is None or element.job or element.incident:
        return
    transition = task.transition
    if element.phase is TERMINATING and transition.event != "canceling":
        return
    listeners = listeners_of(task, transition.event)
    ctx.touch(task)
    if transition.listeners_started >= len(listeners):
        try:
            check_unchanged(element, transition.expected)
        except Rejected as refusal:
            deny(ctx, task, refusal.message)
        else:
            take_effect(ctx, task, transition)
        return
    try:
        plan = plan_job(ctx, element, listeners[transition.listeners_started])
    except Failure:
        transition.listeners_started = 0
        raise
    transition.listeners_started += 1
    create_job(ctx, element, plan, task.headers, TASK_LISTENER, transition.event)


def deny(ctx: Context, task: UserTask, reason: str) -> None:
    assert task.transition is not None
    element = task.element
    ctx.history[element.instance].append(
        (history.USER_TASK_DENIED, task.key, element.node.id, task.transition.event, reason)
    )
    task.transition, task.state, task.denial = None, CREATED, reason
    ctx.touch(task)


def take_effect(ctx: Context, task: UserTask, transition: Transition) -> None:
    element, event = task.element, transition.event
    for name, value in transition.changes.items():
        setattr(task, name, value)
    task.transition, task.state = None, CREATED
    ctx.touch(task)
    ctx.history[element.instance].append(
        (_HISTORY[event], task.key, element.node.id, transition.user, transition.action, transition.changes)
    )
    if event == "completing":
        _end(ctx, task, "COMPLETED")
        element.closed_by = transition.user
        end_wait(ctx, element, Payload(transition.variables or {}, Source.USER_TASK))
    elif event == "canceling":
        _end(ctx, task, "CANCELED")
        ctx.schedule(TERMINATE, element)
    elif transition.variables:
        (merge_local if transition.local else merge_upwards)(ctx, element, transition.variables, Source.API)
    elif transition.first_assignee:
        begin_transition(ctx, task, Transition("assigning", {"assignee": transition.first_assignee}))


def closer_of(element: Element) -> str | None:
    """Who has completed the element's task, or has had it terminated."""
    around: Element | None = element
    while around is not None and around.terminated_by is None:
        around = around.parent or around.instance.caller
    return element.closed_by or (around.terminated_by if around else None)


def _end(ctx: Context, task: UserTask, state: str) -> None:
    task.state, task.ended_at, task.gone = state, ctx.now, True
    task.element.user_task = None
