"""The web console: its pages, its static files and the JSON that they read."""

from starlette.routing import BaseRoute

from flowlane import Engine
from flowlane.server.console import incidents, instances, jobs, messages, processes, repair, tasks
from flowlane.server.console.exchange import api_routes
from flowlane.server.console.pages import page_routes
from flowlane.server.settings import Settings

__all__ = ["console_routes"]


def console_routes(engine: Engine, settings: Settings) -> list[BaseRoute]:
    """The application that takes these has them behind `Authentication`, and answers for exceptions."""
    parts = (processes, instances, incidents, repair, jobs, messages, tasks)
    return [
        *page_routes(),
        *api_routes(engine, settings, {name: each for part in parts for name, each in part.API.items()}),
    ]
