"""Remembers which completed activities can be undone, and starts their handlers."""

from flowlane.core.context import Context
from flowlane.core.state import Element
from flowlane.core.tokens import hand_over, queue_child
from flowlane_bpmn.model import ElementType


def record_completion(ctx: Context, element: Element, scope: Element) -> None:
    """Enters the element in its scope, with all that completed inside it."""
    if element.node.type is ElementType.EVENT_SUB_PROCESS:
        return
    completed = [(activity_id, count) for (_, activity_id), count in (element.compensable or {}).items()]
    if element.node.compensation_event:
        completed.append((element.node.id, 1))
    if scope.compensable is None:
        scope.compensable = {}
    for activity_id, count in completed:
        entry = (element.node.id, activity_id)
        scope.compensable[entry] = scope.compensable.get(entry, 0) + count
    ctx.touch(scope)


def start_handlers(ctx: Context, thrower: Element, only_activity_id: str | None) -> None:
    scope = thrower.parent
    assert scope is not None
    holders = [scope]
    if scope.node.type is ElementType.EVENT_SUB_PROCESS and scope.parent:
        holders.append(scope.parent)
    nodes = thrower.instance.model.process.nodes
    for holder in holders:
        entries = holder.compensable or {}
        for child_id, activity_id in list(entries):
            if only_activity_id in (None, child_id):
                event = nodes[activity_id].compensation_event
                assert event is not None
                for _ in range(entries.pop((child_id, activity_id))):
                    hand_over(ctx, thrower, queue_child(ctx, scope, event))
                ctx.touch(holder)
