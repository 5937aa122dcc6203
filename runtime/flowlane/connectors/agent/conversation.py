"""A conversation, in the JSON that Camunda keeps in an agent's context. Nothing here does I/O."""

from collections.abc import Sequence
from typing import Any

from flowlane.connectors.common.documents import is_reference
from flowlane.connectors.common.failures import CallFailed

Message = dict[str, Any]
Result = dict[str, Any]

RESULTS = "tool_call_result"
_CANCELLED = "This call was cancelled before it gave a result, because of the event that follows."
_EMPTY_EVENT = "An event has occurred. It came with no content."


def with_system_prompt(messages: Sequence[Message], prompt: str | None) -> list[Message]:
    others = [each for each in messages if each["role"] != "system"]
    return [{"role": "system", "content": [text_block(prompt)]}, *others] if prompt and prompt.strip() else others


def open_calls(messages: Sequence[Message]) -> list[dict[str, Any]]:
    return messages[-1].get("toolCalls") or [] if messages else []


def results_message(calls: Sequence[dict[str, Any]], results: Sequence[Result], *, interrupt: bool) -> Message | None:
    """In the order of the calls. None while one is missing, unless those are interrupted."""
    by_id = {each.get("id"): each for each in results}
    answered = []
    for call in calls:
        identity = {"id": call["id"], "name": call["name"]}
        if call["id"] in by_id:
            answered.append(identity | {"content": by_id[call["id"]].get("content")})
        elif interrupt:
            answered.append(identity | {"content": _CANCELLED, "interrupted": True})
        else:
            return None
    return {"role": RESULTS, "results": answered}


def user_message(prompt: str, documents: Sequence[Any]) -> Message:
    return {
        "role": "user",
        "content": [text_block(prompt), *({"type": "document", "document": each} for each in documents)],
    }


def event_message(content: Any) -> Message:
    if is_blank(content):
        block = text_block(_EMPTY_EVENT)
    elif isinstance(content, str):
        block = text_block(content)
    else:
        block = (
            {"type": "document", "document": content}
            if is_reference(content)
            else {"type": "object", "content": content}
        )
    return {"role": "user", "content": [block]}


def window(messages: Sequence[Message], size: int) -> list[Message]:
    """The system prompt, and the latest others. Calls go only with their results, and the last turn always stays."""
    system = [each for each in messages if each["role"] == "system"]
    others = [each for each in messages if each["role"] != "system"]
    beginnings = [place for place, each in enumerate(others) if each["role"] != RESULTS]
    first = next((place for place in beginnings if len(system) + len(others) - place <= size), beginnings[-1])
    return [*system, *others[first:]]


def check_migration(known: Sequence[dict[str, Any]], present: Sequence[dict[str, Any]]) -> None:
    if missing := {each["name"] for each in known} - {each["name"] for each in present}:
        raise CallFailed(
            f"This version lacks the tools {', '.join(sorted(missing))}, which the conversation has had. Migrate to "
            "one that has them.",
            "MIGRATION_MISSING_TOOLS",
        )


def text_block(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text}


def is_blank(content: Any) -> bool:
    return content is None or (isinstance(content, str) and not content.strip())
