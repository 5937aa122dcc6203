import asyncio
import secrets
import sqlite3
import subprocess
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import create_engine
from sqlalchemy.orm import Session

from flowlane import (
    AdHocResult,
    BlockingEngine,
    BpmnError,
    Engine,
    InternalError,
    JobFailure,
    Rejected,
    Resource,
    StorageError,
    TaskListenerResult,
    keyring,
)
from flowlane.contrib.sqlalchemy import Outbox
from flowlane.core import signals
from flowlane.store import sealing, tables
from tests.children import spawn
from tests.mappings.dmn.documents import decision, document, literal
from tests.models import bpmn, process
from tests.postgres_server import programs

pytestmark = pytest.mark.anyio

OLD, NEW = "o" * 42 + "0", "n-" * 21 + "0="
SSN = "078-05-1120"
JOB = Resource("p.bpmn", bpmn(process('<startEvent id="s"/><job id="a" type="work"/>\ns -> a')))
LISTENER = '<zeebe:taskListeners><zeebe:taskListener eventType="completing" type="listen"/></zeebe:taskListeners>'
WAYS = {
    "works": '<job id="a" type="work"/>',
    "loops": """<job id="a" type="each"><multiInstanceLoopCharacteristics><zeebe:loopCharacteristics
        inputCollection="=[ssn, ssn]" inputElement="x" outputCollection="all" outputElement="=x"/>
        </multiInstanceLoopCharacteristics></job>""",
    "asks": f'<userTask id="a"><zeebe:userTask/><zeebe:formDefinition externalReference="=ssn"/>{LISTENER}</userTask>',
    "decides": '<businessRuleTask id="a"><zeebe:calledDecision decisionId="d" resultVariable="r"/></businessRuleTask>',
    "errs": '<job id="a" type="=assert(null, false, ssn)"/>',
    "listens": '<intermediateCatchEvent id="a"><signalEventDefinition signalRef="g"/></intermediateCatchEvent>',
    "chooses": '<adHocSubProcess id="a"><zeebe:taskDefinition type="choose"/><job id="b" type="x"/></adHocSubProcess>',
}
MODELS = [
    Resource("d.dmn", document(decision("d", literal("assert(ssn, ok, ssn)")))),
    *(
        Resource(f"{id}.bpmn", bpmn('<signal id="g" name="go"/>' + process(f'<startEvent id="s"/>{body}\ns -> a', id)))
        for id, body in WAYS.items()
    ),
]


def all_bytes(database):
    if "://" not in database:
        return b"".join(path.read_bytes() for path in Path(database).parent.iterdir())
    url, _, schema = database.rpartition("schema=")
    dump = [(programs() or pytest.skip("pg_dump is not installed")) / "pg_dump", f"--schema={schema}", url[:-1]]
    return subprocess.run(dump, capture_output=True, check=True).stdout


def is_readable(database):
    stored, marker = all_bytes(database), SSN.encode()
    return any(each in stored for each in (marker, *(b64encode(b"  "[:n] + marker)[4:-4] for n in range(3))))


async def send_it_every_way(engine):
    """Leaves the marker in every column that can hold a value."""
    data = {"ssn": SSN}
    await engine.deploy(*MODELS)
    started = {id: await engine.start(id, data) for id in WAYS}
    for _ in range(4):
        await engine.start("works", data)
    failing, throwing, completed, suspended, _ = await engine.activate_jobs("work")
    await engine.fail_job(failing.key, retries=0, message=SSN, variables=data)
    await engine.throw_error(throwing.key, "E", message=SSN, variables=data)
    await engine.complete_job(completed.key, {"result": SSN})
    await engine.suspend(suspended.instance_key)
    await engine.complete_job(suspended.key, {"held": SSN})
    await engine.complete_job((await engine.activate_jobs("each"))[0].key)
    await engine.complete_job((await engine.activate_jobs("choose"))[0].key, AdHocResult(activate=[("b", data)]))
    [task] = await engine.query.user_tasks()
    await engine.complete_user_task(task.key, data, action=SSN)
    await engine.complete_job(
        (await engine.activate_jobs("listen"))[0].key, TaskListenerResult(denied=True, reason=SSN)
    )
    await engine.complete_user_task(task.key, {"pending": SSN})
    await engine.set_variables(started["works"], {"set": SSN})
    await engine.modify(started["listens"], activate="a")
    await engine.evaluate_decision("d", {**data, "ok": True})
    await engine.publish_message("kept", 1, data)
    await engine.store_document(SSN.encode(), file_name=SSN)
    await engine.start("listens")
    await engine.broadcast_signal("go", data)

    def fail(error):
        raise error

    for error in (KeyError(SSN), JobFailure(SSN, retries=0, variables=data), BpmnError("E", SSN, data)):
        engine.worker("x", replace=True, backoff=0)(lambda error=error: fail(error))
        await engine.activate_ad_hoc((await engine.query.elements(started["chooses"]))[2].key, "b")
        await engine.settle()


