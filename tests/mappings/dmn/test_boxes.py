import pytest

from tests.mappings.dmn.documents import (
    context,
    decision,
    evaluate,
    function,
    invocation,
    knowledge,
    literal,
    read,
    table,
)

RELATION = (
    '<relation><column name="a"/><column name="b"/>'
    f"<row>{literal('1')}{literal('x')}</row><row>{literal('3')}<list/></row></relation>"
)
FEE = knowledge("fee", ["amount:number", "rate"], literal("amount * rate"))


@pytest.mark.parametrize(
    ("logic", "kind", "expected"),
    [
        (literal("x + 1"), "LITERAL_EXPRESSION", 3),
        (f"<list>{literal('x')}<list>{literal('1')}</list></list>", "LIST", [2, [1]]),
        (RELATION, "RELATION", [{"a": 1, "b": 2}, {"a": 3, "b": []}]),
        (context(x=literal("x * 5"), y=literal("x + 1")), "CONTEXT", {"x": 10, "y": 11}),
        (context(literal("y * x"), y=table(["x"], ["out"], "2 | 7")), "CONTEXT", 14),
        (context(inner=context(x=literal("9")), outer=literal("x")), "CONTEXT", {"inner": {"x": 9}, "outer": 2}),
        (context(literal("add(n: 1)"), add=function(["n"], literal("n + x"))), "CONTEXT", 3),
        (context(literal("add(1)"), add=literal("function(n) n + x")), "CONTEXT", 3),
        (context(literal("add(1)"), add=function(["n"], literal("n + x")), x=literal("50")), "CONTEXT", 3),
        (context(literal("add(1)"), add=literal("function(n) n + x"), x=literal("50")), "CONTEXT", 3),
    ],
)
def test_boxed_expressions(logic, kind, expected):
    [evaluated] = evaluate(logic, x=2).decisions
    assert (evaluated.kind, evaluated.output, evaluated.matched_rules) == (kind, expected, [])


@pytest.mark.parametrize(
    "logic",
    [
        literal("fee(10, 2)"),
        literal("fee(rate: 2, amount: 10)"),
        invocation("fee", amount=literal("10"), rate=literal("2")),
        invocation("`fee`", rate=literal("2"), amount=context(literal("a"), a=literal("10"))),
    ],
)
def test_a_knowledge_model_is_called_from_feel_or_by_an_invocation(logic):
    assert read(decision("d", logic, knows=["fee"]), FEE).evaluate("d", {"amount": 1}).output == 20


def test_an_unbound_parameter_is_taken_from_the_caller_or_fails():
    graph = read(decision("d", invocation("fee", amount=literal("10")), knows=["fee"]), FEE)
    assert graph.evaluate("d", {"rate": 3}).output == 30
    assert "parameter 'rate'" in graph.evaluate("d", {}).failure


def test_an_argument_of_the_wrong_type_fails_an_invocation_and_makes_a_call_null():
    graph = read(
        decision("invoked", invocation("fee", amount=literal("true"), rate=literal("2")), knows=["fee"]),
        decision("called", literal("fee(true, 2)"), knows=["fee"]),
        FEE,
    )
    assert "parameter 'amount'" in graph.evaluate("invoked", {}).failure
    warnings = []
    called = graph.evaluate("called", {}, warnings=warnings)
    assert (called.output, called.failure) == (None, None)
    assert "parameter 'amount'" in str(warnings[0])


def test_a_knowledge_model_sees_the_variables_and_the_models_that_it_requires():
    graph = read(
        decision("d", literal("`tiered fee`(200)"), knows=["tiered_fee"]),
        knowledge("tiered fee", ["n"], table(["n"], ["y"], "< 100 | 0", ">= 100 | fee(n, rate)"), knows=["fee"]),
        FEE,
    )
    assert graph.evaluate("d", {"rate": 0.5}).output == 100


def test_a_knowledge_model_may_call_itself():
    factorial = knowledge("factorial", ["n"], literal("if n = 0 then 1 else n * factorial(n - 1)"))
    assert read(decision("d", literal("factorial(10)"), knows=["factorial"]), factorial).evaluate("d", {}).output == (
        3628800
    )


def test_a_knowledge_model_does_not_hide_a_variable_of_its_name_from_itself():
    graph = read(decision("d", literal("rate(3)"), knows=["rate"]), knowledge("rate", ["n"], literal("n * rate")))
    assert graph.evaluate("d", {"rate": 2}).output == 6


def test_a_knowledge_model_can_be_passed_to_a_built_in():
    graph = read(
        decision("d", literal("sort([1, 3, 2], larger)"), knows=["larger"]),
        knowledge("larger", ["a", "b"], literal("a > b")),
    )
    assert graph.evaluate("d", {}).output == [3, 2, 1]
