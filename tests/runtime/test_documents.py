import asyncio
import random
from datetime import timedelta
from hashlib import sha256
from pathlib import Path

import pytest

from flowlane import Engine, Limits, Rejected

pytestmark = pytest.mark.anyio

JOB = '<startEvent id="s"/><job id="a" type="work"/>\ns -> a'


async def is_gone(engine, reference):
    try:
        await engine.read_document(reference)
    except Rejected as refusal:
        return refusal.code == "NOT_FOUND"
    return False


async def test_a_document_of_the_largest_size_is_read_by_another_engine(shop):
    content = random.Random(1).randbytes(10 * 2**20)
    reference = await shop.engine.store_document(content, file_name="scan.pdf")
    assert reference == {
        "camunda.document.type": "camunda",
        "storeId": "flowlane",
        "documentId": reference["documentId"],
        "contentHash": sha256(content).hexdigest(),
        "metadata": {"contentType": "application/pdf", "fileName": "scan.pdf", "size": len(content)},
    }
    async with Engine(shop.database, clock=shop.clock) as other:
        assert (
            await other.read_document(reference) == content,
            await other.query.document(reference["documentId"]),
        ) == (True, reference)
        await other.delete_document(reference)
    assert await is_gone(shop.engine, reference)
    with pytest.raises(Rejected, match="no document"):
        await shop.engine.delete_document(reference)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"content": b"x" * 11}, "`document_bytes`"),
        ({"content": "text"}, "must be bytes"),
        ({"content_type": "text/plain\r\nX: 1"}, "content type"),
        ({"instance_key": 404}, "no instance"),
        ({"expires_at": "2001-01-01T00:00:00Z"}, "past"),
        ({"document_id": "a/b"}, "slash"),
        ({"adopt_within": 1, "document_id": "a"}, "adopt_within"),
    ],
)
async def test_what_cannot_be_stored_is_refused(options, cause):
    async with Engine(":memory:", limits=Limits(document_bytes=10)) as engine:
        with pytest.raises(Rejected, match=cause):
            await engine.store_document(**{"content": b""} | options)


async def test_a_wrong_reference_is_refused(shop):
    reference = await shop.engine.store_document(b"")
    assert await shop.engine.read_document(reference) == b""
    for wrong in (reference | {"contentHash": "0"}, reference | {"camunda.document.type": "external"}, {}, None):
        with pytest.raises(Rejected) as refusal:
            await shop.engine.read_document(wrong)
        assert refusal.value.code == "INVALID_ARGUMENT"


async def test_of_engines_that_race_for_an_id_one_wins(shop):
    async with Engine(shop.database, clock=shop.clock) as other:
        stores = (each.store_document(b"x", document_id="one") for each in (shop.engine, other) * 3)
        outcomes = await asyncio.gather(*stores, return_exceptions=True)
    assert sorted(getattr(each, "code", "") for each in outcomes) == ["", *["ALREADY_EXISTS"] * 5]


async def test_each_goes_with_its_own_instance_or_time(shop):
    await shop.deploy(JOB)
    store, soon = shop.engine.store_document, shop.engine.now() + timedelta(hours=1)
    shared, uploaded, timed = await store(b"1"), await store(b"2", adopt_within=60), await store(b"3", expires_at=soon)
    order = await shop.start({"shared": shared, "files": [uploaded]})
    own = [await store(b"4" * 5_000_000, instance_key=order.key) for _ in range(3)]  # too much for one commit
    await order.complete("work")
    await shop.advance(timedelta(hours=1))
    assert [await is_gone(shop.engine, each) for each in (shared, uploaded, timed, own[0])] == [
        False,
        False,
        True,
        False,
    ]
    await shop.engine.prune(0)
    assert [await is_gone(shop.engine, each) for each in (shared, uploaded, *own)] == [False, True, True, True, True]


async def test_an_upload_outlasts_a_suspension(shop):
    await shop.deploy(JOB)
    order, uploaded = await shop.start(), await shop.engine.store_document(b"2", adopt_within=60)
    await shop.engine.suspend(order.key)
    await order.complete("work", {"file": uploaded})
    await shop.advance(timedelta(days=1))
    assert await shop.engine.read_document(uploaded) == b"2"


async def test_an_expired_document_leaves_the_file(sqlite_database, clock):
    async with Engine(sqlite_database, clock=clock) as engine:
        await engine.store_document(b"x", file_name="078-05-1120", expires_at=engine.now() + timedelta(hours=1))
        await engine.compact()
        assert b"078-05-1120" in Path(sqlite_database).read_bytes()
        clock.advance(3600)
        await engine.settle()
        await engine.compact()
        assert b"078-05-1120" not in Path(sqlite_database).read_bytes()


async def test_documents_are_sealed_and_resealed(sqlite_database):
    def shows_anything():
        marks = (b"078-05-1120", b"YWFhYWFh" * 4, sha256(b"a" * 99).hexdigest().encode())
        return [mark in Path(sqlite_database).read_bytes() for mark in marks]

    async with Engine(sqlite_database) as engine:
        references = [await engine.store_document(b"a" * 99, file_name="078-05-1120")]
    assert all(shows_anything())
    async with Engine(sqlite_database, encryption_keys=["k" * 43]) as engine:
        references.append(await engine.store_document(b"a" * 99, file_name="078-05-1120"))
        assert await engine.reencrypt() == 2
        await engine.compact()
        assert [await engine.read_document(each) for each in references] == [b"a" * 99] * 2
    assert not any(shows_anything())
