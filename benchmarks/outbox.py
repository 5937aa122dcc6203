"""What an outbox adds to a start: the time until it takes effect, and the rate at which a backlog drains."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from statistics import median
from typing import Any

import sqlalchemy
from sqlalchemy.orm import Session

from benchmarks.measuring import apart, empty_database, for_each, print_table, require, side_by_side
from benchmarks.postgres import delayed, empty_schema
from flowlane import Engine, Resource
from flowlane.contrib.sqlalchemy import Outbox
from tests.models import bpmn, process

MODEL = Resource("p.bpmn", bpmn(process('<startEvent id="start"/><job id="a" type="step"/>\nstart -> a')))
RUNS = 3


def _application(database: str) -> sqlalchemy.Engine:
    """Beside flowlane's file, or in its schema. Its SQLite is as durable as flowlane's, with the same kind of log."""
    if "://" not in database:
        engine = sqlalchemy.create_engine(f"sqlite:///{database}.app")
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        return engine
    url = sqlalchemy.make_url(database).set(drivername="postgresql+psycopg")
    options: dict[str, Any] = {name: url.query[name] for name in ("host", "port") if name in url.query}
    options["options"] = f"-c search_path={url.query['schema']}"
    return sqlalchemy.create_engine(url.set(query={}), connect_args=options)


@asynccontextmanager
async def _prepared(database: str, is_distant: bool) -> AsyncIterator[tuple[str, sqlalchemy.Engine, Outbox]]:
    async with Engine(database) as engine:
        await engine.deploy(MODEL)
    async with AsyncExitStack() as stack:
        url = await stack.enter_async_context(delayed(database)) if is_distant else database
        app = await asyncio.to_thread(_application, url)
        stack.callback(app.dispose)
        outbox = Outbox(app)
        await asyncio.to_thread(outbox.metadata.create_all, app)
        yield url, app, outbox


async def _latency(database: str, is_distant: bool, size: int) -> list[float]:
    """In ms: a direct start, the application's transaction, and from that one's beginning to the start's effect.

    The first and the last end when the instance's first handler is called.
    """
    called: asyncio.Queue[float] = asyncio.Queue()
    variables, table = (
        {"text": "x" * size},
        sqlalchemy.Table("loans", sqlalchemy.MetaData(), sqlalchemy.Column("id", sqlalchemy.Integer)),
    )

    async def step() -> None:
        called.put_nowait(time.perf_counter())

    def lend(with_request: bool) -> tuple[float, float]:
        began = time.perf_counter()
        with Session(app) as session, session.begin():
            session.execute(table.insert(), {"id": 1})
            if with_request:
                outbox.start(session, "p", variables)
        return began, time.perf_counter()

    async with _prepared(database, is_distant) as (url, app, outbox), Engine(url, outbox=outbox) as engine:
        await asyncio.to_thread(table.create, app)
        engine.worker("step")(step)
        times = []
        for _ in range(20 if is_distant else 300):
            began = time.perf_counter()
            await engine.start("p", variables)
            direct = await called.get() - began
            await engine.settle()
            began, ended = await asyncio.to_thread(lend, False)
            alone = ended - began
            began, _ = await asyncio.to_thread(lend, True)
            times.append((direct, alone, await called.get() - began))
            await engine.settle()
        return [1000 * median(each) for each in zip(*times, strict=True)]


async def _direct(database: str, is_distant: bool, size: int, count: int) -> float:
    async with _prepared(database, is_distant) as (url, _, _), Engine(url) as engine:
        began = time.perf_counter()
        await for_each(range(count), lambda _: engine.start("p", {"text": "x" * size}))
        return count / (time.perf_counter() - began)


async def _fill(database: str, size: int, count: int, in_one: bool) -> None:
    async with _prepared(database, False) as (_, app, outbox):
        for requests in [count] if in_one else [1] * count:
            with app.begin() as connection:
                for _ in range(requests):
                    outbox.start(connection, "p", {"text": "x" * size})


async def _drain(database: str, is_distant: bool, count: int, begin_at: float) -> float:
    async with _prepared(database, is_distant) as (url, app, outbox):
        await asyncio.sleep(begin_at - time.time())
        async with Engine(url, outbox=outbox) as engine:
            began = time.perf_counter()
            while await asyncio.to_thread(_has_rows, app):
                await asyncio.sleep(0.02)
            seconds = time.perf_counter() - began
            require((await engine.query.stats()).active_instances, count)
            return count / seconds


def _has_rows(app: sqlalchemy.Engine) -> bool:
    with app.connect() as connection:
        return connection.exec_driver_sql("SELECT 1 FROM flowlane_outbox LIMIT 1").first() is not None


@contextmanager
def _database(kind: str) -> Iterator[str]:
    with empty_database() if kind == "SQLite" else empty_schema() as database:
        yield database


def _backlog(kind: str, size: int, in_one: bool, relays: int) -> list[str]:
    is_distant, count, runs = "away" in kind, 500 if size else 5_000, []
    for _ in range(RUNS):
        with _database(kind) as database:
            direct = apart(_direct, database, is_distant, size, count)
        with _database(kind) as database:
            apart(_fill, database, size, count, in_one)
            begin_at = time.time() + (3 if relays > 1 else 0)
            drained = min(side_by_side(_drain, [(database, is_distant, count, begin_at)] * relays))
        runs.append((drained / direct, direct, drained))
    ratio, direct, drained = sorted(runs)[RUNS // 2]
    shape = ["100 KB"] * bool(size) + ["one transaction"] * in_one + [f"{relays} relays"] * (relays > 1)
    return [", ".join([kind, *shape]), f"{direct:,.0f}", f"{drained:,.0f}", f"{ratio:.2f}"]


def _latency_row(kind: str, size: int) -> list[str]:
    with _database(kind) as database:
        direct, alone, requested = apart(_latency, database, "away" in kind, size)
    name = f"{kind}, 100 KB" if size else kind
    return [name, *(f"{each:.1f}" for each in (direct, alone, requested)), f"{requested / (direct + alone):.2f}"]


def main() -> int:
    kinds = ["SQLite"]
    if "FLOWLANE_TEST_POSTGRES" in os.environ:
        kinds += ["PostgreSQL", "PostgreSQL 20 ms away"]
    else:
        print("PostgreSQL is left out. Run: python -m tests.postgres_server python -m benchmarks outbox")
    if "backlog" not in sys.argv:
        print_table(
            ["Latency, ms", "Direct start", "The application's transaction", "Through the outbox", "Times their sum"],
            (_latency_row(kind, size) for kind in kinds for size in (0, 100_000)),
        )
    if "latency" not in sys.argv:
        print()
        shapes = [(0, False, 1), (0, True, 1), (100_000, False, 1), (0, False, 2)]
        print_table(
            ["Starts a second", "Direct", "From a backlog", "Ratio"],
            (_backlog(kind, *shape) for kind in kinds for shape in shapes),
        )
    return 0


if __name__ == "__main__":
    sys.exit(main())
