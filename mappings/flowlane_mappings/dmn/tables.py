"""Evaluates a decision table."""

from dataclasses import dataclass
from typing import Any

from flowlane_mappings.dmn.hit_policies import Hit, HitPolicy, first
from flowlane_mappings.dmn.report import Report
from flowlane_mappings.dmn.results import MatchedRule
from flowlane_mappings.dmn.scope import Scope
from flowlane_mappings.feel import Expression, UnaryTests
from flowlane_mappings.feel.run import Run


@dataclass(frozen=True, slots=True)
class Input:
    id: str
    name: str
    expression: Expression


@dataclass(frozen=True, slots=True)
class Output:
    id: str
    name: str
    label: str
    default: Expression | None


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    index: int
    tests: tuple[tuple[int, UnaryTests], ...]
    """Each with its input's position. Cells that match anything are left out."""
    outputs: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class DecisionTable:
    inputs: tuple[Input, ...]
    outputs: tuple[Output, ...]
    rules: tuple[Rule, ...]
    hit_policy: HitPolicy

    def __call__(self, scope: Scope, run: Run, report: Report | None = None) -> Any:
        run.spend(len(self.inputs) + len(self.outputs))
        values = [column.expression.run(scope) for column in self.inputs]
        if report is not None:
            for column, value in zip(self.inputs, values, strict=True):
                report.add_input(column.id, column.name, value)
        hits = [self._hit(rule, scope, run, report) for rule in self._matching_rules(values, scope, run)]
        return self.hit_policy(hits, run) if hits else self._default(scope)

    def _matching_rules(self, values: list[Any], scope: Scope, run: Run) -> list[Rule]:
        # A large table repeats a few tests in each column, and equal cells share one compiled test.
        verdicts: list[dict[UnaryTests, bool]] = [{} for _ in values]
        matching = []
        steps = 0
        for rule in self.rules:
            steps += 1
            for column, tests in rule.tests:
                passed = verdicts[column].get(tests)
                if passed is None:
                    passed = verdicts[column][tests] = tests.run(values[column], scope) is True
                if not passed:
                    break
                steps += 1
            else:
                matching.append(rule)
                if self.hit_policy is first:
                    break
        run.spend(steps)
        return matching

    def _hit(self, rule: Rule, scope: Scope, run: Run, report: Report | None) -> Hit:
        outputs = self.outputs
        run.spend(len(outputs))
        cells = [expression.run(scope) for expression in rule.outputs]
        cells += [None] * (len(outputs) - len(cells))
        if report is not None:
            reported = [report.output(each.id, each.label, cell) for each, cell in zip(outputs, cells, strict=True)]
            report.add_rule(MatchedRule(rule.id, rule.index, reported))
        if len(cells) == 1:
            return Hit(rule.index, cells, cells[0])
        return Hit(rule.index, cells, {output.name: cell for output, cell in zip(outputs, cells, strict=True)})

    def _default(self, scope: Scope) -> Any:
        """As in Camunda, the shape follows the number of defaults, not of outputs."""
        defaults = {output.name: output.default.run(scope) for output in self.outputs if output.default is not None}
        return defaults if len(defaults) > 1 else next(iter(defaults.values()), None)
