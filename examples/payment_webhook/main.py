"""An order waits for a payment provider's webhook. Only a request with the right signature gets through."""

import asyncio
import hmac
import json
from pathlib import Path

import httpx

from flowlane import Engine
from flowlane.connectors.webhook import webhook_connector
from flowlane.server import create_app

SECRET = "shared with the provider"


async def main() -> None:
    engine = Engine(":memory:")
    engine.include(webhook_connector(secrets={"PAYMENTS": SECRET}))
    provider = httpx.AsyncClient(transport=httpx.ASGITransport(create_app(engine)), base_url="http://localhost")

    async def notify(type: str, secret: str) -> int:
        body = json.dumps({"id": "evt-1", "type": type, "orderId": "ORD-1", "amount": 39.9}).encode()
        headers = {"X-Signature": hmac.new(secret.encode(), body, "sha256").hexdigest()}
        return (await provider.post("/inbound/payments", content=body, headers=headers)).status_code

    async with engine, provider:
        await engine.deploy(Path(__file__).parent / "payment.bpmn")
        order = await engine.start("payment", {"orderId": "ORD-1"})
        print("1.", (await engine.why(order)).findings[0].message)
        print("2. A forged request gets", await notify("payment.succeeded", "a guess"))
        print("3. One about something else gets", await notify("payment.pending", SECRET))
        print("   The order is still", (await engine.query.instance(order)).state)
        print("4. The payment gets", await notify("payment.succeeded", SECRET))
        print("   The order ends with", await engine.result(order))
        print("5. The provider repeats itself, and gets", await notify("payment.succeeded", SECRET))
        print("   Messages on record:", len(await engine.query.messages()))


if __name__ == "__main__":
    asyncio.run(main())
