"""Reads the documents that a job's inputs refer to."""

from dataclasses import dataclass
from typing import Any

from flowlane import Engine
from flowlane.connectors.common.failures import CallRefused
from flowlane.documents import TYPE

_DOCUMENTS_PER_CALL = 4  # of the largest size


@dataclass(frozen=True, slots=True, repr=False)
class Document:
    name: str
    content_type: str
    content: bytes


class Documents:
    """Those of one call, which are all in memory at once."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._room = _DOCUMENTS_PER_CALL * engine.limits.document_bytes

    async def read(self, reference: Any) -> Document:
        if not is_reference(reference):
            raise CallRefused("Where a document is wanted, an input has something else than a document's reference.")
        metadata = (await self._engine.query.document(reference))["metadata"]
        self._room -= metadata["size"]
        if self._room < 0:
            raise CallRefused(f"Its documents are over {_DOCUMENTS_PER_CALL} times the limit `document_bytes` in all.")
        return Document(metadata["fileName"], metadata["contentType"], await self._engine.read_document(reference))

    async def type_of(self, reference: Any) -> str:
        content_type: str = (await self._engine.query.document(reference))["metadata"]["contentType"]
        return content_type

    async def within(self, value: Any) -> Any:
        """The value with a `Document` in the place of each reference."""
        if is_reference(value):
            return await self.read(value)
        if isinstance(value, dict):
            return {name: await self.within(entry) for name, entry in value.items()}
        return [await self.within(item) for item in value] if isinstance(value, list) else value


def is_reference(value: Any) -> bool:
    return isinstance(value, dict) and TYPE in value
