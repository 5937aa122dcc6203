"""URLs, schemas and formats."""

import asyncio
import json
import sqlite3
import sys
import time
import traceback
from contextlib import closing
from urllib.parse import quote

import pytest

from flowlane import Engine, Rejected, StorageError
from flowlane.store.postgres import format, routines
from flowlane.store.postgres.log import SLOTS, Log
from tests.postgres_server import free_port
from tests.runtime.postgres.shop import MODELS

pytestmark = pytest.mark.anyio


async def open_and_close(url):
    async with Engine(url):
        pass


@pytest.fixture
def columns(postgres_admin, postgres_schema):
    def columns():
        return postgres_admin.execute(
            "SELECT table_name, column_name, is_nullable = 'NO', data_type, collation_name "
            "FROM information_schema.columns WHERE table_schema = %s ORDER BY 1, 2",
            [postgres_schema],
        ).fetchall()

    return columns


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://shop:s3cret@127.0.0.1:{port}/shop",
        "postgresql+psycopg://shop:s3cret@127.0.0.1:{port}/shop",
        "postgres://127.0.0.1:{port}/shop?password=s3cret",
        "postgresql://shop:s3cret%zz@127.0.0.1:{port}/shop",
        "postgresql://shop:a@s3cret@127.0.0.1:{port}/shop",
        "postgresql://shop:s3cret/a@127.0.0.1:{port}/shop",
        "postgresql://shop:s3cret@127.0.0.1:{port}/shop?unknown=1",
        "postgresql://127.0.0.1:{port}/shop;user=shop;password=s3cret",
        "postgresql://127.0.0.1:{port}/shop&password=s3cret",
        "postgresql://127.0.0.1:{port}/shop password=s3cret",
        "postgresql://127.0.0.1:{port}/shop?schema=pg_a;password=s3cret",
        "mysql://shop:s3cret@127.0.0.1:{port}/shop",
    ],
)
async def test_no_error_shows_the_password(url):
    with pytest.raises(StorageError, match=r"cannot be reached|URL") as caught:
        await open_and_close(url.format(port=free_port()))
    assert "s3cret" not in "".join(traceback.format_exception(caught.value))


async def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StorageError, match=r'^PostgreSQL needs an extra.*pip install "\.\[postgres\]"$'):
        await open_and_close(f"postgresql://127.0.0.1:{free_port()}/shop")


@pytest.mark.parametrize("name", ["", "x" * 64, "é" * 32, "a%00b", "pg_shop", "$user"])
async def test_a_name_that_postgres_would_take_for_another_is_refused(name):
    with pytest.raises(StorageError, match="cannot be the name of a schema"):
        await open_and_close(f"postgresql://127.0.0.1:{free_port()}/shop?schema={name}")


async def test_schemas_keep_engines_apart_whatever_their_names(
    near, postgres_database, postgres_admin, postgres_schema
):
    from psycopg import sql

    odd = "\"; A, 'b' $$ ?%\\é"
    await near.start("listener")
    try:
        async with Engine(postgres_database + quote(odd)) as other:
            await other.deploy(MODELS)
            await other.start("waiter", {"id": "A"})
            assert [each.process_id for each in await other.query.instances()] == ["waiter"]
            assert (await other.query.stats()).database_bytes > 0
    finally:
        postgres_admin.execute(sql.SQL("DROP SCHEMA {} CASCADE").format(sql.Identifier(postgres_schema + odd)))


async def test_a_renamed_schema_still_works(postgres_database, postgres_admin, postgres_schema):
    async with Engine(postgres_database + "_old") as node:
        await node.deploy(MODELS)
        started = await node.start("waiter", {"id": "A"})
    postgres_admin.execute(f"ALTER SCHEMA {postgres_schema}_old RENAME TO {postgres_schema}")
    async with Engine(postgres_database) as node:
        assert await node.correlate_message("paid", "A") == started.key


