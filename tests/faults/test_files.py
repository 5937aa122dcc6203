"""A database that is full, read-only or locked, and files that are not ours."""

import asyncio
import os
import resource
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from flowlane import Engine, Limits, StorageError
from tests.children import cap, run_in_child
from tests.faults.orders import ORDER, assert_done_once, place, sql, work

pytestmark = pytest.mark.anyio

_NOBODY = 65534


async def fill_the_disk(database):
    engine, working, finish, calls = Engine(database), asyncio.Event(), asyncio.Event(), []

    @engine.worker("work")
    async def slow(id):
        calls.append(id)
        working.set()
        await finish.wait()

    async with engine:
        await engine.deploy(ORDER)
        first = await place(engine, "first")
        await working.wait()

        cap(resource.RLIMIT_FSIZE, os.path.getsize(f"{database}-wal"))
        finish.set()
        for _ in range(3):
            with pytest.raises(StorageError, match=r"test\.db.* is full\. Nothing was lost"):
                await place(engine, "second", note="x" * 100_000)
        assert [instance.key for instance in await engine.query.instances()] == [first]

        cap(resource.RLIMIT_FSIZE, resource.getrlimit(resource.RLIMIT_FSIZE)[1])
        for order_id in ("first", "second"):
            key = await place(engine, order_id)
            await engine.publish_message("paid", order_id)
            await engine.result(key)
            await assert_done_once(engine, key)
    assert calls == ["first", "first", "second", "second"]  # the outcome that met the full disk was kept


def test_a_full_disk_loses_nothing_and_work_goes_on_when_there_is_room(sqlite_database):
    run_in_child(fill_the_disk, sqlite_database)

    assert sql(sqlite_database, "PRAGMA integrity_check") == [("ok",)]


async def lose_the_right_to_write():
    async def take_order(database, order_id):
        async with Engine(database) as engine:
            await engine.deploy(ORDER)
            await place(engine, order_id)
            return [instance.business_id for instance in await engine.query.instances()]

    await take_order(":memory:", "loads every module, while we still may")
    if os.geteuid() == 0:  # root may write anything
        os.setuid(_NOBODY)
    for folder_mode, file_mode in [(0o500, 0o400), (0o500, 0o600), (0o700, 0o400)]:
        with tempfile.TemporaryDirectory(dir="/tmp") as folder:
            database = Path(folder, "shop.db")
            await take_order(database, "before")
            database.chmod(file_mode)
            database.parent.chmod(folder_mode)

            with pytest.raises(StorageError, match=r"shop\.db.*(read-only|can be written)"):
                await take_order(database, "meanwhile")

            database.parent.chmod(0o700)
            database.chmod(0o600)
            assert await take_order(database, "after") == ["before", "after"]


def test_a_read_only_database_is_refused_and_works_again_later():
    run_in_child(lose_the_right_to_write)


async def test_a_long_lock_fails_writes_by_the_limits_name_and_holds_up_no_read(sqlite_database):
    engine = Engine(sqlite_database, limits=Limits(lock_seconds=0.05))
    engine.worker("work")(work)
    async with engine:
        await engine.deploy(ORDER)
        key = await place(engine, "A")
        await engine.settle()
        with closing(sqlite3.connect(sqlite_database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(StorageError, match=r"locked by another program.*`lock_seconds`"):
                await engine.publish_message("paid", "A")
            assert await engine.query.messages() == []

        await engine.publish_message("paid", "A")
        await engine.result(key)
        await assert_done_once(engine, key)


async def test_a_shorter_lock_is_waited_out(sqlite_database):
    async with Engine(sqlite_database) as engine:
        with closing(sqlite3.connect(sqlite_database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            publishing = asyncio.ensure_future(engine.publish_message("paid", "A"))
            for _ in range(20):
                assert await engine.query.messages() == []
            assert not publishing.done()

        assert (await publishing).buffered_until


async def a_text_file(path):
    path.write_text("id,total\n1042,19.90\n")


async def a_tiny_file(path):
    path.write_text("7")


async def another_applications_tables(path):
    sql(path, "CREATE TABLE customers (name TEXT)")


async def another_applications_mark(path):
    sql(path, "PRAGMA application_id = 7")


async def a_newer_format(path):
    async with Engine(path):
        pass
    sql(path, "PRAGMA user_version = 999")


async def half_a_database(path):
    async with Engine(path) as engine:
        await engine.deploy(ORDER)
    os.truncate(path, path.stat().st_size // 2)


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (a_text_file, "is not a database"),
        (a_tiny_file, "is not a database"),
        (another_applications_tables, "of another application"),
        (another_applications_mark, "of another application"),
        (a_newer_format, "has format 999.*Upgrade flowlane"),
        (half_a_database, "damaged"),
    ],
)
async def test_a_file_that_we_cannot_use_is_refused_by_name_and_left_untouched(tmp_path, write, cause):
    path = tmp_path / "données.db"
    await write(path)
    content = path.read_bytes()

    with pytest.raises(StorageError, match=rf"données\.db.*{cause}"):
        await Engine(path).__aenter__()

    assert path.read_bytes() == content
    assert list(tmp_path.iterdir()) == [path]
