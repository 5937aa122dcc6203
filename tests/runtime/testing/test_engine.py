import asyncio
from datetime import timedelta

import pytest

from flowlane import BpmnError, Engine, IncidentError, InstanceTerminated, Job, Rejected, Resource, Workers
from flowlane.testing import ExpressionWarning, Stuck, TestEngine
from tests.models import bpmn, process

pytestmark = pytest.mark.anyio


def model(body, process_id="p", before=""):
    return Resource(f"{process_id}.bpmn", bpmn(before + process(body, process_id)))


def timer(form, text):
    return f"<timerEventDefinition><time{form}>{text}</time{form}></timerEventDefinition>"


PAID = '<message id="paid" name="paid"><zeebe:subscription correlationKey="=orderId"/></message>'
TWO_JOBS = model("""
    <startEvent id="start"/><job id="a" type="a"/><job id="b" type="b"/><endEvent id="end"/>
    <boundaryEvent id="refused" attachedToRef="a"><errorEventDefinition/></boundaryEvent>
    start -> a -> b -> end
""")
ORDER = model(
    f"""
    <startEvent id="start"/><eventBasedGateway id="race"/><job id="ship" type="ship"/><job id="remind" type="remind"/>
    <intermediateCatchEvent id="payment"><messageEventDefinition messageRef="paid"/></intermediateCatchEvent>
    <intermediateCatchEvent id="day">{timer("Duration", "P1D")}</intermediateCatchEvent>
    start -> race -> payment -> ship
    race -> day -> remind -> race
    """,
    before=PAID,
)
SCRIPT = model("""
    <startEvent id="start"/>
    <scriptTask id="sum"><zeebe:script expression="=price + 1" resultVariable="total"/></scriptTask>
    start -> sum
""")


@pytest.fixture(params=[False, True], ids=["open", "reopened"])
def reopen(request):
    return request.param


async def test_mocks_stand_in_for_handlers_and_record_their_calls(reopen):
    workers = Workers()
    workers.worker("a")(lambda: {"by": "the handler"})
    async with TestEngine(TWO_JOBS, workers=workers, reopen=reopen) as engine:
        b = engine.mock("b", returns=lambda job: {"seen": job.variables["by"]})
        assert (await engine.run("p"))["seen"] == "the handler"
        engine.mock("a", returns={"by": "the mock"})
        assert (await engine.run("p"))["seen"] == "the mock"
        engine.mock("a", raises=BpmnError("NO"))
        assert await engine.run("p") == {}
        assert [job.variables["by"] for job in b.calls] == ["the handler", "the mock"]


@pytest.mark.parametrize(
    "options", [{"raises": "CODE"}, {"raises": int}, {"times": 2}, {"raises": OSError, "returns": {"a": 1}}]
)
def test_a_mock_that_makes_no_sense_is_refused(options):
    with pytest.raises((TypeError, ValueError), match="raises"):
        TestEngine().mock("a", **options)


async def test_advance_stops_at_each_timer(reopen):
    async with TestEngine(ORDER, reopen=reopen) as engine:
        began, reminded = engine.now(), []
        engine.mock("remind", returns=lambda _: reminded.append(engine.now() - began))
        await engine.start("p", {"orderId": 1})
        await engine.advance(timedelta(days=3, hours=5))
        assert reminded == [timedelta(days=days) for days in (1, 2, 3)]
        assert engine.now() - began == timedelta(days=3, hours=5)
        with pytest.raises(ValueError, match="forwards"):
            await engine.advance(-1)


async def test_advance_stops_at_each_back_off(reopen):
    async with TestEngine(TWO_JOBS, reopen=reopen) as engine:
        began = engine.now()
        flaky = engine.mock("a", raises=ConnectionError("down"), times=2, returns={"ok": True})
        engine.mock("b")
        started = await engine.start("p")
        with pytest.raises(Stuck, match=r"(?s)back-off.*ConnectionError: down.*advance"):
            await engine.result(started.key)
        await engine.advance(60)
        assert await engine.result(started.key) == {"ok": True}
        assert len(flaky.calls) == 3
        assert (await engine.query.instance(started.key)).ended_at - began == timedelta(seconds=1 + 2)


async def test_result_raises_the_report_instead_of_hanging(reopen):
    async with TestEngine(ORDER, reopen=reopen) as engine:
        order = await engine.start("p", {"orderId": "A-1"})
        await engine.publish_message("paid", "a-1")
        with pytest.raises(Stuck, match="KEY_MISMATCH") as stuck:
            await engine.result(order.key, timeout=60)
        assert stuck.value.report.findings[0].element_id == "payment"
        with pytest.raises(IncidentError) as incident:
            await engine.run("p")
        assert "orderId is not set" in incident.value.__notes__[0]
        await engine.cancel(order.key)
        with pytest.raises(InstanceTerminated):
            await engine.result(order.key)


def fails_an_assertion():
    assert 1 + 1 == 3


