"""What keeps SQLite quick: no statement of a round scans a table, and a slow disk never holds up the event loop."""

import re
import sqlite3
from contextlib import closing

import pytest

from flowlane import Engine
from flowlane.core import lookups
from flowlane.store import answers, loading, tables, writes
from flowlane.store.sql import Select
from flowlane.store.sqlite import statements
from flowlane.store.sqlite.forks import ForkableConnection
from flowlane.store.sqlite.pace import Pace
from flowlane.store.summary import RootChanges

pytestmark = pytest.mark.anyio

LOOKUPS = [
    lookups.OwnerOf(1),
    lookups.OpenSubscriptions("paid", "A-1", 4),
    lookups.SignalSubscriptions("go"),
    lookups.ActiveInstances(1),
    lookups.BufferedMessages("paid", "A-1", "p", 4),
    lookups.BufferedId("paid", "A-1", "id"),
    lookups.StartKeyHolder("p", "A-1"),
    lookups.BusinessId("p", "A-1"),
    lookups.AvailableJobs("work", 4),
]
# The rows that a statement is given, what it has found so far, and the heads of the queues, which it reads in order.
HARMLESS = re.compile(r"(json_each|j|r|waiters|signals|CONSTANT ROW|\(subquery-\d+\))( .*)?|.*(_by_due_time|_by_turn)")


@pytest.fixture
async def scans(sqlite_database):
    async with Engine(sqlite_database):
        pass

    def scans_of(sql, parameters):
        plan = [step[3] for step in connection.execute(f"EXPLAIN QUERY PLAN {sql}", parameters)]
        scanned = [step.removeprefix("SCAN ") for step in plan if step.startswith("SCAN ") or "AUTOMATIC" in step]
        return [each for each in scanned if not HARMLESS.fullmatch(each)]

    with closing(sqlite3.connect(sqlite_database)) as connection:
        yield scans_of


async def test_no_look_up_scans_a_table(scans):
    selects = [select for each in LOOKUPS for select in answers.plan_answers(type(each), [each], 0).selects]
    selects += [*loading.root_selects([1]), *answers.due_work_selects(8, 8, ()), answers.resource_select([1])]
    changes = RootChanges({table.name: {1} for table in tables.ALL if table.key == "key"}, {(1, 1, 1)})
    selects += [select for _, select in loading.change_selects({1: changes})]

    assert scans(*statements.select_all(selects)) == []


async def test_no_write_scans_a_table(scans):
    for write in set(writes.ALL) - {writes.ABANDON}:  # too rare to be worth an index on start keys
        script = write.sql.replace("{rows}", statements._rows(write.shape, "?")).replace("{position}", "0")
        for sql in script.split("; "):
            assert (write.name, scans(sql, ["[]"] * sql.count("?"))) == (write.name, [])


async def test_a_scan_is_noticed(scans):
    assert scans(*statements.select_all([Select(("key",), "FROM jobs WHERE retries = 0")])) == ["jobs"]


def test_only_small_commits_on_a_disk_that_has_been_quick_run_on_the_event_loop():
    pace = Pace()
    assert not pace.is_quick(500)

    for _ in range(50):
        pace.note(500, 0.0005)
    assert pace.is_quick(500)
    assert not pace.is_quick(50_000)

    assert not pace.is_quick(500, roots=2)
    assert [pace.is_quick(500) for _ in range(17)] == [False] * 16 + [True]

    pace.note(500, 0.1)
    assert not pace.is_quick(500)


async def test_every_connection_syncs_fully(sqlite_database, tmp_path, monkeypatch):
    settings, close = [], ForkableConnection.close

    def noting_close(connection):
        settings.append([connection.execute(f"PRAGMA {name}").fetchall() for name in ("fullfsync", "synchronous")])
        close(connection)

    monkeypatch.setattr(ForkableConnection, "close", noting_close)
    async with Engine(sqlite_database) as engine:
        await engine.query.stats()
        await engine.backup(tmp_path / "copy.db")
        await engine.compact()

    assert len(settings) >= 5  # the writer, the reader, the backup's source and copy, and the compaction
    assert all(each == [[(1,)], [(2,)]] for each in settings)
