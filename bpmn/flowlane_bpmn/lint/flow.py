"""Paths that get stuck or are never taken."""

import re
from collections.abc import Iterator

from flowlane_bpmn.findings import describe, subject
from flowlane_bpmn.lint.paths import Place, dominators, entries, reach
from flowlane_bpmn.lint.project import Problems, Project
from flowlane_bpmn.model import CHOOSING_GATEWAYS, ElementType, LinkEvent, Node

_EXCLUSIVE = (ElementType.EXCLUSIVE_GATEWAY, ElementType.EVENT_BASED_GATEWAY)
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[<>!]=|[\w.]+|\S')
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_LOOSER_THAN_COMPARISON = frozenset(["and", "or", "if", "some", "every", "for"])


def gateways_without_default(project: Project) -> Problems:
    for node in project.nodes:
        if node.type in CHOOSING_GATEWAYS and node.default_flow is None:
            conditions = {tuple(_TOKEN.findall(flow.condition.text)) for flow in node.outgoing if flow.condition}
            if conditions and not _cover_every_case(conditions):
                yield (
                    node,
                    f"{subject(node)} has no default flow, so an instance for which no condition is true stops "
                    "there with an incident. Make one of its flows the default.",
                )


def _cover_every_case(conditions: set[tuple[str, ...]]) -> bool:
    return ("true",) in conditions or any(
        opposite in conditions for condition in conditions for opposite in _opposites(condition)
    )


def _opposites(tokens: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    yield ("not", "(", *tokens, ")")
    yield (*tokens, "=", "false")
    operators = [position for position, token in enumerate(tokens) if token in _OPPOSITES]
    if len(operators) == 1 and _LOOSER_THAN_COMPARISON.isdisjoint(tokens):
        left, operator, right = tokens[: operators[0]], tokens[operators[0]], tokens[operators[0] + 1 :]
        yield (*left, _OPPOSITES[operator], *right)
        if (operator, *right) == ("=", "true"):
            yield (*left, "=", "false")
            yield ("not", "(", *left, ")")


def joins_after_exclusive_splits(project: Project) -> Problems:
    for scope in project.nodes:
        joins = [node for node in scope.children if node.type is ElementType.PARALLEL_GATEWAY and node.incoming[1:]]
        dominator = dominators(scope) if joins else {}
        for join in joins:
            if join in dominator and (split := _exclusive_origin(join, dominator)):
                yield (
                    join,
                    f"{subject(join)} waits for all its incoming flows, but {describe(split)} takes only one of the "
                    "paths that lead to them, so it waits for ever. Merge those paths with an exclusive gateway.",
                )


def _exclusive_origin(join: Node, dominator: dict[Place, Place]) -> Node | None:
    """A split such that one flow into the join needs one of its exits, and another flow needs another."""
    exits: dict[Place, Place] = {}
    for flow in join.incoming:
        place: Place = flow
        while place in dominator and place is not dominator[join] and place is not join:
            split = dominator[place]
            if (other := exits.setdefault(split, place)) is not place:
                if isinstance(split, Node) and _exclude_each_other(split, place, other):
                    return split
                break
            place = split
    return None


def _exclude_each_other(split: Node, *exits: Place) -> bool:
    events = [place for place in exits if isinstance(place, Node)]
    if not all(event.attached_to is split and event.interrupting for event in events):
        return False
    return bool(events) or split.type in _EXCLUSIVE


def unreachable_elements(project: Project) -> Problems:
    handlers = {node.compensation_handler for node in project.nodes}
    for scope in project.nodes:
        if scope.inner is not None:
            continue
        undoing = [node for node in scope.children if node in handlers]
        reached = reach([*entries(scope), *scope.event_sub_processes, *undoing])
        lost = [node for node in scope.children if node not in reached and node.attached_to is None]
        # Only the beginning of each lost path is reported; in a lost cycle, any of its elements.
        for node in sorted(lost, key=lambda node: bool(node.incoming)):
            if node not in reached:
                path = reach([node], avoiding=reached)
                reached |= path
                following = sum(isinstance(place, Node) for place in path) - 1
                rest = f", nor can what follows it ({following} more)" if following else ""
                yield node, f"{subject(node)} can never run{rest}: {_why_unreachable(node)}, or remove it."


def _why_unreachable(node: Node) -> str:
    if isinstance(node.event, LinkEvent) and node.type is ElementType.INTERMEDIATE_CATCH_EVENT:
        return "no link throw event that can run jumps to it. Add one"
    if node.is_for_compensation:
        return "no compensation boundary event is associated with it. Add one"
    return "no path leads to it from a start event. Connect it"
