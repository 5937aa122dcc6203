"""User tasks without `zeebe:userTask` are jobs, and can be worked on as tasks too."""

import pytest

from flowlane import Rejected

pytestmark = pytest.mark.anyio

JOB_TYPE = "io.camunda.zeebe:userTask"
OLDER = """<startEvent id="s"/><userTask id="u" name="Check">
    <zeebe:assignmentDefinition assignee="ann" candidateGroups="sales,audit"/>
    <zeebe:taskSchedule dueDate="2030-02-01T00:00:00Z"/></userTask>\ns -> u"""


async def only_task(shop):
    [task] = (await shop.query.search("tasks")).items
    return task


async def test_an_assignment_outlasts_a_restart_and_leaves_the_headers_alone(shop):
    await shop.deploy(OLDER)
    running = await shop.start()
    [job], task = await running.jobs(), await only_task(shop)
    assert (task["key"], task["name"], task["assignee"], task["due_date"].month) == (job.key, "Check", "ann", 2)
    assert (await shop.query.candidate_groups(), await shop.query.user_tasks()) == (["audit", "sales"], [])
    with pytest.raises(Rejected, match="ann"):
        await shop.engine.claim_user_task(job.key, "ben")
    await shop.engine.assign_user_task(job.key, "ben", replacing="ann")
    await shop.restart()

    assert ((await only_task(shop))["assignee"], (await running.jobs())[0].headers) == ("ben", job.headers)
    with pytest.raises(Rejected, match="ben"):
        await shop.engine.complete_user_task(job.key, user="ann")
    await shop.engine.complete_user_task(job.key, {"ok": True}, user="ben")
    task = await only_task(shop)
    assert (task["state"], task["closed_by"], await running.variables()) == ("COMPLETED", "ben", {"ok": True})


@pytest.mark.parametrize(("ending", "state"), [("worker", "COMPLETED"), ("cancel", "CANCELED")])
async def test_it_closes_with_its_job_and_goes_with_its_instance(shop, ending, state):
    await shop.deploy(OLDER)
    running = await shop.start()
    [job] = await shop.engine.activate_jobs(JOB_TYPE)
    await (shop.engine.complete_job(job.key) if ending == "worker" else shop.engine.cancel(running.key))
    task = await only_task(shop)
    assert (task["state"], task["is_open"]) == (state, False)
    await shop.engine.delete_instance(running.key)
    assert (await shop.query.search("tasks")).total == 0


async def test_a_write_that_expects_another_value_is_refused(shop):
    await shop.deploy(OLDER)
    running = await shop.start({"amount": 90})
    key = (await only_task(shop))["key"]
    for refused in (
        shop.engine.set_variables(running.key, {"amount": 1}, expecting={"amount": 900}),
        shop.engine.complete_user_task(key, {"amount": 1}, expecting={"amount": 900}),
        shop.engine.assign_user_task(key, "ben", replacing=None),
    ):
        with pytest.raises(Rejected) as refusal:
            await refused
        assert refusal.value.code == "INVALID_STATE"
    await shop.engine.complete_user_task(key, {"amount": 1}, expecting={"amount": 90, "absent": None})
    assert await running.variables() == {"amount": 1}
