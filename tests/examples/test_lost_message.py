import runpy
from datetime import timedelta

import pytest

from flowlane.testing import Stuck, TestEngine
from tests.examples.programs import EXAMPLES, assert_in_order, narration

pytestmark = pytest.mark.anyio

PROGRAM = runpy.run_path(str(EXAMPLES / "lost_message" / "main.py"))


def test_the_narration(tmp_path):
    assert_in_order(
        narration("lost_message", tmp_path),
        "KEY_MISMATCH",
        'message   "ord-1042\\u00a0"',
        "MESSAGE_EXPIRED",
        "A TTL of 301 s would have done",
        "ORD-1042 is paid: 120",
        "ORD-1043 is paid: 80",
    )


async def pay_before_the_stock_is_reserved(webhook, reference):
    async with TestEngine(EXAMPLES / "lost_message", strict=True, reopen=True) as engine:
        order = await engine.start("order", {"orderId": "ORD-1"})
        await PROGRAM[webhook](engine, reference, 10)
        await engine.advance(timedelta(minutes=5))
        await PROGRAM["reserve_stock"](engine)
        return await engine.result(order.key)


@pytest.mark.parametrize(("reference", "code"), [("ord-1 ", "KEY_MISMATCH"), ("ORD-1", "MESSAGE_EXPIRED")])
async def test_only_the_mended_webhook_gets_the_order_paid(reference, code):
    with pytest.raises(Stuck, match=code):
        await pay_before_the_stock_is_reserved("careless_webhook", reference)
    assert (await pay_before_the_stock_is_reserved("mended_webhook", reference))["amount"] == 10
