"""Figures on the whole database. They come from indexes: no instance, variable or history is read for them."""

from datetime import timedelta

from flowlane.clock import LAST_MS, to_datetime
from flowlane.query.base import Queries
from flowlane.store import counts
from flowlane.store.sql import Row
from flowlane.store.stored_json import decode
from flowlane.views.counts import JobStats, Stats, Throttle


class StatsQueries(Queries):
    async def stats(self) -> Stats:
        """A job whose lease or back-off has ended has been waiting since then; any other, since it was created."""
        database = self._database()
        now = database.now_ms()
        selects = counts.figures(now)
        job_rows, *results = await self._read([counts.jobs_by_type(now), *selects.values()])
        figures = {name: rows[0][0] for name, rows in zip(selects, results, strict=True)}
        jobs = sorted((_job_stats(row, now) for row in job_rows), key=lambda each: each.type)
        return Stats(
            active_instances=figures["active_instances"],
            ended_instances=figures["instances"] - figures["active_instances"],
            open_jobs=sum(row[1] for row in job_rows),
            waiting_jobs=sum(each.waiting for each in jobs),
            open_user_tasks=figures["open_user_tasks"],
            open_incidents=figures["open_incidents"],
            timers=figures["timers"] + figures["start_timers"],
            subscriptions=figures["subscriptions"],
            buffered_messages=figures["buffered_messages"],
            oldest_waiting_job_age=max((each.oldest_waiting_age for each in jobs), default=timedelta(0)),
            timer_lag=_since_earliest(now, figures["timer_due_at"], figures["start_timer_due_at"]),
            database_bytes=await database.store.size_bytes(),
            last_position=figures["last_position"] or 0,
            jobs=jobs,
        )

    async def candidate_groups(self) -> list[str]:
        """Those to which an open user task of either kind is offered, by name."""
        [rows] = await self._read([counts.candidate_groups()])
        return sorted({name for (text,) in rows for name in decode(text)})

    async def throttles(self) -> list[Throttle]:
        """Each job type that is throttled or paused, by name."""
        [rows] = await self._read([counts.throttles(self._database().now_ms())])
        return sorted(map(_throttle, rows), key=lambda each: each.job_type)


def _job_stats(row: Row, now: int) -> JobStats:
    type, total, waiting, suspended, stopped, lapsed_at, created_at, activated = row
    backing_off = total - waiting - suspended - stopped - activated
    age = _since_earliest(now, lapsed_at, created_at)
    return JobStats(type, waiting, activated, backing_off, stopped, age, suspended)


def _throttle(row: Row) -> Throttle:
    job_type, rate, per_ms, concurrency, paused, _, total, first_at, total_before, leased = row
    is_used_up = rate is not None and first_at is not None and total - total_before >= rate
    held_until = to_datetime(min(first_at + per_ms, LAST_MS)) if is_used_up else None
    return Throttle(job_type, rate, per_ms / 1000, concurrency, bool(paused), leased, held_until)


def _since_earliest(now: int, *moments: int | None) -> timedelta:
    return timedelta(milliseconds=now - min(each for each in (now, *moments) if each is not None))
