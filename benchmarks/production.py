"""What encryption, tracing and a throttled backlog cost. Each figure is a share of the plain engine's throughput."""

import argparse
import asyncio
import secrets
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.measuring import IN_FLIGHT, SPAWN, empty_database, for_each, print_table
from benchmarks.pace import keep_busy

TURNS = 21
SECONDS_PER_TURN = 0.3
BACKLOG = 100_000
PLAIN, ENCRYPTED, TRACED, SAMPLED, HELD = "Plain", "Encrypted", "Traced", "1% traced", "Beside a throttled backlog"


def _engine(variant: str, database: str) -> Any:
    from flowlane import Engine

    engine = Engine(database, **({"encryption_keys": [secrets.token_urlsafe(32)]} if variant == ENCRYPTED else {}))
    if variant in (TRACED, SAMPLED):
        from opentelemetry.sdk.metrics import MeterProvider
        from opentelemetry.sdk.metrics.export import InMemoryMetricReader
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.sampling import ParentBasedTraceIdRatio

        from flowlane.contrib.opentelemetry import instrument

        tracers = TracerProvider(ParentBasedTraceIdRatio(1 if variant == TRACED else 0.01))
        instrument(engine, tracer_provider=tracers, meter_provider=MeterProvider([InMemoryMetricReader()]))
    return engine


async def _hold_a_backlog(engine: Any) -> None:
    from flowlane import Resource
    from tests.models import bpmn, process

    body = '<startEvent id="s"/><job id="job" type="held"/>\ns -> job'
    await engine.deploy(Resource("held.bpmn", bpmn(process(body, "held"))))
    await engine.throttle("held", rate=5)
    await for_each(range(BACKLOG), lambda _: engine.start("held"))

    @engine.worker("held")
    async def held() -> None: ...


async def _take_turns(variant: str, workload: str, database: str, pipe: Connection) -> None:
    from benchmarks.on_flowlane import running

    engine, numbers = _engine(variant, database), count()
    async with running(workload, engine) as run:
        if variant == HELD:
            await _hold_a_backlog(engine)
        while await asyncio.to_thread(pipe.recv):
            pipe.send((await keep_busy(run, numbers, IN_FLIGHT, SECONDS_PER_TURN)).per_second)


def _child(variant: str, workload: str, database: str, pipe: Connection) -> None:
    if Path(variant).is_absolute():  # another checkout, which is why flowlane is imported late in this file
        sys.path[:0] = [str(Path(variant, folder)) for folder in ("runtime", "bpmn", "mappings")]
    asyncio.run(_take_turns(variant, workload, database, pipe))


def _shares(workload: str, variants: Sequence[str]) -> list[float]:
    """The machine's speed wanders, so the engines take short turns and each is compared within the same turn."""
    with ExitStack() as stack:
        pipes = []
        for variant in (PLAIN, *variants):
            ours, theirs = SPAWN.Pipe()
            database = stack.enter_context(empty_database())
            child = SPAWN.Process(target=_child, args=(variant, workload, database, theirs))
            child.start()
            theirs.close()
            stack.callback(child.join)
            stack.callback(ours.send, False)
            pipes.append(ours)

        def pace(pipe: Connection) -> float:
            pipe.send(True)
            return float(pipe.recv())

        turns = []
        for turn in range(TURNS + 1):  # the first warms up
            paces = {pipe: pace(pipe) for pipe in (pipes if turn % 2 else reversed(pipes))}
            turns.append([paces[pipe] / paces[pipes[0]] for pipe in pipes[1:]])
    return [median(shares) for shares in zip(*turns[1:], strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, nargs="+", help="other checkouts to measure instead, all else plain")
    others = parser.parse_args().against
    variants = [str(each.resolve()) for each in others] if others else [ENCRYPTED, TRACED, SAMPLED, HELD]
    print_table(
        ["Workload", *variants],
        ([name, *(f"{share:.2f}" for share in _shares(name, variants))] for name in ("one", "ten", "order")),
    )


if __name__ == "__main__":
    main()
