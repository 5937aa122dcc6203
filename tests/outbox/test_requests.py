import asyncio
import logging
import os
import sqlite3
import threading
from contextlib import closing, suppress
from datetime import timedelta

import pytest
from sqlalchemy import create_engine, event
from sqlalchemy.orm import Session, scoped_session, sessionmaker

from flowlane import BlockingEngine, Engine, Limits, Rejected, StorageError
from flowlane.contrib.sqlalchemy import AsyncOutbox, Outbox
from flowlane.core.commands import instances
from flowlane.outbox import relay
from tests.outbox.conftest import MODEL, done

pytestmark = pytest.mark.anyio
on_sqlite = pytest.mark.parametrize("app", ["sqlite"], indirect=True)
COLUMNS = "id, transaction_id, call_name, arguments, arguments_length, test_run"


def copy_rows(app):
    """Gives what puts them back, as if their relay had died before deleting them."""
    rows = app.sql(f"SELECT {COLUMNS} FROM flowlane_outbox ORDER BY seq")

    def put_back():
        for row in rows:
            app.sql(
                f"INSERT INTO flowlane_outbox ({COLUMNS}) VALUES (:a, :b, :c, :d, :e, :f)",
                **dict(zip("abcdef", row, strict=True)),
            )

    return put_back


async def states(engine):
    await engine.settle()
    return [each.state for each in await engine.query.instances()]


async def first_event(engine):
    async with asyncio.timeout(20):
        return await anext(engine.events())


async def test_a_request_takes_effect_only_if_its_transaction_commits(app, engine):
    with suppress(ZeroDivisionError):
        async with app.transaction() as session:
            await done(app.outbox.start(session, "waits", {"id": "lost"}))
            raise ZeroDivisionError
    async with app.transaction() as session:
        assert await done(app.outbox.start(session, "waits", {"id": "kept\0"}, business_id=7, tags="a")) is None
        savepoint = await done(session.begin_nested())
        await done(app.outbox.start(session, "waits", {"id": "undone"}))
        await done(savepoint.rollback())
        assert await states(engine) == []
    assert await states(engine) == ["ACTIVE"]
    [instance] = await engine.query.instances()
    assert (instance.business_id, instance.tags) == ("7", ["a"])
    assert await engine.query.variables(instance.key) == {"id": "kept\0"}
    assert app.sql("SELECT id FROM flowlane_outbox") == []


async def test_a_savepoint_that_comes_first_does_not_commit(app, engine):
    with suppress(ZeroDivisionError):
        async with app.transaction() as session:
            savepoint = await done(session.begin_nested())
            await done(app.outbox.start(session, "waits", {"id": 1}))
            await done(savepoint.commit())
            raise ZeroDivisionError
    assert await states(engine) == []


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("app", ["psycopg"], indirect=True)
async def test_a_forked_child_does_not_share_the_relays_connection(app, engine):
    await engine.settle()
    [(parents,)] = app.sql("SELECT pg_backend_pid()")
    if (pid := os.fork()) == 0:
        os._exit(int(app.sql("SELECT pg_backend_pid()") == [(parents,)] or app.plain.pool.checkedin() > 1))
    assert os.waitpid(pid, 0)[1] == 0


async def test_each_kind_of_request(app, engine):
    waits, listens, asks, doomed = [await engine.start(id, {"id": 1}) for id in ("waits", "listens", "asks", "pays")]
    [task] = await engine.query.user_tasks()
    large = "x" * 100_000
    await app.request("publish_message", "go", 1, {"by": large}, ttl=timedelta(minutes=5), message_id="m")
    await app.request("broadcast_signal", "all", {"by": "signal"})
    await app.request("complete_user_task", task.key, {"by": "ada"}, user="ada")
    await app.request("cancel", doomed)
    assert await states(engine) == ["COMPLETED"] * 3 + ["TERMINATED"]
    assert [(await engine.result(each))["by"] for each in (waits, listens, asks)] == [large, "signal", "ada"]
    [message] = await engine.query.messages()
    assert (message.message_id, message.expires_at - message.published_at) == ("m", timedelta(minutes=5))


