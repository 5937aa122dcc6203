"""A database of every format so far opens, and all that was under way in it finishes.

The present format has no sample until it is released, and is tried on a database that the test writes.
"""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from flowlane import AdHocResult, Engine, Job, ManualClock, Rejected
from flowlane.store.sqlite.format import MIGRATIONS
from tests.faults.orders import sql
from tests.format.write_fixture import KEYS, WRITTEN_AT, sampled_formats, write

pytestmark = pytest.mark.anyio

OUTCOMES = {
    "finished": [42],
    "failed_output": ["kept"],
    "message": ["paid later"],
    "race": ["paid later"],
    "buffered_message": ["paid"],
    "user_task": ["reviewed"],
    "completing_task": ["approved"],
    "interrupted_task": ["paid"],
    "interrupted_scope": ["paid"],
    "parallel_loop": [[10, 20, 30], [10, 20, 30]],
    "sequential_loop": [[10, 20, 30]],
    "calling": [[10, 20, 30]],
    "ad_hoc": [[7]],
    "by_message": ["holder", "next"],
}
SINCE_FORMAT_2 = {
    "job_task": ["reviewed by ben"],
    "suspended": ["held"],
    "passed_over": ["paid later"],
    "staged_one": ["signalled"],
    "staged_two": ["signalled"],
}
# By process: an element, and how often it has completed in the end.
PASSED = {
    "cycle": ("remind", 2),
    "parallel_join": ("join", 1),
    "inclusive_join": ("join", 1),
    "compensable": ("undo", 1),
    "compensating": ("compensate", 1),
    "interrupted_task": ("b", 1),
    "agenda": ("b", 1),
    "by_timer": ("a", 1),
    "by_signal": ("a", 1),
    "by_condition": ("a", 1),
}


@pytest.fixture(params=sampled_formats(".sqlite", len(MIGRATIONS)))
def format(request):
    return request.param


@pytest.fixture
def old_database(format, tmp_path):
    return shutil.copy(Path(__file__).with_name(f"format-{format}.sqlite"), tmp_path / "old.db")


def tables_of(database):
    return [name for (name,) in sql(database, "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")]


def schema_of(database):
    """Not by the tables' text, which ALTER TABLE words differently."""
    indexes = sql(database, "SELECT name, tbl_name, sql FROM sqlite_master WHERE type <> 'table' ORDER BY name")
    columns = {table: sql(database, f"PRAGMA table_xinfo({table})") for table in tables_of(database)}
    return columns, indexes, sql(database, "PRAGMA user_version")


def test_the_sample_has_rows_in_every_table(old_database):
    assert [table for table in tables_of(old_database) if not sql(old_database, f"SELECT 1 FROM {table}")] == []


async def test_a_migrated_database_has_the_schema_of_a_fresh_one(old_database, sqlite_database):
    for database in (old_database, sqlite_database):
        async with Engine(database, encryption_keys=KEYS):
            pass

    assert schema_of(old_database) == schema_of(sqlite_database)


async def test_a_job_of_format_1_keeps_its_idempotency_key(tmp_path):
    database = shutil.copy(Path(__file__).with_name("format-1.sqlite"), tmp_path)
    [(database_id,)] = sql(database, "SELECT value FROM meta WHERE name = 'database_id'")
    async with Engine(database) as engine:
        job, *_ = await engine.activate_jobs("work")

    assert job.idempotency_key == f"{database_id}-{job.key}"