async def fails_through_pytest():
    with pytest.raises(KeyError):
        pass


@pytest.mark.parametrize(
    ("handler", "failure"), [(fails_an_assertion, AssertionError), (fails_through_pytest, pytest.fail.Exception)]
)
async def test_a_failure_in_a_handler_fails_the_test(reopen, handler, failure):
    async with TestEngine(TWO_JOBS, reopen=reopen) as engine:
        engine.worker("a")(handler)
        with pytest.raises(failure) as raised:
            await engine.run("p")
        assert "in the handler of 'a'" in raised.value.__notes__[0]


async def test_a_failure_in_a_later_handler_fails_a_test_that_never_waits(reopen):
    with pytest.raises(AssertionError, match="== 3"):
        async with TestEngine(TWO_JOBS, reopen=reopen) as engine:
            engine.mock("a")
            engine.worker("b")(fails_an_assertion)
            await engine.start("p")


async def test_a_handler_that_never_returns_meets_the_timeout():
    async with TestEngine(TWO_JOBS) as engine:
        release = asyncio.Event()
        engine.mock("a", returns=lambda _: release.wait())
        with pytest.raises(TimeoutError, match="WAITING_FOR_JOB"):
            await engine.run("p", timeout=0.01)
        release.set()


async def test_a_handler_may_run_another_process(reopen):
    parent = model('<startEvent id="start"/><job id="call" type="call"/>\nstart -> call', "parent")
    async with TestEngine(TWO_JOBS, parent, reopen=reopen) as engine:
        engine.mock("a", returns={"a": 1})
        engine.mock("b", returns={"b": 2})
        call = engine.mock("call", returns=lambda _: engine.run("p"))
        assert await engine.run("parent") == {"a": 1, "b": 2}
        assert len(call.calls) == 1


async def test_reopen_puts_every_job_on_a_freshly_opened_database():
    async with TestEngine(TWO_JOBS, reopen=True) as engine:
        seen = []
        for job_type in "ab":
            engine.mock(job_type, returns=lambda job: seen.append((engine.reopenings, job.attempt)))
        await asyncio.gather(engine.start("p"), engine.start("p"))
        assert len({reopenings for reopenings, _ in seen}) == 4
        assert {attempt for _, attempt in seen} == {1}


async def test_strict_mode_fails_on_a_feel_warning():
    async with TestEngine(SCRIPT) as lenient:
        assert await lenient.run("p") == {"total": None}
    async with TestEngine(SCRIPT, strict=True) as strict:
        assert (await strict.run("p", {"price": 1}))["total"] == 2
        with pytest.raises(ExpressionWarning, match=r"'sum' in instance \d+: `=price \+ 1`"):
            await strict.run("p")
    with pytest.raises(ExpressionWarning):
        async with TestEngine(SCRIPT, strict=True) as strict:
            await strict.start("p")


async def test_coverage_names_what_was_missed():
    async with TestEngine(ORDER) as engine:
        assert (await engine.coverage("p")).ratio == 0
        await engine.start("p", {"orderId": 1})
        await engine.publish_message("paid", 1)
        paid = await engine.coverage("p")
        assert str(paid).splitlines() == [
            "p: 58% (4 of 6 elements, 3 of 6 flows)",
            "  never reached: remind, day",
            "  never taken: race_day, day_remind, remind_race",
        ]
        with pytest.raises(Rejected, match="no process 'q'"):
            await engine.coverage("q")
    async with TestEngine(ORDER, model('<startEvent id="s"/>', "q")) as engine:
        engine.mock("remind")
        await engine.start("p", {"orderId": 1})
        await engine.advance(timedelta(days=1))
        assert (paid | await engine.coverage("p")).ratio == 1
        with pytest.raises(ValueError, match="different models"):
            paid | await engine.coverage("q")


async def test_the_handlers_and_provided_values_of_an_application_engine_are_used():
    application = Engine("never-opened.db")
    application.provide(timedelta, timedelta(days=2))

    @application.worker("a")
    async def a(delay: timedelta, job: Job):
        return {"days": delay.days, "at": job.element_id}

    async with TestEngine(TWO_JOBS, workers=application) as engine:
        engine.mock("b")
        assert await engine.run("p") == {"days": 2, "at": "a"}


async def test_a_model_that_does_not_deploy_leaves_nothing_open():
    engine = TestEngine(Resource("bad.bpmn", b"<nonsense"), reopen=True)
    with pytest.raises(Rejected, match=r"bad\.bpmn"):
        await engine.__aenter__()
    assert not [task for task in asyncio.all_tasks() if task.get_name() == "flowlane"]


@pytest.mark.parametrize("timeout", [0, timedelta(0)])
async def test_a_timeout_of_zero_gives_the_result_that_is_there(timeout):
    async with TestEngine(Resource("p.bpmn", bpmn(process('<startEvent id="s"/>')))) as engine:
        assert await engine.run("p", {"a": 1}, timeout=timeout) == {"a": 1}
