"""Who holds a job, for how long, and what a handler may do meanwhile."""

import asyncio

import pytest

from flowlane import Engine, Job, JobFailure, Limits, ManualClock, Rejected
from tests.handlers import ONE_JOB, Gate
from tests.models import process

pytestmark = pytest.mark.anyio


@pytest.fixture
async def engine(shop):
    await shop.deploy(ONE_JOB)
    return shop.engine


async def test_concurrency_bounds_the_calls_and_the_oldest_jobs_go_first(shop, engine):
    gate = Gate().serve(engine, concurrency=2)
    orders = [await shop.start() for _ in range(7)]
    assert [job.state for job in await shop.query.jobs()] == 2 * ["ACTIVATED"] + 5 * ["WAITING"]
    gate.open()
    await engine.settle()
    assert [(await gate.entered()).instance_key for _ in orders] == [order.key for order in orders]
    assert gate.most_inside == 2
    assert await shop.query.instances(state="ACTIVE") == []


async def test_a_full_worker_holds_up_no_other(shop, engine):
    await shop.deploy(process(ONE_JOB.replace("work", "other"), "q"), "q.bpmn")
    gate = Gate().serve(engine, concurrency=1)
    engine.worker("other")(lambda: {"done": True})
    await asyncio.gather(shop.start(), shop.start())
    assert await engine.run("q") == {"done": True}
    gate.open()


async def test_a_lease_is_renewed_before_it_is_found_expired(shop, engine):
    gate = Gate().serve(engine, lease=30)
    order = await shop.start()
    await gate.entered()
    for _ in range(3):
        shop.clock.advance(3600)
        assert await engine.activate_jobs("work") == []
    gate.open()
    assert await engine.result(order.key) == {"attempt": 1}


async def test_the_job_of_a_dead_worker_comes_back_when_its_lease_ends(shop, engine):
    order = await shop.start()
    await engine.activate_jobs("work", timeout=30)
    Gate().serve(shop.workers).open()
    await shop.restart()
    await shop.advance(29)
    assert await order.state() == "ACTIVE"
    await shop.advance(2)
    assert await order.variables() == {"attempt": 2}


@pytest.fixture
async def later_engine(shop):
    """Another engine on the database. By its clock, the first one's leases have run out."""
    clock = ManualClock(shop.clock.now())
    clock.advance(60)
    async with Engine(shop.database, clock=clock) as engine:
        yield engine


async def test_a_handler_whose_lease_went_to_another_is_cancelled_and_changes_nothing(shop, engine, later_engine):
    gate = Gate()

    @engine.worker("work")
    async def handler(job: Job):
        try:
            await gate.hold(job)
        finally:
            raise JobFailure("too late", retries=0)

    order = await shop.start()
    await gate.entered()
    [taken] = await later_engine.activate_jobs("work")
    await gate.cancelled.wait()
    await shop.restart()
    [job] = await order.jobs()
    assert (job.state, job.retries, job.available_at, job.lost_leases) == ("ACTIVATED", 3, taken.deadline, 1)


async def test_an_old_activation_cannot_release_the_job_but_anyone_can_complete_it(shop, engine):
    order = await shop.start()
    [old] = await engine.activate_jobs("work", timeout=1)
    shop.clock.advance(2)
    await engine.activate_jobs("work")
    await engine.release_jobs(old)
    assert [job.state for job in await order.jobs()] == ["ACTIVATED"]
    await engine.complete_job(old.key)
    assert await order.state() == "COMPLETED"


@pytest.mark.parametrize("by_another_engine", [False, True])
@pytest.mark.parametrize("ending", ["cancel", "complete"])
async def test_a_handler_whose_job_is_gone_is_cancelled(shop, engine, later_engine, ending, by_another_engine):
    gate = Gate().serve(engine, concurrency=1)
    first, second = await shop.start(), await shop.start()
    job = await gate.entered()
    caller = later_engine if by_another_engine else engine
    await (caller.cancel(first.key) if ending == "cancel" else caller.complete_job(job.key))
    await gate.cancelled.wait()
    gate.open()
    assert await engine.result(second.key) == {"attempt": 1}
    assert await first.variables() == {}


