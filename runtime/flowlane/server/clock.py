"""The clock behind `PUT /v2/clock`."""

from datetime import UTC, datetime

__all__ = ["SettableClock"]


class SettableClock:
    """The real time, except while it is pinned. Give the same one to the engine and to the server."""

    def __init__(self) -> None:
        self.pinned: datetime | None = None

    def now(self) -> datetime:
        return self.pinned or datetime.now(UTC)
