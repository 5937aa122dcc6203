"""The hooks through which an engine is traced and measured. `contrib.opentelemetry` has what goes into them.

A trace travels and is stored as a W3C `traceparent`.
"""

import sys
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any, Protocol
from weakref import WeakSet

from flowlane.core.context import Context, Tracer
from flowlane.views.job import Job

# That of the request which is being served, or "" for a request that has none, whatever span is current.
given_trace: ContextVar[str | None] = ContextVar("flowlane_given_trace", default=None)
OPEN_ENGINES: WeakSet[Any] = WeakSet()


class Telemetry(Protocol):
    def begin_round(self, ctx: Context) -> Tracer: ...

    async def around_handler(self, job: Job, call: Callable[[Job], Awaitable[Any]]) -> Any: ...

    def on_request(self, protocol: str, operation: str, outcome: str, seconds: float) -> None: ...


def current_trace() -> str | None:
    """That of the current span, if the program uses OpenTelemetry at all."""
    if (api := sys.modules.get("opentelemetry.trace")) is None:
        return None
    return as_traceparent(api.get_current_span().get_span_context())


def as_traceparent(span: Any) -> str | None:
    return f"00-{span.trace_id:032x}-{span.span_id:016x}-{span.trace_flags:02x}" if span.is_valid else None
