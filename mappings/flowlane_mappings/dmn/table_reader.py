"""Reads a <decisionTable>."""

from lxml.etree import _Element as Element

from flowlane_mappings.dmn import hit_policies
from flowlane_mappings.dmn.hit_policies import HitPolicy
from flowlane_mappings.dmn.source import Source, attribute, quoted
from flowlane_mappings.dmn.tables import DecisionTable, Input, Output, Rule

# Where Camunda cuts an expression that stands in for a missing label.
_LONGEST_INPUT_NAME = 30


def read_table(source: Source, table: Element) -> DecisionTable:
    inputs = tuple(_input(source, element) for element in source.children(table, "input"))
    output_elements = source.children(table, "output")
    if not output_elements:
        source.fault(table, "has no output. Add an <output> to it.")
    outputs = tuple(_output(source, element, needs_name=len(output_elements) > 1) for element in output_elements)
    rules = tuple(
        _rule(source, element, index, len(inputs), len(outputs))
        for index, element in enumerate(source.children(table, "rule"), 1)
    )
    return DecisionTable(inputs, outputs, rules, _hit_policy(source, table, output_elements))


def _input(source: Source, element: Element) -> Input:
    holder = source.child(element, "inputExpression")
    name = attribute(element, "label") or source.text(holder)[:_LONGEST_INPUT_NAME]
    return Input(attribute(element, "id"), name, source.expression(element if holder is None else holder))


def _output(source: Source, element: Element, *, needs_name: bool) -> Output:
    name = source.require(element, "name") if needs_name else attribute(element, "name")
    default = source.child(element, "defaultOutputEntry")
    return Output(
        id=attribute(element, "id"),
        name=name,
        label=attribute(element, "label") or name,
        default=source.expression(default) if default is not None and source.text(default) else None,
    )


def _rule(source: Source, element: Element, index: int, input_count: int, output_count: int) -> Rule:
    tests = [source.tests(cell) for cell in _cells(source, element, "inputEntry", input_count)]
    return Rule(
        id=attribute(element, "id"),
        index=index,
        tests=tuple((column, test) for column, test in enumerate(tests) if test is not None),
        outputs=tuple(
            source.expression(cell, optional=True) for cell in _cells(source, element, "outputEntry", output_count)
        ),
    )


def _cells(source: Source, rule: Element, tag: str, column_count: int) -> list[Element]:
    """A rule may stop short: the cells that it lacks count as empty."""
    cells = source.children(rule, tag)
    if len(cells) > column_count:
        source.fault(rule, f"has {len(cells)} {tag} cells for {column_count} columns. Give it one for each.")
    return cells


def _hit_policy(source: Source, table: Element, outputs: list[Element]) -> HitPolicy:
    name = attribute(table, "hitPolicy") or "UNIQUE"
    aggregation = attribute(table, "aggregation")
    if aggregation and len(outputs) > 1:
        source.fault(table, "aggregates several outputs. Remove its aggregation, or keep only one output.")
    if aggregation and aggregation not in hit_policies.AGGREGATIONS:
        known = ", ".join(hit_policies.AGGREGATIONS)
        source.fault(table, f"has the unknown aggregation {quoted(aggregation)}. Use one of {known}.")
    elif aggregation and name == "COLLECT":
        return hit_policies.AGGREGATIONS[aggregation]
    if name in hit_policies.PLAIN:
        return hit_policies.PLAIN[name]
    if name in hit_policies.RANKED:
        output_values = [source.text(source.child(output, "outputValues")) for output in outputs]
        return hit_policies.ranked(output_values, hit_policies.RANKED[name])
    known = ", ".join([*hit_policies.PLAIN, *hit_policies.RANKED])
    source.fault(table, f"has the unknown hitPolicy {quoted(name)}. Use one of {known}.")
    return hit_policies.first
