"""Two orders are paid, yet both keep waiting. `why` finds each cause, and a mended webhook ends it."""

import asyncio
from datetime import UTC, datetime, timedelta
from pathlib import Path
from textwrap import indent

from flowlane import Engine, ManualClock

MODEL = Path(__file__).parent / "order.bpmn"


async def careless_webhook(engine: Engine, reference: str, amount: int) -> None:
    await engine.publish_message("payment-received", reference, {"amount": amount}, ttl=timedelta(seconds=30))


async def mended_webhook(engine: Engine, reference: str, amount: int) -> None:
    order_id = reference.strip().upper()  # customers type the reference by hand
    await engine.publish_message("payment-received", order_id, {"amount": amount}, ttl=timedelta(days=1))


async def reserve_stock(engine: Engine) -> None:
    """The warehouse works through its queue."""
    for job in await engine.activate_jobs("reserve-stock"):
        await engine.complete_job(job.key)


async def main() -> None:
    clock = ManualClock(datetime(2030, 1, 1, 9, tzinfo=UTC))
    async with Engine(":memory:", clock=clock) as engine:
        await engine.deploy(MODEL)

        print("ORD-1042 is paid and the publish succeeds, but the order keeps waiting. Ask the instance:\n")
        first = await engine.start("order", {"orderId": "ORD-1042"})
        await reserve_stock(engine)
        await careless_webhook(engine, "ord-1042\u00a0", 120)
        print(indent(str(await engine.why(first.key)), "    "))

        print("\nORD-1043 is paid at once, while the warehouse takes five minutes. Ask the message:\n")
        second = await engine.start("order", {"orderId": "ORD-1043"})
        await careless_webhook(engine, "ORD-1043", 80)
        clock.advance(timedelta(minutes=5))
        await reserve_stock(engine)
        print(indent(str(await engine.why_message("payment-received", "ORD-1043")), "    "))

        print("\nThe mended webhook cleans the key and keeps the message for a day. Both payments are sent again:\n")
        await mended_webhook(engine, "ord-1042\u00a0", 120)
        await mended_webhook(engine, "ORD-1043", 80)
        for order in (first, second):
            variables = await engine.result(order.key)
            print(f"    {variables['orderId']} is paid: {variables['amount']}")


if __name__ == "__main__":
    asyncio.run(main())
