"""Cost follows what changes. These count rows, trips and bytes, and never time."""

import asyncio
import tracemalloc
from collections.abc import Mapping
from types import SimpleNamespace

import pytest

from flowlane import Engine, Limits, Resource
from flowlane.scheduler import lookups
from flowlane.scheduler.scheduler import Scheduler
from flowlane.store.postgres import PostgresStore
from flowlane.store.sqlite import SqliteStore
from tests.bpmn import snippets as s

pytestmark = pytest.mark.anyio

ONE_JOB = Resource("p.bpmn", s.model(s.WORK, "start -> work"))
COLLECTING = s.each('inputCollection="=items" inputElement="item" outputCollection="all" outputElement="=done"')
LOOP = Resource("p.bpmn", s.model(s.job("each", COLLECTING), "start -> each"))


@pytest.fixture
def seen(monkeypatch):
    """What the schedulers of all engines read for their rounds, and what each round commits."""
    seen = SimpleNamespace(selects=[], rows=[], rounds=[])

    def counting(fetch):
        async def counted(store, selects):
            results = await fetch(store, selects)
            if "FROM commits" not in selects[0].rest:
                seen.selects += selects
                seen.rows += [row for rows in results for row in rows]
            return results

        return counted

    def noted(scheduler, round, *more, act_on=Scheduler._act_on):
        seen.rounds.append(SimpleNamespace(roots=len(round.ctx.roots)))
        act_on(scheduler, round, *more)

    for store in (SqliteStore, PostgresStore):
        monkeypatch.setattr(store, "fetch", counting(store.fetch))
    monkeypatch.setattr(Scheduler, "_act_on", noted)
    return seen


@pytest.fixture
async def other(shop):
    async with Engine(shop.database, clock=shop.clock) as engine:
        yield engine


async def test_two_processes_take_turns_at_a_wide_loop_and_read_only_what_has_changed(shop, other, seen):
    await shop.engine.deploy(LOOP)
    running = await shop.start({"items": list(range(300))})
    jobs = await other.activate_jobs("each", max_jobs=300)
    await shop.engine.complete_job(jobs[0].key, {"done": 0})

    seen.rows.clear()
    for number in range(1, 21):
        await (other if number % 2 else shop.engine).complete_job(jobs[number].key, {"done": number})
    assert len(seen.rows) < 20 * 5

    engines = [shop.engine, other]
    await asyncio.gather(*(engines[n % 2].complete_job(jobs[n].key, {"done": n}) for n in range(21, 300)))
    assert len(seen.rows) < 300 * 5, "not even a conflict has it read whole"
    assert (await other.result(running.key))["all"] == list(range(300))


async def test_a_large_variable_is_not_read_again_when_another_process_changes_a_small_one(shop, other, seen):
    await shop.engine.deploy(ONE_JOB)
    running = await shop.start({"document": "x" * 100_000, "n": 0})
    await other.set_variables(running.key, {"n": 1})

    seen.rows.clear()
    [job] = await shop.engine.activate_jobs("work")

    assert job.variables == {"document": "x" * 100_000, "n": 1}
    assert len(str(seen.rows)) < 1_000


async def test_a_foreign_commit_costs_idle_handlers_and_polls_nothing(shop, other, seen):
    await shop.deploy('<startEvent id="start"/><job id="work" type="=type"/>\nstart -> work')
    for number in range(1_000):
        other.worker(f"handled {number}")(lambda: None)
    polls = [asyncio.ensure_future(other.activate_jobs(f"polled {number}", wait=600)) for number in range(20)]
    await asyncio.sleep(0)
    await other.settle()

    seen.selects.clear()
    await shop.start({"type": "unrelated"})
    await other.settle()
    assert [select for select in seen.selects if "FROM jobs" in select.rest] == []

    await other.result((await shop.start({"type": "handled 999"})).key)
    for number, poll in enumerate(polls):
        running = await shop.start({"type": f"polled {number}"})
        assert [job.instance_key for job in await poll] == [running.key]


async def test_a_poll_gets_the_job_whose_lease_runs_out_in_another_process(shop, other):
    await shop.engine.deploy(ONE_JOB)
    await shop.start()
    [first] = await shop.engine.activate_jobs("work", timeout=60)
    poll = asyncio.ensure_future(other.activate_jobs("work", wait=600))
    await asyncio.sleep(0)
    await other.settle()

    shop.clock.advance(60)

    assert [(job.key, job.attempt) for job in await poll] == [(first.key, 2)]


async def test_the_cache_counts_memory_and_not_text(shop):
    def order(number):
        return {"lines": [{"sku": f"{number}-{n}", "tags": ["a1"], "tax": {"rate": 0.2}} for n in range(500)]}

    await shop.restart(limits=Limits(cache_bytes=2**21))
    await shop.engine.deploy(ONE_JOB)
    await shop.start(order(0))
    tracemalloc.start()
    try:
        for number in range(40):  # under 1 MiB of text
            await shop.start(order(number))
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 1.25 * 2**21


async def test_a_round_takes_only_so_many_bytes_from_the_queue(shop, seen):
    await shop.engine.deploy(ONE_JOB)
    await asyncio.gather(*(shop.start({"document": "x" * 2**21}) for _ in range(10)))
    assert max(each.roots for each in seen.rounds) == 4


