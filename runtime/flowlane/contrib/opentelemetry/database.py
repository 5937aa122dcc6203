"""The gauges, which read the databases of the open engines when metrics are collected."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from opentelemetry import metrics

from flowlane import Engine, FlowlaneError, Query, Stats
from flowlane.blocking.session import is_on
from flowlane.gauges import GAUGES, Gauge, figures
from flowlane.loops import new_event_loop
from flowlane.query import Database
from flowlane.store import create_store
from flowlane.telemetry import OPEN_ENGINES

_READING_SECONDS = 5


def observe_databases(meter: metrics.Meter, provider: metrics.MeterProvider) -> None:
    """A meter keeps only the first callback for a name, so that one serves all the engines of its provider."""
    by_database: dict[str, Stats | None] = {}

    def observe(gauge: Gauge, _: metrics.CallbackOptions) -> Iterator[metrics.Observation]:
        if gauge is GAUGES[0]:  # a collection begins
            by_database.clear()
            for engine in list(OPEN_ENGINES):
                parts = engine._open_parts
                if parts and getattr(engine._handlers.telemetry, "meter_provider", None) is provider:
                    by_database[parts.scheduler.store.database_id] = _stats(engine, parts.scheduler.loop)
        for id, stats in list(by_database.items()):
            for labels, figure in figures(gauge, stats):
                yield metrics.Observation(figure, {"database": id, **dict(zip(gauge.labels, labels, strict=True))})

    for gauge in GAUGES:
        meter.create_observable_gauge(f"flowlane.{gauge.name}", [partial(observe, gauge)], description=gauge.meaning)


def _stats(engine: Engine, loop: asyncio.AbstractEventLoop) -> Stats | None:
    try:
        if not is_on(loop):
            future = asyncio.run_coroutine_threadsafe(asyncio.wait_for(engine.query.stats(), _READING_SECONDS), loop)
            return future.result(_READING_SECONDS)
        # As under Prometheus' ASGI app: the collection holds up the engine's loop, so that cannot answer.
        if not engine._scheduler.store.is_shared:
            return None
        with ThreadPoolExecutor(1, "flowlane") as pool:
            return pool.submit(_read_apart, engine).result()
    except (FlowlaneError, TimeoutError, RuntimeError):
        return None


def _read_apart(engine: Engine) -> Stats:
    async def read() -> Stats:
        store = create_store(engine._database, engine.limits)
        async with asyncio.timeout(_READING_SECONDS):
            await store.open()
            try:
                return await Query(lambda: Database(store, engine._scheduler.now_ms, engine.limits)).stats()
            finally:
                await store.close()

    with asyncio.Runner(loop_factory=partial(new_event_loop, engine._database)) as runner:
        return runner.run(read())
