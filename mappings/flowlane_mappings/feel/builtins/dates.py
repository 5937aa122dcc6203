"""Constructing temporal values, the clock and the calendar."""

import time as system_clock
from typing import Any

from flowlane_mappings.feel import numbers
from flowlane_mappings.feel.builtins.registry import builtin
from flowlane_mappings.feel.errors import FeelError, Mistake
from flowlane_mappings.feel.numbers import Number, whole
from flowlane_mappings.feel.run import CALENDAR_STEPS, Run
from flowlane_mappings.feel.temporal import (
    DAY,
    SECOND,
    Date,
    DateTime,
    DayTimeDuration,
    Time,
    YearMonthDuration,
    checked_offset,
    days_in_month,
    nanos_of_day,
)
from flowlane_mappings.feel.temporal_text import (
    iso,
    parse_date,
    parse_date_time,
    parse_duration,
    parse_time,
    parse_zone,
)

# Not `calendar`'s names, which follow the process's locale.
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def _day(value: Date | DateTime) -> Date:
    return value.date if isinstance(value, DateTime) else value


@builtin("date(from: string|date|date and time)")
def date(run: Run, source: str | Date | DateTime) -> Date:
    return parse_date(source) if isinstance(source, str) else _day(source)


@builtin("date(year: number, month: number, day: number)")
def date_of_fields(run: Run, year: Number, month: Number, day: Number) -> Date:
    return Date.of(whole(year), whole(month), whole(day))


@builtin("time(from: string|time|date|date and time)")
def time(run: Run, source: str | Time | Date | DateTime) -> Time:
    run.spend(CALENDAR_STEPS)
    if isinstance(source, str):
        return parse_time(source)
    if isinstance(source, Date):
        return Time(0, offset_seconds=0)
    return source.time if isinstance(source, DateTime) else source


@builtin("time(hour: number, minute: number, second: number, offset?: days and time duration|null)")
def time_of_fields(
    run: Run, hour: Number, minute: Number, second: Number, offset: DayTimeDuration | None = None
) -> Time:
    nanos = nanos_of_day(whole(hour), whole(minute), whole(numbers.multiply(second, SECOND)))
    return Time(nanos, None if offset is None else checked_offset(offset.nanos // SECOND))


@builtin("date and time(from: string|date and time)")
def date_and_time(run: Run, source: str | DateTime) -> DateTime:
    run.spend(CALENDAR_STEPS)
    return parse_date_time(source) if isinstance(source, str) else source


@builtin("date and time(date: date|date and time, time: time)")
def date_with_time(run: Run, day: Date | DateTime, clock: Time) -> DateTime:
    run.spend(CALENDAR_STEPS)
    offset_seconds = None if clock.zone else clock.offset_seconds
    return DateTime.at_local(_day(day).epoch_day * DAY + clock.nanos, offset_seconds, clock.zone)


@builtin("date and time(date: date and time, timezone: string)")
def date_and_time_in_zone(run: Run, moment: DateTime, zone: str) -> DateTime:
    run.spend(CALENDAR_STEPS)
    try:
        if moment.offset_seconds is None:
            return DateTime.at_local(moment.local_nanos, *parse_zone(zone))
        return DateTime.at_instant(moment.position, *parse_zone(zone))
    except Mistake as mistake:
        raise FeelError(f"date and time() failed: {mistake}.") from None


@builtin("duration(from: string)")
def duration(run: Run, text: str) -> DayTimeDuration | YearMonthDuration:
    return parse_duration(text)


@builtin("years and months duration(from: date|date and time, to: date|date and time)")
def months_between(run: Run, start: Date | DateTime, end: Date | DateTime) -> YearMonthDuration:
    years, months, days = (b - a for a, b in zip(_day(start).fields(), _day(end).fields(), strict=True))
    months += 12 * years
    if months * days < 0:
        # The last month is not complete.
        months += 1 if months < 0 else -1
    return YearMonthDuration(months)


@builtin("now()")
def now(run: Run) -> DateTime:
    if run.now_ms is None:
        run.now_ms = system_clock.time_ns() // 1_000_000
    return DateTime(run.now_ms * 1_000_000, offset_seconds=0)


@builtin("today()")
def today(run: Run) -> Date:
    return now(run).date


@builtin("day of week(date: date|date and time)")
def day_of_week(run: Run, day: Date | DateTime) -> str:
    return _WEEKDAYS[_day(day).in_first_cycle().weekday()]


@builtin("day of year(date: date|date and time)")
def day_of_year(run: Run, day: Date | DateTime) -> int:
    return _day(day).in_first_cycle().timetuple().tm_yday


@builtin("week of year(date: date|date and time)")
def week_of_year(run: Run, day: Date | DateTime) -> int:
    return _day(day).in_first_cycle().isocalendar().week


@builtin("month of year(date: date|date and time)")
def month_of_year(run: Run, day: Date | DateTime) -> str:
    return _MONTHS[_day(day).in_first_cycle().month - 1]


@builtin("last day of month(date: date|date and time)")
def last_day_of_month(run: Run, day: Date | DateTime) -> Date:
    year, month, _ = _day(day).fields()
    return Date.of(year, month, days_in_month(year, month))


@builtin("cycle(interval: days and time duration|years and months duration)")
def endless_cycle(run: Run, interval: Any) -> str:
    return cycle(run, None, interval)


@builtin("cycle(repetitions: number|null, interval: days and time duration|years and months duration)")
def cycle(run: Run, repetitions: Number | None, interval: DayTimeDuration | YearMonthDuration) -> str:
    return f"R{'' if repetitions is None else whole(repetitions)}/{iso(interval)}"
