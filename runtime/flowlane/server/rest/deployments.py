"""Deploying, and reading back what was deployed."""

from collections.abc import Iterator
from typing import Any

from python_multipart.exceptions import FormParserError
from starlette.responses import Response

from flowlane import Resource, views
from flowlane.files import has_known_kind
from flowlane.server.conventions import TENANT, Refusal, check_tenants, invalid
from flowlane.server.rest.call import Body, Operations, RestCall
from flowlane.threads import in_thread
from flowlane_mappings.documents import xml_in_utf8

operations = Operations()
_NO_ENTRY = dict.fromkeys(("processDefinition", "decisionDefinition", "decisionRequirements", "form", "resource"))


class Deletion(Body):
    delete_history: bool = False


@operations.command("POST", "/deployments")
async def deploy(call: RestCall) -> Any:
    resources = []
    try:
        async with call.request.form() as form:
            check_tenants(map(str, form.getlist("tenantId")))
            for part in form.getlist("resources"):
                if isinstance(part, str) or not part.filename:
                    raise invalid("each part `resources` needs a file name that ends in .bpmn, .dmn or .form")
                if not has_known_kind(part.filename):
                    message = f"flowlane deploys only .bpmn, .dmn and .form files, and so not {part.filename!r:.200}"
                    raise Refusal("UNIMPLEMENTED", message)
                resources.append(Resource(part.filename, await part.read()))
    except FormParserError as error:
        raise invalid(f"the body is not multipart/form-data: {error}") from None
    if not resources:
        raise invalid("there is nothing to deploy. Send multipart/form-data, with each file as a part `resources`")
    deployment = await call.engine.deploy(*resources, timezone=call.services.settings.timezone)
    entries = [_NO_ENTRY | {kind: entry | {"tenantId": TENANT}} for kind, entry in _entries(deployment)]
    return {"deploymentKey": str(deployment.key), "tenantId": TENANT, "deployments": entries}


@operations.command("POST", "/resources/{key}/deletion")
async def delete(call: RestCall) -> Any:
    if (await call.body(Deletion)).delete_history:
        raise Refusal("UNIMPLEMENTED", "flowlane does not support deleteHistory. Delete or prune the instances instead")
    await call.engine.delete_definition(call.key)
    return {"resourceKey": str(call.key), "batchOperation": None}


@operations.add("GET", "/forms/{key}")
async def get_form(call: RestCall) -> Any:
    return await form_reply(call, call.key)


@operations.add("GET", "/process-definitions/{key}/form")
async def start_form(call: RestCall) -> Any:
    return await form_reply(call, await call.engine.query.start_form_key(call.key))


async def form_reply(call: RestCall, key: int | None) -> dict[str, Any] | None:
    if key is None:
        return None
    form = await call.engine.query.form(key)
    return {
        "formKey": str(key),
        "formId": form.form_id,
        "version": form.version,
        "schema": form.schema,
        "tenantId": TENANT,
    }


async def source_reply(call: RestCall) -> Response:
    # XML can carry scripts, which a browser would run with the rights of the console.
    headers = {"content-type": "text/xml; charset=utf-8", "content-security-policy": "sandbox; default-src 'none'"}
    source = await call.engine.query.source(call.key)
    return Response(await in_thread(lambda: xml_in_utf8(source)), headers=headers)


def _entries(deployment: views.Deployment) -> Iterator[tuple[str, dict[str, Any]]]:
    for process in deployment.processes:
        names = {"processDefinitionId": process.process_id, "resourceName": process.resource_name}
        numbers = {"processDefinitionKey": str(process.key), "processDefinitionVersion": process.version}
        yield "processDefinition", {**names, **numbers}
    for decision in deployment.decisions:
        names = {"decisionDefinitionId": decision.decision_id, "name": decision.name or ""}
        owner = {"decisionRequirementsId": decision.graph_id, "decisionRequirementsKey": str(decision.graph_key)}
        numbers = {"decisionDefinitionKey": str(decision.key), "version": decision.version}
        yield "decisionDefinition", {**names, **owner, **numbers}
    for graph in deployment.decision_graphs:
        names = {"decisionRequirementsId": graph.graph_id, "decisionRequirementsName": graph.name or ""}
        numbers = {"decisionRequirementsKey": str(graph.key), "version": graph.version}
        yield "decisionRequirements", {**names, **numbers, "resourceName": graph.resource_name}
    for form in deployment.forms:
        names = {"formId": form.form_id, "resourceName": form.resource_name}
        yield "form", {**names, "formKey": str(form.key), "version": form.version}
