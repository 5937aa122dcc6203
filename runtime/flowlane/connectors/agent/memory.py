"""Where a conversation's messages are kept: in the context itself, or in a document that it refers to."""

import uuid
from contextlib import suppress
from datetime import timedelta
from typing import Any

import msgspec

from flowlane import Engine, Job, Rejected
from flowlane.connectors.agent.conversation import Message
from flowlane.connectors.common.inputs import Inputs

_IN_PROCESS, _IN_DOCUMENT = "in-process", "camunda-document"
_EARLIER_DOCUMENTS = 2  # a job whose result is lost runs again with the context before


class Memory:
    def __init__(self, engine: Engine, job: Job, storage: Inputs, conversation: Inputs) -> None:
        self._engine, self._job, self._storage, self._conversation = engine, job, storage, conversation
        self._kind = storage.choice("type", _IN_PROCESS, _IN_DOCUMENT) or _IN_PROCESS

    async def load(self) -> list[Message]:
        holder = self._conversation
        if document := holder.get("document"):
            holder = Inputs(msgspec.json.decode(await self._engine.read_document(document)))
        messages = holder.items("messages")
        if not all(isinstance(each, dict) and "role" in each for each in messages):
            raise holder.wrong("messages", "as the agent has left them")
        return messages

    async def save(self, messages: list[Message]) -> dict[str, Any]:
        """Gives the context's `conversation`."""
        engine, earlier = self._engine, self._conversation
        identity = {"type": self._kind, "conversationId": earlier.get("conversationId") or str(uuid.uuid4())}
        if self._kind == _IN_PROCESS:
            return identity | {"messages": messages}
        seconds = self._storage.seconds("timeToLive")
        document = await engine.store_document(
            msgspec.json.encode({"messages": messages}),
            file_name=f"{self._job.element_id}_conversation.json",
            instance_key=self._job.instance_key,
            expires_at=engine.now() + timedelta(seconds=seconds) if seconds else None,
            properties=self._storage.within("customProperties").entries,
        )
        previous = list(filter(None, [*earlier.items("previousDocuments"), earlier.get("document")]))
        for each in previous[:-_EARLIER_DOCUMENTS]:
            with suppress(Rejected):  # an earlier attempt has deleted it
                await engine.delete_document(each)
        return identity | {"document": document, "previousDocuments": previous[-_EARLIER_DOCUMENTS:]}
