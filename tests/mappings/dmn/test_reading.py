import pytest

from flowlane_mappings.dmn import DmnError, read_decisions
from tests.mappings.dmn.documents import (
    context,
    decision,
    document,
    invocation,
    knowledge,
    literal,
    read,
    table,
)

ONE = literal("1")


def faults(content):
    with pytest.raises(DmnError) as raised:
        read_decisions("rules.dmn", content)
    return str(raised.value)


@pytest.mark.parametrize(
    "namespace",
    [
        "http://www.omg.org/spec/DMN/20151101/dmn.xsd",
        "http://www.omg.org/spec/DMN/20151101/dmn11.xsd",
        "http://www.omg.org/spec/DMN/20180521/MODEL/",
        "https://www.omg.org/spec/DMN/20191111/MODEL/",
        "https://www.omg.org/spec/DMN/20211108/MODEL/",
        "https://www.omg.org/spec/DMN/20230324/MODEL/",
    ],
)
def test_every_version_of_dmn_is_read(namespace):
    assert read_decisions("rules.dmn", document(decision("d", ONE), namespace=namespace)).evaluate("d", {}).output == 1


def test_prefixes_padding_and_cdata_make_no_difference():
    graph = read_decisions(
        "rules.dmn",
        b"""<m:definitions xmlns:m="https://www.omg.org/spec/DMN/20191111/MODEL/" id=" g " name="G" namespace="urn:g"
              xmlns:z="http://camunda.org/schema/zeebe/1.0"
              expressionLanguage="https://www.omg.org/spec/DMN/20191111/FEEL/">
          <m:decision id=" top " name=" Top ">
            <m:extensionElements><z:versionTag value=" v2 "/></m:extensionElements>
            <m:informationRequirement><m:requiredDecision href=" urn:g#base "/></m:informationRequirement>
            <m:decisionTable hitPolicy=" RULE ORDER ">
              <m:input><m:inputExpression><m:text> base </m:text></m:inputExpression></m:input>
              <m:output/>
              <m:rule>
                <m:inputEntry><m:text> <![CDATA[< 2]]> </m:text></m:inputEntry>
                <m:outputEntry expressionLanguage="FEEL"><m:text>"a"<!-- why --></m:text></m:outputEntry>
              </m:rule>
            </m:decisionTable>
          </m:decision>
          <m:decision id="base" name="Base"><m:literalExpression><m:text>1</m:text></m:literalExpression></m:decision>
        </m:definitions>""",
    )
    assert (graph.id, graph.name, graph.namespace) == ("g", "G", "urn:g")
    assert [(each.id, each.name, each.version_tag) for each in graph.decisions.values()] == [
        ("top", "Top", "v2"),
        ("base", "Base", None),
    ]
    assert graph.evaluate("top", {}).output == ["a"]


@pytest.mark.parametrize(
    ("element", "expected"),
    [
        (decision("d", ""), "decision 'd' has no logic"),
        (f'<decision name="D">{ONE}</decision>', "decision 'D' has no id"),
        (f'<decision id="d">{ONE}</decision>', "decision 'd' has no name"),
        (decision("g", ONE), "decision 'g' repeats the id of line 1"),
        (decision("d", literal("1 +")), "literalExpression of decision 'd' is not valid FEEL"),
        (decision("d", literal("=1")), "Remove the leading '='"),
        (decision("d", literal(" ")), "is empty"),
        (decision("d", ONE.replace(">", ' expressionLanguage="juel">', 1)), "is written in 'juel'"),
        (decision("d", "<conditional/>"), "conditional of decision 'd' is not supported"),
        (decision("d", ONE, requires=["gone"]), "refers to '#gone'"),
        (decision("d", ONE, knows=["d"]), "no businessKnowledgeModel of this file"),
        (decision("d", ONE, requires=["d"]), "closes a cycle"),
        (knowledge("k", [], ONE, knows=["k"]), "closes a cycle"),
        (decision("d", invocation("gone")), "calls 'gone'"),
        (
            decision(
                "d",
                context(a=ONE).replace("<contextEntry>", f"<contextEntry>{ONE}</contextEntry>" * 2 + "<contextEntry>"),
            ),
            "has no name",
        ),
        (decision("d", '<relation><column name="a"/><row/></relation>'), "has 0 cells for 1 columns"),
        (decision("d", table(["x"], ["y"], "[1.. | 1")), "inputEntry of rule of decision 'd' is not valid FEEL"),
        (decision("d", table([""], ["y"])), "inputExpression of decision 'd' is empty"),
        (decision("d", table(["x"], [])), "has no output"),
        (decision("d", table([], ["y", ""])), "output of decision 'd' has no name"),
        (decision("d", table([], ["y"], "1 | 2")), "has 2 outputEntry cells for 1 columns"),
        (decision("d", table([], ["y"], policy="BEST")), "unknown hitPolicy 'BEST'"),
        (decision("d", table([], ["y"], policy="COLLECT", aggregation="MEAN")), "unknown aggregation 'MEAN'"),
        (decision("d", table([], ["y", "z"], policy="COLLECT", aggregation="SUM")), "aggregates several outputs"),
    ],
)
def test_a_fault_names_its_line_and_element(element, expected):
    message = faults(document(element))
    assert message.startswith("rules.dmn:2: ")
    assert expected in message


def test_all_faults_are_listed_in_order_of_line():
    message = faults(
        document(decision("a", ONE, requires=["b"]), decision("b", ONE, requires=["a"]), decision("c", ""))
    )
    cycle, no_logic = message.splitlines()
    assert cycle.startswith("rules.dmn:3: decision 'b' requires 'a', which closes a cycle")
    assert no_logic.startswith("rules.dmn:4: decision 'c' has no logic")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"<definitions", "not well-formed"),
        (document(namespace="http://www.omg.org/spec/BPMN/20100524/MODEL"), "not a DMN"),
        (document().replace(b' name="G"', b""), "definitions 'g' has no name"),
        (document().replace(b' id="g"', b""), "definitions 'G' has no id"),
    ],
)
def test_a_file_that_is_no_graph_is_refused(content, expected):
    message = faults(content)
    assert message.startswith("rules.dmn:1: ")
    assert expected in message


def test_a_knowledge_model_may_be_left_blank():
    graph = read('<businessKnowledgeModel id="k" name="k"/>', decision("d", invocation("k"), knows=["k"]))
    evaluation = graph.evaluate("d", {})
    assert (evaluation.output, evaluation.failure) == (None, None)
