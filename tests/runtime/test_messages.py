"""Publishing and receiving messages, and what is told and recorded about each."""

import asyncio
import logging
from datetime import timedelta

import pytest

from flowlane import Rejected
from tests.models import process

pytestmark = pytest.mark.anyio

PAID = '<message id="paid" name="paid"><zeebe:subscription correlationKey="=id"/></message>'
WAITS = """
    <startEvent id="start"/> <receiveTask id="wait" messageRef="paid"/>
    start -> wait
"""
COLLECTS = """
    <startEvent id="start"/> <job id="task" type="work"/>
    <boundaryEvent id="each" attachedToRef="task" cancelActivity="false">
        <messageEventDefinition messageRef="paid"/>
    </boundaryEvent>
    start -> task
"""
STARTS = """
    <startEvent id="start"><messageEventDefinition messageRef="paid"/></startEvent> <job id="task" type="work"/>
    start -> task
"""


async def deploy(shop, body=WAITS, process_id="p"):
    await shop.deploy(PAID + process(body, process_id), f"{process_id}.bpmn")


@pytest.fixture
async def engine(shop):
    await deploy(shop)
    return shop.engine


async def test_the_receipt_and_the_record_name_the_receiver(shop, engine):
    other, order = await shop.start({"id": "B"}), await shop.start({"id": "A"})
    receipt = await engine.publish_message("paid", "A", {"amount": 5}, message_id="m1")
    assert (receipt.instance_keys, receipt.buffered_until) == ([order.key], shop.clock.now() + timedelta(hours=1))
    assert (await order.variables(), await other.active()) == ({"id": "A", "amount": 5}, ["wait"])
    await shop.restart()
    [record] = await shop.query.messages(name="paid", correlation_key="A")
    assert (record.key, record.message_id, record.outcome) == (receipt.message_key, "m1", "CORRELATED")
    assert [(each.instance_key, each.element_id) for each in record.deliveries] == [(order.key, "wait")]


async def test_every_publish_is_recorded_with_its_outcome(shop, engine):
    dropped = await engine.publish_message("paid", "dropped", ttl=0)
    for key, ttl in (("expired", 10), ("buffered", 11), ("later", 11)):
        await engine.publish_message("paid", key, ttl=ttl)
    await shop.advance(10)
    await shop.start({"id": "later"})
    assert (dropped.instance_keys, dropped.buffered_until) == ([], None)
    assert [each.outcome for each in await shop.query.messages()] == ["DROPPED", "EXPIRED", "BUFFERED", "CORRELATED"]


async def test_each_publish_logs_its_outcome_and_no_value(shop, engine, caplog):
    order = await shop.start({"id": "A"})
    caplog.set_level(logging.INFO, "flowlane.messages")
    await engine.publish_message("paid", "A", {"card": "secret"}, message_id="m1")
    await engine.publish_message("paid", "two\nlines", ttl=0)
    with pytest.raises(Rejected):
        await engine.publish_message("paid", "A", message_id="m1")
    received, dropped, refused = caplog.messages
    assert all(part in received for part in ("'paid'", "'A'", "'m1'", f"instance {order.key}", "buffered until"))
    assert "dropped" in dropped and "\n" not in dropped
    assert "ALREADY_EXISTS" in refused
    assert "secret" not in caplog.text


@pytest.mark.parametrize(("seconds", "state"), [(59.999, "COMPLETED"), (60, "ACTIVE")])
async def test_a_buffered_message_survives_a_restart_until_its_deadline(shop, engine, seconds, state):
    await engine.publish_message("paid", "A", ttl=60)
    await shop.restart()
    await shop.advance(seconds)
    assert await (await shop.start({"id": "A"})).state() == state


@pytest.mark.parametrize(
    ("variable", "right", "wrong"),
    [
        ("ab", "ab", "AB"),
        ("a", "a", "a "),
        (42, 42, "42.0"),
        (42.9, "42", "42.9"),
        ("", "", " "),
        ("a\0b", "a\0b", "a\0c"),
        ("k" * 30_000, "k" * 30_000, "k" * 30_001),
    ],
    ids=lambda value: repr(value)[:8],
)
async def test_keys_match_exactly(shop, engine, variable, right, wrong):
    order = await shop.start({"id": variable})
    await shop.restart()
    assert (await shop.engine.publish_message("paid", wrong)).instance_keys == []
    assert (await shop.engine.publish_message("paid", right)).instance_keys == [order.key]


