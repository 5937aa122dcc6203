import asyncio
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import timedelta

import pytest

from flowlane import Engine, IncidentError, Job, Rejected, Resource
from flowlane.testing import TestEngine
from tests.children import spawn
from tests.models import bpmn, process

pytestmark = pytest.mark.anyio

JOB = '<startEvent id="s"/><job id="a" type="call"/>\ns -> a'
MODEL = Resource("p.bpmn", bpmn(process(JOB)))


async def start_many(engine, count):
    return await asyncio.gather(*(engine.start("p") for _ in range(count)))


async def taken(engine, **options):
    return await engine.activate_jobs("call", **options)


async def test_a_rate_holds_in_any_window_over_engines_and_restarts(shop):
    await shop.deploy(JOB)
    await start_many(shop.engine, 20)
    await shop.engine.throttle("call", rate=5, per=10)
    assert len(await taken(shop.engine, max_jobs=2)) == 2
    await shop.advance(9)
    async with Engine(shop.database, clock=shop.clock) as other:
        assert [len(await taken(each)) for each in (other, shop.engine)] == [3, 0]
        await shop.restart()
        counts = []
        for seconds in (0.999, 0.001, 8.999, 0.001):
            shop.clock.advance(seconds)
            counts.append(sum(map(len, await asyncio.gather(taken(shop.engine), taken(other)))))
    assert counts == [0, 2, 0, 3]
    assert {(job.attempts, job.retries) for job in await shop.query.jobs() if job.state == "WAITING"} == {(0, 3)}
    await shop.engine.throttle("call")
    assert (len(await taken(shop.engine)), await shop.query.throttles()) == (10, [])


async def test_a_concurrency_counts_every_lease_and_its_end_wakes_a_poll_elsewhere(shop):
    await shop.deploy(JOB)
    await start_many(shop.engine, 8)
    first, second, third = await taken(shop.engine, max_jobs=3)
    await shop.engine.throttle("call", concurrency=2)
    await shop.engine.complete_job(first.key)
    async with Engine(shop.database, clock=shop.clock) as other:
        assert await taken(other) == []
        for end in (shop.engine.complete_job(second.key), shop.engine.fail_job(third.key, backoff=900)):
            poll = asyncio.ensure_future(taken(other, wait=20))
            await other.settle()
            await end
            assert len(await poll) == 1
        shop.clock.advance(300)
        assert len(await taken(other)) == 2


async def test_handlers_keep_to_the_concurrency_and_drain_the_backlog(shop):
    running, most = set(), Counter()

    async def call(job: Job):
        running.add(job.key)
        most[len(running)] += 1
        await shop.query.stats()
        running.remove(job.key)

    await shop.deploy(JOB)
    await shop.engine.throttle("call", concurrency=3)
    async with Engine(shop.database, clock=shop.clock) as other:
        for engine in (shop.engine, other):
            engine.worker("call")(call)
        for each in await start_many(other, 30):
            await other.result(each, timeout=30)
    assert (max(most), most.total()) == (3, 30)


async def test_a_lease_that_has_run_out_is_not_renewed_into_a_full_throttle(shop):
    is_inside, is_cancelled = asyncio.Event(), asyncio.Event()

    class Behind:
        now = staticmethod(lambda: behind)

    async def call():
        is_inside.set()
        try:
            await asyncio.Event().wait()
        finally:
            is_cancelled.set()

    await shop.deploy(
        '<startEvent id="s"/><job id="a" type="call"><zeebe:jobPriorityDefinition priority="=p"/></job>\ns -> a'
    )
    await shop.engine.throttle("call", concurrency=1)
    behind = shop.clock.now()
    async with Engine(shop.database, clock=Behind, grace=0) as stalled:
        stalled.worker("call")(call)
        await stalled.start("p", {"p": 0})
        await is_inside.wait()
        shop.clock.advance(31)
        await shop.start({"p": 1})
        assert [job.priority for job in await taken(shop.engine)] == [1]
        behind = shop.clock.now()
        await is_cancelled.wait()
        assert (await shop.query.throttles())[0].leased == 1


async def test_a_pause_spends_no_retry_and_keeps_the_throttle(shop):
    shop.engine.worker("call")(lambda: None)
    await shop.deploy(JOB)
    await shop.engine.pause_jobs("call")
    await shop.engine.throttle("call", rate=9, per=timedelta(minutes=1), concurrency=4)
    order = await shop.start()
    await shop.advance(3600)
    [job], [throttle] = await order.jobs(), await shop.query.throttles()
    assert (job.attempts, job.retries, await taken(shop.engine)) == (0, 3, [])
    assert (throttle.job_type, throttle.rate, throttle.per, throttle.concurrency, throttle.paused) == (
        "call",
        9,
        60,
        4,
        True,
    )
    async with Engine(shop.database, clock=shop.clock) as other:
        await other.resume_jobs("call")
    await shop.engine.result(order.key, timeout=20)
    assert [(each.rate, each.paused) for each in await shop.query.throttles()] == [(9, False)]


