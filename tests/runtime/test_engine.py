"""Opening and closing, waiting for outcomes, and callers who give up or get it wrong."""

import asyncio
import signal

import anyio
import pytest

from flowlane import Engine, EngineUnavailable, IncidentError, InstanceTerminated, Rejected, Resource, StorageError
from tests.handlers import ONE_JOB, Gate
from tests.models import bpmn, process

pytestmark = pytest.mark.anyio

MODEL = Resource("p.bpmn", bpmn(process(ONE_JOB)))
CALLER = """
    <startEvent id="start"/> <callActivity id="call"><zeebe:calledElement processId="p"/></callActivity>
    start -> call
"""


@pytest.fixture
async def engine(shop):
    await shop.engine.deploy(MODEL)
    return shop.engine


@pytest.fixture
async def other_engine(shop):
    async with Engine(shop.database, clock=shop.clock) as engine:
        yield engine


def test_making_an_engine_needs_no_loop_and_no_file(tmp_path):
    Engine(tmp_path / "shop.db")
    assert list(tmp_path.iterdir()) == []


async def test_an_engine_works_only_while_open_and_can_open_again(database):
    engine = Engine(database)
    for version in (1, 2):
        for call in (lambda: engine.start("p"), engine.query.instances, engine.settle):
            with pytest.raises(EngineUnavailable, match="async with"):
                await call()
        async with engine:
            deployment = await engine.deploy(Resource("p.bpmn", MODEL.content + b" " * version))
            assert deployment.processes[0].version == version
            with pytest.raises(EngineUnavailable, match="open already"):
                await engine.__aenter__()


async def test_an_opening_that_failed_can_be_repeated(tmp_path):
    path = tmp_path / "shop.db"
    path.write_text("not a database, and longer than the header of one" * 10)
    engine = Engine(path)
    with pytest.raises(StorageError):
        await engine.__aenter__()
    path.unlink()
    async with engine:
        assert await engine.query.instances() == []


async def test_an_exception_of_the_body_comes_out_as_itself_and_nothing_is_left_running(database):
    tasks, handlers = asyncio.all_tasks(), [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)]
    with pytest.raises(KeyError):
        async with Engine(database):
            assert [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)] == handlers
            raise KeyError
    assert asyncio.all_tasks() == tasks


async def test_a_cancelled_body_gives_its_jobs_back(database):
    with anyio.CancelScope() as scope:
        async with Engine(database) as engine:
            gate = Gate().serve(engine)
            await engine.deploy(MODEL)
            await engine.start("p")
            await gate.entered()
            scope.cancel()
            await anyio.sleep_forever()
    async with Engine(database) as engine:
        assert [(job.state, job.retries) for job in await engine.query.jobs()] == [("WAITING", 3)]


async def test_closing_ends_every_wait(shop, engine):
    order = await shop.start()
    events = engine.events()
    await anext(events)
    followed = asyncio.create_task(collect(events))
    waits = [asyncio.create_task(each) for each in (engine.result(order.key), engine.activate_jobs("none", wait=100))]
    await shop.start()
    await shop.restart()
    for wait in waits:
        with pytest.raises(EngineUnavailable):
            await wait
    assert await followed  # the rest of the first read, and then a quiet end


async def test_a_result_is_there_for_all_who_wait_and_after_a_restart(shop, engine):
    order = await shop.start({"list": [1]})
    *results, _ = await asyncio.gather(engine.result(order.key), engine.result(order.key), order.complete("work"))
    results[0]["list"].append(2)
    await shop.restart()
    assert results[1] == await shop.engine.result(order.key, timeout=0) == {"list": [1]}


async def test_a_timeout_leaves_the_instance_running(engine):
    with pytest.raises(TimeoutError):
        await engine.run("p", timeout=0.01)
    assert [each.state for each in await engine.query.instances()] == ["ACTIVE"]


async def test_a_cancelled_instance_has_no_result(shop, engine):
    order = await shop.start()
    waited, _ = await asyncio.gather(engine.result(order.key), engine.cancel(order.key), return_exceptions=True)
    assert isinstance(waited, InstanceTerminated)
    with pytest.raises(InstanceTerminated):
        await engine.result(order.key)


