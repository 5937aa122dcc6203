"""How handlers are declared, what their parameters get, and what they may return."""

from __future__ import annotations

import functools
import shutil
import threading
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import Annotated
from uuid import UUID

import anyio.to_thread
import pytest
from pydantic import BaseModel, Field

from flowlane import Engine, IncidentError, Job, Resource, Workers
from tests.bpmn import snippets
from tests.handlers import ONE_JOB
from tests.models import bpmn, process

pytestmark = pytest.mark.anyio


class Item(BaseModel):
    sku: str
    unit_price: Decimal = Field(alias="unitPrice")


class Mailer:
    pass


@pytest.fixture
async def engine(shop):
    await shop.deploy(ONE_JOB)
    return shop.engine


async def incident_of(engine, variables=None):
    with pytest.raises(IncidentError) as raised:
        await engine.run("p", variables)
    [job] = await engine.query.jobs()
    assert (job.attempts, job.retries) == (1, 0), "no retry could have mended it"
    return raised.value.incident.message


async def test_a_parameter_takes_its_own_name_before_its_camel_case_name(engine):
    @engine.worker("work")
    async def handler(order_id, /, ship_to, *, from_):
        return {"got": [order_id, ship_to, from_]}

    result = await engine.run("p", {"order_id": "own", "orderId": "camel", "shipTo": "Oslo", "from": "Rome"})
    assert result["got"] == ["own", "Oslo", "Rome"]


async def test_arguments_are_validated_against_postponed_annotations(engine):
    @dataclass
    class Address:
        city: str

    got = []

    @engine.worker("work")
    async def handler(items: list[Item], to: Address, on: date, id: UUID, weight: float):
        got.extend([items, to, on, id, weight])

    items = [{"sku": "a", "unitPrice": 1.1}]
    await engine.run("p", {"items": items, "to": {"city": "Oslo"}, "on": "2030-02-03", "id": UUID(int=7), "weight": 2})
    assert got == [[Item(sku="a", unitPrice=Decimal("1.1"))], Address("Oslo"), date(2030, 2, 3), UUID(int=7), 2.0]
    assert type(got[-1]) is float


async def test_a_missing_variable_gives_the_default_or_none_if_that_is_allowed(engine):
    @engine.worker("work")
    async def handler(note: str | None, coupon: Annotated[str | None, Field(max_length=8)], count: int = 1):
        return {"got": [note, coupon, count]}

    assert (await engine.run("p"))["got"] == [None, None, 1]


async def test_keyword_arguments_take_the_remaining_variables(engine):
    @engine.worker("work")
    async def handler(order_id, **rest):
        return {"rest": rest}

    assert (await engine.run("p", {"orderId": 1, "a": 2}))["rest"] == {"a": 2}


async def test_a_provided_value_goes_to_the_parameter_of_its_type(engine):
    mailer = Mailer()

    @engine.worker("work")
    async def handler(mail: Mailer):
        return {"same": mail is mailer}

    engine.provide(Mailer, mailer)
    assert (await engine.run("p", {"mail": "a variable of that name"}))["same"]


async def test_the_job_describes_itself(shop):
    await shop.deploy("""
        <startEvent id="start"/>
        <job id="task" type="work" retries="5">
            <zeebe:taskHeaders><zeebe:header key="channel" value="=mail"/></zeebe:taskHeaders>
            <zeebe:ioMapping><zeebe:input source="=a + 1" target="b"/></zeebe:ioMapping>
        </job>
        start -> task
    """)
    jobs = []

    @shop.engine.worker("work")
    async def handler(anything: Job):
        jobs.append(anything)

    order = await shop.start({"a": 1}, business_id="B-1")
    await shop.engine.settle()
    [job], task = jobs, (await order.elements("COMPLETED"))[-1]
    assert (job.type, job.process_id, job.business_id, job.instance_key) == ("work", "p", "B-1", order.key)
    assert (job.element_id, job.element_instance_key) == ("task", task.key)
    assert (job.headers, job.variables, job.retries, job.attempt) == ({"channel": "=mail"}, {"a": 1, "b": 2}, 5, 1)


async def test_idempotency_keys_differ_between_databases():
    jobs = []
    for _ in range(2):
        async with Engine(":memory:") as engine:
            await engine.deploy(Resource("p.bpmn", bpmn(process(ONE_JOB))))
            await engine.start("p")
            jobs += await engine.activate_jobs("work")
    assert jobs[0].key == jobs[1].key
    assert jobs[0].idempotency_key != jobs[1].idempotency_key


async def test_the_idempotency_key_is_the_same_in_each_attempt_and_after_a_restart(shop, engine):
    await shop.start()
    [first] = await engine.activate_jobs("work")
    await engine.fail_job(first.key)
    await shop.restart()
    [second] = await shop.engine.activate_jobs("work")
    assert (second.attempt, second.idempotency_key) == (2, first.idempotency_key)


async def test_changing_an_argument_changes_no_variable(engine):
    @engine.worker("work")
    async def handler(plain, typed: list, job: Job):
        for each in (plain, typed, job.variables["plain"]):
            each.append(2)

    assert await engine.run("p", {"plain": [1], "typed": [1]}) == {"plain": [1], "typed": [1]}


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"other": "secret"}, "'lineItems'"),
        ({"lineItems": [{"sku": "a", "unitPrice": "secret"}]}, "lineItems.0.unitPrice"),
        ({"lineItems": None}, "'lineItems'"),
    ],
)
async def test_an_argument_that_does_not_fit_is_an_incident_at_once(engine, variables, named):
    @engine.worker("work")
    async def handler(line_items: list[Item]):
        return None

    message = await incident_of(engine, variables)
    assert named in message
    assert "secret" not in message


