"""A shop's API: it takes orders, hears of payments through a webhook, and tells each order's progress."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path

from fastapi import FastAPI, HTTPException, Response
from pydantic import BaseModel, Field
from sqlalchemy import JSON
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from flowlane import Clock, Engine, Workers
from flowlane.contrib.sqlalchemy import AsyncOutbox

MODEL = Path(__file__).with_name("web-order.bpmn")
# For as long as the payment provider retries: an event's id is remembered only while its message is kept.
RETRY_WINDOW = timedelta(days=3)

workers = Workers()


class Table(DeclarativeBase):
    pass


class StoredOrder(Table):
    __tablename__ = "orders"

    id: Mapped[str] = mapped_column(primary_key=True)
    items: Mapped[list[str]] = mapped_column(JSON)
    tracking_id: Mapped[str | None]


@workers.worker("ship-parcel", transactional=True)
async def ship_parcel(order_id: str, session: AsyncSession) -> dict[str, str]:
    # Only the session's writes happen once. A real handler would give the carrier the `Job`'s `idempotency_key`.
    order = await session.get_one(StoredOrder, order_id)
    order.tracking_id = f"T-{order_id}"
    return {"trackingId": order.tracking_id}


class Order(BaseModel):
    order_id: str = Field(pattern=r"^[\w-]{1,64}$")
    items: list[str] = Field(min_length=1, max_length=100)


class Payment(BaseModel):
    event_id: str = Field(min_length=1, max_length=64)
    order_id: str = Field(min_length=1, max_length=64)


class Progress(BaseModel):
    done: list[str]
    now: list[str]
    needs_attention: bool
    tracking_id: str | None


def create_app(database: AsyncEngine, flows: str, clock: Clock | None = None) -> FastAPI:
    sessions, outbox = async_sessionmaker(database), AsyncOutbox(database)
    engine = Engine(flows, outbox=outbox, clock=clock)
    engine.include(workers)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with database.begin() as connection:  # a real application has migrations for this
            await connection.run_sync(Table.metadata.create_all)
            await connection.run_sync(outbox.metadata.create_all)
        async with engine:  # resumes the orders that were under way
            await engine.deploy(MODEL, reuse=True)
            yield
        await database.dispose()

    app = FastAPI(lifespan=lifespan)
    app.state.engine = engine

    @app.post("/orders", status_code=201)
    async def place_order(order: Order, response: Response) -> dict[str, str]:
        try:
            async with sessions.begin() as session:  # there is an order with its process, or neither
                session.add(StoredOrder(id=order.order_id, items=order.items))
                await outbox.start(session, "web-order", {"orderId": order.order_id}, business_id=order.order_id)
        except IntegrityError:  # it has been placed before
            response.status_code = 200
        return {"progress": f"/orders/{order.order_id}"}

    @app.post("/webhooks/payments", status_code=204)
    async def hear_of_payment(payment: Payment) -> None:
        async with sessions.begin() as session:
            await outbox.publish_message(
                session, "paid", payment.order_id, ttl=RETRY_WINDOW, message_id=payment.event_id
            )

    @app.get("/orders/{order_id}")
    async def tell_progress(order_id: str) -> Progress:
        async with sessions() as session:
            order = await session.get(StoredOrder, order_id)
        if order is None:
            raise HTTPException(404, "no such order")
        found = await engine.query.instances(process_id="web-order", business_id=order_id)
        if not found:  # its start is still on the way
            return Progress(done=[], now=[], needs_attention=False, tracking_id=None)
        _process, *steps = await engine.query.elements(found[0].key)
        return Progress(
            done=[step.name or step.element_id for step in steps if step.state == "COMPLETED"],
            now=[step.name or step.element_id for step in steps if step.state == "ACTIVE"],
            needs_attention=bool(await engine.query.incidents(instance_key=found[0].key)),
            tracking_id=order.tracking_id,
        )

    return app


app = create_app(
    create_async_engine(os.environ.get("SHOP_DB", "sqlite+aiosqlite:///shop.db")),
    os.environ.get("FLOWLANE_DB", "flowlane.db"),
)
