"""What people do with a user task."""

from typing import Any

from flowlane.core.context import Context
from flowlane.core.state import ACTIVATED, Transition, UserTask
from flowlane.core.user_tasks import CREATED, begin_transition
from flowlane.errors import Rejected


def complete(ctx: Context, key: int, variables: dict[str, Any], user: str | None, action: str | None) -> None:
    task = _ready(ctx, key, user)
    begin_transition(ctx, task, Transition("completing", variables=variables, user=user, action=action))


def assign(ctx: Context, key: int, assignee: str | None, claims: bool, action: str | None) -> None:
    claimant = assignee if claims else None
    task = _ready(ctx, key, claimant)
    begin_transition(ctx, task, Transition("assigning", {"assignee": assignee}, user=claimant, action=action))


def update(ctx: Context, key: int, changes: dict[str, Any], action: str | None) -> None:
    begin_transition(ctx, _ready(ctx, key, None), Transition("updating", changes, action=action))


def _ready(ctx: Context, key: int, user: str | None) -> UserTask:
    task = ctx.find(UserTask, key)
    if task is None:
        raise Rejected("NOT_FOUND", f"no open user task has the key {key}: it may have been completed or cancelled")
    if task.state != CREATED or task.element.phase is not ACTIVATED:
        state = task.state if task.state != CREATED else "CANCELING"
        raise Rejected("INVALID_STATE", f"user task {key} is {state}: its listeners have not finished")
    if user is not None and task.assignee not in (None, user):
        raise Rejected("INVALID_STATE", f"user task {key} is assigned to {task.assignee!r}, not to {user!r}")
    return task
