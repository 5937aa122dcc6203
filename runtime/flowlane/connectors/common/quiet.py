"""Keeps the libraries that make a connector's calls from logging them: their records hold addresses and bodies."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_calling = ContextVar("flowlane_calling", default=False)


def silence(*loggers: str) -> None:
    """Only within `calling`, so other users of those libraries keep their records."""
    for name in loggers:
        logging.getLogger(name).addFilter(lambda _: not _is_calling.get())


@contextmanager
def calling() -> Iterator[None]:
    token = _is_calling.set(True)
    try:
        yield
    finally:
        _is_calling.reset(token)
