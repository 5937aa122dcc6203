import re
import socket
from pathlib import Path

import httpx

KEY, OTHER = "k" * 43, "o" * 43


def test_throttle_sets_and_lists(flowlane):
    flowlane("deploy", "order.bpmn")
    assert "No job type" in flowlane("throttle").err
    assert "5 in 1 min" in flowlane("throttle", "call", "--rate", 5, "--per", "1m", "--concurrency", 2).out
    flowlane("throttle", "call", "--pause")
    [listed] = flowlane.json("throttle")
    assert [listed[name] for name in ("job_type", "rate", "per", "concurrency", "paused")] == ["call", 5, 60, 2, True]
    assert flowlane.json("throttle", "call", "--lift", "--resume") == []
    for wrong in (
        ["--rate", 1],
        ["call", "--per", "1s"],
        ["call", "--pause", "--resume"],
        ["call", "--rate", 1, "--lift"],
    ):
        flowlane.refusal("throttle", *wrong, status=2)


def test_suspend_and_resume(flowlane):
    flowlane("deploy", "order.bpmn")
    key = flowlane.json("start", "order", "--var", "orderId=A")["key"]
    flowlane("suspend", key)
    assert all("suspended" in flowlane(*each).out for each in (["instances"], ["show", key], ["why", key]))
    flowlane("resume", key)
    assert "is not suspended" in flowlane("resume", key, status=1).err


def test_the_keys_come_from_the_environment_or_from_the_workers_engine(flowlane, monkeypatch):
    flowlane("deploy", "order.bpmn")
    key = flowlane.json("start", "order", "--var", "orderId=A", "--var", "ssn=078-05-1120")["key"]
    monkeypatch.setenv("FLOWLANE_ENCRYPTION_KEYS", f"{KEY}, {OTHER}")
    assert flowlane.json("reencrypt")["values"] == 3
    flowlane("compact")
    assert "078-05-1120" in flowlane("show", key).out
    assert b"078-05-1120" not in Path("flowlane.db").read_bytes()
    monkeypatch.setenv("FLOWLANE_ENCRYPTION_KEYS", "hunter2")
    assert "hunter2" not in flowlane.refusal("instances")
    monkeypatch.delenv("FLOWLANE_ENCRYPTION_KEYS")
    assert "FLOWLANE_ENCRYPTION_KEYS" in flowlane.refusal("instances")
    Path("app.py").write_text(f"from flowlane import Engine\nengine = Engine('x.db', encryption_keys=[{KEY!r}])")
    flowlane("work", "--workers", "app:engine", "--until-idle")


def test_work_serves_metrics_and_probes(flowlane, spawn):
    flowlane("deploy", "order.bpmn")
    flowlane("start", "order", "--var", "orderId=A")
    work = spawn("work", "--metrics-port", 0)
    url = re.fullmatch(r"Metrics at (.*)/metrics\n", work.stderr.readline())[1]
    with httpx.Client(base_url=url, trust_env=False, verify=False) as client:
        assert "flowlane_active_instances 1.0" in client.get("/metrics").text
        assert [client.get(path).status_code for path in ("/health", "/ready", "/v2/topology")] == [200, 200, 404]
    work.terminate()
    assert work.wait(30) == 0
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --metrics-port" in flowlane.refusal("work", "--metrics-port", taken.getsockname()[1])
