"""Stands in for a PostgreSQL server: its rows are in the simulator's SQLite file, and its log is a list.

This repeats in Python what `routines.sql` does. All that a node decides for itself is the real code: its footprints,
its keys, and what it makes of the log.
"""

import asyncio
import json
from typing import NamedTuple

from flowlane import StorageError
from flowlane.store import writes
from flowlane.store.sqlite import statements
from flowlane.store.summary import encode_summary


class Entry(NamedTuple):
    number: int
    token: int
    next_key: int
    slot: int
    alters_catalog: bool
    roots: set
    summary: str
    names: set
    position: int


class Database:
    """What all nodes share."""

    def __init__(self, entries_kept):
        self.log = [Entry(0, 0, 1, -1, False, set(), "{}", set(), 0)]
        self.entries_kept = entries_kept
        self.exclusive_writer = None
        self.root_locks = {}

    def entries_after(self, latest):
        """None if the log no longer holds that entry."""
        return (
            [each for each in self.log if each.number > latest[0]]
            if latest in [each[:2] for each in self.log]
            else None
        )


class SimulatedServer:
    schema = "simulated"

    def __init__(self, world, node):
        self._world, self._node, self._database = world, node, world.postgres
        node.connections.append(self)

    async def open(self):
        return "simulated"

    def cut(self):
        if self._database.exclusive_writer is self:
            self._database.exclusive_writer = None
        self._database.root_locks = {key: each for key, each in self._database.root_locks.items() if each is not self}

    close = cut

    async def rollback(self):
        self.cut()

    async def log_since(self, latest, *, patient, exclusive=False, contended=()):
        await self._travel()
        if exclusive:
            await self._wait_for_the_lock()
            self._database.exclusive_writer = self
        for key in () if exclusive else sorted(contended):
            while self._database.root_locks.get(key, self) is not self:
                await asyncio.sleep(0.001)
            self._fail_if(False)
            self._database.root_locks[key] = self
            self._world.note("turn at a contended root")
        report = self._report(latest)
        await self._travel()
        return report

    async def fetch(self, selects):
        await self._travel()
        sql, parameters = statements.select_all(selects)
        [packed] = self._world.disk.rows(sql, *parameters)
        await self._travel()
        return list(map(statements.decode_rows, packed))

    read = fetch

    async def commit(self, proposal):
        world, writes_rows = self._world, bool(proposal.commit.batches)
        await self._travel()
        if writes_rows:
            await self._wait_for_the_lock()
            if world.strikes("crash before a commit"):
                self._node.crash()
            self._fail_if(world.strikes("failed commit"))
        conflicts = self._conflicts(proposal)
        if conflicts:
            world.note("conflict on PostgreSQL")
        elif writes_rows:
            self._write(proposal)
            if world.strikes("crash after a commit"):
                self._node.crash()
            elif world.strikes("commit that only seems to fail"):
                self._node.in_doubt = True
                self._fail_if(True)
        self.cut()
        report = None if conflicts else self._report(proposal.latest)
        await world.delay()
        self._fail_if(False)
        return report

    def _conflicts(self, proposal):
        later, read = self._database.entries_after(proposal.latest), proposal.footprint.read
        slot = proposal.slot if proposal.commit.batches else None
        return later is None or any(
            each.alters_catalog or each.slot == slot or read is None or read & (each.roots | each.names)
            for each in later
        )

    def _write(self, proposal):
        database, commit, connection = self._database, proposal.commit, self._world.disk.observer
        last = database.log[-1]
        if last.number > proposal.latest[0]:
            self._world.note("commit beside another")
        connection.execute("BEGIN")
        with connection:
            for write in writes.ALL:
                if rows := commit.batches.get(write):
                    sql = write.sql.replace("{rows}", statements._rows(write.shape, ":rows"))
                    values = {"rows": statements.encode_rows(rows), "position": last.position}
                    for statement in sql.split(";"):
                        connection.execute(statement.replace("{position}", ":position"), values)
        head = (last.number + 1, proposal.token, max(last.next_key, proposal.next_key), proposal.slot)
        (_, roots, names), summary = proposal.footprint, encode_summary(commit.summary).decode()
        written = (commit.changes.alters_catalog, roots, summary, names, last.position + commit.event_count)
        database.log = [*database.log, Entry(*head, *written)][-database.entries_kept :]
        self._world.after_commit()

    def _report(self, latest):
        later = self._database.entries_after(latest)
        entries = [
            [*each[:5], sorted(each.roots), each.summary]
            for each in (self._database.log[-1:] if later is None else later)
        ]
        return json.dumps([0.0, later is not None, entries]).encode()

    async def _wait_for_the_lock(self):
        while self._database.exclusive_writer not in (None, self):
            await asyncio.sleep(0.001)
        self._fail_if(False)

    async def _travel(self):
        await self._world.delay()
        self._fail_if(self._world.strikes("failed statement"))

    def _fail_if(self, is_struck):
        if is_struck or self._node.crashed:
            raise StorageError("disk I/O error")
