"""The store in a schema of a PostgreSQL database, which any number of equal nodes may open.

Rounds run side by side, and each is validated against the log when it commits (see `footprint` and `routines.sql`).
This module decides what to ask, and `server` asks it, so that the simulator can stand in for the server.
"""

import secrets
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from flowlane.errors import Rejected
from flowlane.store.interface import Commit, Conflict
from flowlane.store.postgres.footprint import footprint_of
from flowlane.store.postgres.log import Log, Proposal
from flowlane.store.sql import Row, Select
from flowlane.store.summary import ForeignCommits

if TYPE_CHECKING:
    from flowlane.store.postgres.server import Server


class PostgresStore:
    is_shared = True
    overlaps_rounds = False
    conflicts_with_all = False

    def __init__(self, server: "Server") -> None:
        self.database_id = ""
        self._server = server
        self._log = Log()

    async def open(self) -> None:
        try:
            self.database_id = await self._server.open()
            await self.catch_up()
        except BaseException:
            self._server.close()
            raise

    async def close(self) -> None:
        self._server.close()

    def now_ms(self) -> int:
        return self._log.now_ms()

    def key_source(self) -> Callable[[], int]:
        return self._log.key_source()

    def may_give_out(self, key: int) -> bool:
        return self._log.may_give_out(key)

    async def catch_up(self) -> ForeignCommits | None:
        # Nobody waits for it, and it is repeated soon, so it need not wait for a server that is down.
        return self._log.take_in(await self._server.log_since(self._log.latest, patient=False))

    async def begin(self, *, exclusive: bool, contended: Collection[int]) -> ForeignCommits | None:
        report = await self._server.log_since(self._log.latest, patient=True, exclusive=exclusive, contended=contended)
        return self._log.take_in(report)

    async def fetch(self, selects: Sequence[Select]) -> list[list[Row]]:
        return await self._server.fetch(selects)

    async def commit(self, commit: Commit) -> ForeignCommits | None:
        log, token = self._log, secrets.randbits(63)
        report = await self._server.commit(
            Proposal(log.latest, token, log.slot, log.next_key(), footprint_of(commit), commit, log.has_gone_back)
        )
        if report is None:
            raise Conflict
        return log.take_in(report, token)

    async def rollback(self) -> None:
        await self._server.rollback()

    async def read(self, selects: Sequence[Select]) -> list[list[Row]]:
        return await self._server.read(selects)

    async def size_bytes(self) -> int:
        return await self._server.size_bytes()

    async def scrub(self) -> None:
        """No client can: deleted rows stay in the server's files until vacuum and its write-ahead log reuse them."""

    async def compact(self) -> None:
        """That is the work of autovacuum."""

    async def plan_compaction(self, at: int) -> None:
        pass

    async def compact_if_due(self, now: int) -> bool:
        return False

    async def backup(self, path: str) -> None:
        raise Rejected(
            "INVALID_STATE",
            f"flowlane does not copy a PostgreSQL database. Back up its schema {self._server.schema!r} with "
            "pg_dump --schema, which is safe while nodes are running",
        )
