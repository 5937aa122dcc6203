"""The order's handlers. A parameter takes the variable of its camelCase name, and the result is merged back."""

from flowlane import Workers

workers = Workers()


@workers.worker("reserve-stock")
async def reserve_stock(order_id: str) -> dict[str, str]:
    return {"reservationId": f"R-{order_id}"}


@workers.worker("ship-order")
async def ship_order(order_id: str) -> dict[str, str]:
    return {"status": "shipped", "trackingId": f"T-{order_id}"}


@workers.worker("cancel-order")
async def cancel_order() -> dict[str, str]:
    return {"status": "cancelled"}
