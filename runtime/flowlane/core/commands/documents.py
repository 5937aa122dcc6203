"""Stores and erases documents."""

from typing import Any

from flowlane.core.changes import StoredDocument
from flowlane.core.context import Context
from flowlane.core.lookups import DocumentId
from flowlane.errors import Rejected


def store(ctx: Context, fields: dict[str, Any], is_id_chosen: bool) -> None:
    id = fields["id"]
    if is_id_chosen and (id in ctx.changes.documents or ctx.ask(DocumentId(id))):
        raise Rejected("ALREADY_EXISTS", f"a document has the id {id!r} already. Choose another, or delete that one")
    ctx.changes.documents[id] = StoredDocument(ctx.next_key(), **fields)


def erase(ctx: Context, id: str) -> None:
    keys = [key for (key,) in ctx.ask(DocumentId(id))]
    if not keys or keys[0] in ctx.changes.erased_documents:
        raise missing(id)
    ctx.changes.erased_documents += keys


def missing(id: str) -> Rejected:
    return Rejected("NOT_FOUND", f"no document has the id {id!r:.300}. It may have expired, or gone with its instance")
