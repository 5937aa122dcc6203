"""Searches, and gets by key."""

from functools import partial
from typing import Any

from msgspec import field

from flowlane.server.conventions import invalid
from flowlane.server.rest import resources
from flowlane.server.rest.attributes import Filter
from flowlane.server.rest.call import Body, Operations, RestCall
from flowlane.server.rest.deployments import source_reply
from flowlane.server.rest.resource import Resource
from flowlane.server.tasks import Tasks

operations = Operations()
_DEPLOYED = {"is_deleted": False}
_PREVIEW_FIELDS = ("name", "scope_key", "instance_key", "root_key", "preview", "is_truncated")


class Sort(Body):
    field: str
    order: str | None = None


class Paging(Body):
    limit: int | None = None
    offset: int | None = field(default=None, name="from")
    after: str | None = None
    before: str | None = None


class Search(Body):
    filter: dict[str, Any] = field(default_factory=dict)
    sort: list[Sort] = field(default_factory=list)
    page: Paging = field(default_factory=Paging)


async def search(resource: Resource, call: RestCall, within: Filter | None = None, body: Search | None = None) -> Any:
    body = body or await call.body(Search)
    truncates = (
        resource is resources.VARIABLES and call.request.query_params.get("truncateValues", "").lower() != "false"
    )
    page = await call.engine.query.search(
        resource.kind,
        resource.where(body.filter) | (within or {}),
        sort=[term for each in body.sort if (term := _sort_term(resource, each))],
        limit=100 if body.page.limit is None else body.page.limit,
        offset=body.page.offset or 0,
        after=body.page.after or None,
        before=body.page.before or None,
        fields=_PREVIEW_FIELDS if truncates else None,
    )
    cursors = {"startCursor": page.start_cursor, "endCursor": page.end_cursor}
    summary = {"totalItems": page.total, "hasMoreTotalItems": False, **cursors}
    return {"items": list(map(resource.show, page.items)), "page": summary}


async def get(resource: Resource, call: RestCall) -> Any:
    return resource.show(await resource.find(call.engine, call.key))


async def source(resource: Resource, call: RestCall) -> Any:
    await resource.find(call.engine, call.key)
    return await source_reply(call)


async def search_incidents_within(owners: Resource, call: RestCall) -> Any:
    await owners.find(call.engine, call.key)
    return await search(resources.INCIDENTS, call, {"within": call.key})


@operations.add("POST", "/user-tasks/{key}/variables/search")
@operations.add("POST", "/user-tasks/{key}/effective-variables/search")
async def search_task_variables(call: RestCall) -> Any:
    tasks = Tasks(call.engine, call.caller)
    task = await tasks.find(call.key, is_open=tasks.is_clerk, is_native=True)
    return await search(resources.VARIABLES, call, {"visible_from": task["element_instance_key"]})


@operations.add("POST", "/user-tasks/search")
async def search_tasks(call: RestCall) -> Any:
    return await search(resources.USER_TASKS, call, Tasks(call.engine, call.caller).visible)


@operations.add("GET", "/user-tasks/{key}")
async def get_task(call: RestCall) -> Any:
    await Tasks(call.engine, call.caller).find(call.key, is_native=True)
    return await get(resources.USER_TASKS, call)


@operations.add("POST", "/process-definitions/search")
async def search_definitions(call: RestCall) -> Any:
    body, query = await call.body(Search), call.engine.query
    within: Filter = {} if body.filter.get("state") else dict(_DEPLOYED)
    if (wanted := body.filter.pop("hasStartForm", None)) is not None:  # only the files say so
        if not isinstance(wanted, bool):
            raise invalid("hasStartForm must be true or false")
        keys = [each.key for each in await query.definitions() if await query.start_form_key(each.key)]
        within["key"] = {"in" if wanted else "not_in": keys}
    reply = await search(resources.DEFINITIONS, call, within, body)
    return reply | {"items": [await _with_start_form(call, item) for item in reply["items"]]}


@operations.add("GET", "/process-definitions/{key}")
async def get_definition(call: RestCall) -> Any:
    return await _with_start_form(call, await get(resources.DEFINITIONS, call))


async def _with_start_form(call: RestCall, shown: dict[str, Any]) -> dict[str, Any]:
    form_key = await call.engine.query.start_form_key(int(shown["processDefinitionKey"]))
    return shown | {"hasStartForm": form_key is not None}


def _sort_term(resource: Resource, sort: Sort) -> str:
    if (order := (sort.order or "ASC").upper()) not in ("ASC", "DESC"):
        raise invalid(f"the order must be ASC or DESC, not {sort.order!r:.40}")
    name = resource.sort_field(sort.field)
    return name and "-" * (order == "DESC") + ("preview" if name == "value" else name)


def _register() -> None:
    deployed = {"decision-definitions": resources.DECISIONS, "decision-requirements": resources.GRAPHS}
    with_incidents = {"process-instances": resources.INSTANCES, "element-instances": resources.ELEMENTS}
    with_keys = {"variables": resources.VARIABLES, "incidents": resources.INCIDENTS}
    others = {
        "correlated-message-subscriptions": resources.DELIVERIES,
        "decision-instances": resources.EVALUATIONS,
        "element-instances/wait-states": resources.WAITS,
        "jobs": resources.JOBS,
        "message-subscriptions": resources.SUBSCRIPTIONS,
    }
    within = dict.fromkeys(deployed, _DEPLOYED) | {"element-instances": {"element_type": {"neq": "PROCESS"}}}
    for path, resource in (deployed | with_incidents | with_keys | others).items():
        operations.add("POST", f"/{path}/search")(partial(search, resource, within=within.get(path)))
        if path not in others:
            operations.add("GET", f"/{path}/{{key}}")(partial(get, resource))
    for path, resource in (deployed | {"process-definitions": resources.DEFINITIONS}).items():
        operations.add("GET", f"/{path}/{{key}}/xml")(partial(source, resource))
    for path, resource in with_incidents.items():
        operations.add("POST", f"/{path}/{{key}}/incidents/search")(partial(search_incidents_within, resource))


_register()
