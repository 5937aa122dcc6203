"""pyzeebe's client, its generated stubs, and a look at the server's state over REST."""

import asyncio
import json
from base64 import b64encode
from contextlib import asynccontextmanager, contextmanager

import grpc
import httpx
import pytest
from pyzeebe import ZeebeClient, create_insecure_channel
from pyzeebe.proto import gateway_pb2, gateway_pb2_grpc

from tests.models import bpmn, process

USER, CLIENT = ("ada", "open sesame"), ("shop", "s3cret")
SECRETS = {"FLOWLANE_USERS": ":".join(USER), "FLOWLANE_CLIENTS": ":".join(CLIENT)}
DIRECT = (("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1))


def basic(name, password):
    return "Basic " + b64encode(f"{name}:{password}".encode()).decode()


def plain_channel(server):
    return create_insecure_channel(server.grpc, DIRECT)


def with_job(job_type, inside=""):
    return (
        f'<startEvent id="start"/><job id="work" type="{job_type}">{inside}</job><endEvent id="end"/>\n'
        "start -> work -> end"
    )


class Gateway:
    """`gateway.FailJob(jobKey=1)` makes that call through the stubs, with the keywords as its request."""

    def __init__(self, channel, url=None):
        self.channel = channel
        self.client = ZeebeClient(channel)
        self.stub = gateway_pb2_grpc.GatewayStub(channel)
        self.url = url

    def __getattr__(self, rpc):
        method, request = getattr(self.stub, rpc), getattr(gateway_pb2, f"{rpc}Request")
        return lambda options=None, **fields: method(request(**fields), **options or {})

    async def deploy(self, id, body, before=""):
        reply = await self.DeployResource(
            resources=[{"name": f"{id}.bpmn", "content": bpmn(before + process(body, id))}]
        )
        return reply.deployments[0].process.processDefinitionKey

    async def start(self, id, **variables):
        return (await self.client.run_process(id, variables)).process_instance_key

    async def take(self, type, wait_ms=-1, most=1000, **fields):
        polling = self.ActivateJobs(
            type=type, timeout=600_000, maxJobsToActivate=most, requestTimeout=wait_ms, **fields
        )
        return [job async for batch in polling for job in batch.jobs]

    async def rest(self, method, path, body=None):
        async with httpx.AsyncClient(auth=USER, trust_env=False, verify=False, timeout=60) as http:
            return (await http.request(method, self.url + path, json=body)).raise_for_status()

    async def find(self, what, **filter):
        filter = {name: str(value) for name, value in filter.items()}
        return (await self.rest("POST", f"/v2/{what}/search", {"filter": filter})).json()["items"]

    async def state(self, key):
        return (await self.rest("GET", f"/v2/process-instances/{key}")).json()["state"]

    async def variables(self, key):
        return {each["name"]: json.loads(each["value"]) for each in await self.find("variables", scopeKey=key)}


@asynccontextmanager
async def connected(server):
    async with plain_channel(server) as channel:
        yield Gateway(channel, server.url)


@asynccontextmanager
async def working(worker):
    task = asyncio.create_task(worker.work())
    try:
        yield task
    finally:
        await worker.stop()
        await task


@contextmanager
def refused(status, words=""):
    with pytest.raises(grpc.aio.AioRpcError) as raised:
        yield
    assert raised.value.code().name == status
    assert words in raised.value.details()
