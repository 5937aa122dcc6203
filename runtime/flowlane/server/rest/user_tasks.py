"""User tasks."""

from typing import Any

from msgspec import field, structs

from flowlane.server.conventions import invalid
from flowlane.server.rest.call import Body, Operations, RestCall
from flowlane.server.rest.deployments import form_reply
from flowlane.server.tasks import Task, Tasks

operations = Operations()


class Assignment(Body):
    assignee: str
    allow_override: bool = True
    action: str = ""


class Completion(Body):
    variables: Any = None
    action: str = ""


class Changes(Body):
    """Null leaves a property as it is. An empty text or list clears it."""

    candidate_users: list[str] | None = None
    candidate_groups: list[str] | None = None
    due_date: str | None = None
    follow_up_date: str | None = None
    priority: int | None = None

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in structs.asdict(self).items() if value is not None}


class Update(Body):
    changeset: Changes = field(default_factory=Changes)
    action: str = ""


@operations.command("POST", "/user-tasks/{key}/assignment")
async def assign(call: RestCall) -> None:
    body, tasks = await call.body(Assignment), Tasks(call.engine, call.caller)
    if not body.assignee:
        raise invalid("the assignee must not be empty. To unassign the task, DELETE its /assignee")
    task = await _open_task(call)
    if body.allow_override or tasks.is_clerk:
        await tasks.assign(task, body.assignee, action=body.action)
    else:
        await call.engine.claim_user_task(call.key, body.assignee, action=body.action)


@operations.command("DELETE", "/user-tasks/{key}/assignee")
async def unassign(call: RestCall) -> None:
    await Tasks(call.engine, call.caller).assign(await _open_task(call), None)


@operations.command("POST", "/user-tasks/{key}/completion")
async def complete(call: RestCall) -> None:
    body = await call.body(Completion)
    await Tasks(call.engine, call.caller).complete(await _open_task(call), body.variables, action=body.action)


@operations.command("PATCH", "/user-tasks/{key}")
async def update(call: RestCall) -> None:
    body = await call.body(Update)
    await call.engine.update_user_task(call.key, **body.changeset.given(), action=body.action)


@operations.add("GET", "/user-tasks/{key}/form")
async def form(call: RestCall) -> Any:
    return await form_reply(call, (await Tasks(call.engine, call.caller).find(call.key, is_native=True))["form_key"])


async def _open_task(call: RestCall) -> Task:
    """As in Camunda, these routes do not know the tasks that are jobs."""
    return await Tasks(call.engine, call.caller).find(call.key, is_open=True, is_native=True)
