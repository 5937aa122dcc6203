"""Which variables a process reads and writes, and in which scopes, as far as the model shows.

Start variables, and what workers, users and messages deliver, are not in the model. So a name that is read but never
written proves nothing by itself.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from flowlane_bpmn.model import (
    ConditionalEvent,
    ElementType,
    ErrorEvent,
    EscalationEvent,
    JobDefinition,
    MessageEvent,
    Node,
    Process,
    SignalEvent,
    TimerEvent,
)
from flowlane_bpmn.walk import all_nodes, body_of, outwards
from flowlane_mappings.feel import Expression


@dataclass(frozen=True, slots=True)
class Read:
    name: str
    node: Node
    scope: Node | None  # where the look-up begins
    expression: Expression
    is_correlation_key: bool = False


@dataclass(frozen=True, slots=True)
class Write:
    name: str
    node: Node
    scope: Node | None  # where the propagation begins
    source: Expression | None = None


class Usage:
    def __init__(self, process: Process) -> None:
        self.locals = {node: frozenset(_local_names(node)) for node in all_nodes(process)}
        self.reads = [read for node in self.locals for read in _reads(node)]
        self.writes = [write for node in self.locals for write in _writes(node)]

    def holder(self, name: str, scope: Node | None) -> Node | None:
        """The nearest scope that has the name as a local variable; None if it is the process's own."""
        return next((around for around in outwards(scope) if name in self.locals[around]), None)


def jobs_of(node: Node) -> Iterator[JobDefinition]:
    yield from node.start_listeners
    if node.job is not None:
        yield node.job
    for listeners in node.user_task.listeners.values() if node.user_task else ():
        yield from listeners
    yield from node.end_listeners
    yield from node.cancel_listeners


def _result_variable(node: Node) -> str | None:
    work = node.script or node.called_decision
    return work.result_variable if work else None


def _local_names(node: Node) -> Iterator[str]:
    yield from (mapping.target[0] for mapping in node.inputs)
    if node.outputs and (result := _result_variable(node)):
        yield result
    if (own := node.loop or node.ad_hoc) and own.output:
        yield own.output.name
    if node.parent is None:
        return
    if loop := node.parent.loop:
        yield "loopCounter"
        if loop.input_element:
            yield loop.input_element
    around = node.parent.ad_hoc if node.type is ElementType.AD_HOC_SUB_PROCESS_INNER_INSTANCE else node.parent.loop
    if around and around.output and around.output.element_variable:
        yield around.output.element_variable


def _writes(node: Node) -> Iterator[Write]:
    # The outputs of an iteration start in its own scope, and all others in the scope around the element.
    scope = node if body_of(node) is not node else node.parent
    yield from (Write(mapping.target[0], node, scope, mapping.source) for mapping in node.outputs)
    if not node.outputs and (result := _result_variable(node)):
        yield Write(result, node, node, node.script.expression if node.script else None)
    if (collecting := node.loop or node.ad_hoc) and collecting.output:
        yield Write(collecting.output.name, node, node.parent)


def _reads(node: Node) -> Iterator[Read]:
    # An input that has not run yet hides nothing, so `=x` into `x` reads the outer one.
    pending = {mapping.target[0] for mapping in node.inputs}
    for mapping in node.inputs:
        for name in sorted(mapping.source.names):
            yield Read(name, node, node.parent if name in pending else node, mapping.source)
        pending.discard(mapping.target[0])
    owner, key_scope = _event_scopes(node)
    if isinstance(node.event, MessageEvent) and (key := node.event.correlation_key):
        yield from (Read(name, node, key_scope, key, is_correlation_key=True) for name in sorted(key.names))
    for scope, expression in ((owner, _event_expression(node)), *_other_expressions(node)):
        if expression is not None:
            yield from (Read(name, node, scope, expression) for name in sorted(expression.names))


def _event_scopes(node: Node) -> tuple[Node | None, Node | None]:
    """Where the event's expressions are evaluated, and where its correlation key is."""
    if node.type is ElementType.BOUNDARY_EVENT:
        sees_inputs = isinstance(node.event, MessageEvent) and node.event.key_sees_inputs
        return node.attached_to, node.attached_to if sees_inputs else node.parent
    if node.type is ElementType.START_EVENT and node.parent is not None:
        return node.parent.parent, node.parent.parent
    if any(flow.source.type is ElementType.EVENT_BASED_GATEWAY for flow in node.incoming):
        return node.parent, node.parent
    return node, node


def _event_expression(node: Node) -> Expression | None:
    match node.event:
        case (
            MessageEvent(name=expression)
            | SignalEvent(name=expression)
            | ErrorEvent(code=expression)
            | EscalationEvent(code=expression)
            | TimerEvent(value=expression)
            | ConditionalEvent(condition=expression)
        ):
            return expression
    return None


def _other_expressions(node: Node) -> Iterator[tuple[Node | None, Expression | None]]:
    own: list[Expression | None] = [flow.condition for flow in node.outgoing]
    own += (expression for job in jobs_of(node) for expression in (job.type, job.retries, job.priority))
    own += (mapping.source for mapping in node.outputs)
    if node.script:
        own.append(node.script.expression)
    if node.called_decision:
        own += [node.called_decision.decision_id, node.called_decision.binding.version_tag]
    if node.called_process:
        own += [node.called_process.process_id, node.called_process.binding.version_tag]
    if task := node.user_task:
        own += [task.assignee, task.candidate_groups, task.candidate_users, task.priority]
        own += [task.due_date, task.follow_up_date, task.form.external_reference if task.form else None]
    if node.ad_hoc:
        own += [node.ad_hoc.active_elements, node.ad_hoc.completion_condition]
    if node.loop:
        yield node.parent, node.loop.input_collection
        yield node.inner, node.loop.completion_condition
    if (collecting := node.loop or node.ad_hoc) and collecting.output:
        yield node.inner, collecting.output.element
    yield from ((node, expression) for expression in own)
