"""References to documents, in Camunda's form."""

import re
from collections.abc import Mapping
from typing import Any

from flowlane.errors import Rejected

TYPE = "camunda.document.type"
STORE_ID = "flowlane"
DocumentReference = dict[str, Any]

_ID = re.compile(rb'"documentId":"([\w-]{1,64})"')


def identify(reference: object) -> tuple[str, str | None]:
    """Gives the id, and the hash if there is one."""
    if isinstance(reference, str):
        return reference, None
    if isinstance(reference, Mapping) and reference.get(TYPE, "camunda") != "camunda":
        raise Rejected(
            "INVALID_ARGUMENT",
            f"a document of the type {reference[TYPE]!r:.40} is not one that flowlane stores. Fetch it, and store that",
        )
    if not isinstance(reference, Mapping) or not isinstance(id := reference.get("documentId"), str):
        raise Rejected(
            "INVALID_ARGUMENT",
            f"a document is named by the reference that storing it gave, not by this {type(reference).__name__}",
        )
    return id, reference.get("contentHash")


def ids_in(json: bytes) -> list[str]:
    """Those that the engine has made up, of the references in a value."""
    return [id.decode() for id in _ID.findall(json)]


def usable_type(content_type: str | None) -> str:
    """The content type, if it can go into the headers of responses and of mail; or else an empty text."""
    text = (content_type or "").strip()
    return text if text.isascii() and text.isprintable() and "/" in text and len(text) <= 1000 else ""
