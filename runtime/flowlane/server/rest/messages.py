"""Messages, signals and conditions."""

from typing import Any

from flowlane.server.conventions import TENANT
from flowlane.server.rest.call import Body, Milliseconds, Operations, RestCall

operations = Operations()


class Message(Body):
    name: str
    correlation_key: str | int = ""
    variables: Any = None
    time_to_live: Milliseconds = 0
    message_id: str | int = ""


class Signal(Body):
    signal_name: str
    variables: Any = None


class Conditions(Body):
    variables: dict[str, Any]
    process_definition_key: int = -1


@operations.command("POST", "/messages/publication")
async def publish(call: RestCall) -> Any:
    body = await call.body(Message)
    receipt = await call.engine.publish_message(
        body.name, body.correlation_key, body.variables, ttl=body.time_to_live / 1000, message_id=body.message_id
    )
    return {"messageKey": str(receipt.message_key), "tenantId": TENANT}


@operations.command("POST", "/messages/correlation")
async def correlate(call: RestCall) -> Any:
    body = await call.body(Message)
    receipt = await call.engine.publish_message(
        body.name, body.correlation_key, body.variables, ttl=0, require_receiver=True
    )
    receiver = receipt.instance_keys[-1]
    return {"messageKey": str(receipt.message_key), "processInstanceKey": str(receiver), "tenantId": TENANT}


@operations.command("POST", "/signals/broadcast")
async def broadcast(call: RestCall) -> Any:
    body = await call.body(Signal)
    sent = await call.engine.broadcast_signal(body.signal_name, body.variables)
    return {"signalKey": str(sent.signal_key), "tenantId": TENANT}


@operations.command("POST", "/conditionals/evaluation")
async def evaluate_conditions(call: RestCall) -> Any:
    body = await call.body(Conditions)
    key = None if body.process_definition_key == -1 else body.process_definition_key
    started = await call.engine.evaluate_conditions(body.variables, definition_key=key)
    return {
        "conditionalEvaluationKey": "-1",  # the evaluation itself is not recorded
        "processInstances": [
            {"processInstanceKey": str(each.key), "processDefinitionKey": str(each.definition_key)} for each in started
        ],
        "tenantId": TENANT,
    }
