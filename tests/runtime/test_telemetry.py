import asyncio
import contextvars
import json
import logging
from datetime import timedelta

import pytest
from opentelemetry.sdk.trace import SpanProcessor, TracerProvider
from sqlalchemy import create_engine

from flowlane import BlockingEngine, Engine, IncidentError, Resource
from flowlane.contrib.opentelemetry import instrument
from flowlane.contrib.sqlalchemy import Outbox
from flowlane.gauges import GAUGES
from tests.children import spawn
from tests.models import bpmn, process
from tests.telemetry import Telemetry

pytestmark = pytest.mark.anyio

SSN = "078-05-1120"
ORDER = """<startEvent id="s"/><job id="reserve" type="reserve"/><receiveTask id="wait" messageRef="m"/>
    <callActivity id="call"><zeebe:calledElement processId="shipment"/></callActivity>
    s -> reserve -> wait -> call"""
HOURLY = "<timerEventDefinition><timeCycle>R2/PT1H</timeCycle></timerEventDefinition>"
MODEL = Resource(
    "order.bpmn",
    bpmn(
        '<message id="m" name="paid"><zeebe:subscription correlationKey="=id"/></message>'
        + process(ORDER, "order")
        + process('<startEvent id="t"/><job id="ship" type="ship" retries="2"/>\nt -> ship', "shipment")
    ),
)


@pytest.fixture
def otel():
    return Telemetry()


async def ship_elsewhere(database):
    otel = Telemetry()
    async with otel.on(Engine(database)) as engine:
        engine.worker("ship")(lambda: otel.tracer.start_span("carrier").end())
        await engine.settle()
    print(json.dumps([[each.name, each.context.trace_id] for each in otel.spans()]))


async def test_an_instance_is_one_trace_through_a_wait_a_restart_and_another_process(database, clock, otel):
    began = clock.now()
    async with otel.on(Engine(database, clock=clock)) as engine:
        engine.worker("reserve")(lambda: otel.tracer.start_span("stock").end())
        await engine.deploy(MODEL)
        with otel.tracer.start_as_current_span("POST /orders") as request:
            await engine.start("order", {"id": 1})
        await engine.settle()
    clock.advance(timedelta(days=2))
    async with otel.on(Engine(database, clock=clock)) as engine:
        with otel.tracer.start_as_current_span("POST /payments") as webhook:
            await engine.publish_message("paid", 1)
    with spawn(ship_elsewhere, database) as child:
        theirs = dict(json.loads(child.communicate(timeout=60)[0]))

    assert theirs.keys() == {
        "carrier",
        "job ship",
        "service task ship",
        "process shipment",
        "call activity call",
        "process order",
    }
    ours = {each.name: each for each in otel.spans() if each.name != webhook.name}
    assert {*theirs.values(), *(each.context.trace_id for each in ours.values())} == {request.context.trace_id}
    assert ours["stock"].parent.span_id == ours["job reserve"].context.span_id
    assert [link.context.span_id for link in ours["message paid"].links] == [webhook.context.span_id]
    wait = ours["receive task wait"]
    assert (wait.start_time, wait.end_time) == (int(began.timestamp()) * 10**9, int(clock.now().timestamp()) * 10**9)


async def test_a_buffered_message_links_to_its_publisher(shop, otel):
    await otel.on(shop.engine).deploy(MODEL)
    with otel.tracer.start_as_current_span("early") as early:
        await shop.engine.publish_message("paid", 1)
    await shop.restart()
    await otel.on(shop.engine).start("order", {"id": 1}, start_at="wait")
    assert [link.context.span_id for link in otel.named("message paid").links] == [early.context.span_id]


async def test_a_caller_with_an_empty_context_can_publish(shop, otel):
    await otel.on(shop.engine).deploy(MODEL)
    await shop.engine.start("order", {"id": 1}, start_at="wait")
    await asyncio.create_task(shop.engine.publish_message("paid", 1), context=contextvars.Context())
    assert otel.named("message paid").links == ()


