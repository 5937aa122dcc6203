"""Collects what an evaluation reports, as JSON."""

from typing import Any

from flowlane_mappings.dmn.results import EvaluatedDecision, EvaluatedInput, EvaluatedOutput, MatchedRule
from flowlane_mappings.feel import FeelError, FeelLimits, to_json

_BYTES_PER_RECORD = 32
_BYTES_PER_SCALAR = 2


class Report:
    """It is stored whole, so it counts as one value: a thousand cells that repeat a large one must not multiply it."""

    __slots__ = ("_bytes_left", "_inputs", "_limits", "_rules", "decisions")

    def __init__(self, limits: FeelLimits) -> None:
        self._limits = limits
        self._bytes_left = limits.value_bytes
        self._inputs: list[EvaluatedInput] = []
        self._rules: list[MatchedRule] = []
        self.decisions: list[EvaluatedDecision] = []

    def add_input(self, input_id: str, name: str, value: Any) -> None:
        self._inputs.append(EvaluatedInput(input_id, name, self.json(value, len(input_id) + len(name))))

    def output(self, output_id: str, name: str, value: Any) -> EvaluatedOutput:
        return EvaluatedOutput(output_id, name, self.json(value, len(output_id) + len(name)))

    def add_rule(self, rule: MatchedRule) -> None:
        self._rules.append(rule)

    def end_decision(self, decision_id: str, name: str, kind: str, output: Any) -> None:
        """The inputs and rules added since the last call belong to this decision."""
        self.decisions.append(EvaluatedDecision(decision_id, name, kind, output, self._inputs, self._rules))
        self._inputs, self._rules = [], []

    def json(self, value: Any, label_length: int = 0) -> Any:
        converted = to_json(value, self._limits)
        self._bytes_left -= _BYTES_PER_RECORD + label_length + _size(converted)
        if self._bytes_left < 0:
            raise FeelError(
                f"The inputs and results to report are larger than {self._limits.value_bytes:,} bytes together "
                "(the limit `evaluation_value_bytes`). Pass less data through the decisions."
            )
        return converted


def _size(json: Any) -> int:
    size, pending = 0, [json]
    while pending:
        value = pending.pop()
        size += _BYTES_PER_SCALAR
        if type(value) is str:
            size += len(value)
        elif type(value) is list:
            pending += value
        elif type(value) is dict:
            pending += value
            pending += value.values()
    return size
