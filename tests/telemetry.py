"""OpenTelemetry's SDK, with all that it is given kept in memory."""

from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import InMemoryMetricReader
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from flowlane.contrib.opentelemetry import instrument


class Telemetry:
    def __init__(self):
        exporter, self.reader = InMemorySpanExporter(), InMemoryMetricReader()
        self._providers = {"tracer_provider": TracerProvider(), "meter_provider": MeterProvider([self.reader])}
        self._providers["tracer_provider"].add_span_processor(SimpleSpanProcessor(exporter))
        self.tracer = self._providers["tracer_provider"].get_tracer("the application")
        self.spans = exporter.get_finished_spans

    def on(self, engine):
        instrument(engine, **self._providers)
        return engine

    def named(self, name):
        [span] = [each for each in self.spans() if each.name == name]
        return span

    def metrics(self):
        [resource] = self.reader.get_metrics_data().resource_metrics
        [ours] = [each for each in resource.scope_metrics if each.scope.name == "flowlane"]
        return {each.name: each.data.data_points for each in ours.metrics}
