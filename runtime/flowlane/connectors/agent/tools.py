"""The elements of an ad-hoc sub-process, as tools that a model can call."""

from collections.abc import Iterable, Mapping
from typing import Any

from flowlane import Engine, Job, Rejected
from flowlane.connectors.common.failures import CallFailed, CallRefused

Tool = dict[str, Any]

_INVALID = "AD_HOC_TOOL_DEFINITION_INVALID"
_GATEWAY = "io.camunda.agenticai.gateway.type"


async def tools_in(engine: Engine, job: Job, container_id: str) -> list[Tool]:
    try:
        return tools_of(await engine.query.ad_hoc_elements(job.definition_key, container_id))
    except Rejected as refusal:
        code = "AD_HOC_SUB_PROCESS_NOT_FOUND" if refusal.code == "NOT_FOUND" else _INVALID
        raise CallFailed(f"{refusal.message.rstrip('.')}.", code) from None


def tools_of(elements: Iterable[Mapping[str, Any]]) -> list[Tool]:
    return list(map(_tool, elements))


def _tool(element: Mapping[str, Any]) -> Tool:
    id, properties, required = element["elementId"], dict[str, Any](), []
    if gateway := element.get("properties", {}).get(_GATEWAY):
        raise CallRefused(
            f"The tool {id!r} is a gateway to MCP or A2A ({gateway}), which flowlane does not run. Draw each of its "
            "tools as a task with a handler."
        )
    for parameter in element.get("parameters", ()):
        prefix, _, name = parameter["name"].partition(".")
        if prefix != "toolCall" or name in ("", "_meta") or "." in name or name in properties:
            raise CallFailed(
                f"The tool {id!r} has fromAi({parameter['name']}). Each parameter needs a name of its own directly "
                "under toolCall, other than _meta.",
                _INVALID,
            )
        given = {word: parameter[word] for word in ("type", "description") if parameter.get(word)}
        properties[name] = {"type": "string", **parameter.get("schema", {}), **given}
        if parameter.get("options", {}).get("required") is not False:
            required.append(name)
    description = element.get("documentation", "").strip() or element.get("elementName")
    schema = {"type": "object", "properties": properties, "required": required}
    return {"name": id, **({"description": description} if description else {}), "inputSchema": schema}
