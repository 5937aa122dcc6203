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
    return request.getfixturevalue(f"{request.param}_database")


@pytest.fixture
def sqlite_database(tmp_path):
    return str(tmp_path / "test.db")


@pytest.fixture
def postgres_database(postgres_url, postgres_admin, postgres_schema):
    """The URL of a schema that does not exist yet."""
    yield f"{postgres_url}{'&' if '?' in postgres_url else '?'}schema={postgres_schema}"
    postgres_admin.execute(f"DROP SCHEMA IF EXISTS {postgres_schema} CASCADE")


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
