import pytest

from tests.mappings.dmn.documents import decision, literal, read


def test_a_result_is_seen_by_variable_name_or_else_by_id_and_hides_a_variable():
    graph = read(
        decision("total", literal("net + tax"), requires=["netting", "tax"]),
        decision("netting", literal("net * 2"), variable='name="net"'),
        decision("tax", literal("net")),
    )
    evaluation = graph.evaluate("total", {"net": 5})
    assert [(each.decision_id, each.output) for each in evaluation.decisions] == [
        ("netting", 10),
        ("tax", 5),
        ("total", 15),
    ]


def test_only_direct_requirements_are_visible_and_unrelated_decisions_do_not_run():
    graph = read(
        decision("a", literal("1")),
        decision("b", literal("a + 1"), requires=["a"]),
        decision("c", literal("[a, b]"), requires=["b"]),
        decision("unrelated", literal("assert(1, false)")),
    )
    assert graph.evaluate("c", {}).output == [None, 2]


def test_results_keep_their_feel_type_between_decisions():
    graph = read(decision("day", literal("today()")), decision("year", literal("day.year"), requires=["day"]))
    assert graph.evaluate("year", {}, now_ms=200 * 86_400_000).output == 1970


def test_a_failure_stops_the_evaluation_at_the_decision_that_failed():
    graph = read(
        decision("fine", literal("1")),
        decision("broken", literal('assert(1, false, "no stock")')),
        decision("top", literal("2"), requires=["fine", "broken"]),
    )
    evaluation = graph.evaluate("top", {})
    assert (evaluation.output, evaluation.failed_decision_id) == (None, "broken")
    assert "'broken'" in evaluation.failure
    assert "no stock" in evaluation.failure
    assert [(each.decision_id, each.output) for each in evaluation.decisions] == [("fine", 1), ("broken", None)]


def test_an_unknown_decision_is_a_failure():
    evaluation = read(decision("d", literal("1"))).evaluate("other", {})
    assert "no decision 'other'" in evaluation.failure
    assert evaluation.decisions == []


@pytest.mark.parametrize(
    ("type_ref", "fitting", "other"),
    [
        ("string", '"a"', "1"),
        ("feel:number", "1.5", "true"),
        ("boolean", "false", "0"),
        ("date", 'date("2030-01-01")', '"2030-01-01"'),
        ("time", 'time("10:00:00")', 'date("2030-01-01")'),
        ("time", 'time("10:00:00+01:00")', "1"),
        ("dateTime", 'date and time("2030-01-01T10:00:00")', 'date("2030-01-01")'),
        ("dateTime", 'date and time("2030-01-01T10:00:00Z")', "1"),
        ("dayTimeDuration", 'duration("P1D")', 'duration("P1Y")'),
        ("yearMonthDuration", 'duration("P1Y")', 'duration("P1D")'),
    ],
)
def test_the_type_of_a_result_is_checked(type_ref, fitting, other):
    def failure(text):
        return read(decision("d", literal(text), variable=f'name="v" typeRef="{type_ref}"')).evaluate("d", {}).failure

    assert failure(fitting) is None
    assert failure("null") is None
    assert "its typeRef asks for" in failure(other)


def test_other_type_names_are_not_checked():
    assert read(decision("d", literal("1"), variable='name="v" typeRef="tCustomer"')).evaluate("d", {}).output == 1


def test_a_chain_may_be_longer_than_the_python_stack():
    chain = [decision(f"d{n}", literal(f"d{n + 1} + 1"), requires=[f"d{n + 1}"]) for n in range(3000)]
    assert read(*chain, decision("d3000", literal("0"))).evaluate("d0", {}).output == 3000


def test_a_decision_that_many_paths_lead_to_runs_once():
    ladder = [
        decision(f"d{n}", literal(f"d{n - 1} + d{n - 2}"), requires=[f"d{n - 1}", f"d{n - 2}"]) for n in range(2, 81)
    ]
    evaluation = read(decision("d0", literal("0")), decision("d1", literal("1")), *ladder).evaluate("d80", {})
    assert (evaluation.output, len(evaluation.decisions)) == (23416728348467685, 81)
