"""What the two outboxes share. It is written for the synchronous API, on which SQLAlchemy builds the other."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from sqlalchemy import Connection, Engine, MetaData, TextClause, Transaction, event, text
from sqlalchemy.exc import UnboundExecutionError
from sqlalchemy.orm import Session, SessionTransaction
from sqlalchemy.pool import Pool, SingletonThreadPool, StaticPool

from flowlane import arguments
from flowlane.contrib.sqlalchemy.tables import METADATA, OUTBOX
from flowlane.errors import Rejected
from flowlane.limits import Limits
from flowlane.outbox.base import BaseOutbox, new_id
from flowlane.outbox.requests import Request
from flowlane.outbox.transactional import HandlerTransaction
from flowlane.store import outbox as statements
from flowlane.store.outbox import Execute
from flowlane.store.sql import Row
from flowlane.workers.registry import Worker

_ONLY_WE_END = (
    "flowlane commits it with the handler's result when the handler returns, and rolls it back if that raises. "
    "Use flush() to send changes, and begin_nested() to undo some"
)
_relayed = WeakSet[Engine]()
_inherited_pools: list[Pool] = []


class Adapter(BaseOutbox):
    _setup_advice = "Create its tables with outbox.metadata.create_all(), or in a migration"
    _session_class: type  # what a handler's parameter is annotated with

    def __init__(self, database: Engine, limits: Limits | None, encryption_keys: Iterable[str | bytes] | None) -> None:
        super().__init__(limits, encryption_keys)
        self.metadata: MetaData = METADATA
        self._database = database
        # On PostgreSQL, a BEGIN and a COMMIT around each statement would treble the trips.
        is_postgres = database.dialect.name == "postgresql"
        self._own_options = {"isolation_level": "AUTOCOMMIT"} if is_postgres else {}
        self._transaction_ids = WeakKeyDictionary[Transaction, str]()
        self._unannounced = WeakKeyDictionary[Session | Connection, set[str]]()
        if self._is_sqlite and not event.contains(database, "savepoint", _begin_before_savepoint):
            event.listen(database, "savepoint", _begin_before_savepoint)

    def _new_session(self, annotation: type) -> tuple[Any, Session]:
        """Gives the handler's session, and that same one in its synchronous form."""
        raise NotImplementedError

    # Requests

    def _add(self, given: Session | Connection, call: str, request: Request) -> None:
        connection = self._connection_of(given) if isinstance(given, Session) else given
        if connection.engine is not self._database and _place(connection.engine) != _place(self._database):
            raise arguments.invalid(
                f"the session is on {connection.engine.url!r}, where nothing would relay the request: the outbox is on "
                f"{self._database.url!r}. Make both on one database, in tests too"
            )
        id = self._transaction_ids.setdefault(connection.get_transaction() or connection.begin(), new_id())
        self._write(partial(_execute, connection), id, call, request)
        if given not in self._unannounced:
            if isinstance(given, Session):
                event.listen(given, "after_transaction_end", self._after_session_transaction)
            else:  # a connection has no event after its commit
                event.listen(given, "commit", partial(self._announce_all, has_ended=False))
        self._unannounced.setdefault(given, set()).add(id)

    def _connection_of(self, session: Session) -> Connection:
        try:
            return session.connection(bind_arguments={"clause": OUTBOX})
        except UnboundExecutionError:  # it has a database for each of its models
            return session.connection(bind_arguments={"bind": self._database})

    def _after_session_transaction(self, session: Session, transaction: SessionTransaction) -> None:
        if transaction.parent is None:
            self._announce_all(session, has_ended=True)

    def _announce_all(self, given: Session | Connection, *, has_ended: bool) -> None:
        ids = self._unannounced[given]
        while ids:
            self._announce(ids.pop(), has_ended=has_ended)

    # For the relay

    @property
    def _is_sqlite(self) -> bool:
        return self._database.dialect.name == "sqlite"

    @contextmanager
    def _connect(self) -> Iterator[Execute]:
        with self._database.connect() as connection, connection.execution_options(**self._own_options).begin():
            yield partial(_execute, connection)

    def _prepare_relaying(self) -> None:
        if isinstance(pool := self._database.pool, StaticPool | SingletonThreadPool):
            raise ValueError(
                f"the outbox's database has a {type(pool).__name__}, as SQLite in memory does, so the relay cannot "
                "have a connection of its own. Use a file or, in a test, engine.override()"
            )
        _relayed.add(self._database)

    # For transactional handlers

    def _check_handler(self, worker: Worker) -> None:
        classes, name = worker.parameters.classes(), self._session_class.__name__
        if worker.is_async != (self._session_class is not Session):
            needed = "an AsyncOutbox" if worker.is_async else "an Outbox"
            raise ValueError(
                f"the transactional handler {worker.name} is {'async' if worker.is_async else 'a plain def'}, so its "
                f"engine needs {needed}. This one gives a {name}"
            )
        if classes is not None and not any(issubclass(each, self._session_class) for each in classes):
            raise ValueError(
                f"the transactional handler {worker.name} needs a parameter annotated {name}: only what it writes "
                "through that is committed with its result"
            )

    @contextmanager
    def _begin(self, worker: Worker) -> Iterator[HandlerTransaction]:
        wanted = [each for each in worker.parameters.classes() or () if issubclass(each, self._session_class)]
        given, session = self._new_session(wanted[0] if wanted else self._session_class)
        with session:
            transaction, connection = session.begin(), session.connection()
            self._make_atomic(connection)
            is_handlers_turn, has_ended = True, False

            def refuse_commit(source: Session | Connection) -> None:
                nonlocal has_ended
                if is_handlers_turn and not (source is session and session.in_nested_transaction()):
                    if source is connection:  # which takes its transaction for ended, and would leave it open
                        has_ended = True
                        connection.connection.rollback()
                    raise Rejected("INVALID_STATE", f"a transactional handler must not commit: {_ONLY_WE_END}")

            def finish(sql: str, parameters: Sequence[Any]) -> tuple[Sequence[Row], int]:
                is_open = session.get_transaction() is transaction and connection.in_transaction()
                if has_ended or not (is_open and transaction.is_active):
                    raise Rejected("INVALID_STATE", f"the handler's transaction has ended early: {_ONLY_WE_END}")
                session.flush()
                return _execute(connection, sql, parameters)

            event.listen(session, "before_commit", refuse_commit)
            event.listen(connection, "commit", refuse_commit)
            yield HandlerTransaction(finish, dict.fromkeys(wanted, given))
            is_handlers_turn = False
            session.commit()

    def _make_atomic(self, connection: Connection) -> None:
        adapted: Any = connection.connection.dbapi_connection
        driver: Any = connection.connection.driver_connection
        if self._is_sqlite and driver.in_transaction:
            statements.take_write_lock(partial(_execute, connection))
        elif getattr(adapted, "autocommit", None) is True or (self._is_sqlite and driver.isolation_level is None):
            raise Rejected(
                "INVALID_STATE",
                "the outbox's database is in AUTOCOMMIT, where a handler's writes could not be rolled back. "
                "Give the outbox a SQLAlchemy engine without that",
            )
        elif self._is_sqlite:
            event.listen(connection, "before_cursor_execute", _begin_before_statement)