async def all_that_it_shows(engine):
    query, shown = engine.query, [each async for each in engine.events(follow=False)]
    for instance in await query.instances():
        shown += [await query.variables(instance.key), await query.scopes(instance.key), await engine.why(instance.key)]
    for kind in ("variables", "incidents", "user_tasks", "jobs", "evaluations"):
        shown.append((await query.search(kind)).items)
    return [*shown, await query.incidents(), await query.jobs(), await query.user_tasks()]


async def test_the_marker_is_in_no_byte(database, clock, monkeypatch):
    monkeypatch.setattr(signals, "ROOTS_PER_STAGE", 1)
    sealed, seal_commit = set(), sealing.seal_commit

    def noting(ctx, commit, keys):
        seal_commit(ctx, commit, keys)
        for write, rows in commit.batches.items():
            for row in rows:
                pairs = zip(write.shape, row, strict=True)
                sealed.update((write.name[4:], name) for (name, _), value in pairs if str(value).startswith("$fl1$"))

    monkeypatch.setattr(sealing, "seal_commit", noting)
    async with Engine(database, clock=clock, encryption_keys=[NEW]) as engine:
        await send_it_every_way(engine)
        assert not is_readable(database)
        shown = str(await all_that_it_shows(engine))
    assert SSN in shown and "$fl1$" not in shown
    assert {(table.name, column) for table, column in tables.SEALED} - sealed == {("requests", "refusal")}
    assert not is_readable(database)


async def test_a_clear_database_is_sealed_and_then_rotated_and_shows_the_same(database, clock):
    async with Engine(database, clock=clock) as engine:
        await send_it_every_way(engine)
        with pytest.raises(Rejected, match="no encryption key"):
            await engine.reencrypt()
    assert is_readable(database)
    async with Engine(database, clock=clock) as engine:
        shown = await all_that_it_shows(engine)
    for keys in ([OLD], [NEW, OLD]):
        async with Engine(database, clock=clock, encryption_keys=keys) as engine:
            assert await engine.reencrypt() > 40
            assert await engine.reencrypt() == 0
            await engine.compact()
            assert not is_readable(database)
        async with Engine(database, clock=clock, encryption_keys=keys[:1]) as engine:
            assert await all_that_it_shows(engine) == shown


async def test_without_a_needed_key_it_does_not_open_and_an_open_process_stops(database):
    async with Engine(database) as clear, Engine(database, encryption_keys=[OLD]) as old:
        await old.deploy(JOB)
        await clear.start("p")  # nothing is sealed yet
        started = await old.start("p", {"ssn": SSN})
        for call in (clear.start("p", {"ssn": SSN}), clear.query.variables(started)):
            with pytest.raises(StorageError, match="no key is given"):
                await call
        async with Engine(database, encryption_keys=[NEW, OLD]) as new:
            await new.start("p")
        with pytest.raises(StorageError, match="not among those given"):
            await old.start("p")
    for keys in (None, [NEW], [secrets.token_urlsafe(32)]):
        with pytest.raises(StorageError, match="needs the encryption key"):
            await Engine(database, encryption_keys=keys).open()
    assert not is_readable(database)


@pytest.mark.parametrize("place", [6, 17, 30, 50, -3])
async def test_a_tampered_value_stops_only_its_own_instance(sqlite_database, place):
    async with Engine(sqlite_database, encryption_keys=[NEW]) as engine:
        await engine.deploy(JOB)
        bad, good = [await engine.start("p", {"ssn": SSN}) for _ in range(2)]
    with closing(sqlite3.connect(sqlite_database)) as connection, connection:
        [(text,)] = connection.execute("SELECT value FROM variable_instances WHERE scope_key = ?", [bad.key])
        changed = text[:place] + "ab"[text[place] == "a"] + text[place + 1 :]
        connection.execute("UPDATE variable_instances SET value = ? WHERE scope_key = ?", [changed, bad.key])
    async with engine:
        with pytest.raises(StorageError, match=r"tampered|which is missing"):
            await engine.query.variables(bad)
        with pytest.raises(InternalError, match="cannot be loaded"):
            await engine.set_variables(bad, {"x": 1})
        assert [job.instance_key for job in await engine.activate_jobs("work")] == [good.key]
        await engine.cancel(bad)
        await engine.delete_instance(bad)


async def test_searching_by_what_is_sealed_is_refused(database):
    async with Engine(database, encryption_keys=[NEW]) as engine:
        await engine.deploy(JOB)
        await engine.start("p", {"long": "x" * 9000}, business_id="b")
        for kind, where, sort in (
            ("variables", {"value": 1}, ()),
            ("instances", {"or": [{"not": {"variables": {"name": "long", "preview": {"like": "*"}}}}]}, ()),
            ("incidents", None, "-message"),
        ):
            with pytest.raises(Rejected, match="is encrypted"):
                await engine.query.search(kind, where, sort=sort)
        [item] = (await engine.query.search("variables", {"name": "long"}, fields=["preview", "is_truncated"])).items
        assert (list(item), item["preview"][:2], item["is_truncated"]) == (
            ["key", "preview", "is_truncated"],
            '"x',
            True,
        )
        assert (await engine.query.search("evaluations", {"has_failed": True})).total == 0