@pytest.mark.parametrize("table", ["jobs", "flowlane"])
async def test_the_tables_of_another_application_are_left_alone(
    postgres_database, postgres_admin, postgres_schema, columns, table
):
    postgres_admin.execute(f"CREATE SCHEMA {postgres_schema} CREATE TABLE {table} (id int)")
    before = columns()
    with pytest.raises(StorageError, match="belongs to another application"):
        await open_and_close(postgres_database)
    assert columns() == before


async def test_racing_nodes_migrate_once_and_older_ones_stop(first, postgres_database, columns, tmp_path, monkeypatch):
    started = await first.start("waiter", {"id": "A"})
    script, before = tmp_path / "next.sql", columns()
    with monkeypatch.context() as patch:
        patch.setattr(format, "MIGRATIONS", [*format.MIGRATIONS, script])
        script.write_text("ALTER TABLE jobs ADD note text; ALTER TABLE missing ADD note text;")
        with pytest.raises(StorageError, match="missing"):
            await open_and_close(postgres_database)
        assert columns() == before

        script.write_text("ALTER TABLE jobs ADD note text;")
        await asyncio.gather(*(open_and_close(postgres_database) for _ in range(3)))
        assert len(columns()) == len(before) + 1
        async with Engine(postgres_database) as newer:
            assert await newer.correlate_message("paid", "A") == started.key

    with pytest.raises(StorageError, match="a newer flowlane has migrated it"):
        await first.start("listener")
    with pytest.raises(StorageError, match=rf"has format {len(format.MIGRATIONS) + 1}, .* Upgrade flowlane"):
        await open_and_close(postgres_database)


async def test_a_release_adds_its_own_functions(first, postgres_database, monkeypatch):
    monkeypatch.setattr(routines, "SCRIPT", routines.SCRIPT.replace(routines.VERSION, "next"))
    monkeypatch.setattr(routines, "VERSION", "next")
    async with Engine(postgres_database) as node:
        assert (await node.start("listener")).created


async def test_both_stores_have_the_same_columns(near, sqlite_database, columns):
    await open_and_close(sqlite_database)
    with closing(sqlite3.connect(sqlite_database)) as file:
        expected = file.execute(
            'SELECT t.name, c.name, c."notnull" OR c.pk, c.type FROM sqlite_master t, pragma_table_info(t.name) c '
            "WHERE t.type = 'table' AND t.name NOT IN ('meta', 'commits') ORDER BY 1, 2"
        ).fetchall()
    types = {"INTEGER": ("bigint", None), "TEXT": ("text", "C")}
    actual = [column for column in columns() if column[0] not in ("flowlane", "commits")]
    assert actual == [(*column[:3], *types[column[3]]) for column in expected]


async def test_time_is_that_of_the_server(postgres_database, postgres_admin, monkeypatch):
    def server_time():
        return postgres_admin.execute("SELECT date_trunc('milliseconds', clock_timestamp())").fetchone()[0]

    monkeypatch.setattr(time, "time", lambda: 0)
    monkeypatch.setattr(time, "time_ns", lambda: 0)
    before = server_time()
    async with Engine(postgres_database) as node:
        assert before <= node.now() <= server_time()


async def test_time_stands_still_rather_than_run_backwards():
    log = Log()
    log.take_in(b"[2000.0, true, []]")
    before = log.now_ms()
    log.take_in(b"[1000.0, true, []]")
    assert log.now_ms() == before >= 2_000_000


async def test_a_backup_is_left_to_pg_dump(near, tmp_path):
    with pytest.raises(Rejected, match="pg_dump"):
        await near.backup(tmp_path / "copy")


def test_a_node_that_has_seen_every_slot_in_use_still_finds_one():
    log = Log()
    entries = [
        [slot + 1, 0, 1, slot, False, [7], "{}"] for slot in range(-1, SLOTS)
    ]  # the first entry has no node's slot
    assert log.take_in(json.dumps([0.0, True, entries]).encode(), own_token=1).roots == {7}
