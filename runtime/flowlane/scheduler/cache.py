"""The roots that were used last. The database is the truth: any of them can be dropped between rounds."""

from collections.abc import Container, Iterable

from flowlane.core.context import Context
from flowlane.core.state import Element, Record, Root, Timer
from flowlane.limits import Limits

_BYTES_PER_RECORD = 700  # with its share of small variables


class Cache:
    def __init__(self, limits: Limits) -> None:
        self.roots: dict[int, Root] = {}  # the least recently used first
        self.records: dict[int, Record] = {}
        self._limits = limits
        self._heavy: dict[int, int] = {}  # the bytes of large values, of those roots that have any

    def add(self, root: Root, records: dict[int, Record]) -> None:
        self.roots[root.key] = root
        self.records.update(records)
        root.stored_keys.update(records)

    def take_in(self, ctx: Context) -> int | None:
        """Follows a committed round. Gives the earliest due time among the timers that it made."""
        records, earliest = self.records, None
        for key, record in ctx.dirty.items():
            if record.gone and key not in records:
                continue
            root = (record if type(record) is Element else record.element).instance.root  # type: ignore[union-attr]
            if record.gone:
                del records[key]
                root.stored_keys.discard(key)
            else:
                records[key] = record
                root.stored_keys.add(key)
                if type(record) is Timer and (earliest is None or record.due_at < earliest):
                    earliest = record.due_at
        for key, root in ctx.roots.items():
            self.roots.pop(key, None)
            root.budget = root.cause = None
            if root.ended:
                self._heavy.pop(key, None)
            else:
                self.roots[key] = root
                if root.heavy_bytes:
                    self._heavy[key] = root.heavy_bytes
        return earliest

    def evict(self, root_keys: Iterable[int]) -> None:
        for key in root_keys:
            self._heavy.pop(key, None)
            if root := self.roots.pop(key, None):
                for record_key in root.stored_keys:
                    del self.records[record_key]

    def trim(self, in_use: Container[int]) -> None:
        """The root that was used last always stays, however large."""
        limits, heavy_bytes = self._limits, sum(self._heavy.values())
        while len(self.roots) > 1 and (
            len(self.roots) > limits.cached_instances
            or len(self.records) * _BYTES_PER_RECORD + heavy_bytes > limits.cache_bytes
        ):
            oldest = next((key for key in self.roots if key not in in_use), None)
            if oldest is None:
                return
            heavy_bytes -= self._heavy.get(oldest, 0)
            self.evict((oldest,))
