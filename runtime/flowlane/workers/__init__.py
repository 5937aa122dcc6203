"""Runs users' handlers for the jobs that the scheduler hands out."""

from flowlane.workers.registry import Middleware, Workers

__all__ = ["Middleware", "Workers"]
