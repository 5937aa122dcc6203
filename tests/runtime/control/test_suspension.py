from datetime import timedelta

import pytest

from flowlane import Engine, Rejected
from tests.models import process

pytestmark = pytest.mark.anyio

DAY = "<timerEventDefinition><timeDuration>P1D</timeDuration></timerEventDefinition>"
NOTE = '<message id="m" name="note"><zeebe:subscription correlationKey="=1"/></message><signal id="g" name="go"/>'
TWO_JOBS = '<startEvent id="s"/><job id="a" type="work"/><job id="b" type="work"/>\ns -> a -> b'
CALLER = '<startEvent id="t"/><callActivity id="c"><zeebe:calledElement processId="child"/></callActivity>\nt -> c'


async def test_nothing_goes_out_or_fires_in_the_instance_or_in_what_it_called(shop):
    late = f'\n<boundaryEvent id="late" attachedToRef="a" cancelActivity="false">{DAY}</boundaryEvent>'
    await shop.deploy(process(CALLER) + process(TWO_JOBS + late, "child"))
    order, other = await shop.start(), await shop.start()
    [child] = await shop.query.instances(parent_key=order.key)
    with pytest.raises(Rejected, match=f"suspend instance {order.key}"):
        await shop.engine.suspend(child.key)
    await shop.engine.suspend(order.key)
    await shop.restart()
    await shop.advance(timedelta(days=2))

    assert [job.root_key for job in await shop.engine.activate_jobs("work")] == [other.key]
    assert [timer.instance_key for timer in await shop.query.timers()] == [child.key]
    instances = await shop.query.instances()
    assert [(each.state, each.suspended) for each in instances] == [("ACTIVE", True)] * 2 + [("ACTIVE", False)] * 2
    stats = await shop.query.stats()
    assert (stats.timer_lag, stats.waiting_jobs, stats.jobs[0].suspended) == (timedelta(0), 0, 1)
    report = await shop.engine.why(child.key)
    assert (report.findings[0].code, report.findings[0].commands) == ("SUSPENDED", (f"flowlane resume {order.key}",))

    async with Engine(shop.database, clock=shop.clock) as elsewhere:
        await elsewhere.resume(order.key)
    await shop.engine.settle()
    assert [job.root_key for job in await shop.engine.activate_jobs("work")] == [order.key]
    assert await shop.query.timers() == []


async def test_what_arrives_takes_effect_at_the_resume_in_its_order(shop):
    await shop.deploy(
        NOTE
        + process("""
        <startEvent id="s"/><parallelGateway id="fork"/><job id="job" type="work"/>
        <userTask id="task"><zeebe:userTask/></userTask>
        <intermediateCatchEvent id="signal"><signalEventDefinition signalRef="g"/></intermediateCatchEvent>
        <subProcess id="noted" triggeredByEvent="true">
          <startEvent id="note" isInterrupting="false"><messageEventDefinition messageRef="m"/></startEvent>
        </subProcess>
        s -> fork -> job
        fork -> task
        fork -> signal""")
    )
    order, engine = await shop.start({"last": 0}), shop.engine
    [job], [task] = await engine.activate_jobs("work"), await shop.query.user_tasks()
    await engine.suspend(order.key)
    assert (await engine.publish_message("note", 1, {"last": 1}, ttl=0)).instance_keys == [order.key]
    await engine.complete_job(job.key, {"last": 2})
    await engine.publish_message("note", 1, {"last": 3}, ttl=0)
    await shop.restart()
    await shop.engine.broadcast_signal("go", {"last": 4})
    await shop.engine.complete_user_task(task.key, {"last": 5})
    with pytest.raises(Rejected, match="no open job"):
        await shop.engine.complete_job(job.key)
    await shop.advance(timedelta(days=1))
    assert (await order.variables(), await order.completed()) == ({"last": 0}, ["s", "fork"])

    await shop.engine.resume(order.key)
    assert [write.value for write in await shop.query.variable_history(order.key, "last")] == [0, 1, 2, 3, 4, 5]
    instance = await shop.query.instance(order.key)
    assert (instance.state, instance.suspended) == ("COMPLETED", False)


