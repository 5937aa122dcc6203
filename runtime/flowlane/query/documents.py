"""Reads documents."""

from base64 import b64decode
from collections.abc import Mapping
from typing import Any

from flowlane import arguments
from flowlane.core.commands.documents import missing
from flowlane.documents import DocumentReference, identify
from flowlane.query.base import Queries
from flowlane.store import reads
from flowlane.store.stored_json import decode
from flowlane.threads import in_thread


class DocumentQueries(Queries):
    async def document(self, reference: Mapping[str, Any] | str) -> DocumentReference:
        """The reference as it was stored, with its metadata. It takes that, or its `documentId`."""
        return (await self._document(reference, with_content=False))[0]

    async def _document_content(self, reference: Mapping[str, Any] | str) -> bytes:
        _, [content] = await self._document(reference, with_content=True)
        return await in_thread(lambda: b64decode(content))

    async def _document(self, reference: object, *, with_content: bool) -> tuple[DocumentReference, list[str]]:
        id, hash = identify(reference)
        select = reads.document(arguments.text(id, "the document id"), self._database().now_ms(), with_content)
        for text, *content in (await self._read([select]))[0]:
            stored: DocumentReference = decode(text)
            if hash not in (None, stored["contentHash"]):
                raise arguments.invalid(
                    f"the document {id!r} has another contentHash. Use the reference as it was given"
                )
            return stored, content
        raise missing(id)