async def test_everything_under_way_finishes(old_database, format):
    clock = ManualClock(WRITTEN_AT + timedelta(minutes=1))
    engine = Engine(old_database, clock=clock, encryption_keys=KEYS if format > 1 else None)
    query = engine.query

    @engine.worker("work")
    @engine.worker("leased")
    @engine.worker("throttled")
    async def work(job: Job):
        return AdHocResult(complete=True) if job.kind == "AD_HOC_SUB_PROCESS" else None

    async with engine:
        assert not (await engine.start("job", business_id="job")).created
        with pytest.raises(Rejected, match="duplicate"):
            await engine.publish_message("paid", "buffered_message\x00é", message_id="1")
        await engine.settle()
        if format > 1:
            await go_on_with_format_2(engine)

        for instance in await query.instances(state="ACTIVE"):
            await engine.set_variables(instance.key, {"ready": True})
        for incident in await query.incidents():
            await engine.resolve_incident(incident.key, retries=1)
        [task] = await query.user_tasks(assignee="ann", candidate_groups="sales")
        await engine.complete_user_task(task.key, {"outcome": "reviewed"})
        for name in ("message", "race"):
            await engine.correlate_message("paid", f"{name}\x00é", {"outcome": "paid later"})
        for name in ("open", "opened"):
            await engine.broadcast_signal(name)
        await engine.evaluate_conditions({"ready": True})
        clock.advance(timedelta(hours=1))
        await engine.settle()

        outcomes, passed, instances = {}, {}, await query.instances()
        for instance in instances:
            name, variables = instance.process_id, await query.variables(instance.key)
            if "outcome" in variables:
                outcomes.setdefault(name, []).append(variables["outcome"])
            if name in PASSED:
                events = await query.history(instance.key)
                completed = [event.data["element_id"] for event in events if event.type == "ELEMENT.COMPLETED"]
                passed[name] = (PASSED[name][0], completed.count(PASSED[name][0]))
        unfinished = {each.process_id: each.state for each in instances if each.state != "COMPLETED"}
        assert unfinished == {"cancelled": "TERMINATED", "terminate_after": "TERMINATED"}
        assert (outcomes, passed) == (OUTCOMES | (SINCE_FORMAT_2 if format > 1 else {}), PASSED)
        assert await query.timers() == await query.jobs() == await query.subscriptions() == []


async def go_on_with_format_2(engine):
    query = engine.query
    [task] = (await query.search("tasks", {"is_job": True, "candidate_groups": "sales"})).items
    assert await engine.read_document((await query.variables(task["instance_key"]))["scan"]) == b"\x00\xff"
    await engine.complete_user_task(task["key"], {"outcome": f"reviewed by {task['assignee']}"})
    [suspended] = (await query.search("instances", {"suspended": True})).items
    await engine.resume(suspended["key"])
    [throttle] = await query.throttles()
    assert throttle.held_until == WRITTEN_AT + timedelta(seconds=3000)
    await engine.correlate_message("paid", "passed_over\x00é", {"outcome": "paid later"})


async def test_everything_under_way_in_the_present_format_finishes(database):
    await write(database)
    await test_everything_under_way_finishes(database, len(MIGRATIONS))


# The sample has no such task, so one of its jobs is made into one, as that release stored them.
OLDER_TASK = r"""
    UPDATE element_instances SET element_type = 'USER_TASK'
    WHERE key IN (SELECT element_key FROM jobs WHERE type = 'leased');
    UPDATE jobs SET type = 'io.camunda.zeebe:userTask', headers = '{"io.camunda.zeebe:assignee":"ann",
        "io.camunda.zeebe:candidateGroups":"[\"sales\",\"r & d\"]",
        "io.camunda.zeebe:dueDate":"2030-03-04T10:15:00+01:00[Europe/Berlin]"}' WHERE type = 'leased'
"""


async def check_older_task(database):
    async with Engine(database) as engine:
        [task] = (await engine.query.search("tasks", {"is_job": True, "candidate_groups": "r & d"})).items
    assert (task["assignee"], task["candidate_groups"], task["is_open"]) == ("ann", ["sales", "r & d"], True)
    assert task["due_date"].isoformat() == "2030-03-04T09:15:00+00:00"


async def test_a_job_based_task_of_format_1_comes_into_the_inbox(tmp_path):
    database = shutil.copy(Path(__file__).with_name("format-1.sqlite"), tmp_path)
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(OLDER_TASK)
    await check_older_task(database)
