import asyncio
from datetime import timedelta

import pytest

from flowlane import Limits, Rejected
from tests.models import process
from tests.runtime.repair.parts import ON_MESSAGE, START, boundary, jobs, loop, refusal, timer, with_message
from tests.scenario import Running

pytestmark = pytest.mark.anyio

HOUR = timedelta(hours=1)


def one(element, more=""):
    """The element has the id `a`."""
    return f"{START}{element}{more}\nstart -> a"


def in_sub(inside, extra="", id="a"):
    return f'<subProcess id="{id}">{extra}<startEvent id="s"/>{jobs(inside)}\ns -> {inside}\n</subProcess>'


A = one(jobs("a"))
USER_TASK = '<userTask id="a"><zeebe:userTask/><zeebe:assignmentDefinition assignee="ann"/></userTask>'


async def started(shop, model, variables=None, **options):
    await shop.deploy(model)
    return await shop.start(variables, **options)


async def test_a_job_and_its_incident_are_kept_and_relabelled(shop, migrate):
    order = await started(shop, A, {"x": 1}, terminate_after="a")
    [job] = await order.jobs()
    await shop.engine.fail_job(job.key, retries=0)
    plan = await migrate(order, f"{START}{jobs('b', 'c')}\nstart -> b -> c", version=2, mapping={"a": "b"})
    assert (plan.from_version, plan.version, plan.pairs) == (1, 2, {"a": "b"})
    [kept], [incident] = await order.jobs(), await order.incidents()
    assert (kept.key, kept.type, kept.element_id, incident.element_id) == (job.key, "a", "b", "b")
    assert ((await shop.query.instance(order.key)).version, await order.variables()) == (2, {"x": 1})
    assert [event.data["mapping"] for event in await order.history("INSTANCE.MIGRATED")] == [{"a": "b"}]
    await shop.engine.resolve_incident(incident.key, retries=1)
    await order.complete("a")
    assert await order.state() == "TERMINATED"


async def test_an_incident_is_resolved_on_the_mended_model(shop, migrate):
    order = await started(shop, one('<job id="a" type="=missing"/>'))
    await migrate(order, A)
    await shop.engine.resolve_incident((await order.incidents())[0].key)
    assert await order.open_jobs() == ["a"]


async def test_a_dry_run_gives_the_plan_and_changes_nothing(shop, migrate):
    order = await started(shop, one(jobs("a"), boundary("old", "a", timer("PT1H"))))
    before = await order.history()
    plan = await migrate(order, one(jobs("a"), boundary("new", "a", timer("PT2H"))), dry_run=True)
    assert await order.history() == before
    assert [(each.element_id, each.due_at - shop.clock.now()) for each in plan.closed + plan.opened] == [
        ("old", HOUR),
        ("new", 2 * HOUR),
    ]
    assert await shop.engine.migrate(order.key) == plan
    assert [each.element_id for each in await shop.query.timers(instance_key=order.key)] == ["new"]


async def test_an_expected_plan_outlasts_the_clock_but_not_a_step(shop, migrate):
    model = one(jobs("a", "b"), "\na -> b\n")
    order = await started(shop, model)
    plan = await migrate(order, f"{model}\n{boundary('new', 'b', timer('PT2H'))}", dry_run=True)
    await shop.engine.complete_job((await shop.query.jobs())[0].key)
    with pytest.raises(Rejected, match="no longer the expected one"):
        await shop.engine.migrate(order.key, expecting=plan)
    with pytest.raises(Rejected, match="must be the MigrationPlan"):
        await shop.engine.migrate(order.key, expecting={"a": "a"})

    plan = await shop.engine.migrate(order.key, dry_run=True)
    await shop.advance(HOUR)
    assert (await shop.engine.migrate(order.key, expecting=plan)).from_version == 1
    with pytest.raises(Rejected, match="no longer the expected one"):
        await shop.engine.migrate(order.key, expecting=plan)


