"""Reading and erasing on SQLite keep its log small, and the file is not rewritten for each erasure."""

import asyncio
import os
import sqlite3
from contextlib import closing

import pytest

from flowlane import Engine, Resource
from flowlane.store import erasure
from flowlane.store.sql import Select
from flowlane.store.sqlite import readers
from tests.bpmn import snippets as s

pytestmark = pytest.mark.anyio

ONE_JOB = Resource("p.bpmn", s.model(s.WORK, "start -> work"))
ENDLESS = Select(("count(*)",), "FROM (WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT * FROM n)")


def pragma(database, name):
    with closing(sqlite3.connect(database)) as file:
        return file.execute(f"PRAGMA {name}").fetchone()[0]


async def test_a_slow_query_holds_up_no_other_and_stops_when_it_is_cancelled(sqlite_database):
    async with Engine(sqlite_database) as engine:
        slow = asyncio.ensure_future(engine._scheduler.store.read([ENDLESS]))
        await asyncio.sleep(0)
        assert await engine.query.instances() == []
        slow.cancel()


async def test_a_query_empties_a_log_that_has_grown(sqlite_database, monkeypatch):
    monkeypatch.setattr(readers, "LOG_BYTES", 500_000)
    async with Engine(sqlite_database) as engine:
        await engine.deploy(ONE_JOB)
        await engine.start("p", {"document": "x" * 500_000})
        assert os.path.getsize(f"{sqlite_database}-wal") > 500_000
        assert len(await engine.query.instances()) == 1
        assert os.path.getsize(f"{sqlite_database}-wal") == 0


async def test_pruning_goes_by_bytes_even_within_one_instance(shop, monkeypatch):
    await shop.engine.deploy(ONE_JOB)
    for writes in (1, 1, 1, 12):
        running = await shop.start()
        for number in range(writes):
            await shop.engine.set_variables(running.key, {"document": f"{number}" + "x" * 20_000})
        await running.complete("work")
    parts = []

    async def noted(*arguments, in_commits=erasure.in_commits):
        async for kind, keys in in_commits(*arguments):
            parts.append((kind, len(keys)))
            yield kind, keys

    monkeypatch.setattr(erasure, "BYTES_PER_COMMIT", 100_000)
    monkeypatch.setattr(erasure, "in_commits", noted)

    assert (await shop.engine.prune(0)).instances == 4
    assert [count for kind, count in parts if kind == "erased_instances"] == [2, 1, 1]
    assert [count for kind, count in parts if kind == "erased_history"] == [5, 4, 5]
    assert [event async for event in shop.engine.events(follow=False)] == []


async def test_a_planned_compaction_outlasts_its_engine_and_keeps_the_earliest_time(sqlite_database, clock):
    async with Engine(sqlite_database, clock=clock) as engine:
        await engine.deploy(ONE_JOB)
        key = (await engine.start("p", {"document": "x" * 500_000})).key
        await engine.cancel(key)
        await engine.delete_instance(key, compact=False)
        await engine.compact(after=300)
    async with Engine(sqlite_database, clock=clock) as engine:
        clock.advance(299)
        await engine.compact(after=300)
        await engine.settle()
        assert pragma(sqlite_database, "freelist_count") > 100

        clock.advance(1)
        await engine.settle()
        assert pragma(sqlite_database, "freelist_count") == 0
        assert not await engine._scheduler.store.compact_if_due(2**50), "one rewrite has served both plans"
