import asyncio
import sqlite3
import threading
from datetime import timedelta

import pytest
from sqlalchemy import create_engine, text
from sqlalchemy.orm import Session

from flowlane import BlockingEngine, Engine, EngineUnavailable, Rejected, Resource, Workers
from flowlane.contrib.sqlalchemy import Outbox
from flowlane.testing import BlockingTestEngine, Stuck, TestEngine
from tests.models import bpmn, process

TIMER = "<timerEventDefinition><timeDuration>P1D</timeDuration></timerEventDefinition>"
MODEL = Resource(
    "model.bpmn",
    bpmn(
        process('<startEvent id="s"/><job id="a" type="work"/>\ns -> a')
        + process(
            f'<startEvent id="t"/><intermediateCatchEvent id="b">{TIMER}</intermediateCatchEvent>\nt -> b', "slow"
        )
    ),
)


def test_it_is_the_test_engine_without_await():
    with BlockingTestEngine(MODEL) as engine:
        mock = engine.mock("work", returns={"done": True})
        assert (engine.run("p"), len(mock.calls), engine.job_types) == ({"done": True}, 1, {"work"})
        slow = engine.start("slow")
        with pytest.raises(Stuck):
            engine.result(slow)
        engine.advance(timedelta(days=1))
        assert (engine.result(slow), engine.coverage("slow").ratio, engine.now()) == ({}, 1, engine.clock.now())
    with pytest.raises(EngineUnavailable, match="has been closed"):
        engine.settle()


@pytest.mark.parametrize("reopen", [False, True])
def test_plain_handlers_run_on_the_tests_thread_also_those_that_wait_for_others(reopen):
    connection = sqlite3.connect(":memory:")  # which refuses any other thread
    app = BlockingEngine("/nowhere/app.db")

    @app.worker("work", concurrency=1)
    def work(depth: int):
        [(below,)] = connection.execute("SELECT ? - 1", [depth])
        return {"total": depth + (app.run("p", {"depth": below})["total"] if below else 0)}

    with BlockingTestEngine(MODEL, workers=app, reopen=reopen) as engine:
        assert engine.run("p", {"depth": 3})["total"] == 6
        assert bool(engine.reopenings) is reopen
    connection.close()


def test_a_handler_runs_only_in_a_call_that_waits_for_it_or_on_leaving():
    calls = []
    with BlockingTestEngine(MODEL) as engine:
        engine.worker("work")(lambda: calls.append(1))
        for _ in range(20):
            engine.start("p")
            engine.query.jobs()
        assert calls == []
    assert len(calls) == 20


def test_a_handlers_assertion_fails_the_test_and_no_thread_is_left():
    workers = Workers()
    workers.worker("work")(lambda: pytest.fail("wrong amount"))
    with (
        pytest.raises(pytest.fail.Exception, match="wrong amount"),
        BlockingTestEngine(MODEL, workers=workers) as engine,
    ):
        engine.start("p")
    with pytest.raises(Rejected, match=r"missing\.bpmn"):
        BlockingTestEngine("missing.bpmn").open()
    assert "flowlane-test" not in [each.name for each in threading.enumerate()]


def test_an_override_takes_the_calls_and_only_the_tests_own_requests(tmp_path, flowlane_blocking_engine):
    database = create_engine(f"sqlite:///{tmp_path}/app.db")
    outbox = Outbox(database)
    outbox.metadata.create_all(database)
    app, workers = BlockingEngine(tmp_path / "real.db", outbox=outbox), Workers()

    @workers.worker("work", transactional=True)
    def work(session: Session):
        return {"sum": session.scalar(text("SELECT 1 + 1"))}

    def request(id):
        with database.begin() as connection:
            outbox.start(connection, "p", business_id=id)

    request("real")
    for _ in range(2):
        with flowlane_blocking_engine(MODEL, workers=workers, on_coverage=None) as engine, app.override(engine), app:
            app.start("p", business_id="direct")
            request("requested")
            app.settle()
            assert [(each.business_id, app.result(each.key)) for each in app.query.instances()] == [
                ("direct", {"sum": 2}),
                ("requested", {"sum": 2}),
            ]
            request("left over")
    assert not (tmp_path / "real.db").exists()
    with BlockingEngine(tmp_path / "real.db") as bare:
        bare.deploy(MODEL)
    with app:
        app.settle()
        assert [each.business_id for each in app.query.instances()] == ["real"]
    database.dispose()


async def use(app):
    async with app:
        started = await app.start("p")
        assert await app.result(started) == {"done": True}
        assert (await app.query.instance(started)).ended_at == app.now()
        assert [each.type async for each in app.events(started)][-1] == "ELEMENT.COMPLETED"
        with pytest.raises(Stuck):
            await app.run("slow")


def test_an_async_application_under_a_blocking_test():
    app = Engine("/nowhere/app.db")
    app.worker("work")(lambda: {"done": True})
    with BlockingTestEngine(MODEL, workers=app) as engine, app.override(engine):
        asyncio.run(use(app))


@pytest.mark.anyio
async def test_either_application_under_an_async_test():
    app, blocking = Engine("/nowhere/app.db"), BlockingEngine("/nowhere/app.db")
    async with TestEngine(MODEL) as engine:
        engine.mock("work", returns={"done": True})
        with app.override(engine), blocking.override(engine):
            await use(app)
            assert await asyncio.to_thread(blocking.run, "p") == {"done": True}
        with pytest.raises(EngineUnavailable, match="not open"):
            await app.start("p")
        with pytest.raises(TypeError, match="takes a TestEngine"):
            app.override(blocking)


def test_what_the_application_adds_as_it_starts_reaches_the_test_engine():
    app = Engine("/nowhere/app.db")
    app.provide(str, "of an earlier start")
    with BlockingTestEngine(MODEL, workers=app) as engine, app.override(engine):
        engine.provide(bytes, b"the test's")
        app.provide(str, "fresh")
        app.provide(bytes, b"the application's")

        @app.worker("work")
        def work(first: str, second: bytes):
            return {"got": [first, second.decode()]}

        assert engine.run("p") == {"got": ["fresh", "the test's"]}
