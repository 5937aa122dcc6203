"""Ships parcels by the method that a DMN decision table chooses."""

import asyncio
from pathlib import Path

from pydantic import BaseModel

from flowlane import Engine

HERE = Path(__file__).parent
PARCELS = [
    {"country": "DE", "weightKg": 2, "express": False},
    {"country": "FR", "weightKg": 45, "express": False},
    {"country": "US", "weightKg": 1, "express": True},
]


class Shipping(BaseModel):
    carrier: str
    fee: float


async def main() -> None:
    engine = Engine(":memory:")

    @engine.worker("book-carrier")
    async def book_carrier(shipping: Shipping) -> dict[str, bool]:
        print(f"  Booking {shipping.carrier} for {shipping.fee:.2f}")
        return {"booked": True}

    async with engine:
        await engine.deploy(HERE / "ship-parcel.bpmn", HERE / "shipping.dmn")

        print("A quote needs no process: ask the table directly.")
        quote = await engine.evaluate_decision("shipping-method", {"country": "AT", "weightKg": 3, "express": True})
        [rule] = quote.matched_rules
        print(f"  Rule {rule.index} ({rule.id}) gives {quote.output}")

        for parcel in PARCELS:
            print(f"Shipping {parcel}")
            variables = await engine.run("ship-parcel", parcel)
            print("  Shipped" if variables.get("booked") else "  Declined: no carrier takes it")


if __name__ == "__main__":
    asyncio.run(main())
