import os
import uuid
from datetime import UTC, datetime

import pytest

from flowlane import ManualClock
from tests.postgres_server import VARIABLE
from tests.scenario import Scenario


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def clock():
    return ManualClock(datetime(2030, 1, 1, tzinfo=UTC))


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """An empty database, of each kind in turn."""
    return request.getfixturevalue("sqlite_database" if request.param == "sqlite" else "emptied_postgres_database")


@pytest.fixture
def sqlite_database(tmp_path):
    return str(tmp_path / "test.db")


@pytest.fixture
def postgres_database(postgres_url, postgres_admin, postgres_schema):
    """The URL of a schema that does not exist yet."""
    yield f"{postgres_url}{'&' if '?' in postgres_url else '?'}schema={postgres_schema}"
    postgres_admin.execute(f"DROP SCHEMA IF EXISTS {postgres_schema} CASCADE")


@pytest.fixture
def emptied_postgres_database(postgres_database, postgres_admin, postgres_schema, spare_schemas):
    """Takes over the tables of an earlier test, under a new name: making them costs more than most tests do."""
    if spare_schemas:
        postgres_admin.execute(f"ALTER SCHEMA {spare_schemas.pop()} RENAME TO {postgres_schema}")
    yield postgres_database
    tables = postgres_admin.execute("SELECT tablename FROM pg_tables WHERE schemaname = %s", [postgres_schema])
    if names := {name for (name,) in tables} - {"flowlane"}:
        spare = f"spare_{postgres_schema}"
        postgres_admin.execute(
            f"ALTER SCHEMA {postgres_schema} RENAME TO {spare}; SET LOCAL search_path = {spare};"
            + "".join(f"DELETE FROM {name};" for name in names)
            + "INSERT INTO commits VALUES (0, 0, 0, 1, -1, false, '{}', '{}');"
            + f"UPDATE flowlane SET database_id = '{uuid.uuid4().hex}'"
        )
        spare_schemas.append(spare)


@pytest.fixture(scope="session")
def spare_schemas(postgres_admin):
    names = []
    yield names
    for name in names:
        postgres_admin.execute(f"DROP SCHEMA {name} CASCADE")


@pytest.fixture
def postgres_schema():
    return f"test_{uuid.uuid4().hex}"


@pytest.fixture(scope="session")
def postgres_url():
    return os.environ.get(VARIABLE) or pytest.skip(
        f"PostgreSQL is not tested, since {VARIABLE} is not set. Run: python -m tests.postgres_server pytest"
    )


@pytest.fixture(scope="session")
def postgres_admin(postgres_url):
    import psycopg

    with psycopg.connect(postgres_url, autocommit=True) as connection:
        yield connection


@pytest.fixture
async def shop(database, clock):
    async with Scenario(database, clock) as scenario:
        yield scenario
