"""Every operation of pyzeebe against a real server: an open one, and one with TLS and OAuth."""

import asyncio
from pathlib import Path
from uuid import uuid4

import grpc
import pytest
import trustme
from grpc_health.v1.health_pb2 import HealthCheckResponse
from pyzeebe import Job, JobController, ZeebeWorker, create_oauth2_client_credentials_channel, errors

from tests.models import bpmn, process
from tests.server.grpc.clients import CLIENT, DIRECT, SECRETS, Gateway, plain_channel, with_job, working
from tests.server.running import running_server

pytestmark = pytest.mark.anyio
SHIPPING = Path(__file__).parents[3] / "examples/decision_table/shipping.dmn"


@pytest.fixture(scope="module", params=["open", "oauth"])
def site(request, tmp_path_factory):
    """The server, and what makes a channel to it."""
    if request.param == "open":
        server = request.getfixturevalue("open_server")
        yield server, lambda: plain_channel(server)
        return
    folder, authority = tmp_path_factory.mktemp("tls"), trustme.CA()
    issued = authority.issue_cert("127.0.0.1")
    for name, pem in {
        "ca": authority.cert_pem,
        "cert": issued.cert_chain_pems[0],
        "key": issued.private_key_pem,
    }.items():
        pem.write_to_path(folder / name)
    options = ("--tls-cert", folder / "cert", "--tls-key", folder / "key")
    trust = grpc.ssl_channel_credentials(authority.cert_pem.bytes())
    with running_server(folder / "db", *options, grpc=True, **SECRETS) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("REQUESTS_CA_BUNDLE", str(folder / "ca"))
        patch.setenv("no_proxy", "127.0.0.1")
        arguments = (server.grpc, *CLIENT, f"{server.url}/oauth/token", None, None, trust, DIRECT)
        yield server, lambda: create_oauth2_client_credentials_channel(*arguments)


@pytest.fixture
async def gateway(site):
    server, open_channel = site
    async with open_channel() as channel:
        yield Gateway(channel, server.url)


@pytest.fixture
def id():
    return f"p{uuid4().hex}"


async def test_topology_and_health(gateway, site):
    topology = await gateway.client.topology()
    [broker] = topology.brokers
    assert (topology.cluster_size, topology.gateway_version) == (1, "8.10.0")
    assert f"{broker.host}:{broker.port}" == site[0].grpc
    assert [(each.role.name, each.health.name) for each in broker.partitions] == [("LEADER", "HEALTHY")]
    assert (await gateway.client.healthcheck()).status == HealthCheckResponse.SERVING


async def test_deploying_each_kind_of_file(gateway, id, tmp_path):
    (model := tmp_path / "a.bpmn").write_bytes(bpmn(process(with_job(id), id)))
    (form := tmp_path / "a.form").write_text(f'{{"id": "{id}", "type": "default", "components": []}}')
    definition, decision, graph, deployed_form = (
        await gateway.client.deploy_resource(model, SHIPPING, form)
    ).deployments
    assert (definition.bpmn_process_id, definition.version, definition.resource_name) == (id, 1, "a.bpmn")
    assert (decision.dmn_decision_id, deployed_form.form_id) == ("shipping-method", id)
    assert decision.decision_requirements_key == graph.decision_requirements_key > 0
    model.write_text("<definitions")
    with pytest.raises(errors.ProcessInvalidError):
        await gateway.client.deploy_resource(model)


async def test_starting_and_cancelling(gateway, id):
    first = await gateway.deploy(id, with_job("one"))
    await gateway.deploy(id, with_job("two"))
    assert (await gateway.client.run_process(id)).version == 2
    started = await gateway.client.run_process(id, {"name": "Zoë"}, version=1)
    key = started.process_instance_key
    assert (started.process_definition_key, started.tenant_id) == (first, "<default>")
    assert await gateway.variables(key) == {"name": "Zoë"}
    await gateway.client.cancel_process_instance(key)
    assert await gateway.state(key) == "TERMINATED"
    with pytest.raises(errors.ProcessInstanceNotFoundError):
        await gateway.client.cancel_process_instance(key)
    with pytest.raises(errors.ProcessDefinitionNotFoundError):
        await gateway.client.run_process(id, version=3)
    with pytest.raises(errors.ProcessTimeoutError):
        await gateway.client.run_process_with_result(id, timeout=1)


@pytest.mark.parametrize("streams", [False, True])
async def test_a_worker_retries_and_completes(gateway, id, streams):
    await gateway.deploy(id, with_job(id, '<zeebe:taskHeaders><zeebe:header key="by" value="2"/></zeebe:taskHeaders>'))
    worker, seen = ZeebeWorker(gateway.channel, name="w", stream_enabled=streams), []

    @worker.task(id, timeout_ms=600_000)
    async def multiply(n: int, job: Job):
        seen.append((job.retries, job.variables, job.worker, job.element_id, job.bpmn_process_id))
        if len(seen) == 1:
            raise ValueError("not yet")
        return {"product": n * int(job.custom_headers["by"])}

    async with working(worker):
        result = await gateway.client.run_process_with_result(
            id, {"n": 21, "other": 1}, timeout=60_000, variables_to_fetch=["product"]
        )
    assert result.variables == {"product": 42}
    assert seen == [(retries, {"n": 21}, "w", "work", id) for retries in (3, 2)]


