from contextlib import asynccontextmanager
from datetime import timedelta

import httpx
import pytest
from sqlalchemy.ext.asyncio import create_async_engine

from examples.fastapi_orders.app import create_app

pytestmark = pytest.mark.anyio

ORDER = {"order_id": "ORD-1", "items": ["teapot"]}
PAYMENT = {"event_id": "evt-1", "order_id": "ORD-1"}
SHIPPED = {
    "done": ["Order placed", "Wait for payment", "Ship parcel", "Shipped"],
    "now": [],
    "needs_attention": False,
    "tracking_id": "T-ORD-1",
}


@pytest.fixture
def serving(sqlite_database, tmp_path, clock):
    @asynccontextmanager
    async def serve():
        app = create_app(create_async_engine(f"sqlite+aiosqlite:///{tmp_path}/shop.db"), sqlite_database, clock)
        client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://shop")
        async with app.router.lifespan_context(app), client:
            yield client, app.state.engine

    return serve


async def progress(client, engine):
    await engine.settle()
    return (await client.get("/orders/ORD-1")).json()


async def test_repeated_requests_and_a_restart_ship_the_order_once(serving):
    async with serving() as (client, engine):
        assert [(await client.post("/orders", json=ORDER)).status_code for _ in range(2)] == [201, 200]
        assert (await progress(client, engine))["now"] == ["Wait for payment"]
        assert (await client.post("/webhooks/payments", json=PAYMENT)).status_code == 204
    async with serving() as (client, engine):
        retried = await client.post("/webhooks/payments", json=PAYMENT)
        assert retried.status_code == 204
        assert await progress(client, engine) == SHIPPED
        assert len(await engine.query.instances()) == len(await engine.query.messages()) == 1


async def test_a_payment_may_overtake_its_order(serving):
    async with serving() as (client, engine):
        await client.post("/webhooks/payments", json=PAYMENT)
        assert (await client.get("/orders/ORD-1")).status_code == 404
        await client.post("/orders", json=ORDER)
        assert await progress(client, engine) == SHIPPED


async def test_an_unpaid_order_expires(serving, clock):
    async with serving() as (client, engine):
        await client.post("/orders", json=ORDER)
        await engine.settle()
        clock.advance(timedelta(days=2))
        assert (await progress(client, engine))["done"] == ["Order placed", "2 days", "Expired"]