async def test_a_rotation_under_load_loses_nothing(database, monkeypatch):
    monkeypatch.setattr(sealing, "_ROWS_PER_SCAN", 20)
    counts = {}

    async def keep_counting(engine, key):
        while not is_over.is_set():
            await engine.set_variables(key, {"count": (count := counts.get(key, 0) + 1)})
            counts[key] = count

    async def reencrypt_beside(keys):
        is_over.clear()
        async with Engine(database, encryption_keys=keys) as other, asyncio.TaskGroup() as tasks:
            for each in started[::10]:
                tasks.create_task(keep_counting(other, each.key))
            try:
                return await engine.reencrypt()
            except Rejected as refusal:
                return refusal.message
            finally:
                is_over.set()

    is_over = asyncio.Event()
    async with Engine(database, encryption_keys=[OLD]) as engine:
        await engine.deploy(JOB)
        started = await asyncio.gather(*(engine.start("p", {"count": 0, "n": n}) for n in range(40)))
    async with Engine(database, encryption_keys=[NEW, OLD]) as engine:
        assert "another process still seals" in await reencrypt_beside([OLD, NEW])
        assert await reencrypt_beside([NEW, OLD]) > 0
    async with Engine(database, encryption_keys=[NEW]) as engine:
        for n, each in enumerate(started):
            assert await engine.query.variables(each) == {"count": counts.get(each.key, 0), "n": n}
        assert len([each async for each in engine.events(follow=False)]) > sum(counts.values())


async def reencrypt_until_killed(database, keys):
    resealed, sealing._ROWS_PER_SCAN = sealing.resealed, 10

    async def half_way(*arguments):
        number = 0
        async for rows in resealed(*arguments):
            yield rows
            if (number := number + 1) == 2:
                print("half way")
                await asyncio.Event().wait()

    sealing.resealed = half_way
    async with Engine(database, encryption_keys=keys) as engine:
        await engine.reencrypt()


async def test_a_rotation_that_is_killed_needs_both_keys_until_it_is_repeated(database):
    async with Engine(database, encryption_keys=[OLD]) as engine:
        await engine.deploy(JOB)
        started = await asyncio.gather(*(engine.start("p", {"n": n}) for n in range(30)))
    with spawn(reencrypt_until_killed, database, [NEW, OLD]) as child:
        assert child.stdout.readline() == "half way\n"
        child.kill()
    for keys in ([NEW], [OLD]):
        with pytest.raises(StorageError, match="needs the encryption key"):
            await Engine(database, encryption_keys=keys).open()
    async with Engine(database, encryption_keys=[NEW, OLD]) as engine:
        assert await engine.reencrypt() == 40
    async with Engine(database, encryption_keys=[NEW]) as engine:
        assert [(await engine.query.variables(each))["n"] for each in started] == list(range(30))


def test_the_outbox_is_sealed_and_rotated_too(sqlite_database, tmp_path):
    app = create_engine(f"sqlite:///{tmp_path}/app.db")
    alone, outbox = Outbox(app, encryption_keys=[OLD]), Outbox(app)
    outbox.metadata.create_all(app)
    with app.begin() as connection:
        alone.start(connection, "p", {"ssn": SSN})
        alone.start(connection, "p", {"ssn": SSN}, start_at=SSN)
    with BlockingEngine(sqlite_database) as engine:
        engine.deploy(JOB)
    with BlockingEngine(sqlite_database, outbox=outbox, encryption_keys=[NEW, OLD]) as engine:

        @engine.worker("work", transactional=True)
        def work(session: Session, ssn: str):
            return {"copy": ssn}

        engine.settle()
        assert engine.result(engine.query.instances()[0].key)["copy"] == SSN
        assert not is_readable(sqlite_database)
        assert engine.reencrypt() == 1
    [failed] = Outbox(app, encryption_keys=[NEW]).failed()
    assert SSN in failed.error and failed.arguments["variables"] == {"ssn": SSN}
    app.dispose()


async def test_no_derived_key_seals_more_than_its_share(sqlite_database, monkeypatch):
    monkeypatch.setattr(keyring, "_VALUES_PER_SALT", 4)
    async with Engine(sqlite_database, encryption_keys=[NEW.encode()]) as engine:
        await engine.deploy(JOB)
        started = await engine.start("p", variables := {f"v{n}": n for n in range(40)})
        assert await engine.query.variables(started) == variables
    with closing(sqlite3.connect(sqlite_database)) as connection:
        [(most,)] = connection.execute(
            "SELECT max(n) FROM (SELECT count(*) n FROM variable_instances GROUP BY substr(value, 1, 38))"
        )
    assert most == 4


@pytest.mark.parametrize("keys", [NEW, [], ["hunter2"], [NEW + "x"], [b"\xff" * 32], [None]])
def test_what_is_no_list_of_keys_is_refused_and_not_shown(keys):
    with pytest.raises((TypeError, ValueError), match="encryption") as raised:
        Engine(":memory:", encryption_keys=keys)
    assert NEW not in str(raised.value) and "hunter2" not in str(raised.value)
