"""Evaluates a decision outside any instance, and records the evaluation."""

from typing import Any

from flowlane.core.catalog import Definition, Kind
from flowlane.core.changes import DecisionRecord
from flowlane.core.commands.instances import find_definition
from flowlane.core.context import Context


def evaluate_decision(
    ctx: Context, decision: str | int, variables: dict[str, Any], version: int | None
) -> tuple[DecisionRecord, Definition]:
    """Gives the evaluation, and the graph that the decision belongs to."""
    definition = find_definition(ctx, Kind.DECISION, decision, version)
    evaluation = ctx.compiled(definition).evaluate(definition.id, variables, ctx.now)
    record = DecisionRecord(ctx.next_key(), definition, None, evaluation)
    ctx.changes.decisions.append(record)
    in_file = ctx.catalog.of_resource(definition.resource_key)
    return record, next(each for each in in_file if each.kind is Kind.DECISION_GRAPH)
