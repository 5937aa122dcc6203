"""A diagnosis must not read more because the database holds more. SQLite's count of its own steps tells."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from flowlane.store.sqlite import SqliteStore, statements
from tests.runtime.diagnosis.cases import codes, waits_after_a_job
from tests.scenario import Scenario

pytestmark = pytest.mark.anyio

PAID = "payment-received"


def steps_of(database, reads):
    steps = []
    with closing(sqlite3.connect(database)) as connection:
        connection.set_progress_handler(lambda: steps.append(None), 1)
        for selects in reads:
            connection.execute(*statements.select_all(selects)).fetchall()
    return len(steps)


async def add_other(shop, key, is_waiting):
    await shop.engine.publish_message("unheard", key)
    await shop.start({"orderId": key}, "other", start_at=["wait"] if is_waiting else [])


@pytest.mark.parametrize("key_of_other", ["A-{}", "A-1", "X{}-A-1"], ids=["own keys", "the same key", "prefixes"])
async def test_twice_as_many_others_cost_no_more(sqlite_database, clock, monkeypatch, key_of_other):
    monkeypatch.setattr("flowlane.store.near_misses._LATEST_SUBSCRIPTIONS", 50)  # a bound that these few reach
    reads, read = [], SqliteStore.read
    monkeypatch.setattr(SqliteStore, "read", lambda store, selects: reads.append(selects) or read(store, selects))
    async with Scenario(sqlite_database, clock) as shop:
        await shop.deploy(waits_after_a_job())
        await shop.deploy(waits_after_a_job("another").replace('id="p"', 'id="other"'), "other.bpmn")
        order = await shop.start({"orderId": "A-1"})
        await order.complete("reserve")
        await shop.engine.publish_message(PAID, "a-1", ttl=86_400)
        costs = []
        for batch in (range(1000, 1140), range(1140, 1280)):
            await asyncio.gather(*(add_other(shop, key_of_other.format(number), number % 2) for number in batch))
            reads.clear()
            assert codes(await shop.engine.why(order.key)) == ["KEY_MISMATCH", "WAITING_FOR_MESSAGE"]
            assert codes(await shop.engine.why_message(PAID, "a-1")) == ["KEY_MISMATCH"]
            assert codes(await shop.engine.why_message(PAID, "B-2")) == []
            await shop.query.scopes(order.key)
            costs.append(steps_of(sqlite_database, reads))
        assert costs[1] - costs[0] < 100  # a scan would take several steps for each new row
