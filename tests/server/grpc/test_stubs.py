"""The calls and fields that pyzeebe has stubs for but does not use, and bad requests."""

import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from flowlane.server.grpc.schema import SERVICE_NAME, classes_of
from tests.server.grpc.clients import refused, with_job

pytestmark = pytest.mark.anyio


def two_jobs(first, second):
    jobs = "".join(f'<job id="{id}" type="{id}"/>' for id in (first, second))
    return f'<startEvent id="start"/>{jobs}\nstart -> {first} -> {second}'


def send(gateway, rpc, data):
    return gateway.channel.unary_unary(f"/{SERVICE_NAME}/{rpc}")(data)


async def test_an_incident_is_mended_and_resolved(gateway):
    await gateway.deploy("mend", with_job("mend"))
    key = await gateway.start("mend")
    [job] = await gateway.take("mend")
    await gateway.FailJob(jobKey=job.key, errorMessage="no address")
    [incident] = await gateway.find("incidents", processInstanceKey=key)
    assert incident["errorMessage"] == "no address"
    with refused("FAILED_PRECONDITION"):
        await gateway.ResolveIncident(incidentKey=int(incident["incidentKey"]))

    await gateway.SetVariables(elementInstanceKey=job.elementInstanceKey, variables='{"city": "Oslo"}')
    await gateway.SetVariables(elementInstanceKey=job.elementInstanceKey, variables='{"note": 1}', local=True)
    await gateway.UpdateJobRetries(jobKey=job.key, retries=2)
    await gateway.ResolveIncident(incidentKey=int(incident["incidentKey"]))
    [again] = await gateway.take("mend", fetchVariable=["note"])
    assert (again.key, again.retries, again.variables, again.customHeaders) == (job.key, 2, '{"note":1}', "{}")
    assert await gateway.variables(key) == {"city": "Oslo"}


async def test_a_back_off_holds_the_job_back(gateway):
    await gateway.deploy("later", with_job("later"))
    await gateway.start("later")
    [job] = await gateway.take("later")
    await gateway.FailJob(jobKey=job.key, retries=1, retryBackOff=600_000, variables='{"tried": true}')
    assert await gateway.take("later") == []
    assert await gateway.variables(job.elementInstanceKey) == {"tried": True}


async def test_starting_by_key_in_the_middle_and_modifying(gateway):
    definition = await gateway.deploy("skip", two_jobs("early", "late"))
    started = await gateway.CreateProcessInstance(
        processDefinitionKey=definition, startInstructions=[{"elementId": "late"}]
    )
    [late] = await gateway.take("late")
    variables = [{"variables": '{"root": 1}'}, {"variables": '{"own": 2}', "scopeId": "early"}]
    await gateway.ModifyProcessInstance(
        processInstanceKey=started.processInstanceKey,
        activateInstructions=[
            {"elementId": "early", "ancestorElementInstanceKey": -1, "variableInstructions": variables}
        ],
        terminateInstructions=[{"elementInstanceKey": late.elementInstanceKey}],
    )
    [early] = await gateway.take("early")
    assert await gateway.variables(early.elementInstanceKey) == {"own": 2}
    assert await gateway.variables(started.processInstanceKey) == {"root": 1}
    with refused("NOT_FOUND"):
        await gateway.CompleteJob(jobKey=late.key)


async def test_migrating_and_deleting_the_old_version(gateway):
    old = await gateway.deploy("move", two_jobs("old", "unused"))
    key = await gateway.start("move")
    new = await gateway.deploy("move", two_jobs("new", "next"))
    mapping = [{"sourceElementId": "old", "targetElementId": "new"}]
    plan = {"targetProcessDefinitionKey": new, "mappingInstructions": mapping}
    await gateway.MigrateProcessInstance(processInstanceKey=key, migrationPlan=plan)
    await gateway.DeleteResource(resourceKey=old)
    [job] = await gateway.take("old")
    assert (job.elementId, job.processDefinitionKey, job.processDefinitionVersion) == ("new", new, 2)
    with refused("NOT_FOUND"):
        await gateway.CreateProcessInstance(processDefinitionKey=old)


async def test_the_fields_of_newer_clients_are_obeyed_or_refused(gateway):
    await gateway.deploy("newer", with_job("newer"))
    request, reply = classes_of("CreateProcessInstance")
    start = request(bpmnProcessId="newer", tags=["a"], businessId="B-1").SerializeToString()
    key = reply.FromString(await send(gateway, "CreateProcessInstance", start)).processInstanceKey
    [instance] = await gateway.find("process-instances", processInstanceKey=key)
    assert (instance["tags"], instance["businessId"]) == (["a"], "B-1")
    for rpc, field in {"CreateProcessInstance": 8, "CompleteJob": 3, "ModifyProcessInstance": 5}.items():
        with refused("UNIMPLEMENTED", "REST"):
            await send(gateway, rpc, bytes([field << 3 | 2, 2, 8, 1]))
    with refused("UNIMPLEMENTED"):
        await gateway.DeployProcess()


@pytest.mark.parametrize(
    ("rpc", "fields", "words"),
    [
        ("CreateProcessInstance", {}, "bpmnProcessId"),
        ("CreateProcessInstanceWithResult", {"request": {"bpmnProcessId": "p", "tenantId": "acme"}}, "tenant"),
        ("CompleteJob", {"jobKey": 1, "variables": "[1]"}, "JSON object"),
        ("SetVariables", {"elementInstanceKey": 1, "variables": "{"}, "JSON object"),
        ("BroadcastSignal", {"signalName": "s", "variables": '{"a":' * 100_000}, "nested"),
        ("PublishMessage", {"name": "m", "tenantId": "acme"}, "tenant"),
        ("EvaluateDecision", {}, "decisionId"),
        ("DeployResource", {}, "nothing to deploy"),
        ("ActivateJobs", {"type": " ", "timeout": 1, "maxJobsToActivate": 1}, "blank"),
        ("ActivateJobs", {"type": "t", "timeout": 1}, "max_jobs"),
        ("StreamActivatedJobs", {"type": "t"}, "timeout"),
        ("StreamActivatedJobs", {"type": "t", "timeout": 1, "tenantIds": ["acme"]}, "tenant"),
    ],
)
async def test_a_bad_request_is_told_why(gateway, rpc, fields, words):
    with refused("INVALID_ARGUMENT", words):
        call = getattr(gateway, rpc)(**fields)
        await (call.read() if "Jobs" in rpc else call)


async def test_bytes_that_are_no_request_are_refused(gateway):
    with refused("INVALID_ARGUMENT", "CompleteJobRequest"):
        await send(gateway, "CompleteJob", b"\xff")


async def test_a_long_refusal_keeps_its_status(gateway):
    tasks = "".join(f'<serviceTask id="{"é" * 100}{n}"/>\nstart -> {"é" * 100}{n}\n' for n in range(200))
    with refused("INVALID_ARGUMENT", "éé"):
        await gateway.deploy("wrong", f'<startEvent id="start"/>{tasks}')


async def test_health_knows_only_the_gateway(gateway):
    health = health_pb2_grpc.HealthStub(gateway.channel)
    assert (await health.Check(health_pb2.HealthCheckRequest())).status == health_pb2.HealthCheckResponse.SERVING
    with refused("NOT_FOUND"):
        await health.Check(health_pb2.HealthCheckRequest(service="other"))
