"""Camunda's connector that sends a message: `engine.include(message_connector())`."""

from typing import Any

from flowlane import Engine, Job, Rejected, Workers
from flowlane.connectors.common.failures import CallFailed, CallRefused
from flowlane.connectors.common.inputs import Inputs
from flowlane.connectors.common.outcome import Outcome
from flowlane.connectors.common.secrets import Secrets, SecretSource, check_source
from flowlane_bpmn import connectors

__all__ = ["message_connector"]

_TENANT = "<default>"
_TTL_SECONDS = 3600


def message_connector(*, secrets: SecretSource | None = None, concurrency: int = 32) -> Workers:
    """The worker that publishes messages to its own engine, for `engine.include`."""
    check_source(secrets)
    workers = Workers()

    @workers.worker(connectors.MESSAGE, concurrency=concurrency)
    async def send_message(job: Job, engine: Engine) -> dict[str, Any]:
        outcome, used = Outcome(job), Secrets(secrets)
        return await outcome.of_call(_send(job, engine, used), used, "Sending the message")

    return workers


async def _send(job: Job, engine: Engine, secrets: Secrets) -> dict[str, Any]:
    inputs = Inputs(job.variables)
    if inputs.text("tenantId") not in (None, _TENANT):
        raise CallRefused(f"flowlane has only the tenant {_TENANT}. Leave the input `tenantId` empty.")
    name = await secrets.reveal_as_written(inputs.required("messageName"), engine, job, "messageName")
    key = await secrets.reveal_as_written(_key(inputs), engine, job, "correlationKey")
    variables, how = inputs.within("variables").entries, inputs.within("correlationType")
    own_id = how.text("messageId")
    try:
        if how.choice("type", "publish", "correlate") == "correlate":
            receipt = await engine.publish_message(name, key, variables, ttl=0, require_receiver=True)
            return _result(receipt.message_key) | {"processInstanceKey": receipt.instance_keys[-1]}
        ttl = _TTL_SECONDS if (given := how.seconds("timeToLive")) is None else given
        # With an id, a job that runs again after a crash does not send it twice.
        receipt = await engine.publish_message(name, key, variables, ttl=ttl, message_id=own_id or job.idempotency_key)
    except Rejected as refusal:
        if refusal.code == "ALREADY_EXISTS" and own_id is None:
            sent = await engine.query.messages(name=name, correlation_key=key)
            return _result(next(each.key for each in reversed(sent) if each.message_id == job.idempotency_key))
        raise CallFailed(f"It was refused with {refusal.code}: {refusal}") from None
    return _result(receipt.message_key)


def _key(inputs: Inputs) -> str:
    """A number gives the key that a subscription would make of it."""
    key = inputs.get("correlationKey")
    if type(key) not in (str, int, float, type(None)):
        raise inputs.wrong("correlationKey", "a string or a number")
    return key if isinstance(key, str) else "" if key is None else str(int(key))


def _result(message_key: int) -> dict[str, Any]:
    return {"messageKey": message_key, "tenantId": _TENANT}
