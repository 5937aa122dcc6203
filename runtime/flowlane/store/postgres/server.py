"""A node's connections to its PostgreSQL server, and the calls that it makes there.

There are two locks, both of which end with their transaction. All commits share the writers' lock, which an exclusive
round takes for itself. The log's lock is held by one commit at a time, from its last validation until it is durable.
"""

import asyncio
from collections.abc import Callable, Collection, Sequence
from time import monotonic

import anyio

from flowlane.errors import EngineUnavailable, StorageError
from flowlane.store.interface import Conflict
from flowlane.store.postgres import format, routines
from flowlane.store.postgres.address import Address
from flowlane.store.postgres.connection import BEGIN, COMMIT, Connection, Disconnected, Statement
from flowlane.store.postgres.dialect import local_settings, select_all
from flowlane.store.postgres.encoding import decode_rows, encode_integers
from flowlane.store.postgres.log import Proposal
from flowlane.store.sql import Row, Select, digest
from flowlane.store.summary import encode_summary

_READERS = 4
_LONGEST_TIMEOUT_MS = 2**31 - 1
_SILENCE_SECONDS = 30  # after which the server drops a node that locks writers out, unless `lock_seconds` is more
# The scheduler only ever wants a few rows by an index. Bitmap scans would not mark the dead entries of a queue's index.
_BY_INDEX = {"enable_seqscan": "off", "enable_bitmapscan": "off", "plan_cache_mode": "force_generic_plan"}
_SIZE = """
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind = 'r' AND n.nspname = ?
"""


class Server:
    def __init__(self, address: Address, patience: float) -> None:
        self.schema = address.schema
        self._address = address
        self._patience = patience
        self._writer = Connection(address, patience)
        self._idle_readers: list[Connection] = []
        self._reading = asyncio.Semaphore(_READERS)
        self._is_open = False
        # Every release must take the same locks, so these words never change.
        self._writers_lock, self._log_lock = (digest("flowlane", word, address.schema) for word in ("gate", "head"))

        common = {
            "search_path": f"{address.quoted_schema}, pg_temp",
            "lock_timeout": _timeout(self._patience),
            "jit": "off",
        }
        self._query_settings = local_settings(common | {"random_page_cost": "1.1"})
        self._settings = local_settings(common | _BY_INDEX)
        self._lock_out_writers = self._lock([self._writers_lock])
        self._is_exclusive = False  # of the round, if it is in a transaction

    async def open(self) -> str:
        """Gives the database's id."""
        database_id = await format.prepare(self._writer, self._settings, self._lock_out_writers)
        self._is_open = True
        return database_id

    def close(self) -> None:
        self._is_open = False
        for connection in (self._writer, *self._idle_readers):
            connection.close()

    async def log_since(
        self, latest: tuple[int, int], *, patient: bool, exclusive: bool = False, contended: Collection[int] = ()
    ) -> bytes:
        """The writers' lock, or those of the contended roots, are held until the next commit or rollback."""
        first: tuple[Statement, ...] = (self._settings,)
        if exclusive:
            first = (BEGIN, self._settings, self._lock_out_writers)
        elif contended:
            first = (BEGIN, self._settings, self._lock([self._log_lock ^ key for key in sorted(contended)]))
        self._is_exclusive = exclusive
        log = routines.call("log_since", *latest, None)
        *_, [report] = await self._writer.run_patiently(self._patience if patient else 0, *first, log)
        return report

    async def fetch(self, selects: Sequence[Select]) -> list[list[Row]]:
        *_, packed = await self._run_in_round(select_all(selects))
        return list(map(decode_rows, packed))

    async def commit(self, proposal: Proposal) -> bytes | None:
        """Gives the log since the round began, or None if the round conflicts with that."""
        latest, token, slot, next_key, (read, roots, names), commit, has_gone_back = proposal
        reading = None if read is None else encode_integers(read)
        log = routines.call("log_since", *latest, token)
        if commit.batches:
            arguments = (
                *(*latest, token, slot, reading, encode_integers(roots), encode_integers(names)),
                *(encode_summary(commit.summary), next_key, commit.event_count, commit.changes.alters_catalog),
                *(len(format.MIGRATIONS), has_gone_back, self._writers_lock, self._log_lock),
            )
            outcome, report = await self._write(
                lambda exclusive: routines.call("commit", *arguments, exclusive, batches=commit.batches), log
            )
        else:
            *_, [outcome], [report] = await self._run_in_round(
                routines.call("obstacle", *latest, None, None, reading), log
            )
            await self.rollback()
        return report if outcome in (b"", b"done") else None

    async def rollback(self) -> None:
        await self._writer.rollback()

    async def read(self, selects: Sequence[Select]) -> list[list[Row]]:
        statement, deadline = select_all(selects), monotonic() + self._patience
        async with self._reading:
            if not self._is_open:
                raise EngineUnavailable("the engine has been closed")
            reader = self._idle_readers.pop() if self._idle_readers else Connection(self._address, self._patience)
            try:
                _, packed = await reader.run_patiently(deadline - monotonic(), self._query_settings, statement)
            except asyncio.CancelledError:
                with anyio.CancelScope(shield=True):
                    await reader.cancel()  # or the statement would run on, and keep a connection on the server
                raise
            finally:
                if self._is_open:
                    self._idle_readers.append(reader)
                else:
                    reader.close()
        return list(map(decode_rows, packed))

    async def size_bytes(self) -> int:
        [[(size,)]] = await self.read([Select(("sum(pg_total_relation_size(c.oid))",), _SIZE, (self._address.schema,))])
        return int(size)

    def _lock(self, locks: Sequence[int]) -> Statement:
        return Statement(
            b"SELECT set_config('idle_in_transaction_session_timeout', $1, true), count(pg_advisory_xact_lock(each)) "
            b"FROM unnest($2::bigint[]) each",
            [_timeout(max(self._patience, _SILENCE_SECONDS)).encode(), encode_integers(locks)],
        )

    async def _run_in_round(self, *statements: Statement) -> list[list[bytes]]:
        if not self._writer.in_transaction:
            return await self._writer.run_patiently(self._patience, self._settings, *statements)
        try:
            return await self._writer.run(*statements)
        except Disconnected:
            raise Conflict from None  # its lock is gone, so the round must begin again

    async def _write(self, write: Callable[[bool], Statement], log: Statement) -> tuple[bytes, bytes]:
        opening = () if self._writer.in_transaction else (BEGIN, self._settings)
        exclusive = self._is_exclusive and not opening
        try:
            *_, [outcome], [report], _ = await self._writer.run(*opening, write(exclusive), log, COMMIT)
        except Disconnected as error:
            return await self._write_again(write(True), log, error)
        return outcome, report

    async def _write_again(self, write: Statement, log: Statement, failure: StorageError) -> tuple[bytes, bytes]:
        """The first try may have committed, or be running, or even be on its way still.

        Locking writers out waits for one that runs, and the token in the log stops whichever of the two comes second.
        """
        try:
            *_, [outcome], [report], _ = await self._writer.run_patiently(
                self._patience, BEGIN, self._settings, write, log, COMMIT
            )
        except StorageError as error:
            failure = error
        else:
            if outcome != b"forgotten":
                return outcome, report
        raise StorageError(
            "the connection was lost during a commit, and whether that took effect could not be found out. Look before "
            f"repeating a call that has no business id or message id ({failure})"
        )


def _timeout(seconds: float) -> str:
    return str(max(1, int(min(seconds * 1000, _LONGEST_TIMEOUT_MS))))
