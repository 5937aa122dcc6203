"""Jobs, for workers in other processes."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from flowlane import Job
from flowlane.server.conventions import TENANT, Refusal, check_tenants, invalid, poll_seconds
from flowlane.server.grpc.call import GrpcCall, Rpcs, variables_in
from flowlane.server.grpc.schema import Message, classes_of
from flowlane.server.operations import fetched
from flowlane.server.rest.call import epoch_ms, json_text

rpcs = Rpcs()
_Batch = classes_of("ActivateJobs")[1]
_ActivatedJob = classes_of("StreamActivatedJobs")[1]
_BATCH_BYTES = 4 * 2**20  # clients refuse a larger message, unless they are told otherwise
_FRAMING_BYTES = 5
_STREAM_POLL_SECONDS = 3600


@rpcs.add("ActivateJobs", streams=True)
async def activate(call: GrpcCall, request: Message) -> None:
    _check(request)
    jobs: list[Job] = []
    async with call.gateway.until_stopped():
        wait = call.in_time(poll_seconds(request.requestTimeout))
        jobs = await _lease(call, request, request.maxJobsToActivate, wait)
    async with _delivering(call, jobs) as undelivered:
        # One batch, since some clients read no further.
        if batch := _first_that_fit(jobs, request):
            await call.context.write(_Batch(jobs=batch).SerializeToString())
            for _ in batch:
                undelivered.popleft()


@rpcs.add("StreamActivatedJobs", adds_work=False, streams=True)
async def stream(call: GrpcCall, request: Message) -> None:
    """It is not turned away under load, since not every client would open it again."""
    _check(request)
    await call.context.send_initial_metadata(())
    with call.gateway.windows.open(call.engine) as window:
        while not call.gateway.is_stopping:
            jobs: list[Job] = []
            async with call.gateway.until_stopped():
                jobs = await _lease(call, request, await window.room(), _STREAM_POLL_SECONDS)
            window.fill(jobs)
            async with _delivering(call, jobs) as undelivered:
                # A write waits for a client that has stopped reading, so a lease may be over by its job's turn.
                while undelivered and (undelivered[0] is jobs[0] or undelivered[0].deadline > call.engine.now()):
                    await call.context.write(_activated(undelivered[0], request).SerializeToString())
                    undelivered.popleft()


@rpcs.add("CompleteJob", adds_work=False)
async def complete(call: GrpcCall, request: Message) -> None:
    if request.result:  # to ignore it would approve what a listener has denied
        raise Refusal("UNIMPLEMENTED", "flowlane takes a job's `result` only over REST")
    call.gateway.windows.free(request.jobKey)
    await call.engine.complete_job(request.jobKey, variables_in(request.variables))


@rpcs.add("FailJob", adds_work=False)
async def fail(call: GrpcCall, request: Message) -> None:
    call.gateway.windows.free(request.jobKey)
    await call.engine.fail_job(
        request.jobKey,
        retries=request.retries,
        message=request.errorMessage,
        backoff=request.retryBackOff / 1000,
        variables=variables_in(request.variables),
    )


@rpcs.add("ThrowError", adds_work=False)
async def throw_error(call: GrpcCall, request: Message) -> None:
    call.gateway.windows.free(request.jobKey)
    variables = variables_in(request.variables)
    await call.engine.throw_error(request.jobKey, request.errorCode, message=request.errorMessage, variables=variables)


@rpcs.add("UpdateJobRetries", adds_work=False)
async def update_retries(call: GrpcCall, request: Message) -> None:
    await call.engine.update_job(request.jobKey, retries=request.retries)


@rpcs.add("UpdateJobTimeout", adds_work=False)
async def update_timeout(call: GrpcCall, request: Message) -> None:
    await call.engine.update_job(request.jobKey, timeout=request.timeout / 1000)


def _check(request: Message) -> None:
    check_tenants(request.tenantIds)
    if not request.type.strip():
        raise invalid("the job type must not be blank")


async def _lease(call: GrpcCall, request: Message, count: int, wait: float) -> list[Job]:
    return await call.engine.activate_jobs(
        request.type, max_jobs=count, timeout=request.timeout / 1000, worker=request.worker, wait=wait
    )


@asynccontextmanager
async def _delivering(call: GrpcCall, jobs: list[Job]) -> AsyncIterator[deque[Job]]:
    """Gives back the jobs that the block leaves in the queue, also when the client's leaving cancels it."""
    undelivered = deque(jobs)
    try:
        yield undelivered
    finally:
        if undelivered:
            # A write fails before the call is cancelled, which would then cancel this too.
            await asyncio.shield(call.engine.release_jobs(*undelivered))


def _first_that_fit(jobs: list[Job], request: Message) -> list[Message]:
    batch: list[Message] = []
    size = 0
    for job in jobs:
        message = _activated(job, request)
        size += message.ByteSize() + _FRAMING_BYTES
        if batch and size > _BATCH_BYTES:
            break
        batch.append(message)
    return batch


def _activated(job: Job, request: Message) -> Message:
    return _ActivatedJob(
        key=job.key,
        type=job.type,
        processInstanceKey=job.instance_key,
        bpmnProcessId=job.process_id,
        processDefinitionVersion=job.version,
        processDefinitionKey=job.definition_key,
        elementId=job.element_id,
        elementInstanceKey=job.element_instance_key,
        customHeaders=json_text(job.headers),
        worker=request.worker,
        retries=job.retries,
        deadline=epoch_ms(job.deadline),
        variables=json_text(fetched(job.variables, request.fetchVariable)),
        tenantId=TENANT,
    )
