"""Process instances, their elements and their incidents."""

from collections.abc import Mapping
from typing import Any

from msgspec import field

from flowlane import Activate, Move
from flowlane.server.conventions import TENANT, Refusal, invalid, result_seconds
from flowlane.server.operations import fetched, final_variables, local_and_root, still_running
from flowlane.server.rest.call import Body, Milliseconds, Operations, RestCall

operations = Operations()
_INFERRED_ANCESTORS = {"inferred": "inferred", "sourceparent": "source_parent"}


class ElementReference(Body):
    element_id: str
    variables: Any = None


class Termination(Body):
    after_element_id: str


class Start(Body):
    process_definition_id: str = ""
    process_definition_key: int = -1
    process_definition_version: int = -1
    process_definition_version_tag: str = ""
    variables: Any = None
    start_instructions: list[ElementReference] = field(default_factory=list)
    runtime_instructions: list[Termination] = field(default_factory=list)
    await_completion: bool = False
    fetch_variables: list[str] = field(default_factory=list)
    request_timeout: Milliseconds = 0
    tags: list[str] = field(default_factory=list)
    business_id: str = ""


class ScopeVariables(Body):
    variables: dict[str, Any]
    scope_id: str | None = None


class Activation(Body):
    element_id: str
    ancestor_element_instance_key: int | None = None
    variable_instructions: list[ScopeVariables] | None = None


class Target(Body):
    element_id: str | None = None
    element_instance_key: int | None = None


class MoveSource(Body):
    source_element_id: str | None = None
    source_element_instance_key: int | None = None


class Ancestor(Body):
    ancestor_scope_type: str = "direct"
    ancestor_element_instance_key: int | None = None


class Movement(Body):
    source_element_instruction: MoveSource
    target_element_id: str
    ancestor_scope_instruction: Ancestor | None = None
    variable_instructions: list[ScopeVariables] | None = None


class Modification(Body):
    activate_instructions: list[Activation] = field(default_factory=list)
    terminate_instructions: list[Target] = field(default_factory=list)
    move_instructions: list[Movement] = field(default_factory=list)


class Pairing(Body):
    source_element_id: str
    target_element_id: str


class Migration(Body):
    target_process_definition_key: int
    mapping_instructions: list[Pairing]


class Variables(Body):
    variables: dict[str, Any]
    local: bool = False


class AdHocActivation(Body):
    elements: list[ElementReference]
    cancel_remaining_instances: bool = False


@operations.command("POST", "/process-instances")
async def start(call: RestCall) -> Any:
    body = await call.body(Start)
    process = await _process_of(call, body)
    version = -1 if isinstance(process, int) else body.process_definition_version
    started = await call.engine.start(
        process,
        body.variables,
        version=None if version == -1 else version,
        business_id=body.business_id or None,
        start_at=[each.element_id for each in body.start_instructions],
        terminate_after=[each.after_element_id for each in body.runtime_instructions],
        tags=body.tags,
    )
    variables: Mapping[str, Any] | None = {}
    if body.await_completion:
        ending = final_variables(call.engine, started.key, result_seconds(body.request_timeout))
        variables = await call.wait_for(ending, linger=call.services.settings.stop_seconds / 2)
    if variables is None:
        raise still_running(started.key, "had not ended when this server stopped")
    return {
        "processInstanceKey": str(started.key),
        "processDefinitionKey": str(started.definition_key),
        "processDefinitionId": started.process_id,
        "processDefinitionVersion": started.version,
        "variables": fetched(variables, body.fetch_variables),
        "tags": body.tags if started.created else (await call.engine.query.instance(started.key)).tags,
        "businessId": body.business_id or None,
        "tenantId": TENANT,
    }


@operations.command("POST", "/process-instances/{key}/cancellation")
async def cancel(call: RestCall) -> None:
    await call.body(Body)
    await call.engine.cancel(call.key)


@operations.command("POST", "/process-instances/{key}/suspension")
async def suspend(call: RestCall) -> None:
    await call.body(Body)
    await call.engine.suspend(call.key)


@operations.command("POST", "/process-instances/{key}/resumption")
async def resume(call: RestCall) -> None:
    await call.body(Body)
    await call.engine.resume(call.key)


@operations.command("POST", "/process-instances/{key}/deletion")
async def delete(call: RestCall) -> None:
    await call.body(Body)
    await call.engine.delete_instance(call.key, compact=False)
    await call.engine.compact(after=300)  # one rewrite of the file serves all the deletions of five minutes


@operations.command("POST", "/process-instances/{key}/modification")
async def modify(call: RestCall) -> None:
    body = await call.body(Modification)
    await call.engine.modify(
        call.key,
        activate=[
            Activate(each.element_id, ancestor=_given(each.ancestor_element_instance_key), **_variables_of(each))
            for each in body.activate_instructions
        ],
        terminate=[_either(each.element_id, each.element_instance_key) for each in body.terminate_instructions],
        move=list(map(_move, body.move_instructions)),
    )


