"""Camunda's REST connector, as a worker: `engine.include(http_connector(secrets=...))`."""

from importlib.util import find_spec

if find_spec("httpx") is None:
    raise ModuleNotFoundError('the REST connector needs httpx. In a clone of flowlane, run: pip install ".[http]"')

from flowlane.connectors.http.worker import JOB_TYPE, http_connector

__all__ = ["JOB_TYPE", "http_connector"]
