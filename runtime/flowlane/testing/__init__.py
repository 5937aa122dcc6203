"""Tests for your processes: an engine on a manual clock, with mocks and path coverage."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flowlane.testing.blocking import BlockingTestEngine
    from flowlane.testing.coverage import Coverage
    from flowlane.testing.engine import TestEngine
    from flowlane.testing.failures import ExpressionWarning, Stuck
    from flowlane.testing.mocks import Mock

__all__ = ["BlockingTestEngine", "Coverage", "ExpressionWarning", "Mock", "Stuck", "TestEngine"]

# pytest imports this package, for its plugin, in every run of every project that has flowlane installed.
_MODULES = {
    "BlockingTestEngine": "blocking",
    "Coverage": "coverage",
    "ExpressionWarning": "failures",
    "Mock": "mocks",
    "Stuck": "failures",
    "TestEngine": "engine",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
