"""How gateways choose their flows. The waiting at joins is in `flows`."""

from flowlane.core.context import Context, Failure
from flowlane.core.elements.behaviour import Behaviour, Outcome
from flowlane.core.expressions import evaluate_boolean
from flowlane.core.state import Element
from flowlane.core.tokens import queue_child
from flowlane.core.waits import open_waits
from flowlane_bpmn.model import Flow


def _take_first(ctx: Context, gateway: Element) -> Outcome:
    for flow in gateway.node.outgoing:
        if _holds(ctx, gateway, flow):
            return (flow,)
    return _take_default(gateway)


def _take_each(ctx: Context, gateway: Element) -> Outcome:
    return tuple(flow for flow in gateway.node.outgoing if _holds(ctx, gateway, flow)) or _take_default(gateway)


def _take_all(ctx: Context, gateway: Element) -> Outcome:
    return gateway.node.outgoing


def _holds(ctx: Context, gateway: Element, flow: Flow) -> bool:
    if flow.condition is None:
        return flow is not gateway.node.default_flow
    return evaluate_boolean(ctx, flow.condition, gateway, f"The condition of the flow {flow.id!r}")


def _take_default(gateway: Element) -> Outcome:
    node = gateway.node
    if node.default_flow:
        return (node.default_flow,)
    if not node.outgoing:
        return ()
    conditions = ", ".join(f"`={flow.condition.text}`" for flow in node.outgoing if flow.condition)
    raise Failure(
        "CONDITION_ERROR",
        f"None of the conditions is true ({conditions}), and the gateway has no default flow. "
        "Set the variables so that one holds.",
    )


def _activate_winner(ctx: Context, gateway: Element, scope: Element) -> bool:
    assert gateway.via is not None
    queue_child(ctx, scope, gateway.via, gateway.payload)
    return True


EXCLUSIVE = Behaviour(_take_first)
INCLUSIVE = Behaviour(_take_each)
PARALLEL = Behaviour(_take_all)
EVENT_BASED = Behaviour(open_waits, redirect=_activate_winner)
