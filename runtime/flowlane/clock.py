"""Time. Inside the engine it is whole milliseconds since 1970, in UTC."""

from datetime import UTC, datetime, timedelta
from typing import Protocol

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
LAST_MS = (datetime.max.replace(tzinfo=UTC) - _EPOCH) // _MILLISECOND
_FIRST_MS = (datetime.min.replace(tzinfo=UTC) - _EPOCH) // _MILLISECOND
NEVER = 2**62


class Clock(Protocol):
    def now(self) -> datetime:
        """The present time, with a time zone."""


class ManualClock:
    """A clock that moves only when told to. After `advance`, `engine.settle()` fires what is due."""

    def __init__(self, start: datetime | None = None) -> None:
        if start is not None and start.tzinfo is None:
            raise ValueError("a ManualClock needs a start with a time zone, such as datetime(2030, 1, 1, tzinfo=UTC)")
        self._now = to_datetime(to_ms(datetime.now(UTC))) if start is None else start.astimezone(UTC)

    def now(self) -> datetime:
        return self._now

    def advance(self, delta: timedelta | float) -> None:
        step = delta if isinstance(delta, timedelta) else timedelta(seconds=delta)
        if step < timedelta(0):
            raise ValueError("a ManualClock cannot go backwards")
        self._now += step


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def to_datetime(ms: int) -> datetime:
    return _EPOCH + _MILLISECOND * max(_FIRST_MS, min(ms, LAST_MS))


def to_optional_datetime(ms: int | None) -> datetime | None:
    return None if ms is None else to_datetime(ms)