async def test_the_incident_of_a_called_instance_reaches_the_result(shop, engine):
    await shop.deploy(process(CALLER, "caller"))
    caller = await shop.start(process_id="caller")
    [job] = await engine.query.jobs()
    waited, _ = await asyncio.gather(
        engine.result(caller.key), engine.fail_job(job.key, retries=0, message="broken"), return_exceptions=True
    )
    assert waited.incident.instance_key == job.instance_key
    await shop.restart()
    with pytest.raises(IncidentError, match="broken"):
        await shop.engine.result(caller.key)


async def collect(events):
    return [event async for event in events]


async def test_the_events_of_an_instance_are_its_history_and_end_with_it(shop, engine, other_engine):
    order, _ = await shop.start(), await shop.start()
    followed, _ = await asyncio.gather(collect(other_engine.events(order.key)), order.complete("work"))
    assert followed == await order.history()
    assert followed[-1].type == "ELEMENT.COMPLETED"
    assert await collect(engine.events(order.key, after=followed[2].position)) == followed[3:]


async def test_settling_waits_for_chains_of_handlers(engine):
    @engine.worker("work")
    async def handler(left: int):
        if left:
            await engine.start("p", {"left": left - 1})

    await engine.start("p", {"left": 5})
    await engine.settle()
    assert [each.state for each in await engine.query.instances()] == 6 * ["COMPLETED"]


@pytest.mark.parametrize("turns", [1, 2, 4, 8])
async def test_a_cancelled_call_happens_wholly_or_not_at_all(shop, engine, turns):
    calls = [asyncio.create_task(engine.start("p", {"n": n})) for n in range(10)]
    for _ in range(turns):
        await asyncio.sleep(0)
    for call in calls[::2]:
        call.cancel()
    await asyncio.wait(calls)
    await engine.settle()
    await shop.restart()
    jobs = await shop.engine.activate_jobs("work")
    assert len(jobs) == len(await shop.query.instances())
    assert {job.variables["n"] for job in jobs} >= {1, 3, 5, 7, 9}


async def test_jobs_leased_for_a_caller_who_gave_up_are_given_back(shop, engine):
    order = await shop.start()
    call = asyncio.create_task(engine.activate_jobs("work"))
    await asyncio.sleep(0)
    call.cancel()
    await engine.settle()
    assert [job.state for job in await order.jobs()] == ["WAITING"]


async def test_a_refusal_costs_its_neighbours_nothing(engine):
    outcomes = await asyncio.gather(engine.start("p"), engine.start("nope"), engine.start("p"), return_exceptions=True)
    assert outcomes[1].code == "NOT_FOUND"
    assert [each.key for each in await engine.query.instances()] == [outcomes[0].key, outcomes[2].key]


async def test_a_business_id_starts_one_instance_whichever_engine_asks(engine, other_engine):
    starts = await asyncio.gather(*(each.start("p", business_id="B") for each in 3 * [engine, other_engine]))
    assert len({each.key for each in starts}) == sum(each.created for each in starts) == 1
    await engine.cancel(starts[0].key)
    assert not (await other_engine.start("p", business_id="B")).created


async def test_two_engines_share_the_jobs_and_run_each_once(shop, engine, other_engine):
    calls = []

    async def handler(n: int):
        calls.append(n)

    for each in (engine, other_engine):
        each.worker("work", concurrency=2)(handler)
    orders = await asyncio.gather(*(engine.start("p", {"n": n}) for n in range(40)))
    await asyncio.gather(*(other_engine.result(order.key) for order in orders))
    assert sorted(calls) == list(range(40))


async def test_of_two_engines_one_completes_a_job(shop, engine, other_engine):
    [job] = await (await shop.start()).jobs()
    await other_engine.update_job(job.key, retries=2)
    outcomes = await asyncio.gather(
        *(each.complete_job(job.key) for each in (engine, other_engine)), return_exceptions=True
    )
    assert [each.code for each in outcomes if each] == ["NOT_FOUND"]


