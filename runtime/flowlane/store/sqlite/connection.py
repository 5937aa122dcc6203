"""A connection that waits for locks without blocking, and whose failures say what to do."""

import asyncio
import os
import random
import sqlite3
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import aiosqlite

from flowlane.errors import StorageError
from flowlane.logs import get_logger
from flowlane.store.interface import Overlong
from flowlane.store.sqlite.forks import ForkableConnection

T = TypeVar("T")

_OLDEST_SQLITE = (3, 35)
# For every connection, since even one that only reads makes a checkpoint if it is the last to close.
_SETTINGS = """
    PRAGMA fullfsync = ON;  -- on macOS, a plain fsync does not reach the disk
    PRAGMA synchronous = FULL;
    PRAGMA case_sensitive_like = ON;  -- as in every other database
"""
_ADVICE = {
    sqlite3.SQLITE_FULL: "the disk is full. Nothing was lost, and work goes on when there is room",
    sqlite3.SQLITE_IOERR: "the disk failed or is full. Nothing was lost, and work goes on when it can be written",
    sqlite3.SQLITE_READONLY: "it is read-only. flowlane must be able to write the file and its folder",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Check that its folder exists and can be written",
    sqlite3.SQLITE_PERM: "access to it is denied",
    sqlite3.SQLITE_NOTADB: "it is not a database. Give flowlane another path; this file was left untouched",
    sqlite3.SQLITE_CORRUPT: "the file is damaged. Restore it from a backup",
}
_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)


# It logs each call at DEBUG, on its thread, which a log filter that raises would end.
aiosqlite.core.LOG = get_logger("aiosqlite")  # type: ignore[assignment]


class _Unlogged(list[Any]):
    """Parameters, which hold users' variables and so must stay out of aiosqlite's log."""

    def __repr__(self) -> str:
        return "(...)"


class Connection:
    def __init__(self, path: str, lock_seconds: float) -> None:
        self.path = path
        self._lock_seconds = lock_seconds
        # No timeout: SQLite's own waiting backs off so far that a busy process would starve the others.
        self.raw = aiosqlite.connect(
            path, timeout=0, isolation_level=None, cached_statements=256, factory=self._connect
        )
        self._direct: ForkableConnection | None = None
        self._refusal: Exception | None = None

    async def open(self) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StorageError(f"flowlane needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}")
        if self.path != ":memory:" and os.path.isfile(self.path):
            # SQLite would go on, and leave read-only files beside it that are in the way even after it is mended.
            if not os.access(self.path, os.W_OK):
                raise self._unusable(_ADVICE[sqlite3.SQLITE_READONLY])
            if os.path.getsize(self.path) == 1:  # which SQLite takes for an empty file, and overwrites
                raise self._unusable(_ADVICE[sqlite3.SQLITE_NOTADB])
        await self.raw
        if (error := self._refusal) is not None:
            await self.close()
            if isinstance(error, sqlite3.Error) and (explained := self._explained(error)):
                raise explained from error
            raise error
        try:
            await self.run_script(_SETTINGS)
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        await self.raw.close()

    async def interrupt(self) -> None:
        """Stops the statement whose caller was cancelled, even if it has yet to begin."""
        behind_it = asyncio.ensure_future(self.raw.execute_fetchall("SELECT 1"))
        behind_it.add_done_callback(lambda done: done.cancelled() or done.exception())  # it may be interrupted too
        while self._direct is not None and not behind_it.done():
            with suppress(sqlite3.ProgrammingError):  # it has been closed
                self._direct.interrupt()
            await asyncio.wait([behind_it], timeout=0.01)

    async def run(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        unlogged = _Unlogged(parameters)
        rows = await self.patiently(self.raw.execute_fetchall, sql, unlogged)
        unlogged.clear()  # aiosqlite holds on to its last call, which may be a large commit
        return list(rows)

    async def run_here(self, sql: str, parameters: Sequence[Any]) -> None:
        """Like `run`, but it blocks this thread, unless the connection's own is using it."""

        async def execute() -> None:
            if self._direct is not None and self._direct.is_free():
                self._direct.execute(sql, parameters)
            else:
                await self.run(sql, parameters)

        await self.patiently(execute)

    async def run_script(self, script: str) -> None:
        await self.patiently(self.raw.executescript, script)

    async def patiently(self, call: Callable[..., Awaitable[T]], *arguments: Any) -> T:
        """Repeats the call for as long as another process holds a lock, up to the limit."""
        began = 0.0
        while True:
            try:
                return await call(*arguments)
            except sqlite3.Error as error:
                if _code(error) not in _LOCKED:
                    if explained := self._explained(error):
                        raise explained from error
                    raise
                began = began or time.monotonic()
                waited = time.monotonic() - began
                if waited > self._lock_seconds:
                    raise StorageError(
                        f"the database {self.path} has been locked by another program for {self._lock_seconds:g} s, "
                        "which is the limit `lock_seconds`. Nothing was lost, and work goes on when it lets go"
                    ) from error
            await asyncio.sleep(random.uniform(0.0005, 0.002 + min(waited / 20, 0.05)))

    def _connect(self, path: str, **options: Any) -> sqlite3.Connection:
        try:
            self._direct = ForkableConnection(path, **options)
            return self._direct
        except Exception as error:
            # Told of a failure, aiosqlite would not wait for its thread, which may then outlive the event loop.
            self._refusal = error
            return sqlite3.Connection(":memory:")

    def _explained(self, error: sqlite3.Error) -> StorageError | None:
        """None for an error that is not the database's fault, but ours."""
        if _code(error) == sqlite3.SQLITE_TOOBIG:
            return Overlong(f"the database {self.path} cannot read or write so much at once ({error})")
        advice = _ADVICE.get(_code(error))
        return self._unusable(f"{advice} ({error})") if advice else None

    def _unusable(self, advice: str) -> StorageError:
        return StorageError(f"the database {self.path} cannot be used: {advice}")


def _code(error: sqlite3.Error) -> int:
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF
