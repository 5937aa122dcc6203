"""Prometheus metrics."""

from collections.abc import Iterator
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from flowlane import Engine, FlowlaneError, Stats
from flowlane.gauges import GAUGES, figures


class Metrics:
    """It has a registry of its own, so that it never clashes with that of an application around it."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        labels = ("protocol", "operation")
        self._requests = Counter("flowlane_requests", "Requests answered", (*labels, "outcome"), registry=self.registry)
        self._seconds = Histogram("flowlane_request_seconds", "Time to answer", labels, registry=self.registry)
        self._series: dict[tuple[str, str, str], tuple[Counter, Histogram]] = {}  # finding one costs more than using it

    def observe(self, protocol: str, operation: str, outcome: str, seconds: float) -> None:
        """`outcome` is OK or a refusal's code. No label may come from the client, or the series would never end."""
        series = self._series.get(labels := (protocol, operation, outcome))
        if series is None:
            series = self._series[labels] = self._requests.labels(*labels), self._seconds.labels(protocol, operation)
        series[0].inc()
        series[1].observe(seconds)
        if telemetry := self._engine._handlers.telemetry:
            telemetry.on_request(protocol, operation, outcome, seconds)

    async def render(self) -> bytes:
        try:
            stats = await self._engine.query.stats()
        except FlowlaneError:  # the counts of failed requests matter most just then
            stats = None
        return generate_latest(self.registry) + generate_latest(_DatabaseGauges(stats))


@dataclass
class _DatabaseGauges(Collector):
    stats: Stats | None

    def collect(self) -> Iterator[GaugeMetricFamily]:
        for gauge in GAUGES:
            family = GaugeMetricFamily(f"flowlane_{gauge.name}", gauge.meaning, labels=gauge.labels)
            for labels, figure in figures(gauge, self.stats):
                family.add_metric(labels, figure)
            if self.stats or family.samples:
                yield family
