"""The spans of instances, elements and messages.

An element may last for weeks, over many processes, and the API cannot give a span an id in advance. So each gets its
span when it ends, with its real times, and all are children of the span that started the instance.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from hashlib import blake2b

from opentelemetry import context, metrics, trace
from opentelemetry.trace import Link, SpanContext, TraceFlags
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from flowlane.core.context import Context
from flowlane.core.lookups import Message
from flowlane.core.state import Element, ProcessInstance
from flowlane.logs import get_logger, without_text
from flowlane.telemetry import as_traceparent, given_trace

logger = get_logger("flowlane.telemetry")

_NS_PER_MS = 1_000_000
_PROPAGATOR = TraceContextTextMapPropagator()


class RoundTracer:
    """A round may be discarded, so no span ends before its commit."""

    def __init__(self, ctx: Context, tracer: trace.Tracer, instance_seconds: metrics.Histogram) -> None:
        self._ctx, self._tracer, self._instance_seconds = ctx, tracer, instance_seconds
        self._beginnings: list[trace.Span] = []
        self._receipts: list[tuple[ProcessInstance, Message, str]] = []

    def trace_of_call(self) -> str | None:
        # What a step sets off, such as by throwing a signal, is not the caller's own doing.
        caller = None if self._ctx.running else getattr(self._ctx.cause, "context", None)
        return None if caller is None else caller.run(_current_trace)

    def begin_trace(self, instance: ProcessInstance) -> str | None:
        if known := self.trace_of_call():
            return known
        with losing_spans():
            name, now = f"start {instance.definition.id}", self._ctx.now * _NS_PER_MS
            span = self._tracer.start_span(name, context.Context(), attributes=_attributes(instance), start_time=now)
            self._beginnings.append(span)
            return as_traceparent(span.get_span_context())
        return None

    def note_receipt(self, instance: ProcessInstance, message: Message, element_id: str) -> None:
        self._receipts.append((instance, message, element_id))

    def on_commit(self) -> None:
        with losing_spans():
            self._export()
        self._ctx.tracer = None  # the two point at each other

    def _export(self) -> None:
        ctx, now = self._ctx, self._ctx.now
        for span in self._beginnings:
            span.end(now * _NS_PER_MS)
        for instance, message, element_id in self._receipts:
            facts = {"element_id": element_id, "message_name": message.name, "correlation_key": message.correlation_key}
            links = [Link(_span_context(message.trace))] if message.trace else []
            self._span(f"message {message.name}", instance, now, now, facts, links)
        for element in ctx.dirty.values():
            if type(element) is Element and element.started_at is not None and element.ended_at is not None:
                node, state = element.node, element.phase.value
                facts = {"element_id": node.id, "element_type": node.type.value, "state": state}
                name = f"{node.type.lower().replace('_', ' ')} {node.id}"
                self._span(name, element.instance, element.started_at, element.ended_at, facts, [])
                if element.parent is None:
                    seconds = max(element.ended_at - element.started_at, 0) / 1000
                    self._instance_seconds.record(seconds, {"process_id": node.id, "state": state})

    def _span(
        self, name: str, instance: ProcessInstance, start: int, end: int, facts: dict[str, str], links: list[Link]
    ) -> None:
        if instance.trace and not int(instance.trace[-2:], 16) & TraceFlags.SAMPLED:
            return  # even a span that the sampler drops costs more than its element
        parent = parent_in(instance.trace, self._ctx.database_id, instance.root.key)
        attributes = _attributes(instance) | {f"flowlane.{name}": value for name, value in facts.items()}
        span = self._tracer.start_span(name, parent, attributes=attributes, links=links, start_time=start * _NS_PER_MS)
        span.end(max(start, end) * _NS_PER_MS)


def parent_in(traceparent: str | None, database_id: str, root_key: int) -> context.Context:
    """An instance that was started without tracing has a trace all the same, which every process works out alike."""
    if traceparent is None:
        ids = blake2b(f"{database_id}-{root_key}".encode(), digest_size=24).digest()
        traceparent = f"00-{ids[:16].hex()}-{ids[16:].hex()}-{TraceFlags.SAMPLED:02x}"
    return _context_of(traceparent)


@lru_cache(maxsize=1024)
def _context_of(traceparent: str) -> context.Context:
    return _PROPAGATOR.extract({"traceparent": traceparent}, context.Context())


def _span_context(traceparent: str) -> SpanContext:
    return trace.get_current_span(_context_of(traceparent)).get_span_context()


def _current_trace() -> str | None:
    """A server's own instrumentation may have made a span for the request, which is then the nearer one."""
    current, given = trace.get_current_span().get_span_context(), given_trace.get()
    if given is not None:
        remote = _span_context(given[:256])
        if not given or (remote.is_valid and remote.trace_id != current.trace_id):
            return as_traceparent(remote)
    return as_traceparent(current)


def _attributes(instance: ProcessInstance) -> dict[str, str | int]:
    attributes: dict[str, str | int] = {
        "flowlane.instance_key": instance.key,
        "flowlane.root_key": instance.root.key,
        "flowlane.process_id": instance.definition.id,
        "flowlane.version": instance.definition.version,
    }
    if instance.business_id is not None:
        attributes["flowlane.business_id"] = instance.business_id
    return attributes


@contextmanager
def losing_spans() -> Iterator[None]:
    """A sampler or a processor of the application's that raises must stop neither a round nor a job."""
    try:
        yield
    except Exception as error:
        logger.warning("spans were lost to %s", without_text(error))
