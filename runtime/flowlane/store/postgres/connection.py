"""A connection that sends several statements in one trip, connects when it must, and keeps no state in its session."""

import asyncio
import random
import time
from collections.abc import Sequence
from typing import NamedTuple

import psycopg
from psycopg.pq import DiagnosticField, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGconn, PGresult

from flowlane.errors import StorageError
from flowlane.store.postgres.address import Address

_OLDEST_SERVER = 14
_KEPT = "Nothing was lost, and work goes on when"
_MISSING = "something that flowlane needs is not there. Has its schema been dropped or changed?"
_READ_ONLY = "25006"
# By SQLSTATE, or by its class. Any other error is not the database's fault, but ours.
_ADVICE = {
    _READ_ONLY: "it is read-only. Connect to the primary server",
    "40": "the server has given up the transaction. Nothing was changed, and the call can be repeated",
    "42501": "the role lacks a privilege. It must own flowlane's schema, or be allowed to create it",
    "42883": _MISSING,
    "42P01": _MISSING,
    "53100": f"the server's disk is full. {_KEPT} there is room",
    "53": f"the server is short of resources. {_KEPT} it has them",
    "55P03": f"another program has kept it locked for longer than the limit `lock_seconds`. {_KEPT} it lets go",
    "55": "it is not in a state that this flowlane can work with",
    "57": "the server has cancelled a statement. Nothing was changed, and the call can be repeated",
    "58": f"the server cannot read or write its files. {_KEPT} it can",
    "XX": "the server reports damage or a fault of its own",
}


class Statement(NamedTuple):
    sql: bytes
    values: Sequence[bytes | None] | None = None
    types: Sequence[int] | None = None
    formats: Sequence[int] | None = None


# Whatever the server's default is: what follows a lock must see what was committed while it waited.
BEGIN = Statement(b"BEGIN ISOLATION LEVEL READ COMMITTED")
COMMIT = Statement(b"COMMIT")
ROLLBACK = Statement(b"ROLLBACK")


class Disconnected(StorageError):
    """The server cannot be reached. What was sent to it may or may not have run."""


class StatementFailed(Exception):
    def __init__(self, state: str, message: str) -> None:
        super().__init__(f"{message} (SQLSTATE {state})")
        self.state = state


class Connection:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._link: psycopg.AsyncConnection | None = None

    @property
    def in_transaction(self) -> bool:
        return self._link is not None and self._link.pgconn.transaction_status != TransactionStatus.IDLE

    def close(self) -> None:
        link, self._link = self._link, None
        if link is not None:
            link.pgconn.finish()

    async def connect(self) -> PGconn:
        if self._link is not None:
            return self._link.pgconn
        try:
            link = self._link = await psycopg.AsyncConnection.connect(**self.address.options)
        except psycopg.Error as error:
            raise self._disconnected(str(error)) from None  # its `pgconn` would carry the password along
        encoding = link.info.parameter_status("server_encoding")
        if link.info.server_version < _OLDEST_SERVER * 10_000 or encoding != "UTF8":
            version = link.info.parameter_status("server_version")
            self.close()
            raise StorageError(
                f"flowlane needs PostgreSQL {_OLDEST_SERVER} or later and a database in the encoding UTF8, "
                f"but {self.address.label} has {version} and {encoding}"
            )
        link.pgconn.enter_pipeline_mode()
        return link.pgconn

    async def run(self, *statements: Statement) -> list[list[bytes]]:
        """Gives the first row of each. They share a transaction, which a failure rolls back."""
        link = await self.connect()
        try:
            for statement in statements:
                link.send_query_params(*statement)
            link.pipeline_sync()
            results = await _exchange(link)
        except BaseException as error:
            self.close()  # also when cancelled: the answers would otherwise go to the next caller
            if isinstance(error, psycopg.OperationalError):
                raise self._disconnected(str(error)) from None
            raise
        for result in results:
            if result.status == ExecStatus.FATAL_ERROR:
                failure = self._explained(result)
                if isinstance(failure, Disconnected):
                    self.close()
                await self.rollback()
                raise failure
        return [
            [result.get_value(0, place) or b"" for place in range(result.nfields)] if result.ntuples else []
            for result in results
        ]

    async def run_patiently(self, seconds: float, *statements: Statement) -> list[list[bytes]]:
        """For statements that can be repeated."""
        lost_at = None
        while True:
            try:
                return await self.run(*statements)
            except Disconnected:
                if lost_at is None:  # perhaps long ago, while it was idle, so a new one is always worth a try
                    lost_at = time.monotonic()
                    continue
                waited = time.monotonic() - lost_at
                if waited >= seconds:
                    raise
            await asyncio.sleep(random.uniform(0.01, 0.05 + min(waited / 4, 0.5)))

    async def rollback(self) -> None:
        if self.in_transaction:
            try:
                await self.run(ROLLBACK)
            except StorageError:
                self.close()

    def _explained(self, result: PGresult) -> Exception:
        # Never the error's detail, which quotes rows.
        state, severity, message = (
            (result.error_field(field) or b"").decode(errors="replace")
            for field in (
                DiagnosticField.SQLSTATE,
                DiagnosticField.SEVERITY_NONLOCALIZED,
                DiagnosticField.MESSAGE_PRIMARY,
            )
        )
        if severity in ("FATAL", "PANIC") or state[:2] in ("", "08"):
            return self._disconnected(message or "the connection was lost")
        if state == _READ_ONLY:
            self.close()  # after a failover, the same address may lead to the new primary
        if advice := _ADVICE.get(state) or _ADVICE.get(state[:2]):
            return StorageError(f"the database {self.address.label} cannot be used: {advice} ({message})")
        return StatementFailed(state, message)

    def _disconnected(self, reason: str) -> Disconnected:
        first_line = reason.strip().partition("\n")[0]
        return Disconnected(f"the database {self.address.label} cannot be reached: {first_line}")


async def _exchange(link: PGconn) -> list[PGresult]:
    while link.flush():
        await _ready(link, to_write=True)
    results: list[PGresult] = []
    while True:
        while link.is_busy():
            await _ready(link, to_write=False)
        result = link.get_result()
        if result is None:  # it stands between the results of two statements
            if link.status != psycopg.pq.ConnStatus.OK:
                raise psycopg.OperationalError("the connection was lost")
        elif result.status == ExecStatus.PIPELINE_SYNC:
            return results
        else:
            results.append(result)


async def _ready(link: PGconn, *, to_write: bool) -> None:
    loop, socket = asyncio.get_running_loop(), link.socket
    ready: asyncio.Future[None] = loop.create_future()

    def wake() -> None:
        if not ready.done():
            ready.set_result(None)

    loop.add_reader(socket, wake)
    if to_write:
        loop.add_writer(socket, wake)
    try:
        await ready
    finally:
        loop.remove_reader(socket)
        if to_write:
            loop.remove_writer(socket)
    link.consume_input()
