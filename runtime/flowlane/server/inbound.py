"""The route of webhooks. They have their own authentication, so it stands outside the server's."""

from time import perf_counter

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from flowlane.server.conventions import Refusal, check_capacity
from flowlane.server.problems import Problem
from flowlane.server.services import Services
from flowlane.telemetry import given_trace
from flowlane_bpmn.connectors import WEBHOOK, advice_for


class Inbound:
    """An ASGI app for a route whose parameter `context` is what follows /inbound."""

    def __init__(self, services: Services) -> None:
        self._services = services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, engine, request = perf_counter(), self._services.engine, Request(scope, receive)
        token = given_trace.set(request.headers.get("traceparent"))
        try:
            if (webhooks := engine._inbound.get(WEBHOOK)) is None:
                raise Refusal("NOT_FOUND", f"webhooks are off. {advice_for(WEBHOOK)}")
            check_capacity(engine)
            reply: Response = await webhooks.answer(engine, request, scope["path_params"]["context"].removesuffix("/"))
        except ClientDisconnect:
            reply = Response(status_code=499)
        except Exception as error:
            reply = Problem(scope, error)
        finally:
            given_trace.reset(token)
        outcome = "OK" if reply.status_code < 400 else str(reply.status_code)
        self._services.metrics.observe("webhook", "/inbound", outcome, perf_counter() - began)
        await reply(scope, receive, send)
