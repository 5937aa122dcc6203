"""Dates, times and durations. Python's own have neither nanoseconds nor years outside 1..9999."""

from datetime import date

from msgspec import Struct

from flowlane_mappings.feel import zones
from flowlane_mappings.feel.errors import Mistake

SECOND = 10**9
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_CYCLE_DAYS = 146_097
_EPOCH_ORDINAL = date(1970, 1, 1).toordinal()
_LAST_YEAR = 999_999_999
_LARGEST_OFFSET_SECONDS = 18 * 3600


def _epoch_day(year: int, month: int, day: int) -> int:
    cycles, rest = divmod(year - 1, 400)
    return date(rest + 1, month, day).toordinal() + cycles * _CYCLE_DAYS - _EPOCH_ORDINAL


_DAYS = range(_epoch_day(-_LAST_YEAR, 1, 1), _epoch_day(_LAST_YEAR, 12, 31) + 1)


class Date(Struct, frozen=True):
    epoch_day: int

    def __post_init__(self) -> None:
        if self.epoch_day not in _DAYS:
            raise Mistake("the date is out of range")

    @staticmethod
    def of(year: int, month: int, day: int) -> "Date":
        try:
            return Date(_epoch_day(year, month, day))
        except (ValueError, OverflowError):
            raise Mistake("there is no such day in the calendar") from None

    @property
    def position(self) -> int:
        """Orders the values of one type, as on the other temporal classes."""
        return self.epoch_day

    def in_first_cycle(self) -> date:
        """The day of the years 1..400 with the same month, day, weekday and week."""
        return date.fromordinal((self.epoch_day + _EPOCH_ORDINAL - 1) % _CYCLE_DAYS + 1)

    def fields(self) -> tuple[int, int, int]:
        day = self.in_first_cycle()
        return day.year + (self.epoch_day + _EPOCH_ORDINAL - 1) // _CYCLE_DAYS * 400, day.month, day.day

    def plus_months(self, months: int) -> "Date":
        year, month, day = self.fields()
        year, month = divmod(year * 12 + month - 1 + months, 12)
        return Date.of(year, month + 1, min(day, days_in_month(year, month + 1)))


class Time(Struct, frozen=True):
    """Local if it has no offset. One with a zone has an offset too."""

    nanos: int
    offset_seconds: int | None = None
    zone: str | None = None

    @property
    def position(self) -> int:
        return self.nanos - (self.offset_seconds or 0) * SECOND

    def plus_nanos(self, nanos: int) -> "Time":
        return Time((self.nanos + nanos) % DAY, self.offset_seconds, self.zone)


class DateTime(Struct, frozen=True):
    """`local_nanos` is the wall clock's reading since 1970. Local if it has no offset."""

    local_nanos: int
    offset_seconds: int | None = None
    zone: str | None = None

    def __post_init__(self) -> None:
        if self.local_nanos // DAY not in _DAYS:
            raise Mistake("the date is out of range")

    @staticmethod
    def at_instant(utc_nanos: int, offset_seconds: int | None, zone: str | None) -> "DateTime":
        if zone is not None:
            offset_seconds = zones.offset_at_instant(zone, utc_nanos // SECOND)
        return DateTime(utc_nanos + (offset_seconds or 0) * SECOND, offset_seconds, zone)

    @staticmethod
    def at_local(local_nanos: int, offset_seconds: int | None, zone: str | None) -> "DateTime":
        """A reading that the zone's clocks skip moves forward by the length of the gap."""
        if zone is None:
            return DateTime(local_nanos, offset_seconds)
        offset = zones.offset_at_local(zone, local_nanos // SECOND, offset_seconds)
        return DateTime.at_instant(local_nanos - offset * SECOND, None, zone)

    @property
    def position(self) -> int:
        """Nanoseconds since 1970 in UTC; a local value is taken to be in UTC."""
        return self.local_nanos - (self.offset_seconds or 0) * SECOND

    @property
    def date(self) -> Date:
        return Date(self.local_nanos // DAY)

    @property
    def time(self) -> Time:
        return Time(self.local_nanos % DAY, self.offset_seconds, self.zone)

    def plus_nanos(self, nanos: int) -> "DateTime":
        return DateTime.at_instant(self.position + nanos, self.offset_seconds, self.zone)

    def plus_months(self, months: int) -> "DateTime":
        local_nanos = self.date.plus_months(months).epoch_day * DAY + self.local_nanos % DAY
        return DateTime.at_local(local_nanos, self.offset_seconds, self.zone)


class DayTimeDuration(Struct, frozen=True):
    nanos: int

    def __post_init__(self) -> None:
        if abs(self.nanos) >= 2**63 * SECOND:
            raise Mistake("the duration is out of range")

    @property
    def position(self) -> int:
        return self.nanos


class YearMonthDuration(Struct, frozen=True):
    months: int

    def __post_init__(self) -> None:
        if abs(self.months) >= 2**31 * 12:
            raise Mistake("the duration is out of range")

    @property
    def position(self) -> int:
        return self.months


Temporal = Date | Time | DateTime | DayTimeDuration | YearMonthDuration
TEMPORAL_TYPES = frozenset([Date, Time, DateTime, DayTimeDuration, YearMonthDuration])


def days_in_month(year: int, month: int) -> int:
    return 31 if month == 12 else _epoch_day(year, month + 1, 1) - _epoch_day(year, month, 1)


def nanos_of_day(hour: int, minute: int, second_nanos: int) -> int:
    if not (0 <= hour < 24 and 0 <= minute < 60 and 0 <= second_nanos < MINUTE):
        raise Mistake("there is no such time of day")
    return hour * HOUR + minute * MINUTE + second_nanos


def checked_offset(seconds: int) -> int:
    if abs(seconds) > _LARGEST_OFFSET_SECONDS:
        raise Mistake("an offset must be within 18 hours of UTC")
    return seconds


def cut_quotient(dividend: int, divisor: int) -> int:
    """Divides towards zero, where `//` divides downwards."""
    quotient = abs(dividend) // abs(divisor)
    return quotient if (dividend < 0) == (divisor < 0) else -quotient
