"""What every group of queries builds on."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar

from flowlane import views
from flowlane.clock import to_datetime
from flowlane.query import tables
from flowlane.query.listing import Listing
from flowlane.scheduler.scheduler import Scheduler
from flowlane.store.sql import KEYS, Row, Select, columns

T = TypeVar("T")


class Queries:
    def __init__(self, scheduler: Callable[[], Scheduler]) -> None:
        self._scheduler = scheduler

    async def _list(self, listing: Listing[T], limit: int | None = None, after: int | None = None) -> list[T]:
        [rows] = await self._read([listing.select(limit, after)])
        now = self._scheduler().now_ms()
        return [listing.table.view(row, now) for row in rows]

    async def _messages(self, rows: Sequence[Row]) -> list[views.PublishedMessage]:
        names = columns("message_key process_id instance_key element_id delivered_at", "d")
        rest = "FROM {rows} CROSS JOIN deliveries d WHERE d.message_key = r.key ORDER BY d.delivered_at, d.instance_key"
        [found] = await self._read([Select(names, rest, (), KEYS, [row[:1] for row in rows])])
        deliveries = defaultdict(list)
        for message_key, process_id, instance_key, element_id, at in found:
            deliveries[message_key].append(views.Delivery(process_id, instance_key, element_id, to_datetime(at)))
        now = self._scheduler().now_ms()
        return [tables.message_view(row, deliveries[row[0]], now) for row in rows]

    async def _read(self, selects: Sequence[Select]) -> list[list[Row]]:
        scheduler = self._scheduler()
        scheduler.check_usable()
        return await scheduler.store.read(selects)
