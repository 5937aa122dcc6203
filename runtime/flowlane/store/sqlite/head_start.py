"""Lets SQLite write one round while Python runs the callers and handlers of the round before.

SQLite works without Python's lock, but its thread needs the lock to begin a statement, and a busy event loop gives it
up only every 5 ms. By then the loop has finished, and the two have taken turns instead of working side by side.
"""

import threading

_LONGEST_WAIT_SECONDS = 0.001


class HeadStart:
    """A statement's parameter, which notices when it is bound: the last thing that its thread needs the lock for."""

    def __init__(self, value: str) -> None:
        self._value = value
        self._bound = threading.Event()

    def __conform__(self, protocol: object) -> str:
        self._bound.set()
        return self._value

    def grant(self) -> None:
        self._bound.wait(_LONGEST_WAIT_SECONDS)
