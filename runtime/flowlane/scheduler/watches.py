"""Tells those who await an instance that it has ended or has an incident."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from flowlane.core.context import Context
from flowlane.core.state import Element, ProcessInstance, Root
from flowlane.errors import IncidentError, InstanceTerminated
from flowlane.views.building import incident_view
from flowlane_mappings.values import copy_document

Outcome = dict[str, Any] | Exception | None
"""The final variables, the error to raise, or None if the database must be read to find out."""


class Watch(Struct, eq=False, frozen=True):
    instance_key: int
    outcome: "asyncio.Future[Outcome]"
    on_wake: "Callable[[Watch], None] | None"  # called at once, whereas the future's task runs later

    def wake(self, outcome: Outcome) -> None:
        if not self.outcome.done():
            self.outcome.set_result(outcome)
            if self.on_wake:
                self.on_wake(self)


class Watches:
    def __init__(self) -> None:
        self._by_root: dict[int, list[Watch]] = {}

    @contextmanager
    def watching(self, watch: Watch, root_key: int) -> Iterator[Watch]:
        watches = self._by_root.setdefault(root_key, [])
        watches.append(watch)
        try:
            yield watch
        finally:
            watches.remove(watch)
            if not watches:
                del self._by_root[root_key]

    def on_commit(self, ctx: Context) -> None:
        changed = ctx.changes.instances
        for key in self._by_root.keys() & ctx.roots.keys():
            root = ctx.roots[key]
            for watch in self._by_root[key]:
                instance = changed.get(watch.instance_key)
                if instance is not None and instance.ended_at is not None:
                    watch.wake(_outcome(ctx, instance))
                elif root.incidents and (error := _incident_error(root, watch.instance_key)):
                    watch.wake(error)

    def wake(self, root_keys: Collection[int] | None, error: Exception | None = None) -> None:
        """Has the watchers of these roots, or of all, read the database again, or else raise the error."""
        for key in self._by_root.keys() if root_keys is None else self._by_root.keys() & root_keys:
            for watch in self._by_root[key]:
                watch.wake(error)


def _outcome(ctx: Context, instance: ProcessInstance) -> dict[str, Any] | Exception:
    if instance.state != "COMPLETED":
        return InstanceTerminated(instance.key)
    process = ctx.dirty[instance.key]
    assert isinstance(process, Element)
    return copy_document(process.local_document())


def _incident_error(root: Root, instance_key: int) -> IncidentError | None:
    """For an incident of the instance, or of one that it called."""
    for incident in root.incidents.values():
        instance = incident.element.instance
        while instance.key != instance_key and instance.caller:
            instance = instance.caller.instance
        if instance.key == instance_key:
            return IncidentError(incident_view(incident))
    return None
