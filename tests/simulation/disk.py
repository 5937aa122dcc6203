"""A real SQLite file, reached without threads, with seeded delays and faults around every statement."""

import asyncio
import sqlite3
from pathlib import Path

from flowlane import Engine
from flowlane.store.sqlite import statements
from flowlane.store.sqlite.head_start import HeadStart


class Disk:
    """Serves run after run. Its connections are kept, since preparing their statements would cost most of a run."""

    def __init__(self, folder):
        self.path = str(Path(folder, "simulation.db"))
        asyncio.run(self._create())
        self.observer = self._connect()
        self._idle, self._lent = [], []
        self._scripts_run = set()

    def reset(self):
        for connection in list(self._lent):
            self.take_back(connection)
        tables = self.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN ('meta', 'commits')")
        emptying = "".join(f"DELETE FROM {name};" for (name,) in tables)
        self.observer.executescript(
            f"BEGIN; {emptying} DELETE FROM commits; INSERT INTO commits VALUES (0, 0, 1, 0, '[]', NULL); COMMIT"
        )

    def rows(self, sql, *parameters):
        return self.observer.execute(sql, parameters).fetchall()

    def lend(self):
        self._lent.append(self._idle.pop() if self._idle else self._connect())
        return self._lent[-1]

    def take_back(self, connection):
        """As when a process dies: its transaction is rolled back and its locks are freed."""
        connection.rollback()
        self._lent.remove(connection)
        self._idle.append(connection)

    def set_up(self, connection, script):
        if (connection, script) not in self._scripts_run:
            connection.executescript(script + "; PRAGMA synchronous = OFF; PRAGMA secure_delete = OFF")
            self._scripts_run.add((connection, script))

    def close(self):
        for connection in [self.observer, *self._idle, *self._lent]:
            connection.close()

    def _connect(self):
        connection = sqlite3.connect(self.path, timeout=0, isolation_level=None, cached_statements=1024)
        connection.execute("PRAGMA synchronous = OFF")
        return connection

    async def _create(self):
        async with Engine(self.path):
            pass


class FaultyConnection:
    """Stands in for aiosqlite's connection."""

    def __init__(self, world, node):
        self._world, self._node = world, node
        self._real = None if node.crashed else world.disk.lend()
        node.connections.append(self)

    def __await__(self):
        return self._world.delay().__await__()

    async def close(self):
        self.cut()

    def cut(self):
        if self._real is not None:
            self._world.disk.take_back(self._real)
            self._real = None

    async def executescript(self, script):
        self._world.disk.set_up(self._usable(), script)

    async def execute_fetchall(self, sql, parameters):
        outcome = []

        def execute_once():
            if not outcome:
                try:
                    outcome.append(self._execute(sql, parameters))
                except sqlite3.Error as error:
                    outcome.append(error)

        # A head start lets the statement run at once, ahead of all that the loop has queued.
        head_start = next((each for each in parameters if isinstance(each, HeadStart)), None)
        self._world.head_starts[head_start] = execute_once
        try:
            if head_start:
                await asyncio.sleep(0)  # it is on its way to another thread
            await self._world.delay()
        finally:
            self._world.head_starts.pop(head_start, None)
        execute_once()
        if isinstance(outcome[0], Exception):
            raise outcome[0]
        await self._world.delay()
        self._usable()
        return outcome[0]

    def _execute(self, sql, parameters):
        world, node = self._world, self._node
        commits = sql == "COMMIT" or (sql.startswith(statements.COMMIT) and not self._usable().in_transaction)
        if commits and world.strikes("crash before a commit"):
            node.crash()
        if sql != "ROLLBACK" and world.strikes("failed commit" if commits else "failed statement"):
            raise _disk_error()
        rows = self._usable().execute(sql, parameters).fetchall()
        if commits:
            world.after_commit()
            if world.strikes("crash after a commit"):
                node.crash()
            elif world.strikes("commit that only seems to fail"):
                node.in_doubt = True
                raise _disk_error()
        return rows

    def _usable(self):
        if self._real is None:
            raise _disk_error()
        return self._real


def _disk_error():
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode = sqlite3.SQLITE_IOERR
    return error
