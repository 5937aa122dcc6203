import json
import signal
from pathlib import Path

import pytest

from tests.runtime.cli.files import ONE_JOB, read_until, write_model, write_module

WORK = """
    @workers.worker("work")
    def work(n: int):
        print("chatter")
        return {"double": 2 * n}
"""


def test_steps_go_to_standard_error_and_only_the_variables_to_standard_output(flowlane):
    outcome = flowlane("run", write_model("p.bpmn", ONE_JOB), "--workers", write_module(WORK), "--var", "n=21")
    assert json.loads(outcome.out) == {"n": 21, "double": 42}
    assert outcome.err.index("n = 21") < outcome.err.index("▸ task  service task") < outcome.err.index("double = 42")
    assert "chatter" in outcome.err


def test_auto_complete_does_jobs_listeners_and_user_tasks_but_leaves_handlers_their_own(flowlane):
    body = """
        <startEvent id="s"/> <job id="a" type="nobody"/> <job id="b" type="work"/>
        <userTask id="u"><zeebe:userTask/><zeebe:taskListeners>
            <zeebe:taskListener eventType="creating" type="hello"/>
            <zeebe:taskListener eventType="completing" type="bye"/>
        </zeebe:taskListeners></userTask>
        <adHocSubProcess id="h"><zeebe:taskDefinition type="agent"/><task id="tool"/></adHocSubProcess>
        s -> a -> b -> u -> h
    """
    arguments = ("--auto-complete", "--workers", write_module(WORK), "--var", "n=1")
    assert flowlane.json("run", write_model("p.bpmn", body), *arguments) == {"n": 1, "double": 2}


def test_auto_complete_follows_called_instances_and_leaves_all_others_alone(flowlane):
    flowlane("deploy", write_model("child.bpmn", ONE_JOB, "child"))
    other = flowlane.json("start", "child")["key"]
    body = '<startEvent id="s"/><callActivity id="c"><zeebe:calledElement processId="child"/></callActivity>\ns -> c'
    outcome = flowlane("run", write_model("p.bpmn", body), "child.bpmn", "--auto-complete")
    assert outcome.err.index("▸ c  call activity") < outcome.err.index("▸ child  process") < outcome.err.index("auto-")
    assert [each["key"] for each in flowlane.json("instances", "--state", "active")] == [other]


def test_auto_complete_gives_up_on_a_loop_that_nothing_ends(flowlane):
    body = """
        <startEvent id="s"/> <job id="poll" type="poll"/> <exclusiveGateway id="g" default="g_poll"/> <endEvent id="e"/>
        s -> poll -> g -> poll
        g -> e if =ready = true
    """
    arguments = ("run", write_model("p.bpmn", body), "--auto-complete", "--db", ":memory:")
    assert "cannot end it" in flowlane.refusal(*arguments)
    assert flowlane.json(*arguments, "--var", "ready=true") == {"ready": True}


def test_an_incident_ends_it_with_the_diagnosis_and_it_can_be_resumed(flowlane):
    arguments = ("run", "order.bpmn", "--auto-complete", "--business-id", "A", "--db", "my shop.db")
    error = flowlane.refusal(*arguments)
    [incident] = flowlane.json("incidents", "--db", "my shop.db")
    assert f"flowlane resolve --db 'my shop.db' {incident['key']}" in error
    for command in (
        ("set", incident["instance_key"], "orderId=A"),
        ("resolve", incident["key"]),
        ("publish", "paid", "A"),
    ):
        flowlane(*command, "--db", "my shop.db")
    assert flowlane.json(*arguments) == {"orderId": "A"}


def test_a_timeout_tells_the_wait_and_keeps_the_instance(flowlane):
    error = flowlane.refusal("run", "order.bpmn", "--timeout", "0")
    assert "waiting for a worker of type reserve" in error
    assert [each["state"] for each in flowlane.json("instances")] == ["ACTIVE"]


def test_among_several_processes_it_asks_which(flowlane):
    write_model("p.bpmn", '<startEvent id="s"/>')
    assert "--process which to start: order, p" in flowlane.refusal("run", ".", status=2)
    assert flowlane.json("run", ".", "--process", "p") == {}