@pytest.mark.parametrize(("mapping", "hours"), [({"old": "new"}, 1), ({"old": None}, 5)])
async def test_a_paired_timer_keeps_its_due_time(shop, migrate, mapping, hours):
    order = await started(shop, one(jobs("a"), boundary("old", "a", timer("PT1H"))))
    await migrate(order, one(jobs("a", "b"), boundary("new", "a", timer("PT5H")) + "\nnew -> b"), mapping=mapping)
    await shop.advance(hours * HOUR - timedelta(seconds=1))
    assert await order.active() == ["a"]
    await shop.advance(timedelta(seconds=1))
    assert await order.active() == ["b"]


async def test_a_timer_that_has_fired_is_not_set_again(shop, migrate):
    model = one(jobs("a"), boundary("remind", "a", timer("PT1H"), interrupting=False))
    order = await started(shop, model)
    await shop.advance(HOUR)
    assert (await migrate(order, model + jobs("b"))).opened == []


async def test_a_subscription_keeps_its_key_in_another_process(shop, migrate):
    model = one(jobs("a"), boundary("paid", "a", ON_MESSAGE))
    order = await started(shop, with_message(model), {"order": "A"})
    stays = await shop.start({"order": "A"})
    await shop.engine.set_variables(order.key, {"order": "B"})
    await migrate(order, with_message(model, "q"), process_id="q")
    assert (await shop.engine.publish_message("paid", "A")).instance_keys == [order.key, stays.key]


async def test_a_new_subscription_takes_a_buffered_message(shop, migrate):
    order = await started(shop, A)
    target = with_message(one(jobs("a"), boundary("paid", "a", ON_MESSAGE)))
    assert "correlation key" in await refusal(order, migrate(order, target), "INVALID_STATE")
    await shop.engine.set_variables(order.key, {"order": "A"})
    await shop.engine.publish_message("paid", "A")
    await migrate(order, target)
    assert await order.completed() == ["start", "paid"]


async def test_a_kept_condition_watches_the_variables_of_its_new_expression(shop, migrate):
    def model(name):
        condition = f"<conditionalEventDefinition><condition>={name}</condition></conditionalEventDefinition>"
        return one(jobs("a"), boundary("when", "a", condition))

    order = await started(shop, model("x"))
    await migrate(order, model("y"))
    await shop.engine.set_variables(order.key, {"x": True})
    assert await order.state() == "ACTIVE"
    await shop.engine.set_variables(order.key, {"y": True})
    assert await order.state() == "COMPLETED"


TIMED = one(jobs("a", "b"), boundary("e", "a", timer("PT1H")))


@pytest.mark.parametrize(
    ("source", "target", "said"),
    [
        (A, START + jobs("b"), "has no pair"),
        (A, one(USER_TASK), "service task 'a' cannot become the user task"),
        (A, START + in_sub("a", id="sub"), "cannot change its scope"),
        (one(in_sub("x", loop())), one(in_sub("x", loop(True))), "parallel and a sequential"),
        (one(in_sub("x", loop())), one(in_sub("x")), "cannot become the sub-process"),
        (one(in_sub("x", loop())), one(in_sub("x", loop(output="all"))), "collect its results in 'all'"),
        (one(USER_TASK), one('<userTask id="a"/>'), "job-based"),
        (TIMED, one(jobs("a"), boundary("e", "a", ON_MESSAGE)), "another kind of event"),
        (TIMED, one(jobs("a", "b"), boundary("e", "b", timer("PT1H"))), "does not belong to 'a'"),
        (one(jobs("a"), boundary("e", "a", timer("R/PT1H", "timeCycle"), False)), TIMED, "is no cycle"),
        (
            one(jobs("a"), boundary("e", "a", ON_MESSAGE)),
            one(jobs("a"), boundary("f", "a", ON_MESSAGE)),
            "already waits",
        ),
    ],
)
async def test_what_cannot_be_carried_over_is_refused(shop, source, target, said):
    order = await started(shop, with_message(source), {"order": "A"})
    await shop.deploy(with_message(target))
    assert said in await refusal(order, shop.engine.migrate(order.key), "INVALID_STATE")
    assert (await shop.query.instance(order.key)).version == 1


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"version": 9}, "NOT_FOUND"),
        ({"process_id": "q"}, "NOT_FOUND"),
        ({"definition_key": 10**9}, "NOT_FOUND"),
        ({"definition_key": 1, "version": 1}, "INVALID_ARGUMENT"),
        ({"mapping": {"a": "nope"}}, "INVALID_ARGUMENT"),
        ({"mapping": {"nope": "a"}}, "INVALID_ARGUMENT"),
        ({"mapping": [("a", "a"), ("a", "a")]}, "INVALID_ARGUMENT"),
        ({"mapping": "a=b"}, "INVALID_ARGUMENT"),
        ({"pair_equal_ids": False}, "INVALID_STATE"),
    ],
)
async def test_a_bad_request_is_refused(shop, options, code):
    order = await started(shop, A)
    await refusal(order, shop.engine.migrate(order.key, **options), code)


