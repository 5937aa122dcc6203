"""What the queries that count give back."""

from dataclasses import dataclass
from datetime import datetime, timedelta


@dataclass(frozen=True, slots=True)
class ProcessCounts:
    definition_key: int
    active: int  # instances
    incidents: int  # open ones


@dataclass(frozen=True, slots=True)
class ElementCounts:
    """A multi-instance activity counts by its iterations."""

    element_id: str
    active: int
    incidents: int  # open ones
    completed: int | None  # None, like `terminated`, if a whole definition was counted
    terminated: int | None


@dataclass(frozen=True, slots=True)
class JobStats:
    """The open jobs of one type."""

    type: str
    waiting: int
    activated: int
    backing_off: int
    stopped: int  # by an incident
    oldest_waiting_age: timedelta  # zero if none waits
    suspended: int = 0  # those that would be waiting, were their instances not suspended


@dataclass(frozen=True, slots=True)
class Stats:
    active_instances: int
    ended_instances: int  # those that have not been pruned
    open_jobs: int
    waiting_jobs: int  # those that a worker could take now
    open_user_tasks: int
    open_incidents: int
    timers: int
    subscriptions: int  # to messages, signals and conditions
    buffered_messages: int
    oldest_waiting_job_age: timedelta  # zero if none waits
    timer_lag: timedelta  # how long the most overdue timer has been due
    database_bytes: int
    last_position: int  # of the newest stored event: `events(after=...)` then gives only what is new
    jobs: list[JobStats]  # in order of type


@dataclass(frozen=True, slots=True)
class Throttle:
    job_type: str
    rate: int | None
    per: float  # seconds
    concurrency: int | None
    paused: bool
    leased: int  # jobs of the type, now
    held_until: datetime | None  # if the rate is used up