async def test_a_service_that_nobody_provides_is_an_incident_that_says_so(engine):
    @engine.worker("work")
    async def handler(mail: Mailer):
        return None

    assert "provide" in await incident_of(engine)


async def test_an_annotation_that_cannot_be_resolved_is_an_incident_that_says_so(engine):
    @engine.worker("work")
    async def handler(order: Unknown):  # noqa: F821
        return None

    assert "TYPE_CHECKING" in await incident_of(engine, {"order": 1})


@pytest.mark.parametrize(
    ("result", "variables"),
    [
        (None, {}),
        ({"on": date(2030, 1, 2)}, {"on": "2030-01-02"}),
        (Item(sku="a", unitPrice=2), {"sku": "a", "unitPrice": 2}),
    ],
)
async def test_a_handler_returns_a_dict_a_model_or_none(engine, result, variables):
    engine.worker("work")(lambda: result)
    assert await engine.run("p") == variables


@pytest.mark.parametrize(
    ("result", "named"), [({"fine": 1, "odd": object()}, "'odd'"), ({"odd": float("nan")}, "'odd'"), ([1], "list")]
)
async def test_a_result_that_is_not_json_is_an_incident_at_once(engine, result, named):
    engine.worker("work")(lambda: result)
    assert named in await incident_of(engine)


async def test_plain_functions_run_in_threads_that_the_application_does_not_share(engine):
    together = threading.Barrier(3, timeout=60)

    @engine.worker("work", concurrency=3)
    def handler():
        together.wait()
        return {"thread": threading.get_ident()}

    anyio.to_thread.current_default_thread_limiter().total_tokens = 1
    started = [await engine.start("p") for _ in range(3)]
    threads = {(await engine.result(each.key))["thread"] for each in started}
    assert len(threads - {threading.get_ident()}) == 3


async def add(a: int, b: int):
    return {"sum": a + b}


class Adder:
    async def __call__(self, a: int, b: int):
        return await add(a, b)

    def method(self, a: int, b: int):
        return {"sum": a + b}


@functools.wraps(add)
def decorated(*positional, **named):
    return add(*positional, **named)


@pytest.mark.parametrize("handler", [Adder(), Adder().method, decorated, functools.partial(add, 1)])
async def test_any_callable_can_be_a_handler(engine, handler):
    assert engine.worker("work")(handler) is handler
    assert (await engine.run("p", {"a": 1, "b": 2}))["sum"] == 3


async def test_middleware_wraps_handlers_from_the_first_inwards(shop, engine):
    def tagging(tag):
        async def middleware(job, call_next):
            return {"trail": [f"{tag}:{job.type}", *(await call_next(job))["trail"]]}

        return middleware

    shop.workers.worker("work")(lambda: {"trail": ["handler"]})
    await shop.restart(middleware=[tagging("outer"), tagging("inner")])
    assert await shop.engine.run("p") == {"trail": ["outer:work", "inner:work", "handler"]}


async def test_workers_included_after_opening_take_the_jobs_that_wait(shop, engine):
    order = await shop.start({"a": 1, "b": 2})
    workers = Workers()
    workers.worker("work")(add)
    engine.include(workers)
    engine.include(workers)
    assert (await engine.result(order.key))["sum"] == 3


async def test_an_engine_can_leave_its_jobs_to_others(shop, engine):
    shop.workers.worker("work")(add)
    await shop.restart(run_workers=False)
    order = await shop.start({"a": 1, "b": 2})
    await shop.engine.settle()
    assert [job.state for job in await order.jobs()] == ["WAITING"]


def test_a_job_type_has_one_handler():
    workers = Workers()
    workers.worker("work")(add)
    with pytest.raises(ValueError, match="already has the handler add"):
        workers.worker("work")(Adder())


@pytest.mark.parametrize("option", [{"concurrency": 0}, {"timeout": 0}, {"lease": timedelta(0)}, {"backoff": "1s"}])
def test_a_bad_option_is_refused_by_name(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        Workers().worker("work", **option)


def test_the_decorator_needs_a_job_type():
    with pytest.raises(TypeError, match="needs the job type"):
        Workers().worker(add)


async def test_the_job_and_provided_values_are_found_inside_optional_and_annotated_types(engine):
    mailer = Mailer()
    engine.provide(Mailer, mailer)

    @engine.worker("work")
    async def work(first: Annotated[Mailer, "note"], second: Mailer | None = None, job: Job | None = None):
        return {"found": [first is mailer, second is mailer, job is not None]}

    assert await engine.run("p") == {"found": [True, True, True]}


async def test_a_datetime_parameter_takes_what_feel_writes_for_a_named_zone(engine):
    @engine.worker("work")
    async def work(at: datetime):
        return {"at": at.astimezone(UTC)}

    assert await engine.run("p", {"at": "2020-04-02T14:00:00+02:00[Europe/Berlin]"}) == {"at": "2020-04-02T12:00:00Z"}


async def test_a_copy_of_a_database_gives_new_jobs_other_idempotency_keys(tmp_path, clock):
    async with Engine(tmp_path / "a.db", clock=clock) as engine:
        await engine.deploy(Resource("p.bpmn", snippets.model(snippets.WORK, "start -> work")))
    shutil.copy(tmp_path / "a.db", tmp_path / "b.db")
    jobs = []
    for name in ("a.db", "b.db"):
        async with Engine(tmp_path / name, clock=clock) as engine:
            await engine.start("p")
            jobs += await engine.activate_jobs("work")

    assert jobs[0].key == jobs[1].key
    assert jobs[0].idempotency_key != jobs[1].idempotency_key