async def test_a_worker_throws_an_error(gateway, id):
    boundary = """<boundaryEvent id="caught" attachedToRef="work">
        <zeebe:ioMapping><zeebe:output source="=why" target="why"/></zeebe:ioMapping>
        <errorEventDefinition errorRef="e"/>
    </boundaryEvent>"""
    await gateway.deploy(id, f"{boundary}{with_job(id)}\ncaught -> end", '<error id="e" errorCode="DECLINED"/>')

    async def decline(error: Exception, job: Job, controller: JobController):
        await controller.set_error_status(str(error), "DECLINED", {"why": str(error)})

    worker = ZeebeWorker(gateway.channel)

    @worker.task(id, decline, timeout_ms=600_000)
    async def charge():
        raise ValueError("no funds")

    async with working(worker):
        assert (await gateway.client.run_process_with_result(id, timeout=60_000)).variables == {"why": "no funds"}


async def test_an_error_without_a_code_becomes_an_incident(gateway, id):
    await gateway.deploy(id, with_job(id))
    key = await gateway.start(id)
    [job] = await gateway.take(id)
    await gateway.client.zeebe_adapter.throw_error(job.key, "broken", {})
    [incident] = await gateway.find("incidents", processInstanceKey=key)
    assert incident["errorType"] == "UNHANDLED_ERROR_EVENT"


async def test_a_job_that_is_over_is_refused(gateway, id):
    await gateway.deploy(id, with_job(id))
    await asyncio.gather(gateway.start(id), gateway.start(id))
    (done, failed), adapter = await gateway.take(id), gateway.client.zeebe_adapter
    await adapter.complete_job(done.key, {})
    await adapter.fail_job(failed.key, 0, "broken", 0, {})
    with pytest.raises(errors.JobNotFoundError):
        await adapter.complete_job(done.key, {})
    with pytest.raises(errors.JobAlreadyDeactivatedError):
        await adapter.fail_job(failed.key, 0, "again", 0, {})


async def test_a_lease_can_be_cut_short(gateway, id):
    await gateway.deploy(id, with_job(id))
    await gateway.start(id)
    [job] = await gateway.take(id)
    await gateway.client.zeebe_adapter.update_job_timeout(job.key, 1)
    assert [each.key for each in await gateway.take(id, 60_000)] == [job.key]


async def test_messages(gateway, id):
    message = f'<message id="m" name="{id}"><zeebe:subscription correlationKey="=order"/></message>'
    await gateway.deploy(id, '<startEvent id="start"/><receiveTask id="wait" messageRef="m"/>\nstart -> wait', message)
    assert (await gateway.client.publish_message(id, "A", {"paid": 5}, 600_000, message_id="once")).key > 0
    with pytest.raises(errors.MessageAlreadyExistsError):
        await gateway.client.publish_message(id, "A", message_id="once")
    assert (await gateway.client.run_process_with_result(id, {"order": "A"})).variables == {"order": "A", "paid": 5}


async def test_signals(gateway, id):
    start = '<startEvent id="start"><signalEventDefinition signalRef="s"/></startEvent>'
    await gateway.deploy(id, f'{start}<job id="work" type="{id}"/>\nstart -> work', f'<signal id="s" name="{id}"/>')
    assert (await gateway.client.broadcast_signal(id, {"level": 3})).key > 0
    assert [job.variables for job in await gateway.take(id)] == ['{"level":3}']
    with pytest.raises(errors.ProcessDefinitionHasNoStartEventError):
        await gateway.client.run_process(id)


async def test_decisions(gateway):
    key = (await gateway.client.deploy_resource(SHIPPING)).deployments[0].decision_key
    parcel = {"country": "DE", "weightKg": 40, "express": False}
    for named in ((key, None), (None, "shipping-method")):
        result = await gateway.client.evaluate_decision(*named, parcel)
        [step] = result.evaluated_decisions
        [rule] = step.matched_rules
        assert result.decision_output == step.decision_output == {"carrier": "freight", "fee": 60}
        assert (result.decision_key, step.decision_type, rule.rule_index) == (key, "DECISION_TABLE", 2)
        assert [(each.input_id, each.input_value) for each in step.evaluated_inputs][1] == ("weight", 40)
        assert [(each.output_name, each.output_value) for each in rule.evaluated_outputs][1] == ("Fee", 60)
    with pytest.raises(errors.DecisionNotFoundError):
        await gateway.client.evaluate_decision(None, "nothing")
