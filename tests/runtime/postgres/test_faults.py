"""Lost connections, a server that restarts, and a pooler in between."""

import asyncio
import itertools
import os
import shutil
import subprocess

import pytest

from flowlane import Engine, Limits, StorageError
from tests.postgres_server import PostgresServer, free_port, programs, unprivileged, unprivileged_folder
from tests.runtime.postgres.shop import MODELS, check_orders, place_order, reserve

pytestmark = pytest.mark.anyio


async def keys(node):
    return [each.key for each in await node.query.instances()]


async def test_a_commit_that_never_arrived_is_sent_again(near, far, proxy):
    link, call = await proxy.hold(far.start("listener"))
    link.cut()
    assert [(await call).key] == await keys(near)


async def test_a_commit_whose_answer_was_lost_is_not_repeated(near, far, proxy):
    link, call = await proxy.hold(far.start("listener"))
    await link.commit_unheard()
    assert [(await call).key] == await keys(near)


async def test_a_commit_that_arrives_after_its_repetition_does_nothing(near, far, proxy):
    link, call = await proxy.hold(far.start("listener"))
    link.cut_node_off()
    started = await call
    await near.cancel(started.key)
    await link.release_and_wait()
    assert [(each.key, each.state) for each in await near.query.instances()] == [(started.key, "TERMINATED")]


async def test_a_commit_cut_just_before_its_last_word_takes_effect_once(near, far, proxy):
    link, call = await proxy.hold(far.start("listener"))
    link.send_all_but_commit()
    link.cut()
    assert [(await call).key] == await keys(near)


async def test_a_lost_commit_can_still_conflict(near, far, proxy):
    link, call = await proxy.hold(far.start("listener", business_id="A"))
    first = await near.start("listener", business_id="A")
    link.cut()
    assert (await call).key == first.key


async def test_a_node_says_so_when_it_cannot_find_out_and_goes_on_later(near, proxy, proxied_database, clock):
    async with Engine(proxied_database, clock=clock, limits=Limits(lock_seconds=0.3)) as far:
        link, call = await proxy.hold(far.start("waiter", {"id": "A"}))
        proxy.refuse_connections()
        await link.commit_unheard()
        with pytest.raises(StorageError, match="whether that took effect could not be found out"):
            await call
        with pytest.raises(StorageError, match="cannot be reached"):
            await far.start("listener")
        await proxy.accept_connections()
        assert [await far.correlate_message("paid", "A")] == await keys(near)


async def test_a_lock_that_is_held_too_long_is_named(near, postgres_database, postgres_admin, postgres_schema):
    async with Engine(postgres_database, limits=Limits(lock_seconds=0.3)) as node:
        with postgres_admin.transaction():
            postgres_admin.execute(f"LOCK {postgres_schema}.instances IN EXCLUSIVE MODE")
            with pytest.raises(StorageError, match="lock_seconds"):
                await node.start("listener")
        assert [(await node.start("listener")).key] == await keys(near)


async def test_a_dropped_schema_is_named(near, postgres_admin, postgres_schema):
    postgres_admin.execute(f"ALTER SCHEMA {postgres_schema} RENAME TO {postgres_schema}_gone")
    try:
        with pytest.raises(StorageError, match="Has its schema been dropped"):
            await near.start("listener")
    finally:
        postgres_admin.execute(f"ALTER SCHEMA {postgres_schema}_gone RENAME TO {postgres_schema}")
    assert [(await near.start("listener")).key] == await keys(near)


async def test_a_read_only_server_can_be_queried_but_not_changed(near, postgres_database):
    started = await near.start("listener")
    async with Engine(f"{postgres_database}&options=-c%20default_transaction_read_only%3Don") as node:
        assert await keys(node) == [started.key]
        with pytest.raises(StorageError, match="read-only"):
            await node.cancel(started.key)


