import inspect
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from textwrap import dedent

import pytest

from flowlane import (
    BlockingEngine,
    Engine,
    EngineUnavailable,
    IncidentError,
    Job,
    Rejected,
    Resource,
    StorageError,
    Workers,
)
from tests.models import bpmn, process

MODEL = bpmn(process('<startEvent id="s"/><job id="t" type="work" retries="1"/>\ns -> t'))


@pytest.fixture
def engine(database):
    with BlockingEngine(database) as engine:
        engine.deploy(Resource("p.bpmn", MODEL))
        yield engine


@pytest.fixture
def script(tmp_path):
    """Runs a program that has a deployed `engine`, and gives what it printed."""
    (tmp_path / "p.bpmn").write_bytes(MODEL)
    beginning = "import os, signal, sys, threading, flowlane\nengine = flowlane.BlockingEngine('a.db', grace=0.1)\n"

    def run(code):
        command = [sys.executable, "-W", "ignore", "-c", f"{beginning}engine.deploy('p.bpmn')\n{dedent(code)}"]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=100)
        assert (ran.returncode, ran.stderr) == (0, "")
        return ran.stdout

    return run


def test_it_has_every_public_method_of_engine_with_the_same_parameters():
    plain, blocking = Engine(":memory:"), BlockingEngine(":memory:")
    for original, copy in ((plain, blocking), (plain.query, blocking.query)):
        names = {name for name in dir(original) if not name.startswith("_")}
        assert names - set(dir(copy)) == set(), "add these to flowlane/blocking/facade.py"
        for name in ["__init__"] * (original is plain) + sorted(names):
            if inspect.isfunction(method := getattr(type(original), name, None)):
                counterpart = getattr(type(copy), name)
                assert inspect.signature(counterpart).parameters == inspect.signature(method).parameters
                assert not inspect.iscoroutinefunction(counterpart) and not inspect.isasyncgenfunction(counterpart)


def test_it_opens_on_first_use_and_again_after_closing(tmp_path):
    engine = BlockingEngine(tmp_path / "later" / "a.db")
    with pytest.raises(StorageError):
        engine.query.instances()
    (tmp_path / "later").mkdir()
    engine.deploy(Resource("p.bpmn", MODEL))
    key = engine.start("p").key
    engine.close()
    engine.close()
    assert [path.name for path in (tmp_path / "later").iterdir()] == ["a.db"]
    with engine:
        assert engine.query.instance(key).state == "ACTIVE"


def test_refusals_and_timeouts_come_out_as_themselves(engine):
    with pytest.raises(Rejected, match="nothing"):
        engine.start("nothing")
    with pytest.raises(TimeoutError, match="still running"):
        engine.run("p", timeout=0)


def test_handlers_and_values_can_be_added_while_it_is_open_and_may_call_it(engine):
    workers = Workers()

    @workers.worker("work")
    def work(job: Job, given: complex):
        return {"state": engine.query.instance(job.instance_key).state, "given": given.imag}

    engine.provide(complex, 2j)
    engine.include(workers)
    key = engine.start("p").key
    assert [event.type for event in engine.events(key)][-1] == "ELEMENT.COMPLETED"
    assert engine.result(key) == {"state": "ACTIVE", "given": 2}


def test_an_async_handler_that_calls_it_fails_rather_than_hangs(engine):
    @engine.worker("work")
    async def work():
        engine.query.instances()

    with pytest.raises(IncidentError, match="plain `def`"):
        engine.run("p")


def test_many_threads_may_make_the_first_call(database):
    engine = BlockingEngine(database)
    engine.worker("work")(lambda n: {"double": 2 * n})

    def order(n):
        engine.deploy(Resource("p.bpmn", MODEL))
        return engine.run("p", {"n": n})["double"]

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(order, range(24))) == list(range(0, 48, 2))
    engine.close()


def test_closing_ends_the_waits_of_other_threads(engine):
    key, waiting = engine.start("p").key, threading.Event()

    def follow():
        for _ in engine.events():
            waiting.set()

    with ThreadPoolExecutor(2) as threads:
        following = threads.submit(follow)
        waiting.wait()
        engine.close()
        assert following.result() is None
    assert engine.query.instance(key).state == "ACTIVE"


def test_a_handler_cannot_close_it(engine):
    engine.worker("work")(lambda: engine.close())
    with pytest.raises(IncidentError, match="cannot call close"):
        engine.run("p")


def test_it_closes_at_exit_and_gives_back_the_job_of_a_stuck_handler(script, tmp_path):
    script("""
        begun = threading.Event()
        engine.worker("work")(lambda: (begun.set(), threading.Event().wait()))
        engine.start("p")
        begun.wait()
    """)
    assert not (tmp_path / "a.db-wal").exists()
    with BlockingEngine(tmp_path / "a.db") as engine:
        assert [(job.state, job.retries) for job in engine.query.jobs()] == [("WAITING", 1)]


def test_a_forked_child_opens_its_own_and_loses_nothing_when_the_parent_closes(script):
    printed = script("""
        engine.start("p")
        opened, closed = os.pipe(), os.pipe()
        if os.fork() == 0:
            signal.alarm(60)
            engine.start("p")
            os.write(opened[1], b".")
            os.read(closed[0], 1)
            engine.start("p")
            os._exit(0)  # as in a crash, its last commit is only in the write-ahead log
        os.close(opened[1])
        os.read(opened[0], 1)
        engine.start("p")
        engine.close()
        os.write(closed[1], b".")
        os.wait()
        print(len(engine.query.instances()))
    """)
    assert printed == "4\n"


def test_forks_do_not_disturb_the_work_of_the_parent(script):
    printed = script("""
        engine.worker("work")(lambda n: {"double": 2 * n})
        results = []
        busy = threading.Thread(target=lambda: results.extend(engine.run("p", {"n": n})["double"] for n in range(40)))
        busy.start()
        for _ in range(3):
            if os.fork() == 0:
                signal.alarm(60)
                sys.exit(engine.run("p", {"n": 1})["double"])
            print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
        busy.join()
        print(results == list(range(0, 80, 2)))
    """)
    assert printed.split() == ["2", "2", "2", "True"]


def test_a_closed_engine_is_not_opened_by_an_engine_that_included_it(tmp_path):
    included = Engine(tmp_path / "unused.db")
    with BlockingEngine(":memory:") as engine:
        engine.include(included)
        with pytest.raises(EngineUnavailable, match="not open"):
            included.now()


def test_a_fork_waits_for_what_the_engine_is_importing(script, tmp_path):
    (tmp_path / "slow.py").write_text("import __main__\n__main__.importing.set()\n__main__.forking.wait()\n")
    printed = script("""
        importing, forking = threading.Event(), threading.Event()
        os.register_at_fork(before=forking.set)

        @engine.worker("work")
        async def work():
            import slow

        running = threading.Thread(target=engine.run, args=("p",))
        running.start()
        importing.wait()
        if os.fork() == 0:
            signal.alarm(60)
            import slow
            os._exit(7)
        print(os.waitstatus_to_exitcode(os.wait()[1]))
        running.join()
    """)
    assert printed.split() == ["7"]
