"""Runs users' handlers for the jobs that the scheduler hands out."""

from flowlane.workers.registry import Middleware, ThreadMiddleware, Workers

__all__ = ["Middleware", "ThreadMiddleware", "Workers"]
