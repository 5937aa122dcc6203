"""ISO 8601 dates and durations outside FEEL. Instants are milliseconds since 1970, within the years 1 to 9999."""

import re
from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, timedelta, tzinfo

from msgspec import Struct

from flowlane_bpmn.faults import quote

DAY_MS = 86_400_000
FIRST_MS = -62_135_596_800_000
LAST_MS = 253_402_300_799_999

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_LARGEST_OFFSET = timedelta(hours=18)
_COUNT = r"([-+]?[0-9]{1,18})"
_DURATION = re.compile(
    rf"([-+]?)P(?!$)(?:{_COUNT}Y)?(?:{_COUNT}M)?(?:{_COUNT}W)?(?:{_COUNT}D)?"
    rf"(?:T(?!$)(?:{_COUNT}H)?(?:{_COUNT}M)?(?:{_COUNT}(?:[.,]([0-9]{{0,9}}))?S)?)?",
    re.IGNORECASE | re.ASCII,
)
# Python reads the rest. A zone's name follows in brackets or, as FEEL's string() writes it, after an @.
_DATE_TIME = re.compile(
    r"(\d{4}|[-+]\d{4,9})(\S{3,6}[T ]\d[^[@]*)(?:\[(.{1,64})\]|@(.{1,64}))?", re.IGNORECASE | re.ASCII
)
_OFFSET_AS_ZONE = re.compile(r"Z|(?:UTC|GMT|UT)?[-+]\d\d:\d\d")


class Moment(Struct, frozen=True):
    epoch_ms: int
    zone: tzinfo


class Duration(Struct, frozen=True):
    months: int
    days: int
    milliseconds: int

    @property
    def shortest_ms(self) -> int:
        return (self.months * (28 if self.months > 0 else 31) + self.days) * DAY_MS + self.milliseconds

    def times(self, count: int) -> "Duration":
        return Duration(self.months * count, self.days * count, self.milliseconds * count)

    def after(self, start_ms: int, zone: tzinfo) -> int:
        """Adds months and days on the zone's calendar, then the rest."""
        if not self.months and (not self.days or zone is UTC):
            return clamp(start_ms + self.days * DAY_MS + self.milliseconds)
        try:
            start = to_datetime(start_ms).astimezone(zone)
            year, month = divmod(start.year * 12 + start.month - 1 + self.months, 12)
            day = min(start.day, days_in_month(year, month + 1))
            end = start.replace(year=year, month=month + 1, day=day) + timedelta(days=self.days)
        except (OverflowError, ValueError):
            # At the ends of the calendar an estimate will do.
            return clamp(start_ms + (self.months * 31 + self.days) * DAY_MS + self.milliseconds)
        return clamp(to_epoch_ms(end) + self.milliseconds)


def parse_duration(text: str) -> Duration:
    if not (match := _DURATION.fullmatch(text)):
        raise ValueError(
            f"{quote(text)} is not an ISO 8601 duration. Write it like PT30S, PT15M, PT2H, P3D or P1DT12H: "
            "hours, minutes and seconds follow a T, and only seconds take a fraction."
        )
    sign, *counts, fraction = match.groups("")
    years, months, weeks, days, hours, minutes, seconds = (int(count or 0) for count in counts)
    fraction_ms = _fraction_ms(fraction) * (-1 if counts[-1].startswith("-") else 1)
    factor = -1 if sign == "-" else 1
    return Duration(
        months=factor * (years * 12 + months),
        days=factor * (weeks * 7 + days),
        milliseconds=factor * (((hours * 60 + minutes) * 60 + seconds) * 1000 + fraction_ms),
    )


def parse_seconds(text: str) -> float:
    """Reads a duration that has one length wherever it starts, as a time-out must."""
    duration = parse_duration(text)
    if duration.months or duration.shortest_ms < 0:
        raise ValueError(f"{quote(text)} has months or is negative.")
    return duration.shortest_ms / 1000


def parse_moment(text: str, local_zone: tzinfo | None = None) -> Moment:
    """Reads a date and time. One that has neither an offset nor a zone is refused, unless a `local_zone` is given."""
    malformed = (
        f"{quote(text)} is not an ISO 8601 date and time. Write it like 2030-01-31T09:00:00Z or "
        "2030-01-31T09:00:00+01:00[Europe/Berlin]."
    )
    if not (match := _DATE_TIME.fullmatch(text)):
        raise ValueError(malformed)
    year, zone_name = int(match[1]), match[3] or match[4]
    # Leap years repeat after 400 years, so a year beyond the calendar can be checked on one within it.
    known_year = year if MINYEAR <= year <= MAXYEAR else 2000 + year % 400
    try:
        moment = datetime.fromisoformat(f"{known_year:04}{match[2].upper()}")
        if abs(moment.utcoffset() or timedelta()) > _LARGEST_OFFSET:
            raise ValueError("an offset lies between -18:00 and +18:00")
    except ValueError as error:
        is_malformed = "isoformat" in str(error)
        raise ValueError(
            malformed if is_malformed else f"{quote(text)} is not a date and time that exists: {error}."
        ) from None
    named = parse_zone(zone_name) if zone_name and not _OFFSET_AS_ZONE.fullmatch(zone_name) else None
    if (zone := named or moment.tzinfo or local_zone) is None:
        raise ValueError(f"{quote(text)} has no offset. Add Z for UTC, or an offset such as +01:00.")
    if known_year != year:
        return Moment(LAST_MS if year > MAXYEAR else FIRST_MS, zone)
    return Moment(clamp(to_epoch_ms(moment.replace(tzinfo=moment.tzinfo or zone))), zone)


def parse_zone(name: str) -> tzinfo:
    if name == "UTC":
        return UTC
    from zoneinfo import ZoneInfo  # slow to import, and few timers have another zone

    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError, TypeError):
        raise ValueError(f"{quote(name)} is not a known time zone. Use a name such as Europe/Berlin.") from None


def clamp(epoch_ms: int) -> int:
    return max(FIRST_MS, min(epoch_ms, LAST_MS))


def to_datetime(epoch_ms: int) -> datetime:
    return _EPOCH + epoch_ms * _MILLISECOND


def to_epoch_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def days_in_month(year: int, month: int) -> int:
    return 31 if month == 12 else (date(year, month + 1, 1) - date(year, month, 1)).days


def _fraction_ms(digits: str) -> int:
    return int(digits[:3].ljust(3, "0"))
