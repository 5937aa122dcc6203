"""Turns an engine's telemetry on. No span or metric gets a variable's value, or an exception's text."""

from collections.abc import Awaitable, Callable
from time import perf_counter
from typing import Any

from opentelemetry import metrics, trace
from opentelemetry.trace import SpanKind, StatusCode

from flowlane import BlockingEngine, BpmnError, Engine, Job
from flowlane.contrib.opentelemetry.database import observe_databases
from flowlane.contrib.opentelemetry.spans import RoundTracer, losing_spans, parent_in
from flowlane.core.context import Context
from flowlane.logs import fields_of
from flowlane.workers.reports import ungrouped

_SHORT_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)
_LONG_SECONDS = (0.01, 0.1, 1, 10, 60, 600, 3600, 6 * 3600, 86_400, 7 * 86_400, 30 * 86_400)


def instrument(
    engine: Engine | BlockingEngine,
    *,
    tracer_provider: trace.TracerProvider | None = None,
    meter_provider: metrics.MeterProvider | None = None,
) -> None:
    """Traces and measures the engine from now on, by default with the global providers. It may be open already."""
    if not isinstance(engine, Engine | BlockingEngine):
        raise TypeError(f"instrument() takes an Engine or a BlockingEngine, not {engine!r:.60}")
    tracer = trace.get_tracer("flowlane", tracer_provider=tracer_provider)
    engine._handlers.telemetry = Instrumentation(tracer, meter_provider or metrics.get_meter_provider())
    if isinstance(engine, BlockingEngine):
        engine._update_session()


class Instrumentation:
    def __init__(self, tracer: trace.Tracer, meter_provider: metrics.MeterProvider) -> None:
        self._tracer, self.meter_provider = tracer, meter_provider
        meter = meter_provider.get_meter("flowlane")

        def seconds(name: str, meaning: str, buckets: tuple[float, ...]) -> metrics.Histogram:
            return meter.create_histogram(f"flowlane.{name}", "s", meaning, explicit_bucket_boundaries_advisory=buckets)

        self._handler_seconds = seconds("handler_seconds", "How long a handler ran", _SHORT_SECONDS)
        self._instance_seconds = seconds("instance_seconds", "From an instance's start to its end", _LONG_SECONDS)
        self._request_seconds = seconds("request_seconds", "Time to answer", _SHORT_SECONDS)
        self._requests = meter.create_counter("flowlane.requests", description="Requests answered")
        observe_databases(meter, meter_provider)

    def begin_round(self, ctx: Context) -> RoundTracer:
        return RoundTracer(ctx, self._tracer, self._instance_seconds)

    async def around_handler(self, job: Job, call: Callable[[Job], Awaitable[Any]]) -> Any:
        began, outcome = perf_counter(), "CANCELLED"
        span: trace.Span = trace.INVALID_SPAN
        with losing_spans():
            parent = parent_in(job._trace, job._database_id, job.root_key)
            attributes = {f"flowlane.{name}": value for name, value in fields_of(job).items()}
            span = self._tracer.start_span(f"job {job.type}", parent, SpanKind.CONSUMER, attributes)
        try:
            with trace.use_span(span, record_exception=False, set_status_on_exception=False):
                result = await call(job)
            outcome = "COMPLETED"
        except Exception as error:
            outcome = "ERROR_THROWN" if isinstance(ungrouped(error), BpmnError) else "FAILED"
            if outcome == "FAILED":
                span.set_attribute("error.type", type(error).__qualname__)
                span.set_status(StatusCode.ERROR)
            raise
        finally:
            with losing_spans():
                self._handler_seconds.record(perf_counter() - began, {"type": job.type, "outcome": outcome})
                span.set_attribute("flowlane.outcome", outcome)
                span.end()
        return result

    def on_request(self, protocol: str, operation: str, outcome: str, seconds: float) -> None:
        labels = {"protocol": protocol, "operation": operation}
        self._requests.add(1, {**labels, "outcome": outcome})
        self._request_seconds.record(seconds, labels)
