"""Storing, reading and deleting documents."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import msgspec
from python_multipart.exceptions import FormParserError
from starlette.datastructures import FormData, UploadFile
from starlette.responses import Response

from flowlane import Rejected
from flowlane.documents import STORE_ID, usable_type
from flowlane.server.conventions import Refusal, invalid
from flowlane.server.downloads import download
from flowlane.server.problems import status_of
from flowlane.server.rest.call import Body, Operations, RestCall, key_of, key_text
from flowlane.server.tasks import UPLOADS_KEPT_SECONDS, Tasks

operations = Operations()
_ABSENT: dict[str, Any] = {"expiresAt": None, "processDefinitionId": None, "customProperties": {}}


class Metadata(Body):
    content_type: str | None = None
    file_name: str | None = None
    expires_at: str | None = None
    process_instance_key: str | int | None = None
    process_definition_id: str | None = None
    custom_properties: dict[str, Any] | None = None


@operations.command("POST", "/documents")
async def create(call: RestCall) -> Any:
    async with _form(call) as form:
        if len(files := form.getlist("file")) != 1:
            raise invalid("send multipart/form-data, with the document as its one part `file`")
        [metadata] = (await _metadata(form, "metadata"))[:1] or [Metadata()]
        return _json(await _store(call, files[0], metadata, call.request.query_params.get("documentId") or None), 201)


@operations.command("POST", "/documents/batch")
async def create_many(call: RestCall) -> Any:
    created, failed = [], []
    async with _form(call) as form:
        if not (files := form.getlist("files")):
            raise invalid("send multipart/form-data, with each document as a part `files`")
        if len(described := await _metadata(form, "metadataList") or [Metadata()] * len(files)) != len(files):
            raise invalid(f"there are {len(files)} files, but {len(described)} entries in metadataList")
        for file, metadata in zip(files, described, strict=True):
            try:
                created.append(await _store(call, file, metadata, None))
            except (Rejected, Refusal) as refusal:
                name = metadata.file_name or getattr(file, "filename", "")
                failed.append(
                    {
                        "fileName": name,
                        "status": status_of(refusal.code),
                        "title": refusal.code,
                        "detail": refusal.message,
                    }
                )
    return _json({"createdDocuments": created, "failedDocuments": failed}, 207 if failed else 201)


@operations.add("GET", "/documents/{id}")
async def read(call: RestCall) -> Any:
    _check_store(call)
    await Tasks(call.engine, call.caller).check_document(call.id)
    await call.engine.query.document(call.id)
    if not (hash := call.request.query_params.get("contentHash")):
        raise invalid("give the `contentHash` of the document's reference as a query parameter")
    return await download(call.engine, {"documentId": call.id, "contentHash": hash})


@operations.command("DELETE", "/documents/{id}")
async def delete(call: RestCall) -> None:
    _check_store(call)
    await call.engine.delete_document(call.id)


@operations.add("POST", "/documents/{id}/links")
async def link(call: RestCall) -> None:
    raise Refusal("UNIMPLEMENTED", "flowlane gives no links, as only Camunda's cloud stores do. Download the document")


@asynccontextmanager
async def _form(call: RestCall) -> AsyncIterator[FormData]:
    _check_store(call)
    try:
        async with call.request.form() as form:
            yield form
    except FormParserError as error:
        raise invalid(f"the body is not multipart/form-data: {error}") from None


async def _metadata(form: FormData, name: str) -> list[Metadata]:
    """Clients send a list as one part, or as a part for each entry."""
    found: list[Metadata] = []
    for part in form.getlist(name):
        try:
            given = msgspec.json.decode(
                part if isinstance(part, str) else await part.read(), type=Metadata | list[Metadata]
            )
        except (msgspec.DecodeError, RecursionError) as error:
            raise invalid(f"the part `{name}` is not the JSON of a document's metadata: {error}") from None
        found += given if isinstance(given, list) else [given]
    return found


async def _store(call: RestCall, file: UploadFile | str, metadata: Metadata, id: str | None) -> dict[str, Any]:
    if isinstance(file, str):  # it has been decoded, and may no longer be the bytes that were sent
        raise invalid("a document's part needs a file name in its Content-Disposition")
    tasks, given = Tasks(call.engine, call.caller), metadata.process_instance_key
    await tasks.check_upload(owner := None if given is None else key_of(given, "processInstanceKey"))
    is_adopted = tasks.is_clerk and owner is None  # or a clerk could fill the database for good
    reference = await call.engine.store_document(
        await file.read(),
        file_name=metadata.file_name or file.filename,
        content_type=metadata.content_type or usable_type(file.content_type),
        instance_key=owner,
        adopt_within=UPLOADS_KEPT_SECONDS if is_adopted else None,
        expires_at=metadata.expires_at,
        document_id=id,
        properties=metadata.custom_properties,
    )
    shown = _ABSENT | {"processDefinitionId": metadata.process_definition_id} | reference["metadata"]
    return reference | {"metadata": shown | {"processInstanceKey": key_text(shown.get("processInstanceKey"))}}


def _check_store(call: RestCall) -> None:
    if (given := call.request.query_params.get("storeId")) and given != STORE_ID:
        raise invalid(f"there is no document store {given!r:.60}: flowlane has only {STORE_ID!r}. Leave storeId out")


def _json(body: Any, status: int) -> Response:
    return Response(msgspec.json.encode(body), status, media_type="application/json")
