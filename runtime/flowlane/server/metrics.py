"""Prometheus metrics."""

from collections.abc import Iterator
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from flowlane import Engine, FlowlaneError, Stats

_COUNTS = {
    "active_instances": "Instances that have not ended",
    "ended_instances": "Instances that have ended and have not been pruned",
    "open_user_tasks": "User tasks that have not ended",
    "open_incidents": "Incidents that have not been resolved",
    "timers": "Timers that have not fired",
    "subscriptions": "Open subscriptions to messages, signals and conditions",
    "buffered_messages": "Messages that have not expired",
    "database_bytes": "The size of the database",
}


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
        stats = self.stats
        yield GaugeMetricFamily("flowlane_database_up", "Whether the database could be read", stats is not None)
        if stats is None:
            return
        for name, meaning in _COUNTS.items():
            yield GaugeMetricFamily(f"flowlane_{name}", meaning, getattr(stats, name))
        lag = stats.timer_lag.total_seconds()
        yield GaugeMetricFamily("flowlane_timer_lag_seconds", "How long the most overdue timer has been due", lag)
        jobs = GaugeMetricFamily("flowlane_jobs", "Open jobs", labels=("type", "state"))
        ages = GaugeMetricFamily("flowlane_job_wait_seconds", "How long the oldest job has waited", labels=("type",))
        for each in stats.jobs:
            for state in ("waiting", "activated", "backing_off", "stopped", "suspended"):
                jobs.add_metric((each.type, state), getattr(each, state))
            ages.add_metric((each.type,), each.oldest_waiting_age.total_seconds())
        yield from (jobs, ages)
