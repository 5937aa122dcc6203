"""A connection that sends several statements in one trip, connects when it must, and keeps no state in its session."""

import asyncio
import math
import random
import secrets
import time
from asyncio.proactor_events import BaseProactorEventLoop
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import anyio
import psycopg
from psycopg.pq import DiagnosticField, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGconn, PGresult

from flowlane.errors import StorageError
from flowlane.store.interface import Overlong
from flowlane.store.postgres.address import Address

_OLDEST_SERVER = 14
_KEPT = "Nothing was lost, and work goes on when"
_MISSING = "something that flowlane needs is not there. Has its schema been dropped or changed?"
_READ_ONLY, _CANCELLED = "25006", "57014"
_CONNECT_SECONDS, _CANCEL_SECONDS, _LAST_CHANCE_SECONDS, _LONGEST_ALARM_SECONDS = 10, 2, 1, 3600
# Says whether the server is at work on a statement with this tag. A session that waits for us instead may hold
# locks, and is ended. Without `track_activities` a session is "disabled", and only its process id tells it.
_IS_AT_WORK = b"""
    SELECT bool_or(CASE
        WHEN state IN ('active', 'disabled') AND wait_event_type IS DISTINCT FROM 'Client' THEN true
        WHEN state NOT IN ('idle', 'disabled') THEN pg_terminate_backend(pid) IS NULL
    END) FROM pg_stat_activity WHERE starts_with(query, $1) OR (state = 'disabled' AND pid = $2)
"""
# By SQLSTATE, or by its class. Any other error is not the database's fault, but ours.
_ADVICE = {
    _READ_ONLY: "it is read-only. Connect to the primary server",
    "40": "the server has given up the transaction. Nothing was changed, and the call can be repeated",
    "42501": "the role lacks a privilege. It must own flowlane's schema, or be allowed to create it",
    "42883": _MISSING,
    "42P01": _MISSING,
    "53100": f"the server's disk is full. {_KEPT} there is room",
    "53": f"the server is short of resources. {_KEPT} it has them",
    "54": "a statement or its result is too large for it",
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
    def __init__(self, address: Address, patience: float) -> None:
        self.address = address
        self._silence_seconds = patience / 2
        self._tag = b""  # a comment before each statement, by which the server's list of sessions shows it as ours
        self._abandoned: psycopg.AsyncConnection | None = None  # with a statement whose caller was cancelled
        self._link: psycopg.AsyncConnection | None = None

    @property
    def in_transaction(self) -> bool:
        return self._link is not None and self._link.pgconn.transaction_status != TransactionStatus.IDLE

    def close(self) -> None:
        links, self._link, self._abandoned = (self._link, self._abandoned), None, None
        for link in filter(None, links):
            link.pgconn.finish()

    async def cancel(self) -> None:
        """Stops the statement that was under way when `run` was cancelled."""
        try:
            if self._abandoned is not None:
                with suppress(psycopg.Error):
                    await self._abandoned.cancel_safe(timeout=min(self._silence_seconds, _CANCEL_SECONDS))
        finally:
            self.close()

    async def connect(self) -> PGconn:
        if self._link is not None:
            return self._link.pgconn
        if isinstance(asyncio.get_running_loop(), BaseProactorEventLoop):
            raise StorageError(
                "PostgreSQL needs a selector event loop, and this is Windows' default one. Run the program with "
                "asyncio.Runner(loop_factory=asyncio.SelectorEventLoop), or use BlockingEngine"
            )
        self.close()
        self._tag = b"/* flowlane %016x */ " % secrets.randbits(64)
        # libpq's own limit, which holds for each of several hosts in turn.
        options: dict[str, Any] = {"connect_timeout": math.ceil(min(self._silence_seconds, _CONNECT_SECONDS))}
        try:
            link = self._link = await psycopg.AsyncConnection.connect(**options | self.address.options)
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
            for sql, values, types, formats in statements:
                link.send_query_params(self._tag + sql, values, types, formats)
            link.pipeline_sync()
            results = await self._exchange(link)
        except asyncio.CancelledError:
            self._link, self._abandoned = None, self._link  # the answers must not go to the next caller
            raise
        except BaseException as error:
            self.close()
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
            kind = Overlong if state == _CANCELLED or state[:2] == "54" else StorageError
            return kind(f"the database {self.address.label} cannot be used: {advice} ({message})")
        return StatementFailed(state, message)

    def _disconnected(self, reason: str) -> Disconnected:
        first_line = reason.strip().partition("\n")[0]
        return Disconnected(f"the database {self.address.label} cannot be reached: {first_line}")

    async def _exchange(self, link: PGconn) -> list[PGresult]:
        while link.flush():
            await self._wait(link, to_write=True)
        results: list[PGresult] = []
        while True:
            while link.is_busy():
                await self._wait(link, to_write=False)
            result = link.get_result()
            if result is None:  # it stands between the results of two statements
                if link.status != psycopg.pq.ConnStatus.OK:
                    raise psycopg.OperationalError("the connection was lost")
            elif result.status == ExecStatus.PIPELINE_SYNC:
                return results
            else:
                results.append(result)

    async def _wait(self, link: PGconn, *, to_write: bool) -> None:
        """A statement may take any time. But behind a proxy, only the server can tell it from a dead connection."""
        while not await _ready(link, to_write, self._silence_seconds):
            if not await self._is_server_at_work(link.backend_pid):
                if await _ready(link, to_write, min(self._silence_seconds, _LAST_CHANCE_SECONDS)):
                    return
                raise psycopg.OperationalError(f"the connection has been silent for {self._silence_seconds:g} s")

    async def _is_server_at_work(self, pid: int) -> bool:
        other = Connection(self.address, math.inf)
        try:
            with anyio.move_on_after(self._silence_seconds), suppress(StorageError, StatementFailed):
                return await other.run(Statement(_IS_AT_WORK, [self._tag, b"%d" % pid])) == [[b"t"]]
            return False
        finally:
            other.close()


async def _ready(link: PGconn, to_write: bool, seconds: float) -> bool:
    """False if the time is up first."""
    loop, socket = asyncio.get_running_loop(), link.socket
    ready: asyncio.Future[bool] = loop.create_future()

    def wake(is_ready: bool) -> None:
        if not ready.done():
            ready.set_result(is_ready)

    loop.add_reader(socket, wake, True)
    if to_write:
        loop.add_writer(socket, wake, True)
    alarm = loop.call_later(min(seconds, _LONGEST_ALARM_SECONDS), wake, False)
    try:
        if not await ready:
            return False
    finally:
        alarm.cancel()
        loop.remove_reader(socket)
        if to_write:
            loop.remove_writer(socket)
    link.consume_input()
    return True
