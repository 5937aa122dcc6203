"""The inbox of user tasks."""

from typing import Any

import msgspec

from flowlane import Rejected, views
from flowlane.server.console.exchange import FETCHED, ConsoleCall, Handler, page, parse_variables, preview
from flowlane.server.console.pages import user_of
from flowlane.server.conventions import invalid
from flowlane_mappings.documents import read_text


class Action(msgspec.Struct):
    user: str = ""  # heeded only if nobody is signed in
    variables: str = ""


async def inbox(call: ConsoleCall) -> dict[str, Any]:
    user = call.text("user")
    found = await call.engine.query.user_tasks(
        assignee=user,
        candidate_user=user,
        candidate_groups=call.text("group"),
        limit=FETCHED,
        after=call.number("cursor"),
    )
    return page(found) | {"instances": await call.instances_of(found)}


async def task(call: ConsoleCall) -> views.UserTask | None:
    """None if it is not open."""
    following = await call.engine.query.user_tasks(after=max(call.key - 1, 0), limit=1)
    return next((each for each in following if each.key == call.key), None)


async def content(call: ConsoleCall) -> dict[str, Any]:
    query, found = call.engine.query, await task(call)
    if found is None:
        raise Rejected("NOT_FOUND", f"no open user task has the key {call.key}")
    variables = await query.variables(found.element_instance_key)
    return {
        "instance": await query.instance(found.instance_key),
        "form": None if found.form_key is None else read_text(await query.source(found.form_key)),
        "form_data": None if found.form_key is None else msgspec.json.encode(variables).decode(),
        "variables": [{"name": name, "value": preview(value)} for name, value in variables.items()],
    }


async def claim(call: ConsoleCall) -> None:
    given = await call.body(Action)
    user = user_of(call.request) or given.user.strip()
    if not user:
        raise invalid("Enter your name to claim a task.")
    await call.engine.claim_user_task(call.key, user)


async def unassign(call: ConsoleCall) -> None:
    await call.body(Action)
    await call.engine.assign_user_task(call.key, None)


async def complete(call: ConsoleCall) -> None:
    given = await call.body(Action)
    user = user_of(call.request) or given.user.strip() or None
    await call.engine.complete_user_task(call.key, parse_variables(given.variables), user=user)


API: dict[str, Handler] = {
    "GET tasks": inbox,
    "GET tasks/{key}": task,
    "GET tasks/{key}/content": content,
    "POST tasks/{key}/claim": claim,
    "POST tasks/{key}/unassign": unassign,
    "POST tasks/{key}/complete": complete,
}
