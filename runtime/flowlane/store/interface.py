"""What the scheduler needs from a database.

Every commit adds an entry to a log that all processes read. A round begins at some entry, and may commit only if
nothing that it read has been changed by a later one.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, Protocol

from flowlane.core.changes import Changes
from flowlane.core.lookups import Lookup
from flowlane.errors import StorageError
from flowlane.store.sql import Row, Select, Write
from flowlane.store.summary import ForeignCommits, Summary


class Conflict(Exception):
    """Another process has changed what the round read. Nothing was written."""


class Overlong(StorageError):
    """The database has given up a statement that took too long or was too large. Others may well work."""


class Commit(NamedTuple):
    batches: dict[Write, list[Row]]  # empty if the round changed nothing
    event_count: int
    roots: Collection[int]  # all that the round read or wrote
    lookups: Collection[Lookup]  # all that it asked
    changes: Changes
    summary: Summary


class Store(Protocol):
    """Any failure of the database is a `StorageError`. The calls from `read` on may overlap with any other."""

    database_id: str
    is_shared: bool  # whether another process could open it
    overlaps_rounds: bool  # whether a round may begin, without I/O, while the one before is being committed
    conflicts_with_all: bool  # whether any foreign commit is a conflict, so that under contention locking first pays

    async def open(self) -> None: ...

    async def close(self) -> None: ...

    def now_ms(self) -> int:
        """The time by which all processes on this database go, unless they are given a clock."""

    def key_source(self) -> Callable[[], int]:
        """For the round that has just begun: rising keys, above all that it can see, and unique if it commits."""

    def may_give_out(self, key: int) -> bool:
        """Whether the latest `key_source` can give this key. A row that has it is from a commit that conflicts."""

    async def catch_up(self) -> ForeignCommits | None:
        """Reads the log, between rounds."""

    async def begin(self, *, exclusive: bool, contended: Collection[int]) -> ForeignCommits | None:
        """Begins a round. An exclusive one keeps other writers out until it ends, so it cannot conflict.

        Rounds that name the same root as contended take turns.
        """

    async def fetch(self, selects: Sequence[Select]) -> list[list[Row]]:
        """Reads for the scheduler: in one trip, from one snapshot."""

    async def commit(self, commit: Commit) -> ForeignCommits | None:
        """Ends the round durably, or raises `Conflict`. Gives the foreign commits that did not conflict with it."""

    async def rollback(self) -> None:
        """Ends the round, if one is open, without writing. It never raises."""

    async def read(self, selects: Sequence[Select]) -> list[list[Row]]:
        """Reads committed rows for a query, from one snapshot, without holding up the scheduler."""

    async def size_bytes(self) -> int: ...

    async def scrub(self) -> None:
        """Removes what is left of deleted rows from the database's files, as far as the database allows."""

    async def compact(self) -> None:
        """Rewrites the database without its free space, unless it sees to that itself."""

    async def plan_compaction(self, at: int) -> None:
        """Stores that `compact` is due at this time, unless it is due earlier."""

    async def compact_if_due(self, now: int) -> bool: ...

    async def backup(self, path: str) -> None:
        """Writes a consistent copy to a new file, or raises `Rejected` to say how this database is backed up."""
