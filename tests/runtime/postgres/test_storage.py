"""Any text is stored as it is, and no statement of a round reads more as the tables grow."""

import asyncio
import random

import pytest

from flowlane import Engine, Resource
from tests.models import bpmn, process
from tests.runtime.postgres.shop import KEY, MODELS, place_order, reserve

pytestmark = pytest.mark.anyio

LONG = random.Random(0).randbytes(6000).hex()  # compression does not bring it within an index's limit
TEXTS = ["NULL", "null", " a ", '{"a",b}', "\\", '\\"', "\\n", "\n\t\r", "\0", "\x01", "\x010\0", "\\u0001", "?%$1'é😀"]


async def test_any_text_can_be_a_name_a_key_or_an_id(postgres_database):
    process_id = f"p{LONG}"
    body = f"""<startEvent id="start"/><receiveTask id="w{LONG}" messageRef="m"/><job id="job" type="=id"/>
        start -> w{LONG} -> job"""
    model = bpmn(f'<message id="m" name="{LONG}">{KEY}</message>{process(body, process_id)}')
    for text in [*(f"{each}." for each in TEXTS), "NULL", LONG, f"{LONG}\0"]:
        async with Engine(postgres_database) as node:
            await node.deploy(Resource("long.bpmn", model))
            await node.publish_message(LONG, text, {text: text}, message_id=text)
            started = await node.start(process_id, {"id": text}, business_id=text)
        async with Engine(postgres_database) as node:
            [job] = await node.activate_jobs(text)
            assert (job.type, job.business_id, dict(job.variables)) == (text, text, {"id": text, text: text})
            assert [each.key for each in await node.query.instances(business_id=text)] == [started.key]
            assert [each.message_id for each in await node.query.messages(correlation_key=text)] == [text]


ROWS = 5000
_FILLING = {"bigint": "1e15 + n", "text": "n::text"}


def fill(admin, schema):
    """Rows that concern nobody: open, as far as a table knows of that, and due in the far future."""
    tables = admin.execute(
        "SELECT table_name, array_agg(data_type::text ORDER BY ordinal_position), "
        "array_agg(column_name::text ORDER BY ordinal_position) FROM information_schema.columns "
        "WHERE table_schema = %s AND table_name <> ALL (%s) GROUP BY 1",
        [
            schema,
            [
                "flowlane",
                "commits",
                "definitions",
                "resources",
                "start_timers",
                "agendas",
                "signals",
                "signal_receivers",
                "throttles",
                "encryption_keys",
            ],
        ],
    ).fetchall()
    for table, types, names in tables:
        values = [
            "NULL" if name in ("ended_at", "resolved_at") else _FILLING[type]
            for type, name in zip(types, names, strict=True)
        ]
        admin.execute(f"ALTER TABLE {schema}.{table} SET (autovacuum_enabled = off)")
        admin.execute(f"INSERT INTO {schema}.{table} SELECT {', '.join(values)} FROM generate_series(1, {ROWS}) n")


async def work(url, clock, first):
    async with Engine(url, clock=clock) as one, Engine(url, clock=clock) as two:
        await one.deploy(MODELS)
        two.worker("reserve")(reserve)
        await one.throttle("reserve", rate=1000, concurrency=4)
        await asyncio.gather(*(place_order((one, two), number) for number in range(first, first + 8)))
        await one.start("waiter", {"id": "never"}, business_id=first)
        await one.publish_message("placed", first, message_id="1")
        await two.complete_job((await one.activate_jobs("pick"))[0].key)
        listener = await one.start("listener")
        await one.suspend(listener)
        await two.broadcast_signal("go")
        await two.resume(listener)
        clock.advance(3600)
        await two.settle()
        await two.query.history(listener.key)
        await two.delete_instance(listener.key)
        await two.delete_messages(first)


@pytest.mark.parametrize("statistics", ["none", "of small tables", "of large tables"])
async def test_no_statistics_lead_to_a_scan(postgres_database, postgres_admin, postgres_schema, clock, statistics):
    admin, url = postgres_admin, f"{postgres_database}&application_name={postgres_schema}"
    await work(url, clock, 0)
    tables = admin.execute("SELECT tablename FROM pg_tables WHERE schemaname = %s", [postgres_schema])
    analyze = f"ANALYZE {', '.join(f'{postgres_schema}.{table}' for (table,) in tables)}"
    if statistics == "of small tables":
        admin.execute(analyze)
    fill(admin, postgres_schema)
    if statistics == "of large tables":
        admin.execute(analyze)
    await work(url, clock, 100)

    # A session has reported its counts by the time it is gone.
    while admin.execute("SELECT 1 FROM pg_stat_activity WHERE application_name = %s", [postgres_schema]).fetchall():
        await asyncio.sleep(0.01)
    rows_read = admin.execute(
        "SELECT relname, seq_tup_read FROM pg_stat_user_tables WHERE schemaname = %(schema)s UNION ALL "
        "SELECT indexrelname, idx_tup_read FROM pg_stat_user_indexes WHERE schemaname = %(schema)s",
        {"schema": postgres_schema},
    ).fetchall()
    assert dict(rows_read)["jobs_by_type"] > 0
    assert {name: count for name, count in rows_read if count >= ROWS} == {}
