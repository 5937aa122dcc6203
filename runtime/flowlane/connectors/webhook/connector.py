"""Answers a request under /inbound/, in the order of Camunda's checks."""

import ssl

import httpx
from starlette.requests import Request
from starlette.responses import Response

from flowlane import Engine, Rejected, Workers
from flowlane.connectors.common.failures import CallFailed, CallRefused
from flowlane.connectors.common.hosts import HostNames, Hosts
from flowlane.connectors.common.secrets import Secrets, SecretSource, check_source
from flowlane.connectors.http.exchange import Network
from flowlane.connectors.webhook.activation import activate, choose, event_of, store_parts
from flowlane.connectors.webhook.authorization import Authorization
from flowlane.connectors.webhook.listeners import Element, Listeners
from flowlane.connectors.webhook.requests import Answer, Call, check_syntax, invalid, refusal, response_of
from flowlane.connectors.webhook.settings import Settings
from flowlane.connectors.webhook.signatures import check_signature
from flowlane.logs import get_logger
from flowlane_bpmn.connectors import WEBHOOK

logger = get_logger("flowlane.connectors")

_ANY_METHOD = ("GET", "HEAD", "POST", "PUT", "DELETE")
_KEY_SET_BYTES = 2**20


def webhook_connector(
    *,
    secrets: SecretSource | None = None,
    allowed_hosts: HostNames = (),
    max_body_bytes: int = 10 * 2**20,
    tls: ssl.SSLContext | None = None,
    proxy: str | None = None,
) -> Workers:
    """For `engine.include`. A server of that engine then answers the webhooks of all that is deployed.

    `allowed_hosts` are those from which it may fetch the keys that verify a JWT.
    """
    check_source(secrets)
    if type(max_body_bytes) is not int or max_body_bytes < 1:
        raise ValueError("max_body_bytes must be a whole number above zero")
    network = Network(
        Hosts(allowed_hosts), _KEY_SET_BYTES, tls or httpx.create_ssl_context(), httpx.Proxy(proxy) if proxy else None
    )
    workers = Workers()
    workers._inbound[WEBHOOK] = Webhooks(secrets, network, max_body_bytes)
    return workers


class Webhooks:
    def __init__(self, secrets: SecretSource | None, network: Network, max_body_bytes: int) -> None:
        self._secrets, self._max_body_bytes = secrets, max_body_bytes
        self._listeners, self._authorization = Listeners(), Authorization(network)

    async def answer(self, engine: Engine, request: Request, context: str) -> Response:
        secrets, elements = Secrets(self._secrets), []
        try:
            if not (elements := await self._listeners.find(engine, context, secrets)):
                return Response(status_code=404)
            call = await Call.read(request, self._max_body_bytes)
            return await self._answer(engine, call, elements, Settings(elements[0].webhook, secrets))
        except Answer as answer:
            return answer.response
        except CallRefused as fault:
            self._listeners.report(elements[0], secrets.hide(fault.message))
            return Response(status_code=404)
        except CallFailed as failure:
            logger.error("a webhook could not check a request. %s", secrets.hide(failure.message))
            return refusal(503, "The request cannot be checked now. The server's log has the cause.").response
        except Rejected as rejection:
            if rejection.code != "INVALID_ARGUMENT":
                raise
            return invalid(rejection.message).response
        except RecursionError:
            return refusal(400, "The body is nested too deeply.").response

    async def _answer(self, engine: Engine, call: Call, elements: list[Element], settings: Settings) -> Response:
        if verification := await settings.expression("verificationExpression"):
            shown = settings.written("verificationExpression") or ""
            if (response := response_of(verification, {"request": call.request}, shown)) is not None:
                return response
        methods = _ANY_METHOD if (method := settings.choice("method")) == "any" else (method.upper(),)
        if call.method not in methods:
            raise refusal(405, f"This webhook takes {', '.join(methods)}.", {"allow": ", ".join(methods)})
        if settings.choice("shouldValidateHmac") == "enabled":
            await check_signature(call, settings, engine.now())
        event, correlation = event_of(await self._authorization.check(call, settings)), None
        name = "responseExpression" if settings.written("responseExpression") else "responseBodyExpression"
        expression = await settings.expression(name)  # before anything happens, since it may be faulty
        shown = settings.written(name) or ""
        check_syntax(expression or "null", shown)

        if element := await choose(elements, event_of(call.request), settings):
            for part in ("headers", "params"):  # a condition may have compared one with a secret
                event["request"][part] = settings.secrets.hide(event["request"][part], also_short=False)
            event["documents"] = await store_parts(engine, await call.parts(), element.webhook)
            correlation = await activate(engine, element, event)
        if expression is None:
            return Response()
        seen = event | {"correlation": correlation}
        return response_of(expression, seen, shown, only_body=name != "responseExpression") or Response()
