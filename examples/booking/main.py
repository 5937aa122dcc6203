"""Books a flight and a hotel. When the card is then declined, compensation cancels both."""

import asyncio
from pathlib import Path

from flowlane import BpmnError, Engine, Workers

MODEL = Path(__file__).with_name("trip.bpmn")
workers = Workers()


@workers.worker("book-flight")
async def book_flight(city: str) -> dict[str, str]:
    print(f"   Booking a flight to {city}.")
    return {"flightRef": f"F-{city}"}


@workers.worker("book-hotel")
async def book_hotel(city: str) -> dict[str, str]:
    print(f"   Booking a hotel in {city}.")
    return {"hotelRef": f"H-{city}"}


@workers.worker("charge-card")
async def charge_card(price: int, credit: int) -> None:
    if price > credit:
        print(f"   The card is declined for {price}.")
        raise BpmnError("CARD_DECLINED")
    print(f"   Charging {price}.")


@workers.worker("cancel-flight")
async def cancel_flight(flight_ref: str) -> None:
    print(f"   Cancelling the flight {flight_ref}.")


@workers.worker("cancel-hotel")
async def cancel_hotel(hotel_ref: str) -> None:
    print(f"   Cancelling the hotel {hotel_ref}.")


async def main() -> None:
    async with Engine(":memory:") as engine:
        engine.include(workers)
        await engine.deploy(MODEL)
        for city, price in (("Lisbon", 600), ("Tokyo", 2900)):
            print(f"A trip to {city}")
            trip = await engine.start("trip", {"city": city, "price": price, "credit": 1000})
            await engine.result(trip.key)
            *_, end = await engine.query.elements(trip.key)
            print(f"   {end.name}.")


if __name__ == "__main__":
    asyncio.run(main())
