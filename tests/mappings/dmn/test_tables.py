import msgspec
import pytest

from flowlane_mappings.dmn import EvaluatedInput, EvaluatedOutput, Evaluation, MatchedRule
from tests.mappings.dmn.documents import decision, evaluate, output, read, table

SIZES = (">= 1 | 10", ">= 2 | 30", ">= 3 | 10", ">= 4 | 0.5")
POLICIES = ["UNIQUE", "ANY", "FIRST", "PRIORITY", "RULE ORDER", "OUTPUT ORDER", "COLLECT"]


@pytest.mark.parametrize(
    ("cell", "value", "matches"),
    [
        ("", None, True),
        (" - ", None, True),
        ('"a", "b"', "b", True),
        ('not("a")', "a", False),
        ("[1..5)", 5, False),
        ("< 0.3", 0.2, True),
        ("0.1", 0.1, True),
        ("1", True, False),
        ("< 5", None, False),
        ("< 5", "text", False),
        ("null", None, True),
        ("? * 2 = ceiling", 5, True),
        ("< ceiling", 10, False),
    ],
)
def test_input_cells_are_unary_tests(cell, value, matches):
    evaluation = evaluate(table(["x"], ["y"], f"{cell} | true"), x=value, ceiling=10)
    assert (evaluation.output, evaluation.failure) == (matches or None, None)


def test_a_rule_needs_all_its_cells_and_several_outputs_give_a_context():
    logic = table(["a", "b + 1"], ["first", "second"], "1 | 1 | 0 | 0", "1 | 2 | a + b | ")
    assert evaluate(logic, a=1, b=1).output == {"first": 2, "second": None}


@pytest.mark.parametrize(
    ("policy", "aggregation", "size", "expected"),
    [
        ("UNIQUE", "", 1, 10),
        ("FIRST", "", 4, 10),
        ("RULE ORDER", "", 1, [10]),
        ("RULE ORDER", "", 3, [10, 30, 10]),
        ("COLLECT", "", 3, [10, 30, 10]),
        ("COLLECT", "SUM", 4, 50.5),
        ("COLLECT", "MIN", 4, 0.5),
        ("COLLECT", "MAX", 4, 30),
        ("COLLECT", "COUNT", 3, 3),
    ],
)
def test_hit_policies(policy, aggregation, size, expected):
    assert evaluate(table(["n"], ["y"], *SIZES, policy=policy, aggregation=aggregation), n=size).output == expected


@pytest.mark.parametrize(
    ("policy", "aggregation"), [*((policy, "") for policy in POLICIES), ("COLLECT", "SUM"), ("COLLECT", "COUNT")]
)
def test_no_match_gives_null_under_every_policy(policy, aggregation):
    evaluation = evaluate(table(["n"], ["y"], *SIZES, policy=policy, aggregation=aggregation), n=0)
    assert (evaluation.output, evaluation.failure) == (None, None)


def test_defaults_apply_only_when_nothing_matches():
    single = table(["n"], [output("y", default="n - 1")], "1 | 7", policy="COLLECT")
    assert [evaluate(single, n=n).output for n in (1, 5)] == [[7], 4]
    several = table(["n"], [output("y", default="1"), output("z", default="2")], "1 | 7 | 8")
    assert evaluate(several, n=5).output == {"y": 1, "z": 2}


def test_unique_fails_on_two_matches_and_still_reports_them():
    evaluation = evaluate(table(["n"], ["y"], *SIZES), n=2)
    assert (evaluation.output, evaluation.failed_decision_id) == (None, "d")
    assert "rules 1, 2" in evaluation.failure
    assert [rule.index for rule in evaluation.decisions[0].matched_rules] == [1, 2]


@pytest.mark.parametrize(("other", "agrees"), [("1.0", True), ("2", False), ("true", False), ("null", False)])
def test_any_needs_equal_results(other, agrees):
    evaluation = evaluate(table(["n"], ["y"], "- | 1", f"- | {other}", policy="ANY"))
    assert (evaluation.output, evaluation.failure is None) == (1 if agrees else None, agrees)


