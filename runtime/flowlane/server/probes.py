"""The routes for those who run the server, and the one where OAuth clients get their tokens."""

import asyncio
from urllib.parse import parse_qsl

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from flowlane import Engine, FlowlaneError
from flowlane.server.conventions import Refusal, TooManyAttempts
from flowlane.server.guards import address_of, admit, limited
from flowlane.server.problems import CHALLENGE
from flowlane.server.services import Services

_READY_SECONDS = 5
_TOKEN_REQUEST_BYTES = 16 * 2**10
_NO_STORE = {"cache-control": "no-store"}


def open_routes(services: Services) -> list[Route]:
    """Those that need no credentials."""

    async def health(request: Request) -> Response:
        services.engine.now()  # raises unless the engine is open
        return JSONResponse({"status": "UP"})

    async def ready(request: Request) -> Response:
        if await _is_ready(services):
            return JSONResponse({"status": "UP"})
        raise Refusal("UNAVAILABLE", "the server is stopping, or its engine cannot read the database")

    async def status(request: Request) -> Response:
        return Response(status_code=204 if await _is_ready(services) else 503)

    async def token(request: Request) -> Response:
        body = await Request(request.scope, limited(request.receive, request.headers, _TOKEN_REQUEST_BYTES)).body()
        form = dict(parse_qsl(body.decode(errors="replace")))
        if form.get("grant_type") != "client_credentials":
            return _token_error(400, "unsupported_grant_type", "send a form with grant_type=client_credentials")
        try:
            issued = services.authenticator.issue_token(
                form.get("client_id", ""),
                form.get("client_secret", ""),
                request.headers.get("authorization"),
                address_of(request.scope),
            )
        except TooManyAttempts:
            raise
        except Refusal as refusal:
            return _token_error(401, "invalid_client", refusal.message)
        reply = {"access_token": issued, "token_type": "Bearer", "expires_in": services.settings.token_seconds}
        return JSONResponse(reply, headers=_NO_STORE)

    return [
        Route("/health", health),
        Route("/ready", ready),
        Route("/v2/status", status),
        Route("/oauth/token", token, methods=["POST"]),
    ]


def metrics_route(services: Services, *, is_open: bool = False) -> Route:
    async def metrics(request: Request) -> Response:
        if not is_open:
            admit(request, "GET /metrics")
        return Response(await services.metrics.render(), media_type=CONTENT_TYPE_LATEST)

    return Route("/metrics", metrics)


async def can_serve(engine: Engine) -> bool:
    try:
        async with asyncio.timeout(_READY_SECONDS):
            await engine.query.definitions(limit=1)
    except (FlowlaneError, TimeoutError):
        return False
    return True


async def _is_ready(services: Services) -> bool:
    return await can_serve(services.engine) and not services.stopping.is_set()


def _token_error(status: int, code: str, description: str) -> Response:
    headers = _NO_STORE | CHALLENGE if status == 401 else _NO_STORE
    return JSONResponse({"error": code, "error_description": description}, status, headers)
