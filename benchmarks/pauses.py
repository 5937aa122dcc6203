"""How long the host's event loop is kept waiting while the engine is saturated."""

import asyncio
from itertools import count
from statistics import quantiles
from time import perf_counter

from benchmarks.measuring import IN_FLIGHT, apart, empty_database, print_table
from benchmarks.on_flowlane import running
from benchmarks.pace import keep_busy
from benchmarks.workloads import WORKLOADS

SECONDS = 5
TICK_SECONDS = 0.001


async def _pauses_ms(workload: str, database: str) -> list[float]:
    """How late a task is that asks to be woken each millisecond."""
    pauses = []
    async with running(workload, database) as run:
        load = asyncio.ensure_future(keep_busy(run, count(), IN_FLIGHT, SECONDS))
        while not load.done():
            asked = perf_counter()
            await asyncio.sleep(TICK_SECONDS)
            pauses.append((perf_counter() - asked - TICK_SECONDS) * 1000)
        await load
    return pauses


def main() -> None:
    rows = []
    for workload in WORKLOADS:
        with empty_database() as database:
            pauses = apart(_pauses_ms, workload, database)
        percentiles = quantiles(pauses, n=100)
        rows.append([workload, *(f"{ms:.1f}" for ms in (percentiles[49], percentiles[98], max(pauses)))])
    print_table(["Pause, ms", "Median", "99th percentile", "Longest"], rows)


if __name__ == "__main__":
    main()
