"""A store that lets go of its database for the moment of a fork.

A child inherits SQLite's record of the parent's locks, but not the locks. If it opened the same file it would take none
of its own, and the parent could delete the write-ahead log under it. So no connection may be open during a fork.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from flowlane.errors import EngineUnavailable
from flowlane.store.interface import Commit, News, Store
from flowlane.store.sql import Row, Select

_EVERYTHING = News(None, True)


class PausableStore:
    overlaps_rounds = False  # a pause needs the gap between two rounds

    def __init__(self, create: Callable[[], Store]) -> None:
        self.database_id = ""
        self.is_shared = self.conflicts_with_all = False
        self._create = create
        self._store: Store
        self._is_connected = self._is_closed = self._in_round = self._has_missed_news = False
        self._users = 0
        self._unused = asyncio.Event()
        self._unused.set()
        self._gate = asyncio.Lock()

    async def pause(self, paused: Callable[[], None], resumed: asyncio.Event) -> None:
        """Waits for the calls and the round under way, disconnects, and holds up further calls until resumed."""
        async with self._gate:
            await self._unused.wait()
            if self.is_shared:
                await self._disconnect()
                self._has_missed_news = True
            paused()
            await resumed.wait()

    async def open(self) -> None:
        async with self._in_use() as store:
            self.database_id, self.is_shared = store.database_id, store.is_shared
            self.conflicts_with_all = store.conflicts_with_all

    async def close(self) -> None:
        async with self._gate:
            self._is_closed = True
            await self._disconnect()

    def now_ms(self) -> int:
        return self._store.now_ms()

    def key_source(self) -> Callable[[], int]:
        return self._store.key_source()

    async def catch_up(self) -> News | None:
        async with self._in_use() as store:
            return self._with_missed(await store.catch_up())

    async def begin(self, *, exclusive: bool) -> News | None:
        await self._enter()
        self._in_round = True
        return self._with_missed(await self._store.begin(exclusive=exclusive))

    async def fetch(self, selects: Sequence[Select]) -> list[list[Row]]:
        if self._in_round:
            return await self._store.fetch(selects)
        async with self._in_use() as store:
            return await store.fetch(selects)

    async def commit(self, commit: Commit) -> News | None:
        news = await self._store.commit(commit)
        self._end_round()
        return news

    async def rollback(self) -> None:
        if self._in_round:
            await self._store.rollback()
            self._end_round()

    async def read(self, selects: Sequence[Select]) -> list[list[Row]]:
        async with self._in_use() as store:
            return await store.read(selects)

    async def size_bytes(self) -> int:
        async with self._in_use() as store:
            return await store.size_bytes()

    async def scrub(self) -> None:
        async with self._in_use() as store:
            await store.scrub()

    async def backup(self, path: str) -> None:
        async with self._in_use() as store:
            await store.backup(path)

    @asynccontextmanager
    async def _in_use(self) -> AsyncIterator[Store]:
        await self._enter()
        try:
            yield self._store
        finally:
            self._leave()

    async def _enter(self) -> None:
        async with self._gate:
            if self._is_closed:
                raise EngineUnavailable("the engine has been closed")
            if not self._is_connected:
                store = self._create()
                await store.open()
                self._store, self._is_connected = store, True
            self._users += 1
            self._unused.clear()

    def _leave(self) -> None:
        self._users -= 1
        if not self._users:
            self._unused.set()

    def _end_round(self) -> None:
        self._in_round = False
        self._leave()

    async def _disconnect(self) -> None:
        if self._is_connected:
            self._is_connected = False
            await self._store.close()

    def _with_missed(self, news: News | None) -> News | None:
        has_missed, self._has_missed_news = self._has_missed_news, False
        return _EVERYTHING if has_missed else news
