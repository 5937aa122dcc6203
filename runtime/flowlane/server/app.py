"""The ASGI application."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route

from flowlane import Engine, FlowlaneError
from flowlane.server.clock import SettableClock
from flowlane.server.console import console_routes
from flowlane.server.conventions import Refusal
from flowlane.server.guards import Authentication, Guard
from flowlane.server.inbound import Inbound
from flowlane.server.probes import metrics_route, open_routes
from flowlane.server.problems import Problem
from flowlane.server.rest import RestApi
from flowlane.server.services import Services
from flowlane.server.settings import Settings

_ERRORS = (HTTPException, Refusal, FlowlaneError, Exception)


def create_app(engine: Engine, settings: Settings | None = None, *, clock: SettableClock | None = None) -> Starlette:
    """REST under /v2, webhooks, the console, health and metrics, to be run as it is or mounted under any path.

    Open the engine on the loop that serves the app, as a lifespan does. Given the engine's `clock`, clients may set it.
    """
    return build_app(Services(engine, settings or Settings(), clock))


def build_app(services: Services) -> Starlette:
    settings = services.settings
    guarded: list[BaseRoute] = [metrics_route(services), *console_routes(services.engine, settings)]
    authentication = Middleware(Authentication, services.authenticator, settings)
    rest = Route("/v2/{path:path}", Authentication(RestApi(services), services.authenticator, settings))
    inbound = Route("/inbound/{context:path}", Inbound(services))
    middleware = [Middleware(Guard, settings)]
    if origins := [origin.lower() for origin in settings.allowed_origins]:
        middleware.append(Middleware(CORSMiddleware, origins, allow_methods=["*"], allow_headers=["*"]))
    return Starlette(
        routes=[*open_routes(services), rest, inbound, Mount("", routes=guarded, middleware=[authentication])],
        middleware=middleware,
        exception_handlers=dict.fromkeys(_ERRORS, _problem),
    )


def build_probes(services: Services) -> Starlette:
    routes = [route for route in open_routes(services) if route.path in ("/health", "/ready")]
    return Starlette(
        routes=[*routes, metrics_route(services, is_open=True)], exception_handlers=dict.fromkeys(_ERRORS, _problem)
    )


async def _problem(request: Request, error: Exception) -> Response:
    return Problem(request.scope, error)
