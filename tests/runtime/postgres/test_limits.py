"""A server that is silent, slow or set back in time."""

import asyncio
import subprocess

import psycopg
import pytest

from flowlane import Engine, Limits, Resource, StorageError
from tests.bpmn import snippets as s
from tests.postgres_server import programs
from tests.runtime.postgres.shop import MODELS

pytestmark = pytest.mark.anyio


async def sessions(admin, name, count, state="%"):
    """Returns once the node has this many sessions in the state."""
    sql = "SELECT 1 FROM pg_stat_activity WHERE application_name = %s AND concat(wait_event_type) LIKE %s"
    while len(admin.execute(sql, [name, state]).fetchall()) != count:
        await asyncio.sleep(0.01)


async def test_a_silent_connection_is_replaced(near, proxy, proxied_database, clock):
    async with Engine(proxied_database, clock=clock, limits=Limits(lock_seconds=1)) as far:
        await far.query.instances()
        proxy.fall_silent()
        started = await far.start("listener")
        assert [each.key for each in await far.query.instances()] == [started.key]


async def test_a_connection_that_falls_silent_in_a_commit_loses_its_locks(near, proxy, proxied_database, clock):
    async with Engine(proxied_database, clock=clock, limits=Limits(lock_seconds=1)) as far:
        link, call = await proxy.hold(far.start("listener"))
        link.send_all_but_commit()
        assert [(await call).key] == [each.key for each in await near.query.instances()]


@pytest.mark.parametrize("tracking", ["on", "off"])
async def test_a_slow_statement_is_not_taken_for_silence(
    first, postgres_database, postgres_admin, postgres_schema, tracking
):
    postgres_admin.execute(
        f"""SET search_path = {postgres_schema};
        CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1.5); RETURN NEW; END';
        CREATE TRIGGER slow BEFORE INSERT ON instances FOR EACH ROW EXECUTE FUNCTION slow(); RESET search_path"""
    )
    url = f"{postgres_database}&options=-c%20track_activities%3D{tracking}"
    async with Engine(url, limits=Limits(lock_seconds=1)) as node:
        assert (await node.start("listener")).created


async def test_a_cancelled_query_ends_on_the_server(
    first, postgres_url, postgres_database, postgres_admin, postgres_schema
):
    async with Engine(
        f"{postgres_database}&application_name={postgres_schema}", limits=Limits(lock_seconds=600)
    ) as node:
        with psycopg.connect(postgres_url) as locker:
            locker.execute(f"LOCK TABLE {postgres_schema}.user_tasks")
            query = asyncio.ensure_future(node.query.user_tasks())
            await sessions(postgres_admin, postgres_schema, 1, "Lock")
            query.cancel()
            await sessions(postgres_admin, postgres_schema, 0, "Lock")
        assert await node.query.user_tasks() == []


async def test_an_instance_that_takes_too_long_to_read_is_set_aside(
    first, postgres_database, postgres_admin, postgres_schema, caplog
):
    await first.deploy(Resource("p.bpmn", s.model(s.WORK, "start -> work")))
    slow, sound = [(await first.start("p", {"n": 1})).key for _ in range(2)]
    postgres_admin.execute(
        f"""SET search_path = {postgres_schema}; ALTER TABLE loop_items RENAME TO hidden;
        INSERT INTO hidden VALUES ({slow}, 0, 0, {slow}, '[]');
        CREATE FUNCTION slow(text) RETURNS text STABLE LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(60); RETURN $1; END';
        CREATE VIEW loop_items AS SELECT scope_key, variable_key, place, root_key,
            slow(value) AS value FROM hidden;
        RESET search_path"""
    )
    async with Engine(f"{postgres_database}&options=-c%20statement_timeout%3D500") as node:
        node.worker("work")(lambda: None)
        assert await node.result(sound) == {"n": 1}
        with pytest.raises(StorageError, match=f"instance {slow} cannot be read in time"):
            await node.set_variables(slow, {"n": 2})
        await node.settle()
    assert len([each for each in caplog.messages if f"{slow} are set aside" in each]) == 1


async def test_after_a_restore_no_key_and_no_position_is_given_out_again(
    postgres_url, postgres_database, postgres_admin, postgres_schema
):
    async def work():
        async with Engine(postgres_database) as node:
            await node.publish_message("placed", "")
            [job] = await node.activate_jobs("pick")
            return job, (await node.query.stats()).last_position

    def client(name, *arguments, script=None):
        command = [programs() / name, *arguments, postgres_url]
        return subprocess.run(command, input=script, capture_output=True, check=True).stdout

    async with Engine(postgres_database) as node:
        await node.deploy(MODELS)
    dump = client("pg_dump", f"--schema={postgres_schema}")
    lost, position = await work()
    postgres_admin.execute(f"DROP SCHEMA {postgres_schema} CASCADE")
    client("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", script=dump)

    job, _ = await work()

    assert lost.key + 2**20 < job.key < 2**53
    async with Engine(postgres_database) as node:
        resumed = [event async for event in node.events(after=position, follow=False)]
        assert resumed == await node.query.history(job.instance_key)


async def test_a_node_notices_that_the_log_has_gone_back_under_it(first, postgres_admin, postgres_schema):
    lost = await first.start("listener")
    commits = f"{postgres_schema}.commits"
    postgres_admin.execute(f"DELETE FROM {commits} WHERE number = (SELECT max(number) FROM {commits})")

    keys = [(await first.start("listener")).key for _ in range(2)]

    assert lost.key + 2**20 < keys[0] < keys[1] < keys[0] + 2**20
