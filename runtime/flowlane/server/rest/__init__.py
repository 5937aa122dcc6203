"""Camunda 8's REST API, translated to the engine's public calls."""

from starlette.routing import Router

from flowlane.server.services import Services


def rest_router(services: Services) -> Router:
    return Router([])
