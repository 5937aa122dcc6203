"""The catalog, and the roots that were used last. The database is the truth: any can be dropped between rounds."""

from collections.abc import Container, Iterable
from typing import Any

from flowlane.core.catalog import Catalog
from flowlane.core.context import Context
from flowlane.core.state import Element, Record, Root, root_of
from flowlane.limits import Limits
from flowlane.store import loading
from flowlane.store.interface import Store
from flowlane.store.roots import build_root, refresh_root, unlink
from flowlane.store.summary import ForeignCommits, RootChanges

_BYTES_PER_RECORD = 700
_BYTES_PER_FILE, _BYTES_PER_XML_BYTE = 4_000, 4  # of a compiled file
_FEWEST_FILES = 16


class Cache:
    def __init__(self, limits: Limits) -> None:
        self.roots: dict[int, Root] = {}  # the least recently used first
        self.records: dict[int, Record] = {}
        self.catalog = Catalog()
        self._catalog_is_stale = True
        self._limits = limits
        self._changed: dict[int, RootChanges] = {}  # the rows in which stale roots differ from the database
        self._value_sizes: dict[int, int] = {}  # by root
        self._file_sizes: dict[int, int] = {}  # by compiled resource, the oldest first
        self._value_bytes = self._file_bytes = 0

    def changes_of(self, root_key: int) -> RootChanges:
        return self._changed.get(root_key) or RootChanges()

    def add(self, key: int, rows: loading.RootRows) -> None:
        root, records = build_root(key, rows, self.catalog)
        self.roots[key] = root
        self.records.update(records)
        self._weigh(root)

    def refresh(self, key: int, rows: loading.RootRows) -> bool:
        """False if the root is dropped instead, and must be read whole."""
        root = self.roots[key]
        try:
            refresh_root(root, self.records, self._changed.pop(key, RootChanges()), rows, self.catalog)
        except Exception:  # the rows may be from after a later commit, and name what that has made
            root.is_stale = True
        if root.is_stale or key not in root.stored_keys:
            self._evict((key,))
            return False
        self._weigh(root)
        return True

    def add_compiled(self, resource_key: int, compiled: Any, content: bytes) -> None:
        self.catalog.compiled[resource_key] = compiled
        size = _BYTES_PER_FILE + _BYTES_PER_XML_BYTE * len(content)
        self._file_bytes += size - self._file_sizes.get(resource_key, 0)
        self._file_sizes[resource_key] = size

    async def refresh_catalog(self, store: Store) -> None:
        if self._catalog_is_stale:
            compiled = self.catalog.compiled
            self.catalog = loading.build_catalog(*await store.fetch(loading.CATALOG))
            self.catalog.compiled = compiled
            self._catalog_is_stale = False

    def on_commit(self, ctx: Context) -> None:
        records = self.records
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
        for key, root in ctx.roots.items():
            self.roots.pop(key, None)
            root.budget = root.cause = None
            if root.ended:
                self._value_bytes -= self._value_sizes.pop(key, 0)
            else:
                self.roots[key] = root
                self._weigh(root)
        for resource in ctx.changes.resources:
            self.add_compiled(resource.key, ctx.catalog.compiled[resource.key], resource.content)

    def on_discard(self, ctx: Context, changed: dict[int, RootChanges]) -> None:
        """Drops all that a round may have changed in memory, but for the roots whose changed rows are known."""
        self._evict(key for key in ctx.roots if key not in changed)
        # What the round has made goes at once, since its keys may yet be given to something else.
        for key, record in ctx.dirty.items() if changed else ():
            if key not in self.records and root_of(record).key in changed:
                unlink(record)
        for scope, name in ctx.changes.variables.values() if changed else ():
            if scope.instance.root.key in changed:
                del scope.variables[name]
        for key, changes in changed.items():
            ctx.roots[key].budget = ctx.roots[key].cause = None
            self._make_stale(key, changes)
        if ctx.changes.alters_catalog or ctx.changes.resources:
            self._catalog_is_stale = True
            for resource in ctx.changes.resources:
                self.catalog.compiled.pop(resource.key, None)

    def on_foreign_commits(self, commits: ForeignCommits) -> None:
        changed = commits.summary.changes
        self._evict(list(self.roots) if commits.roots is None else (key for key in commits.roots if key not in changed))
        for key, changes in changed.items():
            self._make_stale(key, changes)
        self._catalog_is_stale |= commits.catalog

    def trim(self, in_use: Container[int]) -> None:
        """Compiled files may take half of the bytes. The root that was used last always stays, however large."""
        limits = self._limits
        while self._file_bytes > limits.cache_bytes // 2 and len(self._file_sizes) > _FEWEST_FILES:
            self._file_bytes -= self._file_sizes.pop(key := next(iter(self._file_sizes)))
            self.catalog.compiled.pop(key, None)
        room = limits.cache_bytes - min(self._file_bytes, limits.cache_bytes // 2)
        while len(self.roots) > 1 and (
            len(self.roots) > limits.cached_instances
            or len(self.records) * _BYTES_PER_RECORD + self._value_bytes > room
        ):
            oldest = next((key for key in self.roots if key not in in_use), None)
            if oldest is None:
                return
            self._evict((oldest,))

    def _weigh(self, root: Root) -> None:
        self._value_bytes += root.value_bytes - self._value_sizes.get(root.key, 0)
        self._value_sizes[root.key] = root.value_bytes

    def _make_stale(self, key: int, changes: RootChanges) -> None:
        if root := self.roots.get(key):
            root.is_stale = True
            known = self._changed.setdefault(key, RootChanges())
            known.update(changes)
            if known.count > 4 * len(root.stored_keys) + root.value_bytes // 100:  # to read it whole is cheaper by now
                self._evict((key,))

    def _evict(self, root_keys: Iterable[int]) -> None:
        for key in root_keys:
            if root := self.roots.pop(key, None):
                self._value_bytes -= self._value_sizes.pop(key, 0)
                self._changed.pop(key, None)
                for record_key in root.stored_keys:
                    if isinstance(record := self.records.pop(record_key), Element):
                        # It is part of a cycle, and large values do not make Python's collector come any sooner.
                        record.variables, record.loop, record.payload = {}, None, None
