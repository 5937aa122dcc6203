"""What people do with a user task. One of the older kind is a job, and goes by that job's key."""

from types import EllipsisType
from typing import Any

from flowlane.core import history
from flowlane.core.commands import jobs
from flowlane.core.context import Context
from flowlane.core.job_tasks import assignee_of, is_task
from flowlane.core.state import ACTIVATED, Job, Transition, UserTask
from flowlane.core.user_tasks import CREATED, begin_transition
from flowlane.core.variables import check_unchanged
from flowlane.errors import Rejected


def complete(
    ctx: Context,
    key: int,
    variables: dict[str, Any],
    user: str | None,
    action: str | None,
    expected: dict[str, Any] | None = None,
) -> None:
    task, who = _ready(ctx, key, user), user or ctx.user
    check_unchanged(task.element, expected or {})
    if isinstance(task, UserTask):
        transition = Transition("completing", variables=variables, user=who, action=action, expected=expected or {})
        begin_transition(ctx, task, transition)
    else:
        jobs.complete(ctx, key, variables, None)
        task.element.closed_by = who
        _record(ctx, task, history.USER_TASK_COMPLETED, who, action, {})


def assign(
    ctx: Context,
    key: int,
    assignee: str | None,
    claims: bool,
    action: str | None,
    replaced: str | EllipsisType | None = ...,
) -> None:
    claimant = assignee if claims else None
    task, who = _ready(ctx, key, claimant), ctx.user or claimant
    if replaced is not ... and (holder := _assignee(task)) != replaced:
        raise Rejected(
            "INVALID_STATE", f"user task {key} is now {f'assigned to {holder!r}' if holder else 'unassigned'}"
        )
    if isinstance(task, UserTask):
        begin_transition(ctx, task, Transition("assigning", {"assignee": assignee}, user=who, action=action))
    else:
        task.element.claim = assignee or ""
        ctx.touch(task)
        ctx.touch(task.element)
        _record(ctx, task, history.USER_TASK_ASSIGNED, who, action, {"assignee": assignee})


def update(ctx: Context, key: int, changes: dict[str, Any], action: str | None) -> None:
    if isinstance(task := _ready(ctx, key, None), Job):
        raise Rejected("NOT_FOUND", f"{key} is the job of a user task of the older kind, which cannot be updated")
    begin_transition(ctx, task, Transition("updating", changes, user=ctx.user, action=action))


def _ready(ctx: Context, key: int, user: str | None) -> UserTask | Job:
    task = ctx.find(UserTask, key) or ctx.find(Job, key)
    if task is None or (isinstance(task, Job) and not is_task(task)):
        raise Rejected("NOT_FOUND", f"no open user task has the key {key}: it may have been completed or cancelled")
    state = task.state if isinstance(task, UserTask) else CREATED
    if state != CREATED or task.element.phase is not ACTIVATED:
        state = state if state != CREATED else "CANCELING"
        raise Rejected("INVALID_STATE", f"user task {key} is {state}: its listeners have not finished")
    if user is not None and _assignee(task) not in (None, user):
        raise Rejected("INVALID_STATE", f"user task {key} is assigned to {_assignee(task)!r}, not to {user!r}")
    return task


def _assignee(task: UserTask | Job) -> str | None:
    return task.assignee if isinstance(task, UserTask) else assignee_of(task)


def _record(ctx: Context, job: Job, event: int, user: str | None, action: str | None, changes: dict[str, Any]) -> None:
    ctx.history[job.element.instance].append((event, job.key, job.element.node.id, user, action, changes))
