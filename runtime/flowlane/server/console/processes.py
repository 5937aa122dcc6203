"""What is deployed, how busy it is, and the ways to add to it."""

from functools import partial
from typing import Any, cast

from lxml import etree
from msgspec import Struct

from flowlane import Resource, views
from flowlane.server import forms
from flowlane.server.console.exchange import FETCHED, ConsoleCall, Handler, page, parse_value, parse_variables
from flowlane.server.conventions import check_capacity
from flowlane_mappings.documents import read_xml


class File(Struct):
    name: str
    content: bytes  # as base64


class Files(Struct):
    files: list[File]


class Start(Struct):
    variables: str = ""
    changes: str = ""  # of its start form
    business_id: str = ""


async def versions(call: ConsoleCall) -> list[dict[str, Any]]:
    """The deployed ones, and the deleted ones that instances still run."""
    query = call.engine.query
    counts = {each.definition_key: each for each in await query.process_counts()}
    stuck = await call.stuck_calls("definition_key")
    deployed = {each.key: each for each in await query.definitions()}
    deleted = [await query.definition(key) for key in counts.keys() - deployed]
    return [
        {
            "definition": each,
            "is_deleted": each.key not in deployed,
            "active": counts[each.key].active if each.key in counts else 0,
            "incidents": counts[each.key].incidents if each.key in counts else 0,
            "stuck_calls": stuck[each.key],
        }
        for each in sorted([*deployed.values(), *deleted], key=lambda each: -each.version)
    ]


async def model(call: ConsoleCall) -> dict[str, Any]:
    definition = await call.engine.query.definition(call.key)
    # Through the engine's own reader, which knows the file's encoding.
    root = read_xml(await call.engine.query.source(call.key), max_depth=call.engine.limits.xml_nesting)
    return {"definition": definition, "xml": etree.tostring(root, encoding="unicode")}


async def counts(call: ConsoleCall) -> Any:
    return await call.element_counts(definition_key=call.key)


async def instances(call: ConsoleCall) -> dict[str, Any]:
    query, state, typed = call.engine.query, call.text("state"), call.text("business_id")
    trimmed, process_id = call.searched("business_id"), (await query.definition(call.key)).process_id
    # Whoever knows the business id should not need to know the version.
    is_of_all = bool(trimmed or call.text("versions"))
    matching = partial(
        query.newest_instances,
        process_id=process_id if is_of_all else None,
        definition_key=None if is_of_all else call.key,
        state=None if state in ("INCIDENT", "SUSPENDED") else cast("views.State | None", state),
        stuck=True if state == "INCIDENT" else None,
        suspended=True if state == "SUSPENDED" else None,
        element_id=call.text("element"),
        limit=FETCHED,
        before=call.number("cursor"),
    )
    found = await matching(business_id=trimmed)
    if not found and typed != trimmed:  # an id may have blanks of its own
        found = await matching(business_id=typed)
    is_elsewhere = not (found or is_of_all) and bool(
        await matching(process_id=process_id, definition_key=None, limit=1)
    )
    return page(found) | {"states": await call.states_of(found), "other_versions_match": is_elsewhere}


async def start_form(call: ConsoleCall) -> str | None:
    query = call.engine.query
    linked = await query.start_form_key(call.key)
    return await query.embedded_form(call.key) if linked is None else (await query.form(linked)).schema


async def deploy(call: ConsoleCall) -> views.Deployment:
    files = (await call.body(Files)).files
    return await call.engine.deploy(
        *(Resource(file.name, file.content) for file in files), timezone=call.settings.timezone
    )


async def start(call: ConsoleCall) -> views.Started:
    given = await call.body(Start)
    check_capacity(call.engine)
    variables = (
        forms.apply(parse_value(given.changes, "The changes"), {}, forms.Field())
        if given.changes
        else parse_variables(given.variables)
    )
    return await call.engine.start(call.key, variables, business_id=given.business_id.strip() or None)


API: dict[str, Handler] = {
    "GET processes": versions,
    "GET processes/{key}": model,
    "GET processes/{key}/counts": counts,
    "GET processes/{key}/instances": instances,
    "GET processes/{key}/form": start_form,
    "POST processes/{key}/start": start,
    "POST processes/{key}/uploads": ConsoleCall.store_upload,
    "POST deployments": deploy,
}
