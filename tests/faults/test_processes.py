"""Processes that are killed, told to stop, forked, or started all at once."""

import asyncio
import itertools
import os
import signal
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from flowlane import Engine, EngineUnavailable, ManualClock
from flowlane.store.sqlite.connection import Connection
from tests.children import run_in_child, spawn
from tests.faults.orders import ORDER, assert_done_once, place, sql, work

pytestmark = pytest.mark.anyio


def engine_after_all_leases(database):
    engine = Engine(database, clock=ManualClock(datetime.now(UTC) + timedelta(minutes=10)))
    engine.worker("work")(work)
    return engine


async def take_orders(database, name):
    engine, numbers = Engine(database), itertools.count()
    engine.worker("work")(work)

    async def customer():
        while True:
            order_id = f"{name}-{next(numbers)}"
            await place(engine, order_id)
            print("started", order_id)
            await engine.publish_message("paid", order_id)
            print("paid", order_id)

    async with engine:
        await engine.deploy(ORDER)
        await asyncio.gather(*(customer() for _ in range(4)))


@pytest.mark.parametrize("processes", [1, 3])
async def test_nothing_acknowledged_is_lost_to_a_kill(sqlite_database, processes):
    def live_and_die(name):
        lines = []
        for life, last_line in enumerate([25, 70]):
            with spawn(take_orders, sqlite_database, f"{name}.{life}") as child:
                lines += itertools.islice(child.stdout, last_line)
                child.kill()
                lines += child.stdout
            assert child.returncode == -signal.SIGKILL, "".join(lines)
        return [tuple(line.split()) for line in lines if line.endswith("\n")]

    with ThreadPoolExecutor(processes) as threads:
        told = set(itertools.chain.from_iterable(threads.map(live_and_die, range(processes))))

    assert sql(sqlite_database, "PRAGMA integrity_check") == [("ok",)]
    async with engine_after_all_leases(sqlite_database) as engine:
        keys = {instance.business_id: instance.key for instance in await engine.query.instances()}
        paid = [message.correlation_key for message in await engine.query.messages()]
        assert told <= {("started", each) for each in keys} | {("paid", each) for each in paid}
        assert len(paid) == len(set(paid))
        for order_id in keys.keys() - paid:
            await engine.publish_message("paid", order_id)
        await engine.settle()
        for key in keys.values():
            await assert_done_once(engine, key)


async def hang_in_a_handler(database, stops_gracefully):
    engine, stop = Engine(database, grace=0.01), asyncio.Event()

    @engine.worker("work")
    async def hang():
        print("working")
        await asyncio.Event().wait()

    if stops_gracefully:
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with engine:
        await engine.deploy(ORDER)
        await engine.publish_message("paid", "A")
        await place(engine, "A")
        await stop.wait()


@pytest.mark.parametrize(
    ("stops_gracefully", "status", "job_state"), [(True, 0, "WAITING"), (False, -signal.SIGTERM, "ACTIVATED")]
)
async def test_sigterm_during_a_handler_costs_no_retry(sqlite_database, stops_gracefully, status, job_state):
    with spawn(hang_in_a_handler, sqlite_database, stops_gracefully) as child:
        assert child.stdout.readline() == "working\n"
        child.terminate()
    assert child.returncode == status

    async with Engine(sqlite_database) as engine:
        [job] = await engine.query.jobs()
        assert (job.state, job.retries) == (job_state, 3)
    async with engine_after_all_leases(sqlite_database) as engine:
        await engine.settle()
        await assert_done_once(engine, job.instance_key)


def fork(main):
    if child := os.fork():
        return child
    try:
        ThreadPoolExecutor().submit(asyncio.run, main()).result()  # this thread still holds the parent's loop
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


async def outlive_the_parents_engine(database):
    opened, closed = os.pipe(), os.pipe()

    async def in_the_child():
        with pytest.raises(EngineUnavailable, match="before a fork"):
            await parents.publish_message("inherited", "")
        own = await Engine(database).__aenter__()
        await own.publish_message("child", "")
        os.write(opened[1], b".")
        os.read(closed[0], 1)
        await own.publish_message("child, alone", "")

    async with Engine(database) as parents:
        await parents.query.messages()
        child = fork(in_the_child)
        os.close(opened[1])
        os.read(opened[0], 1)
        await parents.publish_message("parent", "")
    os.write(closed[1], b".")
    assert os.waitpid(child, 0)[1] == 0


async def test_a_forked_child_needs_an_engine_of_its_own_and_loses_nothing(sqlite_database):
    run_in_child(outlive_the_parents_engine, sqlite_database)

    async with Engine(sqlite_database) as engine:
        assert [message.name for message in await engine.query.messages()] == ["child", "parent", "child, alone"]


async def fork_in_a_transaction(database):
    async def in_the_child():
        with pytest.raises(EngineUnavailable, match="forked while"):
            await Engine(database).__aenter__()

    connection = Connection(database, 1)
    await connection.open()
    await connection.run("BEGIN IMMEDIATE")
    _, status = os.waitpid(fork(in_the_child), 0)
    await connection.close()
    sys.exit(bool(status))


def test_a_child_forked_in_the_middle_of_a_transaction_is_refused(sqlite_database):
    run_in_child(fork_in_a_transaction, sqlite_database)


async def test_first_opens_that_race_share_one_database(tmp_path):
    async def open_and_order(database, number):
        async with Engine(database) as engine:
            await engine.deploy(ORDER)
            await place(engine, f"A-{number}")

    for attempt in range(5):
        database = tmp_path / f"{attempt}.db"
        await asyncio.gather(*(open_and_order(database, number) for number in range(4)))

        assert sql(database, "SELECT count(*), max(version) FROM instances") == [(4, 1)]
