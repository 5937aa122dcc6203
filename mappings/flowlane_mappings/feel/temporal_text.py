"""Temporal values from and to text."""

import re

from flowlane_mappings.feel import zones
from flowlane_mappings.feel.errors import Mistake
from flowlane_mappings.feel.temporal import (
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    Date,
    DateTime,
    DayTimeDuration,
    Temporal,
    Time,
    YearMonthDuration,
    checked_offset,
    nanos_of_day,
)

# These stay text until first used, when `re` compiles and caches them.
_DATE = r"(?a)(-?(?:[1-9]\d{4,8}|\d{4}))-(\d\d)-(\d\d)"
_OFFSET = r"[Zz]|[+-]\d\d:[0-5]\d(?::[0-5]\d)?"
_TIME = rf"(?a)(\d\d):(\d\d)(?::(\d\d)(?:\.(\d{{0,9}}))?)?(?:@(.+)|({_OFFSET})(?:\[(.+)\])?)?"
_AMOUNT = r"([+-]?\d{1,19})"
_YEAR_MONTH = rf"(?a)(-?)P(?=.)(?:{_AMOUNT}Y)?(?:{_AMOUNT}M)?"
_DAY_TIME = (
    rf"(?a)(-?)P(?=.)(?:{_AMOUNT}D)?(?:T(?=.)(?:{_AMOUNT}H)?(?:{_AMOUNT}M)?(?:{_AMOUNT}(?:[.,](\d{{0,9}}))?S)?)?"
)


def parse_temporal(text: str) -> Temporal:
    """Reads the text of an `@` literal, whose form decides its type."""
    if text.startswith(("P", "-P")):
        return parse_duration(text)
    if text.startswith("T") or text[2:3] == ":":
        return parse_time(text)
    return parse_date_time(text) if "T" in text else parse_date(text)


def parse_date(text: str) -> Date:
    match = re.fullmatch(_DATE, text)
    if not match:
        raise Mistake("the text is not a date like 2024-12-31")
    return Date.of(int(match[1]), int(match[2]), int(match[3]))


def parse_time(text: str) -> Time:
    nanos, offset, zone = _clock(text.removeprefix("T"), "a time like 14:30:00")
    if zone is not None:
        standard = zones.standard_offset(zone)
        offset = standard if offset is None else offset
    return Time(nanos % DAY, offset, zone)


def parse_date_time(text: str) -> DateTime:
    day, separator, clock = text.partition("T")
    midnight = parse_date(day).epoch_day * DAY
    if not separator:
        return DateTime(midnight)
    nanos, offset, zone = _clock(clock, "a date and time like 2024-12-31T14:30:00")
    if offset is None:
        return DateTime.at_local(midnight + nanos, None, zone)
    return DateTime.at_instant(midnight + nanos - offset * SECOND, offset, zone)


def parse_zone(text: str) -> tuple[int | None, str | None]:
    """Gives an offset in seconds, or else the name of a zone."""
    if not re.fullmatch(rf"(?a){_OFFSET}|[+-]\d\d", text):
        return None, text
    if text in ("Z", "z"):
        return 0, None
    seconds = sum(int(part) * unit for part, unit in zip(text[1:].split(":"), (3600, 60, 1), strict=False))
    return checked_offset(-seconds if text[0] == "-" else seconds), None


def parse_duration(text: str) -> DayTimeDuration | YearMonthDuration:
    if match := re.fullmatch(_YEAR_MONTH, text):
        months = int(match[2] or 0) * 12 + int(match[3] or 0)
        return YearMonthDuration(-months if match[1] else months)
    if match := re.fullmatch(_DAY_TIME, text):
        sign, days, hours, minutes, seconds, fraction = match.groups("")
        nanos = int(days or 0) * DAY + int(hours or 0) * HOUR + int(minutes or 0) * MINUTE
        nanos += int(seconds + fraction.ljust(9, "0"))
        return DayTimeDuration(-nanos if sign else nanos)
    raise Mistake("the text is not a duration like P1DT2H or P1Y2M")


def _clock(text: str, expected: str) -> tuple[int, int | None, str | None]:
    match = re.fullmatch(_TIME, text)
    if not match:
        raise Mistake(f"the text is not {expected}")
    hour, minute, second, fraction, zone, offset, bracketed_zone = match.groups("")
    fields = int(hour), int(minute), int(second + fraction.ljust(9, "0"))
    nanos = DAY if fields == (24, 0, 0) else nanos_of_day(*fields)
    if zone:
        return nanos, *parse_zone(zone)
    return nanos, parse_zone(offset)[0] if offset else None, bracketed_zone or None


def shown(value: Temporal) -> str:
    """The form that `string()` gives."""
    match value:
        case Date():
            year, month, day = value.fields()
            return f"{'-' if year < 0 else ''}{abs(year):04}-{month:02}-{day:02}"
        case Time():
            return _clock_text(value.nanos) + (f"@{value.zone}" if value.zone else _offset_text(value.offset_seconds))
        case DateTime():
            return f"{shown(value.date)}T{shown(value.time)}"
        case YearMonthDuration():
            years, months = divmod(abs(value.months), 12)
            return f"{'-' if value.months < 0 else ''}P{_amounts('YM', years, months) or '0Y'}"
        case DayTimeDuration():
            days, nanos = divmod(abs(value.nanos), DAY)
            clock = _amounts("HMS", nanos // HOUR, nanos % HOUR // MINUTE, nanos % MINUTE // SECOND)
            amounts = _amounts("D", days) + (clock and f"T{clock}")
            return f"{'-' if value.nanos < 0 else ''}P{amounts}" if amounts else "P0D"


def stored(value: Temporal) -> str:
    """The form that a variable holds."""
    if isinstance(value, Time) and value.offset_seconds is None:
        clock = _clock_text(value.nanos)
        if not value.nanos % MINUTE:
            return clock[:5]
        return clock + "0" * (-len(clock.partition(".")[2]) % 3)
    if isinstance(value, DateTime) and value.zone:
        return f"{shown(DateTime(value.local_nanos, value.offset_seconds))}[{value.zone}]"
    return shown(value)


def iso(value: Temporal) -> str:
    """The form of `to json()` and `cycle()`. A duration has no days, which a timer would take for calendar days."""
    if isinstance(value, DayTimeDuration):
        sign, nanos = "-" if value.nanos < 0 else "", abs(value.nanos)
        seconds = f"{nanos % MINUTE // SECOND}{_fraction_text(nanos)}"
        amounts = {"H": str(nanos // HOUR), "M": str(nanos % HOUR // MINUTE), "S": seconds}
        return "PT" + ("".join(sign + amount + unit for unit, amount in amounts.items() if amount != "0") or "0S")
    return shown(Time(value.nanos, value.offset_seconds)) if isinstance(value, Time) else stored(value)


def _fraction_text(nanos: int) -> str:
    return f".{nanos % SECOND:09}".rstrip("0").rstrip(".")


def _clock_text(nanos: int) -> str:
    return f"{nanos // HOUR:02}:{nanos % HOUR // MINUTE:02}:{nanos % MINUTE // SECOND:02}{_fraction_text(nanos)}"


def _offset_text(seconds: int | None) -> str:
    if not seconds:
        return "" if seconds is None else "Z"
    clock = _clock_text(abs(seconds) * SECOND)
    return ("-" if seconds < 0 else "+") + (clock if seconds % 60 else clock[:5])


def _amounts(units: str, *amounts: int) -> str:
    return "".join(f"{amount}{unit}" for amount, unit in zip(amounts, units, strict=True) if amount)
