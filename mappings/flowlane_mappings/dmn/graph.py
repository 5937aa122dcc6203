"""A file's decisions, and the evaluation of one with all that it requires."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from flowlane_mappings.dmn.failures import DecisionFailure, check_type
from flowlane_mappings.dmn.knowledge import KnowledgeModel, functions_of
from flowlane_mappings.dmn.report import Report
from flowlane_mappings.dmn.requirements import in_order_of_need
from flowlane_mappings.dmn.results import Evaluation
from flowlane_mappings.dmn.scope import Box, Scope
from flowlane_mappings.dmn.tables import DecisionTable
from flowlane_mappings.feel import FeelError, FeelLimits, FeelWarning, Variables
from flowlane_mappings.feel.errors import out_of_stack
from flowlane_mappings.feel.run import CALLER, Run


@dataclass(frozen=True, slots=True, eq=False)
class Decision:
    id: str
    name: str
    version_tag: str | None
    kind: str
    result_name: str
    """The name under which the decisions that require it see its result."""
    result_type: str | None
    required_ids: tuple[str, ...]
    knowledge: tuple[KnowledgeModel, ...] = field(repr=False)
    logic: Box = field(repr=False)


@dataclass(frozen=True, slots=True, eq=False)
class DecisionGraph:
    """It holds no state, so any thread may evaluate it."""

    id: str
    name: str
    namespace: str
    decisions: Mapping[str, Decision]
    limits: FeelLimits

    def evaluate(
        self,
        decision_id: str,
        variables: Variables,
        now_ms: int | None = None,
        warnings: list[FeelWarning] | None = None,
    ) -> Evaluation:
        """A failure is part of the answer, not an exception. The limits hold for the evaluation as a whole."""
        if decision_id not in self.decisions:
            return Evaluation(None, f"The graph {self.id!r} has no decision {decision_id!r}.", decision_id, [])
        run = Run(variables, self.limits, now_ms, warnings)
        token = CALLER.set(run)
        try:
            return self._evaluate_with_requirements(decision_id, run)
        finally:
            CALLER.reset(token)

    def _evaluate_with_requirements(self, decision_id: str, run: Run) -> Evaluation:
        decisions = self.decisions
        report = Report(self.limits)
        results: dict[str, Any] = {}
        for needed_id in in_order_of_need(decision_id, lambda each: decisions[each].required_ids):
            decision = decisions[needed_id]
            try:
                results[needed_id] = self._result(decision, results, run, report)
                output = report.json(results[needed_id])
            except (DecisionFailure, FeelError, RecursionError) as error:
                reason = out_of_stack() if isinstance(error, RecursionError) else error
                report.end_decision(decision.id, decision.name, decision.kind, None)
                return Evaluation(None, f"Decision {decision.id!r} failed: {reason}", decision.id, report.decisions)
            report.end_decision(decision.id, decision.name, decision.kind, output)
        return Evaluation(output, None, None, report.decisions)

    def _result(self, decision: Decision, results: dict[str, Any], run: Run, report: Report) -> Any:
        names = {self.decisions[each].result_name: results[each] for each in decision.required_ids}
        if decision.knowledge:
            names |= functions_of(decision.knowledge, run.variables, run)
        scope, logic = Scope(run.variables, names), decision.logic
        result = logic(scope, run, report) if isinstance(logic, DecisionTable) else logic(scope, run)
        check_type(result, decision.result_type)
        return result
