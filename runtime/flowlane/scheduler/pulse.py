"""Wakes all who are waiting for something to happen, at next to no cost while nobody is."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Pulse:
    def __init__(self) -> None:
        self._waiting: dict[asyncio.Future[None], None] = {}  # in order of arrival

    def __bool__(self) -> bool:
        return bool(self._waiting)

    @contextmanager
    def next(self) -> Iterator[asyncio.Future[None]]:
        """Enter this before looking whether there is need to wait, so that no pulse can fall in between."""
        future: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting[future] = None
        try:
            yield future
        finally:
            del self._waiting[future]
            dismiss(future)

    def fire_one(self) -> None:
        for future in self._waiting:
            if not future.done():
                future.set_result(None)
                return

    def fire(self, error: Exception | None = None) -> None:
        for future in self._waiting:
            if future.done():
                continue
            if error is None:
                future.set_result(None)
            else:
                future.set_exception(error)


def dismiss(future: asyncio.Future[Any]) -> None:
    """For a future that nobody will await: asyncio would otherwise log its exception as never retrieved."""
    if not future.cancel() and not future.cancelled():
        future.exception()