def _is_outside_transaction(connection: Connection) -> bool:
    """Python's sqlite3 begins one only for INSERT, UPDATE and DELETE. Whatever else comes first commits at once."""
    driver: Any = connection.connection.driver_connection
    is_autocommit = driver.isolation_level is None or getattr(driver, "autocommit", None) is True
    return not (driver.in_transaction or is_autocommit)


def _begin_before_savepoint(connection: Connection, _: object) -> None:
    if _is_outside_transaction(connection):
        connection.exec_driver_sql("BEGIN IMMEDIATE")


def _begin_before_statement(connection: Connection, cursor: Any, statement: str, *_: object) -> None:
    if not statement.startswith("BEGIN") and _is_outside_transaction(connection):
        connection.exec_driver_sql("BEGIN IMMEDIATE")


def _disown_pools() -> None:
    """A relay keeps its pool filled. A child that used those connections would share transactions with its parent."""
    for database in tuple(_relayed):
        _inherited_pools.append(database.pool)  # so that no finalizer closes what the parent still uses
        database.dispose(close=False)
    _relayed.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_pools)


def _execute(connection: Connection, sql: str, parameters: Sequence[Any]) -> tuple[Sequence[Row], int]:
    result = connection.execute(_statement(sql), {f"p{n}": value for n, value in enumerate(parameters)})
    return (result.all(), 0) if result.returns_rows else ((), result.rowcount)


@lru_cache(maxsize=64)
def _statement(sql: str) -> TextClause:
    first, *others = sql.split("?")
    return text(first + "".join(f":p{n}{rest}" for n, rest in enumerate(others)))


def _place(engine: Engine) -> tuple[str, str]:
    name = engine.url.database or ""
    return engine.dialect.name, os.path.realpath(name) if engine.dialect.name == "sqlite" else name
