import asyncio
import os
import random
import re
import sqlite3
import subprocess
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from flowlane import Engine, JobStats, Pruned, Rejected, Resource
from tests.models import bpmn, process
from tests.scenario import Scenario

pytestmark = pytest.mark.anyio

DAY = timedelta(days=1)
NOTHING = Pruned(0, 0, 0)
ONE_JOB = '<startEvent id="s"/><job id="t" type="work"/>\ns -> t'
CALLER = '<startEvent id="s"/><callActivity id="c"><zeebe:calledElement processId="child"/></callActivity>\ns -> c'
FAMILY = process(CALLER) + process('<startEvent id="only"/>', "child")
DECISION = b"""<definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/" id="graph" name="g" namespace="urn:t">
    <decision id="echo" name="Echo"><literalExpression><text>secret</text></literalExpression></decision>
</definitions>"""
# Every place that an instance's data can get into, in the instance itself and in one that it calls.
SPREADING = (
    process(CALLER)
    + process(
        """
        <startEvent id="in"/>
        <businessRuleTask id="rule"><zeebe:calledDecision decisionId="echo" resultVariable="echoed"/></businessRuleTask>
        <receiveTask id="wait" messageRef="m"/>
        <userTask id="review"><zeebe:userTask/><zeebe:assignmentDefinition assignee="=secret"/></userTask>
        <job id="each" type="work"><multiInstanceLoopCharacteristics>
            <zeebe:loopCharacteristics inputCollection="=[secret, secret]" inputElement="item"
                outputCollection="results" outputElement="=item"/>
        </multiInstanceLoopCharacteristics></job>
        in -> rule -> wait -> review -> each
        """,
        "child",
    )
    + '<message id="m" name="m"><zeebe:subscription correlationKey="=secret"/></message>'
)


@pytest.fixture
async def on_file(sqlite_database, clock):
    async with Scenario(sqlite_database, clock) as scenario:
        yield scenario


async def refusal(call):
    with pytest.raises(Rejected) as caught:
        await call
    return caught.value.code


def files_holding(text, database):
    """Read by another process: closing a file here would drop the locks that SQLite holds on it."""
    command = ["grep", "-l", "-i", text, *Path(database).parent.iterdir()]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout.splitlines()


async def spread(shop, secret, ending):
    engine, query = shop.engine, shop.query
    root = await shop.start({"secret": secret, "big": f"{secret}-first " * 3000}, business_id=secret, tags=[secret])
    [child] = await query.instances(parent_key=root.key)
    await engine.set_variables(root.key, {"big": "overwritten"})
    await engine.publish_message("m", secret, {"sent": secret}, message_id=secret)
    [task] = await query.user_tasks(instance_key=child.key)
    await engine.complete_user_task(task.key, {"note": secret}, user=secret)
    first, second = await query.jobs(instance_key=child.key)
    await engine.complete_job(first.key)
    await engine.fail_job(second.key, retries=0, message=secret)
    if ending == "cancelled":
        await engine.cancel(root.key)
    else:
        [incident] = await query.incidents(instance_key=child.key)
        await engine.resolve_incident(incident.key, retries=1)
        await engine.complete_job(second.key)
    return root.key


@pytest.mark.parametrize("ending", ["completed", "cancelled"])
@pytest.mark.parametrize("way", ["delete", "prune"])
async def test_erasure_leaves_nothing_readable_in_any_file(on_file, way, ending):
    engine, database = on_file.engine, on_file.database
    await engine.deploy(Resource("model.bpmn", bpmn(SPREADING)), Resource("echo.dmn", DECISION))
    key = await spread(on_file, "zanzibar", ending)
    await on_file.advance(DAY)
    for _ in range(5):  # neighbours, which split and rebalance the pages
        await on_file.start({"secret": "kilimanjaro"})
    assert files_holding("zanzibar-first", database)

    if way == "delete":
        await on_file.engine.delete_instance(key)
        assert await engine.delete_messages("zanzibar") == 1
    else:
        assert await engine.prune(3600) == Pruned(2, 1, 0)
        await engine.compact()

    assert files_holding("zanzibar", database) == []
    assert files_holding("kilimanjaro", database)


async def test_erasure_reaches_the_copies_that_moving_rows_between_pages_leaves(on_file):
    engine, dice = on_file.engine, random.Random(1)

    def secret(n):
        return f"SECRET{n:04}X" * dice.randint(1, 30)

    def readable():
        content = subprocess.check_output(["cat", *Path(on_file.database).parent.iterdir()])
        return {int(n) for n in re.findall(rb"SECRET(\d{4})X", content)}

    await on_file.deploy(ONE_JOB)
    started = await asyncio.gather(*(engine.start("p", {"v": secret(n)}) for n in range(1000)))
    shuffled = dice.sample(range(1000), 1000)
    await asyncio.gather(*(engine.set_variables(started[n].key, {"v": secret(n)}) for n in shuffled))
    last, *others = erased = dice.sample(range(1000), 500)
    await asyncio.gather(*(engine.cancel(started[n].key) for n in others))
    await engine.prune(0)
    await engine.cancel(started[last].key)
    await engine.delete_instance(started[last].key)
    assert readable() == set(range(1000)) - set(erased)
    await on_file.start()  # it goes on with the rewritten file


