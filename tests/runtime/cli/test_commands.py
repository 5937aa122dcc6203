import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

import flowlane as library
from flowlane import BlockingEngine
from tests.runtime.cli.files import ONE_JOB, ORDER, read_until, write_model, write_module


@pytest.fixture
def on_each_database(database, monkeypatch, flowlane):
    monkeypatch.setenv("FLOWLANE_DB", database)


def waiting_order(flowlane, order_id):
    key = int(flowlane("start", "order", "--var", f"orderId={order_id}", "--business-id", order_id).out)
    flowlane("complete", flowlane.json("show", key)["jobs"][0]["key"])
    return key


def test_an_order_from_deployment_to_erasure(flowlane, on_each_database):
    assert flowlane("deploy", "order.bpmn").out.split()[5:8] == ["process", "order", "1"]
    assert "Nothing has changed" in flowlane("deploy", "order.bpmn").err
    key = waiting_order(flowlane, "ORD-1")
    assert flowlane("start", "order", "--business-id", "ORD-1").out == f"{key}\n"
    assert flowlane.json("why", "--business-id", "ORD-1")["findings"][0]["code"] == "WAITING_FOR_MESSAGE"
    assert "1 active, 0 ended" in flowlane("stats").out
    assert "still active" in flowlane.refusal("delete", key)

    assert flowlane.json("publish", "paid", "ORD-1", "--id", "m1")["instance_keys"] == [key]
    assert flowlane.refusal("publish", "paid", "ORD-1", "--id", "m1")
    assert flowlane("instances").out.splitlines()[1].split()[:5] == [str(key), "order", "1", "COMPLETED", "ORD-1"]
    received = flowlane("events", key, "--type", "message", "--json").out
    assert [json.loads(line)["type"] for line in received.splitlines()] == ["MESSAGE.RECEIVED"]

    assert flowlane.json("prune", "--older-than", "1d")["instances"] == 0
    assert "Would prune 1 instance, 0 messages" in flowlane("prune", "--older-than", "0", "--dry-run").out
    assert flowlane.json("delete", key) == {"deleted": [key], "failed": []}
    assert flowlane.json("delete", "--messages", "ORD-1") == {"messages": 1}
    assert flowlane.json("compact")["bytes"] > 0
    assert flowlane.json("instances") == []


def test_publish_says_why_nothing_took_the_message(flowlane):
    flowlane("deploy", "order.bpmn")
    waiting_order(flowlane, "ORD-1")
    outcome = flowlane("publish", "paid", "ord-1", "--ttl", "0", "--json")
    assert json.loads(outcome.out)["instance_keys"] == []
    assert "KEY_MISMATCH" in outcome.err
    assert "$ flowlane publish paid ORD-1" in outcome.err
    assert "KEY_MISMATCH" in flowlane("why", "--message", "paid", "--correlation-key", "ord-1").out


@pytest.mark.parametrize(
    ("text", "seconds"), [("90", 90), ("1h30m", 5400), ("2 d 5 min", 173_100), ("P1DT1M", 86_460), ("1.5h", 5400)]
)
def test_durations_as_people_type_them(flowlane, text, seconds):
    flowlane("deploy", "order.bpmn")
    until = datetime.fromisoformat(flowlane.json("publish", "paid", "A", "--ttl", text)["buffered_until"])
    with BlockingEngine("flowlane.db") as engine:
        [message] = engine.query.messages()
    assert (until - message.published_at).total_seconds() == seconds
    assert until.tzinfo == UTC


