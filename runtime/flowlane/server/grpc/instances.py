"""Process instances, and the messages and signals that reach them."""

from google.protobuf.unknown_fields import UnknownFieldSet

from flowlane import Activate, views
from flowlane.server.conventions import TENANT, Refusal, check_tenants, invalid, result_seconds
from flowlane.server.grpc.call import Fields, GrpcCall, Rpcs, variables_in
from flowlane.server.grpc.schema import Message
from flowlane.server.operations import fetched, final_variables, local_and_root, still_running
from flowlane.server.rest.call import json_text

rpcs = Rpcs()


@rpcs.add("CreateProcessInstance")
async def start(call: GrpcCall, request: Message) -> Fields:
    return _started(await _start(call, request))


@rpcs.add("CreateProcessInstanceWithResult")
async def run(call: GrpcCall, request: Message) -> Fields:
    started = await _start(call, request.request)
    async with call.gateway.until_stopped(linger=call.gateway.settings.stop_seconds / 2):
        variables = await final_variables(call.engine, started.key, result_seconds(request.requestTimeout))
        return _started(started) | {"variables": json_text(fetched(variables, request.fetchVariables))}
    raise still_running(started.key, "had not ended when this server stopped")


@rpcs.add("CancelProcessInstance")
async def cancel(call: GrpcCall, request: Message) -> None:
    await call.engine.cancel(request.processInstanceKey)


@rpcs.add("SetVariables")
async def set_variables(call: GrpcCall, request: Message) -> None:
    await call.engine.set_variables(request.elementInstanceKey, variables_in(request.variables), local=request.local)


@rpcs.add("ResolveIncident")
async def resolve_incident(call: GrpcCall, request: Message) -> None:
    await call.engine.resolve_incident(request.incidentKey)


@rpcs.add("ModifyProcessInstance")
async def modify(call: GrpcCall, request: Message) -> None:
    if any(len(UnknownFieldSet(each)) for each in (request, *request.terminateInstructions)):
        raise Refusal("UNIMPLEMENTED", "over gRPC, flowlane only activates by id and terminates by key. Use REST")
    await call.engine.modify(
        request.processInstanceKey,
        activate=list(map(_activation, request.activateInstructions)),
        terminate=[each.elementInstanceKey for each in request.terminateInstructions],
    )


@rpcs.add("MigrateProcessInstance")
async def migrate(call: GrpcCall, request: Message) -> None:
    plan = request.migrationPlan
    await call.engine.migrate(
        request.processInstanceKey,
        definition_key=plan.targetProcessDefinitionKey,
        mapping=[(each.sourceElementId, each.targetElementId) for each in plan.mappingInstructions],
        pair_equal_ids=False,
    )


@rpcs.add("PublishMessage")
async def publish(call: GrpcCall, request: Message) -> Fields:
    check_tenants([request.tenantId])
    variables, ttl = variables_in(request.variables), request.timeToLive / 1000
    receipt = await call.engine.publish_message(
        request.name, request.correlationKey, variables, ttl=ttl, message_id=request.messageId
    )
    return {"key": receipt.message_key, "tenantId": TENANT}


@rpcs.add("BroadcastSignal")
async def broadcast(call: GrpcCall, request: Message) -> Fields:
    check_tenants([request.tenantId])
    sent = await call.engine.broadcast_signal(request.signalName, variables_in(request.variables))
    return {"key": sent.signal_key, "tenantId": TENANT}


async def _start(call: GrpcCall, request: Message) -> views.Started:
    check_tenants([request.tenantId])
    if request.runtimeInstructions:
        raise Refusal("UNIMPLEMENTED", "flowlane takes `runtimeInstructions` only over REST")
    if not request.bpmnProcessId and request.processDefinitionKey <= 0:
        raise invalid("give either bpmnProcessId or processDefinitionKey")
    return await call.engine.start(
        request.bpmnProcessId or request.processDefinitionKey,
        variables_in(request.variables),
        version=request.version if request.bpmnProcessId and request.version > 0 else None,
        business_id=request.businessId or None,
        start_at=[each.elementId for each in request.startInstructions],
        tags=list(request.tags),
    )


def _started(started: views.Started) -> Fields:
    return {
        "processInstanceKey": started.key,
        "processDefinitionKey": started.definition_key,
        "bpmnProcessId": started.process_id,
        "version": started.version,
        "tenantId": TENANT,
    }


def _activation(instruction: Message) -> Activate:
    variables = local_and_root(
        [(each.scopeId, variables_in(each.variables)) for each in instruction.variableInstructions]
    )
    ancestor = instruction.ancestorElementInstanceKey
    return Activate(instruction.elementId, ancestor=ancestor if ancestor > 0 else None, **variables)
