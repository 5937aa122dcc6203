"""Lets a forked child open a database that its parent has open.

SQLite keeps one record of a file's locks for each process, and a child inherits that record but not the locks. Its own
connections would go unnoticed by other processes, and the last of those to close would delete the write-ahead log
under it. So a fork waits until no statement is running, and the child closes what it has inherited.
"""

import asyncio
import os
import sqlite3
import threading
import time
from typing import Any, NamedTuple

from flowlane.errors import EngineUnavailable

_TRANSACTION_SECONDS = 10

_open: set["ForkableConnection"] = set()
_gate = threading.Lock()  # held during a fork, and while a connection opens or closes
_left_open: list["ForkableConnection"] = []  # inherited in a transaction, whose rollback would disturb the parent's


class _Fetched(NamedTuple):
    rows: list[Any]

    def fetchall(self) -> list[Any]:
        return self.rows


class ForkableConnection(sqlite3.Connection):
    def __init__(self, database: str, **options: Any) -> None:
        self.path = database if database == ":memory:" else os.path.realpath(database)
        if any(inherited.path == self.path for inherited in _left_open):
            raise EngineUnavailable(
                f"this process was forked while {database} was being written, so SQLite cannot lock it here. "
                "Fork before opening the engine, or start processes with the method 'spawn'"
            )
        self.in_use = threading.Lock()
        with _gate:
            super().__init__(database, check_same_thread=False, **options)
            _open.add(self)

    def is_free(self) -> bool:
        return not (self.in_use.locked() or _gate.locked())

    def execute(self, sql: str, parameters: Any = (), /) -> Any:
        if not self.in_transaction:
            with _gate:  # so that a fork which waits for one transaction is not kept waiting by the next
                pass
        with self.in_use:
            return _Fetched(super().execute(sql, parameters).fetchall())

    def executescript(self, script: str, /) -> sqlite3.Cursor:
        with self.in_use:
            return super().executescript(script)

    def close(self) -> None:
        with _gate:
            _open.discard(self)
            super().close()


def _hold_all() -> None:
    _gate.acquire()
    # A fork from an event loop may be holding up the very transaction that it would wait for.
    deadline = time.monotonic() + (0 if asyncio._get_running_loop() else _TRANSACTION_SECONDS)
    for connection in _open:
        connection.in_use.acquire()
        while connection.in_transaction and time.monotonic() < deadline:
            connection.in_use.release()
            time.sleep(0.0005)
            connection.in_use.acquire()


def _release_all() -> None:
    for connection in _open:
        connection.in_use.release()
    _gate.release()


def _close_inherited() -> None:
    _release_all()
    while _open:
        connection = _open.pop()
        if connection.in_transaction and connection.path != ":memory:":
            _left_open.append(connection)
        else:
            connection.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_hold_all, after_in_parent=_release_all, after_in_child=_close_inherited)