async def test_commits_are_synchronous_whatever_the_default(first, postgres_database, postgres_admin, postgres_schema):
    postgres_admin.execute(
        f"ALTER TABLE {postgres_schema}.commits ADD setting text DEFAULT current_setting('synchronous_commit')"
    )
    async with Engine(f"{postgres_database}&options=-c%20synchronous_commit%3Doff") as node:
        await node.start("listener")
    latest = postgres_admin.execute(f"SELECT setting FROM {postgres_schema}.commits ORDER BY number DESC LIMIT 1")
    assert latest.fetchone() == ("on",)


async def test_the_server_soon_probes_a_node_that_falls_silent_in_a_commit(first, postgres_admin, postgres_schema):
    if postgres_admin.info.host.startswith("/"):
        pytest.skip("a Unix socket has no keepalives")
    postgres_admin.execute(
        f"ALTER TABLE {postgres_schema}.commits ADD setting text DEFAULT current_setting('tcp_keepalives_idle')"
    )
    await first.start("listener")
    latest = postgres_admin.execute(f"SELECT setting FROM {postgres_schema}.commits ORDER BY number DESC LIMIT 1")
    assert latest.fetchone() == ("10",)


async def test_a_cancelled_query_does_not_answer_the_next(near):
    started = await near.start("listener")
    assert await keys(near) == [started.key]
    for steps in range(1, 5):
        query = asyncio.ensure_future(near.query.jobs())
        for _ in range(steps):
            await asyncio.sleep(0)
        query.cancel()
        await asyncio.wait([query])
        assert await keys(near) == [started.key]


async def keep_ordering(url, meanwhile):
    """Runs orders on two nodes until `meanwhile` returns. It is given a way to wait for some more of them."""
    numbers, done = itertools.count(), asyncio.Queue()

    async def some_orders():
        for _ in range(done.qsize() + 20):
            await done.get()

    async def customer():
        while not events.done():
            done.put_nowait(await place_order((one, two), next(numbers)))

    async with Engine(url) as one, Engine(url) as two:
        await one.deploy(MODELS)
        for node in (one, two):
            node.worker("reserve", concurrency=4)(reserve)
        async with asyncio.TaskGroup() as tasks:
            events = tasks.create_task(meanwhile(some_orders))
            for _ in range(10):
                tasks.create_task(customer())
        await check_orders(two, next(numbers))


@pytest.mark.usefixtures("postgres_url")
@pytest.mark.skipif(programs() is None, reason="PostgreSQL's server is not installed")
async def test_no_caller_notices_that_the_server_restarts_or_crashes():
    async def restarts(some_orders):
        for mode in ("fast", "immediate"):
            await some_orders()
            await asyncio.to_thread(server.stop, mode)
            await asyncio.to_thread(server.start)
        await some_orders()

    with PostgresServer() as server:
        await keep_ordering(server.url, restarts)


@pytest.fixture
def pooled_database(postgres_database, postgres_admin, postgres_schema):
    """Behind PgBouncer in transaction mode, with fewer sessions than clients, each wiped after every transaction."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip("PgBouncer is missing")
    folder, port, server = unprivileged_folder(), free_port(), postgres_admin.info
    password = f"password={server.password}" if server.password else ""
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\nshop = host={server.host} port={server.port} dbname={server.dbname} user={server.user} "
        f"{password}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\nserver_reset_query_always = 1\n"
        "log_connections = 0\nlog_disconnections = 0\n"
    )
    (folder / "pgbouncer.ini").chmod(0o644)
    command = [program, "pgbouncer.ini"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True, **unprivileged()) as pooler:
        try:
            assert any("process up" in line for line in pooler.stderr)
            yield f"postgresql://anyone@127.0.0.1:{port}/shop?schema={postgres_schema}"
        finally:
            pooler.kill()
            shutil.rmtree(folder)


async def test_nodes_work_through_pgbouncer(pooled_database):
    async def a_while(some_orders):
        for _ in range(3):
            await some_orders()

    await keep_ordering(pooled_database, a_while)
