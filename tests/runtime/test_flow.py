"""One case for each way in which a model moves. Each also runs with a restart before every command."""

from datetime import timedelta

import pytest

from flowlane import Rejected
from tests.models import process
from tests.scenario import Scenario

pytestmark = pytest.mark.anyio

START = '<startEvent id="start"/>'


class Restarting(Scenario):
    async def before_command(self):
        await self.restart()


@pytest.fixture(params=[Scenario, Restarting], ids=["cached", "restarted"])
async def shop(request, database, clock):
    async with request.param(database, clock) as scenario:
        yield scenario


def jobs(*ids):
    return "".join(f'<job id="{id}" type="{id}"/>' for id in ids)


def timer(text):
    kind = "timeCycle" if text.startswith("R") else "timeDuration"
    return f"<timerEventDefinition><{kind}>{text}</{kind}></timerEventDefinition>"


async def started(shop, body, variables=None, definitions=""):
    await shop.deploy(definitions + process(f"{START}\n{body}"))
    return await shop.start(variables)


async def test_a_timer_fires_when_due_and_not_before(shop):
    order = await started(
        shop, f'<intermediateCatchEvent id="wait">{timer("P1M")}</intermediateCatchEvent>\nstart -> wait'
    )
    await shop.advance(timedelta(days=31, milliseconds=-1))
    assert await order.active() == ["wait"]
    await shop.advance(0.001)
    assert await order.state() == "COMPLETED"


async def test_a_cycle_reminds_until_a_deadline_interrupts(shop):
    order = await started(
        shop,
        f"""{jobs("work", "remind")}
        <boundaryEvent id="daily" attachedToRef="work" cancelActivity="false">{timer("R2/P1D")}</boundaryEvent>
        <boundaryEvent id="deadline" attachedToRef="work">{timer("P4D")}</boundaryEvent>
        start -> work
        daily -> remind
    """,
    )
    for _ in range(4):
        await shop.advance(timedelta(days=1))
    assert (await order.open_jobs(), await order.terminated()) == (["remind", "remind"], ["work"])


async def test_a_start_timer_belongs_to_the_latest_version(shop):
    for cycle in ("R/PT1H", "R/PT2H"):
        await shop.deploy(f'<startEvent id="start">{timer(cycle)}</startEvent>')
    for _ in range(4):
        await shop.advance(3600)
    assert [each.version for each in await shop.query.instances()] == [2, 2]


async def test_an_exclusive_gateway_takes_the_first_true_flow_and_stops_at_null(shop):
    broken = await started(
        shop,
        f"""{jobs("big", "bigger", "other")} <exclusiveGateway id="size" default="size_other"/>
        start -> size -> other
        size -> big if =n > 1
        size -> bigger if =n > 2
    """,
    )
    assert [await (await shop.start({"n": n})).open_jobs() for n in (0, 3)] == [["other"], ["big"]]
    [incident] = await broken.incidents()
    await shop.engine.set_variables(broken.key, {"n": 2})
    await shop.before_command()
    await shop.engine.resolve_incident(incident.key)
    assert (incident.error_type, await broken.open_jobs()) == ("EXTRACT_VALUE_ERROR", ["big"])


async def test_a_parallel_join_needs_a_token_on_each_flow(shop):
    order = await started(
        shop,
        f"""{jobs("a", "b", "after")} <task id="again"/> <parallelGateway id="join"/>
        start -> a -> join -> after
        start -> again -> a
        start -> b -> join
    """,
    )
    await order.complete("a")
    await order.complete("a")
    assert await order.open_jobs() == ["b"]
    await order.complete("b")
    assert await order.open_jobs() == ["after"]


async def test_an_inclusive_join_stops_waiting_for_a_path_that_went_elsewhere(shop):
    order = await started(
        shop,
        f"""{jobs("a", "b", "c", "after")}
        <inclusiveGateway id="split"/> <inclusiveGateway id="join"/>
        <boundaryEvent id="late" attachedToRef="b">{timer("PT1M")}</boundaryEvent>
        start -> split
        split -> a if =true
        split -> b if =true
        split -> c if =false
        a -> join -> after
        b -> join
        c -> join
    """,
    )
    await order.complete("a")
    assert await order.open_jobs() == ["b"]
    await shop.advance(60)
    assert await order.open_jobs() == ["after"]


async def test_the_first_event_behind_a_gateway_wins_and_a_signal_reaches_all(shop):
    early = await started(
        shop,
        f"""<eventBasedGateway id="race"/>
        <intermediateCatchEvent id="late">{timer("PT1M")}</intermediateCatchEvent>
        <intermediateCatchEvent id="told"><signalEventDefinition signalRef="go"/></intermediateCatchEvent>
        start -> race -> late
        race -> told
    """,
        definitions='<signal id="go" name="go"/>',
    )
    await shop.advance(60)
    others = [await shop.start(), await shop.start()]
    await shop.before_command()
    broadcast = await shop.engine.broadcast_signal("go", {"n": 1})
    assert broadcast.instance_keys == [each.key for each in others]
    assert [(await each.completed())[-1] for each in (early, *others)] == ["late", "told", "told"]
    assert (await others[1].variables(), await shop.query.timers()) == ({"n": 1}, [])


