"""Faults that the simulator, or a reading of the core beside it, once found."""

import asyncio
from datetime import timedelta

import pytest

from flowlane import AdHocResult, Rejected
from flowlane.core import agenda
from flowlane.core.state import FIRE
from tests.models import process

pytestmark = pytest.mark.anyio

# While it spins, the instance uses up its budget in every round, so the steps that a command sets off stay queued.
SPINNING = """
    <startEvent id="start"/><parallelGateway id="fork"/>
    <intermediateThrowEvent id="jump"><linkEventDefinition name="again"/></intermediateThrowEvent>
    <intermediateCatchEvent id="land"><linkEventDefinition name="again"/></intermediateCatchEvent>
    start -> fork -> jump
    land -> jump
    fork -> work
"""


async def test_a_listeners_verdict_cannot_revive_a_task_that_is_being_interrupted(shop):
    await shop.deploy(f"""
        <signal id="stop" name="stop"/>
        <process id="p" isExecutable="true">{SPINNING}
            <userTask id="work"><zeebe:userTask/>
                <zeebe:taskListeners><zeebe:taskListener eventType="completing" type="check"/></zeebe:taskListeners>
            </userTask>
            <boundaryEvent id="stopped" attachedToRef="work"><signalEventDefinition signalRef="stop"/></boundaryEvent>
        </process>
    """)
    running = await shop.start()
    [task] = await shop.query.user_tasks()
    await shop.engine.complete_user_task(task.key)
    while not (jobs := await running.jobs()):
        pass

    await asyncio.gather(shop.engine.complete_job(jobs[0].key), shop.engine.broadcast_signal("stop"))
    while await shop.query.user_tasks():
        pass

    events = await shop.query.history(running.key)
    assert [event.type for event in events if event.key == task.key] == ["USER_TASK.CREATED", "USER_TASK.CANCELED"]


async def test_a_job_is_gone_as_soon_as_the_cancellation_of_its_instance_is_accepted(shop):
    await shop.deploy(f'{SPINNING}<job id="work" type="charge"/>')
    running = await shop.start()
    [job] = await running.jobs()

    _, outcome = await asyncio.gather(
        shop.engine.cancel(running.key), shop.engine.complete_job(job.key), return_exceptions=True
    )

    assert isinstance(outcome, Rejected) and outcome.code == "NOT_FOUND"


async def test_a_second_error_does_not_pass_the_scope_that_the_first_is_ending(shop):
    await shop.deploy("""
        <error id="E" errorCode="E"/>
        <process id="p" isExecutable="true">
            <startEvent id="start"/>
            <subProcess id="outer">
                <startEvent id="outer_start"/>
                <subProcess id="inner">
                    <startEvent id="inner_start"/><parallelGateway id="fork"/><task id="a"/><exclusiveGateway id="b"/>
                    <endEvent id="first"><errorEventDefinition errorRef="E"/></endEvent>
                    <subProcess id="nested">
                        <startEvent id="nested_start"/>
                        <endEvent id="second"><errorEventDefinition errorRef="E"/></endEvent>
                        nested_start -> second
                    </subProcess>
                    inner_start -> fork -> a -> b -> first
                    fork -> nested
                </subProcess>
                <boundaryEvent id="near" attachedToRef="inner"><errorEventDefinition errorRef="E"/></boundaryEvent>
                outer_start -> inner
            </subProcess>
            <boundaryEvent id="far" attachedToRef="outer"><errorEventDefinition errorRef="E"/></boundaryEvent>
            start -> outer
        </process>
    """)

    running = await shop.start()

    assert {"first", "second"} <= set(await running.terminated())
    assert {"near", "far"} & set(await running.completed()) == {"near"}


async def test_an_interrupted_ad_hoc_sub_process_leaves_no_incident_behind(shop):
    await shop.deploy("""
        <startEvent id="start"/>
        <adHocSubProcess id="agent">
            <zeebe:taskDefinition type="=kind"/>
            <task id="tool"/>
            <subProcess id="give_up" triggeredByEvent="true">
                <startEvent id="late"><timerEventDefinition><timeDuration>PT1H</timeDuration></timerEventDefinition>
                </startEvent>
            </subProcess>
        </adHocSubProcess>
        start -> agent
    """)
    running = await shop.start({"kind": "think"})
    await running.complete("think", AdHocResult(activate=["tool"], variables={"kind": None}))
    assert [incident.element_id for incident in await running.incidents()] == ["agent"]

    await shop.advance(timedelta(hours=1))

    assert await running.state() == "COMPLETED"
    assert await running.incidents() == []


async def test_a_queued_timer_does_not_fire_after_the_clock_was_set_back(shop, monkeypatch):
    await shop.deploy(f"""{SPINNING}
        <intermediateCatchEvent id="work">
            <timerEventDefinition><timeDuration>PT1H</timeDuration></timerEventDefinition>
        </intermediateCatchEvent>
    """)
    running, earlier, advance = await shop.start(), shop.clock.now(), agenda.advance
    set_back = asyncio.Event()

    def set_back_once_queued(ctx, root, *arguments):
        if not set_back.is_set() and any(step is FIRE for step, _ in root.agenda):
            root.budget.steps = 0
            monkeypatch.setattr(shop.clock, "now", lambda: earlier)
            set_back.set()
        return advance(ctx, root, *arguments)

    monkeypatch.setattr(agenda, "advance", set_back_once_queued)
    shop.clock.advance(timedelta(hours=1))
    await set_back.wait()
    for turn in range(3):
        await shop.engine.set_variables(running.key, {"turn": turn})

    assert [each.element_id for each in await shop.query.timers()] == ["work"]


