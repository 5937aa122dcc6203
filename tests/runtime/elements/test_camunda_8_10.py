import pytest

from flowlane import Engine, Job, Rejected, Resource
from tests.models import bpmn, process

pytestmark = pytest.mark.anyio

LOOP = """<multiInstanceLoopCharacteristics><zeebe:loopCharacteristics inputCollection="=items"/>
    </multiInstanceLoopCharacteristics>"""


def listeners(*pairs):
    lines = (f'<zeebe:executionListener eventType="{event}" type="{type}" retries="1"/>' for event, type in pairs)
    return f"<zeebe:executionListeners>{''.join(lines)}</zeebe:executionListeners>"


async def test_an_expression_reads_its_own_instances_key_unless_a_variable_hides_it(shop):
    script = (
        '<scriptTask id="a"><zeebe:script expression="=camunda.processInstance.key" resultVariable="key"/></scriptTask>'
    )
    call = '<startEvent id="t"/><callActivity id="c"><zeebe:calledElement processId="p"/></callActivity>\nt -> c'
    await shop.deploy(process(f'<startEvent id="s"/>{script}\ns -> a') + process(call, "caller"))
    caller = await shop.start(process_id="caller")
    [child] = await shop.query.instances(parent_key=caller.key)
    assert await caller.variables() == {"key": child.key}
    assert (await (await shop.start({"camunda": {}})).variables())["key"] is None


async def test_before_all_runs_once_and_can_supply_the_collection(shop):
    inside = listeners(("start", "each"), ("beforeAll", "first"), ("beforeAll", "second"))
    await shop.deploy(f'<startEvent id="s"/><task id="a">{inside}{LOOP}</task>\ns -> a')
    order = await shop.start()
    assert [(each.type, each.listener_event) for each in await order.jobs()] == [("first", "beforeAll")]
    await order.complete("first", {"items": [1, 2]})
    await shop.restart()
    await order.complete("second")
    assert (await order.open_jobs(), await order.variables()) == (["each", "each"], {})


@pytest.mark.parametrize("by", ["cancel", "its caller"])
async def test_cancel_listeners_run_in_order_after_the_elements_have_ended(shop, by):
    inside = listeners(("start", "begin"), ("cancel", "undo"), ("cancel", "tell"), ("end", "never"))
    call = '<startEvent id="t"/><callActivity id="c"><zeebe:calledElement processId="p"/></callActivity>\nt -> c'
    await shop.deploy(
        process(f'{inside}<startEvent id="s"/><job id="a" type="work"/>\ns -> a') + process(call, "caller")
    )
    root, engine = await shop.start(process_id="p" if by == "cancel" else "caller"), shop.engine
    await engine.complete_job((await engine.activate_jobs("begin"))[0].key)
    await engine.cancel(root.key)
    [job] = await engine.activate_jobs("undo")
    await engine.fail_job(job.key, retries=0)
    await engine.cancel(root.key)
    assert ([each.type for each in await shop.query.jobs()], await root.state()) == (["undo"], "ACTIVE")
    await shop.restart()

    ran = []
    for type in ("undo", "tell"):

        @shop.engine.worker(type)
        async def note(job: Job, engine: Engine):
            ran.append((job.type, job.listener_event, (await engine.query.instance(job.instance_key)).state))

    await shop.engine.resolve_incident((await shop.query.incidents())[0].key, retries=1)
    await shop.engine.settle()
    assert (ran, await root.state()) == ([("undo", "cancel", "ACTIVE"), ("tell", "cancel", "ACTIVE")], "TERMINATED")


async def test_an_instance_that_completes_runs_no_cancel_listener(shop):
    ending = '<startEvent id="s"/><endEvent id="e"><terminateEventDefinition/></endEvent>\ns -> e'
    await shop.deploy(listeners(("cancel", "undo")) + ending)
    assert await (await shop.start()).state() == "COMPLETED"


@pytest.mark.parametrize("event", ["beforeAll", "cancel"])
async def test_elsewhere_they_are_refused(shop, event):
    with pytest.raises(Rejected, match="which only a"):
        await shop.deploy(f'<startEvent id="s"/><task id="a">{listeners((event, "x"))}</task>\ns -> a')


@pytest.mark.parametrize(("version", "key"), [("8.9.0", "outer"), ("8.10.0", "inner"), ("9.0", "inner"), ("", "outer")])
async def test_a_boundary_events_key_sees_the_inputs_from_8_10_on(shop, version, key):
    body = """<startEvent id="s"/><job id="before" type="before"/>
        <job id="a" type="work"><zeebe:ioMapping><zeebe:input source="inner" target="id"/></zeebe:ioMapping></job>
        <boundaryEvent id="b" attachedToRef="a"><messageEventDefinition messageRef="m"/></boundaryEvent>
        s -> before -> a"""
    model = bpmn('<message id="m" name="stop"><zeebe:subscription correlationKey="=id"/></message>' + process(body))
    mark = f'<definitions xmlns:m="http://camunda.org/schema/modeler/1.0" m:executionPlatformVersion="{version}"'
    await shop.engine.deploy(Resource("a.bpmn", model.replace(b"<definitions", mark.encode())))
    order = await shop.start({"id": "outer"})
    await shop.engine.publish_message("stop", key, ttl=0)
    assert "MESSAGE_EXPIRED" in [each.code for each in (await shop.engine.why(order.key)).findings]
    await order.complete("before")
    assert [each.correlation_key for each in await shop.query.subscriptions()] == [key]
