"""What an evaluation reports. Every value is JSON, and an id or name that the model leaves out is empty."""

from typing import Any

from msgspec import Struct


class EvaluatedInput(Struct, frozen=True):
    """An input column of a table. `name` is its label, or else the start of its expression."""

    id: str
    name: str
    value: Any


class EvaluatedOutput(Struct, frozen=True):
    """An output cell of a rule that matched. `name` is its column's label, or else the column's name."""

    id: str
    name: str
    value: Any


class MatchedRule(Struct, frozen=True):
    """`index` is the rule's row in its table, from 1."""

    id: str
    index: int
    outputs: list[EvaluatedOutput]


class EvaluatedDecision(Struct, frozen=True):
    """Only a decision table has inputs and matched rules. One that failed keeps those it had found by then."""

    decision_id: str
    name: str
    kind: str
    output: Any
    inputs: list[EvaluatedInput]
    matched_rules: list[MatchedRule]


class Evaluation(Struct, frozen=True):
    """`decisions` is in order of evaluation, so it ends with the called decision or with the one that failed."""

    output: Any
    failure: str | None
    failed_decision_id: str | None
    decisions: list[EvaluatedDecision]