async def test_a_condition_starts_an_event_sub_process_that_replaces_the_rest(shop):
    order = await started(
        shop,
        f"""{jobs("work")}
        <subProcess id="rescue" triggeredByEvent="true">{jobs("cool")}
            <startEvent id="hot">
                <conditionalEventDefinition><condition>=heat > 90</condition></conditionalEventDefinition>
            </startEvent>
            hot -> cool
        </subProcess>
        start -> work
    """,
    )
    for heat, open_job in ((90, "work"), (91, "cool")):
        await shop.before_command()
        await shop.engine.set_variables(order.key, {"heat": heat})
        assert await order.open_jobs() == [open_job]
    await order.complete("cool")
    assert await order.state() == "COMPLETED"


async def test_a_terminate_event_ends_its_own_scope_only(shop):
    order = await started(
        shop,
        f"""{jobs("after")}
        <subProcess id="sub"><startEvent id="in"/> {jobs("fast", "slow")}
            <endEvent id="stop"><terminateEventDefinition/></endEvent>
            in -> fast -> stop
            in -> slow
        </subProcess>
        start -> sub -> after
    """,
    )
    await order.complete("fast")
    assert (await order.open_jobs(), await order.terminated()) == (["after"], ["slow"])


def loop(sequential="false", condition="=false"):
    return f"""
        <job id="each" type="each"><multiInstanceLoopCharacteristics isSequential="{sequential}">
            <zeebe:loopCharacteristics inputCollection="=ns" inputElement="n"
                outputCollection="out" outputElement="=r"/>
            <completionCondition>{condition}</completionCondition>
        </multiInstanceLoopCharacteristics></job>
        start -> each
    """


async def test_a_parallel_loop_keeps_its_results_in_order_and_can_end_early(shop):
    order = await started(shop, loop(condition="=numberOfCompletedInstances = 2"), {"ns": [1, 2, 3]})
    first, _, third = await shop.engine.activate_jobs("each")
    for job in (third, first):
        await shop.before_command()
        await shop.engine.complete_job(job.key, {"r": job.variables["n"] * 10})
    assert await shop.engine.result(order.key) == {"ns": [1, 2, 3], "out": [10, None, 30]}


@pytest.mark.parametrize("ns", [[], [1, 2]])
async def test_a_sequential_loop_runs_one_at_a_time(shop, ns):
    order = await started(shop, loop(sequential="true"), {"ns": ns})
    for n in ns:
        assert await order.open_jobs() == ["each"]
        await order.complete("each", {"r": -n})
    assert (await shop.engine.result(order.key))["out"] == [-n for n in ns]


CALLS = """
    <callActivity id="call"><zeebe:calledElement processId="child"/></callActivity>
    <boundaryEvent id="any" attachedToRef="call"><errorEventDefinition/></boundaryEvent>
    <boundaryEvent id="exact" attachedToRef="call"><errorEventDefinition errorRef="e"/></boundaryEvent>
    start -> call
"""
CHILD = '<error id="e" errorCode="E"/>' + process(f'<startEvent id="in"/> {jobs("work")}\nin -> work', "child")


async def test_a_called_process_takes_and_returns_variables(shop):
    order = await started(shop, CALLS, {"a": 1}, CHILD)
    [job] = await shop.engine.activate_jobs("work")
    await shop.before_command()
    with pytest.raises(Rejected) as raised:
        await shop.engine.cancel(job.instance_key)
    await shop.engine.complete_job(job.key, {"b": job.variables["a"] + 1})
    assert (raised.value.code, await shop.engine.result(order.key)) == ("INVALID_STATE", {"a": 1, "b": 2})


@pytest.mark.parametrize(("code", "catcher"), [("E", "exact"), ("F", "any")])
async def test_an_error_climbs_out_of_a_called_process(shop, code, catcher):
    order = await started(shop, CALLS, definitions=CHILD)
    [job] = await shop.query.jobs()
    await shop.before_command()
    await shop.engine.throw_error(job.key, code)
    assert await order.completed() == ["start", catcher]
    assert (await shop.query.instance(job.instance_key)).state == "TERMINATED"


