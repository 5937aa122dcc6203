"""Sequence flows, and the joins at which their tokens wait."""

from collections.abc import Iterable

from flowlane.core import history
from flowlane.core.context import Context
from flowlane.core.state import Element
from flowlane.core.tokens import queue_child
from flowlane_bpmn.model import ElementType, Flow, Node

_JOINS = (ElementType.PARALLEL_GATEWAY, ElementType.INCLUSIVE_GATEWAY)


def take_flows(ctx: Context, scope: Element, flows: Iterable[Flow]) -> None:
    for flow in flows:
        ctx.history[scope.instance].append((history.FLOW_TAKEN, scope.key, flow.id))
        target = flow.target
        if len(target.incoming) > 1 and target.type in _JOINS:
            _arrive(ctx, scope, flow)
        else:
            queue_child(ctx, scope, target)


def fire_inclusive_joins(ctx: Context, scope: Element) -> None:
    """Activates each inclusive gateway that holds a token and that no further token can reach."""
    while ready := next((join for join in _waiting_joins(scope) if _is_ready(scope, join)), None):
        _fire(ctx, scope, ready)


def _arrive(ctx: Context, scope: Element, flow: Flow) -> None:
    if scope.joins is None:
        scope.joins = {}
    tokens = scope.joins
    tokens[flow.id] = tokens.get(flow.id, 0) + 1
    ctx.dirty[scope.key] = scope
    if all(incoming.id in tokens for incoming in flow.target.incoming):
        _fire(ctx, scope, flow.target)


def _fire(ctx: Context, scope: Element, join: Node) -> None:
    tokens = scope.joins or {}
    for flow in join.incoming:
        if tokens.get(flow.id, 0) > 1:
            tokens[flow.id] -= 1
        else:
            tokens.pop(flow.id, None)
    ctx.dirty[scope.key] = scope
    queue_child(ctx, scope, join)


def _waiting_joins(scope: Element) -> list[Node]:
    flows = scope.instance.model.process.flows
    return list(dict.fromkeys(flows[flow_id].target for flow_id in scope.joins or ()))


def _is_ready(scope: Element, join: Node) -> bool:
    if join.type is not ElementType.INCLUSIVE_GATEWAY:
        return False
    tokens = scope.joins or {}
    frontier = {child.node for child in (scope.children or {}).values()}
    frontier.update(other for other in _waiting_joins(scope) if other is not join)
    seen = set(frontier)
    while frontier:
        node = frontier.pop()
        following = [*node.boundary_events, *([node.link_target] if node.link_target else ())]
        for flow in node.outgoing:
            if flow.target is not join:
                following.append(flow.target)
            elif flow.id not in tokens:
                return False
        frontier.update(each for each in following if each not in seen)
        seen.update(following)
    return True