def test_handlers_of_a_named_engine_keep_its_values_and_middleware_and_can_call_it(flowlane):
    write_module("""
        async def stamp(job, call_next):
            return {**await call_next(job), "stamped": True}

        engine = flowlane.Engine("unused.db", middleware=[stamp])
        engine.provide(complex, 2j)

        @engine.worker("work")
        async def work(job: flowlane.Job, given: complex):
            return {"state": (await engine.query.instance(job.instance_key)).state, "given": given.imag}
    """)
    variables = flowlane.json("run", write_model("p.bpmn", ONE_JOB), "--workers", "tasks:engine")
    assert variables == {"state": "ACTIVE", "given": 2, "stamped": True}
    assert not Path("unused.db").exists()


def test_handlers_of_a_named_blocking_engine_can_call_it(flowlane):
    write_module("""
        engine = flowlane.BlockingEngine("unused.db")

        @engine.worker("work")
        def work(job: flowlane.Job):
            return {"state": engine.query.instance(job.instance_key).state}
    """)
    assert flowlane.json("run", write_model("p.bpmn", ONE_JOB), "--workers", "tasks.py:engine") == {"state": "ACTIVE"}
    assert not Path("unused.db").exists()


def test_a_publish_from_another_process_reaches_a_waiting_run(flowlane, spawn):
    run = spawn("run", "order.bpmn", "--auto-complete", "--var", "orderId=A 1")
    read_until(run.stderr, "$ flowlane publish paid 'A 1'")
    assert "Received by instance" in flowlane("publish", "paid", "A 1", "--var", "amount=9.5").out
    assert json.loads(run.communicate()[0]) == {"orderId": "A 1", "amount": 9.5}
    assert run.returncode == 0


def test_ctrl_c_stops_a_run_and_keeps_its_instance(flowlane, spawn):
    run = spawn("run", "order.bpmn")
    read_until(run.stderr, "$ flowlane complete")
    run.send_signal(signal.SIGINT)
    out, error = run.communicate()
    [instance] = flowlane.json("instances", "--state", "active")
    assert (run.returncode, out) == (1, "")
    assert error == f"error: stopped. Instance {instance['key']} is kept, and goes on under `flowlane work`\n"


def test_sigterm_lets_a_handler_finish(flowlane, spawn):
    workers = write_module("""
        import asyncio, os

        @workers.worker("work")
        async def work():
            print("begun", flush=True)
            while not os.path.exists("go"):
                await asyncio.sleep(0.01)
    """)
    flowlane("deploy", write_model("p.bpmn", ONE_JOB))
    flowlane("start", "p")
    work = spawn("work", "--workers", workers, "--grace", "100s", "--json")
    read_until(work.stderr, "begun")
    work.terminate()
    read_until(work.stderr, "Stopping")
    Path("go").touch()
    assert json.loads(work.communicate()[0])["outcome"] == "COMPLETED"
    assert work.returncode == 0
    assert [each["state"] for each in flowlane.json("instances")] == ["COMPLETED"]


def test_work_reports_each_job_without_its_values(flowlane):
    workers = write_module("""
        @workers.worker("work")
        async def work(secret: str):
            if secret == "hunter2":
                raise ValueError(secret)
    """)
    flowlane("deploy", write_model("p.bpmn", ONE_JOB))
    for secret in ("hunter2", "other"):
        flowlane("start", "p", "--var", f"secret={secret}")
    error = flowlane("work", "--workers", workers, "--until-idle").err
    assert "✗ work: ValueError" in error
    assert "✓ work" in error
    assert "hunter2" not in error


@pytest.mark.parametrize(
    ("code", "reference", "status", "complaint"),
    [
        ("", "nowhere:workers", 1, "neither in"),
        ("", "nowhere.py:workers", 1, "does not exist"),
        ("", "tasks:worker", 1, "Try tasks:workers"),
        ("", "tasks:flowlane", 1, "of type module"),
        ("", ":workers", 2, "takes module:name"),
        ("more = flowlane.Workers()", "tasks", 2, "Try tasks:workers or tasks:more"),
        ("def broken(:", "tasks:workers", 1, "tasks.py:3: def broken(:"),
        ("import no_such_library", "tasks:workers", 1, "tasks.py:3: import no_such_library"),
        ("raise SystemExit(0)", "tasks:workers", 1, "SystemExit"),
        ("workers.worker('a', concurrency=0)", "tasks:workers", 1, "tasks.py:3: workers.worker"),
    ],
)
def test_a_broken_workers_module_is_explained_before_anything_is_created(flowlane, code, reference, status, complaint):
    write_module(code)
    assert complaint in flowlane.refusal("run", "order.bpmn", "--workers", reference, status=status)
    assert not Path("flowlane.db").exists()
