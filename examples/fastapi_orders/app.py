"""A shop's API: it takes orders, hears of payments through a webhook, and tells each order's progress."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path

from fastapi import FastAPI, HTTPException, Response
from pydantic import BaseModel, Field

from flowlane import Engine, Rejected, Workers

MODEL = Path(__file__).with_name("web-order.bpmn")
# For as long as the payment provider retries: an event's id is remembered only while its message is kept.
RETRY_WINDOW = timedelta(days=3)

workers = Workers()


@workers.worker("ship-parcel")
async def ship_parcel(order_id: str) -> dict[str, str]:
    # A handler can run twice. A real one would take the `Job` too, and give the carrier its `idempotency_key`.
    return {"trackingId": f"T-{order_id}"}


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


def create_app(engine: Engine) -> FastAPI:
    engine.include(workers)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with engine:  # resumes the orders that were under way
            await engine.deploy(MODEL, reuse=True)
            yield

    app = FastAPI(lifespan=lifespan)

    @app.post("/orders", status_code=201)
    async def place_order(order: Order, response: Response) -> dict[str, str]:
        variables = {"orderId": order.order_id, "items": order.items}
        started = await engine.start("web-order", variables, business_id=order.order_id)
        if not started.created:
            response.status_code = 200
        return {"progress": f"/orders/{order.order_id}"}

    @app.post("/webhooks/payments")
    async def hear_of_payment(payment: Payment) -> dict[str, bool]:
        try:
            await engine.publish_message("paid", payment.order_id, ttl=RETRY_WINDOW, message_id=payment.event_id)
        except Rejected as refusal:
            if refusal.code != "ALREADY_EXISTS":
                raise
            return {"duplicate": True}  # with status 200, or the sender would go on retrying
        return {"duplicate": False}

    @app.get("/orders/{order_id}")
    async def tell_progress(order_id: str) -> Progress:
        found = await engine.query.instances(process_id="web-order", business_id=order_id)
        if not found:
            raise HTTPException(404, "no such order")
        key = found[0].key
        _process, *steps = await engine.query.elements(key)
        return Progress(
            done=[step.name or step.element_id for step in steps if step.state == "COMPLETED"],
            now=[step.name or step.element_id for step in steps if step.state == "ACTIVE"],
            needs_attention=bool(await engine.query.incidents(instance_key=key)),
            tracking_id=(await engine.query.variables(key)).get("trackingId"),
        )

    return app


app = create_app(Engine(os.environ.get("FLOWLANE_DB", "flowlane.db")))
