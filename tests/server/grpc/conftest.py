import asyncio

import pytest

from tests.server.grpc.clients import connected
from tests.server.running import running_server


@pytest.fixture(autouse=True)
async def _late_news_of_earlier_tests_ignored(anyio_backend):
    """gRPC has one queue for all loops, so the end of a cancelled call may reach the loop of the next test."""
    loop = asyncio.get_running_loop()
    report = loop.get_exception_handler()

    def handle(loop, context):
        if not ("_handle_events" in context["message"] and str(context.get("exception")) == "Event loop is closed"):
            report(loop, context)

    loop.set_exception_handler(handle)
    yield
    loop.set_exception_handler(report)


@pytest.fixture(scope="module")
def open_server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("open") / "flowlane.db", grpc=True) as server:
        yield server
        assert "Traceback" not in server.log()


@pytest.fixture
async def gateway(open_server):
    async with connected(open_server) as gateway:
        yield gateway
