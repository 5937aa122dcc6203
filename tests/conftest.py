from datetime import UTC, datetime

import pytest

from flowlane import ManualClock
from tests.scenario import Scenario


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def clock():
    return ManualClock(datetime(2030, 1, 1, tzinfo=UTC))


@pytest.fixture
def database(tmp_path):
    """An empty database."""
    return str(tmp_path / "test.db")


@pytest.fixture
async def shop(database, clock):
    async with Scenario(database, clock) as scenario:
        yield scenario
