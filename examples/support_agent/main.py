"""An agent answers a customer, and needs a person's approval for a refund. Kill it at any point, and run it again."""

import asyncio
from pathlib import Path

import scripted

from flowlane import Engine
from flowlane.connectors.agent import agent_connector

LEASE_SECONDS = 2  # how soon after a kill a job runs again

engine = Engine("support.db")
engine.include(agent_connector(model=scripted.model, lease=LEASE_SECONDS))


@engine.worker("look-up-order", lease=LEASE_SECONDS)
async def look_up_order(order_id: str) -> dict[str, object]:
    return {"order": {"id": order_id, "item": "kettle", "price": 39.9}}


@engine.worker("pay-refund", lease=LEASE_SECONDS)
async def pay_refund(order_id: str, amount: float) -> None:
    print(f"Paying {amount:.2f} for {order_id}.", flush=True)


async def main() -> None:
    async with engine:
        await engine.deploy(Path(__file__).parent / "support.bpmn")
        # With a business id, a second run finds the first one's instance.
        case = await engine.start("support", {"question": "The kettle of ORD-7 came broken."}, business_id="case-1")
        async for event in engine.events(case):
            if event.type == "USER_TASK.CREATED":
                for task in await engine.query.user_tasks(instance_key=case.key):
                    command = f"flowlane complete --db support.db {task.key} --var approved=true"
                    print(f"The refund waits for an approval: {command}", flush=True)
        print("The answer:", (await engine.result(case))["answer"])


if __name__ == "__main__":
    asyncio.run(main())
