"""Splits a queue of jobs or timers between the nodes that work on it, so that they do not race for the same rows.

A node that has lost a conflict on a queue says so in the log, for as long as it hears others say the same. Each root
then has an order of those nodes, which they all work out alike. The first takes its work, and each of the others only
after it has seen that work wait. This is only a hint: validation is what prevents doubles. So it needs no lock, and a
node that is slow or dead holds nothing up for long.
"""

from collections import Counter
from collections.abc import Iterable
from time import monotonic

from flowlane.core.lookups import Due

_LEAST_PATIENCE_SECONDS = 0.2
_PATIENCE_IN_ROUNDS = 5
_LIFE_IN_PATIENCES = 8  # how long a node counts as working on a queue after it has said so
_FEWEST_ROWS_OF_A_WIDE_ROOT = 16


class Shares:
    def __init__(self, node: int) -> None:
        self._node = node
        self._nodes: dict[str, dict[int, float]] = {}  # by queue: when each was last heard; we, when we last lost
        self._seen: dict[str, dict[int, float]] = {}  # by queue: since when each row has been left to others
        self._look_at: dict[str, float] = {}
        self._taken_from: set[str] = set()  # in this round
        self._round_seconds = 0.0

    @property
    def has_left_work(self) -> bool:
        return bool(self._look_at)

    def width(self, queue: str) -> int:
        """How many batches to read, in order to find one of our own."""
        return len(others) + 2 if (others := self._others(queue)) else 1

    def ours(self, queue: str, rows: list[Due], batch: int, *, are_jobs: bool = False, must: bool = False) -> list[Due]:
        """Of the rows that are due, those that we may take, the best first. With `must`, none is left out."""
        if rows:
            self._taken_from.add(queue)
        # The order of priorities counts for more than a conflict.
        if not rows or not (others := self._others(queue)) or rows[0].priority != rows[-1].priority:
            self._seen.pop(queue, None)
            return rows
        now, patience, earlier = monotonic(), self._patience(), self._seen.get(queue, {})
        counts = Counter(row.root_key for row in rows)
        ranks = {key: sum(_weight(node, key) > _weight(self._node, key) for node in others) for key in counts}
        if are_jobs:  # one node may not have the slots for a wide loop
            ranks |= {key: 0 for key, count in counts.items() if count >= max(batch, _FEWEST_ROWS_OF_A_WIDE_ROOT)}
        seen = self._seen[queue] = {row.key: earlier.get(row.key, now) for row in rows if ranks[row.root_key]}
        late = {
            row.root_key
            for row in rows
            if row.key in seen and (must or now - seen[row.key] >= ranks[row.root_key] * patience)
        }
        if any(ranks[key] and key not in late for key in counts):
            self._look_at.setdefault(queue, now + patience)
        # Those of others from the back, since they begin at the front. A root's rows stay in their order.
        place = {key: number for number, key in enumerate(counts)}
        taken_over = sorted((row for row in rows if row.root_key in late), key=lambda row: -place[row.root_key])
        return [row for row in rows if not ranks[row.root_key]] + taken_over

    def note_taken(self, queue: str) -> None:
        if queue in self._nodes:
            self._taken_from.add(queue)

    def announcements(self) -> list[tuple[str, int]]:
        return [(queue, self._node) for queue in sorted(self._taken_from) if self._live(queue)] if self._nodes else []

    def on_commit(self, round_seconds: float) -> None:
        self._taken_from.clear()
        self._round_seconds += (round_seconds - self._round_seconds) / 8

    def on_conflict(self) -> None:
        for queue in self._taken_from:
            self._nodes.setdefault(queue, {})[self._node] = monotonic()

    def on_announcements(self, sharers: Iterable[tuple[str, int]]) -> None:
        for queue, node in sharers:
            self._nodes.setdefault(queue, {})[node] = monotonic()

    def queues_to_look_at(self) -> list[str]:
        """Those in which we have left rows to others long enough."""
        queues = [queue for queue, at in self._look_at.items() if at <= monotonic()]
        for queue in queues:
            del self._look_at[queue]
        return queues

    def _patience(self) -> float:
        return max(_LEAST_PATIENCE_SECONDS, _PATIENCE_IN_ROUNDS * self._round_seconds)

    def _others(self, queue: str) -> list[int]:
        return [node for node in self._live(queue) if node != self._node] if queue in self._nodes else []

    def _live(self, queue: str) -> dict[int, float]:
        since = monotonic() - _LIFE_IN_PATIENCES * self._patience()
        live = {node: at for node, at in self._nodes.pop(queue, {}).items() if at > since}
        if live:
            self._nodes[queue] = live
        return live


def _weight(node: int, root_key: int) -> int:
    """Mixes the two well, and alike in every process."""
    mixed = ((node ^ root_key) * 0x9E3779B97F4A7C15) % 2**64
    return ((mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93) % 2**64
