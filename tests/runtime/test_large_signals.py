"""A signal with more receivers than a round takes is delivered in stages, which nobody can tell."""

import asyncio

import pytest

from flowlane import Engine, Resource
from flowlane.core import signals
from flowlane.store.sql import Select
from tests.bpmn import snippets as s

pytestmark = pytest.mark.anyio

TWICE = s.model(s.catch("first", s.SIGNAL), s.catch("second", s.SIGNAL), "start -> first -> second")
THROWER = s.model(s.throw("ring", s.SIGNAL, s.mappings({"by": "=1"})), "start -> ring", process_id="thrower")


@pytest.fixture
async def listeners(shop, monkeypatch):
    monkeypatch.setattr(signals, "ROOTS_PER_STAGE", 2)
    await shop.engine.deploy(Resource("p.bpmn", TWICE), Resource("thrower.bpmn", THROWER))
    return [await shop.start() for _ in range(7)]


async def stored_signals(engine):
    return (await engine._scheduler.store.read([Select(("key",), "FROM signals")]))[0]


async def test_the_call_returns_when_all_have_it_and_nothing_is_kept(shop, listeners):
    broadcast = await shop.engine.broadcast_signal("alarm", {"level": 3})

    assert broadcast.instance_keys == [each.key for each in listeners]
    assert [(await each.active(), await each.variables()) for each in listeners] == [(["second"], {"level": 3})] * 7
    await shop.engine.settle()
    assert await stored_signals(shop.engine) == []


async def test_a_second_signal_finds_the_waits_that_the_first_leads_to(shop, listeners):
    both = await asyncio.gather(*(shop.engine.broadcast_signal("alarm") for _ in range(2)))

    assert [len(each.instance_keys) for each in both] == [7, 7]
    assert [await each.state() for each in listeners] == ["COMPLETED"] * 7


async def test_it_survives_its_process_and_comes_before_any_later_call(shop, listeners):
    async with Engine(shop.database, clock=shop.clock) as other:
        await other.set_variables(listeners[-1].key, {"by": 0})
        throwing = asyncio.ensure_future(shop.engine.start("thrower"))
        await asyncio.sleep(0)
        shop.engine._scheduler.stop()  # it answers what is queued, and does no due work
        await throwing
        await other.set_variables(listeners[-1].key, {"by": 2})
        late = await other.start("p")
        await other.settle()
    await shop.restart()

    assert [await each.active() for each in listeners] == [["second"]] * 7
    assert [(await each.variables())["by"] for each in listeners] == [1] * 6 + [2]
    assert [len(await each.history("SIGNAL.RECEIVED")) for each in listeners] == [1] * 7
    assert await shop.query.variables(late.key) == {}


async def test_a_thrown_signal_is_taken_by_all_before_the_next_is_thrown(shop, listeners):
    for _ in range(2):
        await shop.engine.start("thrower")
    await shop.engine.settle()

    assert [await each.state() for each in listeners] == ["COMPLETED"] * 7


async def test_a_message_finds_the_wait_that_a_thrown_signal_leads_to(shop, listeners):
    then_paid = s.model(s.catch("first", s.SIGNAL), s.catch("pay", s.MESSAGE), "start -> first -> pay", process_id="q")
    await shop.engine.deploy(Resource("q.bpmn", then_paid))
    last = await shop.start({"orderId": "A"}, "q")

    await shop.engine.start("thrower")

    assert await shop.engine.correlate_message("paid", "A") == last.key


async def test_a_large_payload_makes_the_stages_smaller(shop):
    await shop.engine.deploy(Resource("p.bpmn", TWICE))
    for _ in range(3):
        await shop.start()
    await shop.engine.broadcast_signal("alarm", {"document": "x" * 3 * 2**20})

    positions = await shop.engine._scheduler.store.read([Select(("position",), "FROM commits")])
    assert len({position for (position,) in positions[0]}) >= 1 + 3 + 3


@pytest.mark.parametrize(("interrupting", "each_reaches"), [("true", 1), ("false", 2)])
async def test_a_called_instance_counts_unless_the_signal_ends_it_first(shop, monkeypatch, interrupting, each_reaches):
    monkeypatch.setattr(signals, "ROOTS_PER_STAGE", 2)
    heard = s.boundary("heard", "child", s.SIGNAL, cancelActivity=interrupting)
    caller = s.model(s.call("child", "p"), heard, "start -> child", process_id="caller")
    await shop.engine.deploy(Resource("p.bpmn", TWICE), Resource("caller.bpmn", caller))
    for _ in range(3):
        await shop.engine.start("caller")

    assert len((await shop.engine.broadcast_signal("alarm")).instance_keys) == 3 * each_reaches
