"""Instances a second, and the latency of one, beside SpiffWorkflow and DBOS."""

import argparse
import importlib
from pathlib import Path
from statistics import median

from benchmarks.chart import bar_chart
from benchmarks.measuring import apart, empty_database, print_table
from benchmarks.pace import Pace
from benchmarks.workloads import WORKLOADS

ROUNDS = 3
SECONDS = 3.0
OURS, DURABLE, IN_MEMORY = "flowlane", "SpiffWorkflow, durable", "SpiffWorkflow, in memory"
MODULES = {OURS: "on_flowlane", IN_MEMORY: "on_spiff", DURABLE: "on_spiff", "DBOS": "on_dbos"}


async def _measure(engine: str, workload: str, database: str) -> Pace:
    # Imported here, so that each process holds only the engine that it measures.
    module = importlib.import_module(f"benchmarks.{MODULES[engine]}")
    pace: Pace = await module.measure(workload, None if engine == IN_MEMORY else database, SECONDS)
    return pace


def _compare(workload: str) -> dict[str, Pace]:
    runs: dict[str, list[Pace]] = {engine: [] for engine in MODULES}
    for _ in range(ROUNDS):
        for engine, paces in runs.items():
            with empty_database() as database:
                paces.append(apart(_measure, engine, workload, database))
    return {engine: Pace(*map(median, zip(*paces, strict=True))) for engine, paces in runs.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chart", type=Path, help="where to write the chart, as SVG")
    options = parser.parse_args()
    results = {workload: _compare(workload) for workload in WORKLOADS}

    print_table(
        ["Instances a second", *MODULES, "Times durable", "Times in memory"],
        (
            [
                workload,
                *(f"{pace.per_second:,.0f}" for pace in paces.values()),
                *(f"{paces[OURS].per_second / paces[other].per_second:.1f}" for other in (DURABLE, IN_MEMORY)),
            ]
            for workload, paces in results.items()
        ),
    )
    print()
    print_table(
        ["Latency, ms", *MODULES, "Times durable"],
        (
            [
                workload,
                *(f"{pace.latency_ms:.1f}" for pace in paces.values()),
                f"{paces[OURS].latency_ms / paces[DURABLE].latency_ms:.2f}",
            ]
            for workload, paces in results.items()
        ),
    )
    if options.chart:
        rates = {name: {engine: pace.per_second for engine, pace in paces.items()} for name, paces in results.items()}
        options.chart.write_text(bar_chart("Instances a second", rates), encoding="utf-8")


if __name__ == "__main__":
    main()
