from urllib.parse import urlsplit

import pytest

from flowlane import Engine
from tests.runtime.postgres.proxy import Proxy
from tests.runtime.postgres.shop import MODELS


@pytest.fixture
async def proxy(postgres_admin):
    async with Proxy(postgres_admin.info.host, postgres_admin.info.port) as proxy:
        yield proxy


@pytest.fixture
def proxied_database(postgres_database, proxy):
    url = urlsplit(postgres_database)
    return f"postgresql://{url.netloc}{url.path}?{url.query}&host=127.0.0.1&port={proxy.port}&sslmode=disable"


@pytest.fixture
async def first(postgres_database):
    """The node that made the schema. Unlike `near`'s, its tables may be altered: no later test gets them."""
    async with Engine(postgres_database) as node:
        await node.deploy(MODELS)
        yield node


@pytest.fixture
async def near(emptied_postgres_database, clock):
    async with Engine(emptied_postgres_database, clock=clock) as node:
        await node.deploy(MODELS)
        yield node


@pytest.fixture
async def far(near, proxied_database, clock):
    """A second node, behind the proxy."""
    async with Engine(proxied_database, clock=clock) as node:
        yield node
