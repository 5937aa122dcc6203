"""Judges each commit's activations by the throttles and the suspensions that were in force."""

import json
from collections import defaultdict

from flowlane.core import history


class ThrottleChecks:
    def __init__(self, world):
        self._world = world
        self._position = 0
        self._throttles = {}
        self._types = {}  # by job
        self._times = defaultdict(list)  # of each type's activations, since its throttle last changed
        self._suspended = set()

    def after_commit(self, latest_ms):
        """`latest_ms` is the furthest that the clock has ever got. What had left a window by then is forgotten."""
        rows = self._world.disk.rows
        before = self._throttles
        self._throttles = {
            name: rest for name, *rest in rows("SELECT job_type, rate, per_ms, concurrency, paused FROM throttles")
        }
        activated = self._read_history()
        for type in before.keys() | self._throttles.keys() | activated.keys():
            if type not in before or before[type] != self._throttles.get(type):
                self._times.pop(type, None)
            elif type in activated:
                self._world.note("activation under a throttle")
                rate, per_ms, concurrency, is_paused = before[type]
                self._times[type] += activated[type]
                recent = [time for time in self._times[type] if time > latest_ms - per_ms]
                [(leases,)] = rows(
                    "SELECT count(*) FROM jobs WHERE type = ? AND leased AND available_at > ?", type, latest_ms
                )
                assert not is_paused, "a paused job went out"
                assert rate is None or len(recent) <= rate, f"a rate of {rate} was passed: {recent}"
                assert concurrency is None or leases <= concurrency, f"a concurrency of {concurrency} was passed"

    def _read_history(self):
        activated = defaultdict(list)
        sql = "SELECT position, instance_key, time, events FROM history WHERE position > ? ORDER BY position"
        for self._position, instance, time, text in self._world.disk.rows(sql, self._position):  # noqa: B020
            for code, key, *fields in json.loads(text):
                if code == history.JOB_CREATED:
                    self._types[key] = fields[0]
                elif code == history.JOB_ACTIVATED:
                    activated[self._types[key]].append(time)
                elif code == history.INSTANCE_SUSPENDED:
                    self._suspended.add(instance)
                elif code == history.INSTANCE_RESUMED:
                    self._suspended.discard(instance)
                if instance in self._suspended:
                    assert code not in (history.JOB_ACTIVATED, history.TIMER_FIRED), f"suspended {instance} went on"
                    if code in (history.JOB_COMPLETED, history.MESSAGE_RECEIVED, history.SIGNAL_RECEIVED):
                        self._world.note("event held by a suspension")
        return activated
