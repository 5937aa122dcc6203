"""Counts for each process and each of its elements, and lists that begin with the newest."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args

from flowlane import arguments, views
from flowlane.query import tables
from flowlane.query.base import Queries
from flowlane.query.listing import Listing
from flowlane.store.sql import Select, digest

__all__ = ["ElementCounts", "ProcessCounts"]

T = TypeVar("T")

_ACTIVE = "FROM instances WHERE ended_at IS NULL"
_OPEN_INCIDENTS = "FROM incidents n CROSS JOIN instances i WHERE n.resolved_at IS NULL AND i.key = n.instance_key"
_HAS_INCIDENT = "t.key IN (SELECT instance_key FROM incidents WHERE resolved_at IS NULL)"
_IS_AT = """EXISTS (SELECT 1 FROM element_instances e
    WHERE e.instance_key = t.key AND e.ended_at IS NULL AND e.phase <> 'QUEUED' AND e.element_id = ?)"""


@dataclass(frozen=True, slots=True)
class ProcessCounts:
    definition_key: int
    active: int  # instances
    incidents: int  # open ones


@dataclass(frozen=True, slots=True)
class ElementCounts:
    """A multi-instance activity counts by its iterations."""

    element_id: str
    active: int
    incidents: int  # open ones
    completed: int | None  # None, like `terminated`, if a whole definition was counted
    terminated: int | None


class OverviewQueries(Queries):
    async def process_counts(self) -> list[ProcessCounts]:
        """For each version of a process that has an active instance."""
        instances, incidents = await self._read(
            [
                Select(("definition_key", "count(*)"), f"{_ACTIVE} GROUP BY definition_key ORDER BY definition_key"),
                Select(("i.definition_key", "count(*)"), f"{_OPEN_INCIDENTS} GROUP BY i.definition_key"),
            ]
        )
        open_incidents = {row[0]: row[1] for row in incidents}
        return [ProcessCounts(key, count, open_incidents.get(key, 0)) for key, count in instances]

    async def element_counts(
        self, *, definition_key: int | None = None, instance_key: int | None = None
    ) -> list[ElementCounts]:
        """For each element that one instance has reached, or at which a definition's instances are now. By id."""
        if definition_key is not None and instance_key is None:
            key = arguments.key(definition_key)
            elements = """instances i CROSS JOIN element_instances e
                WHERE i.ended_at IS NULL AND i.definition_key = ? AND e.instance_key = i.key AND e.ended_at IS NULL"""
            incidents = f"{_OPEN_INCIDENTS} AND i.definition_key = ?"
        elif instance_key is not None and definition_key is None:
            key = arguments.key(instance_key)
            elements = "element_instances e WHERE e.instance_key = ?"
            incidents = "FROM incidents n WHERE n.instance_key = ? AND n.resolved_at IS NULL"
        else:
            raise arguments.invalid("give either a definition_key or an instance_key")
        groups = ("e.element_id", "e.element_type", "e.phase")
        shown = "e.phase <> 'QUEUED' AND e.parent_scope_key IS NOT NULL"
        element_rows, incident_rows = await self._read(
            [
                Select((*groups, "count(*)"), f"FROM {elements} AND {shown} GROUP BY {', '.join(groups)}", (key,)),
                Select(("n.element_id", "count(*)"), f"{incidents} GROUP BY n.element_id", (key,)),
            ]
        )
        counts = {element_id: Counter(INCIDENTS=count) for element_id, count in incident_rows}
        for element_id, element_type, phase, count in element_rows:
            state = phase if phase in ("COMPLETED", "TERMINATED") else "ACTIVE"
            counts.setdefault(element_id, Counter())[state] += 0 if element_type == "MULTI_INSTANCE_BODY" else count
        found = []
        for element_id, each in sorted(counts.items()):
            ended = (None, None) if instance_key is None else (each["COMPLETED"], each["TERMINATED"])
            found.append(ElementCounts(element_id, each["ACTIVE"], each["INCIDENTS"], *ended))
        return found

    async def newest_instances(
        self,
        *,
        process_id: str | None = None,
        definition_key: int | None = None,
        state: views.State | None = None,
        business_id: str | int | None = None,
        element_id: str | None = None,
        with_incident: bool = False,
        limit: int = 100,
        before: int | None = None,
    ) -> list[views.Instance]:
        """`element_id` finds those that are at that element now. `before` is the last key of the previous page."""
        if state not in (None, *get_args(views.State)):
            raise arguments.invalid(f"the state must be one of {', '.join(get_args(views.State))}, not {state!r}")
        listing = Listing(tables.INSTANCES, _HAS_INCIDENT if with_incident else "true")
        listing.text("t.process_id = ?", process_id).key("t.definition_key = ?", definition_key)
        listing.text("t.state = ?", state).text(f"t.ended_at IS NULL AND {_IS_AT}", element_id)
        if business_id is not None:
            text = arguments.identifier(business_id, "the business id", may_be_empty=True)
            listing.where("t.business_digest = ? AND t.business_id = ?", digest(text), text)
        return await self._newest(listing, limit, before)

    async def newest_messages(
        self, *, only: Literal["BUFFERED", "UNDELIVERED"] | None = None, limit: int = 100, before: int | None = None
    ) -> list[views.PublishedMessage]:
        """A message is in the buffer until it expires, even if a process has received it: others still may."""
        listing = Listing(tables.MESSAGES)
        if only == "BUFFERED":
            listing.where("t.expires_at > ? AND t.expires_at > t.published_at", self._scheduler().now_ms())
        elif only == "UNDELIVERED":
            listing.where("NOT EXISTS (SELECT 1 FROM deliveries d WHERE d.message_key = t.key)")
        elif only is not None:
            raise arguments.invalid(f"`only` must be BUFFERED, UNDELIVERED or None, not {only!r}")
        return await self._messages(await self._newest(listing, limit, before))

    async def _newest(self, listing: Listing[T], limit: int, before: int | None) -> list[T]:
        oldest_first = listing.key("t.key < ?", before).select()
        parameters: list[Any] = [*oldest_first.parameters, arguments.whole_number(limit, "the limit", least=0)]
        [rows] = await self._read([Select(oldest_first.columns, f"{oldest_first.rest} DESC LIMIT ?", parameters)])
        now = self._scheduler().now_ms()
        return [listing.table.view(row, now) for row in rows]
