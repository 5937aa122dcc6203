"""Deploying, evaluating decisions, and what the server says about itself."""

from collections.abc import Iterable, Iterator
from typing import Any

from flowlane import Resource, views
from flowlane.server.conventions import GATEWAY_VERSION, TENANT, check_tenants, invalid
from flowlane.server.grpc.call import Fields, GrpcCall, Rpcs, variables_in
from flowlane.server.grpc.schema import Message
from flowlane.server.operations import decisions_of
from flowlane.server.rest.call import json_text

rpcs = Rpcs()


@rpcs.add("Topology", adds_work=False)
async def topology(call: GrpcCall, request: Message) -> Fields:
    call.engine.now()  # raises unless the engine is open
    address = {"host": call.gateway.settings.host, "port": call.gateway.port}
    # A partition that states no role and no health is a healthy leader.
    broker = address | {"version": GATEWAY_VERSION, "partitions": [{"partitionId": 1}]}
    sizes = dict.fromkeys(("clusterSize", "partitionsCount", "replicationFactor"), 1)
    return {"brokers": [broker], "gatewayVersion": GATEWAY_VERSION, **sizes}


@rpcs.add("DeployResource")
async def deploy(call: GrpcCall, request: Message) -> Fields:
    check_tenants([request.tenantId])
    if not request.resources:
        raise invalid("there is nothing to deploy. Send at least one resource")
    resources = [Resource(each.name, each.content) for each in request.resources]
    deployment = await call.engine.deploy(*resources, timezone=call.gateway.settings.timezone)
    entries = [{kind: entry | {"tenantId": TENANT}} for kind, entry in _entries(deployment)]
    return {"key": deployment.key, "deployments": entries, "tenantId": TENANT}


@rpcs.add("DeleteResource")
async def delete(call: GrpcCall, request: Message) -> None:
    await call.engine.delete_definition(request.resourceKey)


@rpcs.add("EvaluateDecision")
async def evaluate_decision(call: GrpcCall, request: Message) -> Fields:
    check_tenants([request.tenantId])
    if not request.decisionId and request.decisionKey <= 0:
        raise invalid("give either decisionId or decisionKey")
    variables = variables_in(request.variables)
    result = await call.engine.evaluate_decision(request.decisionId or request.decisionKey, variables)
    called, known = result.definition, await decisions_of(call.engine, result)
    return {
        **_decision(called.decision_id, called.name, called.key, called.version, result.output),
        "decisionInstanceKey": result.key,
        "decisionRequirementsId": called.graph_id,
        "decisionRequirementsKey": called.graph_key,
        "failedDecisionId": result.failed_decision_id,
        "failureMessage": result.failure,
        "evaluatedDecisions": [
            {
                **_decision(step.decision_id, step.name, *known[step.decision_id], step.output),
                "decisionType": step.kind,
                "evaluatedInputs": _cells(step.inputs),
                "matchedRules": [
                    {"ruleId": rule.id, "ruleIndex": rule.index, "evaluatedOutputs": _cells(rule.outputs)}
                    for rule in step.matched_rules
                ],
            }
            for step in result.decisions
        ],
    }


def _decision(id: str, name: str | None, key: int, version: int, output: Any) -> Fields:
    identity = {"decisionId": id, "decisionName": name, "decisionKey": key, "decisionVersion": version}
    return identity | {"decisionOutput": json_text(output), "tenantId": TENANT}


def _cells(cells: Iterable[Any]) -> list[Fields]:
    return [{"id": cell.id, "name": cell.name, "value": json_text(cell.value)} for cell in cells]


def _entries(deployment: views.Deployment) -> Iterator[tuple[str, Fields]]:
    """Clients expect a decision before its graph."""
    for process in deployment.processes:
        names = {"bpmnProcessId": process.process_id, "resourceName": process.resource_name}
        yield "process", {**names, "processDefinitionKey": process.key, "version": process.version}
    for decision in deployment.decisions:
        names = {"dmnDecisionId": decision.decision_id, "dmnDecisionName": decision.name or ""}
        owner = {"dmnDecisionRequirementsId": decision.graph_id, "decisionRequirementsKey": decision.graph_key}
        yield "decision", {**names, **owner, "decisionKey": decision.key, "version": decision.version}
    for graph in deployment.decision_graphs:
        names = {"dmnDecisionRequirementsId": graph.graph_id, "dmnDecisionRequirementsName": graph.name or ""}
        numbers = {"decisionRequirementsKey": graph.key, "version": graph.version}
        yield "decisionRequirements", {**names, **numbers, "resourceName": graph.resource_name}
    for form in deployment.forms:
        names = {"formId": form.form_id, "resourceName": form.resource_name}
        yield "form", {**names, "formKey": form.key, "version": form.version}