async def test_a_wait_for_jobs_ends_with_another_engines_job(shop, engine, other_engine):
    [job], order = await asyncio.gather(other_engine.activate_jobs("work", wait=100), shop.start())
    assert job.instance_key == order.key


async def test_deploying_makes_a_version_only_of_what_changed(engine):
    changed = Resource(MODEL.name, MODEL.content + b" ")
    steps = [(MODEL, False), (changed, False), (MODEL, True), (MODEL, False)]
    made = [(await engine.deploy(resource, reuse=reuse)).created for resource, reuse in steps]
    assert made == [False, True, False, True]
    assert [(await engine.start("p", version=version)).version for version in (None, 2)] == [3, 2]


async def test_one_faulty_file_refuses_the_whole_deployment(shop):
    with pytest.raises(Rejected, match=r"bad\.bpmn"):
        await shop.engine.deploy(MODEL, Resource("bad.bpmn", b"<"))
    with pytest.raises(Rejected):
        await shop.start()


REFUSALS = {
    "INVALID_ARGUMENT": [
        lambda engine: engine.deploy(),
        lambda engine: engine.start(None),
        lambda engine: engine.start("p", [1]),
        lambda engine: engine.start("p", {"a": object()}),
        lambda engine: engine.start("p", business_id=""),
        lambda engine: engine.start("p", start_at="nowhere"),
        lambda engine: engine.run("p", timeout="soon"),
        lambda engine: engine.result("1"),
        lambda engine: engine.cancel(True),
        lambda engine: engine.publish_message("", "key"),
        lambda engine: engine.publish_message("name", None),
        lambda engine: engine.publish_message("name", "\ud800"),
        lambda engine: engine.publish_message("name", "key", ttl=float("nan")),
        lambda engine: engine.activate_jobs("work", max_jobs=0),
        lambda engine: engine.activate_jobs("work", timeout=0),
        lambda engine: engine.update_job(1),
        lambda engine: engine.query.instances(state="active"),
        lambda engine: engine.query.jobs(limit=-1),
    ],
    "NOT_FOUND": [
        lambda engine: engine.start("p", version=2),
        lambda engine: engine.result(2**70),
        lambda engine: engine.cancel(-1),
        lambda engine: engine.set_variables(999, {"a": 1}),
        lambda engine: engine.resolve_incident(999),
        lambda engine: engine.complete_job(999),
        lambda engine: engine.complete_user_task(999),
        lambda engine: engine.evaluate_decision("none"),
        lambda engine: engine.query.instance(999),
        lambda engine: engine.query.variables(999),
        lambda engine: collect(engine.events(999)),
    ],
}


@pytest.mark.parametrize("code", REFUSALS)
async def test_a_bad_call_is_refused_and_changes_nothing(engine, code):
    for call in REFUSALS[code]:
        with pytest.raises(Rejected) as raised:
            await call(engine)
        assert raised.value.code == code, raised.value
    assert await engine.query.instances() == await engine.query.messages() == []


@pytest.mark.parametrize("setting", [{"limits": {"iterations": 1}}, {"clock": print}])
def test_a_setting_of_the_wrong_type_is_refused_at_once(setting):
    with pytest.raises(TypeError, match=next(iter(setting))):
        Engine(":memory:", **setting)


async def test_a_handler_that_awaits_a_result_gets_its_grace_too(shop):
    await shop.restart(grace=60)
    await shop.deploy(process('<startEvent id="s"/><job id="t" type="outer"/>\ns -> t', "outer"), "outer.bpmn")
    await shop.deploy('<startEvent id="s"/><job id="t" type="inner"/>\ns -> t')
    inner, outer = await shop.start(), await shop.start(process_id="outer")

    @shop.engine.worker("outer")
    async def wait_for_inner():
        return await shop.engine.result(inner.key)

    await shop.engine.settle()
    completing = asyncio.ensure_future(inner.complete("inner", {"done": True}))
    await shop.restart()
    await completing

    assert (await outer.state(), await outer.variables()) == ("COMPLETED", {"done": True})
