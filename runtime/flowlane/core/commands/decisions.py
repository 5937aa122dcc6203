"""Evaluates a decision outside any instance, and records the evaluation."""

from copy import deepcopy
from typing import Any

from flowlane import views
from flowlane.core.catalog import Kind
from flowlane.core.changes import DecisionRecord
from flowlane.core.commands.deployments import decision_view
from flowlane.core.commands.instances import find_definition
from flowlane.core.context import Context


def evaluate_decision(
    ctx: Context, decision: str | int, variables: dict[str, Any], version: int | None
) -> views.DecisionResult:
    definition = find_definition(ctx, Kind.DECISION, decision, version)
    evaluation = ctx.compiled(definition).evaluate(definition.id, variables, ctx.now)
    key = ctx.next_key()
    ctx.changes.decisions.append(DecisionRecord(key, definition, None, evaluation))
    evaluation = deepcopy(evaluation)  # it may share values with the model's own constants
    return views.DecisionResult(
        key,
        decision_view(ctx.catalog, definition),
        evaluation.output,
        evaluation.failure,
        evaluation.failed_decision_id,
        evaluation.decisions,
    )
