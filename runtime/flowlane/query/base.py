"""What every group of queries builds on."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from flowlane.query.listing import Listing
from flowlane.scheduler.scheduler import Scheduler
from flowlane.store.sql import Row, Select

T = TypeVar("T")


class Queries:
    def __init__(self, scheduler: Callable[[], Scheduler]) -> None:
        self._scheduler = scheduler

    async def _list(self, listing: Listing[T], limit: int | None = None, after: int | None = None) -> list[T]:
        [rows] = await self._read([listing.select(limit, after)])
        now = self._scheduler().now_ms()
        return [listing.table.view(row, now) for row in rows]

    async def _read(self, selects: Sequence[Select]) -> list[list[Row]]:
        scheduler = self._scheduler()
        scheduler.check_usable()
        return await scheduler.store.read(selects)
