"""When a timer is due. Times are milliseconds since 1970, and none lies beyond the year 9999."""

import re
from bisect import bisect_right
from datetime import tzinfo
from functools import lru_cache

from msgspec import Struct

from flowlane_bpmn.cron import Cron, parse_cron
from flowlane_bpmn.faults import quote
from flowlane_bpmn.iso8601 import LAST_MS, Duration, clamp, parse_duration, parse_moment, parse_zone
from flowlane_bpmn.model import TimerKind
from flowlane_mappings.feel import DateTime, DayTimeDuration, YearMonthDuration, to_json

# The text can come from a variable, and the cache must not hold on to megabytes of it.
_MAX_CHARACTERS = 4096
_REPEATING_INTERVAL = re.compile(r"R(-1|[0-9]{1,10})?/(?:(.+)/)?([^/]+)")


class Schedule(Struct, frozen=True):
    """The caller counts the firings against `repetitions`."""

    @property
    def repetitions(self) -> int | None:
        """How often it fires in all; None is for ever."""
        return 1

    def first_due(self, now_ms: int) -> int | None:
        """None if it never fires."""
        raise NotImplementedError

    def next_due(self, previous_due_ms: int, now_ms: int) -> int | None:
        """None if it does not fire again."""
        return None


def parse_schedule(kind: TimerKind, text: str, zone: str = "UTC", *, require_offset: bool = False) -> Schedule:
    """Raises a ValueError that says how to write the text instead.

    The zone is that of cron, of calendar days, and of a FEEL date and time that is local. Text that a person wrote
    should `require_offset`.
    """
    text = text.strip()
    if len(text) > _MAX_CHARACTERS:
        raise ValueError(f"{quote(text)} is too long for a timer: the limit is {_MAX_CHARACTERS} characters.")
    return _parse(kind, text, parse_zone(zone), require_offset)


def check_due(kind: TimerKind, text: str, due_ms: int | None) -> None:
    """Refuses a duration that has no end on the calendar: it is a mistake, such as a wrong unit."""
    if due_ms == LAST_MS and kind != "date":
        raise ValueError(f"{quote(text)} ends past the year 9999. Shorten it.")


def schedule_text(kind: TimerKind, value: object) -> str | None:
    """An expression's FEEL value as text that `parse_schedule` accepts, or None if a timer takes no such type.

    Raises a ValueError like `parse_schedule`.
    """
    if isinstance(value, str):
        text = value
    elif kind == "duration" and isinstance(value, DayTimeDuration):
        # Rounded up, since a timer never fires early.
        seconds, milliseconds = divmod(-(-max(value.nanos, 0) // 1_000_000), 1000)
        text = f"PT{seconds}.{milliseconds:03}S" if milliseconds else to_json(value)
    elif (kind, type(value)) in (("duration", YearMonthDuration), ("date", DateTime)):
        text = to_json(value)
    else:
        return None
    parse_schedule(kind, text, require_offset=isinstance(value, str))
    return text


def with_date_of(earlier: str, text: str) -> str:
    """Gives a cycle the date of an earlier one, if both have a date. An expression may give a later date each time."""
    old, new = (_REPEATING_INTERVAL.fullmatch(each.strip()) for each in (earlier, text))
    return f"R{new[1] or ''}/{old[2]}/{new[3]}" if old and new and old[2] and new[2] else text


@lru_cache(maxsize=1024)
def _parse(kind: TimerKind, text: str, zone: tzinfo, require_offset: bool) -> Schedule:
    if kind == "date":
        return _At(parse_moment(text, None if require_offset else zone).epoch_ms)
    if kind == "duration":
        return _After(parse_duration(text), zone)
    if text.startswith(("P", "-P")):
        raise ValueError(f"{quote(text)} is a duration, not a cycle. Put R/ in front for ever, or R3/ for three times.")
    return _parse_interval(text, zone) if text.startswith("R") else _OnCron(parse_cron(text), zone)


def _parse_interval(text: str, zone: tzinfo) -> Schedule:
    if not (match := _REPEATING_INTERVAL.fullmatch(text)):
        raise ValueError(
            f"{quote(text)} is not a repeating interval. Write it like R3/PT10M, R/P1D or R/2030-01-31T09:00:00Z/P1D."
        )
    count = None if match[1] in (None, "-1") else int(match[1])
    interval = parse_duration(match[3])
    if count is None and interval.shortest_ms <= 0:
        raise ValueError(f"{quote(text)} would fire without pause or end. Give it a positive duration or a count.")
    start = parse_moment(match[2]) if match[2] else None
    return _Every(count, start.epoch_ms if start else None, interval, start.zone if start else zone)


class _At(Schedule, frozen=True):
    due_ms: int

    def first_due(self, now_ms: int) -> int | None:
        return self.due_ms


class _After(Schedule, frozen=True):
    delay: Duration
    zone: tzinfo

    def first_due(self, now_ms: int) -> int | None:
        return self.delay.after(now_ms, self.zone)


class _Every(Schedule, frozen=True):
    count: int | None
    start_ms: int | None
    interval: Duration
    zone: tzinfo

    @property
    def repetitions(self) -> int | None:
        return self.count

    def first_due(self, now_ms: int) -> int | None:
        if self.count == 0:
            return None
        return self.interval.after(now_ms, self.zone) if self.start_ms is None else clamp(max(self.start_ms, now_ms))

    def next_due(self, previous_due_ms: int, now_ms: int) -> int | None:
        if self.count == 0 or now_ms >= LAST_MS:
            return None
        if self.start_ms is not None and self.interval.shortest_ms > 0:
            return self._on_grid(self.start_ms, max(previous_due_ms, now_ms))
        due_ms = self.interval.after(previous_due_ms, self.zone)
        # After a long gap the cycle starts afresh, instead of catching up in a burst.
        return due_ms if due_ms > now_ms else self.interval.after(now_ms, self.zone)

    def _on_grid(self, start_ms: int, after_ms: int) -> int:
        """Counts from the date each time, so that neither a late firing nor a short month moves the later ones."""

        def due_ms(count: int) -> int:
            return self.interval.times(count).after(start_ms, self.zone)

        enough = range(max(after_ms - start_ms, 0) // self.interval.shortest_ms + 3)
        return due_ms(bisect_right(enough, after_ms, key=due_ms))


class _OnCron(Schedule, frozen=True):
    cron: Cron
    zone: tzinfo

    @property
    def repetitions(self) -> int | None:
        return None

    def first_due(self, now_ms: int) -> int | None:
        return self.cron.first_after(now_ms, self.zone)

    def next_due(self, previous_due_ms: int, now_ms: int) -> int | None:
        # If the clock was set back, the match that has just fired must not come up again.
        return self.cron.first_after(max(previous_due_ms, now_ms), self.zone)
