"""Camunda's webhooks, for a server to answer: `engine.include(webhook_connector(secrets=...))`."""

from importlib.util import find_spec

if not all(map(find_spec, ("starlette", "httpx", "jwt"))):
    raise ModuleNotFoundError('webhooks need the server. In a clone of flowlane, run: pip install ".[server]"')

from flowlane.connectors.webhook.connector import webhook_connector

__all__ = ["webhook_connector"]
