"""One instance whose rows are damaged holds up no other, and can be removed."""

import sqlite3
from contextlib import closing

import pytest

from flowlane import Engine, FlowlaneError, InstanceTerminated, InternalError, Resource
from tests.bpmn import snippets as s

pytestmark = pytest.mark.anyio

WAITS = ("work", "nap", "hear", "pay", "review", "child")
MODELS = [
    Resource("child.bpmn", s.model(s.job("inner", s.mappings({"a": "=1"})), "start -> inner", process_id="child")),
    Resource(
        "p.bpmn",
        s.model(
            '<parallelGateway id="fork"/>',
            s.WORK,
            s.catch("nap", s.timer()),
            s.catch("hear", s.SIGNAL),
            s.catch("pay", s.MESSAGE),
            s.element("userTask", "review", "<zeebe:userTask/>"),
            s.call("child", "child"),
            "start -> fork",
            *(f"fork -> {each}" for each in WAITS),
        ),
    ),
]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE {}variable_instances SET value = '{{' WHERE instance_key = {}",
        "UPDATE {}element_instances SET details = '[' WHERE instance_key = {}",
        "UPDATE {}element_instances SET element_id = 'gone' WHERE instance_key = {}",
    ],
    ids=["variable", "details", "element"],
)
async def test_a_damaged_instance_is_set_aside_and_can_be_removed(shop, request, caplog, damage):
    await shop.engine.deploy(*MODELS)
    damaged, sound = [await shop.start({"orderId": id}) for id in "AB"]
    if "://" in shop.database:
        schema = request.getfixturevalue("postgres_schema")
        request.getfixturevalue("postgres_admin").execute(damage.format(f"{schema}.", damaged.key))
    else:
        with closing(sqlite3.connect(shop.database)) as file, file:
            file.execute(damage.format("", damaged.key))
    shop.workers.worker("work")(lambda: None)
    await shop.restart()

    await shop.advance(3600)
    await shop.engine.broadcast_signal("alarm")
    await shop.engine.settle()
    assert sorted(await sound.active()) == ["child", "pay", "review"]
    assert len([each for each in caplog.messages if "set aside" in each]) == 1
    for call in (shop.engine.why(damaged.key), shop.engine.set_variables(damaged.key, {"x": 1})):
        with pytest.raises(InternalError, match=f"instance {damaged.key} cannot be loaded.*cancel it"):
            await call
    assert await shop.engine.why_message("paid", "A") is not None

    await shop.engine.cancel(damaged.key)
    with pytest.raises(InstanceTerminated):
        await shop.engine.result(damaged.key)
    stats = await shop.query.stats()
    assert (stats.active_instances, stats.open_jobs, stats.timers, stats.open_user_tasks) == (2, 1, 0, 1)
    assert (await shop.engine.publish_message("paid", "A")).instance_keys == []
    await shop.engine.delete_instance(damaged.key)
    assert {each.root_key for each in await shop.query.instances()} == {sound.key}


async def test_a_query_that_meets_damage_says_so(sqlite_database):
    async with Engine(sqlite_database) as engine:
        await engine.deploy(*MODELS)
        key = (await engine.start("child", {"n": 1})).key
        with closing(sqlite3.connect(sqlite_database)) as file, file:
            file.executescript("UPDATE variable_instances SET value = '{'; UPDATE history SET events = '['")
        query = engine.query
        for call in (query.variables(key), query.history(key), query.search("variables")):
            with pytest.raises(FlowlaneError, match="damaged"):
                await call
