"""Evaluating decisions and expressions, and reading an evaluation back."""

from collections.abc import Mapping
from typing import Any

import msgspec

from flowlane.server.conventions import TENANT, Refusal, invalid
from flowlane.server.operations import decisions_in, decisions_of
from flowlane.server.rest.call import Body, Operations, RestCall, json_text, key_of
from flowlane.server.rest.resources import EVALUATIONS, decision_step

operations = Operations()


class Decision(Body):
    decision_definition_id: str = ""
    decision_definition_key: int = -1
    variables: Any = None


class Expression(Body):
    expression: str
    scope_key: int | None = None
    variables: dict[str, Any] | None = None


@operations.command("POST", "/decision-definitions/evaluation")
async def evaluate_decision(call: RestCall) -> Any:
    body = await call.body(Decision)
    id, key = body.decision_definition_id, body.decision_definition_key
    if bool(id) == (key != -1):
        raise invalid("give either decisionDefinitionId or decisionDefinitionKey")
    result = await call.engine.evaluate_decision(id or key, body.variables)
    called, known = result.definition, await decisions_of(call.engine, result)
    steps = [
        _step_in_full(step, f"{result.key}-{place}", known)
        | {"decisionDefinitionType": step["kind"], "output": json_text(step["output"])}
        for place, step in enumerate(msgspec.to_builtins(result.decisions), 1)
    ]
    return {
        "decisionEvaluationKey": str(result.key),
        "decisionInstanceKey": str(result.key),
        "decisionDefinitionId": called.decision_id,
        "decisionDefinitionKey": str(called.key),
        "decisionDefinitionName": called.name or "",
        "decisionDefinitionVersion": called.version,
        "decisionRequirementsId": called.graph_id,
        "decisionRequirementsKey": str(called.graph_key),
        "evaluatedDecisions": steps,
        "output": json_text(result.output),
        "failedDecisionDefinitionId": result.failed_decision_id,
        "failureMessage": result.failure,
        "tenantId": TENANT,
    }


@operations.add("GET", "/decision-instances/{key}")
async def get_evaluated_decision(call: RestCall) -> Any:
    key, _, index = call.id.partition("-")
    evaluation = await EVALUATIONS.find(call.engine, key_of(key, "the key in the path"))
    steps, place = evaluation["report"]["decisions"], key_of(index or 0, "the index in the path")
    if not 1 <= place <= len(steps):
        raise Refusal("NOT_FOUND", f"the decisions of that evaluation are {key}-1 to {key}-{len(steps)}")
    reply = EVALUATIONS.show(evaluation) | decision_step(evaluation, place)
    if place < len(steps):  # only the last can have failed
        reply |= {"state": "EVALUATED", "evaluationFailure": None}
    return reply | _step_in_full(steps[place - 1], call.id, await decisions_in(call.engine, evaluation["graph_key"]))


@operations.command("POST", "/expression/evaluation")
async def evaluate_expression(call: RestCall) -> Any:
    body, query = await call.body(Expression), call.engine.query
    variables = {} if body.scope_key is None else await query.variables(body.scope_key)
    value, warnings = body.expression, []
    if body.expression.startswith("="):  # as in a model, anything else is plain text
        evaluated = await query.evaluate(body.expression[1:], variables | (body.variables or {}))
        value, warnings = evaluated.value, [{"message": message} for message in evaluated.warnings]
    return {"expression": body.expression, "result": value, "warnings": warnings, "referencedSecrets": []}


def _step_in_full(step: Mapping[str, Any], id: str, known: Mapping[str, tuple[int, int]]) -> dict[str, Any]:
    key, version = known[step["decision_id"]]
    return {
        "decisionEvaluationInstanceKey": id,
        "decisionDefinitionId": step["decision_id"],
        "decisionDefinitionKey": str(key),
        "decisionDefinitionName": step["name"],
        "decisionDefinitionVersion": version,
        "evaluatedInputs": [_cell("input", each) for each in step["inputs"]],
        "matchedRules": [_rule(each) for each in step["matched_rules"]],
        "tenantId": TENANT,
    }


def _rule(rule: Mapping[str, Any]) -> dict[str, Any]:
    identity = {"ruleId": rule["id"], "ruleIndex": rule["index"]}
    return identity | {"evaluatedOutputs": [_cell("output", each) | identity for each in rule["outputs"]]}


def _cell(side: str, cell: Mapping[str, Any]) -> dict[str, Any]:
    return {f"{side}Id": cell["id"], f"{side}Name": cell["name"], f"{side}Value": json_text(cell["value"])}
