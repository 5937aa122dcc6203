"""Where the processor's time goes while the engine is saturated."""

import cProfile
import gc
import pstats
import time
from collections import Counter
from pathlib import Path

import flowlane
import flowlane_mappings
from benchmarks.measuring import apart, empty_database, for_each, print_table
from benchmarks.on_flowlane import running
from benchmarks.workloads import WORKLOADS

INSTANCES = 3_000
_PACKAGE = Path(flowlane.__path__[0])
# A file belongs to the first part whose folder holds it.
PARTS = {
    "Core": _PACKAGE / "core",
    "Scopes, FEEL, JSON": Path(flowlane_mappings.__path__[0]),
    "Scheduler": _PACKAGE / "scheduler",
    "Rows": _PACKAGE / "store",
    "Calls, workers": _PACKAGE,
}
THE_REST = "asyncio, caller"


async def _microseconds(workload: str, database: str) -> list[float]:
    """For an instance: on the event loop, in the garbage collector as a part of that, and on SQLite's thread."""
    collecting = 0.0

    def on_collection(phase: str, _: object) -> None:
        nonlocal collecting
        collecting += time.thread_time() if phase == "stop" else -time.thread_time()

    async with running(workload, database) as run:
        gc.callbacks.append(on_collection)
        process, loop = -time.process_time(), -time.thread_time()
        await for_each(range(INSTANCES), run)
        process, loop = process + time.process_time(), loop + time.thread_time()
        gc.callbacks.remove(on_collection)
    return [seconds / INSTANCES * 1e6 for seconds in (loop, collecting, process - loop)]


async def _shares(workload: str, database: str) -> list[float]:
    """Of the event loop's time. A built-in function counts for the part that called it."""
    async with running(workload, database) as run:
        with cProfile.Profile(time.thread_time, builtins=False) as profile:
            await for_each(range(INSTANCES // 5), run)
    seconds: Counter[str] = Counter()
    for (file, _, _), (_, _, own, _, _) in pstats.Stats(profile).stats.items():  # type: ignore[attr-defined]
        seconds[next((part for part, folder in PARTS.items() if folder in Path(file).parents), THE_REST)] += own
    return [seconds[part] / seconds.total() for part in (*PARTS, THE_REST)]


def main() -> None:
    rows = []
    for workload in WORKLOADS:
        with empty_database() as first, empty_database() as second:
            times, shares = apart(_microseconds, workload, first), apart(_shares, workload, second)
        rows.append([workload, *(f"{each:,.0f}" for each in times), *(f"{share:.0%}" for share in shares)])
    print_table(["Workload", "Loop, µs", "Of it collecting", "SQLite, µs", *PARTS, THE_REST], rows)


if __name__ == "__main__":
    main()
