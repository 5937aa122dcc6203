"""Counts for each process and each of its elements, and lists that begin with the newest."""

from collections import Counter
from typing import Any, Literal

from flowlane import arguments, views
from flowlane.arguments import containing_text
from flowlane.clock import to_datetime
from flowlane.query.base import Queries, instance_filter, key_filter, text_filter
from flowlane.store import counts
from flowlane.store.search import kinds
from flowlane.views.counts import ElementCounts, ProcessCounts


class OverviewQueries(Queries):
    async def process_counts(self) -> list[ProcessCounts]:
        """For each version of a process that has an active instance."""
        instances, incidents = await self._read(counts.by_definition())
        open_incidents = {row[0]: row[1] for row in incidents}
        return [ProcessCounts(key, count, open_incidents.get(key, 0)) for key, count in instances]

    async def element_counts(
        self, *, definition_key: int | None = None, instance_key: int | views.Started | None = None
    ) -> list[ElementCounts]:
        """For each element that one instance has reached, or at which a definition's instances are now. By id."""
        if (definition_key is None) == (instance_key is None):
            raise arguments.invalid("give either a definition_key or an instance_key")
        key = arguments.instance_key(instance_key) if definition_key is None else arguments.key(definition_key)
        element_rows, incident_rows = await self._read(counts.by_element(key, is_definition=instance_key is None))
        by_id = {element_id: Counter(INCIDENTS=count) for element_id, count in incident_rows}
        for element_id, element_type, phase, count in element_rows:
            state = phase if phase in ("COMPLETED", "TERMINATED") else "ACTIVE"
            by_id.setdefault(element_id, Counter())[state] += 0 if element_type == "MULTI_INSTANCE_BODY" else count
        found = []
        for element_id, each in sorted(by_id.items()):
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
        stuck: bool | None = None,
        suspended: bool | None = None,
    ) -> list[views.Instance]:
        """`element_id` finds those that are at that element now. `before` is the last key of the previous page.

        One is `stuck` if it has an incident, or if an instance that it called is stuck.
        """
        where = instance_filter(process_id, state, business_id)
        where |= {"definition_key": key_filter(definition_key), "is_among_incidents": True if with_incident else None}
        where |= {"is_stuck": stuck, "suspended": suspended}
        if suspended:  # which spares it the ended ones
            where["ended_at"] = {"exists": False}
        if element_id is not None:
            where |= {
                "ended_at": {"exists": False},
                "elements": {"state": "ACTIVE", "element_id": text_filter(element_id)},
            }
        return await self._list(views.Instance, kinds.INSTANCES, where, limit, before, newest_first=True)

    async def newest_messages(
        self,
        *,
        only: Literal["BUFFERED", "UNDELIVERED"] | None = None,
        limit: int = 100,
        before: int | None = None,
        containing: str | None = None,
    ) -> list[views.PublishedMessage]:
        """A message is in the buffer until it expires, even if a process has received it: others still may.

        `containing` finds those with that text in their name, correlation key or id.
        """
        if only not in (None, "BUFFERED", "UNDELIVERED"):
            raise arguments.invalid(f"`only` must be BUFFERED, UNDELIVERED or None, not {only!r}")
        where: dict[str, Any] = {"is_undelivered": True} if only == "UNDELIVERED" else {}
        if only == "BUFFERED":
            where = {"expires_at": {"gt": to_datetime(self._database().now_ms())}, "is_kept": True}
        if text := text_filter(containing):
            where["or"] = [{name: containing_text(text)} for name in ("name", "correlation_key", "message_id")]
        return await self._messages(where, limit, before, newest_first=True)
