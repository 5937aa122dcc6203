"""A suspended root accepts what comes, but holds the steps that follow from it. Its jobs and timers are in no queue."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from flowlane.core import history
from flowlane.core.context import Context
from flowlane.core.state import Element, Root, Step, Timer


def set_suspended(ctx: Context, process: Element, is_suspended: bool) -> None:
    """Takes the outermost element of a root."""
    root = process.instance.root
    root.is_suspended = is_suspended
    elements = [process]
    for element in elements:
        if element.parent is None:
            instance = ctx.changes.instances[element.key] = element.instance
            instance.suspended_at = ctx.now if is_suspended else None
            ctx.history[instance].append(
                (history.INSTANCE_SUSPENDED if is_suspended else history.INSTANCE_RESUMED, instance.key)
            )
        # Their rows say whether they are suspended, so that the queues need not pass over them.
        if element.job:
            ctx.touch(element.job)
            if not is_suspended:
                ctx.offered_jobs.append(element.job)
        for wait in element.waits or ():
            if isinstance(wait, Timer):
                ctx.touch(wait)
        elements += (element.children or {}).values()
        if element.called:
            elements.append(element.called)
    ctx.wake(root)


def hold(root: Root, steps: Iterable[tuple[Step, Any]]) -> None:
    if root.held is None:
        root.held = deque()
    root.held.append(list(steps))