async def test_a_transactions_requests_keep_their_order(app, engine):
    async with app.transaction() as session:
        for n in range(130):  # only some of them must ask the database first
            await done(app.outbox.start(session, "waits", {"id": n}, business_id=n if n % 3 else None))
        await done(app.outbox.publish_message(session, "go", 129, ttl=0))
        await done(app.outbox.publish_message(session, "go", "late", ttl=0))
        await done(app.outbox.start(session, "waits", {"id": "late"}))
    assert await states(engine) == ["ACTIVE"] * 129 + ["COMPLETED", "ACTIVE"]
    ids = [(await engine.query.variables(each.key))["id"] for each in await engine.query.instances()]
    assert ids == [*range(130), "late"]


async def test_a_backlog_past_the_bounds_of_a_batch_is_drained(app, engine):
    async with app.transaction() as session:
        for n in range(510):
            await done(app.outbox.start(session, "waits", {"id": n, "pad": "x" * (3_000_000 if n < 4 else 0)}))
    await engine.settle()
    assert (await engine.query.stats()).active_instances == 510


async def test_arguments_are_checked_at_once_by_the_engines_limits(app):
    alone = app.new_outbox(limits=Limits(variables_bytes=50))
    app.engine(limits=Limits(variables_bytes=50))
    async with app.transaction() as session:
        for outbox in (alone, app.outbox):
            with pytest.raises(Rejected, match="variables_bytes"):
                await done(outbox.start(session, "waits", {"id": "x" * 100}))
        with pytest.raises(Rejected, match="the ttl"):
            await done(app.outbox.publish_message(session, "go", 1, ttl="soon"))
        with pytest.raises(TypeError, match="Session"):
            await done(app.outbox.start("waits", {}))
    assert app.sql("SELECT id FROM flowlane_outbox") == []


@pytest.mark.parametrize("by_connection", [False, True])
async def test_a_commit_in_this_process_is_relayed_without_a_poll(app, by_connection, monkeypatch):
    monkeypatch.setattr(relay, "_POLL_SECONDS", 1000)
    async with app.engine() as engine:
        await engine.deploy(MODEL)
        await engine.settle()
        if not by_connection:
            await app.request("start", "waits", {"id": 1})
        elif app.is_async:
            async with app.database.begin() as connection:
                await app.outbox.start(connection, "waits", {"id": 1})
        else:
            with app.database.connect() as connection:
                app.outbox.start(connection, "waits", {"id": 1})
                connection.commit()
        assert (await first_event(engine)).data["element_id"] == "waits"


async def test_the_commit_of_a_process_without_an_engine_is_polled_for(app, engine):
    async with app.transaction() as session:
        await done(app.new_outbox().start(session, "waits", {"id": 1}))
    assert (await first_event(engine)).data["element_id"] == "waits"


async def test_a_relay_that_has_met_another_still_takes_what_is_left_lying(app, engine):
    app.outbox = app.new_outbox()
    await engine.close()
    await app.request("start", "waits", {"id": 1})
    put_back = copy_rows(app)
    await engine.open()
    await engine.settle()
    put_back()
    await engine.settle()
    await app.request("publish_message", "go", 1)
    await engine.result((await engine.query.instances())[0].key, timeout=20)


