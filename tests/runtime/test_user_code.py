"""Nothing that the application's own code does may stop the engine or strand its callers."""

import asyncio
import contextvars
import gc
import logging
import subprocess
import sys
import threading
import weakref

import pytest

from flowlane import BlockingEngine, BpmnError, Engine, JobFailure, Resource, StorageError, testing
from tests.bpmn import snippets as s

pytestmark = pytest.mark.anyio

MODEL = Resource("p.bpmn", s.model(s.WORK, s.boundary("caught", "work", s.ANY_ERROR), "start -> work"))


def group(*errors):
    return ExceptionGroup("outer", [ExceptionGroup("inner", errors)])


@pytest.mark.parametrize(
    ("error", "seen", "outcome"),
    [
        (group(BpmnError("NO"), BpmnError("NO")), BpmnError, "JOB.ERROR_THROWN"),
        (group(JobFailure("expired", retries=0)), JobFailure, "INCIDENT.CREATED"),
        (group(BpmnError("NO"), KeyError()), ExceptionGroup, "JOB.FAILED"),
        (group(BpmnError("NO"), BpmnError("OTHER")), ExceptionGroup, "JOB.FAILED"),
    ],
)
async def test_a_verdict_out_of_a_task_group_counts_as_itself(error, seen, outcome):
    kinds = []

    async def watching(job, call_next):
        try:
            return await call_next(job)
        except Exception as raised:
            kinds.append(type(raised))
            raise

    engine = testing.TestEngine(MODEL, middleware=[watching])

    @engine.worker("work")
    async def work():
        raise error

    async with engine:
        key = (await engine.start("p")).key
        await engine.settle()
        types = [event.type for event in await engine.query.history(key)]
    assert ([each for each in types if each.startswith(("JOB.", "INCIDENT."))][-1], kinds) == (outcome, [seen])


async def test_middleware_meets_a_timeout_as_an_error_that_it_can_answer():
    async def with_a_default(job, call_next):
        try:
            return await call_next(job)
        except TimeoutError as error:
            await asyncio.sleep(0)
            return {"late": str(error)}

    engine = Engine(":memory:", middleware=[with_a_default])
    engine.worker("work", timeout=0.05)(asyncio.Event().wait)
    async with engine:
        await engine.deploy(MODEL)
        assert await engine.run("p") == {"late": "the handler took longer than its timeout of 0.05 s"}


async def test_middleware_that_hangs_is_timed_out_too():
    engine = testing.TestEngine(MODEL, middleware=[lambda job, call_next: asyncio.Event().wait()])
    engine.worker("work", timeout=0.01)(lambda: None)
    async with engine:
        key = (await engine.start("p")).key
        await engine.settle()
        assert "timeout of 0.01 s" in str((await engine.query.history(key))[-1].data)


def test_plain_handlers_can_wait_for_a_child_that_needs_their_own_worker():
    engine, all_at_work = BlockingEngine(":memory:"), threading.Barrier(3)

    @engine.worker("work", concurrency=3)
    def work(is_parent: bool = False):
        if is_parent:
            all_at_work.wait()
            return engine.run("p")
        return {"childRan": True}

    with engine:
        engine.deploy(MODEL)
        parents = [engine.start("p", {"isParent": True}) for _ in range(3)]
        assert all(engine.result(parent.key)["childRan"] for parent in parents)


async def test_a_log_filter_runs_in_the_callers_context_and_may_raise(database, caplog, monkeypatch):
    request_id, seen = contextvars.ContextVar("request_id"), []
    monkeypatch.setattr(logging, "raiseExceptions", False)
    for name in ("flowlane", "aiosqlite"):
        caplog.set_level(logging.DEBUG, name)
    monkeypatch.setattr(caplog.handler, "filters", [lambda record: seen.append((request_id.get(), record.name))])
    async with Engine(database) as engine:
        await engine.publish_message("paid", "1")
        request_id.set("request-2")
        await engine.publish_message("paid", "2")
        await engine.deploy(MODEL)
    assert ("request-2", "flowlane.messages") in seen


async def test_a_clock_that_raises_fails_only_the_calls_under_way(clock, monkeypatch):
    async with Engine(":memory:", clock=clock) as engine:
        await engine.deploy(MODEL)
        with monkeypatch.context() as patch, pytest.raises(StorageError, match="clock has failed with ZeroDivision"):
            patch.setattr(type(clock), "now", lambda _: 1 / 0)
            await engine.start("p")
        assert (await engine.start("p")).created


async def test_an_idle_engine_lets_go_of_answered_calls():
    class Request:
        pass

    current = contextvars.ContextVar("current")

    async def publish(request):
        current.set(request)
        await engine.publish_message("paid", "1", ttl=0)

    async with Engine(":memory:") as engine:
        request = Request()
        remains = weakref.ref(request)
        await asyncio.create_task(publish(request))
        del request
        await engine.settle()
        gc.collect()
        assert remains() is None


async def test_a_test_engine_takes_the_handlers_of_a_blocking_engine(tmp_path):
    application = BlockingEngine(tmp_path / "real.db")
    application.worker("work")(lambda: {"sent": application.publish_message("shipped", "A").instance_keys})
    async with testing.TestEngine(MODEL, workers=application) as engine:
        assert await engine.run("p") == {"sent": []}
    assert list(tmp_path.iterdir()) == []


def test_gevent_is_refused_by_name():
    code = "from gevent import monkey; monkey.patch_all(); import flowlane; flowlane.BlockingEngine(':memory:').now()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "EngineUnavailable: a BlockingEngine needs real threads, and gevent" in done.stderr


@pytest.mark.parametrize("settings", ["filename='app.log'", ""], ids=["file", "console"])
def test_the_work_command_leaves_the_applications_log_alone_and_prints_once(tmp_path, settings):
    (tmp_path / "app.py").write_text(
        f"import logging, flowlane; logging.basicConfig({settings})\n"
        "workers = flowlane.Workers(); workers.worker('work', backoff=60)(lambda: 1 / 0)"
    )
    with BlockingEngine(tmp_path / "flowlane.db") as engine:
        engine.deploy(MODEL)
        engine.start("p")
    command = [sys.executable, "-m", "flowlane", "work", "--workers", "app", "--until-idle"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr.count("attempt 1 of job") == 1
    assert not settings or "attempt 1 of job" in (tmp_path / "app.log").read_text()


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are evaluated lazily from Python 3.14")
async def test_an_annotation_may_name_a_later_class_without_quotes():
    engine = Engine(":memory:")
    source = """
import dataclasses

@engine.worker("work")
async def work(line: Line, spare: list[Line] | None):
    return {"count": line.count}

@dataclasses.dataclass
class Line:
    count: int
"""
    exec(source, {"engine": engine, "__name__": __name__})
    async with engine:
        await engine.deploy(MODEL)
        assert (await engine.run("p", {"line": {"count": "2"}}))["count"] == 2
