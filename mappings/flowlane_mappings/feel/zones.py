"""Offsets of named time zones, for any year. Times are seconds since 1970, and offsets seconds east of UTC."""

from datetime import datetime, timedelta, tzinfo
from functools import cache, lru_cache

from flowlane_mappings.feel.errors import Mistake

_EPOCH = datetime(1970, 1, 1)
_SECOND = timedelta(seconds=1)
_CALENDAR_CYCLE_SECONDS = 146_097 * 86_400
_REFERENCE_YEAR = 2025


def offset_at_instant(zone: str, utc_seconds: int) -> int:
    rules = _rules(zone)
    return _offset(rules.fromutc(_representable(utc_seconds).replace(tzinfo=rules)))


def offset_at_local(zone: str, local_seconds: int, preferred: int | None = None) -> int:
    """In a gap, the offset before it. In an overlap, `preferred` if it fits, or else the earlier one."""
    if preferred is not None and offset_at_instant(zone, local_seconds - preferred) == preferred:
        return preferred
    return _offset(_representable(local_seconds).replace(tzinfo=_rules(zone)))


def standard_offset(zone: str) -> int:
    """For a time without a date. A fixed year keeps the result independent of when it is asked for."""
    return min(_offset(datetime(_REFERENCE_YEAR, month, 15, tzinfo=_rules(zone))) for month in (1, 7))


@lru_cache(maxsize=1024)
def _rules(zone: str) -> tzinfo:
    from zoneinfo import ZoneInfo

    if zone not in _zone_names():
        raise Mistake("the time zone is unknown; use a name such as Europe/Berlin")
    return ZoneInfo(zone)


@cache
def _zone_names() -> set[str]:
    """Checked first, so that a model's text never becomes a look-up in the file system."""
    from zoneinfo import available_timezones

    return available_timezones() - {"localtime"}


def _offset(moment: datetime) -> int:
    return (moment.utcoffset() or timedelta()) // _SECOND


def _representable(seconds: int) -> datetime:
    """Moves a far year into Python's range by whole 400-year cycles, over which calendar and zone rules repeat."""
    cycles, rest = divmod(seconds, _CALENDAR_CYCLE_SECONDS)
    return _EPOCH + timedelta(seconds=max(-2, min(cycles, 2)) * _CALENDAR_CYCLE_SECONDS + rest)
