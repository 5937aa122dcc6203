from datetime import timedelta

import pytest

from flowlane import Rejected
from tests.runtime.repair.parts import ON_MESSAGE, START, boundary, jobs, loop, timer, with_message

pytestmark = pytest.mark.anyio

NESTED = with_message(f"""
    {START}{jobs("first", "last", "late")}
    <subProcess id="outer">
      <zeebe:ioMapping><zeebe:input source="=1" target="mapped"/></zeebe:ioMapping>
      <startEvent id="s1"/>{jobs("b")}
      <subProcess id="inner"><startEvent id="s2"/>
        <job id="a" type="a"><zeebe:ioMapping><zeebe:input source="=order" target="own"/></zeebe:ioMapping></job>
      </subProcess>
    </subProcess>
    {boundary("paid", "outer", ON_MESSAGE)}
    <subProcess id="watch" triggeredByEvent="true"><startEvent id="hour">{timer("PT1H")}</startEvent></subProcess>
    <subProcess id="many">{loop()}<startEvent id="s3"/>{jobs("each")}</subProcess>
    <eventBasedGateway id="either"/>
    <intermediateCatchEvent id="soon">{timer("PT1S")}</intermediateCatchEvent>
    <intermediateCatchEvent id="later">{timer("PT2S")}</intermediateCatchEvent>
    start -> first -> outer -> last
    paid -> late
    either -> soon
    either -> later
""")


async def test_scopes_are_made_once_without_their_start_events_or_inputs(shop, pause):
    await shop.deploy(NESTED)
    order = await shop.start({"order": "A"}, start_at=["a", "b"])
    await pause()
    assert await order.active() == ["outer", "inner", "a", "b"]
    assert await order.completed() == []
    job, _ = await order.jobs()
    assert await shop.query.variables(job.element_instance_key) == {"order": "A", "own": "A"}
    await order.complete("a")
    await order.complete("b")
    assert await order.open_jobs() == ["last"]


async def test_the_scopes_and_the_process_subscribe_to_their_events(shop, pause):
    await shop.deploy(NESTED)
    order = await shop.start({"order": "A"}, start_at="a")
    await pause()
    await shop.engine.publish_message("paid", "A")
    assert await order.open_jobs() == ["late"]
    await shop.advance(timedelta(hours=1))
    assert await order.state() == "COMPLETED"


async def test_a_process_needs_no_none_start_event(shop, pause):
    await shop.deploy(with_message(f'<startEvent id="start">{ON_MESSAGE}</startEvent>{jobs("a")}\nstart -> a'))
    order = await shop.start(start_at="a")
    await pause()
    await order.complete("a")
    assert await order.state() == "COMPLETED"


async def test_an_ad_hoc_sub_process_made_around_a_target_collects_its_output(shop, pause):
    await shop.deploy(f"""{START}<adHocSubProcess id="tools">
        <zeebe:adHoc outputCollection="all" outputElement="=one"/>{jobs("a")}</adHocSubProcess>""")
    order = await shop.start(start_at="a")
    await pause()
    await order.complete("a", {"one": 1})
    assert (await order.state(), await order.variables()) == ("COMPLETED", {"all": [1]})


async def test_every_bad_target_is_named_and_nothing_starts(shop):
    await shop.deploy(NESTED)
    said = {
        "frist": "Did you mean 'first'",
        "start": "start event 'start' cannot",
        "paid": "boundary event 'paid' cannot",
        "start_first": "is a sequence flow",
        "soon": "behind an event-based gateway",
        "each": "no new iteration",
        "p": "process 'p' cannot",
        "a": "'outer' cannot subscribe",
    }
    with pytest.raises(Rejected) as caught:
        await shop.start(start_at=list(said), terminate_after="nowhere")
    assert caught.value.code == "INVALID_ARGUMENT"
    assert [text for text in [*said.values(), "'nowhere'"] if text not in caught.value.message] == []
    assert await shop.query.instances() == []


async def test_terminate_after_acts_before_the_flows_are_taken(shop, pause):
    await shop.deploy(NESTED)
    order = await shop.start({"order": "A"}, terminate_after="first")
    await pause()
    await order.complete("first")
    assert await order.state() == "TERMINATED"
    assert [event.data["flow_id"] for event in await order.history("FLOW.TAKEN")] == ["start_first"]


async def test_terminate_after_also_follows_a_termination(shop, pause):
    await shop.deploy(NESTED)
    order = await shop.start({"order": "A"}, start_at="a", terminate_after="outer")
    await pause()
    await shop.engine.publish_message("paid", "A")
    assert (await order.state(), await order.completed()) == ("TERMINATED", [])


async def test_terminate_after_waits_for_the_whole_loop(shop, pause):
    await shop.deploy(f'{START}<job id="a" type="a">{loop(True)}</job>{jobs("b")}\nstart -> a -> b')
    order = await shop.start(terminate_after="a")
    await order.complete("a")
    await pause()
    assert await order.state() == "ACTIVE"
    await order.complete("a")
    assert (await order.state(), await order.terminated()) == ("TERMINATED", [])
