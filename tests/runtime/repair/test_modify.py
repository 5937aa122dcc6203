from datetime import timedelta

import pytest

from flowlane import Activate, Move
from tests.models import process
from tests.runtime.repair.parts import ON_MESSAGE, START, boundary, jobs, keys, loop, refusal, timer, with_message
from tests.scenario import Running

pytestmark = pytest.mark.anyio


def with_sub(inside=""):
    return f"""
        {START}{jobs("first", "last")}
        <subProcess id="sub">{inside}<startEvent id="s"/>{jobs("a", "b")}
          s -> a -> b
        </subProcess>
        start -> first -> sub -> last
    """


async def test_a_move_skips_ahead_and_is_recorded(shop, modify):
    await shop.deploy(with_sub())
    order = await shop.start()
    await modify(order, move={"first": "b"})
    assert (await order.active(), await order.terminated()) == (["sub", "b"], ["first"])
    [event] = await order.history("INSTANCE.MODIFIED")
    assert event.data == {"activated": ["b"], "terminated": ["first"]}
    await order.complete("b")
    assert await order.open_jobs() == ["last"]


async def test_activating_and_terminating_one_id_starts_it_afresh(shop, modify):
    await shop.deploy(with_sub())
    order = await shop.start(start_at="a")
    scope, old = await keys(order, "sub"), await keys(order, "a")
    await modify(order, activate="a", terminate="a")
    assert (await order.active(), await keys(order, "sub")) == (["sub", "a"], scope)
    assert await keys(order, "a") != old


async def test_a_named_ancestor_chooses_among_scopes_or_gets_a_new_one(shop, modify):
    await shop.deploy(with_sub())
    order = await shop.start(start_at="a")
    await modify(order, activate=Activate("a", ancestor=order.key))
    _, second = await keys(order, "sub")
    assert str(second) in await refusal(order, modify(order, activate="b"), "INVALID_ARGUMENT")
    await modify(order, activate=Activate("b", ancestor=second))
    assert (await order.elements("ACTIVE"))[-1].parent_key == second


async def test_variables_are_set_in_their_scopes_first(shop, modify):
    await shop.deploy(with_message(with_sub() + boundary("paid", "sub", ON_MESSAGE)))
    order = await shop.start()
    assert "cannot subscribe" in await refusal(order, modify(order, activate="a"), "INVALID_ARGUMENT")
    local = {"sub": {"x": 1}, "a": {"y": 2}}
    await modify(order, activate=Activate("a", variables={"order": "A"}, local_variables=local))
    held = [
        await shop.query.variables(each.key, local=True) for each in await shop.query.elements(order.key, active=True)
    ]
    assert held == [{"order": "A"}, {}, {"x": 1}, {"y": 2}]
    assert (await shop.engine.publish_message("paid", "A")).instance_keys == [order.key]


async def test_one_bad_instruction_stops_all_and_each_is_named(shop, modify):
    await shop.deploy(with_sub())
    order = await shop.start()
    [first] = await keys(order, "first")
    activate = ["last", "s", Activate("a", ancestor=first), Activate("b", local_variables={"last": {"x": 1}})]
    message = await refusal(order, modify(order, activate=activate, terminate=[first, "b", 1]), "INVALID_ARGUMENT")
    for text in ("'s' cannot", "does not enclose", "not in 'last'", "'b' is not active", "the key 1"):
        assert text in message
    assert await order.active() == ["first"]


@pytest.mark.parametrize(
    "instructions",
    [
        {},
        {"activate": 5},
        {"terminate": [None]},
        {"move": ["a"]},
        {"move": Move("first", "a", ancestor="root")},
        {"activate": Activate("a", variables={"x": float("nan")})},
        {"activate": Activate("a", local_variables=[1])},
    ],
)
async def test_malformed_instructions_are_refused(shop, instructions):
    await shop.deploy(with_sub())
    order = await shop.start()
    await refusal(order, shop.engine.modify(order.key, **instructions), "INVALID_ARGUMENT")


async def test_emptied_scopes_are_terminated_up_to_the_instance(shop, modify):
    await shop.deploy(with_sub())
    order = await shop.start(start_at=["a", "first"])
    await modify(order, terminate=await keys(order, "a"))
    assert (await order.active(), await order.terminated()) == (["first"], ["sub", "a"])
    await modify(order, terminate="first")
    assert await order.state() == "TERMINATED"
    await refusal(order, modify(order, activate="a"), "NOT_FOUND")