CANCELLED = '<messageEventDefinition messageRef="m"/>'
INSIDE = '<startEvent id="t"/><job id="a" type="work"/>\nt -> a\n'
AROUND = f"""<startEvent id="s"/><boundaryEvent id="late" attachedToRef="c">{CANCELLED}</boundaryEvent>
    <job id="ship" type="ship"/><job id="refund" type="refund"/>
    s -> c -> ship
    late -> refund"""
RACES = {
    "call activity": process(f'<callActivity id="c"><zeebe:calledElement processId="child"/></callActivity>{AROUND}')
    + process(INSIDE, "child"),
    "sub-process": process(f'<subProcess id="c">{INSIDE}</subProcess>{AROUND}'),
    "event sub-process": process(f"""<startEvent id="s"/><job id="ship" type="ship"/><subProcess id="c">{INSIDE}
        <subProcess id="e" triggeredByEvent="true"><startEvent id="late">{CANCELLED}</startEvent>
          <job id="refund" type="refund"/>
          late -> refund
        </subProcess></subProcess>
        s -> c -> ship"""),
}


@pytest.mark.parametrize("race", RACES)
async def test_an_interrupting_event_does_not_overtake_a_completion_inside_its_scope(shop, race):
    await shop.deploy(NOTE + RACES[race])
    order = await shop.start()
    [job] = await shop.engine.activate_jobs("work")
    await shop.engine.suspend(order.key)
    await shop.engine.complete_job(job.key, {"done": True})
    await shop.engine.publish_message("note", 1, {"cancelled": True}, ttl=0)
    await shop.restart()
    await shop.engine.resume(order.key)
    assert (await order.open_jobs(), await order.variables()) == (["ship"], {"done": True})


@pytest.mark.parametrize("ending", ["resume", "cancel"])
async def test_events_of_a_scope_take_their_turns_also_after_a_migration(shop, ending):
    model = NOTE + process(f"""<startEvent id="s"/><job id="a" type="work"/>
        <subProcess id="beside" triggeredByEvent="true">
          <startEvent id="go" isInterrupting="false"><signalEventDefinition signalRef="g"/></startEvent>
        </subProcess>
        <subProcess id="instead" triggeredByEvent="true"><startEvent id="late">{CANCELLED}</startEvent>
          <job id="refund" type="refund"/>
          late -> refund
        </subProcess>
        s -> a""")
    await shop.deploy(model)
    order = await shop.start()
    await shop.engine.suspend(order.key)
    await shop.engine.broadcast_signal("go")
    await shop.engine.publish_message("note", 1, {"why": "late"}, ttl=0)
    await shop.deploy(model.replace('type="refund"', 'type="repay"'))
    await shop.engine.migrate(order.key)
    await shop.restart()
    await getattr(shop.engine, ending)(order.key)
    if ending == "resume":
        assert (await order.open_jobs(), await order.completed()) == (["repay"], ["s", "beside", "go", "late"])
    else:
        assert await order.state() == "TERMINATED"


@pytest.mark.parametrize("kind", ["boundary", "event sub-process"])
async def test_a_message_is_not_used_up_by_a_wait_that_a_held_event_will_close(shop, kind):
    signal, message = '<signalEventDefinition signalRef="g"/>', '<messageEventDefinition messageRef="m"/>'
    later = '<receiveTask id="later" messageRef="m"/><job id="done" type="done"/>\nfirst -> later -> done\n'
    inside = outside = ""
    if kind == "boundary":
        outside = f"""<boundaryEvent id="first" attachedToRef="sub">{signal}</boundaryEvent>{later}
            <boundaryEvent id="second" attachedToRef="sub">{message}</boundaryEvent>"""
    else:
        inside = f"""<subProcess id="x" triggeredByEvent="true"><startEvent id="first">{signal}</startEvent>{later}
            </subProcess>
            <subProcess id="y" triggeredByEvent="true"><startEvent id="second">{message}</startEvent></subProcess>"""
    body = f'<startEvent id="t"/><subProcess id="sub">{inside}{TWO_JOBS}\n</subProcess>{outside}\nt -> sub'
    await shop.deploy(NOTE + process(body))
    order = await shop.start()
    await shop.engine.suspend(order.key)
    await order.complete("work")
    await shop.engine.broadcast_signal("go")
    assert (await shop.engine.publish_message("note", "1", ttl=60)).instance_keys == []
    await shop.restart()

    await shop.engine.resume(order.key)
    assert await order.open_jobs() == ["done"]


