"""The long polls of remote workers. One that waits costs nothing until a job of its type may be there."""

from collections.abc import Iterator
from contextlib import contextmanager

import anyio

from flowlane.clock import NEVER


class Poll:
    def __init__(self) -> None:
        self._offered = anyio.Event()

    def listen(self) -> anyio.Event:
        if self._offered.is_set():
            self._offered = anyio.Event()
        return self._offered

    def wake(self) -> bool:
        """False if it has been woken already."""
        was_woken = self._offered.is_set()
        self._offered.set()
        return not was_woken


class Polls:
    def __init__(self) -> None:
        self._by_type: dict[str, dict[Poll, None]] = {}  # in order of arrival
        self._look_at: dict[str, int] = {}
        self.earliest = NEVER

    @contextmanager
    def waiting(self, type: str) -> Iterator[Poll]:
        poll, polls = Poll(), self._by_type.setdefault(type, {})
        polls[poll] = None
        try:
            yield poll
        finally:
            del polls[poll]
            if polls:
                self._wake_one(type)  # this one may have been woken for a job that it did not take
            else:
                del self._by_type[type]
                self._look_at.pop(type, None)

    def expect(self, type: str, at: int) -> None:
        if at == 0:
            self._wake_one(type)
        elif type in self._by_type and at < self._look_at.get(type, NEVER):
            self._look_at[type], self.earliest = at, min(at, self.earliest)

    def wake_due(self, now: int) -> None:
        if self.earliest <= now:
            for type in [type for type, at in self._look_at.items() if at <= now]:
                del self._look_at[type]
                self._wake_one(type)
            self.earliest = min(self._look_at.values(), default=NEVER)

    def wake_all(self) -> None:
        for polls in self._by_type.values():
            for poll in polls:
                poll.wake()

    def _wake_one(self, type: str) -> None:
        for poll in self._by_type.get(type, ()):
            if poll.wake():
                return