async def test_nothing_is_activated_in_a_scope_that_is_terminated(shop, modify):
    await shop.deploy(with_sub())
    order = await shop.start(start_at="a")
    assert "to be terminated" in await refusal(order, modify(order, activate="b", terminate="sub"), "INVALID_ARGUMENT")


async def test_a_called_instance_cannot_be_emptied_and_no_canceling_listener_runs(shop, modify):
    listener = '<zeebe:taskListeners><zeebe:taskListener eventType="canceling" type="tell"/></zeebe:taskListeners>'
    call = '<callActivity id="call"><zeebe:calledElement processId="q"/></callActivity>'
    await shop.deploy(
        process(f"{START}{call}{jobs('after')}\nstart -> call -> after")
        + process(f'<startEvent id="s"/><userTask id="u"><zeebe:userTask/>{listener}</userTask>\ns -> u', "q")
    )
    order = await shop.start()
    child = Running(shop, (await shop.query.instances(process_id="q"))[0].key)
    assert "call activity" in await refusal(child, modify(child, terminate="u"), "INVALID_ARGUMENT")
    await modify(order, move={"call": "after"})
    assert (await child.state(), await shop.query.user_tasks()) == ("TERMINATED", [])
    assert [job.type for job in await shop.query.jobs()] == ["after"]


@pytest.mark.parametrize("ancestor", ["inferred", "source_parent"])
async def test_a_move_by_id_stays_in_each_iteration(shop, modify, ancestor):
    await shop.deploy(with_sub(loop()))
    order = await shop.start(start_at="sub")
    await modify(order, move=Move("a", "b", ancestor=ancestor))
    assert [(await shop.query.variables(key))["item"] for key in await keys(order, "b")] == [1, 2]
    await order.complete("b")
    await order.complete("b")
    assert await order.open_jobs() == ["last"]


async def test_an_iteration_can_be_terminated_but_not_made(shop, modify):
    await shop.deploy(with_sub(loop()))
    order = await shop.start(start_at="sub")
    body, *_ = await keys(order, "sub")
    call = modify(order, activate=Activate("a", ancestor=body))
    assert "no new iteration" in await refusal(order, call, "INVALID_ARGUMENT")
    one, other = await keys(order, "a")
    await modify(order, terminate=one, move={other: "b"})
    await order.complete("b")
    assert await order.open_jobs() == ["last"]


async def test_moving_a_loop_activates_the_target_once(shop, modify):
    await shop.deploy(with_sub(loop()))
    order = await shop.start(start_at="sub")
    await modify(order, move={"sub": "last"})
    assert await order.active() == ["last"]


WATCHED = f"""
    {START}{jobs("a")}
    <subProcess id="watch" triggeredByEvent="true"><startEvent id="hour">{timer("PT1H")}</startEvent>{jobs("mend")}
      hour -> mend
    </subProcess>
    start -> a
"""


async def test_activating_in_an_interrupting_event_sub_process_interrupts_nothing(shop, modify):
    await shop.deploy(WATCHED)
    order = await shop.start()
    await modify(order, activate="mend")
    await order.complete("mend")
    assert await order.active() == ["a"]


async def test_moving_back_out_of_an_interruption_arms_the_scope_again(shop, modify):
    await shop.deploy(WATCHED)
    order = await shop.start()
    await shop.advance(timedelta(hours=1))
    await modify(order, move={"mend": "a"})
    assert await order.active() == ["a"]
    await shop.advance(timedelta(hours=1))
    assert await order.open_jobs() == ["mend"]


async def test_moving_past_a_stuck_start_event_subscribes_its_scope(shop, modify):
    await shop.deploy(with_message(with_sub() + boundary("paid", "sub", ON_MESSAGE)))
    order = await shop.start(start_at="sub")
    assert [incident.element_id for incident in await order.incidents()] == ["s"]
    await modify(order, move=Move("s", "a", variables={"order": "A"}))
    assert await order.incidents() == []
    assert (await shop.engine.publish_message("paid", "A")).instance_keys == [order.key]


async def test_an_inclusive_join_stops_waiting_for_a_terminated_branch(shop, modify):
    await shop.deploy(f'{START}{jobs("a", "b", "c")}<inclusiveGateway id="join"/>\na -> join -> c\nb -> join')
    order = await shop.start(start_at=["a", "b"])
    await order.complete("a")
    await modify(order, terminate="b")
    assert await order.active() == ["c"]
