"""User tasks."""

from typing import Any

from msgspec import field, structs

from flowlane.server.rest.call import Body, Operations, RestCall
from flowlane.server.rest.deployments import form_reply
from flowlane.server.rest.resources import USER_TASKS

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
    body = await call.body(Assignment)
    # An empty name is left to the claim, which refuses it. To the other call it would mean no one.
    change = call.engine.assign_user_task if body.allow_override and body.assignee else call.engine.claim_user_task
    await change(call.key, body.assignee, action=body.action)


@operations.command("DELETE", "/user-tasks/{key}/assignee")
async def unassign(call: RestCall) -> None:
    await call.engine.assign_user_task(call.key, None)


@operations.command("POST", "/user-tasks/{key}/completion")
async def complete(call: RestCall) -> None:
    body = await call.body(Completion)
    await call.engine.complete_user_task(call.key, body.variables, action=body.action)


@operations.command("PATCH", "/user-tasks/{key}")
async def update(call: RestCall) -> None:
    body = await call.body(Update)
    await call.engine.update_user_task(call.key, **body.changeset.given(), action=body.action)


@operations.add("GET", "/user-tasks/{key}/form")
async def form(call: RestCall) -> Any:
    return await form_reply(call, (await USER_TASKS.find(call.engine, call.key))["form_key"])