async def test_why_names_what_holds_a_job(shop):
    async def held():
        [finding] = (await shop.engine.why(last)).findings
        return finding.evidence["held_by"], finding.message, finding.commands

    await shop.deploy(JOB)
    await shop.start()
    last = (await shop.start()).key
    await shop.engine.throttle("call", rate=1, per=60, concurrency=1)
    assert (await held())[0] is None
    await taken(shop.engine)
    assert "throttled to a rate of 1 in 1 min" in (await held())[1]
    await shop.advance(60)
    assert (await held())[0] == "CONCURRENCY"
    await shop.engine.pause_jobs("call")
    assert (await held())[::2] == ("PAUSE", ("flowlane throttle call --resume",))


async def test_a_test_engine_stops_at_each_window():
    async with TestEngine(MODEL) as engine:
        began, times = engine.now(), []
        engine.mock("call", returns=lambda _: times.append((engine.now() - began).seconds))
        await engine.throttle("call", rate=2, per=10)
        await start_many(engine, 7)
        await engine.advance(25)
        assert times == [0, 0, 10, 10, 20, 20]


@pytest.mark.parametrize(
    "limits", [{"rate": 0}, {"rate": 0.5}, {"concurrency": True}, {"per": 5}, {"rate": 1, "per": 0}]
)
async def test_a_limit_that_makes_no_sense_is_refused(limits):
    async with Engine(":memory:") as engine:
        with pytest.raises(Rejected):
            await engine.throttle("call", **limits)


async def work_until_none_is_left(database):
    async with Engine(database) as engine:
        engine.worker("call", concurrency=2)(lambda: print("called"))
        print("ready")
        async for event in engine.events():
            if event.type == "SIGNAL.RECEIVED":
                return


async def test_the_limits_hold_over_three_real_processes(database):
    stop = '<startEvent id="t"><signalEventDefinition signalRef="g"/></startEvent>'
    async with Engine(database) as engine:
        await engine.deploy(MODEL, Resource("stop.bpmn", bpmn('<signal id="g" name="stop"/>' + process(stop, "stop"))))
        await engine.throttle("call", rate=10, per=0.2, concurrency=4)
        children = [spawn(work_until_none_is_left, database) for _ in range(3)]
        try:
            for child in children:
                assert await asyncio.to_thread(child.stdout.readline) == "ready\n"
            for each in await start_many(engine, 120):
                await engine.result(each, timeout=60)
            await engine.broadcast_signal("stop")
            calls = [child.communicate(timeout=30)[0].count("called") for child in children]
        finally:
            for child in children:
                child.kill()
        events = [each async for each in engine.events(follow=False) if each.type in ("JOB.ACTIVATED", "JOB.COMPLETED")]
    assert sum(calls) == 120 and sum(map(bool, calls)) > 1, calls
    times = sorted(each.time for each in events if each.type == "JOB.ACTIVATED")
    assert min(later - earlier for earlier, later in zip(times, times[10:], strict=False)) >= timedelta(seconds=0.2)
    leases = 0
    for _, is_activation in sorted((each.time, each.type == "JOB.ACTIVATED") for each in events):
        leases += 1 if is_activation else -1
        assert leases <= 4


RANKED = """<zeebe:jobPriorityDefinition priority="5"/><startEvent id="s"/><exclusiveGateway id="x" default="x_plain"/>
    <job id="plain" type="call"/><job id="own" type="call"><zeebe:jobPriorityDefinition priority="=p"/></job>
    s -> x -> plain
    x -> own if =p != null"""


async def test_jobs_go_out_by_priority_and_then_by_age(shop):
    await shop.deploy(RANKED)
    keys = [(await shop.start({"p": p})).key for p in (0, -3, None, 9, 5, 9.0)]
    await shop.restart()
    jobs = [job for _ in range(3) for job in await taken(shop.engine, max_jobs=2)]
    assert [(keys.index(job.instance_key), job.priority) for job in jobs] == [
        (3, 9),
        (5, 9),
        (2, 5),
        (4, 5),
        (0, 0),
        (1, -3),
    ]


async def test_a_new_job_overtakes_stored_ones_of_a_lower_priority(shop):
    order = []
    await shop.deploy(JOB + '\n<job id="b" type="call"><zeebe:jobPriorityDefinition priority="1"/></job>\na -> b')
    await start_many(shop.engine, 3)

    @shop.engine.worker("call", concurrency=1)
    async def call(job: Job):
        order.append(job.element_id)

    await shop.engine.settle()
    assert "".join(order) == "ababab"


@pytest.mark.parametrize("priority", ["high", "1.5", "=true", "=null", '="1"', "=2147483648"])
async def test_any_other_priority_is_an_incident_and_no_job(shop, priority):
    await shop.deploy(JOB.replace('call"/>', f"call\"><zeebe:jobPriorityDefinition priority='{priority}'/></job>"))
    with pytest.raises(IncidentError, match=r"EXTRACT_VALUE_ERROR.*priority"):
        await shop.engine.run("p")
    assert await shop.query.jobs() == []


async def test_a_version_from_format_1_keeps_ignoring_its_priority(sqlite_database):
    async with Engine(sqlite_database) as engine:
        await engine.deploy(Resource("p.bpmn", bpmn(process(RANKED))))
    with closing(sqlite3.connect(sqlite_database)) as connection, connection:
        connection.execute("UPDATE definitions SET timezone = NULL")  # as the migration leaves it
    async with engine:
        await engine.start("p", {"p": "no number"})
        assert [job.priority for job in await taken(engine)] == [0]
