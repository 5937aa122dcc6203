"""The figures on the database that are served as metrics, by `/metrics` and through OpenTelemetry alike."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from flowlane.views.counts import Stats


class Gauge(NamedTuple):
    name: str
    meaning: str
    read: Callable[[Stats], Iterable[tuple[tuple[str, ...], float]]]  # the labels' values, and the figure
    labels: tuple[str, ...] = ()


def _count(name: str, meaning: str) -> Gauge:
    return Gauge(name, meaning, lambda stats: [((), getattr(stats, name))])


_JOB_STATES = ("waiting", "activated", "backing_off", "stopped", "suspended")
DATABASE_UP = Gauge("database_up", "Whether the database could be read", lambda _: [((), 1)])
GAUGES = (
    DATABASE_UP,
    _count("active_instances", "Instances that have not ended"),
    _count("ended_instances", "Instances that have ended and have not been pruned"),
    _count("open_user_tasks", "User tasks that have not ended"),
    _count("open_incidents", "Incidents that have not been resolved"),
    _count("timers", "Timers that have not fired"),
    _count("subscriptions", "Open subscriptions to messages, signals and conditions"),
    _count("buffered_messages", "Messages that have not expired"),
    _count("database_bytes", "The size of the database"),
    Gauge(
        "timer_lag_seconds",
        "How long the most overdue timer has been due",
        lambda stats: [((), stats.timer_lag.total_seconds())],
    ),
    Gauge(
        "jobs",
        "Open jobs",
        lambda stats: [((each.type, state), getattr(each, state)) for each in stats.jobs for state in _JOB_STATES],
        ("type", "state"),
    ),
    Gauge(
        "job_wait_seconds",
        "How long the oldest job has waited",
        lambda stats: [((each.type,), each.oldest_waiting_age.total_seconds()) for each in stats.jobs],
        ("type",),
    ),
)


def figures(gauge: Gauge, stats: Stats | None) -> Iterable[tuple[tuple[str, ...], float]]:
    """`stats` is None if the database could not be read."""
    if stats is None:
        return [((), 0)] if gauge is DATABASE_UP else []
    return gauge.read(stats)
