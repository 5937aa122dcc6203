"""The result types that the lower packages define."""

from flowlane_bpmn.lint import LintFinding
from flowlane_mappings.dmn.results import EvaluatedDecision, EvaluatedInput, EvaluatedOutput, MatchedRule

__all__ = ["EvaluatedDecision", "EvaluatedInput", "EvaluatedOutput", "LintFinding", "MatchedRule"]
