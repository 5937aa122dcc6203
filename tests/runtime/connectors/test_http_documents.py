import json
from base64 import b64encode

import pytest

from tests.runtime.connectors.templates import complaint

pytestmark = pytest.mark.anyio

PDF = b"%PDF\0\xff" * 1000


@pytest.mark.parametrize("inputs", [{"storeResponse": True}, {"documentReturnFormat": {"choice": "DOCUMENT"}}])
async def test_a_response_is_stored_with_its_instance(shop, server, call, inputs):
    described = {"Content-Type": "application/pdf", "Content-Disposition": "attachment; filename*=UTF-8''%C3%A9.pdf"}
    server.replies["/"] = (200, described, PDF + b"a-long-secret")
    instance = await call(
        inputs | {"headers": {"k": "{{secrets.K}}"}}, secrets={"K": "a-long-secret"}, max_response_bytes=10
    )
    result = (await instance.variables())["result"]
    metadata = result["document"]["metadata"]
    assert (result["body"], await shop.engine.read_document(result["document"])) == (None, PDF + b"***")
    assert (metadata["contentType"], metadata["fileName"], metadata["processInstanceKey"]) == (
        "application/pdf",
        "é.pdf",
        instance.key,
    )


async def test_an_error_is_not_stored(server, call):
    server.replies["/"] = (404, {}, {"why": "gone"})
    assert "gone" in await complaint(await call({"storeResponse": True}))


@pytest.mark.parametrize("form", ["json", "multipart", "whole"])
async def test_a_body_carries_documents(shop, server, call, form):
    reference = await shop.engine.store_document(PDF, file_name="a.pdf")
    headers = {"Content-Type": "multipart/form-data"} if form == "multipart" else {}
    await call(
        {"method": "POST", "headers": headers, "body": reference if form == "whole" else {"files": [reference], "n": 1}}
    )
    [seen] = server.seen
    if form == "json":
        assert json.loads(seen.body) == {"files": [b64encode(PDF).decode()], "n": 1}
    elif form == "multipart":
        assert b'name="files"; filename="a.pdf"\r\nContent-Type: application/pdf\r\n\r\n' + PDF in seen.body
    else:
        assert (seen.headers["content-type"], seen.body) == ("application/pdf", PDF)
