"""The store in a schema of a PostgreSQL database, which any number of equal nodes may open.

Rounds run side by side, and each is validated against the log when it commits (see `footprint` and `routines.sql`).
There are two locks, both of which end with their transaction. Commits share the gate, which an exclusive round closes.
The head is held by one commit at a time, from its last validation until it is durable.
"""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from time import monotonic

from flowlane.errors import EngineUnavailable, Rejected, StorageError
from flowlane.limits import Limits
from flowlane.store.interface import Commit, Conflict, News
from flowlane.store.postgres import format, routines
from flowlane.store.postgres.address import read_address
from flowlane.store.postgres.connection import BEGIN, COMMIT, Connection, Disconnected, Statement
from flowlane.store.postgres.dialect import local_settings, select_all
from flowlane.store.postgres.encoding import decode_rows, encode_integers
from flowlane.store.postgres.footprint import footprint_of
from flowlane.store.postgres.log import Log
from flowlane.store.postgres.queues import Queues
from flowlane.store.sql import Row, Select, digest

_READERS = 4
_LONGEST_TIMEOUT_MS = 2**31 - 1
_SILENCE_SECONDS = 30  # after which the server drops a node that has closed the gate, unless `lock_seconds` is more
# The scheduler only ever wants a few rows by an index. Bitmap scans would not mark the dead entries of a queue's index.
_BY_INDEX = {"enable_seqscan": "off", "enable_bitmapscan": "off", "plan_cache_mode": "force_generic_plan"}
_SIZE = """
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind = 'r' AND n.nspname = ?
"""


class PostgresStore:
    is_shared = True
    overlaps_rounds = False
    conflicts_with_all = False

    def __init__(self, location: str, limits: Limits) -> None:
        self.database_id = ""
        self._address = address = read_address(location)
        self._patience = limits.lock_seconds
        self._log = Log()
        self._queues = Queues()
        self._writer = Connection(address)
        self._idle_readers: list[Connection] = []
        self._reading = asyncio.Semaphore(_READERS)
        self._is_open = False
        self._gate, self._head = (digest("flowlane", lock, address.schema) for lock in ("gate", "head"))

        common = {
            "search_path": f"{address.quoted_schema}, pg_temp",
            "lock_timeout": _timeout(self._patience),
            "jit": "off",
        }
        self._query_settings = local_settings(common | {"random_page_cost": "1.1"})
        self._settings = local_settings(common | _BY_INDEX)
        self._close_gate = Statement(
            b"SELECT set_config('idle_in_transaction_session_timeout', $1, true), pg_advisory_xact_lock($2)",
            [_timeout(max(self._patience, _SILENCE_SECONDS)).encode(), b"%d" % self._gate],
        )

    async def open(self) -> None:
        try:
            self.database_id = await format.prepare(self._writer, self._settings, self._close_gate)
            await self.catch_up()
        except BaseException:
            self._writer.close()
            raise
        self._is_open = True

    async def close(self) -> None:
        self._is_open = False
        for connection in (self._writer, *self._idle_readers):
            connection.close()

    def now_ms(self) -> int:
        return self._log.now_ms()

    def key_source(self) -> Callable[[], int]:
        return self._log.key_source()

    async def catch_up(self) -> News | None:
        # Nobody waits for it, and it is repeated soon, so it need not wait for a server that is down.
        return await self._read_log(0, self._settings)

    async def begin(self, *, exclusive: bool) -> News | None:
        if exclusive:
            return await self._read_log(self._patience, BEGIN, self._settings, self._close_gate)
        return await self._read_log(self._patience, self._settings)

    async def fetch(self, selects: Sequence[Select]) -> list[list[Row]]:
        *_, packed = await self._run_in_round(select_all(list(map(self._queues.widened, selects))))
        return list(map(self._queues.own_part, selects, map(decode_rows, packed)))

    async def commit(self, commit: Commit) -> News | None:
        read, roots, marks = footprint_of(commit)
        log, token = self._log, secrets.randbits(63)
        reading = None if read is None else encode_integers(read)
        news = routines.call("news", *log.latest, token)
        if commit.batches:
            arguments = (
                *(*log.latest, token, log.slot, reading, encode_integers(roots), encode_integers(marks)),
                *(log.next_key(), commit.event_count, commit.changes.alters_catalog, len(format.MIGRATIONS)),
                *(self._gate, self._head),
            )
            outcome, report = await self._write(
                lambda exclusive: routines.call("commit", *arguments, exclusive, batches=commit.batches), news
            )
        else:
            validation = routines.call("obstacle", *log.latest, None, None, reading)
            *_, [outcome], [report] = await self._run_in_round(validation, news)
            await self.rollback()
        conflicted = outcome not in (b"", b"done")
        self._queues.end_round(conflicted=conflicted)
        if conflicted:
            raise Conflict
        return log.follow(report, token)

    async def rollback(self) -> None:
        await self._writer.rollback()

    async def read(self, selects: Sequence[Select]) -> list[list[Row]]:
        statement, deadline = select_all(selects), monotonic() + self._patience
        async with self._reading:
            if not self._is_open:
                raise EngineUnavailable("the engine has been closed")
            reader = self._idle_readers.pop() if self._idle_readers else Connection(self._address)
            try:
                _, packed = await reader.run_patiently(deadline - monotonic(), self._query_settings, statement)
            finally:
                if self._is_open:
                    self._idle_readers.append(reader)
                else:
                    reader.close()
        return list(map(decode_rows, packed))

    async def size_bytes(self) -> int:
        [[(size,)]] = await self.read([Select(("sum(pg_total_relation_size(c.oid))",), _SIZE, (self._address.schema,))])
        return int(size)

    async def scrub(self) -> None:
        """No client can: deleted rows stay in the server's files until vacuum and its write-ahead log reuse them."""

    async def compact(self) -> None:
        """That is the work of autovacuum."""

    async def backup(self, path: str) -> None:
        raise Rejected(
            "INVALID_STATE",
            f"flowlane does not copy a PostgreSQL database. Back up its schema {self._address.schema!r} with "
            "pg_dump --schema, which is safe while nodes are running",
        )

    async def _read_log(self, patience: float, *first: Statement) -> News | None:
        news = routines.call("news", *self._log.latest, None)
        *_, [report] = await self._writer.run_patiently(patience, *first, news)
        return self._log.follow(report)

    async def _run_in_round(self, *statements: Statement) -> list[list[bytes]]:
        if not self._writer.in_transaction:
            return await self._writer.run_patiently(self._patience, self._settings, *statements)
        try:
            return await self._writer.run(*statements)
        except Disconnected:
            raise Conflict from None  # the gate has opened, so the round must begin again

    async def _write(self, write: Callable[[bool], Statement], news: Statement) -> tuple[bytes, bytes]:
        exclusive = self._writer.in_transaction
        opening = () if exclusive else (BEGIN, self._settings)
        try:
            *_, [outcome], [report], _ = await self._writer.run(*opening, write(exclusive), news, COMMIT)
        except Disconnected as error:
            return await self._write_again(write(True), news, error)
        return outcome, report

    async def _write_again(self, write: Statement, news: Statement, failure: StorageError) -> tuple[bytes, bytes]:
        """The first try may have committed, or be running, or even be on its way still.

        Closing the gate waits for one that runs, and the token in the log stops whichever of the two comes second.
        """
        try:
            *_, [outcome], [report], _ = await self._writer.run_patiently(
                self._patience, BEGIN, self._settings, write, news, COMMIT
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