def test_first_looks_no_further_than_its_match():
    evaluation = evaluate(table(["1"], ["y"], "1 | 7", "assert(1, false) | 8", policy="FIRST"))
    assert (evaluation.output, len(evaluation.decisions[0].matched_rules)) == (7, 1)


def test_sums_are_decimal():
    assert evaluate(table([], ["y"], "0.1", "x", policy="COLLECT", aggregation="SUM"), x=0.2).output == 0.3


@pytest.mark.parametrize("aggregation", ["SUM", "MIN", "MAX"])
@pytest.mark.parametrize("cell", ['"1"', "true", "null"])
def test_aggregating_a_non_number_fails(aggregation, cell):
    evaluation = evaluate(table([], ["y"], "1", cell, policy="COLLECT", aggregation=aggregation))
    assert f"{aggregation} needs numbers, but rule 2" in evaluation.failure


@pytest.mark.parametrize(
    ("values", "cells", "expected"),
    [
        ('"high", "low"', ['"other"', '"low"', '"high"'], ["high", "low", "other"]),
        ('"b, c","a"', ['"a"', '"b, c"'], ["b, c", "a"]),
        ("high, 'low'", ['"low"', '"high"'], ["high", "low"]),
        ("2.50, -1, 1", ["1", "-1", "2.5"], [2.5, -1, 1]),
        ("true, false", ["false", "true"], [True, False]),
        (",".join(map(str, range(12))), ["11", "2"], [2, 11]),
        ("", ["2", "[1]"], [2, [1]]),
    ],
)
def test_output_values_give_the_priority(values, cells, expected):
    columns = [output("y", values=values)]
    assert evaluate(table([], columns, *cells, policy="OUTPUT ORDER")).output == expected
    assert evaluate(table([], columns, *cells, policy="PRIORITY")).output == expected[0]


def test_earlier_outputs_weigh_more_in_the_priority():
    columns = [output("y", values="1, 2"), output("z", values="3, 4")]
    ordered = evaluate(table([], columns, "2 | 3", "1 | 4", "1 | 3", policy="OUTPUT ORDER")).output
    assert [(row["y"], row["z"]) for row in ordered] == [(1, 3), (1, 4), (2, 3)]


def test_the_report_names_inputs_and_outputs_and_survives_storage():
    evaluation = evaluate(
        """<decisionTable>
          <input id="i1" label="Due"><inputExpression><text>date(due)</text></inputExpression></input>
          <input id="i2"><inputExpression><text>amount</text></inputExpression></input>
          <output id="o1" name="late" label="Is late"/><output id="o2" name="grace"/>
          <rule id="r1"><inputEntry><text>null</text></inputEntry><outputEntry><text>false</text></outputEntry></rule>
          <rule id="r2">
            <inputEntry><text>&lt; date("2030-01-01")</text></inputEntry><inputEntry/>
            <outputEntry><text>true</text></outputEntry><outputEntry><text>duration("PT26H")</text></outputEntry>
          </rule>
        </decisionTable>""",
        due="2029-05-01",
        amount=1.5,
    )
    [evaluated] = evaluation.decisions
    assert (evaluated.decision_id, evaluated.name, evaluated.kind) == ("d", "D", "DECISION_TABLE")
    assert evaluated.output == evaluation.output == {"late": True, "grace": "P1DT2H"}
    assert evaluated.inputs == [EvaluatedInput("i1", "Due", "2029-05-01"), EvaluatedInput("i2", "amount", 1.5)]
    assert evaluated.matched_rules == [
        MatchedRule("r2", 2, [EvaluatedOutput("o1", "Is late", True), EvaluatedOutput("o2", "grace", "P1DT2H")])
    ]
    assert msgspec.json.decode(msgspec.json.encode(evaluation), type=Evaluation) == evaluation


def test_a_misspelt_input_leaves_a_warning():
    warnings = []
    graph = read(decision("d", table(["wieght"], ["y"], "- | 1")))
    assert graph.evaluate("d", {"weight": 1}, warnings=warnings).output == 1
    assert "wieght" in str(warnings[0])
