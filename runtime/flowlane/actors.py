"""Who is making the present call, for history to record. A server sets it for each request."""

from contextvars import ContextVar

current_user: ContextVar[str | None] = ContextVar("flowlane_user", default=None)
