"""Turns a request that has been let in into a start or a message."""

from collections.abc import Sequence
from typing import Any

from flowlane import Engine, IncidentError, InstanceTerminated, Rejected, feel
from flowlane.connectors.common.documents import Document
from flowlane.connectors.webhook.listeners import Element
from flowlane.connectors.webhook.requests import Answer, compiled, invalid
from flowlane.connectors.webhook.settings import Settings
from flowlane_bpmn.webhooks import Webhook

Event = dict[str, Any]

_TENANT = {"tenantId": "<default>"}
_CONDITION = ("activationCondition", "inbound.activationCondition")
_OF_A_MESSAGE = ("correlationKeyExpression", "messageIdExpression", "messageTtl", "resultVariable", "resultExpression")
_RESULT_SECONDS = 60
_ADOPTION_MARGIN_SECONDS = 3600


def event_of(request: dict[str, Any], documents: Sequence[Any] = ()) -> Event:
    return {"request": request, "connectorData": {}, "documents": list(documents)}


async def choose(elements: Sequence[Element], event: Event, settings: Settings) -> Element | None:
    """None if no element matches, and such an event is consumed."""
    matching = []
    for element in elements:
        condition = await settings.with_secrets(written := element.webhook.expression(*_CONDITION))
        if condition is None or _evaluate(condition, event, _CONDITION[0], is_secret=condition != written) is True:
            matching.append(element)
    if not matching:
        if not all(each.webhook.is_on("consumeUnmatchedEvents") for each in elements):
            raise Answer(422, {"consumeUnmatched": False})
        return None
    messages = {(each.webhook.message_name, *map(each.webhook.expression, _OF_A_MESSAGE)) for each in matching}
    if matching[1:] and (len(messages) > 1 or any(each.webhook.starts_instances for each in matching)):
        raise invalid(
            f"The request matches {' and '.join(map(str, matching))}. Give them exclusive activation conditions."
        )
    return matching[-1]


async def store_parts(engine: Engine, parts: Sequence[Document], webhook: Webhook) -> list[dict[str, Any]]:
    """The instance that gets the references adopts the documents, which may be only when a buffered message arrives."""
    seconds = webhook.seconds("messageTtl") + _ADOPTION_MARGIN_SECONDS
    return [
        await engine.store_document(
            each.content, file_name=each.name, content_type=each.content_type, adopt_within=seconds
        )
        for each in parts
    ]


async def activate(engine: Engine, element: Element, event: Event) -> dict[str, Any] | None:
    """Gives what a response expression sees as `correlation`."""
    webhook = element.webhook
    variables, is_synchronous = _variables(webhook, event), webhook.is_on("synchronousResponse")
    if webhook.message_name is None:
        key = (await engine.start(element.definition_key, variables)).key
        return (
            _TENANT
            | {"processInstanceKey": key}
            | ({"variables": await _result(engine, key)} if is_synchronous else {})
        )
    correlation_key = _identifier(webhook, "correlationKeyExpression", event, may_lack=webhook.is_start_event) or ""
    try:
        receipt = await engine.publish_message(
            webhook.message_name,
            correlation_key,
            variables,
            ttl=0 if is_synchronous else webhook.seconds("messageTtl"),
            message_id=None if is_synchronous else _identifier(webhook, "messageIdExpression", event, may_lack=True),
            require_receiver=is_synchronous,
        )
    except Rejected as refusal:
        if refusal.code == "ALREADY_EXISTS":
            return None
        if refusal.code == "NOT_FOUND":
            raise Answer(
                404, {"status": "NOT_FOUND", "message": "Nothing waits for this request's correlation key."}
            ) from None
        raise
    received = {"processInstanceKey": receipt.instance_keys[-1]} if is_synchronous else {}
    return _TENANT | {"messageKey": receipt.message_key} | received


def _variables(webhook: Webhook, event: Event) -> dict[str, Any]:
    name, expression = webhook.settings.get("resultVariable"), webhook.expression("resultExpression")
    mapped = expression and _evaluate(expression, event | {"response": event}, "resultExpression")
    if not isinstance(mapped, dict | None):
        raise invalid("The resultExpression must give a context.")
    return ({name: event} if name else {}) | (mapped or {})


def _identifier(webhook: Webhook, name: str, event: Event, *, may_lack: bool) -> str | None:
    if (expression := webhook.expression(name)) is None:
        return None
    try:
        value = _evaluate(expression, event, name)
    except Answer:
        if not may_lack:
            raise
        return None
    if type(value) in (str, int, float):
        return value if isinstance(value, str) else str(int(value)) if value % 1 == 0 else str(value)
    if value is None and may_lack:
        return None
    raise invalid(f"The {name} `={expression}` must give a string or a number, which this request does not have.")


def _evaluate(expression: str, event: Event, name: str, *, is_secret: bool = False) -> Any:
    try:
        return compiled(expression).evaluate(event)
    except feel.FeelError as error:
        raise invalid(f"The {name} has failed{'.' if is_secret else f': {error}'}") from None


async def _result(engine: Engine, key: int) -> dict[str, Any]:
    try:
        variables: dict[str, Any] = await engine.result(key, timeout=_RESULT_SECONDS)
    except TimeoutError:
        raise Answer(
            504, {"reason": "The instance has not ended in time, and is still running.", "processInstanceKey": key}
        ) from None
    except (IncidentError, InstanceTerminated):
        raise Answer(
            409, {"reason": "The instance has an incident, or was cancelled.", "processInstanceKey": key}
        ) from None
    return variables