async def test_without_a_callers_span_each_instance_has_a_trace_of_its_own(sqlite_database, clock, otel):
    body = f'<startEvent id="s">{HOURLY}</startEvent><job id="a" type="work"/>\ns -> a'
    with otel.tracer.start_as_current_span("the application starts"):
        engine = await Engine(sqlite_database, clock=clock).open()
    await engine.deploy(Resource("p.bpmn", bpmn(process(body))))
    for is_traced in (False, True):
        if is_traced:
            otel.on(engine).worker("work")(lambda: None)
        clock.advance(3600)
        await engine.settle()
    await engine.close()
    pairs = {(each.attributes.get("flowlane.root_key"), each.context.trace_id) for each in otel.spans()}
    assert len(pairs) == len({trace_id for _, trace_id in pairs}) == 3
    assert otel.named("start p").parent is None


def test_a_request_in_an_outbox_keeps_its_own_trace(sqlite_database, tmp_path, otel):
    database = create_engine(f"sqlite:///{tmp_path}/app.db")
    outbox = Outbox(database)
    outbox.metadata.create_all(database)
    with BlockingEngine(sqlite_database) as engine:
        engine.deploy(MODEL)
    with database.begin() as connection:
        outbox.start(connection, "order", {"id": 1})
        with otel.tracer.start_as_current_span("view") as view:
            outbox.start(connection, "shipment")
    engine = BlockingEngine(sqlite_database, outbox=outbox)
    engine.include(otel.on(Engine(":memory:")))  # as `flowlane work` takes an application's engine
    with otel.tracer.start_as_current_span("relaying"), engine:
        engine.settle()
    assert otel.named("start event t").context.trace_id == view.context.trace_id
    assert otel.named("start event s").parent.span_id == otel.named("start order").context.span_id
    database.dispose()


async def test_nothing_holds_a_value_and_an_incident_is_an_error_with_fields(shop, otel, caplog):
    caplog.set_level(logging.DEBUG, "flowlane")

    @otel.on(shop.engine).worker("ship", backoff=0)
    async def ship(ssn: str):
        raise KeyError(ssn)

    await shop.engine.deploy(MODEL)
    with pytest.raises(IncidentError, match=SSN) as raised:
        await shop.engine.run("shipment", {"ssn": SSN})
    attempts = [each for each in otel.spans() if each.name == "job ship"]
    assert [(each.status.is_ok, each.attributes["error.type"]) for each in attempts] == [(False, "KeyError")] * 2
    seen = [
        *(each.to_json() for each in otel.spans()),
        otel.reader.get_metrics_data().to_json(),
        *map(vars, caplog.records),
    ]
    assert SSN not in str(seen)

    incident = raised.value.incident
    *warnings, error = caplog.records
    common = {"instance_key": incident.instance_key, "job_key": incident.job_key, "job_type": "ship"}
    common |= {"process_id": "shipment", "element_id": "ship"}
    assert [(each.levelname, common.items() <= vars(each).items()) for each in warnings] == [("WARNING", True)] * 2
    assert (common | {"incident_key": incident.key, "levelname": "ERROR"}).items() <= vars(error).items()


@pytest.mark.parametrize("on_the_loop", [False, True])
async def test_the_metrics(shop, otel, on_the_loop):
    otel.on(shop.engine).worker("ship")(lambda: shop.clock.advance(7))
    await shop.engine.deploy(MODEL)
    await shop.engine.run("shipment")
    await shop.engine.start("order")
    points = otel.metrics() if on_the_loop else await asyncio.to_thread(otel.metrics)
    assert points.keys() == {
        f"flowlane.{name}" for name in ("handler_seconds", "instance_seconds", *(each.name for each in GAUGES))
    }
    assert [points[f"flowlane.{name}"][0].value for name in ("database_up", "active_instances", "ended_instances")] == [
        1,
        1,
        1,
    ]
    assert [each.attributes["state"] for each in points["flowlane.jobs"] if each.value] == ["waiting"]
    [instances], [handlers] = points["flowlane.instance_seconds"], points["flowlane.handler_seconds"]
    assert (instances.sum, handlers.count, handlers.attributes) == (7, 1, {"type": "ship", "outcome": "COMPLETED"})


async def test_a_processor_that_raises_stops_no_instance(sqlite_database):
    class Broken(SpanProcessor):
        def on_end(self, span):
            raise ConnectionError

    provider = TracerProvider()
    provider.add_span_processor(Broken())
    async with Engine(sqlite_database) as engine:
        instrument(engine, tracer_provider=provider)
        engine.worker("ship")(lambda: {"shipped": True})
        await engine.deploy(MODEL)
        assert await engine.run("shipment", timeout=10) == {"shipped": True}
