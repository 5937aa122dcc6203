"""The engine for programs that have no event loop."""

from flowlane.blocking.facade import BlockingEngine

__all__ = ["BlockingEngine"]
