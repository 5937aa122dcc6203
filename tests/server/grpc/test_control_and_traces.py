"""Throttles, suspension and traces, as clients of both protocols meet them."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import httpx
import pytest

from flowlane import Engine
from flowlane.server import Credentials, Settings, create_app
from flowlane.server.auth import Authenticator
from flowlane.server.grpc import serve_grpc
from flowlane.server.metrics import Metrics
from tests.server.grpc.clients import Gateway, plain_channel, with_job
from tests.telemetry import Telemetry

pytestmark = pytest.mark.anyio

POLL = {"type": "call", "timeout": 60_000, "maxJobsToActivate": 2, "requestTimeout": -1}


@asynccontextmanager
async def serving(engine):
    settings = Settings(grpc_port=0, credentials=Credentials())
    transport = httpx.ASGITransport(create_app(engine, settings))
    async with (
        engine,
        serve_grpc(engine, settings, Authenticator(settings), Metrics(engine)) as port,
        plain_channel(SimpleNamespace(grpc=f"127.0.0.1:{port}")) as channel,
        httpx.AsyncClient(transport=transport, base_url="http://localhost/v2") as rest,
    ):
        gateway = Gateway(channel)
        await gateway.deploy("p", with_job("call", '<zeebe:jobPriorityDefinition priority="7"/>'))
        yield rest, gateway


async def test_remote_workers_of_both_protocols_share_a_throttle(database, clock):
    async with serving(engine := Engine(database, clock=clock)) as (rest, gateway):
        await engine.throttle("call", rate=3)
        await asyncio.gather(*(engine.start("p") for _ in range(8)))
        jobs = (await rest.post("/jobs/activation", json=POLL)).json()["jobs"]
        assert ([job["priority"] for job in jobs], len(await gateway.take("call"))) == ([7, 7], 1)
        assert (await rest.post("/jobs/activation", json=POLL)).json()["jobs"] == []
        waiting = asyncio.ensure_future(gateway.take("call", wait_ms=20_000))
        await engine.settle()
        clock.advance(1)
        assert len(await waiting) == 3


async def test_camundas_routes_suspend_and_resume(database):
    async with serving(engine := Engine(database)) as (rest, gateway):
        key, _ = await gateway.start("p"), await gateway.start("p")
        path = f"/process-instances/{key}"
        assert [(await rest.post(f"{path}/suspension")).status_code for _ in range(2)] == [204, 409]
        search = await rest.post("/process-instances/search", json={"filter": {"state": "SUSPENDED"}})
        [found] = search.json()["items"]
        assert (found["processInstanceKey"], found["state"], bool(found["suspendedDate"])) == (
            str(key),
            "SUSPENDED",
            True,
        )
        assert len(await gateway.take("call")) == 1
        assert [(await rest.post(f"{path}/resumption", json={})).status_code for _ in range(2)] == [204, 409]
        assert ((await rest.get(path)).json()["state"], (await engine.query.instance(key)).suspended) == (
            "ACTIVE",
            False,
        )
        assert (await rest.post("/process-instances/1/suspension")).status_code == 404


async def test_a_requests_traceparent_is_the_instances_trace(sqlite_database):
    otel = Telemetry()
    async with serving(engine := otel.on(Engine(sqlite_database))) as (rest, gateway):
        engine.worker("call")(lambda: None)
        for header in (f"00-{1:032x}-{9:016x}-01", "not one"):
            body = {"processDefinitionId": "p", "awaitCompletion": True}
            await rest.post("/process-instances", json=body, headers={"traceparent": header})
        metadata = [("traceparent", f"00-{2:032x}-{9:016x}-01")]
        await gateway.CreateProcessInstance({"metadata": metadata}, bpmnProcessId="p", version=-1)
        await engine.settle()
        by_rest, malformed, by_grpc = [each.context.trace_id for each in otel.spans() if each.name == "job call"]
        assert (by_rest, by_grpc, malformed) == (1, 2, otel.named("start p").context.trace_id)
        requests = (await asyncio.to_thread(otel.metrics))["flowlane.requests"]
        assert {each.attributes["protocol"] for each in requests} == {"rest", "grpc"}