async def test_a_refusal_lists_every_fault_and_an_ended_instance_is_not_found(shop):
    order = await started(shop, START + jobs("a", "b"), start_at=["a", "b"])
    await shop.deploy(START)
    assert (await refusal(order, shop.engine.migrate(order.key), "INVALID_STATE")).count("has no pair") == 2
    await shop.engine.cancel(order.key)
    await refusal(order, shop.engine.migrate(order.key), "NOT_FOUND")


async def test_a_loop_goes_on_under_its_new_name(shop, migrate):
    order = await started(shop, one(in_sub("x", loop(True, "all"))))
    await migrate(order, START + in_sub("y", loop(True, "all"), "b"), mapping={"a": "b", "x": "y"})
    assert await order.active() == ["b", "b", "y"]
    await order.complete("x")
    await order.complete("y")
    assert await order.variables() == {"all": [1, 2]}


async def test_an_ad_hoc_sub_process_takes_its_inner_instances_along(shop, migrate):
    def model(id):
        return f'{START}<adHocSubProcess id="{id}">{jobs("x")}</adHocSubProcess>'

    order = await started(shop, model("a"), start_at="x")
    await migrate(order, model("b"), mapping={"a": "b"})
    await order.complete("x")
    assert await order.completed() == ["b", "b#innerInstance", "x"]


async def test_a_job_becomes_a_user_task_which_is_then_kept(shop, migrate):
    order = await started(shop, one('<userTask id="a"/>'))
    await migrate(order, one(USER_TASK))
    [task] = await shop.query.user_tasks()
    assert (task.assignee, await order.jobs()) == ("ann", [])
    await migrate(order, START + '<userTask id="b" name="B"><zeebe:userTask/></userTask>', mapping={"a": "b"})
    [kept] = await shop.query.user_tasks()
    assert (kept.key, kept.element_id, kept.name, kept.assignee) == (task.key, "b", "B", "ann")
    await shop.engine.complete_user_task(task.key)
    assert await order.state() == "COMPLETED"


def joining(join, *branches):
    flows = "".join(f"\n{branch} -> {join}" for branch in branches)
    return f'{START}{jobs("a", "b", "c", "end")}<parallelGateway id="{join}"/>{flows}\n{join} -> end'


async def test_tokens_at_a_join_need_their_flows_and_are_kept(shop, migrate):
    order = await started(shop, joining("j", "a", "b"), start_at=["a", "b"])
    await order.complete("a")
    assert "at least its 2" in await refusal(order, migrate(order, joining("j", "a")), "INVALID_STATE")
    assert "flow 'a_j'" in await refusal(order, migrate(order, joining("j", "b", "c")), "INVALID_STATE")
    assert (await migrate(order, joining("k", "a", "b"), mapping={"j": "k"})).pairs["a_j"] == "a_k"
    await order.complete("b")
    assert await order.active() == ["end"]


def undoing(**events):
    covered = "".join(
        f"{boundary(event, task, '<compensateEventDefinition/>')}"
        f'<job id="undo-{task}" type="undo-{task}" isForCompensation="true"/>'
        f'<association id="to-{event}" sourceRef="{event}" targetRef="undo-{task}"/>'
        for event, task in events.items()
    )
    throw = '<intermediateThrowEvent id="undo"><compensateEventDefinition/></intermediateThrowEvent>'
    return f"{START}{jobs('a', 'b', 'c', 'd', 'wait')}{throw}{covered}\nstart -> a -> b -> c -> wait -> undo"


