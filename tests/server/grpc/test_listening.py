"""Who is let in, the limits, and how the port opens and closes."""

import asyncio
import subprocess

import grpc
import httpx
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from pyzeebe import ZeebeWorker
from pyzeebe.proto import gateway_pb2

from flowlane import Engine
from flowlane.server import Credentials, Settings
from flowlane.server.auth import Authenticator
from flowlane.server.grpc import serve_grpc
from flowlane.server.metrics import Metrics
from tests.server.grpc.clients import (
    CLIENT,
    DIRECT,
    SECRETS,
    USER,
    Gateway,
    basic,
    connected,
    refused,
    with_job,
    working,
)
from tests.server.running import SERVE, environment, running_server

pytestmark = pytest.mark.anyio


def saying(authorization):
    return {"metadata": [("authorization", authorization)]}


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    database = tmp_path_factory.mktemp("guarded") / "db"
    with running_server(database, "--max-body-bytes", 10_000, grpc=True, **SECRETS) as server:
        yield server


async def test_every_call_needs_credentials_but_health(guarded):
    async with connected(guarded) as gateway:
        for method in gateway_pb2.DESCRIPTOR.services_by_name["Gateway"].methods:
            with refused("UNIMPLEMENTED" if method.name == "DeployProcess" else "UNAUTHENTICATED"):
                call = getattr(gateway, method.name)()
                await (call.read() if method.server_streaming else call)
        assert (await gateway.client.healthcheck()).status == health_pb2.HealthCheckResponse.SERVING


async def test_basic_and_bearer(guarded):
    form = {"grant_type": "client_credentials"}
    token = httpx.post(f"{guarded.url}/oauth/token", data=form, auth=CLIENT, trust_env=False).json()["access_token"]
    async with connected(guarded) as gateway:
        for right in (basic(*USER), f"Bearer {token}"):
            assert (await gateway.Topology(saying(right))).clusterSize == 1
        for wrong in ("", basic(USER[0], "guess"), f"Bearer {token}x"):
            with refused("UNAUTHENTICATED"):
                await gateway.Topology(saying(wrong))
        metrics = (await gateway.rest("GET", "/metrics")).text
    assert 'flowlane_requests_total{operation="Topology",outcome="UNAUTHORIZED",protocol="grpc"}' in metrics


async def test_an_open_server_ignores_credentials_but_not_a_web_page(gateway):
    assert (await gateway.Topology(saying(""))).clusterSize == 1
    with refused("PERMISSION_DENIED"):
        await gateway.Topology({"metadata": [("origin", "https://example.com")]})


async def test_a_message_over_the_limit_is_refused(guarded):
    async with connected(guarded) as gateway:
        await gateway.BroadcastSignal(saying(basic(*USER)), signalName="s", variables=" " * 9_000 + "{}")
        with refused("RESOURCE_EXHAUSTED", "10000"):
            await gateway.BroadcastSignal(saying(basic(*USER)), signalName="s", variables=" " * 10_000 + "{}")


async def test_overload_turns_new_work_away_and_lets_jobs_finish(database, monkeypatch):
    settings = Settings(grpc_port=0, credentials=Credentials())
    async with (
        Engine(database) as engine,
        serve_grpc(engine, settings, Authenticator(settings), Metrics(engine)) as port,
        grpc.aio.insecure_channel(settings.address(port), DIRECT) as channel,
    ):
        gateway = Gateway(channel)
        await gateway.deploy("p", with_job("work"))
        key = await gateway.start("p")
        [job] = await gateway.take("work")
        monkeypatch.setattr(Engine, "is_saturated", True)
        with refused("RESOURCE_EXHAUSTED", "queued_commands"):
            await gateway.CreateProcessInstance(bpmnProcessId="p")
        await gateway.CompleteJob(jobKey=job.key, variables='{"done": true}')
        assert await engine.result(key) == {"done": True}


def test_a_port_in_use_gives_one_line(open_server, tmp_path):
    port = open_server.grpc.rpartition(":")[2]
    command = [*SERVE, "--db", tmp_path / "db", "--port", "0", "--grpc-port", port]
    second = subprocess.run(command, capture_output=True, text=True, env=environment(), timeout=60)
    [line] = second.stderr.splitlines()
    assert second.returncode != 0
    assert f"port {port} is in use" in line and "--grpc-port" in line


async def test_stopping_ends_polls_and_streams_well(tmp_path):
    with running_server(tmp_path / "db", grpc=True) as server:
        async with connected(server) as gateway:
            poll = asyncio.create_task(gateway.take("none", 600_000))
            stream = gateway.StreamActivatedJobs(type="none", timeout=1000)
            watch = health_pb2_grpc.HealthStub(gateway.channel).Watch(health_pb2.HealthCheckRequest())
            await stream.initial_metadata()
            assert (await watch.read()).status == health_pb2.HealthCheckResponse.SERVING
            await gateway.take("nothing")

            assert await asyncio.to_thread(server.stop) == 0
            assert await poll == []
            assert [job async for job in stream] == []
            assert (await watch.read()).status == health_pb2.HealthCheckResponse.NOT_SERVING
        assert server.log() == ""


async def test_a_result_that_a_stop_cuts_short_names_its_instance(database):
    settings = Settings(grpc_port=0, stop_seconds=4, credentials=Credentials())
    async with Engine(database) as engine:
        async with serve_grpc(engine, settings, Authenticator(settings), Metrics(engine)) as port:
            gateway = Gateway(grpc.aio.insecure_channel(settings.address(port), DIRECT))
            await gateway.deploy("p", with_job("work"))
            running = gateway.CreateProcessInstanceWithResult(request={"bpmnProcessId": "p"}, requestTimeout=600_000)
            [job] = await gateway.take("work", 60_000)
        async with gateway.channel:
            with refused("DEADLINE_EXCEEDED", f"instance {job.processInstanceKey} had not ended"):
                await running


async def test_a_worker_carries_on_after_a_restart(tmp_path):
    with running_server(tmp_path / "db", grpc=True) as first:
        async with connected(first) as gateway:
            await gateway.deploy("p", with_job("work"))
            worker = ZeebeWorker(gateway.channel, stream_enabled=True, max_connection_retries=-1)
            worker.task("work", timeout_ms=600_000)(lambda: {"done": True})
            request = {"request": {"bpmnProcessId": "p"}, "requestTimeout": 60_000}
            async with working(worker):
                await gateway.CreateProcessInstanceWithResult(**request)
                assert await asyncio.to_thread(first.stop) == 0
                with running_server(tmp_path / "db", "--grpc-port", first.grpc.rpartition(":")[2], grpc=True):
                    result = await gateway.CreateProcessInstanceWithResult({"wait_for_ready": True}, **request)
                    assert result.variables == '{"done":true}'