async def test_a_subscription_keeps_the_key_that_it_opened_with(shop, engine):
    order = await shop.start({"id": "old"})
    await engine.set_variables(order.key, {"id": "new"})
    assert [each.correlation_key for each in await shop.query.subscriptions()] == ["old"]


async def test_an_id_is_taken_while_its_message_is_buffered(shop, engine):
    outcomes = await asyncio.gather(
        *(engine.publish_message("paid", "A", ttl=60, message_id="m") for _ in range(5)), return_exceptions=True
    )
    assert [getattr(each, "code", None) for each in outcomes] == [None, *4 * ["ALREADY_EXISTS"]]
    await engine.publish_message("paid", "B", message_id="m")
    await shop.advance(60)
    await engine.publish_message("paid", "A", message_id="m")
    assert len(await shop.query.messages()) == 3


async def test_correlating_delivers_now_or_leaves_no_trace(shop, engine):
    with pytest.raises(Rejected) as raised:
        await engine.correlate_message("paid", "A")
    assert (raised.value.code, await shop.query.messages()) == ("NOT_FOUND", [])
    order = await shop.start({"id": "A"})
    assert await engine.correlate_message("paid", "A") == order.key


async def test_each_process_receives_a_message_once(shop, engine):
    await deploy(shop, process_id="q")
    first, second = await shop.start({"id": "A"}), await shop.start({"id": "A"})
    await engine.publish_message("paid", "A")
    await shop.restart()
    later, of_another = await shop.start({"id": "A"}), await shop.start({"id": "A"}, "q")
    states = [await each.state() for each in (first, second, later, of_another)]
    assert states == ["COMPLETED", "ACTIVE", "ACTIVE", "COMPLETED"]


@pytest.mark.parametrize("order_of_calls", ["starts first", "publishes first", "in turns", "all at once"])
async def test_many_messages_and_waits_on_one_key_pair_off(shop, engine, order_of_calls):
    count = 150
    starts = [engine.start("p", {"id": "A"}) for _ in range(count)]
    publishes = [engine.publish_message("paid", "A", {"n": n}) for n in range(count)]
    batches = {
        "starts first": [starts, publishes],
        "publishes first": [publishes, starts],
        "in turns": [[call for pair in zip(starts, publishes, strict=True) for call in pair]],
        "all at once": [publishes + starts],
    }
    for batch in batches[order_of_calls]:
        await asyncio.gather(*batch)
    received = [(await engine.query.variables(each.key)).get("n") for each in await engine.query.instances()]
    assert received == list(range(count))


async def test_an_event_that_does_not_interrupt_takes_the_whole_buffer_in_order(shop):
    await deploy(shop, COLLECTS)
    await asyncio.gather(*(shop.engine.publish_message("paid", "A", {"n": n}) for n in range(150)))
    order = await shop.start({"id": "A"})
    await shop.engine.settle()
    await shop.engine.publish_message("paid", "A", {"n": 150})
    writes = [event.data for event in await order.history("VARIABLE.CREATED", "VARIABLE.UPDATED")]
    assert [each["value"] for each in writes if each["scope_key"] == order.key] == ["A", *range(151)]


async def test_a_start_key_is_held_by_one_instance_at_a_time(shop):
    await deploy(shop, STARTS)
    receipts = await asyncio.gather(*(shop.engine.publish_message("paid", "A", {"n": n}) for n in range(3)))
    assert [len(each.instance_keys) for each in receipts] == [1, 0, 0]
    for n in range(3):
        await shop.restart()
        [job] = await shop.engine.activate_jobs("work")
        assert job.variables == {"n": n}
        await shop.engine.complete_job(job.key)
    assert await shop.query.instances(state="ACTIVE") == []


async def test_an_empty_start_key_is_never_held(shop):
    await deploy(shop, STARTS)
    await asyncio.gather(*(shop.engine.publish_message("paid", "") for _ in range(3)))
    assert len(await shop.query.instances(state="ACTIVE")) == 3


async def test_an_old_version_keeps_its_own_message(shop, engine):
    order = await shop.start({"id": "A"})
    await shop.deploy(PAID.replace('name="paid"', 'name="settled"') + process(WAITS), "p.bpmn")
    assert (await engine.publish_message("settled", "A")).instance_keys == []
    assert (await engine.publish_message("paid", "A")).instance_keys == [order.key]


async def test_a_message_that_races_a_cancellation_stays_for_the_next_instance(shop, engine):
    order = await shop.start({"id": "A"})
    _, receipt = await asyncio.gather(engine.cancel(order.key), engine.publish_message("paid", "A"))
    assert receipt.instance_keys == []
    assert await (await shop.start({"id": "A"})).state() == "COMPLETED"
