"""A workload on flowlane, with its default settings."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from benchmarks.measuring import IN_FLIGHT, require
from benchmarks.pace import Pace, measure_concurrently
from benchmarks.workloads import WORKLOADS, Handler, Variables
from flowlane import Engine, Job, Resource


@asynccontextmanager
async def running(name: str, database: str | Engine) -> AsyncIterator[Callable[[int], Awaitable[None]]]:
    """Gives a function that takes the instance of a given number from its start to its checked result."""
    workload, engine = WORKLOADS[name], database if isinstance(database, Engine) else Engine(database)
    for job_type, handler in workload.handlers.items():
        engine.worker(job_type, concurrency=IN_FLIGHT)(_as_worker(handler))

    async def run(n: int) -> None:
        variables = workload.variables(n)
        started = await engine.start("p", variables)
        if workload.payment:
            await engine.publish_message("paid", variables["orderId"], workload.payment(n))
        require(await engine.result(started.key), workload.expected(n))

    async with engine:
        await engine.deploy(Resource("workload.bpmn", workload.model))
        yield run


async def measure(name: str, database: str, seconds: float) -> Pace:
    async with running(name, database) as run:
        return await measure_concurrently(run, seconds, [IN_FLIGHT])


def _as_worker(handler: Handler) -> Callable[[Job], Awaitable[Variables]]:
    async def work(job: Job) -> Variables:
        return handler(job.variables)

    return work
