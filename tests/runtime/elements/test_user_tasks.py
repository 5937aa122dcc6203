from datetime import UTC, datetime

import pytest

from flowlane import Rejected, TaskListenerResult

pytestmark = pytest.mark.anyio


async def open_task(shop, *listeners, assignment=""):
    """Each listener is written `event` or `event:type`."""
    entries = "".join(
        f'<zeebe:taskListener eventType="{each.split(":")[0]}" type="{each.split(":")[-1]}"/>' for each in listeners
    )
    await shop.deploy(f"""
        <startEvent id="start"/>
        <userTask id="review">
          <zeebe:userTask/><zeebe:assignmentDefinition {assignment}/>
          <zeebe:taskListeners>{entries}</zeebe:taskListeners>
        </userTask>
        start -> review
    """)
    claim = await shop.start()
    return claim, await the_task(shop)


async def the_task(shop):
    [task] = await shop.query.user_tasks()
    return task


async def code_of(call):
    with pytest.raises(Rejected) as caught:
        await call
    return caught.value.code


async def test_a_claim_respects_the_assignee_and_an_assignment_does_not(shop):
    claim, task = await open_task(shop)
    await shop.engine.claim_user_task(task.key, "ann")
    await shop.restart()
    assert await code_of(shop.engine.claim_user_task(task.key, "bob")) == "INVALID_STATE"
    assert await code_of(shop.engine.complete_user_task(task.key, user="bob")) == "INVALID_STATE"
    await shop.engine.assign_user_task(task.key, "bob")
    assert (await the_task(shop)).assignee == "bob"
    await shop.engine.assign_user_task(task.key, None)
    await shop.engine.complete_user_task(task.key, {"ok": True}, user="cy", action="approve")
    [event] = await claim.history("USER_TASK.COMPLETED")
    assert (event.data["user"], event.data["action"], await claim.variables()) == ("cy", "approve", {"ok": True})
    assert await code_of(shop.engine.claim_user_task(task.key, "ann")) == "NOT_FOUND"


async def test_an_update_changes_only_what_it_names(shop):
    _, task = await open_task(shop, assignment='candidateGroups="finance"')
    due = datetime(2031, 5, 1, tzinfo=UTC)
    await shop.engine.update_user_task(task.key, due_date=due, follow_up_date=due, priority=80)
    await shop.restart()
    await shop.engine.update_user_task(task.key, follow_up_date=None, candidate_users=["ann"])
    assert await code_of(shop.engine.update_user_task(task.key, priority=101)) == "INVALID_ARGUMENT"
    task = await the_task(shop)
    assert (task.due_date, task.follow_up_date, task.priority) == (due, None, 80)
    assert (task.candidate_users, task.candidate_groups) == (["ann"], ["finance"])


async def test_the_inbox_matches_whole_names_in_any_of_its_ways(shop):
    _, task = await open_task(shop, assignment='assignee="ann" candidateUsers="bob, cy" candidateGroups="a%b,finance"')
    inboxes = [
        ({"assignee": "ann"}, True),
        ({"assignee": "bob"}, False),
        ({"candidate_user": "cy"}, True),
        ({"candidate_user": "bo"}, False),
        ({"candidate_user": "finance"}, False),
        ({"candidate_groups": ["hr", "a%b"]}, True),
        ({"candidate_groups": "%"}, False),
        ({"candidate_groups": []}, False),
        ({"assignee": "dee", "candidate_user": "dee", "candidate_groups": ["finance"]}, True),
    ]
    for query, is_found in inboxes:
        assert await shop.query.user_tasks(**query) == ([task] if is_found else []), query


@pytest.mark.parametrize(
    ("event", "command"),
    [
        ("assigning", lambda engine, key: engine.claim_user_task(key, "ann")),
        ("updating", lambda engine, key: engine.update_user_task(key, priority=1)),
        ("completing", lambda engine, key: engine.complete_user_task(key, {"ok": True})),
    ],
)
async def test_a_denial_undoes_the_transition_and_earlier_corrections(shop, event, command):
    claim, task = await open_task(shop, f"{event}:first", f"{event}:second", f"{event}:third")
    await command(shop.engine, task.key)
    assert await code_of(command(shop.engine, task.key)) == "INVALID_STATE"
    await claim.complete("first", TaskListenerResult(corrections={"priority": 99}))
    await shop.restart()
    await claim.complete("second", TaskListenerResult(denied=True, reason="not yet"))
    assert (await the_task(shop), await claim.jobs(), await claim.variables()) == (task, [], {})
    assert [each.data["reason"] for each in await claim.history("USER_TASK.DENIED")] == ["not yet"]


async def test_corrections_are_seen_by_later_listeners_and_applied_at_the_end(shop):
    claim, task = await open_task(shop, "assigning:first", "assigning:second")
    await shop.engine.assign_user_task(task.key, "ann")
    await claim.complete("first", TaskListenerResult(corrections={"assignee": "deputy", "candidate_groups": ["hr"]}))
    await shop.restart()
    [job] = await shop.engine.activate_jobs("second")
    assert (job.listener_event, job.user_task.assignee, (await the_task(shop)).assignee) == (
        "assigning",
        "deputy",
        None,
    )
    await shop.engine.complete_job(job.key)
    task = await the_task(shop)
    assert (task.state, task.assignee, task.candidate_groups) == ("CREATED", "deputy", ["hr"])


async def test_results_that_a_listener_cannot_give_are_refused(shop):
    claim, _ = await open_task(shop, "creating", "assigning", assignment='assignee="ann"')
    for result in ({"x": 1}, TaskListenerResult(denied=True), TaskListenerResult(corrections={"assignee": "bob"})):
        assert await code_of(claim.complete("creating", result)) == "INVALID_ARGUMENT"
    await claim.complete("creating")
    for result in (
        TaskListenerResult(denied=True, corrections={"priority": 1}),
        TaskListenerResult(corrections={"colour": "red"}),
    ):
        assert await code_of(claim.complete("assigning", result)) == "INVALID_ARGUMENT"
    await claim.complete("assigning")
    assert (await the_task(shop)).assignee == "ann"


async def test_variables_set_on_the_task_wait_for_its_updating_listener(shop):
    claim, task = await open_task(shop, "updating")
    await shop.engine.set_variables(task.element_instance_key, {"note": "x"})
    await shop.restart()
    assert await claim.variables() == {}
    await claim.complete("updating")
    assert await claim.variables() == {"note": "x"}


async def test_a_completion_is_denied_if_what_it_expected_changes_while_its_listeners_run(shop):
    listener = '<zeebe:taskListeners><zeebe:taskListener eventType="completing" type="check"/></zeebe:taskListeners>'
    await shop.deploy(f'<startEvent id="s"/><userTask id="u"><zeebe:userTask/>{listener}</userTask>\ns -> u')
    running = await shop.start({"limit": 900})
    [task] = await shop.query.user_tasks()
    await shop.engine.complete_user_task(task.key, {"limit": 901}, expecting={"limit": 900})
    await shop.engine.set_variables(running.key, {"limit": 90})
    await shop.restart()
    await running.complete("check")
    [denial] = await running.history("USER_TASK.DENIED")
    assert ("'limit'" in denial.data["reason"], await running.variables()) == (True, {"limit": 90})
