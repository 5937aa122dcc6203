from datetime import timedelta

import pytest

from examples.order_payment.workers import workers
from flowlane.testing import TestEngine
from tests.examples.programs import EXAMPLES, assert_in_order, narration

pytestmark = pytest.mark.anyio


def test_the_narration(tmp_path):
    assert_in_order(
        narration("order_payment", tmp_path),
        "the order receives it",
        "ORD-1 is shipped",
        "kept until 10:00",
        "ORD-2 is shipped",
        "it is lost",
        "ORD-3 is cancelled",
        "ORD-4 is cancelled",
        "The engine has stopped",
        "ORD-5 is shipped",
    )


@pytest.mark.parametrize(
    ("delay", "status"), [(timedelta(days=3, seconds=-1), "shipped"), (timedelta(days=3), "cancelled")]
)
async def test_an_order_has_three_days_to_be_paid(delay, status):
    async with TestEngine(EXAMPLES / "order_payment", workers=workers) as engine:
        order = await engine.start("order", {"orderId": "ORD-1"})
        await engine.advance(delay)
        await engine.publish_message("payment-received", "ORD-1")
        assert (await engine.result(order.key))["status"] == status
