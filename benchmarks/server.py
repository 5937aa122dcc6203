"""Instances a second through each protocol, beside the embedded engine, and 200 long-polling workers under load.

The server, the program that starts instances, and the workers each have a process of their own.
"""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from itertools import count
from multiprocessing.connection import Connection
from time import perf_counter
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import grpc

from benchmarks import on_flowlane
from benchmarks.measuring import IN_FLIGHT, SPAWN, apart, empty_database, for_each, print_table, require
from benchmarks.pace import Pace, measure_concurrently
from benchmarks.workloads import WORKLOADS, Variables
from flowlane import Engine, Resource
from flowlane.server.grpc.schema import SERVICE_NAME, classes_of
from tests.server.running import running_server

SECONDS = 3.0
LOAD_WORKERS, LOAD_INSTANCES, LOAD_SECONDS = 200, 3_000, 120
_LEASE_MS = 600_000  # none ends during a run, so a job that is seen twice was handed out twice
_POLL_MS = 2_000
_JOBS_A_POLL = 64


class Addresses(NamedTuple):
    url: str
    grpc: str


class Rest:
    """Bare HTTP/1.1, since a full client would cost more CPU than the server that is being measured."""

    def __init__(self, addresses: Addresses) -> None:
        self._url = urlsplit(addresses.url)
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def run(self, variables: Variables) -> Any:
        body = {"processDefinitionId": "p", "variables": variables, "awaitCompletion": True}
        return (await self._post("process-instances", body | {"requestTimeout": _LEASE_MS}))["variables"]

    async def poll(self, request: dict[str, Any]) -> list[tuple[int, Variables]]:
        reply = await self._post("jobs/activation", request)
        return [(int(job["jobKey"]), job["variables"]) for job in reply["jobs"]]

    async def complete(self, key: int, variables: Variables) -> None:
        await self._post(f"jobs/{key}/completion", {"variables": variables})

    async def close(self) -> None:
        for _, writer in self._idle:
            writer.close()

    async def _post(self, path: str, body: Any) -> Any:
        url, data = self._url, json.dumps(body)
        reader, writer = self._idle.pop() if self._idle else await asyncio.open_connection(url.hostname, url.port)
        headers = f"host: {url.netloc}\r\ncontent-type: application/json\r\ncontent-length: {len(data)}"
        writer.write(f"POST /v2/{path} HTTP/1.1\r\n{headers}\r\n\r\n{data}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0] or 0))
        self._idle.append((reader, writer))
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"POST /v2/{path} failed: {reply!r}")
        return json.loads(reply or "null")


class Grpc:
    def __init__(self, addresses: Addresses) -> None:
        own_connection = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]
        self._channel = channel = grpc.aio.insecure_channel(addresses.grpc, own_connection)
        self._run = self._method(channel.unary_unary, "CreateProcessInstanceWithResult")
        self._poll = self._method(channel.unary_stream, "ActivateJobs")
        self._complete = self._method(channel.unary_unary, "CompleteJob")

    async def run(self, variables: Variables) -> Any:
        request = {"bpmnProcessId": "p", "variables": json.dumps(variables)}
        return json.loads((await self._run(request=request, requestTimeout=_LEASE_MS)).variables)

    async def poll(self, request: dict[str, Any]) -> list[tuple[int, Variables]]:
        return [(job.key, json.loads(job.variables)) async for batch in self._poll(**request) for job in batch.jobs]

    async def complete(self, key: int, variables: Variables) -> None:
        await self._complete(jobKey=key, variables=json.dumps(variables))

    async def close(self) -> None:
        await self._channel.close()

    @staticmethod
    def _method(kind: Any, rpc: str) -> Any:
        request, reply = classes_of(rpc)
        method = kind(f"/{SERVICE_NAME}/{rpc}", request.SerializeToString, reply.FromString)
        return lambda **fields: method(request(**fields))


CLIENTS: dict[str, type[Rest | Grpc]] = {"REST": Rest, "gRPC": Grpc}


@asynccontextmanager
async def _connected(protocol: str, addresses: Addresses) -> AsyncIterator[Rest | Grpc]:
    client = CLIENTS[protocol](addresses)
    try:
        yield client
    finally:
        await client.close()


