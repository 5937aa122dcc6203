"""Two nodes on one PostgreSQL database, against one. It starts a server of its own unless it is given one."""

import asyncio
import os
import subprocess
import sys
import time
import uuid
from itertools import count
from statistics import median

from benchmarks.measuring import IN_FLIGHT, print_table, side_by_side
from benchmarks.on_flowlane import running
from benchmarks.pace import keep_busy

ROUNDS = 3
SECONDS = 4
WORKLOAD = "order"
_GET_READY_SECONDS = 4


async def _node(url: str, node: int, nodes: int, begin_at: float) -> float:
    async with running(WORKLOAD, url) as run:
        numbers = count(node, nodes)
        await run(next(numbers))
        await asyncio.sleep(begin_at - time.time())
        return (await keep_busy(run, numbers, IN_FLIGHT, SECONDS)).per_second


def _per_second(server: str, nodes: int) -> float:
    import psycopg

    schema = f"benchmark_{uuid.uuid4().hex}"
    url, begin_at = f"{server}{'&' if '?' in server else '?'}schema={schema}", time.time() + _GET_READY_SECONDS
    try:
        return float(sum(side_by_side(_node, [(url, node, nodes, begin_at) for node in range(nodes)])))
    finally:
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"DROP SCHEMA IF EXISTS {schema} CASCADE")


def main() -> int:
    server = os.environ.get("FLOWLANE_TEST_POSTGRES")
    if server is None:
        within = [sys.executable, "-m", "tests.postgres_server", sys.executable, "-m", "benchmarks.nodes"]
        return subprocess.run(within, check=False).returncode
    pairs = [(_per_second(server, 1), _per_second(server, 2)) for _ in range(ROUNDS)]
    one, two = map(median, zip(*pairs, strict=True))
    print_table(
        ["Instances a second", "One node", "Two nodes", "Ratio"],
        [[WORKLOAD, f"{one:,.0f}", f"{two:,.0f}", f"{two / one:.2f}"]],
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
