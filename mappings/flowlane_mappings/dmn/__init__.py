"""DMN: `read_decisions` compiles a file once, and the graph that it gives evaluates the file's decisions."""

from flowlane_mappings.dmn.graph import Decision, DecisionGraph
from flowlane_mappings.dmn.reader import read_decisions
from flowlane_mappings.dmn.results import EvaluatedDecision, EvaluatedInput, EvaluatedOutput, Evaluation, MatchedRule
from flowlane_mappings.dmn.source import DmnError

__all__ = [
    "Decision",
    "DecisionGraph",
    "DmnError",
    "EvaluatedDecision",
    "EvaluatedInput",
    "EvaluatedOutput",
    "Evaluation",
    "MatchedRule",
    "read_decisions",
]
