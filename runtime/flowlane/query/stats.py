"""Figures on the whole database. They come from indexes: no instance, variable or history is read for them."""

from datetime import timedelta

from flowlane.query.base import Queries
from flowlane.store import counts
from flowlane.store.sql import Row
from flowlane.views.counts import JobStats, Stats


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


def _job_stats(row: Row, now: int) -> JobStats:
    type, total, waiting, stopped, lapsed_at, created_at, activated = row
    backing_off = total - waiting - stopped - activated
    return JobStats(type, waiting, activated, backing_off, stopped, _since_earliest(now, lapsed_at, created_at))


def _since_earliest(now: int, *moments: int | None) -> timedelta:
    return timedelta(milliseconds=now - min(each for each in (now, *moments) if each is not None))