async def test_a_refused_request_stays_and_holds_up_no_other(app, engine, caplog):
    async with app.transaction() as session:
        await done(app.outbox.start(session, "loan\0", {"id": 1}))
        await done(app.outbox.publish_message(session, "go", 2, require_receiver=True))
        await done(app.outbox.start(session, "waits", {"id": 2}))
    assert await states(engine) == ["ACTIVE"]
    unknown, early = await done(app.outbox.failed())
    assert (unknown.call, unknown.arguments["process_id"], early.call) == ("start", "loan\0", "publish_message")
    assert early.error.startswith("NOT_FOUND: nothing waits")
    errors = [each.getMessage() for each in caplog.records if each.levelno == logging.ERROR]
    assert len(errors) == 2 and unknown.id in errors[0]

    assert await done(app.outbox.retry(early.id)) != early.id
    await done(app.outbox.discard(unknown.id))
    assert await states(engine) == ["COMPLETED"]
    assert await done(app.outbox.failed()) == []
    for call in (app.outbox.retry, app.outbox.discard):
        with pytest.raises(Rejected, match="no failed request"):
            await done(call(early.id))


async def test_repeated_ids_are_a_success(app, engine):
    for _ in range(2):
        await app.request("start", "waits", {"id": 1}, business_id="one")
        await app.request("publish_message", "go", 2, message_id="event")
    assert await states(engine) == ["ACTIVE"]
    assert len(await engine.query.messages()) == 1
    assert await done(app.outbox.failed()) == []


@on_sqlite
async def test_a_damaged_row_or_a_bug_fails_that_request_alone(app, engine, monkeypatch):
    monkeypatch.setattr(instances, "find_process", lambda *_: 1 / 0)
    app.sql(f"INSERT INTO flowlane_outbox ({COLUMNS}) VALUES ('a', 'a', 'start', '{{', 1, '')")
    app.sql(f"INSERT INTO flowlane_outbox ({COLUMNS}) VALUES ('b', 'a', 'read', '{{}}', 2, '')")
    async with app.transaction() as session:
        app.outbox.cancel(session, 5)
        app.outbox.start(session, "waits", {"id": 1})
    assert await states(engine) == ["ACTIVE"]
    errors = [each.error.partition(":")[0] for each in app.outbox.failed()]
    assert errors == ["INVALID_ARGUMENT", "INVALID_ARGUMENT", "InternalError"]


async def test_what_is_delivered_again_keeps_its_first_outcome(app):
    await app.request("start", "waits", {"id": "too early"})
    put_back_refused = copy_rows(app)
    async with app.engine() as engine:
        await engine.settle()
        await engine.deploy(MODEL)
    app.sql("DELETE FROM flowlane_outbox")
    await app.request("start", "waits", {"id": 1})
    put_back = copy_rows(app)
    async with engine:
        await engine.settle()
        await engine.prune(0)
        app.clock.advance(timedelta(days=6))
        await engine.settle()
        put_back()
        put_back_refused()
        assert await states(engine) == ["ACTIVE"]
        assert [each.arguments["variables"] for each in await done(app.outbox.failed())] == [{"id": "too early"}]


@on_sqlite
async def test_a_record_is_erased_a_week_after_its_request_was_last_seen(app, engine):
    def records():
        with closing(sqlite3.connect(app.flows)) as connection:
            return connection.execute("SELECT count(*) FROM requests").fetchone()[0]

    await engine.close()
    await app.request("start", "waits", {"id": 1})
    put_back = copy_rows(app)
    await engine.open()
    for days in (30, 6):  # first, no relay runs for a month; then one that has stalled comes back
        await engine.settle()
        await engine.close()
        put_back()
        app.clock.advance(timedelta(days=days))
        await engine.open()
    assert await states(engine) == ["ACTIVE"]
    assert records() > 0
    app.clock.advance(timedelta(days=8))
    await engine.settle()
    assert records() == 0


