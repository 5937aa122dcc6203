"""Fills a database to a given size, and measures things on it. `growth` and `extremes` compare two sizes."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.measuring import IN_FLIGHT, apart, empty_database, for_each, peak_mib, print_table, require
from flowlane import Engine, ManualClock, Resource
from tests.models import bpmn, process

Figures = dict[str, float]

_WAITING = '<message id="m" name="paid"><zeebe:subscription correlationKey="=orderId"/></message>' + process("""
    <startEvent id="start"/><receiveTask id="wait" messageRef="m"/><endEvent id="end"/>
    start -> wait -> end
""")
_SLEEPING = process("""
    <startEvent id="start"/><endEvent id="end"/>
    <intermediateCatchEvent id="sleep">
        <timerEventDefinition><timeDuration>PT1H</timeDuration></timerEventDefinition>
    </intermediateCatchEvent>
    start -> sleep -> end
""")
_LOOPING = process("""
    <startEvent id="start"/><endEvent id="end"/>
    <job id="negate" type="negate"><multiInstanceLoopCharacteristics>
        <zeebe:loopCharacteristics inputCollection="=all" inputElement="n" outputCollection="out" outputElement="=m"/>
    </multiInstanceLoopCharacteristics></job>
    start -> negate -> end
""")
_SAMPLES = 200
_REOPENINGS = 15


def waiting_instances(size: int) -> Figures:
    with empty_database() as database:
        figures: Figures = apart(_fill, database, size) | apart(_resume, database, size)
    return figures


def due_timers(size: int) -> Figures:
    with empty_database() as database:
        figures: Figures = apart(_fire_timers, database, size)
    return figures


def iterations(size: int) -> Figures:
    with empty_database() as database:
        figures: Figures = apart(_loop, database, size)
    return figures


def compare(sizes: Mapping[Callable[[int], Figures], int]) -> None:
    """Each measurement at the given size, and at a tenth of it."""
    rows = []
    for measure, size in sizes.items():
        small, large = measure(size // 10), measure(size)
        rows += [
            [name, f"{size:,}", f"{small[name]:,.2f}", f"{large[name]:,.2f}", f"{large[name] / small[name]:.2f}"]
            for name in small
        ]
    print_table(["Measure", "Size", "At a tenth of it", "At that size", "Ratio"], rows)


async def _fill(database: str, size: int) -> Figures:
    async with Engine(database) as engine:
        await engine.deploy(Resource("waiting.bpmn", bpmn(_WAITING)))
        before_mib, began = peak_mib(), perf_counter()
        await for_each(range(size), lambda n: engine.start("p", {"orderId": f"A{n}"}))
        seconds = perf_counter() - began
    return {
        "Starting an instance, ms": seconds / size * 1000,
        "Memory for all waiting instances, MiB": peak_mib() - before_mib,
        "Disk for a waiting instance, bytes": sum(file.stat().st_size for file in Path(database).parent.iterdir())
        / size,
    }


async def _resume(database: str, size: int) -> Figures:
    reopenings, publishes = [], []
    for _ in range(_REOPENINGS):
        began = perf_counter()
        async with Engine(database) as engine:
            await engine.query.instances(limit=1)
            reopenings.append(perf_counter() - began)
    async with Engine(database) as engine:
        for n in range(0, size, max(size // _SAMPLES, 1)):
            began = perf_counter()
            receipt = await engine.publish_message("paid", f"A{n}")
            publishes.append(perf_counter() - began)
            require(len(receipt.instance_keys), 1)
    return {"Reopening, ms": median(reopenings) * 1000, "A publish to one of them, ms": median(publishes) * 1000}


async def _fire_timers(database: str, size: int) -> Figures:
    clock = ManualClock(datetime(2030, 1, 1, tzinfo=UTC))
    async with Engine(database, clock=clock) as engine:
        await engine.deploy(Resource("sleeping.bpmn", bpmn(_SLEEPING)))
        before_mib = peak_mib()
        await for_each(range(size), lambda _: engine.start("p"))
        clock.advance(timedelta(hours=1))
        began = perf_counter()
        await engine.settle()
        seconds = perf_counter() - began
        require(await engine.query.instances(state="ACTIVE", limit=1), [])
    return {
        "A timer, all due at once, ms": seconds / size * 1000,
        "Memory for all timers, MiB": peak_mib() - before_mib,
    }


async def _loop(database: str, size: int) -> Figures:
    engine = Engine(database)

    @engine.worker("negate", concurrency=IN_FLIGHT)
    async def negate(n: int) -> dict[str, int]:
        return {"m": -n}

    async with engine:
        await engine.deploy(Resource("looping.bpmn", bpmn(_LOOPING)))
        await engine.run("p", {"all": [0]})
        before_mib, began = peak_mib(), perf_counter()
        result = await engine.run("p", {"all": list(range(size))})
        seconds = perf_counter() - began
    require(result["out"], [-n for n in range(size)])
    return {
        "A parallel iteration, ms": seconds / size * 1000,
        "Memory for an iteration, KiB": (peak_mib() - before_mib) * 1024 / size,
    }
