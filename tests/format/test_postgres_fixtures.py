"""A PostgreSQL schema of every format so far opens, and all that was under way in it finishes."""

from pathlib import Path

import pytest

from flowlane import Engine
from flowlane.store.postgres.format import MIGRATIONS
from tests.format import test_fixtures
from tests.format.write_fixture import KEYS, sampled_formats
from tests.format.write_postgres_fixture import tables_of

pytestmark = pytest.mark.anyio

_COLUMNS = """
    SELECT table_name, column_name, udt_name, collation_name, is_nullable, column_default
    FROM information_schema.columns WHERE table_schema = %s ORDER BY table_name, ordinal_position
"""
_INDEXES = "SELECT replace(indexdef, schemaname, '') FROM pg_indexes WHERE schemaname = %s ORDER BY indexname"


@pytest.fixture(params=sampled_formats(".sql", len(MIGRATIONS)))
def format(request):
    return request.param


@pytest.fixture
def old_database(format, postgres_database, postgres_admin, postgres_schema):
    sample = Path(__file__).with_name(f"format-{format}.sql").read_text(encoding="utf-8")
    postgres_admin.execute(f"CREATE SCHEMA {postgres_schema}; SET LOCAL search_path = {postgres_schema};\n{sample}")
    return postgres_database


def test_the_sample_has_rows_in_every_table(old_database, postgres_admin, postgres_schema):
    with postgres_admin.transaction():
        postgres_admin.execute(f"SET LOCAL search_path = {postgres_schema}")
        filled = {bool(postgres_admin.execute(f"TABLE {table}").fetchone()) for table in tables_of(postgres_admin)}
    assert filled == {True}


async def test_a_migrated_schema_is_like_a_fresh_one(old_database, postgres_admin, postgres_schema):
    async def opened():
        async with Engine(old_database, encryption_keys=KEYS):
            return [postgres_admin.execute(query, [postgres_schema]).fetchall() for query in (_COLUMNS, _INDEXES)]

    migrated = await opened()
    postgres_admin.execute(f"DROP SCHEMA {postgres_schema} CASCADE")
    assert migrated == await opened()


async def test_everything_under_way_finishes(old_database, format):
    await test_fixtures.test_everything_under_way_finishes(old_database, format)


@pytest.mark.parametrize("format", [1])
async def test_a_job_based_task_of_format_1_comes_into_the_inbox(old_database, postgres_admin, postgres_schema):
    postgres_admin.execute(f"SET LOCAL search_path = {postgres_schema}; {test_fixtures.OLDER_TASK}")
    await test_fixtures.check_older_task(old_database)
