"""Throughput and latency, measured in the same way for every engine."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from itertools import count, takewhile
from statistics import median
from time import perf_counter
from typing import NamedTuple

from benchmarks.measuring import for_each

Run = Callable[[int], Awaitable[None]]


class Pace(NamedTuple):
    per_second: float
    latency_ms: float


async def measure_concurrently(run: Run, seconds: float, in_flight: Sequence[int]) -> Pace:
    """The latency is that of one instance at a time. The throughput is the best of that and each `in_flight`."""
    numbers = count()
    await keep_busy(run, numbers, 1, seconds / 10)
    alone = await keep_busy(run, numbers, 1, seconds / 2)
    loaded = [await keep_busy(run, numbers, lanes, seconds) for lanes in in_flight]
    return Pace(max(pace.per_second for pace in (alone, *loaded)), alone.latency_ms)


async def keep_busy(run: Run, numbers: Iterator[int], in_flight: int, seconds: float) -> Pace:
    durations = []

    async def timed(number: int) -> None:
        started = perf_counter()
        await run(number)
        durations.append(perf_counter() - started)

    began = perf_counter()
    await for_each(takewhile(lambda _: perf_counter() - began < seconds, numbers), timed, in_flight)
    return Pace(len(durations) / (perf_counter() - began), median(durations) * 1000)