async def test_a_held_step_whose_element_has_gone_holds_up_no_other(shop):
    await shop.deploy("""<startEvent id="s"/><parallelGateway id="f"/><job id="a" type="a"/><job id="b" type="b"/>
        s -> f -> a
        f -> b""")
    order = await shop.start()
    await shop.engine.suspend(order.key)
    await order.complete("a")
    await order.complete("b")
    await shop.engine.modify(order.key, terminate=["a"])
    await shop.restart()
    await shop.engine.resume(order.key)
    assert await order.state() == "COMPLETED"


async def test_a_message_that_came_first_beats_the_timer_that_fell_due_meanwhile(shop):
    body = f"""<startEvent id="s"/><receiveTask id="a" messageRef="m"/>
        <boundaryEvent id="late" attachedToRef="a">{DAY}</boundaryEvent>"""
    await shop.deploy(NOTE + process(f"{body}\ns -> a"))
    order = await shop.start()
    await shop.engine.suspend(order.key)
    await shop.engine.publish_message("note", 1, ttl=60)
    await shop.advance(timedelta(days=2))
    await shop.engine.resume(order.key)
    await shop.engine.settle()
    assert await order.completed() == ["s", "a"]


async def test_it_can_be_repaired_and_migrated_meanwhile(shop):
    check = '<zeebe:ioMapping><zeebe:input source="=assert(1, ok)" target="n"/></zeebe:ioMapping>'
    await shop.deploy(TWO_JOBS.replace('"b" type="work"/>', f'"b" type="work">{check}</job>'))
    order, engine = await shop.start(), shop.engine
    await engine.suspend(order.key)
    await engine.modify(order.key, move={"a": "b"})
    [incident] = await order.incidents()
    await engine.set_variables(order.key, {"ok": True})
    await engine.resolve_incident(incident.key)
    [job] = await order.jobs()
    assert (await order.active(), await engine.activate_jobs("work")) == (["b"], [])

    await engine.complete_job(job.key)
    await shop.deploy(TWO_JOBS + '\n<job id="c" type="new"/>\nb -> c')
    await engine.migrate(order.key)
    assert (await shop.query.instance(order.key)).suspended
    await engine.resume(order.key)
    assert await order.open_jobs() == ["new"]


async def test_cancelling_ends_the_suspension_so_that_listeners_run(shop):
    listener = '<zeebe:taskListeners><zeebe:taskListener eventType="canceling" type="tidy"/></zeebe:taskListeners>'
    await shop.deploy(f'<startEvent id="s"/><userTask id="a"><zeebe:userTask/>{listener}</userTask>\ns -> a')
    shop.engine.worker("tidy")(lambda: None)
    order = await shop.start()
    await shop.engine.suspend(order.key)
    await shop.engine.cancel(order.key)
    await shop.engine.settle()
    assert await order.state() == "TERMINATED"


async def test_an_endless_loop_can_be_suspended(shop):
    await shop.deploy("""<startEvent id="s"/><exclusiveGateway id="x" default="x_jump"/><endEvent id="e"/>
        <intermediateThrowEvent id="jump"><linkEventDefinition name="again"/></intermediateThrowEvent>
        <intermediateCatchEvent id="land"><linkEventDefinition name="again"/></intermediateCatchEvent>
        s -> x -> jump
        land -> x
        x -> e if =done = true""")
    order = await shop.start({"done": False})
    await shop.engine.suspend(order.key)
    await shop.engine.set_variables(order.key, {"done": True})
    await shop.engine.settle()
    assert await order.state() == "ACTIVE"
    await shop.engine.resume(order.key)
    assert await order.state() == "COMPLETED"


async def test_a_call_in_the_wrong_state_is_refused(shop):
    await shop.deploy(TWO_JOBS)
    order = await shop.start()
    with pytest.raises(Rejected, match="is not suspended"):
        await shop.engine.resume(order.key)
    await shop.engine.suspend(order.key)
    with pytest.raises(Rejected, match="suspended already"):
        await shop.engine.suspend(order.key)
    await shop.engine.cancel(order.key)
    with pytest.raises(Rejected, match="no active instance"):
        await shop.engine.resume(order.key)
