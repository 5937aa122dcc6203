"""Documents: files that are kept beside the variables, which hold only references to them."""

from base64 import b64encode
from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from typing import Any

from flowlane import arguments
from flowlane.arguments import Duration
from flowlane.calls.base import Calls
from flowlane.clock import LAST_MS, to_datetime
from flowlane.core.changes import UNADOPTED
from flowlane.core.commands import documents
from flowlane.documents import STORE_ID, TYPE, DocumentReference, identify, usable_type
from flowlane.threads import in_thread
from flowlane.views import Started
from flowlane_mappings.values import LargeDocument

_LONGEST_ID = 256


class DocumentCalls(Calls):
    async def store_document(
        self,
        content: bytes,
        *,
        file_name: str | None = None,
        content_type: str | None = None,
        instance_key: int | Started | None = None,
        expires_at: datetime | str | None = None,
        adopt_within: Duration | None = None,
        document_id: str | None = None,
        properties: Mapping[str, Any] | None = None,
    ) -> DocumentReference:
        """Gives the reference, to put into a variable. The content type is by default that of the name's ending.

        It is erased with the instance, or when it expires, or else never. `adopt_within` is for an upload whose
        instance is not known yet: it then goes with the first to have the reference in a variable, or expires.
        """
        import uuid  # slow to import, like mimetypes

        if not isinstance(content, bytes | bytearray | memoryview):
            raise arguments.invalid(f"a document's content must be bytes, not {type(content).__name__}. Encode it")
        if len(content := bytes(content)) > (most := self.limits.document_bytes):
            raise arguments.invalid(
                f"the document has {len(content):,} bytes, over the limit `document_bytes` of {most:,}"
            )
        id = str(uuid.uuid4()) if document_id is None else _chosen_id(document_id)
        name = arguments.optional_text(file_name, "the file name") or id
        now, expiry = self._scheduler.now_ms(), arguments.moment(expires_at, "expires_at")
        if expiry is not None and expiry <= now:
            raise arguments.invalid("expires_at is past, so the document could never be read")
        instance = None if instance_key is None else await self.query.instance(instance_key)
        metadata = {
            "contentType": _content_type(content_type, name),
            "fileName": name,
            "size": len(content),
            "expiresAt": expiry and to_datetime(expiry).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "processDefinitionId": instance and instance.process_id,
            "processInstanceKey": instance and instance.key,
            "customProperties": arguments.document(properties, self.limits),
        }
        owner = None if instance is None else instance.key
        if adopt_within is not None:
            if (owner, expiry, document_id) != (None, None, None):
                raise arguments.invalid("adopt_within goes with none of instance_key, expires_at and document_id")
            within = arguments.milliseconds(adopt_within, "adopt_within", positive=True)
            owner, expiry = UNADOPTED, min(now + within, LAST_MS)

        hash, text = await in_thread(lambda: (sha256(content).hexdigest(), b64encode(content).decode()))
        reference: DocumentReference = {TYPE: "camunda", "storeId": STORE_ID, "documentId": id, "contentHash": hash}
        reference["metadata"] = {name: value for name, value in metadata.items() if value not in (None, {})}
        fields = LargeDocument(id=id, instance_key=owner, expires_at=expiry, size=len(content), content=text)
        fields["reference"], fields.memory_bytes = reference, len(text)
        await self._submit(documents.store, fields, document_id is not None)
        self._parts.upkeep.has_expiring_documents |= expiry is not None
        return reference

    async def read_document(self, reference: Mapping[str, Any] | str) -> bytes:
        """Takes the reference, or its `documentId`."""
        return await self.query._document_content(reference)

    async def delete_document(self, reference: Mapping[str, Any] | str) -> None:
        """Erases it, whichever variables still refer to it."""
        await self._submit(documents.erase, arguments.text(identify(reference)[0], "the document id"))
        await self._parts.upkeep.remove_traces()


def _chosen_id(given: str) -> str:
    if len(id := arguments.text(given, "the document id")) > _LONGEST_ID or "/" in id:
        raise arguments.invalid(f"a document id must have at most {_LONGEST_ID} characters, and no slash")
    return id


def _content_type(given: str | None, file_name: str) -> str:
    import mimetypes

    if not (text := arguments.optional_text(given, "the content type")):
        guessed, packing = mimetypes.guess_type(f"/{file_name}")
        return guessed if guessed and not packing else "application/octet-stream"
    if not usable_type(text):
        raise arguments.invalid(f"the content type must be one like application/pdf, not {text!r:.60}")
    return text.strip()
