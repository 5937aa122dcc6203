"""The handlers of the AI Agent's job types."""

import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import httpx2
from pydantic_ai.models import Model, infer_model

from flowlane import AdHocResult, Engine, Job, JobFailure, Workers
from flowlane.connectors.agent.providers import TIMEOUT_SECONDS, model_of
from flowlane.connectors.agent.tools import Tool, tools_in, tools_of
from flowlane.connectors.agent.turn import OpenModel, Turn
from flowlane.connectors.common.failures import CallFailed, CallRefused, as_failure
from flowlane.connectors.common.hosts import HostNames, Hosts
from flowlane.connectors.common.inputs import Inputs
from flowlane.connectors.common.outcome import Outcome
from flowlane.connectors.common.secrets import Secrets, SecretSource, check_source
from flowlane_bpmn import connectors


def agent_connector(
    *,
    secrets: SecretSource | None = None,
    allowed_hosts: HostNames = (),
    model: Model | str | None = None,
    concurrency: int = 32,
    lease: float = 30,
    tls: ssl.SSLContext | None = None,
    proxy: str | None = None,
) -> Workers:
    """The workers for Camunda's AI Agent, as a sub-process and as a task, for `engine.include`.

    It reaches only the `allowed_hosts`. A `model`, one of pydantic-ai or its name, replaces the provider in the file.
    `lease` is how many seconds after a crash a job runs again.
    """
    check_source(secrets)
    hosts, workers = Hosts(allowed_hosts), Workers()
    from_file = partial(model_of, hosts=hosts, tls=tls or httpx2.create_ssl_context(), proxy=proxy)
    given = None if model is None else partial(_given, infer_model(model))

    def opener(job: Job) -> OpenModel:
        if given is None and job.type in (connectors.AGENT_SUB_PROCESS_2, connectors.AGENT_TASK_2):
            raise CallRefused(
                "flowlane does not read the provider of this version of the template. Give the connector a `model`, "
                "or use the earlier template."
            )
        return given or from_file

    @workers.worker(connectors.AGENT_SUB_PROCESS, concurrency=concurrency, lease=lease)
    @workers.worker(connectors.AGENT_SUB_PROCESS_2, concurrency=concurrency, lease=lease)
    async def drive_sub_process(job: Job, engine: Engine) -> AdHocResult:
        outcome, used = Outcome(job), Secrets(secrets)
        try:
            return await _drive(Turn(job, engine, used, opener(job)))
        except Exception as error:
            failure = as_failure(error)
        failure.message = used.hide(failure.message)
        summary = f"The agent failed. {failure.message}"
        outcome.of_failure(failure, summary)
        raise JobFailure(f"{summary} A sub-process cannot ignore an error: use bpmnError or jobError.", retries=0)

    @workers.worker(connectors.AGENT_TASK, concurrency=concurrency, lease=lease)
    @workers.worker(connectors.AGENT_TASK_2, concurrency=concurrency, lease=lease)
    async def answer(job: Job, engine: Engine) -> dict[str, Any]:
        outcome, used = Outcome(job), Secrets(secrets)

        async def call() -> dict[str, Any]:
            return await _answer(Turn(job, engine, used, opener(job)), job, engine)

        return await outcome.of_call(call(), used, "The agent")

    @workers.worker(connectors.TOOLS_SCHEMA, concurrency=concurrency, lease=lease)
    async def list_tools(job: Job, engine: Engine) -> dict[str, Any]:
        return await Outcome(job).of_call(_list_tools(job, engine), Secrets(None), "Listing the tools")

    return workers


@asynccontextmanager
async def _given(model: Model, provider: Inputs, secrets: Secrets) -> AsyncIterator[tuple[Model, float]]:
    yield model, TIMEOUT_SECONDS


async def _drive(turn: Turn) -> AdHocResult:
    inputs = turn.inputs

    async def find_tools() -> list[Tool]:
        return tools_of(inputs.items("adHocSubProcessElements"))

    reply = await turn.take(inputs.within("agentContext"), inputs.items("toolCallResults"), find_tools)
    if reply is None:
        return AdHocResult()
    if reply.calls:
        # Each gets a result of its own, or parallel tools would overwrite one in an outer scope.
        chosen = [(each["_meta"]["name"], {"toolCall": each, "toolCallResult": ""}) for each in reply.calls]
        variables = {"agentContext": reply.context, "toolCallResults": []}
        return AdHocResult(activate=chosen, cancel_remaining=reply.has_interrupted, variables=variables)
    shown = {"context": reply.context} if inputs.within("data", "response").is_on("includeAgentContext") else {}
    variables = {"agentContext": reply.context, "agent": reply.response | shown}
    return AdHocResult(complete=True, cancel_remaining=reply.has_interrupted, variables=variables)


async def _answer(turn: Turn, job: Job, engine: Engine) -> dict[str, Any]:
    data = turn.inputs.within("data")
    tools = data.within("tools")

    async def find_tools() -> list[Tool]:
        container = tools.text("containerElementId")
        return [] if container is None else await tools_in(engine, job, container.strip())

    reply = await turn.take(data.within("context"), tools.items("toolCallResults"), find_tools)
    if reply is None:
        raise CallFailed(
            "A tool call has no result in `data.tools.toolCallResults`. Each needs one with its id.",
            "NO_USER_MESSAGE_CONTENT",
        )
    return reply.response | {"context": reply.context, "toolCalls": reply.calls}


async def _list_tools(job: Job, engine: Engine) -> dict[str, Any]:
    container = Inputs(job.variables).within("data").required("containerElementId")
    return {"toolDefinitions": await tools_in(engine, job, container.strip())}
