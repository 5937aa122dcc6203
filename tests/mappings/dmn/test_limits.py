import pytest

from flowlane_mappings.dmn import DmnError
from flowlane_mappings.feel import FeelLimits, compile_expression
from tests.mappings.dmn.documents import context, decision, invocation, knowledge, literal, read, table

FEW_STEPS = FeelLimits(steps=5000)
SMALL_VALUES = FeelLimits(value_bytes=10_000)


@pytest.mark.parametrize("call", [literal("endless()"), invocation("endless"), table([], ["y"], "endless()")])
@pytest.mark.parametrize(("call_depth", "expected"), [(10, "`evaluation_call_depth`"), (1_000_000, "stack")])
def test_endless_recursion_is_a_failure(call, call_depth, expected):
    graph = read(
        decision("d", call, knows=["endless"]),
        knowledge("endless", [], call),
        limits=FeelLimits(call_depth=call_depth),
    )
    assert expected in graph.evaluate("d", {}).failure


@pytest.mark.parametrize(
    "twice", [lambda name: literal(f"{name}() + {name}()"), lambda name: f"<list>{invocation(name) * 2}</list>"]
)
def test_calls_that_double_at_each_level_run_out_of_steps(twice):
    models = [knowledge(f"k{n}", [], twice(f"k{n + 1}"), knows=[f"k{n + 1}"]) for n in range(40)]
    graph = read(
        decision("d", invocation("k0"), knows=["k0"]), *models, knowledge("k40", [], literal("1")), limits=FEW_STEPS
    )
    assert "`evaluation_steps`" in graph.evaluate("d", {}).failure


def test_the_decisions_of_one_evaluation_share_their_steps_and_the_next_starts_afresh():
    work = literal("(for i in 1..500 return i)[1]")
    parts = [f"part{n}" for n in range(20)]
    graph = read(*(decision(part, work) for part in parts), decision("all", work, requires=parts), limits=FEW_STEPS)
    assert "`evaluation_steps`" in graph.evaluate("all", {}).failure
    assert graph.evaluate("part0", {}).output == 1
    assert compile_expression("(for i in 1..9000 return i)[-1]").evaluate() == 9000


def test_a_table_in_a_loop_pays_for_its_rules():
    graph = read(
        decision("d", literal("for i in 1..100 return look(i)"), knows=["look"]),
        knowledge("look", ["n"], table(["n"], ["y"], *["0 | 1"] * 500)),
        limits=FEW_STEPS,
    )
    assert "`evaluation_steps`" in graph.evaluate("d", {}).failure


def test_a_value_that_doubles_at_each_entry_is_never_expanded():
    entries = {f"v{n}": literal(f"[v{n - 1}, v{n - 1}]") for n in range(1, 60)}
    graph = read(decision("d", context(literal("v59"), **entries)), limits=SMALL_VALUES)
    assert "`evaluation_value_bytes`" in graph.evaluate("d", {"v0": 1}).failure


def test_the_report_counts_as_one_value():
    graph = read(
        decision("d", table([], ["y"], *["x"] * 20, policy="COLLECT", aggregation="COUNT")), limits=SMALL_VALUES
    )
    assert graph.evaluate("d", {"x": {"note": ["short"]}}).output == 20
    assert "`evaluation_value_bytes`" in graph.evaluate("d", {"x": {"note": ["long" * 500]}}).failure


def test_a_sum_beyond_the_range_of_numbers_is_a_failure():
    logic = table([], ["y"], "9 * 10 ** 6144", "9 * 10 ** 6144", policy="COLLECT", aggregation="SUM")
    assert "out of range" in read(decision("d", context(total=logic))).evaluate("d", {}).failure


def test_boxes_nest_only_so_deep():
    with pytest.raises(DmnError, match="more than 32 boxes deep"):
        read(decision("d", "<list>" * 1500 + "</list>" * 1500), max_depth=2000)


def test_the_limits_on_xml_and_on_expressions_hold_when_reading():
    with pytest.raises(DmnError, match=r"rules\.dmn:2: .*3 levels"):
        read(decision("d", literal("1")), max_depth=3)
    with pytest.raises(DmnError, match="expression_bytes"):
        read(decision("d", literal("1 + 2 + 3")), limits=FeelLimits(expression_bytes=5))
