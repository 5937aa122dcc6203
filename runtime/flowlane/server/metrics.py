"""Prometheus metrics."""

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest

from flowlane import Engine


class Metrics:
    """It has a registry of its own, so that it never clashes with that of an application around it."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        labels = ("protocol", "operation")
        self._requests = Counter("flowlane_requests", "Requests answered", (*labels, "outcome"), registry=self.registry)
        self._seconds = Histogram("flowlane_request_seconds", "Time to answer", labels, registry=self.registry)

    def observe(self, protocol: str, operation: str, outcome: str, seconds: float) -> None:
        """`outcome` is OK or a refusal's code. No label may come from the client, or the series would never end."""
        self._requests.labels(protocol, operation, outcome).inc()
        self._seconds.labels(protocol, operation).observe(seconds)

    async def render(self) -> bytes:
        return generate_latest(self.registry)
