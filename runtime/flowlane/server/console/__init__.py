"""The web console: its pages, its static files and the JSON that they read."""

from starlette.routing import BaseRoute

from flowlane import Engine
from flowlane.server.console import instances, messages, processes, tasks
from flowlane.server.console.exchange import api_routes
from flowlane.server.console.pages import page_routes
from flowlane.server.settings import Settings

__all__ = ["console_routes"]


def console_routes(engine: Engine, settings: Settings) -> list[BaseRoute]:
    """The application that takes these checks credentials, sets `request.state.user`, and answers for exceptions."""
    return [*page_routes(), *api_routes(engine, settings, processes.API | instances.API | messages.API | tasks.API)]
