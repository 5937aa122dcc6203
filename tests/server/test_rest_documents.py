import json

import httpx
import pytest
from camunda_orchestration_sdk.models import CorrelatedMessageSubscriptionResult, DocumentReference

from flowlane import Limits
from flowlane.server import Credentials, Settings, create_app
from tests.models import process

pytestmark = pytest.mark.anyio

PAGE = b"<script>alert(1)</script>"


@pytest.fixture
async def http(shop):
    await shop.restart(limits=Limits(document_bytes=100))
    transport = httpx.ASGITransport(create_app(shop.engine, Settings(credentials=Credentials())))
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost/v2") as client:
        yield client


@pytest.mark.parametrize("id", ["42", "batch", "a b.c"])
async def test_a_document_is_stored_served_as_a_download_and_deleted(shop, http, id):
    await shop.deploy('<startEvent id="s"/>')
    key = str((await shop.start()).key)
    metadata = {"fileName": 'é"\r\n.html', "processInstanceKey": key, "customProperties": {"a": 1}}
    parts = {"file": ("blob", PAGE, "text/html"), "metadata": (None, json.dumps(metadata), "application/json")}
    created = await http.post("/documents", params={"documentId": id}, files=parts)
    reference = DocumentReference.from_dict(created.json())
    rest = {"contentType": "text/html", "size": len(PAGE), "expiresAt": None, "processDefinitionId": "p"}
    assert (created.status_code, reference.document_id, created.json()["metadata"]) == (201, id, metadata | rest)
    assert (await http.post("/documents", params={"documentId": id}, files=parts)).status_code == 409

    path, hashed = f"/documents/{id}", {"contentHash": reference.content_hash, "storeId": reference.store_id}
    got = await http.get(path, params=hashed)
    assert (got.content, got.headers["content-type"], got.headers["x-content-type-options"]) == (
        PAGE,
        "text/html",
        "nosniff",
    )
    assert got.headers["content-disposition"] == "attachment; filename*=UTF-8''%C3%A9%22%0D%0A.html"
    assert got.headers["content-security-policy"].startswith("sandbox")
    for wrong in ({}, {"contentHash": "0"}, hashed | {"storeId": "aws"}):
        assert (await http.get(path, params=wrong)).status_code == 400
    assert (await http.post(f"{path}/links", params=hashed)).status_code == 501
    replies = [await http.delete(path), await http.delete(path), await http.get(path, params=hashed)]
    assert [each.status_code for each in replies] == [204, 404, 404]


async def test_a_batch_stores_what_it_can(http):
    small, large = ("files", ("a.txt", b"a")), ("files", ("b.txt", b"b" * 101))
    named = [("metadataList", (None, json.dumps({"fileName": name}))) for name in "xy"]
    whole = await http.post("/documents/batch", files=[small, small, *named])
    assert (whole.status_code, [each["metadata"]["fileName"] for each in whole.json()["createdDocuments"]]) == (
        201,
        ["x", "y"],
    )
    partly = await http.post("/documents/batch", files=[small, large])
    [failed] = partly.json()["failedDocuments"]
    assert (partly.status_code, len(partly.json()["createdDocuments"]), failed["fileName"], failed["status"]) == (
        207,
        1,
        "b.txt",
        400,
    )
    for wrong in ([small, *named], named, [small, ("metadataList", (None, "{oops"))]):
        assert (await http.post("/documents/batch", files=wrong)).status_code == 400


async def test_correlated_subscriptions_are_found_and_paged(shop, http):
    message = '<message id="m" name="paid"><zeebe:subscription correlationKey="=1"/></message>'
    waiting = process('<startEvent id="s"/><receiveTask id="w" messageRef="m"/>\ns -> w')
    await shop.deploy(
        message + waiting + process('<startEvent id="t"><messageEventDefinition messageRef="m"/></startEvent>', "q")
    )
    await shop.start()
    [subscription] = await shop.query.subscriptions()
    receipt = await shop.engine.publish_message("paid", 1)
    found, page = [], {"limit": 1}
    query = {"filter": {"messageName": "paid", "correlationKey": "1", "partitionId": 1}}
    while (reply := (await http.post("/correlated-message-subscriptions/search", json=query | {"page": page})).json())[
        "items"
    ]:
        found += map(CorrelatedMessageSubscriptionResult.from_dict, reply["items"])
        page["after"] = reply["page"]["endCursor"]
    assert [(each.element_id, int(each.process_instance_key)) for each in found] == list(
        zip("wt", receipt.instance_keys, strict=True)
    )
    assert {int(each.message_key) for each in found} == {receipt.message_key}
    assert (int(found[0].subscription_key), found[1].element_instance_key) == (subscription.key, None)
