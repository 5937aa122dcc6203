"""Waits that lie ahead in a loop, or in a process that is yet to be called."""

import pytest

from tests.models import process
from tests.runtime.diagnosis.cases import codes, from_both_ends, message, waits_at_once

pytestmark = pytest.mark.anyio

PAID = "payment-received"


def loop(sequential):
    return f"""<multiInstanceLoopCharacteristics isSequential="{sequential}">
        <zeebe:loopCharacteristics inputCollection="=orders" inputElement="orderId"/>
        </multiInstanceLoopCharacteristics>"""


def after_a_job(element):
    return process(f'<startEvent id="start"/><job id="reserve" type="reserve"/>{element}\nstart -> reserve -> next')


def looping(sequential):
    return message("m", PAID) + after_a_job(f'<receiveTask id="next" messageRef="m">{loop(sequential)}</receiveTask>')


def calling(inside="", options="", called="pay"):
    call = f'<zeebe:calledElement processId="{called}" {options}/>'
    return after_a_job(f'<callActivity id="next">{call}{inside}</callActivity>')


async def test_the_iterations_of_a_loop_ahead_are_foreseen(shop):
    await shop.deploy(looping("false"))
    order = await shop.start({"orders": ["ORD-1", "ORD-2"]})
    for key in ("ORD-2", "ord-1", "ORD-3"):
        await shop.engine.publish_message(PAID, key)
    assert (await from_both_ends(shop, order, PAID, "ORD-2", "NOT_WAITING_YET")).element_id == "next"
    await from_both_ends(shop, order, PAID, "ord-1", "KEY_MISMATCH")
    assert codes(await shop.engine.why_message(PAID, "ORD-3")) == []


async def test_a_sequential_loop_expects_its_later_items_and_not_its_earlier_ones(shop):
    await shop.deploy(looping("true"))
    order = await shop.start({"orders": ["ORD-1", "ORD-2", "ORD-3"]})
    await order.complete("reserve")
    for key in ("ORD-1", "ORD-3"):
        await shop.engine.publish_message(PAID, key, ttl=0)
    finding = await from_both_ends(shop, order, PAID, "ORD-3", "NOT_WAITING_YET")
    assert finding.evidence["correlation_key"] == "ORD-3"
    assert codes(await shop.engine.why_message(PAID, "ORD-1")) == []


@pytest.mark.parametrize(
    ("inside", "variables"),
    [
        ("", {"orderId": "ORD-1"}),
        ('<zeebe:ioMapping><zeebe:input source="=id" target="orderId"/></zeebe:ioMapping>', {"id": "ORD-1"}),
        (loop("false"), {"orders": ["ORD-1"]}),
    ],
)
async def test_the_wait_of_a_process_that_is_yet_to_be_called_is_foreseen(shop, inside, variables):
    await shop.deploy(waits_at_once(process_id="pay"), "pay.bpmn")
    await shop.deploy(calling(inside))
    order = await shop.start(variables)
    await shop.engine.publish_message(PAID, "ORD-1")
    await shop.restart()
    finding = await from_both_ends(shop, order, PAID, "ORD-1", "NOT_WAITING_YET")
    assert '"wait" in the called process "pay", but it is still at "reserve"' in finding.message
    assert codes(await shop.engine.why_message(PAID, "ORD-2")) == []


async def test_a_called_process_is_not_foreseen_to_use_variables_that_it_will_not_get(shop):
    await shop.deploy(waits_at_once(process_id="pay"), "pay.bpmn")
    await shop.deploy(calling(options='propagateAllParentVariables="false"'))
    order = await shop.start({"orderId": "ORD-1"})
    await shop.engine.publish_message(PAID, "ORD-1")
    assert codes(await shop.engine.why(order.key)) == ["WAITING_FOR_JOB"]
    assert codes(await shop.engine.why_message(PAID, "ORD-1")) == []


async def test_a_message_that_an_earlier_call_received_is_no_loss_to_the_next(shop):
    call = '<zeebe:calledElement processId="pay"/>'
    twice = f"""<startEvent id="start"/><job id="work" type="work"/>
        <callActivity id="first">{call}</callActivity><callActivity id="second">{call}</callActivity>
        start -> first -> work -> second"""
    await shop.deploy(waits_at_once(process_id="pay"), "pay.bpmn")
    await shop.deploy(twice)
    order = await shop.start({"orderId": "ORD-1"})
    await shop.engine.publish_message(PAID, "ORD-1")
    assert codes(await shop.engine.why(order.key)) == ["WAITING_FOR_JOB"]


@pytest.mark.parametrize("called", ["p", "missing", "=chosen"])
async def test_a_call_of_itself_or_of_an_unknown_process_is_passed_over(shop, called):
    await shop.deploy(calling(called=called))
    order = await shop.start()
    assert codes(await shop.engine.why(order.key)) == ["WAITING_FOR_JOB"]
    assert codes(await shop.engine.why_message(PAID, "ORD-1")) == []


async def test_a_wait_says_when_its_variable_has_changed_since_it_began(shop):
    await shop.deploy(waits_at_once())
    order = await shop.start({"orderId": "draft"})
    assert "now gives" not in str(await shop.engine.why(order.key))
    await shop.engine.set_variables(order.key, {"orderId": "ORD-1"})
    assert 'now gives "ORD-1", but a key is fixed' in str(await shop.engine.why(order.key))
