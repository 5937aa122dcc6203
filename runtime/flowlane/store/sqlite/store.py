"""The store in one SQLite file, which several processes may open.

SQLite has one writer at a time, so nothing is gained by telling which foreign commits concern a round: any of them
is a conflict. In return, keys and positions are plain counters.
"""

import asyncio
import itertools
import os
import sqlite3
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress

import msgspec

from flowlane.errors import EngineUnavailable, StorageError
from flowlane.limits import Limits
from flowlane.store import writes
from flowlane.store.interface import Commit, Conflict
from flowlane.store.sql import Row, Select, Write, columns
from flowlane.store.sqlite import format, maintenance, statements
from flowlane.store.sqlite.connection import Connection
from flowlane.store.sqlite.head_start import HeadStart
from flowlane.store.sqlite.pace import Pace
from flowlane.store.sqlite.readers import LOG_BYTES, Readers
from flowlane.store.summary import ForeignCommits, encode_summary, merge_entries

_MEMORY = ":memory:"
_SETTINGS = f"""
    PRAGMA secure_delete = ON;  -- always, or a later erasure would miss the values that were replaced before it
    PRAGMA temp_store = MEMORY;
    PRAGMA cache_size = -8192;
    PRAGMA journal_size_limit = {LOG_BYTES};
"""
_ROOTS_WORTH_A_HEAD_START = 2
_LOG_COLUMNS = columns("number position next_key alters_catalog roots summary")


