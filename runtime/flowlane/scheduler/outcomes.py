"""Tells those who await an instance that it has ended or has an incident."""

import asyncio
from collections.abc import Callable, Collection
from typing import Any

from msgspec import Struct

from flowlane.core.context import Context
from flowlane.core.incidents import incident_view
from flowlane.core.state import Element, ProcessInstance, Root
from flowlane.errors import IncidentError, InstanceTerminated
from flowlane_mappings.values import copy_document


class Watch(Struct, eq=False):
    """Its future gives the final variables, or None if the database must be read to find out."""

    instance_key: int
    root_key: int
    future: "asyncio.Future[dict[str, Any] | None]"
    on_wake: Callable[[], None] | None = None  # called at once, whereas the future's task runs later


class Outcomes:
    def __init__(self) -> None:
        self._watches: dict[int, list[Watch]] = {}  # by root key

    def add(self, watch: Watch) -> None:
        self._watches.setdefault(watch.root_key, []).append(watch)

    def remove(self, watch: Watch) -> None:
        watches = self._watches[watch.root_key]
        watches.remove(watch)
        if not watches:
            del self._watches[watch.root_key]

    def follow(self, ctx: Context) -> None:
        """Acts on a committed round."""
        changed = ctx.changes.instances
        for key in self._watches.keys() & ctx.roots.keys():
            root = ctx.roots[key]
            for watch in self._watches[key]:
                instance = changed.get(watch.instance_key)
                if instance is not None and instance.ended_at is not None:
                    _wake(watch, _outcome(ctx, instance))
                elif root.incidents and (error := _incident_error(root, watch.instance_key)):
                    _wake(watch, error)

    def unsettle(self, root_keys: Collection[int] | None, error: Exception | None = None) -> None:
        """What we knew of these roots no longer holds."""
        for key in self._watches.keys() if root_keys is None else self._watches.keys() & root_keys:
            for watch in self._watches[key]:
                _wake(watch, error)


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


def _wake(watch: Watch, outcome: dict[str, Any] | Exception | None) -> None:
    if watch.future.done():
        return
    if isinstance(outcome, Exception):
        watch.future.set_exception(outcome)
    else:
        watch.future.set_result(outcome)
    if watch.on_wake:
        watch.on_wake()
