"""The inbox of user tasks, of both kinds."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import msgspec
from starlette.responses import Response

from flowlane import Rejected
from flowlane.actors import current_user
from flowlane.server import forms
from flowlane.server.console.exchange import PAGE_SIZE, ConsoleCall, Handler, parse_value, parse_variables, preview
from flowlane.server.conventions import Refusal, invalid
from flowlane.server.downloads import download
from flowlane.server.tasks import Task, Tasks

_SORTS = {
    "due": ["due_date", "-priority"],
    "priority": ["-priority", "due_date"],
    "process": ["process_id", "due_date"],
    "group": ["groups_text", "due_date"],
    "oldest": ["key"],
    "newest": ["-key"],
}
_MOST_PROCESSES = 200
_LONGEST_VALUE = 2**22
_SHOWN_IN_PLACE = ("application/pdf", *(f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "avif", "bmp")))


class Action(msgspec.Struct):
    user: str = ""  # heeded only if nobody is signed in
    assignee: str | None = None  # as the page shows it
    variables: str = ""
    changes: str = ""  # of its form, as `forms.py` describes them


async def inbox(call: ConsoleCall) -> dict[str, Any]:
    tasks, query, now = Tasks(call.engine, call.caller), call.engine.query, call.engine.now()
    me, whose = call.caller.name or call.searched("user") or "", call.text("whose")
    parts: list[dict[str, Any]] = [tasks.visible, {"is_open": True}]
    if whose == "mine":
        parts.append({"assignee": me})
    elif whose == "unassigned":
        parts.append({"assignee": {"exists": False}})
    for name, field in (("group", "candidate_groups"), ("process", "process_id")):
        parts += [{field: wanted}] if (wanted := call.text(name)) else []
    if (priority := call.number("priority")) is not None:
        parts.append({"priority": {"gte": priority}})
    if (days := call.number("due")) is not None:
        parts.append({"due_date": {"lt": now + timedelta(days=min(days, 36_500))}})
    sort, offset = _SORTS.get(call.text("sort") or "", _SORTS["due"]), call.number("cursor") or 0
    found = await query.search("tasks", {"and": parts}, sort=sort, limit=PAGE_SIZE, offset=offset)
    overdue = await query.search("tasks", {"and": parts, "due_date": {"lt": now}}, limit=0, fields=())
    return {
        "items": [_shown(call, each) for each in found.items],
        "next": offset + PAGE_SIZE if offset + PAGE_SIZE < found.total else None,
        "total": found.total,
        "overdue": overdue.total,
    }


async def choices(call: ConsoleCall) -> dict[str, Any]:
    """The groups and the processes that the inbox can be narrowed to."""
    tasks, query = Tasks(call.engine, call.caller), call.engine.query
    processes: dict[str, str] = {}
    while len(processes) < _MOST_PROCESSES:  # those with a task that the caller may see
        where = {"and": [tasks.visible, {"is_open": True, "process_id": {"not_in": list(processes)}}]}
        found = await query.search("tasks", where, limit=1000, fields=("process_id", "process_name"))
        processes |= {each["process_id"]: each["process_name"] or each["process_id"] for each in found.items}
        if found.total == len(found.items):
            break
    return {
        "groups": sorted(call.caller.groups) if tasks.is_clerk else await query.candidate_groups(),
        "processes": processes,
    }


async def task(call: ConsoleCall) -> Task:
    return _shown(call, await Tasks(call.engine, call.caller).find(call.key))


async def content(call: ConsoleCall) -> dict[str, Any]:
    tasks, query = Tasks(call.engine, call.caller), call.engine.query
    found = await tasks.find(call.key, is_open=True)
    variables, schema = await query.variables(found["element_instance_key"]), await tasks.form_of(found)
    if found["is_job"]:
        [job] = (await query.search("jobs", {"key": call.key}, fields=("headers",))).items or [{"headers": {}}]
        elsewhere = job["headers"].get("io.camunda.zeebe:formKey")
    else:
        [native] = (await query.search("user_tasks", {"key": call.key}, fields=("external_form_reference",))).items
        elsewhere = native["external_form_reference"]
    return {
        "form": schema,
        "form_data": schema and msgspec.json.encode(forms.with_marks(variables, forms.fields_of(schema))).decode(),
        "form_elsewhere": None if schema else elsewhere,
        "variables": [{"name": name, "value": preview(value, _LONGEST_VALUE)} for name, value in variables.items()],
    }


async def document(call: ConsoleCall) -> Response:
    """A preview gets the type that the reference claims, if that is harmless. So no content can be run as a page."""
    tasks = Tasks(call.engine, call.caller)
    reference = await tasks.reference_in(await tasks.find(call.key, is_open=True), call.request.path_params["id"])
    if reference is None:
        raise Refusal("NOT_FOUND", "the task's variables refer to no such document")
    claimed = (call.text("type") or "").partition(";")[0].strip().lower()
    return await download(call.engine, reference, claimed if claimed in _SHOWN_IN_PLACE else "application/octet-stream")


async def upload(call: ConsoleCall) -> str:
    await Tasks(call.engine, call.caller).find(call.key, is_open=True)
    return await call.store_upload()


async def claim(call: ConsoleCall) -> None:
    """It takes the task only from the assignee that the page has shown. To claim one's own again changes nothing."""
    given, tasks = await call.body(Action), Tasks(call.engine, call.caller)
    with _acting(call, given) as user:
        if user is None:
            raise invalid("Enter your name to claim a task.")
        if (found := await tasks.find(call.key, is_open=True))["assignee"] != user:
            await tasks.assign(found, user, replacing=given.assignee)


async def unassign(call: ConsoleCall) -> None:
    given, tasks = await call.body(Action), Tasks(call.engine, call.caller)
    with _acting(call, given):
        await tasks.assign(await tasks.find(call.key, is_open=True), None, replacing=given.assignee)


async def complete(call: ConsoleCall) -> Task:
    """Gives the task as it is then, which with listeners may be open still."""
    given, tasks = await call.body(Action), Tasks(call.engine, call.caller)
    with _acting(call, given) as user:
        found = await tasks.find(call.key, is_open=True)
        if user is None and found["assignee"] is not None:
            raise Rejected(
                "INVALID_STATE", f"The task is assigned to {found['assignee']}. Enter your name to complete it."
            )
        if given.changes:
            await tasks.submit(found, parse_value(given.changes, "The changes"), user=user)
        else:
            await tasks.complete(found, parse_variables(given.variables), user=user)
    return _shown(call, (await call.engine.query.search("tasks", {"key": call.key})).items[0])


@contextmanager
def _acting(call: ConsoleCall, given: Action) -> Iterator[str | None]:
    token = current_user.set(user := call.caller.name or given.user.strip() or None)
    try:
        yield user
    finally:
        current_user.reset(token)


def _shown(call: ConsoleCall, task: Task) -> Task:
    return task | {
        "is_overdue": task["is_open"] and task["due_date"] is not None and task["due_date"] < call.engine.now()
    }


API: dict[str, Handler] = {
    "GET tasks": inbox,
    "GET tasks/choices": choices,
    "GET tasks/{key}": task,
    "GET tasks/{key}/content": content,
    "GET tasks/{key}/documents/{id}": document,
    "POST tasks/{key}/uploads": upload,
    "POST tasks/{key}/claim": claim,
    "POST tasks/{key}/unassign": unassign,
    "POST tasks/{key}/complete": complete,
}