async def test_an_error_from_an_event_sub_process_reaches_the_boundary_of_its_scope(shop):
    order = await started(
        shop,
        f"""
        <subProcess id="sub"><startEvent id="in"/> {jobs("work")}
            <subProcess id="rescue" triggeredByEvent="true">
                <startEvent id="late">{timer("PT1M")}</startEvent>
                <endEvent id="give-up"><errorEventDefinition errorRef="e"/></endEvent>
                late -> give-up
            </subProcess>
            in -> work
        </subProcess>
        <boundaryEvent id="caught" attachedToRef="sub"><errorEventDefinition/></boundaryEvent>
        start -> sub
    """,
        definitions='<error id="e" errorCode="E"/>',
    )
    await shop.advance(60)
    assert ((await order.completed())[-1], await order.state()) == ("caught", "COMPLETED")


async def test_an_escalation_can_leave_its_path_running_through_a_link(shop):
    order = await started(
        shop,
        f"""{jobs("inform")}
        <subProcess id="sub"><startEvent id="in"/> {jobs("go-on")}
            <intermediateThrowEvent id="raise"><escalationEventDefinition escalationRef="e"/></intermediateThrowEvent>
            <intermediateThrowEvent id="jump"><linkEventDefinition name="on"/></intermediateThrowEvent>
            <intermediateCatchEvent id="land"><linkEventDefinition name="on"/></intermediateCatchEvent>
            in -> raise -> jump
            land -> go-on
        </subProcess>
        <boundaryEvent id="heard" attachedToRef="sub" cancelActivity="false">
            <escalationEventDefinition/>
        </boundaryEvent>
        start -> sub
        heard -> inform
    """,
        definitions='<escalation id="e" escalationCode="E"/>',
    )
    assert sorted(await order.open_jobs()) == ["go-on", "inform"]


async def test_compensation_undoes_what_completed_and_waits_for_that(shop):
    undoable = "".join(
        f"""{jobs(id)} <job id="undo-{id}" type="undo-{id}" isForCompensation="true"/>
        <boundaryEvent id="on-{id}" attachedToRef="{id}"><compensateEventDefinition/></boundaryEvent>
        <association id="to-{id}" sourceRef="on-{id}" targetRef="undo-{id}"/>"""
        for id in "ab"
    )
    order = await started(
        shop,
        f"""{undoable} {jobs("after")}
        <intermediateThrowEvent id="undo"><compensateEventDefinition/></intermediateThrowEvent>
        <boundaryEvent id="late" attachedToRef="b">{timer("PT1M")}</boundaryEvent>
        start -> a -> b
        late -> undo -> after
    """,
    )
    await order.complete("a")
    await shop.advance(60)
    assert await order.open_jobs() == ["undo-a"]
    await order.complete("undo-a")
    assert await order.open_jobs() == ["after"]


async def test_an_ad_hoc_sub_process_runs_the_chosen_elements(shop):
    order = await started(
        shop,
        f"""
        <adHocSubProcess id="any"><zeebe:adHoc activeElementsCollection="=chosen"/>
            {jobs("a", "b", "c")}
        </adHocSubProcess>
        start -> any
    """,
        {"chosen": ["a", "c"]},
    )
    await order.complete("c")
    assert await order.open_jobs() == ["a"]
    await order.complete("a")
    assert await order.state() == "COMPLETED"


async def test_listeners_surround_a_user_task_that_only_its_assignee_completes(shop):
    order = await started(
        shop,
        """
        <userTask id="review"><zeebe:userTask/>
            <zeebe:executionListeners>
                <zeebe:executionListener eventType="start" type="pick"/>
            </zeebe:executionListeners>
            <zeebe:taskListeners><zeebe:taskListener eventType="completing" type="audit"/></zeebe:taskListeners>
            <zeebe:assignmentDefinition assignee="=picked"/>
        </userTask>
        start -> review
    """,
    )
    await order.complete("pick", {"picked": "ann"})
    [task] = await shop.query.user_tasks(assignee="ann")
    for call in (shop.engine.claim_user_task, shop.engine.complete_user_task):
        with pytest.raises(Rejected):
            await call(task.key, user="bob")
    await shop.engine.complete_user_task(task.key, {"ok": True}, user="ann")
    assert await order.variables() == {}
    await order.complete("audit")
    assert await shop.engine.result(order.key) == {"ok": True}


async def test_a_listeners_own_headers_override_those_of_its_element(shop):
    await shop.deploy("""
        <startEvent id="start"/>
        <job id="task" type="work">
            <zeebe:taskHeaders>
                <zeebe:header key="a" value="task"/><zeebe:header key="b" value="task"/>
            </zeebe:taskHeaders>
            <zeebe:executionListeners><zeebe:executionListener eventType="start" type="listen">
                <zeebe:taskHeaders><zeebe:header key="b" value="listener"/></zeebe:taskHeaders>
            </zeebe:executionListener></zeebe:executionListeners>
        </job>
        start -> task
    """)
    [job] = await (await shop.start()).jobs()
    assert job.headers == {"a": "task", "b": "listener"}
