import json
from pathlib import Path

import httpx
import pytest

from tests.models import bpmn, process
from tests.runtime.connectors.templates import task
from tests.server.test_webhooks import SECRET, SIGNED, catching, hook, signature

EVENTS = '<message id="m" name="placed"/><signal id="g" name="go"/>'


def write(model):
    Path("a.bpmn").write_bytes(bpmn(model))


def test_a_model_with_connectors_runs_with_no_python(flowlane, spawn, monkeypatch):
    monkeypatch.setenv("FLOWLANE_SECRET_HOOK", SECRET)
    settings = hook(
        SIGNED, {"synchronousResponse": "true", "inbound.responseBodyExpression": "=correlation.variables.result"}
    )
    calling = task("io.camunda:http-json:1", {"url": "=event.request.params.url"})
    write(process(f'<startEvent id="s">{settings}</startEvent>{calling}\ns -> task'))
    serve = spawn(
        "serve",
        "--port",
        0,
        "--no-grpc",
        "--json",
        "--connectors",
        "http,webhook,mail,message",
        "--connector-host",
        "127.0.0.1",
    )
    url = json.loads(serve.stdout.readline())["url"]
    flowlane("deploy", "a.bpmn")
    with httpx.Client(base_url=url, trust_env=False, headers={"x-proof": signature(b"").hex()}) as client:
        assert client.post("/inbound/paid", params={"url": f"{url}/health"}).json()["body"] == {"status": "UP"}
        assert client.post("/inbound/paid", params={"url": url.replace("127.0.0.1", "localhost")}).status_code == 409
    assert "--connector-host" in flowlane.json("incidents")[0]["message"]


def test_no_host_is_allowed_until_it_is_named(flowlane):
    write(process(f'<startEvent id="s"/>{task("io.camunda:http-json:1", {"url": "http://127.0.0.1:1"})}\ns -> task'))
    assert "--connectors http" in flowlane.refusal("run", "a.bpmn", "--timeout", "0.3")
    assert "--connector-host" in flowlane.refusal("run", "a.bpmn", "--connectors", "http")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--connectors", "webhook"], "flowlane serve"),
        (["--connectors", "http,mial"], "'mail'"),
        (["--connector-host", "a"], "needs --connectors"),
        (["--connectors", "http", "--connector-host", "http://a"], "written like"),
    ],
)
def test_wrong_usage(flowlane, words, cause):
    assert cause in flowlane.refusal("run", "order.bpmn", *words, status=2)
    assert not Path("flowlane.db").exists()


def test_lint_and_run_name_the_webhook(flowlane):
    write(catching())
    assert "--connectors webhook" in flowlane("lint", "a.bpmn").out
    assert "--connectors" not in flowlane("lint", "a.bpmn", "--connectors", "webhook").out
    told = flowlane.refusal("run", "a.bpmn", "--var", "id=1", "--timeout", "0.3")
    assert "POST /inbound/paid" in told and "flowlane serve --connectors webhook" in told


def test_lint_with_connectors_alone_does_not_judge_the_applications_jobs(flowlane):
    jobs = '<job id="own" type="sync-connector"/><job id="mail" type="io.camunda:email:1"/>'
    write(process(f'<startEvent id="s"/>{jobs}\ns -> own -> mail'))
    [finding] = json.loads(flowlane("lint", "a.bpmn", "--connectors", "http", "--json").out)
    assert (finding["element_id"], finding["rule"]) == ("mail", "connector-without-worker")
    assert json.loads(flowlane("lint", "a.bpmn", "--connectors", "mail", "--json").out) == []


def test_run_says_how_to_trigger_a_process_and_waits(flowlane, spawn):
    starts = '<startEvent id="a"><messageEventDefinition messageRef="m"/></startEvent>'
    write(EVENTS + process(starts + '<startEvent id="b"><signalEventDefinition signalRef="g"/></startEvent>'))
    assert "time is up" in flowlane.refusal("run", "a.bpmn", "--timeout", "0.1")
    assert "--var" in flowlane.refusal("run", "a.bpmn", "--var", "a=1", status=2)
    assert "in memory" in flowlane.refusal("run", "a.bpmn", "--db", ":memory:")
    run = spawn("run", "a.bpmn")
    told = "".join(run.stderr.readline() for _ in range(5))
    assert "$ flowlane publish placed" in told and "$ flowlane signal go" in told
    flowlane("publish", "placed", "--var", "n=1")
    assert (json.loads(run.communicate(timeout=60)[0]), run.returncode) == ({"n": 1}, 0)


def test_run_waits_for_a_timer_start(flowlane):
    timer = "<timerEventDefinition><timeCycle>R1/PT0.2S</timeCycle></timerEventDefinition>"
    write(process(f'<startEvent id="a">{timer}</startEvent>'))
    assert flowlane.json("run", "a.bpmn", "--db", ":memory:") == {}
