"""The mechanism that brings a database up to date, tried with made-up formats."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from flowlane import Engine, StorageError
from flowlane.store.sqlite import format
from tests.faults.orders import ORDER, place, sql

pytestmark = pytest.mark.anyio

PRESENT = len(format.MIGRATIONS)
# Neither could be run twice.
ADD_NOTES = "ALTER TABLE instances ADD COLUMN note TEXT;\nUPDATE instances\nSET note = 'a;b';\n-- the end\n"
EXTEND_NOTES = "CREATE TABLE later (n); UPDATE instances SET note = note || '!'"


@pytest.fixture
async def old(sqlite_database):
    async with Engine(sqlite_database) as engine:
        await engine.deploy(ORDER)
        await place(engine, "A")
    return sqlite_database


@pytest.fixture
def release(monkeypatch, tmp_path):
    def with_scripts(*scripts):
        paths = [tmp_path / f"{number}.sql" for number in range(len(scripts))]
        for path, script in zip(paths, scripts, strict=True):
            path.write_text(script)
        monkeypatch.setattr(format, "MIGRATIONS", [*format.MIGRATIONS[:PRESENT], *paths])

    return with_scripts


async def orders_in(database):
    async with Engine(database) as engine:
        return [instance.business_id for instance in await engine.query.instances()]


async def test_engines_that_race_run_each_script_once(old, release):
    identity = sql(old, "SELECT * FROM meta")
    release(ADD_NOTES, EXTEND_NOTES)

    assert await asyncio.gather(*(orders_in(old) for _ in range(4))) == [["A"]] * 4

    assert sql(old, "SELECT note FROM instances") == [("a;b!",)]
    assert sql(old, "PRAGMA user_version") == [(PRESENT + 2,)]
    assert sql(old, "SELECT * FROM meta") == identity


async def test_a_migration_that_fails_changes_nothing(old, release):
    before = sql(old, "SELECT * FROM sqlite_master"), sql(old, "SELECT * FROM instances")
    release(ADD_NOTES, "INSERT INTO meta SELECT * FROM meta;")

    with pytest.raises(StorageError, match=f"from format {PRESENT} to {PRESENT + 2}.*unchanged"):
        await orders_in(old)

    assert (sql(old, "SELECT * FROM sqlite_master"), sql(old, "SELECT * FROM instances")) == before
    release()
    assert await orders_in(old) == ["A"]


async def test_an_engine_that_is_still_open_writes_nothing_after_a_newer_one_has_migrated(old, release):
    async with Engine(old) as earlier:
        release(ADD_NOTES)
        with ThreadPoolExecutor() as thread:  # the earlier engine must not run while the scripts are known
            thread.submit(asyncio.run, orders_in(old)).result()
        release()

        for _ in range(2):
            with pytest.raises(StorageError, match=f"has format {PRESENT + 1}"):
                await place(earlier, "B")

    assert sql(old, "SELECT business_id FROM instances") == [("A",)]
