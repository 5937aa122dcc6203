"""The web console: its pages, its static files and the JSON that they read."""

from starlette.routing import BaseRoute

from flowlane import Engine
from flowlane.server.console.pages import page_routes

__all__ = ["console_routes"]


def console_routes(engine: Engine) -> list[BaseRoute]:
    """They check no credentials: the application that takes them does, and names the user in `request.state.user`."""
    return page_routes()
