"""One instance: where it is, what it holds and what it has been through."""

from contextlib import suppress
from dataclasses import replace
from operator import itemgetter
from typing import Any

from flowlane import Rejected, views
from flowlane.server.console.exchange import FETCHED, ConsoleCall, Handler, as_key, json_text, page, preview
from flowlane_mappings.documents import xml_in_utf8

_MOST_LISTED = 50
_MOST_SCOPES = 50
_EVENTS_PER_PAGE = 2000
_EVALUATION = ("decision_id", "decision_name", "evaluated_at", "has_failed")


async def find(call: ConsoleCall) -> list[dict[str, Any]]:
    query, text = call.engine.query, call.searched("text") or ""
    found: dict[int, views.Instance] = {}
    if (key := as_key(text)) is not None:
        with suppress(Rejected):
            found[key] = await query.instance(key)
    for business_id in {call.text("text") or "", text}:  # an id may have blanks of its own
        found |= {each.key: each for each in await query.newest_instances(business_id=business_id, limit=_MOST_LISTED)}
    states = await call.states_of(list(found.values()))
    return [{"instance": each, "state": states[key]} for key, each in found.items()]


async def instance(call: ConsoleCall) -> dict[str, Any]:
    """Each of its lists has a cursor of its own."""
    query, key = call.engine.query, call.key
    found = await query.instance(key)
    called = await query.instances(parent_key=key, limit=FETCHED, after=call.number("called"))
    incidents = await query.incidents(instance_key=key, limit=FETCHED, after=call.number("incidents"))
    before = {} if (last := call.number("decisions")) is None else {"key": {"lt": last}}
    decisions = (
        await query.search(
            "evaluations", {"instance_key": key} | before, sort="-key", limit=FETCHED, fields=_EVALUATION
        )
    ).items
    return {
        "instance": found,
        "caller": None if found.parent_key is None else await query.instance(found.parent_key),
        "states": await call.states_of([found, *called]),
        "counts": await call.element_counts(instance_key=key),
        "called": page(called),
        "incidents": page(incidents),
        "decisions": page(decisions, itemgetter("key")),
    }


async def why(call: ConsoleCall) -> dict[str, Any]:
    """With what the buttons beside its findings need."""
    report, query = await call.engine.why(call.key), call.engine.query
    own = {"instance_key": call.key, "element_id": {"in": list({each.element_id for each in report.findings})}}
    subscriptions = await query.search(
        "subscriptions", own, limit=1000, fields=("element_id", "message_name", "correlation_key")
    )
    tasks = await query.search("tasks", own | {"is_open": True}, limit=1000, fields=("element_id",))
    return {
        "summary": report.summary,
        "findings": report.findings,
        "subscriptions": subscriptions.items,
        "tasks": tasks.items,
    }


async def scopes(call: ConsoleCall) -> dict[str, Any]:
    """The tree as a list, each scope before those inside it."""
    waiting = [await call.engine.query.scopes(call.key, limit=call.number("limit") or _MOST_SCOPES)]
    listed: list[dict[str, Any]] = []
    has_omitted = False
    while waiting:
        scope = waiting.pop()
        waiting += reversed(scope.children)
        has_omitted |= scope.omitted_children > 0
        variables = [replace(each, value=preview(each.value), shadowed_in=[]) for each in scope.variables]
        identity = {"key": scope.key, "element_id": scope.element_id, "element_type": scope.element_type}
        listed.append(identity | {"variables": variables})
    return {"scopes": listed, "has_more_scopes": has_omitted}


async def scopes_around(call: ConsoleCall) -> dict[str, Any]:
    """An active element's own scope, and those around it: however many others there are."""
    query, listed = call.engine.query, []
    key: int | None = call.key
    while key is not None:
        held = await query.variables(key, local=True)
        [element] = (
            await query.search("elements", {"key": key}, fields=("element_id", "element_type", "parent_key"))
        ).items
        listed.append(
            element | {"variables": [{"name": name, "value": preview(value)} for name, value in held.items()]}
        )
        key = element["parent_key"]
    return {"scopes": listed, "has_more_scopes": False}


async def history(call: ConsoleCall) -> dict[str, Any]:
    events = await call.engine.query.history(call.key, limit=_EVENTS_PER_PAGE + 1, after=call.number("after"))
    shown = [
        replace(event, data=event.data | {"value": preview(event.data["value"])}) if "value" in event.data else event
        for event in events[:_EVENTS_PER_PAGE]
    ]
    return {"events": shown, "has_more": len(events) > _EVENTS_PER_PAGE}


async def written_value(call: ConsoleCall) -> dict[str, str]:
    """The whole of the one that an event wrote."""
    position = call.number("position") or 0
    for event in await call.engine.query.history(call.key, limit=1, after=max(position - 1, 0)):
        if event.position == position and "value" in event.data:
            return {"text": json_text(event.data["value"])}
    raise Rejected("NOT_FOUND", f"instance {call.key} wrote no value at the position {position}")


async def flows(call: ConsoleCall) -> list[str]:
    """For a history that is too long to be sent whole."""
    return await call.engine.query.flows_taken(call.key)


async def variable(call: ConsoleCall) -> dict[str, str]:
    name, held = call.text("name") or "", await call.engine.query.variables(call.key, local=True)
    if name not in held:
        raise Rejected("NOT_FOUND", f"the scope {call.key} has no variable {name!r}")
    return {"text": json_text(held[name])}


async def evaluation(call: ConsoleCall) -> dict[str, Any]:
    """With the file of its decision, for the page to draw the tables from."""
    query = call.engine.query
    for found in (await query.search("evaluations", {"key": call.key})).items:
        decisions = [
            {
                **{name: each[name] for name in ("decision_id", "name")},
                "output": preview(each["output"]),
                "inputs": [given | {"value": preview(given["value"])} for given in each["inputs"]],
                "matched": [rule["index"] for rule in each["matched_rules"]],
            }
            for each in found["report"]["decisions"]
        ]
        xml = xml_in_utf8(await query.source(found["decision_key"]))
        return {"decisions": decisions, "failure": found["failure"], "xml": xml.decode()}
    raise Rejected("NOT_FOUND", f"no evaluation of a decision has the key {call.key}")


API: dict[str, Handler] = {
    "GET find": find,
    "GET instances/{key}": instance,
    "GET instances/{key}/why": why,
    "GET instances/{key}/scopes": scopes,
    "GET instances/{key}/history": history,
    "GET instances/{key}/history/value": written_value,
    "GET instances/{key}/flows": flows,
    "GET scopes/{key}": scopes_around,
    "GET scopes/{key}/variable": variable,
    "GET evaluations/{key}": evaluation,
}
