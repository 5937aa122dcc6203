"""Serves an engine to clients of Camunda 8. It needs the extra `server`."""

from flowlane.server.app import create_app
from flowlane.server.clock import SettableClock
from flowlane.server.roles import Role, read_roles
from flowlane.server.runner import serve
from flowlane.server.settings import Credentials, Settings, SetupError

__all__ = ["Credentials", "Role", "SettableClock", "Settings", "SetupError", "create_app", "read_roles", "serve"]
