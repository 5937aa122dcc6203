"""The connections on which queries read, side by side with one another and with the scheduler.

SQLite can empty its write-ahead log only when no read is under way, which under overlapping reads is never. So when
the log has grown, new reads wait for the running ones and for a checkpoint. Every process goes by the size of the same
file, so they all pause together.
"""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio

from flowlane.errors import EngineUnavailable, StorageError
from flowlane.store.sqlite import maintenance
from flowlane.store.sqlite.connection import Connection

_READERS = 4
LOG_BYTES = 16 * 2**20
_FIRST_PATIENCE_SECONDS = 1.0


class Readers:
    def __init__(self, writer: Connection, lock_seconds: float) -> None:
        self._writer, self._lock_seconds = writer, lock_seconds
        self._log_path = f"{os.path.realpath(writer.path)}-wal"
        self._opened: list[asyncio.Future[Connection]] = []
        self._idle: list[asyncio.Future[Connection]] = []
        self._turns = asyncio.Semaphore(_READERS)
        self._pause = asyncio.Lock()
        self._failed_at_bytes = 0  # the log's size when it last could not be emptied
        self._patience = _FIRST_PATIENCE_SECONDS
        self._is_closed = False

    async def close(self) -> None:
        self._is_closed = True
        async with self._pause:
            for _ in range(_READERS):  # the reads under way end first
                await self._turns.acquire()
        for _ in range(_READERS):
            self._turns.release()
        for opening in self._opened:
            with suppress(StorageError, EngineUnavailable):
                await (await opening).close()

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Connection]:
        if self._pause.locked() or self._is_log_large():
            async with self._pause:
                if self._is_log_large() and not self._is_closed:
                    await self._empty_log()
        async with self._turns:
            self._check_open()
            opening = self._idle.pop() if self._idle else self._open()
            try:
                connection = opening.result() if opening.done() else await asyncio.shield(opening)
                self._check_open()
                try:
                    yield connection
                except asyncio.CancelledError:
                    with anyio.CancelScope(shield=True):
                        await connection.interrupt()
                    raise
            finally:
                if opening.done() and opening.exception():
                    self._opened = [each for each in self._opened if each is not opening]
                else:
                    self._idle.append(opening)

    def _check_open(self) -> None:
        if self._is_closed:
            raise EngineUnavailable("the engine has been closed")

    def _open(self) -> asyncio.Future[Connection]:
        async def opened() -> Connection:
            await (connection := Connection(self._writer.path, self._lock_seconds)).open()
            return connection

        self._opened = [*self._opened, asyncio.ensure_future(opened())]
        return self._opened[-1]

    def _log_bytes(self) -> int:
        try:
            return os.stat(self._log_path).st_size
        except OSError:
            return 0

    def _is_log_large(self) -> bool:
        size = self._log_bytes()
        if size < self._failed_at_bytes:
            self._failed_at_bytes = 0
        return size > self._failed_at_bytes + LOG_BYTES

    async def _empty_log(self) -> None:
        """After a failure the log grows for a while, and then slow reads get twice the time to end."""
        held, is_empty = 0, False
        try:
            with anyio.move_on_after(self._patience):
                while held < _READERS:
                    await self._turns.acquire()
                    held += 1
            if held == _READERS:
                is_empty = await maintenance.empty_log(self._writer)
            self._patience = (
                _FIRST_PATIENCE_SECONDS if held == _READERS else min(2 * self._patience, self._lock_seconds)
            )
            self._failed_at_bytes = 0 if is_empty else self._log_bytes()
        finally:
            for _ in range(held):
                self._turns.release()
