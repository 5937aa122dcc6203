"""Builds small DMN documents for the tests."""

from xml.sax.saxutils import escape

from flowlane_mappings.dmn import read_decisions

DMN_1_3 = "https://www.omg.org/spec/DMN/20191111/MODEL/"


def document(*elements, namespace=DMN_1_3):
    """Each element starts a line of its own, the first on line 2."""
    body = "\n".join(elements)
    return f'<definitions xmlns="{namespace}" id="g" name="G" namespace="urn:tests">\n{body}\n</definitions>'.encode()


def read(*elements, **options):
    return read_decisions("rules.dmn", document(*elements), **options)


def evaluate(logic, **variables):
    return read(decision("d", logic)).evaluate("d", variables)


def decision(decision_id, logic, *, requires=(), knows=(), variable=""):
    variable = variable and f"<variable {variable}/>"
    required = "".join(
        f'<informationRequirement><requiredDecision href="#{other}"/></informationRequirement>' for other in requires
    )
    inside = f"{variable}{required}{_knowledge_requirements(knows)}{logic}"
    return f'<decision id="{decision_id}" name="{decision_id.title()}">{inside}</decision>'


def knowledge(name, parameters, logic, *, knows=()):
    return (
        f'<businessKnowledgeModel id="{name.replace(" ", "_")}" name="{name}">'
        f"<encapsulatedLogic>{_parameters(parameters)}{logic}</encapsulatedLogic>"
        f"{_knowledge_requirements(knows)}</businessKnowledgeModel>"
    )


def literal(text, tag="literalExpression"):
    return f"<{tag}><text>{escape(text)}</text></{tag}>"


def table(inputs, outputs, *rules, policy="UNIQUE", aggregation=""):
    """`outputs` are names or whole elements. A rule is its cells, joined by `|`."""
    columns = "".join(f"<input>{literal(text, 'inputExpression')}</input>" for text in inputs)
    columns += "".join(name if name.startswith("<") else output(name) for name in outputs)
    rows = "".join(
        "<rule>"
        + "".join(
            literal(cell, "inputEntry" if index < len(inputs) else "outputEntry")
            for index, cell in enumerate(rule.split("|"))
        )
        + "</rule>"
        for rule in rules
    )
    aggregation = aggregation and f' aggregation="{aggregation}"'
    return f'<decisionTable hitPolicy="{policy}"{aggregation}>{columns}{rows}</decisionTable>'


def output(name, *, values="", default=""):
    inside = (values and literal(values, "outputValues")) + (default and literal(default, "defaultOutputEntry"))
    return f'<output name="{name}">{inside}</output>'


def context(result="", /, **entries):
    named = "".join(f'<contextEntry><variable name="{name}"/>{box}</contextEntry>' for name, box in entries.items())
    return f"<context>{named}{result and f'<contextEntry>{result}</contextEntry>'}</context>"


def function(parameters, logic):
    return f"<functionDefinition>{_parameters(parameters)}{logic}</functionDefinition>"


def invocation(name, /, **bindings):
    bound = "".join(f'<binding><parameter name="{key}"/>{box}</binding>' for key, box in bindings.items())
    return f"<invocation>{literal(name)}{bound}</invocation>"


def _parameters(parameters):
    """Each is `name` or `name:type`."""
    pairs = (parameter.partition(":")[::2] for parameter in parameters)
    return "".join(f'<formalParameter name="{name}" typeRef="{type_ref}"/>' for name, type_ref in pairs)


def _knowledge_requirements(ids):
    return "".join(f'<knowledgeRequirement><requiredKnowledge href="#{each}"/></knowledgeRequirement>' for each in ids)
