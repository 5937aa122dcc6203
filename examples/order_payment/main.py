"""Five orders wait for their payment: it comes in time, early, too early, never, and after a restart."""

import asyncio
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from workers import workers

from flowlane import Engine, ManualClock

MODEL = Path(__file__).with_name("order.bpmn")


async def main() -> None:
    clock = ManualClock(datetime(2030, 1, 1, 9, tzinfo=UTC))  # so that three days take no time

    with TemporaryDirectory() as folder:

        def shop() -> Engine:
            engine = Engine(Path(folder, "shop.db"), clock=clock)
            engine.include(workers)
            return engine

        async with shop() as engine:
            await engine.deploy(MODEL)

            print("1. Paid in time")
            order = await place(engine, "ORD-1")
            await pay(engine, "ORD-1")
            await report(engine, order)

            print("\n2. Paid early: the message's time to live covers the gap")
            await pay(engine, "ORD-2")
            await place(engine, "ORD-2")

            print("\n3. Paid early, with no time to live")
            await pay(engine, "ORD-3", ttl=timedelta(0))
            order = await place(engine, "ORD-3")
            await let_days_pass(engine, clock, 3)
            await report(engine, order)

            print("\n4. Never paid")
            order = await place(engine, "ORD-4")
            await let_days_pass(engine, clock, 3)
            await report(engine, order)

            print("\n5. Paid after a restart")
            order = await place(engine, "ORD-5")

        print("   The engine has stopped. A new one opens the same file.")
        async with shop() as engine:
            await pay(engine, "ORD-5")
            await report(engine, order)


async def place(engine: Engine, order_id: str) -> int:
    order = await engine.start("order", {"orderId": order_id}, business_id=order_id)
    print(f"   {order_id} is placed.")
    await report(engine, order.key)
    return order.key


async def pay(engine: Engine, order_id: str, ttl: timedelta = timedelta(hours=1)) -> None:
    receipt = await engine.publish_message("payment-received", order_id, {"paymentStatus": "PAID"}, ttl=ttl)
    if receipt.instance_keys:
        print("   The payment arrives, and the order receives it.")
    elif receipt.buffered_until:
        print(f"   The payment arrives. Nothing waits for it yet, so it is kept until {receipt.buffered_until:%H:%M}.")
    else:
        print("   The payment arrives. Nothing waits for it yet, so it is lost.")


async def let_days_pass(engine: Engine, clock: ManualClock, days: int) -> None:
    print(f"   {days} days pass.")
    clock.advance(timedelta(days=days))
    await engine.settle()


async def report(engine: Engine, key: int) -> None:
    await engine.settle()
    if subscriptions := await engine.query.subscriptions(instance_key=key):
        [wait], [timer] = subscriptions, await engine.query.timers(instance_key=key)
        print(f"   It waits for {wait.message_name!r} with the key {wait.correlation_key!r}", end=" ")
        print(f"until {timer.due_at:%Y-%m-%d %H:%M}.")
    else:
        variables = await engine.result(key)
        print(f"   {variables['orderId']} is {variables['status']}.")


if __name__ == "__main__":
    asyncio.run(main())
