import pytest

from tests.server.grpc.clients import connected
from tests.server.running import running_server


@pytest.fixture(scope="module")
def open_server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("open") / "flowlane.db", grpc=True) as server:
        yield server
        assert "Traceback" not in server.log()


@pytest.fixture
async def gateway(open_server):
    async with connected(open_server) as gateway:
        yield gateway
