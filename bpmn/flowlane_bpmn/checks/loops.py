"""Finds cycles in which nothing ever waits. Conditions are not considered, as in Camunda."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from flowlane_bpmn.findings import Findings
from flowlane_bpmn.model import ElementType, ErrorEvent, LinkEvent, Node, Process
from flowlane_bpmn.walk import activity_of, body_of

_ROUTING = (
    ElementType.EXCLUSIVE_GATEWAY,
    ElementType.INCLUSIVE_GATEWAY,
    ElementType.PARALLEL_GATEWAY,
    ElementType.START_EVENT,
    ElementType.END_EVENT,
)
_INSTANT = (ElementType.TASK, ElementType.MANUAL_TASK, ElementType.INTERMEDIATE_THROW_EVENT, ElementType.CALL_ACTIVITY)
_IDS_SHOWN = 12


class _Step(NamedTuple):
    """Entering and leaving are separate steps, since the inside of a sub-process lies between them."""

    node: Node
    leaving: bool


_Successors = Mapping[_Step, Sequence[_Step]]


def check_loops(processes: Sequence[Process], findings: Findings) -> None:
    starts = {process.id: process.root.start_event for process in processes}
    successors: dict[_Step, list[_Step]] = {}
    for process in processes:
        for node in process.nodes.values():
            successors[_Step(node, False)] = [] if node in findings.placeholder_nodes else _after_entering(node, starts)
            successors[_Step(node, True)] = _after_leaving(node)
    for component in _cyclic_components(successors):
        working = [step for step in component if not step.leaving and _works_at_once(step.node)]
        if working:
            first = min(working, key=lambda step: (step.node.line, step.node.id))
            ids = [step.node.id for step in _shortest_cycle(first, component, successors) if not step.leaving]
            shown = ids if len(ids) <= _IDS_SHOWN else [*ids[:_IDS_SHOWN], "..."]
            findings.refuse(
                first.node,
                f"is in a loop that never waits: {' -> '.join([*shown, ids[0]])}. Put something on it that does, "
                "such as a timer or a service task, or use a multi-instance activity instead.",
            )


def _works_at_once(node: Node) -> bool:
    activity = activity_of(node)
    return activity.type in _INSTANT or activity.script is not None or activity.called_decision is not None


def _after_entering(node: Node, starts: Mapping[str, Node | None]) -> list[_Step]:
    activity = activity_of(node)
    if activity.called_process is not None:
        called = activity.called_process.process_id
        start = starts.get(called.value) if called.is_constant and isinstance(called.value, str) else None
        return [_Step(start, False)] if start else []
    if activity.type is ElementType.SUB_PROCESS:
        return [_Step(activity.start_event, False)] if activity.start_event else []
    if isinstance(node.event, LinkEvent | ErrorEvent):
        return []
    return [_Step(node, True)] if node.type in _ROUTING or _works_at_once(node) else []


def _after_leaving(node: Node) -> list[_Step]:
    if not node.outgoing and node.parent is not None and node.parent.type is ElementType.SUB_PROCESS:
        return [_Step(body_of(node.parent), True)]
    return [_Step(flow.target, False) for flow in node.outgoing]


def _cyclic_components(successors: _Successors) -> Iterator[set[_Step]]:
    """Tarjan's strongly connected components, on a stack of our own."""
    order: dict[_Step, int] = {}
    lowest: dict[_Step, int] = {}  # holds exactly the steps that are not yet part of a component
    unassigned: list[_Step] = []
    path: list[tuple[_Step, Iterator[_Step]]] = []

    def visit(step: _Step) -> None:
        order[step] = lowest[step] = len(order)
        unassigned.append(step)
        path.append((step, iter(successors.get(step, ()))))

    for root in successors:
        if root not in order:
            visit(root)
        while path:
            step, remaining = path[-1]
            if (following := next(remaining, None)) is not None:
                if following not in order:
                    visit(following)
                elif following in lowest:
                    lowest[step] = min(lowest[step], order[following])
                continue
            path.pop()
            if lowest[step] < order[step]:
                lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[step])
                continue
            component: set[_Step] = set()
            while step not in component:
                component.add(member := unassigned.pop())
                del lowest[member]
            if len(component) > 1:
                yield component


def _shortest_cycle(start: _Step, component: set[_Step], successors: _Successors) -> list[_Step]:
    came_from: dict[_Step, _Step] = {}
    queue = deque([start])
    while start not in came_from:
        step = queue.popleft()
        for following in successors[step]:
            if following in component and following not in came_from:
                came_from[following] = step
                queue.append(following)
    cycle = [came_from[start]]
    while cycle[-1] != start:
        cycle.append(came_from[cycle[-1]])
    return cycle[::-1]
