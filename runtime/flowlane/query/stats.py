"""Figures on the whole database. They come from indexes: no instance, variable or history is read for them."""

from dataclasses import dataclass
from datetime import timedelta

from flowlane.query.base import Queries
from flowlane.store.sql import Row, Select, columns

__all__ = ["JobStats", "Stats", "StatsQueries"]


@dataclass(frozen=True, slots=True)
class JobStats:
    """The open jobs of one type."""

    type: str
    waiting: int
    activated: int
    backing_off: int
    stopped: int  # by an incident
    oldest_waiting_age: timedelta  # zero if none waits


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


_COUNTED = (
    "instances",
    "instances WHERE ended_at IS NULL",
    "user_tasks WHERE ended_at IS NULL",
    "incidents WHERE resolved_at IS NULL",
    "timers",
    "start_timers",
    "subscriptions",
)
_JOB_COLUMNS = (
    "(SELECT type FROM jobs WHERE key = g.any_key)",
    *columns("total waiting stopped lapsed_at", "g"),
    "(SELECT created_at FROM jobs WHERE key = g.first_waiting)",
    "(SELECT count(*) FROM jobs j WHERE j.type_digest = g.type_digest AND j.available_at > g.now AND j.leased = 1)",
)
_JOBS_BY_TYPE = """FROM (
    SELECT type_digest, min(t.now) AS now, min(key) AS any_key, count(*) AS total,
        count(CASE WHEN available_at <= t.now THEN 1 END) AS waiting,
        count(*) - count(available_at) AS stopped,
        min(CASE WHEN available_at = 0 THEN key END) AS first_waiting,
        min(CASE WHEN available_at > 0 AND available_at <= t.now THEN available_at END) AS lapsed_at
    FROM jobs CROSS JOIN (SELECT CAST(? AS BIGINT) AS now) t GROUP BY type_digest
) g"""


class StatsQueries(Queries):
    async def stats(self) -> Stats:
        """A job whose lease or back-off has ended has been waiting since then; any other, since it was created."""
        scheduler = self._scheduler()
        now = scheduler.now_ms()
        job_rows, *figures = await self._read(
            [
                Select(_JOB_COLUMNS, _JOBS_BY_TYPE, (now,)),
                Select(("min(due_at)",), "FROM timers"),
                Select(("min(due_at)",), "FROM start_timers"),
                Select(("max(position)",), "FROM history"),
                Select(("count(*)",), "FROM messages WHERE expires_at > ?", (now,)),
                *(Select(("count(*)",), f"FROM {rows}") for rows in _COUNTED),
            ]
        )
        due_at, start_due_at, position, buffered, *counts = (rows[0][0] for rows in figures)
        instances, active, user_tasks, incidents, timers, start_timers, subscriptions = counts
        jobs = sorted((_job_stats(row, now) for row in job_rows), key=lambda each: each.type)
        return Stats(
            active_instances=active,
            ended_instances=instances - active,
            open_jobs=sum(row[1] for row in job_rows),
            waiting_jobs=sum(each.waiting for each in jobs),
            open_user_tasks=user_tasks,
            open_incidents=incidents,
            timers=timers + start_timers,
            subscriptions=subscriptions,
            buffered_messages=buffered,
            oldest_waiting_job_age=max((each.oldest_waiting_age for each in jobs), default=timedelta(0)),
            timer_lag=_since_earliest(now, due_at, start_due_at),
            database_bytes=await scheduler.store.size_bytes(),
            last_position=position or 0,
            jobs=jobs,
        )


def _job_stats(row: Row, now: int) -> JobStats:
    type, total, waiting, stopped, lapsed_at, created_at, activated = row
    backing_off = total - waiting - stopped - activated
    return JobStats(type, waiting, activated, backing_off, stopped, _since_earliest(now, lapsed_at, created_at))


def _since_earliest(now: int, *moments: int | None) -> timedelta:
    return timedelta(milliseconds=now - min(each for each in (now, *moments) if each is not None))
