"""What a commit tells other processes through the log, so that their cost follows what it changed.

A summary holds keys, times and job types, and never a variable's value. Its JSON is part of the format.
"""

from collections.abc import Collection, Iterable

import msgspec
from msgspec import Struct

from flowlane.core import throttles
from flowlane.core.context import Context
from flowlane.core.state import Record, Timer, root_of
from flowlane.store import tables

# From this size on, it pays to refresh a cached root by the rows that have changed. A smaller one is read anew.
LARGE_RECORDS, LARGE_BYTES = 32, 32_768


class RootChanges(Struct, omit_defaults=True):
    """The rows of a root that have been written or deleted."""

    keys: dict[str, set[int]] = {}  # by table
    items: set[tuple[int, int, int]] = set()  # of loops: the scope's key, the variable's key and the place

    def add(self, table: str, key: int) -> None:
        self.keys.setdefault(table, set()).add(key)

    def update(self, later: "RootChanges") -> None:
        for table, keys in later.keys.items():
            self.keys.setdefault(table, set()).update(keys)
        self.items |= later.items

    def has_job(self, key: int) -> bool:
        return key in self.keys.get(tables.JOBS.name, ())

    @property
    def count(self) -> int:
        return sum(map(len, self.keys.values())) + len(self.items)


class Summary(Struct, omit_defaults=True):
    jobs: dict[str, int] = {}  # by type: the earliest time at which a job that it made or gave back is available
    due_at: int | None = None  # the earliest due work that it made
    stores_signal: bool = False
    outcomes: list[int] = []  # the roots in which an instance has ended, or that have an incident
    changes: dict[int, RootChanges] = {}  # of large roots
    sharers: list[tuple[str, int]] = []  # the queues that its node shares with others, each with that node's id


class ForeignCommits(Struct):
    """What other processes have committed since we last looked."""

    roots: Collection[int] | None = None  # None if anything may have changed, as after a gap in the log
    catalog: bool = True
    summary: Summary = msgspec.field(default_factory=Summary)


encode_summary = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Summary).decode


def summarize(ctx: Context) -> Summary:
    """Call it before the round's records are marked as stored."""
    summary, changes = Summary(), ctx.changes
    jobs = summary.jobs
    for job in ctx.offered_jobs:
        if not job.gone and (at := job.available_at) is not None and at <= jobs.get(job.type, at):
            jobs[job.type] = at
    if changes.throttles or ctx.catalog.throttles:
        jobs.update(dict.fromkeys(throttles.eased_types(ctx), 0))
    times = [record.due_at for record in changes.records.values() if type(record) is Timer and not record.gone]
    large = summary.changes
    for key, root in ctx.roots.items():
        if root.agenda:
            times.append(0)
        if root.incidents:
            summary.outcomes.append(key)
        if (len(root.stored_keys) >= LARGE_RECORDS or root.value_bytes >= LARGE_BYTES) and not root.ended:
            large[key] = RootChanges()
    summary.stores_signal = bool(changes.signals)
    summary.due_at = 0 if changes.unloaded_roots or changes.signalled_roots else min(times, default=None)
    for instance in changes.instances.values():
        if instance.stored and instance.ended_at is not None:
            summary.outcomes.append(instance.root.key)
    for abandoned in changes.abandoned:
        summary.outcomes.append(abandoned.root_key)
    if large:
        _list_changes(ctx, large)
    return summary


def _list_changes(ctx: Context, large: dict[int, RootChanges]) -> None:
    def is_or_was_stored(record: Record) -> bool:
        return record.stored or not record.gone

    changes = ctx.changes
    for key in changes.migrated_roots:
        large.pop(key, None)
    for key, instance in changes.instances.items():
        if of_root := large.get(instance.root.key):
            of_root.add(tables.INSTANCES.name, key)
    for key, record in changes.records.items():
        if (of_root := large.get(root_of(record).key)) and is_or_was_stored(record):
            of_root.add(tables.OF_RECORDS[type(record)].name, key)
    for key, (scope, _) in changes.variables.items():
        if (of_root := large.get(scope.instance.root.key)) and is_or_was_stored(scope):
            of_root.add(tables.VARIABLES.name, key)
    for (scope, key), items in changes.items.items():
        if (of_root := large.get(scope.instance.root.key)) and is_or_was_stored(scope):
            of_root.items.update((scope.key, key, place) for place in items)


def merge_entries(entries: Iterable[tuple[Collection[int], bool, str | None]]) -> ForeignCommits:
    """Takes each entry's roots, whether it alters the catalog, and its summary."""
    merged, roots, alters_catalog = Summary(), set[int](), False
    for written, alters, text in entries:
        if text is None:
            return ForeignCommits()
        summary = _decode(text)
        alters_catalog |= bool(alters)
        for key in written:
            if key not in summary.changes:
                merged.changes.pop(key, None)
            elif key not in roots:
                merged.changes[key] = summary.changes[key]
            elif key in merged.changes:
                merged.changes[key].update(summary.changes[key])
        roots.update(written)
        for type, at in summary.jobs.items():
            merged.jobs[type] = min(at, merged.jobs.get(type, at))
        if summary.due_at is not None and (merged.due_at is None or summary.due_at < merged.due_at):
            merged.due_at = summary.due_at
        merged.stores_signal |= summary.stores_signal
        merged.outcomes += summary.outcomes
        merged.sharers += summary.sharers
    return ForeignCommits(roots, alters_catalog, merged)
