"""What becomes of a job whose handler does not return."""

import asyncio
import logging
import threading
from datetime import timedelta

import pytest

from flowlane import BpmnError, IncidentError, Job, JobFailure
from tests.handlers import ONE_JOB

pytestmark = pytest.mark.anyio


def raising(error):
    async def handler():
        raise error

    return handler


async def failed_once(shop, handler, **options):
    await shop.deploy(ONE_JOB)
    shop.engine.worker("work", **options)(handler)
    order = await shop.start()
    await shop.engine.settle()
    [job] = await order.jobs()
    return job


@pytest.mark.parametrize(("options", "pauses"), [({}, [1, 2, 4]), ({"backoff": 1500}, [1500, 3000, 3600])])
async def test_each_failure_costs_a_retry_and_doubles_the_pause_up_to_an_hour(shop, options, pauses):
    await shop.deploy(ONE_JOB.replace('type="work"', 'type="work" retries="4"'))
    shop.workers.worker("work", **options)(raising(OSError("down")))
    order = await shop.start()
    for failures, pause in enumerate(pauses, 1):
        await shop.restart()
        await shop.engine.settle()
        await shop.advance(pause - 0.001)
        [job] = await order.jobs()
        assert (job.state, job.attempts, job.retries) == ("BACKING_OFF", failures, 4 - failures)
        await shop.advance(0.001)
    assert [incident.error_type for incident in await order.incidents()] == ["JOB_NO_RETRIES"]


async def test_the_incident_shows_the_traceback_and_can_be_resolved(shop):
    await shop.deploy(ONE_JOB)

    @shop.engine.worker("work", backoff=0)
    async def divide(by: int):
        return {"share": 6 / by}

    order = await shop.start({"by": 0})
    with pytest.raises(IncidentError, match=r"(?s)ZeroDivisionError.*Traceback.*in divide") as raised:
        await shop.engine.result(order.key)
    await shop.engine.set_variables(order.key, {"by": 2})
    await shop.engine.resolve_incident(raised.value.incident.key, retries=1)
    assert (await shop.engine.result(order.key))["share"] == 3


async def cancels_itself():
    asyncio.current_task().cancel()
    await asyncio.Event().wait()


def exhausts_an_iterator():
    next(iter(()))


@pytest.mark.parametrize(
    ("handler", "named"),
    [
        (cancels_itself, "CancelledError"),
        (raising(asyncio.CancelledError()), "CancelledError"),
        (raising(SystemExit(1)), "SystemExit"),
        (raising(ExceptionGroup("several", [KeyError("inner")])), "inner"),
        (raising(ValueError("nul \0 and surrogate \ud800")), "nul"),
        (raising(ValueError("long" * 10_000)), "Traceback"),
        (exhausts_an_iterator, "StopIteration"),
    ],
)
async def test_any_way_out_of_a_handler_fails_its_job(shop, handler, named):
    job = await failed_once(shop, handler)
    assert (job.state, job.retries) == ("BACKING_OFF", 2)
    assert named in job.error_message


async def test_passing_the_timeout_fails_the_job(shop):
    async def hangs():
        await asyncio.Event().wait()

    job = await failed_once(shop, hangs, timeout=0.01)
    assert (job.state, job.retries) == ("BACKING_OFF", 2)
    assert "timeout of 0.01 s" in job.error_message


async def test_a_thread_that_passes_the_timeout_is_left_behind(shop):
    release = threading.Event()
    try:
        job = await failed_once(shop, lambda: release.wait(60), timeout=0.01)
    finally:
        release.set()
    assert "timeout of 0.01 s" in job.error_message


async def test_a_job_failure_chooses_retries_and_back_off(shop):
    job = await failed_once(shop, raising(JobFailure("busy", retries=7, backoff=timedelta(minutes=5))))
    assert (job.retries, job.error_message) == (7, "busy")
    assert job.available_at == shop.clock.now() + timedelta(minutes=5)


async def test_a_job_failure_without_retries_is_an_incident(shop):
    job = await failed_once(shop, raising(JobFailure("no such account", retries=0)))
    [incident] = await shop.query.incidents()
    assert (incident.job_key, incident.message) == (job.key, "no such account")


async def test_the_next_attempt_sees_the_variables_of_a_failure(shop):
    await shop.deploy(ONE_JOB)

    @shop.engine.worker("work")
    async def handler(job: Job, page: int = 0):
        if page < 2:
            raise JobFailure(backoff=0, variables={"page": page + 1})
        return {"attempts": job.attempt}

    assert await shop.engine.run("p") == {"attempts": 3}


@pytest.mark.parametrize(
    "error", [JobFailure(retries="many"), BpmnError(""), BpmnError("X", variables={"a": object()})]
)
async def test_a_malformed_failure_is_an_incident(shop, error):
    assert (await failed_once(shop, raising(error))).state == "STOPPED"


async def test_a_bpmn_error_goes_to_its_catch_event(shop):
    await shop.deploy(f"""{ONE_JOB}
        <boundaryEvent id="caught" attachedToRef="task">
            <zeebe:ioMapping><zeebe:output source="=sku" target="missing"/></zeebe:ioMapping>
            <errorEventDefinition/>
        </boundaryEvent>
    """)
    shop.engine.worker("work")(raising(BpmnError("OUT_OF_STOCK", variables={"sku": "a"})))
    assert await shop.engine.run("p") == {"missing": "a"}


async def test_a_bpmn_error_that_nothing_catches_is_an_incident(shop):
    job = await failed_once(shop, raising(BpmnError("OUT_OF_STOCK")))
    [incident] = await shop.query.incidents()
    assert (incident.error_type, job.retries) == ("UNHANDLED_ERROR_EVENT", 3)
    assert "OUT_OF_STOCK" in incident.message


async def test_a_listener_that_throws_an_error_gets_an_incident(shop):
    await shop.deploy("""
        <zeebe:executionListeners><zeebe:executionListener eventType="start" type="work"/></zeebe:executionListeners>
        <startEvent id="start"/>
    """)
    shop.engine.worker("work")(raising(BpmnError("X")))
    with pytest.raises(IncidentError, match="cannot throw an error"):
        await shop.engine.run("p")


async def test_a_failure_is_logged_without_the_text_of_its_exception(shop, caplog):
    caplog.set_level(logging.DEBUG, "flowlane")
    await failed_once(shop, raising(ValueError("secret")))
    assert "failed with ValueError" in caplog.text
    assert "secret" not in caplog.text
