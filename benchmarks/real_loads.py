"""What real use adds to the other benchmarks: large variables, a second worker process, and a distant database."""

import asyncio
import os
import subprocess
import sys
import time
from contextlib import AsyncExitStack
from itertools import count
from typing import Any

from benchmarks.measuring import apart, empty_database, peak_mib, print_table, require, side_by_side
from benchmarks.pace import keep_busy
from benchmarks.postgres import delayed, empty_schema
from flowlane import Engine, Job, Resource
from tests.models import bpmn, process

SECONDS = 4
ITEMS = 5_000
_GET_READY_SECONDS = 3
_EACH = (
    '<multiInstanceLoopCharacteristics><zeebe:loopCharacteristics inputCollection="=items" inputElement="item" '
    'outputCollection="all" outputElement="=item"/></multiInstanceLoopCharacteristics>'
)
_STEPS = "".join(f'<job id="{name}" type="step"/>' for name in "abc")
MODELS = [
    Resource("steps.bpmn", bpmn(process(f'<startEvent id="start"/>{_STEPS}\nstart -> a -> b -> c', "steps"))),
    Resource("loop.bpmn", bpmn(process(f'<startEvent id="start"/><job id="a" type="each">{_EACH}</job>\nstart -> a'))),
]


def _order(size: int) -> dict[str, Any]:
    """About this many bytes of JSON."""
    lines = [{"sku": f"SKU-{n:06}", "count": n % 7, "price": 9.5, "tags": ["a", "b"]} for n in range(size // 60)]
    return {"order": {"lines": lines}}


async def _steps_a_second(database: str, size: int, nodes: int, in_flight: int) -> float:
    """Instances of three jobs, each of which reads the variables and takes 10 ms."""
    variables = _order(size)

    async def step(job: Job) -> None:
        require(len(job.variables["order"]["lines"]), size // 60)
        await asyncio.sleep(0.01)

    async def run(number: int) -> None:
        require(await engines[number % nodes].run("steps", variables), variables)

    async with AsyncExitStack() as stack:
        engines = [await stack.enter_async_context(Engine(database)) for _ in range(nodes)]
        await engines[0].deploy(*MODELS)
        for engine in engines:
            engine.worker("step")(step)
        return (await keep_busy(run, count(), in_flight, SECONDS)).per_second


async def _payload(size: int) -> tuple[float, float]:
    with empty_database() as database:
        return await _steps_a_second(database, size, 1, 32), peak_mib()


async def _distant(database: str, nodes: int) -> float:
    async with delayed(database) as url:
        return await _steps_a_second(url, 0, nodes, 150)


async def _start_loop(database: str) -> int:
    async with Engine(database) as engine:
        await engine.deploy(*MODELS)
        key = (await engine.start("p", {"items": list(range(ITEMS))})).key
        await engine.settle()
        return key


async def _work_on_loop(database: str, key: int, begin_at: float) -> tuple[float, float]:
    async def wait() -> None:
        await asyncio.sleep(0.05)

    async with Engine(database) as engine:
        await asyncio.sleep(begin_at - time.time())
        began = time.process_time()
        engine.worker("each")(wait)
        require((await engine.result(key))["all"], list(range(ITEMS)))
        return time.time() - begin_at, time.process_time() - began


def _wide_loop(database: str, workers: int) -> tuple[float, float]:
    """Gives the jobs a second, and the milliseconds of all workers' CPU for each."""
    key = apart(_start_loop, database)
    results = side_by_side(_work_on_loop, [(database, key, time.time() + _GET_READY_SECONDS)] * workers)
    return ITEMS / max(seconds for seconds, _ in results), 1000 * sum(cpu for _, cpu in results) / ITEMS


def main() -> int:
    if "FLOWLANE_TEST_POSTGRES" not in os.environ:
        within = [sys.executable, "-m", "tests.postgres_server", sys.executable, "-m", "benchmarks.real_loads"]
        return subprocess.run(within, check=False).returncode
    payloads = {size: apart(_payload, size) for size in (1_000, 10_000, 100_000, 1_000_000)}
    print_table(
        ["Variables, KB", "Instances a second", "MB of variables a second", "Peak memory, MiB"],
        (
            [f"{size // 1000:,}", f"{pace:,.0f}", f"{pace * size / 1e6:.1f}", f"{memory:,.0f}"]
            for size, (pace, memory) in payloads.items()
        ),
    )
    rows = []
    for name, empty in (("SQLite", empty_database), ("PostgreSQL", empty_schema)):
        with empty() as first, empty() as second:
            (one, one_cpu), (two, two_cpu) = _wide_loop(first, 1), _wide_loop(second, 2)
        rows.append([name, f"{one:,.0f}", f"{two:,.0f}", f"{two / one:.2f}", f"{two_cpu / one_cpu:.2f}"])
    print()
    print_table(["Jobs a second", "One worker", "Two workers", "Ratio", "Ratio of CPU for a job"], rows)
    with empty_schema() as first, empty_schema() as second:
        one, three = apart(_distant, first, 1), apart(_distant, second, 3)
    print()
    print_table(
        ["Instances a second", "One node", "Three nodes", "Ratio"],
        [["20 ms away", f"{one:,.0f}", f"{three:,.0f}", f"{three / one:.2f}"]],
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
