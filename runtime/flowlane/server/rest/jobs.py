"""Jobs, for workers in other processes."""

from typing import Any

from msgspec import field

from flowlane import AdHocResult, Job, TaskListenerResult, views
from flowlane.server.conventions import TENANT, check_tenants, invalid, poll_seconds
from flowlane.server.operations import fetched
from flowlane.server.rest.call import Body, Milliseconds, Operations, RestCall, date_text, epoch_ms, key_text
from flowlane.server.rest.instances import ElementReference
from flowlane.server.rest.resources import LISTENER_EVENT
from flowlane.server.rest.user_tasks import Changes

operations = Operations()


class Activation(Body):
    type: str
    timeout: Milliseconds
    max_jobs_to_activate: int
    worker: str = ""
    fetch_variable: list[str] = field(default_factory=list)
    request_timeout: Milliseconds = 0
    tenant_ids: list[str] = field(default_factory=list)


class Corrections(Changes):
    assignee: str | None = None


class Result(Body):
    type: str | None = None
    denied: bool | None = None
    denied_reason: str | None = None
    corrections: Corrections | None = None
    activate_elements: list[ElementReference] | None = None
    is_completion_condition_fulfilled: bool | None = None
    is_cancel_remaining_instances: bool | None = None


class Completion(Body):
    variables: Any = None
    result: Result = field(default_factory=Result)


class Failure(Body):
    retries: int = 0
    error_message: str = ""
    retry_back_off: Milliseconds = 0
    variables: Any = None


class Error(Body):
    error_code: str
    error_message: str = ""
    variables: Any = None


class Changeset(Body):
    retries: int | None = None
    timeout: Milliseconds | None = None


class Update(Body):
    changeset: Changeset


@operations.command("POST", "/jobs/activation")
async def activate(call: RestCall) -> Any:
    body, engine = await call.body(Activation), call.engine
    check_tenants(body.tenant_ids)
    if not body.type.strip():
        raise invalid("the job type must not be blank")
    polling = engine.activate_jobs(
        body.type,
        max_jobs=body.max_jobs_to_activate,
        timeout=body.timeout / 1000,
        worker=body.worker,
        wait=poll_seconds(body.request_timeout),
    )
    jobs = await call.wait_for(polling, undo=lambda jobs: engine.release_jobs(*jobs))
    return {"jobs": [_activated(job, body) for job in jobs or ()]}


@operations.add("POST", "/jobs/{key}/completion")
async def complete(call: RestCall) -> None:
    await call.engine.complete_job(call.key, _outcome(await call.body(Completion)))


@operations.add("POST", "/jobs/{key}/failure")
async def fail(call: RestCall) -> None:
    body = await call.body(Failure)
    backoff = body.retry_back_off / 1000
    await call.engine.fail_job(
        call.key, retries=body.retries, message=body.error_message, backoff=backoff, variables=body.variables
    )


@operations.add("POST", "/jobs/{key}/error")
async def throw_error(call: RestCall) -> None:
    body = await call.body(Error)
    await call.engine.throw_error(call.key, body.error_code, message=body.error_message, variables=body.variables)


@operations.add("PATCH", "/jobs/{key}")
async def update(call: RestCall) -> None:
    changes = (await call.body(Update)).changeset
    timeout = None if changes.timeout is None else changes.timeout / 1000
    await call.engine.update_job(call.key, retries=changes.retries, timeout=timeout)


def _outcome(body: Completion) -> Any:
    result = body.result
    complete, cancel = bool(result.is_completion_condition_fulfilled), bool(result.is_cancel_remaining_instances)
    if (result.type or "").lower() == "adhocsubprocess" or result.activate_elements or complete or cancel:
        elements = [(each.element_id, each.variables) for each in result.activate_elements or ()]
        return AdHocResult(activate=elements, complete=complete, cancel_remaining=cancel, variables=body.variables)
    corrections = result.corrections.given() if result.corrections else {}
    if not (result.denied or corrections):
        return body.variables
    if body.variables:
        raise invalid("a task listener's job cannot be completed with variables")
    return TaskListenerResult(denied=bool(result.denied), reason=result.denied_reason or "", corrections=corrections)


def _activated(job: Job, request: Activation) -> dict[str, Any]:
    return {
        "jobKey": str(job.key),
        "type": job.type,
        "kind": job.kind,
        "listenerEventType": LISTENER_EVENT.show({"listener_event": job.listener_event}),
        "elementId": job.element_id,
        "elementInstanceKey": str(job.element_instance_key),
        "processInstanceKey": str(job.instance_key),
        "rootProcessInstanceKey": str(job.root_key),
        "processDefinitionId": job.process_id,
        "processDefinitionKey": str(job.definition_key),
        "processDefinitionVersion": job.version,
        "businessId": job.business_id,
        "tags": job.tags,
        "customHeaders": job.headers,
        "variables": fetched(job.variables, request.fetch_variable),
        "userTask": job.user_task and _listened_task(job.user_task),
        "worker": request.worker,
        "retries": job.retries,
        "deadline": epoch_ms(job.deadline),
        "priority": job.priority,
        "jobLeaseToken": None,
        "tenantId": TENANT,
        "physicalTenantId": "default",
    }


def _listened_task(task: views.UserTask) -> dict[str, Any]:
    return {
        "userTaskKey": str(task.key),
        "action": "",
        "changedAttributes": [],
        "assignee": task.assignee,
        "candidateUsers": task.candidate_users,
        "candidateGroups": task.candidate_groups,
        "dueDate": date_text(task.due_date),
        "followUpDate": date_text(task.follow_up_date),
        "formKey": key_text(task.form_key),
        "priority": task.priority,
    }
