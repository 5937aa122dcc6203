"""The handler of the REST connector's jobs."""

import ssl
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from typing import Any

import anyio.to_thread
import httpx

from flowlane import Engine, Job, Workers
from flowlane.connectors.common.documents import Document, Documents
from flowlane.connectors.common.failures import CallFailed
from flowlane.connectors.common.hosts import Hosts
from flowlane.connectors.common.inputs import Inputs
from flowlane.connectors.common.outcome import Outcome
from flowlane.connectors.common.secrets import Secrets, SecretSource, check_source
from flowlane.connectors.http.exchange import Network, exchange, fetch_token
from flowlane.connectors.http.request import (
    OAUTH,
    build_request,
    build_token_request,
    run_functions,
    sends_body,
    set_header,
)
from flowlane.connectors.http.tls import tls_for
from flowlane_bpmn import connectors

JOB_TYPE = connectors.HTTP
_WITH_SECRETS = ("url", "headers", "queryParameters", "authentication", "clientTls")


def http_connector(
    *,
    secrets: SecretSource | None = None,
    secrets_in_body: bool = True,
    allowed_hosts: str | Iterable[str] | None = None,
    max_response_bytes: int = 4 * 1024 * 1024,
    concurrency: int = 32,
    timeout: timedelta | float | None = None,
    tls: ssl.SSLContext | None = None,
    proxy: str | None = None,
) -> Workers:
    """The worker for Camunda's REST connector, for `engine.include`.

    `secrets` gives the values of `{{secrets.NAME}}`: a mapping, or a function of the name, which may be async.
    `allowed_hosts` holds names such as "api.example.com", "*.example.com" or "localhost:8080"; None allows all.
    `timeout` bounds a whole job, whatever time-outs the model sets.
    """
    check_source(secrets)
    if type(max_response_bytes) is not int or max_response_bytes < 1:
        raise ValueError("max_response_bytes must be a whole number above zero")
    network = Network(
        Hosts("*" if allowed_hosts is None else allowed_hosts),
        max_response_bytes,
        tls or httpx.create_ssl_context(),
        httpx.Proxy(proxy) if proxy else None,
    )
    workers = Workers()

    @workers.worker(JOB_TYPE, concurrency=concurrency, timeout=timeout)
    async def call_rest_api(job: Job, engine: Engine) -> dict[str, Any]:
        outcome, used = Outcome(job), Secrets(secrets)
        # As the model has it, with placeholders and not secrets.
        what = f"{job.variables.get('method') or 'GET'!s:.20} {job.variables.get('url')!s:.500}"
        return await outcome.of_call(_call(job, engine, network, used, secrets_in_body), used, what)

    return workers


async def _call(job: Job, engine: Engine, network: Network, secrets: Secrets, secrets_in_body: bool) -> dict[str, Any]:
    entries = dict(job.variables)
    for name in _WITH_SECRETS:
        entries[name] = run_functions(await secrets.reveal(entries.get(name)), secrets)
    if sends_body(entries):
        body = await secrets.reveal(entries.get("body")) if secrets_in_body else entries.get("body")
        entries["body"] = run_functions(await Documents(engine).within(body), secrets)
    inputs = Inputs(entries)
    request, authentication = build_request(inputs, secrets), inputs.within("authentication")
    if any((tls := inputs.within("clientTls").entries).values()):
        network = replace(network, tls=await anyio.to_thread.run_sync(tls_for, tls, network.tls))
    if authentication.get("type") in OAUTH:
        token = await fetch_token(build_token_request(authentication, request.timeouts, secrets), network, secrets)
        set_header(request, "Authorization", f"Bearer {token}")
    if request.body_format == "DOCUMENT":
        network = replace(network, max_response_bytes=engine.limits.document_bytes)
    response = _checked(await exchange(request, network, secrets), secrets)
    if isinstance(file := response["body"], Document):
        facts: dict[str, Any] = {"file_name": secrets.hide(file.name), "content_type": file.content_type}
        content = secrets.hide_in_bytes(file.content)
        stored = await engine.store_document(content, **facts, instance_key=job.instance_key)
        response |= {"body": None, "document": stored}
    return response


def _checked(response: dict[str, Any], secrets: Secrets) -> dict[str, Any]:
    failed = response["status"] >= 400
    response |= {part: secrets.hide(response[part], also_short=failed) for part in ("reason", "headers", "body")}
    if failed:
        raise CallFailed(response["reason"] or f"Status {response['status']}", str(response["status"]), response)
    return response
