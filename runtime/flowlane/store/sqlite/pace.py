"""Decides whether a commit is quick enough to be made on the event loop's own thread.

For a small commit on a fast disk, the trip to another thread and back takes about as long as the commit. On a slow
disk the host's loop must not wait, so the decision follows how long small commits have been taking.

Nor does it pay when several callers are at work: while the loop is free, their commands gather for one larger commit.
"""

_SMALL_BYTES = 8_192
_QUICK_SECONDS = 0.002
_WEIGHT_OF_LATEST = 1 / 16  # a checkpoint now and then is borne; one stall of some 30 ms is not
_COMMITS_AFTER_COMPANY = 16


class Pace:
    def __init__(self) -> None:
        self._usual_seconds = 2 * _QUICK_SECONDS  # a disk counts as slow until it has shown otherwise
        self._commits_alone = _COMMITS_AFTER_COMPANY

    def is_quick(self, size_bytes: int, roots: int = 1) -> bool:
        self._commits_alone = 0 if roots > 1 else self._commits_alone + 1
        is_alone = self._commits_alone > _COMMITS_AFTER_COMPANY
        return is_alone and size_bytes < _SMALL_BYTES and self._usual_seconds < _QUICK_SECONDS

    def note(self, size_bytes: int, seconds: float) -> None:
        if size_bytes < _SMALL_BYTES:
            self._usual_seconds += (seconds - self._usual_seconds) * _WEIGHT_OF_LATEST