class SqliteStore:
    overlaps_rounds = True
    conflicts_with_all = True

    def __init__(self, path: str, limits: Limits) -> None:
        self.database_id = ""
        self.is_shared = path != _MEMORY
        # Absolute, since connections are opened later too, when the working directory may have changed.
        self._path = path = os.path.abspath(path) if self.is_shared else path
        self._lock_seconds = limits.lock_seconds
        self._writer = Connection(path, self._lock_seconds)
        self._readers = Readers(self._writer, self._lock_seconds)
        self._defined: dict[Write, None] = {}  # what the commit procedure can write so far, in order
        self._commit_sql = ""
        self._pace = Pace()
        self._head_start: HeadStart | None = None
        self._is_open = self._holds_lock = False
        self._number = self._position = 0  # of the latest commit that we know of
        self._first_key = 1
        self._keys = itertools.count(1)

    async def open(self) -> None:
        await self._writer.open()
        try:
            self.database_id = await format.prepare(self._writer)
            await self._writer.run_script(_SETTINGS)
            [latest] = await self.fetch([Select(_LOG_COLUMNS, "FROM commits ORDER BY number DESC LIMIT 1")])
        except BaseException:
            await self._writer.close()
            raise
        self._move_to(latest[0])
        self._is_open = True

    async def close(self) -> None:
        self._is_open = False
        await self._readers.close()
        await self._writer.close()

    def now_ms(self) -> int:
        return time.time_ns() // 1_000_000

    def key_source(self) -> Callable[[], int]:
        self._first_key = next(self._keys)
        self._keys = itertools.count(self._first_key)
        return self._keys.__next__

    def may_give_out(self, key: int) -> bool:
        return key >= self._first_key

    async def catch_up(self) -> ForeignCommits | None:
        [entries] = await self.fetch(
            [Select(_LOG_COLUMNS, "FROM commits WHERE number > ? ORDER BY number", (self._number,))]
        )
        if not entries:
            return None
        has_gap = entries[0][0] != self._number + 1
        if has_gap:
            await format.format_of(self._writer)  # a migration by a newer flowlane leaves one
        self._move_to(entries[-1])
        if has_gap:
            return ForeignCommits()
        return merge_entries((msgspec.json.decode(roots), alters, summary) for *_, alters, roots, summary in entries)

    async def begin(self, *, exclusive: bool, contended: Collection[int]) -> ForeignCommits | None:
        if not (exclusive and self.is_shared):
            return None
        await self._writer.run("BEGIN IMMEDIATE")
        self._holds_lock = True
        return await self.catch_up()

    async def fetch(self, selects: Sequence[Select]) -> list[list[Row]]:
        return await _select(self._writer, selects)

    async def commit(self, commit: Commit) -> None:
        number, position = self._number, self._position
        if commit.batches:
            await self._write(commit)
            number, position = number + 1, position + commit.event_count
        elif self.is_shared and not self._holds_lock:
            [(latest,)] = await self._writer.run("SELECT max(number) FROM commits")
            if latest != number:
                raise Conflict
        if self._holds_lock:
            await self._writer.run("COMMIT")
            self._holds_lock = False
        self._number, self._position = number, position

    async def rollback(self) -> None:
        if self._holds_lock:
            self._holds_lock, self._defined = False, {}  # procedures are rolled back too
            with suppress(StorageError, sqlite3.Error):  # after some failures SQLite has rolled back by itself
                await self._writer.run("ROLLBACK")

    async def read(self, selects: Sequence[Select]) -> list[list[Row]]:
        async with self._reading_connection() as connection:
            return await _select(connection, selects)

    async def size_bytes(self) -> int:
        async with self._reading_connection() as connection:
            return await maintenance.size_bytes(connection)

    async def scrub(self) -> None:
        if self.is_shared:
            await maintenance.scrub(self._path, self._lock_seconds)

    async def compact(self) -> None:
        if self.is_shared:
            await maintenance.compact(self._path, self._lock_seconds)

    async def plan_compaction(self, at: int) -> None:
        if self.is_shared:
            await maintenance.plan_compaction(self._path, self._lock_seconds, at)

    async def compact_if_due(self, now: int) -> bool:
        return self.is_shared and await maintenance.compact_if_due(self._path, self._lock_seconds, now)

    async def backup(self, path: str) -> None:
        await maintenance.backup(self._writer, path, self._lock_seconds)

    async def _define(self, needed: Collection[Write]) -> None:
        """Only what is used: defining every write would slow each start, and calling them each commit."""
        known, self._defined = self._defined, {}
        wanted = [write for write in writes.ALL if write in known or write in needed]
        new = [statement for write in wanted if write not in known for statement in statements.define_write(write)]
        for statement in (*new, *statements.define_commit(wanted)):
            await self._writer.run(statement)
        self._defined, self._commit_sql = dict.fromkeys(wanted), statements.call_commit(wanted)

    async def _write(self, commit: Commit) -> None:
        if not commit.batches.keys() <= self._defined.keys():
            await self._define(commit.batches)
        batches = [(rows := commit.batches.get(write)) and statements.encode_rows(rows) for write in self._defined]
        size, began = sum(map(len, filter(None, batches))), time.perf_counter()
        # Under the lock, this is not yet the commit, so its time would say nothing about the disk.
        is_quick = not self._holds_lock and self._pace.is_quick(size, len(commit.roots))
        roots = msgspec.json.encode(list(commit.roots)).decode()
        self._head_start = None if is_quick else HeadStart(roots)
        positions = (self._position, self._position + commit.event_count)
        entry = (self._number + 1, *positions, next(self._keys), int(commit.changes.alters_catalog))
        summary = encode_summary(commit.summary).decode()
        run = self._writer.run_here if is_quick else self._writer.run
        try:
            await run(self._commit_sql, (*entry, summary, self._head_start or roots, *batches))
        except sqlite3.IntegrityError as error:
            if str(error) == statements.CONFLICT:
                raise Conflict from None
            raise
        finally:
            self._head_start = None
        if not self._holds_lock:
            self._pace.note(size, time.perf_counter() - began)
        if not is_quick and len(commit.roots) >= _ROOTS_WORTH_A_HEAD_START:
            # Ahead of all that this round's answers will wake. By then a busy scheduler has sent its next commit.
            asyncio.get_running_loop().call_soon(self._grant_head_start)

    def _grant_head_start(self) -> None:
        if self._head_start is not None:
            self._head_start.grant()

    def _move_to(self, entry: Row) -> None:
        self._number, self._position, next_key, *_ = entry
        self._keys = itertools.count(next_key)

    def _reading_connection(self) -> AbstractAsyncContextManager[Connection]:
        if not self._is_open:
            raise EngineUnavailable("the engine has been closed")
        # In memory: a commit is one statement, so a read between statements sees only what is committed.
        return self._readers.connection() if self.is_shared else nullcontext(self._writer)


async def _select(connection: Connection, selects: Sequence[Select]) -> list[list[Row]]:
    [packed] = await connection.run(*statements.select_all(selects))
    return [statements.decode_rows(text) for text in packed]
