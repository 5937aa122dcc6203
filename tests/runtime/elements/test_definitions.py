"""Versions, bindings and the start events that listen."""

import json
from datetime import timedelta

import pytest

from flowlane import Rejected, Resource
from tests.models import bpmn, process

pytestmark = pytest.mark.anyio


def model(body, process_id="p"):
    return Resource(f"{process_id}.bpmn", bpmn(process(body, process_id)))


def working(job_type, start="", process_id="p"):
    return model(f'<startEvent id="s">{start}</startEvent><job id="t" type="{job_type}"/>\ns -> t', process_id)


def when(condition):
    return f"<conditionalEventDefinition><condition>={condition}</condition></conditionalEventDefinition>"


def form(label, **more):
    return Resource("ask.form", json.dumps({"id": "ask", "components": [{"label": label}], **more}).encode())


def asking(binding=""):
    definition = f'<zeebe:formDefinition formId="ask" {binding}/>'
    return model(f'<startEvent id="s"/><userTask id="u"><zeebe:userTask/>{definition}</userTask>\ns -> u')


async def job_types(shop):
    return [job.type for job in await shop.query.jobs()]


async def test_conditions_start_the_latest_version_of_each_process_that_they_hold_for(shop):
    await shop.engine.deploy(working("old", when("heat > 0")))
    await shop.engine.deploy(working("hot", when("heat > 30")))
    [warm] = (await shop.engine.deploy(working("warm", when("heat > 20"), "q"))).processes
    await shop.restart()
    assert await shop.engine.evaluate_conditions({"heat": 10}) == []
    assert await shop.engine.evaluate_conditions({"rain": 99}) == []
    first, _ = await shop.engine.evaluate_conditions({"heat": 35})
    await shop.engine.evaluate_conditions({"heat": 35}, definition_key=warm.key)
    assert await job_types(shop) == ["hot", "warm", "warm"]
    assert await shop.query.variables(first.key) == {"heat": 35}


@pytest.mark.parametrize(
    ("binding", "version"), [("", 3), ('bindingType="deployment"', 1), ('bindingType="versionTag" versionTag="ok"', 2)]
)
async def test_the_binding_chooses_the_version_of_a_form(shop, binding, version):
    deployments = [(asking(binding), form("one")), (form("two", versionTag="ok"),), (form("three"),)]
    forms = [(await shop.engine.deploy(*files)).forms[0] for files in deployments]
    await shop.restart()
    await shop.start()
    [task] = await shop.query.user_tasks()
    assert (task.form_id, task.form_key) == ("ask", forms[version - 1].key)


async def test_a_missing_form_is_an_incident_until_it_is_deployed(shop):
    with pytest.raises(Rejected, match="ask"):
        await shop.engine.deploy(asking('bindingType="deployment"'))
    await shop.engine.deploy(asking())
    [incident] = await (await shop.start()).incidents()
    assert (incident.error_type, await shop.query.user_tasks()) == ("FORM_NOT_FOUND", [])
    [deployed] = (await shop.engine.deploy(form("one"))).forms
    await shop.engine.resolve_incident(incident.key)
    assert [task.form_key for task in await shop.query.user_tasks()] == [deployed.key]


async def test_reuse_keeps_an_old_file_from_rolling_the_model_back(shop):
    first = await shop.engine.deploy(working("a"), reuse=True)
    await shop.engine.deploy(working("b"), reuse=True)
    await shop.restart()
    again = await shop.engine.deploy(working("a"), reuse=True)
    assert (again.created, again.processes) == (False, first.processes)
    assert (await shop.engine.start("p")).version == 2
    assert (await shop.engine.deploy(working("a"))).processes[0].version == 3


async def test_a_deleted_version_runs_on_but_starts_nothing_and_keeps_its_number(shop):
    await shop.engine.deploy(working("a"))
    [second] = (await shop.engine.deploy(working("b"))).processes
    running = await shop.start()
    await shop.engine.delete_definition(second.key)
    await shop.restart()
    for call in (shop.engine.start("p", version=2), shop.engine.delete_definition(second.key)):
        with pytest.raises(Rejected) as caught:
            await call
        assert caught.value.code == "NOT_FOUND"
    assert (await shop.engine.start("p")).version == 1
    await running.complete("b")
    assert await running.state() == "COMPLETED"
    assert (await shop.engine.deploy(working("b"), reuse=True)).processes[0].version == 3


async def test_deleting_the_latest_version_hands_its_start_events_to_the_one_before(shop):
    hourly = "<timerEventDefinition><timeCycle>R/PT1H</timeCycle></timerEventDefinition>"
    await shop.engine.deploy(working("a", hourly))
    [second] = (await shop.engine.deploy(working("b", hourly))).processes
    await shop.engine.delete_definition(second.key)
    await shop.restart()
    await shop.advance(timedelta(hours=1))
    assert await job_types(shop) == ["a"]