@on_sqlite
async def test_a_relay_that_has_stalled_for_longer_than_records_are_kept_reads_again(app, engine):
    has_read, may_go_on = threading.Event(), threading.Event()
    slow_database = create_engine(app.plain.url)

    @event.listens_for(slow_database, "checkin")
    def stall(*_):
        if app.sql("SELECT id FROM flowlane_outbox") and was_asked:
            has_read.set()
            may_go_on.wait(20)

    was_asked = []
    event.listen(slow_database, "after_cursor_execute", lambda *call: "seq" in call[2] and was_asked.append(1))
    await engine.close()
    await app.request("start", "waits", {"id": 1})
    async with app.engine(outbox=Outbox(slow_database)) as slow:
        await asyncio.to_thread(has_read.wait, 20)
        await engine.open()
        await engine.settle()
        app.clock.advance(timedelta(days=8))
        await engine.settle()
        may_go_on.set()
        assert await states(slow) == ["ACTIVE"]
    slow_database.dispose()


async def test_an_outbox_belongs_to_one_database_until_it_is_moved(app, engine, tmp_path):
    await engine.close()
    await app.request("start", "waits", {"id": 1})
    with pytest.raises(StorageError, match="belongs to another") as refusal:
        await app.engine(":memory:").open()
    other = app.engine(tmp_path / "other.db")
    async with Engine(tmp_path / "other.db") as bare:
        await bare.deploy(MODEL)
    with pytest.raises(StorageError) as refusal:
        await other.open()
    await engine.open()
    assert await states(engine) == ["ACTIVE"]

    await done(app.outbox.move_to(str(refusal.value).split("move_to(")[1].split("'")[1]))
    await app.request("start", "waits", {"id": 2})
    with pytest.raises(StorageError, match="belongs to another"):
        await engine.settle()
    async with other:
        assert await states(other) == ["ACTIVE"]
    assert len(await engine.query.instances()) == 1


@on_sqlite
async def test_a_locked_database_delays_only_the_outbox(app, engine, monkeypatch):
    monkeypatch.setattr(relay, "_OPENING_SECONDS", 0.05)
    await engine.close()
    await app.request("start", "waits", {"id": 1})
    with closing(sqlite3.connect(app.plain.url.database)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        async with app.engine(limits=Limits(lock_seconds=0.2)) as engine:
            await engine.publish_message("go", 2)
            await engine.run("waits", {"id": 2})
            with pytest.raises(StorageError, match=r"application's database: no answer in 0\.2 s"):
                await engine.settle()
    async with app.engine() as engine:
        assert await states(engine) == ["COMPLETED", "ACTIVE"]


async def test_missing_tables_are_named_with_the_fix(app):
    app.outbox.metadata.drop_all(app.plain)
    async with app.engine() as engine:
        await engine.deploy(MODEL)
        with pytest.raises(StorageError, match=r"metadata\.create_all"):
            await engine.settle()
        app.outbox.metadata.create_all(app.plain)
        await app.request("start", "waits", {"id": 1})
        assert (await first_event(engine)).data["element_id"] == "waits"


@on_sqlite
async def test_a_blocking_engine_relays_what_was_committed_just_before_it_closes(app):
    def work():
        sessions = scoped_session(sessionmaker(app.plain))
        with BlockingEngine(app.flows, outbox=app.outbox) as engine:
            engine.deploy(MODEL)
            app.outbox.start(sessions, "waits", {"id": 1})
            sessions.commit()
        with BlockingEngine(app.flows) as engine:
            return engine.query.instances()

    assert len(await asyncio.to_thread(work)) == 1


@on_sqlite
async def test_what_could_not_work_is_refused_by_name(app, tmp_path):
    with pytest.raises(TypeError, match="use an Outbox"):
        AsyncOutbox(app.plain)
    with pytest.raises(TypeError, match="create_engine"):
        Outbox("sqlite://")
    with pytest.raises(TypeError, match="Outbox"):
        Engine(":memory:", outbox=app.plain)
    with pytest.raises(ValueError, match="in memory"):
        await Engine(":memory:", outbox=Outbox(create_engine("sqlite://"))).open()
    with (
        Session(create_engine(f"sqlite:///{tmp_path}/other.db")) as session,
        pytest.raises(Rejected, match=r"other\.db"),
    ):
        app.outbox.start(session, "waits")