async def test_only_paired_compensation_events_cover_what_has_completed(shop, migrate):
    order = await started(shop, undoing(moved="a", dropped="b"))
    for task in "abc":
        await order.complete(task)
    plan = await migrate(order, undoing(moved="d", new="c"))
    assert [(each.kind, each.element_id) for each in plan.closed] == [("COMPENSATION", "dropped")]
    await order.complete("wait")
    assert await order.open_jobs() == ["undo-d"]


async def test_a_boundary_event_that_waits_for_a_listener_follows_its_pair(shop, migrate):
    def model(event):
        listener = '<zeebe:taskListeners><zeebe:taskListener eventType="canceling" type="tell"/></zeebe:taskListeners>'
        return one(f'<userTask id="a"><zeebe:userTask/>{listener}</userTask>', boundary(event, "a", timer("PT1H")))

    order = await started(shop, model("old"))
    await shop.advance(HOUR)
    assert "about to be activated" in await refusal(order, migrate(order, model("new")), "INVALID_STATE")
    await migrate(order, model("new"), mapping={"old": "new"})
    await order.complete("tell")
    assert await order.completed() == ["start", "new"]


async def test_a_caller_and_the_instance_it_called_migrate_apart(shop, migrate):
    def models(task):
        call = '<callActivity id="a"><zeebe:calledElement processId="q"/></callActivity>'
        return process(one(call)) + process(f'<startEvent id="s"/>{jobs(task)}\ns -> {task}', "q")

    order = await started(shop, models("x"))
    child = Running(shop, (await shop.query.instances(process_id="q"))[0].key)
    await migrate(order, models("y"))
    assert [each.version for each in await shop.query.instances()] == [2, 1]
    await migrate(child, models("y"), mapping={"x": "y"})
    await child.complete("x")
    assert await order.state() == "COMPLETED"


async def test_a_business_id_moves_along_unless_it_is_taken(shop, migrate):
    order = await started(shop, A, business_id="B-1")
    await migrate(order, process(A, "q"), process_id="q")
    assert (await shop.engine.start("q", business_id="B-1")).key == order.key
    other = await shop.start(business_id="B-1")
    assert "business id" in await refusal(other, shop.engine.migrate(other.key, process_id="q"), "INVALID_STATE")


async def test_a_start_key_moves_along_and_frees_the_old_one(shop, migrate):
    model = f'<startEvent id="start">{ON_MESSAGE}</startEvent>{jobs("a")}\nstart -> a'
    await shop.deploy(with_message(model))
    order = Running(shop, (await shop.engine.publish_message("paid", "A")).instance_keys[0])
    await shop.engine.publish_message("paid", "A")
    await migrate(order, with_message(model, "q"), process_id="q")
    [successor] = await shop.query.instances(process_id="p")
    assert (await shop.engine.publish_message("paid", "A")).instance_keys == []
    assert "correlation key" in await refusal(
        order, shop.engine.migrate(successor.key, process_id="q"), "INVALID_STATE"
    )


async def test_an_endless_loop_is_mended_while_it_runs(shop):
    def model(condition):
        return f"""{START}{jobs("out")}<exclusiveGateway id="g" default="g_out"/>
            <intermediateThrowEvent id="jump"><linkEventDefinition name="l"/></intermediateThrowEvent>
            <intermediateCatchEvent id="land"><linkEventDefinition name="l"/></intermediateCatchEvent>
            start -> g -> out
            land -> g
            g -> jump if ={condition}
        """

    await shop.restart(limits=Limits(steps_without_wait=10**9))
    await shop.deploy(model("true"))
    await shop.deploy(model("false"))
    order = await shop.start(version=1)
    await shop.engine.migrate(order.key)
    await shop.restart()
    await shop.engine.settle()
    assert await order.open_jobs() == ["out"]


async def test_a_start_in_the_same_round_finds_the_migrated_business_id(shop):
    order = await started(shop, A, business_id="B-1")
    await shop.deploy(process(A, "q"))
    _, second = await asyncio.gather(
        shop.engine.migrate(order.key, process_id="q"), shop.engine.start("q", business_id="B-1")
    )
    assert (second.key, second.created) == (order.key, False)