@operations.command("POST", "/process-instances/{key}/migration")
async def migrate(call: RestCall) -> None:
    body = await call.body(Migration)
    mapping = [(each.source_element_id, each.target_element_id) for each in body.mapping_instructions]
    target = body.target_process_definition_key
    await call.engine.migrate(call.key, definition_key=target, mapping=mapping, pair_equal_ids=False)


@operations.command("PUT", "/element-instances/{key}/variables")
async def put_variables(call: RestCall) -> None:
    body = await call.body(Variables)
    await call.engine.set_variables(call.key, body.variables, local=body.local)


@operations.command("POST", "/process-instances/{key}/variables")
async def merge_into_instance(call: RestCall) -> None:
    await call.engine.query.instance(call.key)  # an element's key is not found here
    await merge_variables(call)


@operations.command("POST", "/element-instances/{key}/variables")
async def merge_variables(call: RestCall) -> None:
    given = call.request.query_params.getlist("merge")
    if given not in ([], ["local"], ["propagate"]):
        raise invalid(f"merge must be local or propagate, not {', '.join(given)!r:.40}")
    body = await call.body(Variables)
    if body.local and given != ["local"]:
        raise invalid("this operation does not take `local` in its body. Add ?merge=local to the URL")
    await call.engine.set_variables(call.key, body.variables, local=given == ["local"])


@operations.command("POST", "/element-instances/ad-hoc-activities/{key}/activation")
async def activate_ad_hoc(call: RestCall) -> None:
    body = await call.body(AdHocActivation)
    elements = [(each.element_id, each.variables) for each in body.elements]
    await call.engine.activate_ad_hoc(call.key, elements, cancel_remaining=body.cancel_remaining_instances)


@operations.command("POST", "/incidents/{key}/resolution")
async def resolve_incident(call: RestCall) -> None:
    await call.body(Body)
    await call.engine.resolve_incident(call.key)


@operations.add("GET", "/process-instances/{key}/call-hierarchy")
async def call_hierarchy(call: RestCall) -> Any:
    query = call.engine.query
    instance, callers = await query.instance(call.key), await query.callers(call.key)
    chain = [*callers, instance] if callers else []
    definitions = {key: await query.definition(key) for key in {each.definition_key for each in chain}}
    return [
        {
            "processInstanceKey": str(each.key),
            "processDefinitionKey": str(each.definition_key),
            "processDefinitionName": definitions[each.definition_key].name or each.process_id,
        }
        for each in chain
    ]


@operations.add("GET", "/process-instances/{key}/sequence-flows")
async def sequence_flows(call: RestCall) -> Any:
    instance = await call.engine.query.instance(call.key)
    shared = {
        "processInstanceKey": str(instance.key),
        "rootProcessInstanceKey": str(instance.root_key),
        "processDefinitionKey": str(instance.definition_key),
        "processDefinitionId": instance.process_id,
        "tenantId": TENANT,
    }
    flows = await call.engine.query.flows_taken(instance.key)
    return {"items": [shared | {"sequenceFlowId": f"{instance.key}_{id}", "elementId": id} for id in flows]}


@operations.add("GET", "/process-instances/{key}/statistics/element-instances")
async def element_statistics(call: RestCall) -> Any:
    instance = await call.engine.query.instance(call.key)
    return {
        "items": [
            {
                "elementId": each.element_id,
                "active": each.active,
                "incidents": each.incidents,
                "completed": each.completed or 0,
                "canceled": each.terminated or 0,
            }
            for each in await call.engine.query.element_counts(instance_key=instance.key)
        ]
    }


async def _process_of(call: RestCall, body: Start) -> str | int:
    id, tag = body.process_definition_id, body.process_definition_version_tag
    if bool(id) == (body.process_definition_key != -1):
        raise invalid("give either processDefinitionId or processDefinitionKey")
    if not id or not tag:
        return id or body.process_definition_key
    where = {"process_id": id, "version_tag": tag, "is_deleted": False}
    for found in (await call.engine.query.search("definitions", where, sort="-version", limit=1, fields=())).items:
        return int(found["key"])
    raise Refusal("NOT_FOUND", f"no version of the process {id!r} has the tag {tag!r}")


def _move(movement: Movement) -> Move:
    source, scope = movement.source_element_instruction, movement.ancestor_scope_instruction or Ancestor()
    kind = scope.ancestor_scope_type.lower()
    if kind != "direct" and kind not in _INFERRED_ANCESTORS:
        raise invalid(f"ancestorScopeType must be direct, inferred or sourceParent, not {kind!r:.40}")
    ancestor: Any = _INFERRED_ANCESTORS.get(kind) or _given(scope.ancestor_element_instance_key)
    element = _either(source.source_element_id, source.source_element_instance_key)
    return Move(element, movement.target_element_id, ancestor=ancestor, **_variables_of(movement))


def _variables_of(instruction: Activation | Movement) -> dict[str, Any]:
    return local_and_root([(each.scope_id, each.variables) for each in instruction.variable_instructions or ()])


def _given(key: int | None) -> int | None:
    return None if key == -1 else key


def _either(element_id: str | None, key: int | None) -> str | int:
    if element_id and _given(key) is None:
        return element_id
    if key is None or element_id:
        raise invalid("name an element either by its id or by the key of one instance of it")
    return key
