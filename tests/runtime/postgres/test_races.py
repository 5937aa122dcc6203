"""In each race the far node has worked out its round, and the near one commits before that round is validated."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from flowlane import Engine, ManualClock, Rejected, Resource
from flowlane.scheduler import due_work, shares
from flowlane.store.postgres import log
from tests.models import bpmn, process
from tests.runtime.postgres.shop import MODELS, check_orders, place_order, reserve

pytestmark = pytest.mark.anyio


@pytest.fixture
def race(proxy):
    async def race(overtaken, overtaking):
        link, task = await proxy.hold(overtaken)
        try:
            first = await overtaking
        finally:
            link.release()
        return await task, first

    return race


async def states(node):
    return [each.state for each in await node.query.instances()]


async def test_a_publish_finds_the_subscription_that_overtook_it(near, far, race):
    receipt, started = await race(far.publish_message("paid", "A"), near.start("waiter", {"id": "A"}))
    assert receipt.instance_keys == [started.key]


async def test_a_subscription_finds_the_message_that_overtook_it(near, far, race):
    await race(far.start("waiter", {"id": "A"}), near.publish_message("paid", "A"))
    assert await states(near) == ["COMPLETED"]


async def test_a_refusal_is_validated_too(near, far, race):
    receiver, started = await race(far.correlate_message("paid", "A"), near.start("waiter", {"id": "A"}))
    assert receiver == started.key


async def test_a_signal_reaches_the_subscription_that_overtook_it(near, far, race):
    await race(far.broadcast_signal("go"), near.start("listener"))
    assert await states(near) == ["COMPLETED"]


async def test_two_messages_do_not_share_a_subscription(near, far, race):
    started = await near.start("waiter", {"id": "A"})
    second, first = await race(far.publish_message("paid", "A"), near.publish_message("paid", "A"))
    assert (first.instance_keys, second.instance_keys) == ([started.key], [])


async def test_two_instances_do_not_share_a_message(near, far, race):
    await near.publish_message("paid", "A")
    await race(far.start("waiter", {"id": "A"}), near.start("waiter", {"id": "A"}))
    assert await states(near) == ["COMPLETED", "ACTIVE"]


async def test_an_erased_message_is_not_delivered(near, far, race):
    await near.publish_message("paid", "A")
    await race(far.start("waiter", {"id": "A"}), near.delete_messages("A"))
    assert await states(near) == ["ACTIVE"]


async def test_an_erasure_takes_along_the_delivery_that_overtook_it(near, far, race, postgres_admin, postgres_schema):
    await near.publish_message("paid", "A")
    await race(far.delete_messages("A"), near.start("waiter", {"id": "A"}))
    assert await states(near) == ["COMPLETED"]
    assert postgres_admin.execute(f"SELECT * FROM {postgres_schema}.deliveries").fetchall() == []


async def test_a_message_id_is_taken_once(near, far, race):
    with pytest.raises(Rejected, match="duplicate"):
        await race(*(node.publish_message("paid", "A", message_id="1") for node in (far, near)))


async def test_a_business_id_is_taken_once(near, far, race):
    second, first = await race(*(node.start("listener", business_id="A") for node in (far, near)))
    assert (second.key, second.created, first.created) == (first.key, False, True)


async def test_a_start_key_is_held_once(near, far, race):
    await race(far.publish_message("placed", "A"), near.publish_message("placed", "A"))
    assert await states(near) == ["ACTIVE"]


@pytest.mark.parametrize("publish_is_overtaken", [True, False])
async def test_a_start_key_passes_to_a_message_that_races_its_release(near, far, race, publish_is_overtaken):
    await near.publish_message("placed", "A")
    [job] = await near.query.jobs()
    if publish_is_overtaken:
        await race(far.publish_message("placed", "A"), near.complete_job(job.key))
    else:
        await race(far.complete_job(job.key), near.publish_message("placed", "A"))
    assert await states(near) == ["COMPLETED", "ACTIVE"]


async def test_a_job_is_handed_out_once(near, far, race):
    await near.publish_message("placed", "A")
    second, first = await race(far.activate_jobs("pick"), near.activate_jobs("pick"))
    assert (len(first), len(second)) == (1, 0)


async def test_nodes_that_have_raced_for_jobs_split_the_rest(near, far, race, proxy, monkeypatch):
    def take(node):
        return node.activate_jobs("pick", max_jobs=5, wait=60)

    monkeypatch.setattr(shares, "_LEAST_PATIENCE_SECONDS", 3600)
    await asyncio.gather(*(near.publish_message("placed", "") for _ in range(300)))
    await race(take(far), take(near))
    await take(near)
    before = proxy.rounds
    taken = [await race(take(far), take(near)) for _ in range(5)]

    assert len({job.key for pair in taken for jobs in pair for job in jobs}) == 50
    assert proxy.rounds == before + 5
    assert len(await far.activate_jobs("pick", max_jobs=1000)) == 300 - 65, "a call that cannot wait leaves none"


async def test_a_start_uses_the_version_that_overtook_it(near, far, race):
    newer = Resource("newer.bpmn", bpmn(process('<startEvent id="start"/>', "listener")))
    started, _ = await race(far.start("listener"), near.deploy(newer))
    assert started.version == 2


async def test_unrelated_work_does_not_conflict(near, far, race, proxy):
    await near.start("listener")
    await far.start("listener")  # by which it has learnt of the other's slot

    async def work(node, id):
        await asyncio.gather(
            node.start("waiter", {"id": id}, business_id=id),
            node.start("listener"),
            node.publish_message("paid", f"other {id}", message_id=id),
            node.publish_message("placed", id),
            node.publish_message("placed", ""),
        )

    before = proxy.rounds
    await race(work(far, "A"), work(near, "B"))
    assert proxy.rounds == before + 1


async def test_nodes_on_one_slot_do_not_share_keys(postgres_database, proxied_database, race, monkeypatch):
    monkeypatch.setattr(log, "SLOTS", 1)
    async with Engine(postgres_database) as near:
        await near.deploy(MODELS)
        async with Engine(proxied_database) as far:
            second, first = await race(far.start("listener"), near.start("listener"))
            assert [each.key for each in await near.query.instances()] == [first.key, second.key]


async def test_keys_follow_the_order_of_calls(near, far):
    keys = [(await node.start("listener")).key for node in (near, far) * 5]
    assert keys == sorted(keys)


async def test_a_timer_fires_once(near, far, clock):
    await asyncio.gather(*(near.start("waiter", {"id": str(number)}) for number in range(20)))
    clock.advance(3600)
    await asyncio.gather(near.settle(), far.settle())
    for instance in await near.query.instances():
        assert [event.type for event in await far.query.history(instance.key)].count("TIMER.FIRED") == 1


async def test_after_a_conflict_in_a_backlog_an_earlier_timer_still_wins(
    near, proxied_database, clock, race, monkeypatch
):
    monkeypatch.setattr(due_work, "_TIMERS_PER_ROUND", 4)
    timers = "".join(
        f"""<boundaryEvent id="after{hours}" attachedToRef="work">
        <timerEventDefinition><timeDuration>PT{hours}H</timeDuration></timerEventDefinition></boundaryEvent>"""
        for hours in (1, 2)
    )
    body = f'<startEvent id="start"/><job id="work" type="work"/>{timers}\nstart -> work'
    await near.deploy(Resource("timers.bpmn", bpmn(process(body))))
    instances = await asyncio.gather(*(near.start("p") for _ in range(24)))
    far_clock = ManualClock(clock.now())
    async with Engine(proxied_database, clock=far_clock) as far:
        far_clock.advance(7200)
        await race(far.settle(), near.set_variables(instances[0].key, {"x": 1}))
    for instance in instances:
        fired = [event for event in await near.query.history(instance.key) if event.type == "TIMER.FIRED"]
        assert [event.data["element_id"] for event in fired] == ["after1"]


async def test_a_node_that_the_log_has_left_behind_starts_afresh(near, far, race, postgres_admin, postgres_schema):
    started = await far.start("waiter", {"id": "A"})

    async def cancel_long_ago():
        await near.cancel(started.key)
        await near.start("listener")
        commits = f"{postgres_schema}.commits"
        postgres_admin.execute(f"DELETE FROM {commits} WHERE number < (SELECT max(number) FROM {commits})")

    with pytest.raises(Rejected, match="no active instance"):
        await race(far.set_variables(started.key, {"x": 1}), cancel_long_ago())


async def test_three_nodes_share_orders_under_any_default_isolation(postgres_database):
    url = f"{postgres_database}&options=-c%20default_transaction_isolation%3Dserializable"
    async with AsyncExitStack() as stack:
        nodes = await asyncio.gather(*(stack.enter_async_context(Engine(url)) for _ in range(3)))
        await asyncio.gather(*(node.deploy(MODELS) for node in nodes))
        for node in nodes[1:]:
            node.worker("reserve", concurrency=8)(reserve)
        await asyncio.gather(*(place_order(nodes, number) for number in range(60)))
        await check_orders(nodes[0], 60)
        assert {each.version for each in await nodes[0].query.instances()} == {1}
