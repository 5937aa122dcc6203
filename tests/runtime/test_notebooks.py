"""What a notebook or a script needs: no `with`, cells that run twice, typed results, and things that display."""

import asyncio
import threading
from dataclasses import dataclass
from datetime import date
from typing import get_args

import pytest
from lxml import html
from pydantic import BaseModel, ValidationError

from flowlane import BlockingEngine, Engine, EventType, JobKind, Rejected, Resource
from flowlane.core import history, state
from tests.models import bpmn, process

pytestmark = pytest.mark.anyio

JOB = '<startEvent id="s"/><job id="a" type="work" name="&lt;i&gt;Work"/>\ns -> a'
MODEL = Resource("p.bpmn", bpmn(process(JOB)))


async def test_each_cell_is_a_task_of_its_own_and_may_run_twice(database):
    async def cell(call):
        return await asyncio.create_task(call)

    engine = Engine(database)
    for answer in (1, 2):
        assert await cell(engine.open()) is engine
        await cell(engine.deploy(MODEL))
        engine.worker("work", replace=True)(lambda answer=answer: {"given": answer})
        assert await cell(engine.run("p")) == {"given": answer}
    with pytest.raises(ValueError, match="replace=True"):
        engine.worker("work")(print)
    for _ in range(2):
        await cell(engine.close())
    async with engine:
        assert await engine.run("p") == {"given": 2}


def test_a_blocking_engines_handler_is_replaced_while_it_is_open(sqlite_database):
    engine = BlockingEngine(sqlite_database).open()
    engine.deploy(MODEL)
    for answer in (1, 2):
        engine.worker("work", replace=True)(lambda answer=answer: {"given": answer})
        assert engine.run("p") == {"given": answer}
    engine.close()


async def test_thread_middleware_wraps_plain_handlers_in_their_own_thread(sqlite_database):
    seen = []

    def wrapper(name):
        def wrap(job, call_next):
            seen.append((name, threading.get_ident()))
            try:
                return call_next(job)
            except KeyError:
                return {"caughtBy": name}

        return wrap

    def work():
        seen.append(("handler", threading.get_ident()))
        raise KeyError

    async def awaited(): ...

    async with Engine(sqlite_database, thread_middleware=[wrapper("outer"), wrapper("inner")]) as engine:
        await engine.deploy(MODEL)
        engine.worker("work")(work)
        assert await engine.run("p") == {"caughtBy": "inner"}
        engine.worker("work", replace=True)(awaited)
        await engine.run("p")
    assert [name for name, _ in seen] == ["outer", "inner", "handler"]
    assert len({thread for _, thread in seen} - {threading.get_ident()}) == 1


async def test_a_result_is_validated_as_its_type(shop):
    class Model(BaseModel):
        day: date

    @dataclass
    class Plain:
        day: date
        photo: bytes

    await shop.deploy('<startEvent id="s"/>')
    given = Plain(date(2030, 1, 2), b"\xff\0")
    assert await shop.engine.run("p", given, result_type=Plain) == given
    started = await shop.engine.start("p", given)
    assert await shop.engine.result(started, result_type=Model, timeout=0) == Model(day=given.day)
    with pytest.raises(ValidationError, match="day"):
        await shop.engine.run("p", result_type=Model)
    with pytest.raises(TypeError, match="result_type"):
        await shop.engine.run("p", result_type=threading.Thread)
    assert len(await shop.query.instances()) == 3


async def test_a_started_stands_for_its_key(shop):
    await shop.deploy(JOB)
    engine, query = shop.engine, shop.query
    await engine.start("p")
    started = await engine.start("p")
    await engine.set_variables(started, {"x": 1})
    await engine.modify(started, activate="a")
    await shop.deploy(JOB + '\n<task id="b"/>')
    assert (await engine.migrate(started)).instance_key == started.key
    in_order = (query.instance, query.callers, query.elements, query.flows_taken, query.history, query.variables)
    for call in (*in_order, query.scopes, query.diagram, engine.why):
        assert await call(started) == await call(started.key)
    for call in (
        query.jobs,
        query.user_tasks,
        query.incidents,
        query.subscriptions,
        query.timers,
        query.element_counts,
    ):
        assert await call(instance_key=started) == await call(instance_key=started.key)
    assert await query.instances(parent_key=started) == []
    assert len(await query.variable_history(started, "x")) == 1
    assert (await query.search("jobs", {"instance_key": started})).total == 2
    await engine.cancel(started)
    assert {each.instance_key async for each in engine.events(started)} == {started.key}
    await engine.delete_instance(started)
    with pytest.raises(Rejected, match=f"the key {started.key}$"):
        await engine.why(started)
    with pytest.raises(Rejected, match="not Started"):
        await engine.start(started)


def test_the_literal_types_name_all_that_the_engine_has():
    assert set(get_args(EventType)) == {name for name, _ in history.KINDS.values()}
    assert set(get_args(JobKind)) == set(state.JobKind)


async def test_what_displays_keeps_users_text_as_text(shop):
    await shop.deploy(JOB.replace('type="work"', 'type="&lt;i&gt;"'))
    started = await shop.engine.start("p", {"<i>": "</code><i>"})
    for shown, phrases in (
        (await shop.engine.why(started), ["WAITING_FOR_JOB", "<i>"]),
        (await shop.query.scopes(started), ['<i> = "</code><i>"', "<i>Work"]),
        (await shop.query.diagram(started), ["is active, at a."]),
    ):
        page = html.fromstring(shown._repr_html_())
        assert page.xpath("//i") == []
        assert all(phrase in page.text_content() for phrase in phrases)
