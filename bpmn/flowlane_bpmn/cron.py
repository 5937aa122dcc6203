"""Cron expressions as Camunda reads them, in Spring's dialect: six fields, beginning with the second."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import MAXYEAR, UTC, date, datetime, timedelta, tzinfo

from msgspec import Struct

from flowlane_bpmn.faults import quote
from flowlane_bpmn.iso8601 import DAY_MS, FIRST_MS, LAST_MS, clamp, days_in_month, to_datetime, to_epoch_ms

_MACROS = {
    "@YEARLY": "0 0 0 1 1 *",
    "@ANNUALLY": "0 0 0 1 1 *",
    "@MONTHLY": "0 0 0 1 * *",
    "@WEEKLY": "0 0 0 * * 0",
    "@DAILY": "0 0 0 * * *",
    "@MIDNIGHT": "0 0 0 * * *",
    "@HOURLY": "0 0 * * * *",
}
# The rarest date that exists, 29 February on a given weekday, comes again after at most 40 years.
_YEARS_SEARCHED = 41
_SATURDAY, _SUNDAY = 6, 7


class _Field(Struct, frozen=True):
    label: str
    low: int
    high: int
    names: tuple[str, ...] = ()
    wraps: bool = False  # whether a range may run over the end, as in FRI-MON

    def number(self, text: str) -> int:
        if text in self.names:
            return self.names.index(text) + 1
        if not re.fullmatch(r"[0-9]{1,9}", text) or not self.low <= int(text) <= self.high:
            raise ValueError(f"the {self.label} must be from {self.low} to {self.high}, not {quote(text)}")
        return int(text)

    def numbers(self, item: str) -> list[int]:
        span, slash, step = item.partition("/")
        if slash and not re.fullmatch(r"0{0,9}[1-9][0-9]{0,9}", step):
            raise ValueError(f"the step in {quote(item)} must be a positive number")
        first, dash, last = span.partition("-")
        if span == "*" or (slash and not span):
            low, high = self.low, self.high
        elif dash:
            low, high = self.number(first), self.number(last)
        else:
            low = self.number(first)
            low, high = (low % _SUNDAY if self is _WEEKDAY else low, self.high) if slash else (low, low)
        if low > high and not self.wraps:
            raise ValueError(f"the range {quote(item)} runs backwards. Write it as two, such as 22-23,0-5")
        numbers = range(low, high + 1) if low <= high else [*range(low, self.high + 1), *range(1, high + 1)]
        return list(numbers[:: int(step or 1)])

    def all_numbers(self, text: str) -> tuple[int, ...]:
        return tuple(sorted({number for item in text.split(",") for number in self.numbers(item)}))


_SECOND = _Field("second", 0, 59)
_MINUTE = _Field("minute", 0, 59)
_HOUR = _Field("hour", 0, 23)
_DAY = _Field("day of the month", 1, 31, wraps=True)
_MONTH = _Field(
    "month", 1, 12, ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"), wraps=True
)
_WEEKDAY = _Field("day of the week", 0, 7, ("MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN"), wraps=True)
_DAYS_BEFORE_LAST = _Field("number after L-", 1, 30)
_WEEK_OF_MONTH = _Field("number after #", 1, 5)
_LAST = -1  # in place of a day of the month or a week of it; -2 is the day before the last


class Cron(Struct, frozen=True):
    seconds: tuple[int, ...]
    minutes: tuple[int, ...]
    hours: tuple[int, ...]
    days: frozenset[tuple[int, bool]]  # a day, and whether it moves to the nearest working day
    months: tuple[int, ...]
    weekdays: frozenset[tuple[int, int | None]]  # from Monday as 1, and which of them in the month, if not all

    def first_after(self, epoch_ms: int, zone: tzinfo) -> int | None:
        """A time that the zone's clocks skip matches at the end of the gap, and one that they repeat matches once.

        An expression for every hour follows the clocks instead.
        """
        is_hourly = len(self.hours) == 24
        start_ms = clamp(epoch_ms) // 1000 * 1000 + 1000
        offset_ms = _offset_ms(start_ms - 1000, zone)
        while (local_ms := self._first_from(clamp(start_ms + offset_ms) if offset_ms else start_ms)) is not None:
            due_ms = local_ms - offset_ms
            if _offset_ms(due_ms, zone) != offset_ms:
                start_ms = _offset_change(start_ms, due_ms, offset_ms, zone)
                offset_ms = _offset_ms(start_ms, zone)
                if local_ms < start_ms + offset_ms and not is_hourly:
                    return start_ms
            elif is_hourly or not _local(due_ms, zone).fold:
                return due_ms if epoch_ms < due_ms <= LAST_MS else None
            else:
                start_ms = due_ms + 1000
        return None

    def _first_from(self, start_ms: int) -> int | None:
        """The first match on a clock that is never changed."""
        if start_ms > LAST_MS:
            return None
        start = to_datetime(start_ms)
        for day in self._dates_from(start.date()):
            earliest = (start.hour, start.minute, start.second) if day == start.date() else (0, 0, 0)
            if time := self._time_from(*earliest):
                return to_epoch_ms(datetime(day.year, day.month, day.day, *time, tzinfo=UTC))
        return None

    def _time_from(self, hour: int, minute: int, second: int) -> tuple[int, int, int] | None:
        if hour in self.hours:
            if minute in self.minutes and second <= self.seconds[-1]:
                return hour, minute, self.seconds[bisect_left(self.seconds, second)]
            if minute < self.minutes[-1]:
                return hour, self.minutes[bisect_left(self.minutes, minute + 1)], self.seconds[0]
        if hour < self.hours[-1]:
            return self.hours[bisect_left(self.hours, hour + 1)], self.minutes[0], self.seconds[0]
        return None

    def _dates_from(self, start: date) -> Iterator[date]:
        for year in range(start.year, min(start.year + _YEARS_SEARCHED, MAXYEAR) + 1):
            for month in self.months:
                if (year, month) >= (start.year, start.month):
                    yield from (day for day in self._dates_in(year, month) if day >= start)

    def _dates_in(self, year: int, month: int) -> Iterator[date]:
        length = days_in_month(year, month)
        days = set()
        for number, to_working_day in self.days:
            day = number if number > 0 else length + 1 + number
            if 1 <= day <= length:
                days.add(_nearest_working_day(date(year, month, day), length) if to_working_day else day)
        for day in sorted(days):
            found = date(year, month, day)
            weeks = (None, (day + 6) // 7, _LAST if day + 7 > length else None)
            if any((found.isoweekday(), week) in self.weekdays for week in weeks):
                yield found


def parse_cron(text: str) -> Cron:
    fields = _MACROS.get(text.upper(), text.upper()).split()
    try:
        if len(fields) != 6:
            hint = ". Put a 0 in front for the second" if len(fields) == 5 else ""
            raise ValueError(f"it needs six fields (second, minute, hour, day, month, day of the week){hint}")
        second, minute, hour, day, month, weekday = fields
        return Cron(
            seconds=_SECOND.all_numbers(second),
            minutes=_MINUTE.all_numbers(minute),
            hours=_HOUR.all_numbers(hour),
            days=frozenset(rule for item in day.split(",") for rule in _day_rules(item)),
            months=_MONTH.all_numbers(month),
            weekdays=frozenset(rule for item in weekday.split(",") for rule in _weekday_rules(item)),
        )
    except ValueError as error:
        raise ValueError(
            f"{quote(text)} is neither a repeating interval such as R3/PT10M nor a cron expression such as "
            f"'0 30 9 * * MON-FRI': {error}."
        ) from None


def _local(epoch_ms: int, zone: tzinfo) -> datetime:
    return to_datetime(max(FIRST_MS + DAY_MS, min(epoch_ms, LAST_MS - DAY_MS))).astimezone(zone)


def _offset_ms(epoch_ms: int, zone: tzinfo) -> int:
    return (_local(epoch_ms, zone).utcoffset() or timedelta()) // timedelta(milliseconds=1)


def _offset_change(start_ms: int, end_ms: int, offset_ms: int, zone: tzinfo) -> int:
    """A second between the two at which the zone leaves that offset."""
    seconds = range(start_ms, end_ms + 1, 1000)
    return seconds[bisect_left(seconds, True, key=lambda each: _offset_ms(each, zone) != offset_ms)]


def _day_rules(item: str) -> list[tuple[int, bool]]:
    if item in ("L", "LW"):
        return [(_LAST, item == "LW")]
    if item.startswith("L-"):
        return [(_LAST - _DAYS_BEFORE_LAST.number(item[2:]), False)]
    if item.endswith("W"):
        return [(_DAY.number(item[:-1]), True)]
    return [(day, False) for day in _DAY.numbers("*" if item == "?" else item)]


def _weekday_rules(item: str) -> list[tuple[int, int | None]]:
    if item == "L":
        return [(_SUNDAY, None)]
    if item.endswith("L"):
        return [(_WEEKDAY.number(item[:-1]) or _SUNDAY, _LAST)]
    if "#" in item:
        weekday, _, week = item.partition("#")
        return [(_WEEKDAY.number(weekday) or _SUNDAY, _WEEK_OF_MONTH.number(week))]
    return [(weekday or _SUNDAY, None) for weekday in _WEEKDAY.numbers("*" if item == "?" else item)]


def _nearest_working_day(day: date, month_length: int) -> int:
    """Never leaves the month."""
    if day.isoweekday() == _SATURDAY:
        return day.day - 1 if day.day > 1 else day.day + 2
    if day.isoweekday() == _SUNDAY:
        return day.day + 1 if day.day < month_length else day.day - 2
    return day.day
