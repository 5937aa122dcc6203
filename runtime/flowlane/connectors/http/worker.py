"""The handler of the REST connector's jobs."""

import ssl
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import timedelta
from typing import Any

import anyio.to_thread
import httpx
import msgspec

from flowlane import Job, Workers
from flowlane.connectors.http.exchange import Network, exchange
from flowlane.connectors.http.failures import CallFailed, CallRefused
from flowlane.connectors.http.outcome import Outcome
from flowlane.connectors.http.request import (
    OAUTH,
    build_request,
    build_token_request,
    context,
    run_functions,
    sends_body,
    set_header,
)
from flowlane.connectors.http.secrets import Secrets, SecretSource
from flowlane.connectors.http.tls import tls_for

JOB_TYPE = "io.camunda:http-json:1"
_WITH_SECRETS = ("url", "headers", "queryParameters", "authentication", "clientTls")
_QUOTED_CHARACTERS = 500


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
    if not (secrets is None or isinstance(secrets, Mapping) or callable(secrets)):
        raise TypeError("secrets must be a mapping, or a function that takes a secret's name")
    if type(max_response_bytes) is not int or max_response_bytes < 1:
        raise ValueError("max_response_bytes must be a whole number above zero")
    network = Network(
        None if allowed_hosts is None else _host_names(allowed_hosts),
        max_response_bytes,
        tls or httpx.create_ssl_context(),
        httpx.Proxy(proxy) if proxy else None,
    )
    workers = Workers()

    @workers.worker(JOB_TYPE, concurrency=concurrency, timeout=timeout)
    async def call_rest_api(job: Job) -> dict[str, Any]:
        outcome, used = Outcome(job), Secrets({} if secrets is None else secrets)
        try:
            inputs = dict(job.variables)
            for name in (*_WITH_SECRETS, "body") if sends_body(inputs) else _WITH_SECRETS:
                value = inputs.get(name)
                inputs[name] = run_functions(
                    await used.reveal(value) if secrets_in_body or name != "body" else value, used
                )
            response = _checked(await _perform(inputs, network, used), used)
        except CallFailed as failed:
            failure = failed
        except Exception as error:  # its text and its traceback may quote a secret
            failure = CallFailed(f"It met an unexpected {type(error).__name__}.")
        else:
            return outcome.of_response(response)
        failure.message = used.hide(failure.message)
        return outcome.of_failure(failure, _summary(job.variables, failure))

    return workers


async def _perform(inputs: dict[str, Any], network: Network, secrets: Secrets) -> dict[str, Any]:
    request, authentication = build_request(inputs, secrets), context(inputs, "authentication")
    if any((tls := context(inputs, "clientTls")).values()):
        network = replace(network, tls=await anyio.to_thread.run_sync(tls_for, tls, network.tls))
    if authentication.get("type") in OAUTH:
        answer = await exchange(build_token_request(authentication, request, secrets), network, secrets)
        token = answer["body"].get("access_token") if isinstance(answer["body"], dict) else None
        if not token or not isinstance(token, str):
            # Without the answer's body, which may hold a token in some form that is not understood.
            kind = CallRefused if answer["status"] < 400 else CallFailed
            raise kind(f"The OAuth token endpoint answered {answer['status']}, with no token.", str(answer["status"]))
        secrets.add(token)
        set_header(request, "Authorization", f"Bearer {token}")
    return await exchange(request, network, secrets)


def _checked(response: dict[str, Any], secrets: Secrets) -> dict[str, Any]:
    failed = response["status"] >= 400
    response |= {part: secrets.hide(response[part], also_short=failed) for part in ("reason", "headers", "body")}
    if failed:
        raise CallFailed(response["reason"] or f"Status {response['status']}", str(response["status"]), response)
    return response


def _summary(inputs: Mapping[str, Any], failure: CallFailed) -> str:
    """The inputs are those of the model, with placeholders and not secrets."""
    request = f"{inputs.get('method') or 'GET'!s:.20} {inputs.get('url')!s:.{_QUOTED_CHARACTERS}}"
    if failure.response is None:
        return f"{request} failed. {failure.message}"
    body = failure.response["body"]
    text = body if isinstance(body, str | None) else msgspec.json.encode(body).decode()
    return f"{request} gave {failure.code} {failure.message}" + (f": {text[:_QUOTED_CHARACTERS]}" if text else "")


def _host_names(allowed: str | Iterable[str]) -> tuple[str, ...]:
    names = (allowed,) if isinstance(allowed, str) else tuple(allowed)
    for name in names:
        if not isinstance(name, str) or not name or "/" in name or "*" in name.removeprefix("*."):
            raise ValueError(f'an allowed host is written like "api.example.com" or "*.example.com", not {name!r}')
    return tuple(name.lower() for name in names)
