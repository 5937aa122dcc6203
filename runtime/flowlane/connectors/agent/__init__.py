"""Camunda's AI Agent connector: `engine.include(agent_connector(secrets=..., allowed_hosts=...))`."""

from importlib.util import find_spec

if find_spec("pydantic_ai") is None:
    raise ModuleNotFoundError('the AI Agent needs pydantic-ai. In a clone of flowlane, run: pip install ".[agent]"')

from flowlane.connectors.agent.worker import agent_connector

__all__ = ["agent_connector"]
