"""Bounds the unfinished jobs of a stream.

Clients read a stream as fast as it comes, so HTTP/2's flow control never holds it up. One worker would be given a
whole backlog, whose leases would then run out in its queue.
"""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from flowlane import Engine, Job

WINDOW = 64
_RECOUNT_SECONDS = 0.25


class Window:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._attempts: dict[int, int] = {}  # by the job's key
        self._opened = asyncio.Event()
        self._counted_at = monotonic()

    def fill(self, jobs: Iterable[Job]) -> None:
        self._attempts.update((job.key, job.attempt) for job in jobs)

    def free(self, key: int) -> None:
        if self._attempts.pop(key, None) is not None:
            self._opened.set()

    async def room(self) -> int:
        """Waits until there is some."""
        while len(self._attempts) >= WINDOW:
            self._opened.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(_RECOUNT_SECONDS):
                    await self._opened.wait()
            # Also while jobs come and go, or a single busy place would hide that all the others are free.
            if not self._opened.is_set() or monotonic() - self._counted_at >= _RECOUNT_SECONDS:
                await self._recount()
        return WINDOW - len(self._attempts)

    async def _recount(self) -> None:
        """A job may also time out, be cancelled, or be finished over REST or through another server."""
        where = {"key": {"in": list(self._attempts)}, "state": "ACTIVATED"}
        page = await self._engine.query.search("jobs", where, limit=WINDOW, fields=["attempts"])
        self._attempts = dict(self._attempts.items() & {(each["key"], each["attempts"]) for each in page.items})
        self._counted_at = monotonic()


class Windows:
    """Those of all open streams."""

    def __init__(self) -> None:
        self._open: set[Window] = set()

    @contextmanager
    def open(self, engine: Engine) -> Iterator[Window]:
        self._open.add(window := Window(engine))
        try:
            yield window
        finally:
            self._open.remove(window)

    def free(self, key: int) -> None:
        for window in self._open:
            window.free(key)
