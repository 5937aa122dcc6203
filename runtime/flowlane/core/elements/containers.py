"""Processes, embedded sub-processes and event sub-processes."""

from flowlane.core.context import Context
from flowlane.core.elements.behaviour import Behaviour
from flowlane.core.state import Element
from flowlane.core.tokens import queue_child


def _start(ctx: Context, scope: Element) -> None:
    start_event = scope.via or scope.node.start_event
    assert start_event is not None
    queue_child(ctx, scope, start_event, scope.payload)
    scope.via = scope.payload = None


STARTED_BY_EVENT = Behaviour(_start)