@dataclass
class Crew:
    """Long-polling workers, each with connections of its own: one for each of `protocols`, for each job type."""

    workload: str
    protocols: Sequence[str]
    addresses: Addresses

    def serve(self, pipe: Connection) -> None:
        asyncio.run(self._serve(pipe))

    async def _serve(self, pipe: Connection) -> None:
        seen: list[tuple[str, int]] = []
        types = WORKLOADS[self.workload].handlers
        async with asyncio.TaskGroup() as group:
            workers = [group.create_task(self._work(each, type, seen)) for each in self.protocols for type in types]
            pipe.send("ready")
            await asyncio.to_thread(pipe.recv)
            pipe.send(seen)
            for worker in workers:
                worker.cancel()

    async def _work(self, protocol: str, type: str, seen: list[tuple[str, int]]) -> None:
        handler = WORKLOADS[self.workload].handlers[type]
        request = {"type": type, "timeout": _LEASE_MS, "maxJobsToActivate": _JOBS_A_POLL, "requestTimeout": _POLL_MS}
        async with _connected(protocol, self.addresses) as client:
            while True:
                jobs = await client.poll(request)
                seen += [(protocol, key) for key, _ in jobs]
                await asyncio.gather(*(client.complete(key, handler(variables)) for key, variables in jobs))


@contextmanager
def _served(workload: str, protocols: Sequence[str], seen: list[tuple[str, int]]) -> Iterator[Addresses]:
    """A server with its workers. Afterwards, `seen` holds the protocol and the key of each job that they were given."""
    with empty_database() as database:
        asyncio.run(_deploy(workload, database))
        with running_server(database, grpc=True) as server:
            addresses = Addresses(server.url, server.grpc)
            ours, theirs = SPAWN.Pipe()
            crew = SPAWN.Process(target=Crew(workload, protocols, addresses).serve, args=[theirs])
            crew.start()
            theirs.close()
            try:
                ours.recv()
                yield addresses
                ours.send("stop")
                seen += ours.recv()
            finally:
                crew.kill()
                crew.join()


async def _deploy(workload: str, database: str) -> None:
    async with Engine(database) as engine:
        await engine.deploy(Resource("workload.bpmn", WORKLOADS[workload].model))


async def _run_checked(client: Rest | Grpc, workload: str, n: int) -> None:
    require(await client.run(WORKLOADS[workload].variables(n)), WORKLOADS[workload].expected(n))


async def _measure(workload: str, protocol: str, addresses: Addresses) -> Pace:
    async with _connected(protocol, addresses) as client, asyncio.timeout(LOAD_SECONDS):
        return await measure_concurrently(lambda n: _run_checked(client, workload, n), SECONDS, [IN_FLIGHT])


async def _load(addresses: Addresses) -> float:
    """A lost job leaves its instance waiting, until the time is up."""
    async with _connected("REST", addresses) as rest, _connected("gRPC", addresses) as other:
        began, ended = perf_counter(), count()

        async def run(n: int) -> None:
            await _run_checked(rest if n % 2 else other, "one", n)
            next(ended)

        try:
            await asyncio.wait_for(for_each(range(LOAD_INSTANCES), run), LOAD_SECONDS)
        except TimeoutError:
            raise RuntimeError(f"only {next(ended)} of {LOAD_INSTANCES} instances ended in {LOAD_SECONDS} s") from None
        return LOAD_INSTANCES / (perf_counter() - began)


def _rows(workload: str) -> Iterator[list[str]]:
    with empty_database() as database:
        paces = {"embedded": apart(on_flowlane.measure, workload, database, SECONDS)}
    for protocol in CLIENTS:
        with _served(workload, [protocol] * 4, []) as addresses:
            paces[protocol] = apart(_measure, workload, protocol, addresses)
    for way, pace in paces.items():
        share = pace.per_second / paces["embedded"].per_second
        yield [workload, way, f"{pace.per_second:,.0f}", f"{share:.2f}", f"{pace.latency_ms:.1f}"]


def load_test() -> None:
    seen: list[tuple[str, int]] = []
    with _served("one", list(CLIENTS) * (LOAD_WORKERS // len(CLIENTS)), seen) as addresses:
        per_second = apart(_load, addresses)
    distinct, by_protocol = len({key for _, key in seen}), Counter(protocol for protocol, _ in seen)
    lost, repeated = LOAD_INSTANCES - distinct, len(seen) - distinct
    figures = (LOAD_WORKERS, *(by_protocol[each] for each in CLIENTS), lost, repeated, per_second)
    header = ["Workers", *(f"Jobs over {each}" for each in CLIENTS), "Lost", "Handed out twice", "Instances a second"]
    print_table(header, [[f"{figure:,.0f}" for figure in figures]])
    require((lost, repeated, set(by_protocol)), (0, 0, set(CLIENTS)))


def main() -> None:
    rows = [row for workload in ("one", "ten") for row in _rows(workload)]
    print_table(["Workload", "Through", "Instances a second", "Times embedded", "Latency, ms"], rows)
    print()
    load_test()


if __name__ == "__main__":
    main()
