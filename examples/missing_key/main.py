"""A wait has no correlation key, because a handler misnamed a variable. The instance is mended while it runs."""

import asyncio
from pathlib import Path

from flowlane import Engine, IncidentError

MODEL = Path(__file__).with_name("delivery.bpmn")


async def main() -> None:
    engine = Engine(":memory:")

    @engine.worker("book-carrier")
    async def book_carrier() -> dict[str, str]:
        return {"trackingNumber": "T-77"}  # the mistake: the model reads `trackingId`

    async with engine:
        await engine.deploy(MODEL)
        delivery = await engine.start("delivery")
        try:
            await engine.result(delivery.key)
        except IncidentError as error:
            incident = error.incident
        print(f"1. The instance stops at {incident.element_id!r} with the incident {incident.error_type}:")
        print(f"   {incident.message}")

        receipt = await engine.publish_message("parcel-delivered", "T-77", {"signedBy": "neighbour"})
        print(f"2. The carrier reports the delivery. {len(receipt.instance_keys)} instances receive it, so it is kept.")

        variables = await engine.query.variables(delivery.key)
        await engine.set_variables(delivery.key, {"trackingId": variables["trackingNumber"]})
        still_open = await engine.query.incidents(instance_key=delivery.key)
        print(f"3. Setting trackingId retries nothing: {len(still_open)} incident is still open.")

        await engine.resolve_incident(incident.key)
        print("4. Resolving it opens the subscription, which finds the message.")
        print(f"   The instance ends with {await engine.result(delivery.key)}")


if __name__ == "__main__":
    asyncio.run(main())
