"""Camunda 8's REST API, translated to the engine's public calls."""

from flowlane.server.rest.api import RestApi

__all__ = ["RestApi"]
