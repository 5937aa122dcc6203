"""What follows a dot: the entries of contexts, and the properties of temporal values and ranges."""

from collections.abc import Callable
from typing import Any

from flowlane_mappings.feel.errors import quoted
from flowlane_mappings.feel.run import MISSING, Run
from flowlane_mappings.feel.temporal import (
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    Date,
    DateTime,
    DayTimeDuration,
    Time,
    YearMonthDuration,
    cut_quotient,
)
from flowlane_mappings.feel.values import Range, described

_Readers = dict[str, Callable[[Any], Any]]


def _part(amount: int, unit: int, next_unit: int) -> int:
    """A field of a duration, which has the duration's sign."""
    return cut_quotient(amount - cut_quotient(amount, next_unit) * next_unit, unit)


def _via(part: Callable[[DateTime], Any], read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda moment: read(part(moment))


_OF_DATE: _Readers = {
    "year": lambda date: date.fields()[0],
    "month": lambda date: date.fields()[1],
    "day": lambda date: date.fields()[2],
    "weekday": lambda date: date.in_first_cycle().isoweekday(),
}
_OF_TIME: _Readers = {
    "hour": lambda time: time.nanos // HOUR,
    "minute": lambda time: time.nanos % HOUR // MINUTE,
    "second": lambda time: time.nanos % MINUTE // SECOND,
    "time offset": lambda time: None if time.offset_seconds is None else DayTimeDuration(time.offset_seconds * SECOND),
    "timezone": lambda time: time.zone,
}
_PROPERTIES: dict[type, _Readers] = {
    Date: _OF_DATE,
    Time: _OF_TIME,
    DateTime: {name: _via(lambda moment: moment.date, read) for name, read in _OF_DATE.items()}
    | {name: _via(lambda moment: moment.time, read) for name, read in _OF_TIME.items()},
    YearMonthDuration: {
        "years": lambda duration: cut_quotient(duration.months, 12),
        "months": lambda duration: _part(duration.months, 1, 12),
    },
    DayTimeDuration: {
        "days": lambda duration: cut_quotient(duration.nanos, DAY),
        "hours": lambda duration: _part(duration.nanos, HOUR, DAY),
        "minutes": lambda duration: _part(duration.nanos, MINUTE, HOUR),
        "seconds": lambda duration: _part(duration.nanos, SECOND, MINUTE),
    },
    Range: {
        "start": lambda bounds: bounds.start,
        "end": lambda bounds: bounds.end,
        "start included": lambda bounds: bounds.start_included,
        "end included": lambda bounds: bounds.end_included,
    },
}


def read_property(holder: Any, name: str, run: Run, may_be_absent: bool) -> Any:
    if type(holder) is dict:
        value = holder.get(name, MISSING)
        if value is not MISSING:
            return value
        if not may_be_absent:
            run.warn_missing("NO_CONTEXT_ENTRY_FOUND", "context entry", name, holder.keys)
    elif type(holder) is list:
        run.spend(len(holder))
        return [
            item[name] if type(item) is dict and name in item else read_property(item, name, run, may_be_absent)
            for item in holder
        ]
    elif read := _PROPERTIES.get(type(holder), {}).get(name):
        return read(holder)
    elif run.warnings is not None and not may_be_absent:
        run.warn("NO_PROPERTY_FOUND", f"{described(holder)} has no property {quoted(name)}")
    return None