@pytest.mark.parametrize("ending", ["completed", "cancelled"])
async def test_pruning_everything_leaves_no_row_behind(on_file, ending):
    await on_file.engine.deploy(Resource("model.bpmn", bpmn(SPREADING)), Resource("echo.dmn", DECISION))
    await spread(on_file, "zanzibar", ending)
    await on_file.advance(DAY)
    await on_file.engine.prune(0)
    with closing(sqlite3.connect(on_file.database)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        filled = {name for name in tables if connection.execute(f"SELECT count(*) FROM {name}").fetchone()[0]}
    assert filled <= {"meta", "commits", "resources", "definitions"}


async def test_only_an_ended_root_can_be_deleted_and_that_frees_its_business_id(shop):
    await shop.deploy(FAMILY + process(ONE_JOB.replace('"s"', '"a"').replace("s ->", "a ->"), "busy"))
    root, busy = await shop.start(business_id="A"), await shop.start(process_id="busy")
    [child] = await shop.query.instances(parent_key=root.key)
    assert await refusal(shop.engine.delete_instance(busy.key)) == "INVALID_STATE"
    assert await refusal(shop.engine.delete_instance(child.key)) == "INVALID_STATE"
    await shop.engine.delete_instance(root.key)
    assert [each.key for each in await shop.query.instances()] == [busy.key]
    assert await shop.query.history(child.key) == []
    assert await refusal(shop.engine.delete_instance(root.key)) == "NOT_FOUND"
    again = await shop.engine.start("p", business_id="A")
    assert again.created and again.key != root.key


async def test_deleted_messages_leave_the_buffer_and_similar_keys_stay(shop):
    await shop.deploy(
        process('<startEvent id="s"/><receiveTask id="w" messageRef="m"/>\ns -> w')
        + '<message id="m" name="m"><zeebe:subscription correlationKey="=id"/></message>'
    )
    for name, key in (("m", "A-1"), ("other", "A-1"), ("m", "a-1")):
        await shop.engine.publish_message(name, key)
    assert await shop.engine.delete_messages("A-1") == 2
    assert [await (await shop.start({"id": key})).state() for key in ("A-1", "a-1")] == ["ACTIVE", "COMPLETED"]


async def test_prune_goes_by_when_each_thing_was_over(shop):
    engine = shop.engine
    await shop.deploy(ONE_JOB)
    await engine.deploy(Resource("echo.dmn", DECISION))
    early, late, active = [await shop.start() for _ in range(3)]
    await early.complete("work")
    await engine.evaluate_decision("echo", {"secret": 1})
    for ttl in (0, DAY, 100 * DAY):
        await engine.publish_message("m", "key", ttl=ttl)
    await shop.advance(5 * DAY)
    await engine.cancel(late.key)

    assert await engine.prune(6 * DAY) == NOTHING
    assert await engine.prune(5 * DAY, dry_run=True) == await engine.prune(5 * DAY) == Pruned(1, 1, 1)
    assert await engine.prune(0) == Pruned(1, 1, 0)
    assert [each.key for each in await shop.query.instances()] == [active.key]
    assert [each.outcome for each in await shop.query.messages()] == ["BUFFERED"]
    assert await refusal(engine.prune(-1)) == "INVALID_ARGUMENT"


async def test_prune_spares_the_ended_callee_of_an_active_instance(shop):
    await shop.deploy(
        process(f'{CALLER}\n<job id="t" type="work"/>\nc -> t') + process('<startEvent id="x"/>', "child")
    )
    await shop.start()
    assert await shop.engine.prune(0) == NOTHING


async def test_prune_takes_more_than_one_batch(shop):
    await shop.deploy(FAMILY)
    await asyncio.gather(*(shop.start() for _ in range(300)))
    assert await shop.engine.prune(0) == Pruned(600, 0, 0)
    assert await shop.query.instances() == []


async def test_retention_follows_the_manual_clock(shop):
    await shop.restart(retention=30 * DAY)
    await shop.deploy('<startEvent id="s"/>')
    ended = await shop.start()
    await shop.advance(29 * DAY)
    assert await ended.state() == "COMPLETED"
    await shop.advance(DAY)
    assert await shop.query.instances() == []


async def test_retention_prunes_by_itself(shop):
    await shop.deploy('<startEvent id="s"/>')
    await shop.start()
    shop.clock.advance(DAY)
    await shop.restart(retention=3600)
    while await shop.query.instances():
        await asyncio.sleep(0)
    assert (await shop.query.stats()).ended_instances == 0


async def test_a_backup_made_under_load_is_whole_and_carries_on(on_file, tmp_path):
    await on_file.deploy(ONE_JOB)
    first = await on_file.start()
    os.chmod(on_file.database, 0o600)
    await asyncio.gather(on_file.engine.backup(tmp_path / "copy.db"), *(on_file.start() for _ in range(200)))
    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600
    async with Engine(tmp_path / "copy.db") as restored:
        jobs = await restored.query.jobs()
        assert [job.instance_key for job in jobs] == [each.key for each in await restored.query.instances()]
        await restored.complete_job(jobs[0].key, {"done": True})
        assert await restored.result(first.key) == {"done": True}


async def test_a_backup_overwrites_only_when_asked_and_never_a_live_database(on_file, tmp_path):
    backup, copy = on_file.engine.backup, tmp_path / "copy.db"
    (tmp_path / "link.db").symlink_to(on_file.database)
    for path in (on_file.database, f"{on_file.database}-wal", tmp_path / "link.db", tmp_path, tmp_path / "no/a.db", ""):
        assert await refusal(backup(path, overwrite=True)) == "INVALID_ARGUMENT"
    copy.write_text("precious")
    assert await refusal(backup(copy)) == "ALREADY_EXISTS"
    assert copy.read_text() == "precious"
    await backup(copy, overwrite=True)
    async with Engine(copy) as other:
        await other.publish_message("m", "key")
        assert await refusal(backup(copy, overwrite=True)) == "INVALID_STATE"


async def test_stats_count_jobs_by_state_and_say_how_long_they_have_waited(shop):
    engine = shop.engine
    empty = await shop.query.stats()
    assert (empty.open_jobs, empty.oldest_waiting_job_age, empty.timer_lag, empty.jobs) == (0, 0 * DAY, 0 * DAY, [])
    await shop.deploy(ONE_JOB)
    for _ in range(5):
        await shop.start()
    done, stopped, backing_off, _ = await engine.activate_jobs("work", max_jobs=4, timeout=2 * DAY)
    await engine.complete_job(done.key)
    await engine.fail_job(stopped.key, retries=0)
    await engine.fail_job(backing_off.key, backoff=3 * DAY)
    await engine.publish_message("m", "kept", ttl=2 * DAY)
    await engine.publish_message("m", "dropped", ttl=0)
    await shop.advance(DAY)

    stats = await shop.query.stats()
    assert stats.jobs == [JobStats("work", waiting=1, activated=1, backing_off=1, stopped=1, oldest_waiting_age=DAY)]
    assert (stats.active_instances, stats.ended_instances, stats.open_jobs, stats.open_incidents) == (4, 1, 4, 1)
    assert (stats.buffered_messages, stats.oldest_waiting_job_age) == (1, DAY)
    assert stats.last_position == [event async for event in engine.events(follow=False)][-1].position
    assert stats.database_bytes > 0

    await engine.complete_job((await shop.query.jobs())[-1].key)
    await shop.advance(4 * DAY)
    assert (await shop.query.stats()).jobs == [JobStats("work", 2, 0, 0, 1, 3 * DAY)]


async def test_timer_lag_is_how_long_a_timer_has_been_overdue(shop, monkeypatch):
    timer = "<timerEventDefinition><timeDuration>P1D</timeDuration></timerEventDefinition>"
    await shop.deploy(f'<startEvent id="s"/><intermediateCatchEvent id="t">{timer}</intermediateCatchEvent>\ns -> t')
    await shop.start()
    with monkeypatch.context() as patch:  # an engine that has fallen behind
        patch.setattr("flowlane.scheduler.due_work.DueWork.due_at", lambda *_: 2**62)
        await shop.advance(3 * DAY)
        stats = await shop.query.stats()
    assert (stats.timers, stats.timer_lag) == (1, 2 * DAY)
    await shop.engine.settle()
    assert (await shop.query.stats()).timer_lag == timedelta(0)


async def test_a_restored_backup_gives_out_no_key_that_the_original_has_used(sqlite_database, tmp_path):
    async with Engine(sqlite_database) as original:
        await original.deploy(Resource("p.bpmn", bpmn(process('<startEvent id="start"/>'))))
        await original.backup(tmp_path / "copy.db")
        lost = [(await original.start("p")).key for _ in range(3)]

    async with Engine(tmp_path / "copy.db") as restored:
        assert (await restored.start("p")).key > max(lost)