def test_show_draws_scopes_with_shadowing_and_writers(flowlane):
    body = """
        <startEvent id="s"/>
        <subProcess id="sub"><zeebe:ioMapping><zeebe:input source="=x + 1" target="x"/></zeebe:ioMapping>
            <startEvent id="in"/> <userTask id="u"><zeebe:userTask/></userTask>
            in -> u
        </subProcess>
        s -> sub
    """
    flowlane("deploy", write_model("p.bpmn", body))
    key = flowlane.json("start", "p", "--var", "x=1")["key"]
    shown = flowlane.json("show", key)
    inner, task = shown["scopes"]["children"][0]["key"], shown["user_tasks"][0]["key"]
    _, outer_x, branch, inner_x, _, wait = flowlane("show", key).out.split("\n\n")[1].splitlines()
    assert outer_x.startswith("│  x = 1  by start at p, ") and outer_x.endswith(f"shadowed in scope {inner}")
    assert branch == f"└─ sub  sub-process · scope {inner}"
    assert "x = 2  by mapping at sub, " in inner_x and inner_x.endswith(f"shadows scope {key}")
    assert wait.endswith(f"user task {task}: unassigned")

    flowlane("set", inner, "x=3", "y=4")
    flowlane("set", inner, "--local", "--var", "z=5")
    flowlane("complete", task)
    assert [each["value"] for each in flowlane.json("show", key, "--variable", "x")] == [1, 2, 3]
    assert "by API at sub" in flowlane("show", key, "--variable", "x").out
    assert {each["name"]: each["value"] for each in flowlane.json("show", key)["scopes"]["variables"]} == {
        "x": 1,
        "y": 4,
    }


def test_one_command_resolves_all_incidents_of_a_job_type_after_an_outage(flowlane):
    body = """
        <startEvent id="s"/>
        <job id="each" type="work" retries="1"><multiInstanceLoopCharacteristics>
            <zeebe:loopCharacteristics inputCollection="=for i in 1..300 return i"/>
        </multiInstanceLoopCharacteristics></job>
        <job id="other" type="other" retries="1"/>
        s -> each
        s -> other
    """
    failing = """
        @workers.worker("work")
        @workers.worker("other")
        async def fail():
            raise flowlane.JobFailure("the bank is down")
    """
    flowlane("deploy", write_model("p.bpmn", body))
    key = flowlane.json("start", "p")["key"]
    flowlane("work", "--workers", write_module(failing), "--until-idle", "--quiet")
    assert "the bank is down" in flowlane("incidents", "--limit", "1").out
    assert "and 253 more" in flowlane("show", key).out

    assert "Would resolve 300 incidents" in flowlane("resolve", "--all", "--job-type", "work", "--dry-run").out
    assert flowlane.json("stats")["open_incidents"] == 301
    assert flowlane("resolve", "--all", "--job-type", "work", "--retries", "7").out == "✓ Resolved 300 incidents.\n"
    [left] = flowlane.json("incidents")
    assert flowlane.json("resolve", key) == {"resolved": [left["key"]], "failed": []}
    assert {(job["type"], job["retries"]) for job in flowlane.json("show", key)["jobs"]} == {("work", 7), ("other", 3)}


def test_an_incident_that_comes_straight_back_is_not_called_resolved(flowlane):
    flowlane("run", "order.bpmn", "--auto-complete", status=1)
    [incident] = flowlane.json("incidents")
    error = flowlane.refusal("resolve", incident["key"])
    [again] = flowlane.json("incidents")
    assert f"incident {incident['key']} came back at once, as incident {again['key']}" in error


def test_cancel_does_what_it_can_and_fails_for_the_rest(flowlane):
    flowlane("deploy", "order.bpmn")
    key = flowlane.json("start", "order")["key"]
    outcome = flowlane.json("cancel", 404, key, status=1)
    assert (outcome["cancelled"], [each["key"] for each in outcome["failed"]]) == ([key], [404])
    assert flowlane.json("instances")[0]["state"] == "TERMINATED"