async def test_callers_beyond_the_queue_s_bytes_wait_in_order_and_without_a_copy(shop):
    copied = []

    class Lazy(Mapping):
        def __init__(self, number):
            self.number = number

        def __iter__(self):
            copied.append(self.number)
            return iter(["document"])

        def __len__(self):
            return 1

        def __getitem__(self, name):
            return "x" * 10_000

    await shop.restart(limits=Limits(queued_bytes=25_000))
    await shop.engine.deploy(ONE_JOB)
    calls = [asyncio.ensure_future(shop.engine.start("p", Lazy(number))) for number in range(20)]
    await asyncio.sleep(0)
    assert set(copied) == {0, 1, 2}

    calls.pop(3).cancel()
    keys = [started.key for started in await asyncio.gather(*calls)]
    assert keys == sorted(keys)


async def test_a_call_without_variables_does_not_overtake_those_that_wait(shop):
    await shop.restart(limits=Limits(queued_commands=2))
    await shop.engine.deploy(ONE_JOB)
    engine, running = shop.engine, await shop.start()

    others = [engine.start("p") for _ in range(5)]
    await asyncio.gather(*others, engine.set_variables(running.key, {"last": True}), engine.cancel(running.key))

    assert (await running.state(), await running.variables()) == ("TERMINATED", {"last": True})


async def test_a_command_that_needs_a_look_up_is_not_crowded_out_by_costly_ones(shop):
    await shop.engine.deploy(LOOP)
    publishing = asyncio.ensure_future(shop.engine.publish_message("paid", "A"))
    starts = [asyncio.ensure_future(shop.engine.start("p", {"items": list(range(2_000))})) for _ in range(9)]

    await publishing
    assert not all(each.done() for each in starts)
    await asyncio.gather(*starts)


async def test_a_round_loads_only_so_many_bytes(shop, seen, monkeypatch):
    await shop.engine.deploy(Resource("p.bpmn", s.model(s.catch("wait", s.timer()), "start -> wait")))
    instances = [await shop.start({"document": "x" * size}) for size in [40_000] * 9 + [400_000]]
    await shop.restart()
    monkeypatch.setattr(lookups, "_LOADED_BYTES_PER_ROUND", 100_000)

    await shop.advance(3600)

    assert [await each.state() for each in instances] == ["COMPLETED"] * 10
    assert max(each.roots for each in seen.rounds) == 2


async def test_costly_expressions_use_up_a_round(shop, seen):
    look_up = s.mappings({"found": "=items[item = wanted][1]"})
    each = s.each('inputCollection="=items" inputElement="wanted"')
    await shop.engine.deploy(Resource("p.bpmn", s.model(s.job("each", look_up, each), "start -> each")))

    running = await shop.start({"items": list(range(600))})
    await shop.engine.settle()

    assert len(await running.jobs()) == 600
    assert sum(each.roots for each in seen.rounds) >= 3


async def test_a_model_is_compiled_once_however_many_there_are(sqlite_database, monkeypatch):
    async with Engine(sqlite_database) as engine:
        await engine.deploy(*(Resource(f"{n}.bpmn", s.model(process_id=f"p{n}")) for n in range(600)))
        monkeypatch.setattr(lookups, "compile_file", None)
        assert len(await asyncio.gather(*(engine.start(f"p{n}") for n in range(600)))) == 600


async def test_received_messages_are_not_passed_over_again_and_again(sqlite_database):
    looping = s.model('<exclusiveGateway id="again"/>', s.catch("wait", s.MESSAGE), "start -> again -> wait -> again")
    steps = []

    async def steps_of_a_publish():
        steps.clear()
        await engine.publish_message("paid", "A")
        return len(steps)

    async with Engine(sqlite_database) as engine:
        await engine.deploy(Resource("p.bpmn", looping), Resource("q.bpmn", looping.replace(b'"p"', b'"q"')))
        await engine.start("p", {"orderId": "A"})
        engine._scheduler.store._writer._direct.set_progress_handler(lambda: steps.append(1), 10)
        early = max([await steps_of_a_publish() for _ in range(40)])
        await asyncio.gather(*(engine.publish_message("paid", "A") for _ in range(1_000)))
        await steps_of_a_publish()
        assert max([await steps_of_a_publish() for _ in range(40)]) < 1.5 * early

        await engine.start("q", {"orderId": "A"})
        await engine.settle()
        assert {len(each.deliveries) for each in await engine.query.messages()} == {2}, "another process gets them all"


@pytest.mark.parametrize("held_by", ["pause", "rate", "concurrency", "suspension"])
async def test_a_backlog_that_is_held_is_not_read(shop, seen, held_by):
    engine = shop.engine
    await engine.deploy(LOOP)
    running = await shop.start({"items": list(range(500))})
    [job] = await shop.query.jobs(limit=1)
    if held_by == "pause":
        await engine.pause_jobs(job.type)
    elif held_by == "suspension":
        await engine.suspend(running.key)
    else:
        await engine.throttle(job.type, **{held_by: 1})
        await engine.activate_jobs(job.type)
    await engine.deploy(ONE_JOB)
    engine.worker(job.type)(lambda: None)
    engine.worker("work")(lambda: None)
    await engine.settle()
    del seen.selects[:], seen.rows[:]
    for _ in range(20):
        await engine.run("p")
    assert seen.selects == []
    assert await engine.activate_jobs(job.type) == []
    assert len(seen.rows) < 3