async def test_a_boundary_timer_cancels_the_handler(shop):
    await shop.deploy(f"""{ONE_JOB}
        <boundaryEvent id="late" attachedToRef="task">
            <timerEventDefinition><timeDuration>PT1M</timeDuration></timerEventDefinition>
        </boundaryEvent>
    """)
    gate = Gate().serve(shop.engine)
    order = await shop.start()
    await gate.entered()
    await shop.advance(60)
    assert gate.cancelled.is_set()
    assert await order.completed() == ["start", "late"]


async def test_a_handler_may_call_the_engine_but_not_settle(engine):
    @engine.worker("work")
    async def handler(job: Job):
        await engine.set_variables(job.instance_key, {"progress": 50})
        with pytest.raises(Rejected, match="cannot call settle"):
            await engine.settle()
        return {"seen": await engine.query.variables(job.instance_key)}

    assert await engine.run("p") == {"progress": 50, "seen": {"progress": 50}}


async def test_a_handler_may_complete_its_own_job(shop, engine):
    @engine.worker("work")
    async def handler(job: Job):
        await engine.complete_job(job.key, {"by": "call"})
        return {"by": "result"}

    order = await shop.start()
    await engine.settle()
    assert await order.variables() == {"by": "call"}


@pytest.mark.parametrize("timeout", [None, 100])
async def test_a_handler_that_awaits_results_frees_its_slot(engine, timeout):
    @engine.worker("work", concurrency=1, timeout=timeout)
    async def leaves(depth: int):
        if not depth:
            return {"leaves": 1}
        halves = await asyncio.gather(*(engine.run("p", {"depth": depth - 1}, timeout=timeout) for _ in range(2)))
        return {"leaves": sum(half["leaves"] for half in halves)}

    tree = await engine.start("p", {"depth": 3})
    await engine.settle()
    assert (await engine.query.variables(tree.key))["leaves"] == 8


async def test_leaving_lets_handlers_finish_and_starts_no_more(shop, engine):
    await shop.restart(grace=100)
    gate = Gate().serve(shop.engine, concurrency=1)
    first, second = await shop.start(), await shop.start()
    await gate.entered()
    asyncio.get_running_loop().call_soon(gate.open)
    await shop.restart()
    assert await first.state() == "COMPLETED"
    assert [(job.state, job.attempts) for job in await second.jobs()] == [("WAITING", 0)]


async def test_after_the_grace_period_jobs_are_released_at_no_cost(shop, engine):
    await shop.restart(grace=0.01)
    gate = Gate().serve(shop.engine)
    order = await shop.start()
    await gate.entered()
    await shop.restart()
    assert gate.cancelled.is_set()
    assert [(job.state, job.retries) for job in await order.jobs()] == [("WAITING", 3)]


async def test_a_job_whose_outcome_is_in_at_leaving_is_not_run_again(shop, engine):
    calls = []

    @shop.workers.worker("work")
    async def handler(job: Job):
        calls.append(job.key)

    await shop.restart(grace=100)
    for _ in range(5):
        await asyncio.gather(*(shop.start() for _ in range(40)))
        await shop.restart()
    await shop.engine.settle()
    assert len(calls) == len(set(calls)) == 200


async def test_a_job_that_keeps_losing_its_lease_can_be_limited(shop):
    await shop.restart(limits=Limits(lost_leases=2))
    await shop.deploy('<startEvent id="start"/><job id="deadly" type="deadly"/>\nstart -> deadly')
    running = await shop.start()
    handed_out = []
    for _ in range(3):
        handed_out += await shop.engine.activate_jobs("deadly", timeout=60)
        await shop.advance(60)

    [incident] = await running.incidents()
    assert (len(handed_out), incident.error_type) == (2, "JOB_NO_RETRIES")
    assert "`lost_leases`" in incident.message

    await shop.engine.resolve_incident(incident.key)
    for _ in range(2):
        assert [job.retries for job in await shop.engine.activate_jobs("deadly", timeout=60)] == [3]
        await shop.advance(60)
