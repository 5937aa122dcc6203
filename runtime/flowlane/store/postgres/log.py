"""What a node knows of the log of commits, and the keys and the time that follow from it."""

import itertools
import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from flowlane.store.interface import Commit
from flowlane.store.postgres.footprint import Footprint
from flowlane.store.summary import ForeignCommits, merge_entries

# A node's keys all leave one remainder, its slot, so nodes need not agree on each key. Two on one slot conflict.
SLOTS = 64


class _Entry(NamedTuple):
    number: int
    token: int
    next_key: int
    slot: int
    alters_catalog: bool
    roots: list[int]
    summary: str | None


class Proposal(NamedTuple):
    """What a round asks the server to commit."""

    latest: tuple[int, int]  # the entry at which it began
    token: int  # random, so that a commit whose answer was lost can be found
    slot: int
    next_key: int
    footprint: Footprint
    commit: Commit
    has_gone_back: bool


_decode = msgspec.json.Decoder(tuple[float, bool, list[_Entry]]).decode


class Log:
    def __init__(self) -> None:
        self.latest = (-1, 0)  # the number and the token of the last entry that we have read
        self.slot = secrets.randbelow(SLOTS)  # not `random`, which the application may have seeded alike on all nodes
        self.has_gone_back = False  # whether the log has lost entries that we had read, and no key has skipped since
        self._slots_in_use: set[int] = set()
        self._next_key = self._first_key = 0
        self._keys = itertools.count(0)
        self._clock_offset = 0.0
        self._now_ms = 0

    def now_ms(self) -> int:
        self._now_ms = max(self._now_ms, int((time.monotonic() + self._clock_offset) * 1000))
        return self._now_ms

    def key_source(self) -> Callable[[], int]:
        start = max(self._next_key, self.next_key())
        self._first_key = start + (self.slot - start) % SLOTS
        self._keys = itertools.count(self._first_key, SLOTS)
        return self._keys.__next__

    def may_give_out(self, key: int) -> bool:
        return key >= self._first_key and (key - self._first_key) % SLOTS == 0

    def next_key(self) -> int:
        """Above all that this node has given out."""
        return next(self._keys)

    def take_in(self, report: bytes, own_token: int | None = None) -> ForeignCommits | None:
        """Moves on to the entries that the server's function `log_since` has given, and gives those of other nodes."""
        server_time, is_whole, entries = _decode(report)
        # It errs by the answer's way here, and only backwards, so no node is ever ahead of the server.
        self._clock_offset = server_time - time.monotonic()
        if entries:
            last = entries[-1]
            if not is_whole and last.number <= self.latest[0]:
                self.has_gone_back = True
            elif any(entry.summary is None for entry in entries):
                self.has_gone_back = False
            self.latest, self._next_key = (last.number, last.token), last.next_key
        foreign = [entry for entry in entries if entry.token != own_token]
        if is_whole and not foreign:
            return None
        self._slots_in_use.update(entry.slot for entry in foreign)
        if self.slot in self._slots_in_use:
            self._move()
        if not is_whole:
            return ForeignCommits()
        return merge_entries((entry.roots, entry.alters_catalog, entry.summary) for entry in foreign)

    def _move(self) -> None:
        if self._slots_in_use.issuperset(range(SLOTS)):  # most of them by nodes that are long gone
            self._slots_in_use.clear()
        self.slot = secrets.choice([slot for slot in range(SLOTS) if slot not in self._slots_in_use])
