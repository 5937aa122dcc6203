import asyncio
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import create_engine, event, text
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Session

from flowlane import AdHocResult, BpmnError, Engine, IncidentError, Job, Resource, TaskListenerResult, Workers
from flowlane.contrib.sqlalchemy import Outbox
from tests.models import bpmn, process
from tests.outbox.conftest import MODEL, done

pytestmark = pytest.mark.anyio
on_sqlite = pytest.mark.parametrize("app", ["sqlite"], indirect=True)
with_threads = pytest.mark.parametrize("app", ["sqlite", "psycopg"], indirect=True)


def pay(session, id="1"):
    session.execute(text("INSERT INTO payouts VALUES (:id)"), {"id": id})


def handle(app, engine, body, type="pay", **options):
    """`body` takes a synchronous session and the job, under either API."""

    def plain(session: Session, job: Job):
        return body(session, job)

    async def awaited(session: AsyncSession, job: Job):
        return await session.run_sync(body, job)

    engine.worker(type, transactional=True, backoff=0, **options)(awaited if app.is_async else plain)


def losing_the_first_outcome():
    lost = []

    async def middleware(job, call_next):
        result = await call_next(job)
        if job.key not in lost:
            lost.append(job.key)
            raise ConnectionError
        return result

    return middleware


async def test_a_job_that_runs_again_reports_its_record(app):
    calls = []

    def body(session, job):
        pay(session)
        calls.append(job.attempt)
        return {"paid": "x" * 100_000, "nul": "\0"}

    async with app.engine(middleware=[losing_the_first_outcome()]) as engine:
        await engine.deploy(MODEL)
        handle(app, engine, body)
        assert await engine.run("pays") == {"paid": "x" * 100_000, "nul": "\0"}
    assert (calls, app.payouts()) == ([1], ["1"])


def raising(error):
    def end(session):
        raise error

    return end


def swallowing(call):
    def end(session):
        with suppress(Exception):
            call(session)
        with suppress(Exception):
            pay(session, "2")

    return end


@pytest.mark.parametrize(
    ("end", "complaint"),
    [
        (raising(KeyError("lost")), "KeyError"),
        (raising(BpmnError("DECLINED")), "DECLINED"),
        (lambda session: {"when": object()}, "cannot be stored"),
        (lambda session: TaskListenerResult(), "not a task listener's"),
        (lambda session: session.commit(), "must not commit"),
        (lambda session: session.connection().commit(), "must not commit"),
        (swallowing(lambda session: session.connection().commit()), "ended early"),
        (swallowing(lambda session: session.rollback()), "ended early"),
        (lambda session: session.close(), "ended early"),
    ],
)
async def test_anything_but_a_good_result_rolls_back(app, engine, end, complaint):
    def body(session, job):
        with session.begin_nested():  # releasing it must not commit
            pay(session)
        return end(session)

    handle(app, engine, body)
    with pytest.raises(IncidentError, match=complaint):
        await engine.run("pays")
    await app.request("publish_message", "go", 1)  # it would commit what a pooled connection still held
    assert app.payouts() == []
    assert app.sql("SELECT job_key FROM flowlane_results WHERE job_key IS NOT NULL") == []


async def test_a_write_of_any_form_rolls_back(app, engine):
    def body(session, job):
        session.execute(text("WITH one AS (SELECT '1') INSERT INTO payouts SELECT * FROM one"))
        if job.attempt < 3:
            raise ConnectionError

    handle(app, engine, body)
    await engine.run("pays")
    assert app.payouts() == ["1"]


@on_sqlite
async def test_a_failure_after_the_commit_is_logged_and_the_job_completes(app, engine, caplog):
    def body(session, job):
        pay(session)
        event.listen(session, "after_commit", lambda _: {}["secret"])

    handle(app, engine, body)
    await engine.run("pays")
    assert (app.payouts(), "has failed with KeyError" in caplog.text) == (["1"], True)


@with_threads
async def test_of_two_runs_that_overlap_one_rolls_back(app):
    both_are_inside, numbers, results = threading.Barrier(2), iter("ab"), []

    def body(session, job):
        number = next(numbers)
        both_are_inside.wait(20)
        pay(session, number)
        return {"by": number}

    async def twice(job, call_next):
        results.extend(await asyncio.gather(call_next(job), call_next(job)))
        return results[0]

    async with app.engine(middleware=[twice]) as engine:
        await engine.deploy(MODEL)
        handle(app, engine, body)
        result = await engine.run("pays")
    assert results == [result, result]
    assert app.payouts() == [result["by"]]


@with_threads
@pytest.mark.parametrize("cause", ["cancelled", "timed out"])
async def test_a_thread_that_has_lost_its_job_rolls_back(app, cause):
    is_inside, may_go_on, has_ended = threading.Event(), threading.Event(), threading.Event()

    def body(session, job):
        if job.attempt > 1:
            raise BpmnError("GIVEN_UP")
        is_inside.set()
        may_go_on.wait(20)
        pay(session)

    def watch(job, call_next):
        try:
            return call_next(job)
        finally:
            if job.attempt == 1:
                has_ended.set()

    async with app.engine(thread_middleware=[watch]) as engine:
        await engine.deploy(MODEL)
        handle(app, engine, body, timeout=0.5 if cause == "timed out" else None)
        started = await engine.start("pays")
        assert await asyncio.to_thread(is_inside.wait, 20)
        if cause == "cancelled":
            await engine.cancel(started)
        await engine.settle()
        may_go_on.set()
        assert await asyncio.to_thread(has_ended.wait, 20)
    assert app.payouts() == []


