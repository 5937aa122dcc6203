"""Lint and deployments name each part of a model that deploys but does not run."""

import pytest

from flowlane import Engine, Resource, Workers, lint
from tests.bpmn import snippets as s

pytestmark = pytest.mark.anyio

INBOUND = '<zeebe:properties><zeebe:property name="inbound.type" value="io.camunda:webhook:1"/></zeebe:properties>'
RESULT = '<zeebe:taskHeaders><zeebe:header key="resultExpression" value="={a: camunda.vars.a}"/></zeebe:taskHeaders>'
PARTS = [
    ("inbound-connector", s.job("x", INBOUND, s.each())),
    ("connector-without-worker", s.job("x", type="io.camunda:slack:1")),
    ("ignored-extension", s.job("x", "<zeebe:linkedResources/>")),
    ("ignored-extension", s.job("x", "<zeebe:ioMappings/>")),
    ("cluster-value", s.job("x", s.mappings({"region": "=upper case(camunda.vars.env.region)"}))),
    ("cluster-value", s.job("x", retries="=camunda.secrets.RETRIES")),
    ("cluster-value", s.job("x", RESULT)),
    ("message-never-sent", s.element("sendTask", "x", '<zeebe:publishMessage correlationKey="=a"/>')),
]


@pytest.mark.parametrize(("rule", "part"), PARTS, ids=[rule for rule, _ in PARTS])
async def test_deploying_logs_what_lint_finds(rule, part, caplog):
    file = Resource("p.bpmn", s.model(part, "start -> x"))
    [finding] = lint(file)
    assert (finding.rule, finding.element_id) == (rule, "x")
    async with Engine(":memory:") as engine:
        await engine.deploy(file)
    assert caplog.messages == [str(finding)]


async def test_a_connector_with_a_worker_and_a_variable_named_camunda_are_no_findings(caplog):
    task = s.job("x", s.mappings({"camunda": "={vars: 1}", "a": "=camunda.vars"}), type="io.camunda:slack:1")
    file, engine = Resource("p.bpmn", s.model(task, "start -> x")), Engine(":memory:")
    engine.worker("io.camunda:slack:1")(lambda: None)
    async with engine:
        await engine.deploy(file)
    assert (caplog.messages, lint(file, workers=engine)) == ([], [])


def test_a_missing_worker_for_the_rest_connector_is_told_how_to_turn_it_on():
    file = Resource("p.bpmn", s.model(s.job("x", type="io.camunda:http-json:1"), "start -> x"))
    [finding] = lint(file, workers=Workers())
    assert ("http_connector" in finding.message, lint(file)) == (True, [])