def test_migrate_one_or_all_of_a_version_after_a_dry_run(flowlane):
    def versions():
        return [each["version"] for each in flowlane.json("instances")]

    flowlane("deploy", "order.bpmn")
    first, *_ = (waiting_order(flowlane, name) for name in "ABC")
    flowlane("deploy", write_model("order.bpmn", ORDER.replace("payment", "money"), "order"))
    every = ("migrate", "--all", "--process", "order", "--from-version", 1)
    error = flowlane.refusal(*every)
    assert "payment" in error and "The same goes for 2 more" in error

    plan = flowlane(*every, "--map", "payment=money", "--dry-run").out
    assert plan.startswith("Would migrate 3 instances from version 1 of order to version 2.\n  payment → money")
    assert versions() == [1, 1, 1]
    assert flowlane.json("migrate", first, "--version", 2, "--map", "payment=money")["migrated"][0]["version"] == 2
    assert versions() == [2, 1, 1]
    flowlane(*every, "--map", "payment=money")
    assert versions() == [2, 2, 2]


def test_a_backup_is_a_database(flowlane):
    flowlane("deploy", "order.bpmn")
    flowlane("start", "order")
    assert flowlane.json("backup", "copy.db") == {"path": "copy.db", "bytes": Path("copy.db").stat().st_size}
    assert flowlane.json("instances", "--db", "copy.db") == flowlane.json("instances")


def test_a_signal_reaches_an_instance_whose_events_are_followed_to_its_end(flowlane, spawn):
    catch = '<intermediateCatchEvent id="w"><signalEventDefinition signalRef="go"/></intermediateCatchEvent>'
    flowlane("deploy", write_model("p.bpmn", f'<startEvent id="s"/>{catch}\ns -> w'))
    key = flowlane.json("start", "p")["key"]
    events = spawn("events", key, "--follow")
    read_until(events.stdout, "SUBSCRIPTION.OPENED")
    assert flowlane.json("signal", "go")["instance_keys"] == [key]
    assert "SIGNAL.RECEIVED" in events.stdout.read()
    assert events.wait() == 0


def test_lint_fails_on_errors_and_if_strict_on_warnings(flowlane):
    [finding] = flowlane.json("lint", "order.bpmn")
    assert list(finding) == ["rule", "severity", "file", "line", "element_id", "message"]
    assert (finding["rule"], finding["element_id"]) == ("wait-without-timer", "payment")
    assert flowlane("lint", "order.bpmn", "--strict", status=1).out.startswith("order.bpmn:5: warning: ")
    assert "job-without-handler" in flowlane("lint", "order.bpmn", "--workers", write_module("")).out

    Path("models").mkdir()
    write_model("models/fine.bpmn", ONE_JOB)
    assert flowlane.json("lint", "models") == []
    Path("models/bad.dmn").write_text("\n\n<definitions")
    [fault] = flowlane.json("lint", "models", status=1)
    assert (fault["file"], fault["line"], fault["severity"]) == (str(Path("models/bad.dmn")), 3, "error")
    assert not Path("flowlane.db").exists()


def test_lint_as_a_function_takes_resources_and_an_engine(flowlane):
    resource = library.Resource("a.bpmn", Path("order.bpmn").read_bytes())
    findings = library.lint(resource, workers=library.Engine(":memory:"))
    assert [(each.file, each.rule) for each in findings] == [
        ("a.bpmn", "job-without-handler"),
        ("a.bpmn", "wait-without-timer"),
    ]


def test_feel_prints_json_and_explains_a_null(flowlane):
    assert flowlane("feel", "=sum([1, 2]) * n", "--var", "n=2").out == "6\n"
    assert flowlane("feel", "-high + 1", "--var", "high=3").out == "-2\n"
    assert flowlane("feel", "[1..5]", "--test", "7").out == "false\n"
    outcome = flowlane("feel", "orderID", "--var", "orderId=A")
    assert (outcome.out, outcome.err) == ("null\n", "warning: no variable `orderID`; there is `orderId`\n")


def test_a_time_zone_is_deployed_or_refused(flowlane):
    [definition] = flowlane.json("deploy", "order.bpmn", "--timezone", "Europe/Berlin")["processes"]
    assert definition["timezone"] == "Europe/Berlin"
    for command in (["deploy", "order.bpmn"], ["run", "order.bpmn"], ["serve", "--port", 0, "--no-grpc"]):
        assert "'Europe/Berlin'" in flowlane.refusal(*command, "--timezone", "Europe/Berlim")
