"""Puts a conversation to a model through pydantic-ai, and gives its answer as a message."""

import re
import sys
import uuid
from collections.abc import Sequence
from email.message import Message as Headers
from typing import Any, NamedTuple

from pydantic_ai import messages as ai
from pydantic_ai.direct import model_request
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.tools import ToolDefinition

from flowlane.connectors.agent.conversation import RESULTS, Message, is_blank, text_block
from flowlane.connectors.agent.tools import Tool
from flowlane.connectors.common.documents import Document, Documents, is_reference
from flowlane.connectors.common.failures import CallFailed, CallRefused
from flowlane.connectors.common.inputs import Inputs, as_text
from flowlane_mappings.documents import read_text
from flowlane_mappings.values import InvalidDocument, to_document

FAILED_MODEL_CALL = "FAILED_MODEL_CALL"
_DEEPEST = 64
_NO_RESULT = "The tool has succeeded, and gave no result."
_TEXTUAL = re.compile(r"text/.+|application/(.+\+|x-)?(json|xml|yaml)")
_BINARY = ("application/pdf", "image/jpeg", "image/png", "image/gif", "image/webp")


class Answer(NamedTuple):
    message: Message
    input_tokens: int
    output_tokens: int


async def translate(messages: Sequence[Message], documents: Documents) -> list[ai.ModelMessage]:
    translated: list[ai.ModelMessage] = []
    for message in messages:
        blocks = message.get("content") or []
        if message["role"] == "assistant":
            texts = [ai.TextPart(each["text"]) for each in blocks if each["type"] == "text"]
            calls = [
                ai.ToolCallPart(each["name"], each["arguments"], each["id"]) for each in message.get("toolCalls", ())
            ]
            translated.append(ai.ModelResponse([*texts, *calls]))
        elif message["role"] == "system":
            translated.append(ai.ModelRequest([ai.SystemPromptPart(each["text"]) for each in blocks]))
        elif message["role"] == RESULTS:
            parts: list[ai.ModelRequestPart] = list(map(_tool_return, message["results"]))
            # Most providers take only text as a tool's result.
            attached = await _attached(message["results"], documents)
            translated.append(ai.ModelRequest([*parts, ai.UserPromptPart(attached)] if attached else parts))
        else:
            content = [await _content(each, documents) for each in blocks]
            content += await _attached([each["content"] for each in blocks if each["type"] == "object"], documents)
            only_text = content[0] if len(content) == 1 and isinstance(content[0], str) else None
            translated.append(ai.ModelRequest([ai.UserPromptPart(only_text or content)]))
    return translated


async def ask(model: Model, messages: Sequence[ai.ModelMessage], tools: Sequence[Tool], format: Inputs) -> Answer:
    offered = [
        ToolDefinition(
            name=each["name"],
            description=each.get("description"),
            parameters_json_schema=each["inputSchema"],
            strict=False,
        )
        for each in tools
    ]
    wanted: dict[str, Any] = {}
    if format.choice("type", "text", "json") == "json":
        schema, name = dict(format.within("schema").entries), format.text("schemaName") or "Response"
        is_native = schema and model.profile.get("supports_json_schema_output")
        wanted["output_mode"] = "native" if is_native else "prompted"
        wanted["output_object"] = OutputObjectDefinition(schema or {"type": "object"}, name, strict=False)
    parameters = ModelRequestParameters(function_tools=offered, **wanted)
    # Its own spans would hold the prompts.
    response = await model_request(model, messages, model_request_parameters=parameters, instrument=False)

    message: Message = {"role": "assistant"}
    if text := response.text:
        message["content"] = [text_block(text)]
    if calls := _calls(response.tool_calls, [each["name"] for each in tools]):
        message["toolCalls"] = calls
    if len(message) == 1:
        raise CallFailed(f"The model gave an empty answer, for the reason {response.finish_reason}.", FAILED_MODEL_CALL)
    try:
        to_document({"answer": message}, sys.maxsize, _DEEPEST)
    except InvalidDocument as error:
        raise CallFailed(f"The model's answer cannot be stored: {error}", FAILED_MODEL_CALL) from None
    message["metadata"] = {"model": response.model_name, "finishReason": response.finish_reason}
    return Answer(message, response.usage.input_tokens, response.usage.output_tokens)


def _calls(parts: Sequence[ai.ToolCallPart], names: Sequence[str]) -> list[dict[str, Any]]:
    calls: dict[str, dict[str, Any]] = {}
    for part in parts:
        if part.tool_name not in names:
            raise CallFailed(
                f"The model called {part.tool_name!r:.100}, which is none of its tools.", FAILED_MODEL_CALL
            )
        try:
            arguments = part.args_as_dict(raise_if_invalid=True)
        except (ValueError, AssertionError):
            raise CallFailed(f"The model called {part.tool_name!r} with no JSON object.", FAILED_MODEL_CALL) from None
        # Results are matched by id, and some servers give all calls the same.
        id = part.tool_call_id if part.tool_call_id and part.tool_call_id not in calls else str(uuid.uuid4())
        calls[id] = {"id": id, "name": part.tool_name, "arguments": arguments}
    return list(calls.values())


def _tool_return(result: dict[str, Any]) -> ai.ToolReturnPart:
    content = result.get("content")
    return ai.ToolReturnPart(result["name"], _NO_RESULT if is_blank(content) else as_text(content), result["id"])


async def _content(block: dict[str, Any], documents: Documents) -> ai.UserContent:
    if block["type"] == "document":
        return _readable(await documents.read(block["document"]))
    return as_text(block["text" if block["type"] == "text" else "content"])


async def _attached(value: Any, documents: Documents) -> list[ai.UserContent]:
    """The documents within it, each after its name. Of one that the model cannot read, it has the reference."""
    if not is_reference(value):
        inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return [part for each in inside for part in await _attached(each, documents)]
    kind = _described(await documents.type_of(value)).get_content_type()
    if kind not in _BINARY and not _TEXTUAL.fullmatch(kind):
        return []
    document = await documents.read(value)
    return [f"This is the document {document.name!r} from above:", _readable(document)]


def _described(content_type: str) -> Headers:
    headers = Headers()
    headers["content-type"] = content_type
    return headers


def _readable(document: Document) -> ai.UserContent:
    described = _described(document.content_type)
    if (kind := described.get_content_type()) in _BINARY:
        return ai.BinaryContent(document.content, media_type=kind)
    if not _TEXTUAL.fullmatch(kind):
        raise CallRefused(
            f"A document is of the type {kind}. A model takes text, JSON, XML, YAML, PDF, JPEG, PNG, GIF and WebP."
        )
    charset = described.get_content_charset()
    return document.content.decode(charset, "replace") if charset else read_text(document.content)
