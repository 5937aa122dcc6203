"""One job of an agent: what has happened since the last joins the conversation, and the model answers once."""

import re
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple

import anyio
import msgspec
from pydantic_ai.models import Model

from flowlane import Engine, Job
from flowlane.connectors.agent import conversation
from flowlane.connectors.agent.asking import FAILED_MODEL_CALL, Answer, ask, translate
from flowlane.connectors.agent.conversation import Message, Result
from flowlane.connectors.agent.memory import Memory
from flowlane.connectors.agent.tools import Tool
from flowlane.connectors.common.documents import Documents
from flowlane.connectors.common.failures import CallFailed
from flowlane.connectors.common.inputs import Inputs
from flowlane.connectors.common.secrets import Secrets

OpenModel = Callable[[Inputs, Secrets], AbstractAsyncContextManager[tuple[Model, float]]]

_MOST_MODEL_CALLS = 10
_WINDOW = 20
_FENCED = re.compile(r"```[\w-]*(.*)```", re.DOTALL)


class Reply(NamedTuple):
    context: dict[str, Any]
    response: dict[str, Any]  # `responseText` and the like
    calls: list[dict[str, Any]]  # each as its tool's `toolCall`
    has_interrupted: bool


class Turn:
    def __init__(self, job: Job, engine: Engine, secrets: Secrets, open_model: OpenModel) -> None:
        self._job, self._engine, self._secrets, self._open_model = job, engine, secrets, open_model
        self.inputs = Inputs(job.variables)

    async def take(
        self, context: Inputs, results: list[Any], find_tools: Callable[[], Awaitable[list[Tool]]]
    ) -> Reply | None:
        """None while a tool's result is missing."""
        job, data = self._job, self.inputs.within("data")
        metrics, tools = context.within("metrics"), context.items("toolDefinitions")
        made, most = (
            int(metrics.number("modelCalls") or 0),
            data.within("limits").count("maxModelCalls") or _MOST_MODEL_CALLS,
        )
        if made >= most:
            raise CallFailed(
                f"It has called the model {made} times, which is `data.limits.maxModelCalls`.",
                "MAXIMUM_NUMBER_OF_MODEL_CALLS_REACHED",
            )
        results = [each for each in results if isinstance(each, dict)]
        if not context.entries and any(each.get("id") is not None for each in results):
            raise CallFailed(
                "It has results of tools, but no context. Map the agent's earlier context to its input.",
                "TOOL_CALL_RESULTS_ON_EMPTY_CONTEXT",
            )
        if context.within("metadata").get("processDefinitionKey") != job.definition_key:
            conversation.check_migration(tools, present := await find_tools())
            tools = present

        memory = Memory(self._engine, job, data.within("memory", "storage"), context.within("conversation"))
        messages = conversation.with_system_prompt(await memory.load(), data.within("systemPrompt").text("prompt"))
        if (news := _news(messages, results, data)) is None:
            return None
        messages += news
        format = data.within("response", "format")
        answer = await self._ask(
            conversation.window(messages, data.within("memory").count("contextWindowSize") or _WINDOW), tools, format
        )
        message = self._without_secrets(answer.message)
        response = _response(message, format)
        if data.within("response").is_on("includeAssistantMessage"):
            response["responseMessage"] = message

        usage = metrics.within("tokenUsage")
        counts = {"inputTokenCount": answer.input_tokens, "outputTokenCount": answer.output_tokens}
        tokens = {name: int(usage.number(name) or 0) + count for name, count in counts.items()}
        new_context = {
            **context.entries,
            "state": "READY",
            "metadata": {"processDefinitionKey": job.definition_key, "processInstanceKey": job.instance_key},
            "metrics": {"modelCalls": made + 1, "tokenUsage": tokens},
            "toolDefinitions": tools,
            "conversation": await memory.save([*messages, message]),
        }
        calls = [
            each["arguments"] | {"_meta": {"id": each["id"], "name": each["name"]}}
            for each in message.get("toolCalls", ())
        ]
        return Reply(new_context, response, calls, any(each.get("interrupted") for each in news[0].get("results", ())))

    def _without_secrets(self, message: Message) -> Message:
        """Only in what the model has written, since roles and the tools' names must stay."""
        for block in message.get("content", ()):
            block["text"] = self._secrets.hide(block["text"], also_short=False)
        for call in message.get("toolCalls", ()):
            given = call["arguments"]
            call["arguments"] = {name: self._secrets.hide(given[name], also_short=False) for name in given}
        return message

    async def _ask(self, messages: list[Message], tools: list[Tool], format: Inputs) -> Answer:
        for place, message in enumerate(messages):  # only here, so that what is stored keeps its placeholders
            if message["role"] in ("system", "user"):
                target = f"data.{message['role']}Prompt.prompt"
                messages[place] = await self._secrets.reveal_as_written(message, self._engine, self._job, target)
        translated = await translate(messages, Documents(self._engine))
        try:
            async with self._open_model(self.inputs.within("provider"), self._secrets) as (model, seconds):
                with anyio.fail_after(seconds):
                    return await ask(model, translated, tools, format)
        except CallFailed:
            raise
        except TimeoutError:
            raise CallFailed("The model has not answered in time.", FAILED_MODEL_CALL) from None
        except Exception as error:
            raise CallFailed(
                f"{type(error).__name__}: {self._secrets.hide(str(error)):.2000}", FAILED_MODEL_CALL
            ) from None


def _news(messages: list[Message], results: list[Result], data: Inputs) -> list[Message] | None:
    events = [conversation.event_message(each.get("content")) for each in results if each.get("id") is None]
    if calls := conversation.open_calls(messages):
        behaviour = data.within("events").choice("behavior", "WAIT_FOR_TOOL_CALL_RESULTS", "INTERRUPT_TOOL_CALLS")
        answered = conversation.results_message(
            calls, results, interrupt=bool(events) and behaviour == "INTERRUPT_TOOL_CALLS"
        )
        return None if answered is None else [answered, *events]
    prompt = data.within("userPrompt")
    return [conversation.user_message(prompt.required("prompt"), prompt.items("documents")), *events]


def _response(message: Message, format: Inputs) -> dict[str, Any]:
    if not message.get("content"):
        return {}
    text, is_json = message["content"][0]["text"], format.choice("type", "text", "json") == "json"
    response = {} if is_json else {"responseText": text}
    if is_json or format.is_on("parseJson"):
        fenced = _FENCED.fullmatch(text.strip())
        try:
            response["responseJson"] = msgspec.json.decode(fenced[1] if fenced else text)
        except (ValueError, RecursionError):
            if is_json and not message.get("toolCalls"):
                raise CallFailed(
                    f"The model was asked for JSON, and answered {text!r:.300}.", "FAILED_TO_PARSE_RESPONSE_CONTENT"
                ) from None
    return response