async def test_json_with_a_lone_surrogate_is_not_json(shop):
    await shop.deploy('<startEvent id="start"/><job id="work" type="=from json(text)"/>\nstart -> work')

    whole, broken = [await shop.start({"text": text}) for text in (r'"\ud83d\ude00"', r'"\ud83d"')]

    assert await whole.open_jobs() == ["\U0001f600"]
    assert [incident.error_type for incident in await broken.incidents()] == ["EXTRACT_VALUE_ERROR"]


async def test_null_stands_for_a_detail_of_from_ai_that_is_left_out(shop):
    await shop.deploy("""
        <startEvent id="start"/>
        <adHocSubProcess id="agent"><job id="tool" type="tool"><zeebe:ioMapping>
            <zeebe:input source='=fromAi(toolCall.a, null, "number", null, {required: false})' target="a"/>
        </zeebe:ioMapping></job></adHocSubProcess>
        start -> agent
    """)
    [agent] = await (await shop.start()).elements("ACTIVE")

    [tool] = (await shop.query.variables(agent.key))["adHocSubProcessElements"]
    assert tool["parameters"] == [{"name": "toolCall.a", "type": "number", "options": {"required": False}}]


async def test_a_worker_gets_the_job_that_a_caller_leased_and_abandoned(shop):
    await shop.deploy('<startEvent id="start"/><job id="work" type="pack"/>\nstart -> work')
    running = await shop.start()
    leasing = asyncio.ensure_future(shop.engine.activate_jobs("pack", timeout=60))
    await asyncio.sleep(0)

    @shop.engine.worker("pack")  # its first look falls in the round that leases the job
    async def pack():
        pass

    assert len(await leasing) == 1
    await shop.advance(timedelta(seconds=61))
    assert await running.state() == "COMPLETED"


async def test_an_execution_listener_gets_the_headers_of_an_element_without_a_job(shop):
    extensions = """<zeebe:taskHeaders><zeebe:header key="k" value="v"/></zeebe:taskHeaders>
        <zeebe:executionListeners><zeebe:executionListener eventType="start" type="audit"/>
        </zeebe:executionListeners>"""
    await shop.deploy(f'{extensions}<startEvent id="start"/><task id="work">{extensions}</task>\nstart -> work')
    running = await shop.start()

    for element_id in ("p", "work"):
        assert [(job.element_id, job.headers) for job in await running.jobs()] == [(element_id, {"k": "v"})]
        await running.complete("audit")


def timer(tag, expression, event="intermediateCatchEvent"):
    wait = f'<{event} id="wait"><timerEventDefinition><{tag}>={expression}</{tag}></timerEventDefinition></{event}>'
    return wait if event == "startEvent" else f'<startEvent id="start"/>{wait}\nstart -> wait'


@pytest.mark.parametrize(
    ("tag", "expression", "delay"),
    [
        ("timeDuration", 'duration("PT1.5S")', timedelta(seconds=1.5)),
        ("timeDuration", 'duration("PT1S") / 3', timedelta(milliseconds=334)),
        ("timeDuration", 'duration("P400DT0.25S")', timedelta(days=400, seconds=0.25)),
        ("timeDuration", 'duration("P1M")', timedelta(days=31)),
        ("timeDate", 'date and time("2030-01-01T02:00:00")', timedelta(hours=2)),
        ("timeDate", 'date and time("2030-01-01T02:00:00@Europe/Berlin")', timedelta(hours=1)),
        ("timeDate", '"2030-01-01T02:00:00+01:00"', timedelta(hours=1)),
    ],
)
async def test_a_timer_takes_the_exact_value_of_its_expression(shop, tag, expression, delay):
    await shop.deploy(timer(tag, expression))
    await shop.start()

    assert [each.due_at for each in await shop.query.timers()] == [shop.clock.now() + delay]


async def test_a_date_given_as_text_needs_an_offset(shop):
    with pytest.raises(Rejected, match="offset"):
        await shop.deploy(timer("timeDate", '"2030-01-01T02:00:00"', "startEvent"))
    await shop.deploy(timer("timeDate", "due"))

    [incident] = await (await shop.start({"due": "2030-01-01T02:00:00"})).incidents()

    assert incident.error_type == "EXTRACT_VALUE_ERROR"
    assert "offset" in incident.message


async def test_a_step_that_needs_more_look_ups_than_the_budget_has_steps_is_still_taken(shop, monkeypatch):
    signal = '<signal id="s" name="go"/>'
    event = '<signalEventDefinition signalRef="s"/>'
    waits = f'<startEvent id="a"/><intermediateCatchEvent id="b">{event}</intermediateCatchEvent>\na -> b'
    throws = f'<startEvent id="c"/><endEvent id="d">{event}</endEvent>\nc -> d'
    await shop.deploy(signal + process(waits) + process(throws, "thrower"))
    waiting = await shop.start()
    await shop.restart()
    monkeypatch.setattr("flowlane.core.context.STEP_BUDGET", 1)

    await shop.start(process_id="thrower")
    await shop.engine.settle()

    assert await waiting.state() == "COMPLETED"