@pytest.mark.parametrize("app", ["aiosqlite", "asyncpg"], indirect=True)
async def test_an_async_handler_that_is_cancelled_rolls_back(app, engine):
    is_inside = asyncio.Event()

    @engine.worker("pay", transactional=True)
    async def hang(session: AsyncSession):
        await session.run_sync(pay)
        is_inside.set()
        await asyncio.Event().wait()

    started = await engine.start("pays")
    await is_inside.wait()
    await engine.cancel(started)
    await engine.settle()
    await app.request("publish_message", "go", 1)
    assert app.payouts() == []


async def test_settling_follows_a_handlers_own_requests(app, engine):
    async def awaited(session: AsyncSession, left: int):
        if left:
            await app.outbox.start(session, "pays", {"left": left - 1})

    def plain(session: Session, left: int):
        if left:
            app.outbox.start(session, "pays", {"left": left - 1})

    engine.worker("pay", transactional=True)(awaited if app.is_async else plain)
    await app.request("start", "pays", {"left": 3})
    await engine.settle()
    assert [each.state for each in await engine.query.instances()] == ["COMPLETED"] * 4


@on_sqlite
async def test_the_special_results_are_recorded_too(app):
    model = """<startEvent id="s"/>
        <adHocSubProcess id="a"><zeebe:taskDefinition type="choose"/><task id="inner"/></adHocSubProcess>
        <userTask id="u"><zeebe:userTask/>
          <zeebe:taskListeners><zeebe:taskListener eventType="creating" type="correct"/></zeebe:taskListeners>
        </userTask>
        s -> a -> u"""
    due = datetime(2031, 2, 3, tzinfo=UTC)
    choices = iter([AdHocResult(activate=[("inner", {"x": 1})]), AdHocResult(complete=True, variables={"y": 2})])
    async with app.engine(middleware=[losing_the_first_outcome()]) as engine:
        await engine.deploy(Resource("p.bpmn", bpmn(process(model))))
        handle(app, engine, lambda *_: next(choices), "choose")
        handle(app, engine, lambda *_: TaskListenerResult(corrections={"due_date": due, "priority": 7}), "correct")
        started = await engine.start("p")
        await engine.settle()
        [task] = await engine.query.user_tasks()
        assert (task.due_date, task.priority, (await engine.query.variables(started))["y"]) == (due, 7, 2)


async def test_a_record_outlives_its_job_by_a_week(app):
    async def records_after(days):
        app.clock.advance(timedelta(days=days))
        await engine.settle()
        return len(app.sql("SELECT job_key FROM flowlane_results WHERE job_key IS NOT NULL"))

    async def lose(job, call_next):
        result = await call_next(job)
        return result if job.attempt > 1 else {"result": object()}

    async with app.engine(middleware=[lose]) as engine:
        await engine.deploy(MODEL)
        handle(app, engine, lambda session, _: pay(session))
        with pytest.raises(IncidentError) as raised:
            await engine.run("pays")
        assert [await records_after(days) for days in (30, 30)] == [1, 1]
        await engine.resolve_incident(raised.value.incident.key, retries=1)
        assert [await records_after(days) for days in (1, 6, 2)] == [1, 1, 0]
    assert app.payouts() == ["1"]


@with_threads
async def test_on_sqlite_one_runs_at_a_time(app, engine):
    may_go_on = threading.Event()
    handle(app, engine, lambda *_: may_go_on.wait(20) and None)
    for _ in range(3):
        await engine.start("pays")
    activated = [job.state for job in await engine.query.jobs()].count("ACTIVATED")
    may_go_on.set()
    assert activated == (1 if app.plain.dialect.name == "sqlite" else 3)


@with_threads
async def test_autocommit_is_refused(app):
    outbox = Outbox(app.plain.execution_options(isolation_level="AUTOCOMMIT"))
    async with app.engine(outbox=outbox) as engine:
        await engine.deploy(MODEL)
        handle(app, engine, lambda session, _: pay(session))
        with pytest.raises(IncidentError, match="AUTOCOMMIT"):
            await engine.run("pays")


@on_sqlite
async def test_a_scratch_engine_runs_the_handlers_but_takes_no_request(app):
    class OwnSession(Session):
        pass

    real = app.engine()

    @real.worker("pay", transactional=True)
    def book(session: OwnSession):
        pay(session, type(session).__name__)

    await app.request("start", "waits", {"id": 1})
    async with Engine(":memory:") as scratch:
        scratch.include(real)
        await scratch.deploy(MODEL)
        await scratch.run("pays")
        await scratch.settle()
    assert (app.payouts(), len(app.sql("SELECT id FROM flowlane_outbox"))) == (["OwnSession"], 1)


async def test_a_handler_that_could_not_be_transactional_is_refused():
    def plain(session: Session): ...
    def without_session(id: str): ...
    async def awaited(session: AsyncSession): ...

    engine, workers = Engine(":memory:", outbox=Outbox(create_engine("sqlite://"))), Workers()
    for handler, complaint in ((without_session, "annotated Session"), (awaited, "needs an AsyncOutbox")):
        with pytest.raises(ValueError, match=complaint):
            engine.worker("pay", transactional=True)(handler)
    bare = Engine(":memory:")
    with pytest.raises(ValueError, match="has no outbox"):
        bare.worker("pay", transactional=True)(plain)
    workers.worker("pay", transactional=True)(plain)
    bare.include(workers)
    with pytest.raises(ValueError, match="has no outbox"):
        await done(bare.open())
