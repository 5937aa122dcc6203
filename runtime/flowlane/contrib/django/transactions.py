"""The outbox in Django's database."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec
from weakref import WeakKeyDictionary

from django.db import Error, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from flowlane.errors import Rejected
from flowlane.outbox.base import BlockingOutbox, new_id
from flowlane.outbox.requests import Request, Requests
from flowlane.outbox.transactional import HandlerTransaction
from flowlane.store import outbox as statements
from flowlane.store.outbox import Execute
from flowlane.store.sql import Row
from flowlane.workers.registry import Worker

P = ParamSpec("P")


def _writing(check: Callable[Concatenate[Requests, P], Request]) -> "Callable[Concatenate[Any, P], None]":
    @wraps(check)
    def write(self: "DjangoOutbox", /, *arguments: P.args, **options: P.kwargs) -> None:
        self._add(check.__name__, check(self._requests, *arguments, **options))

    return write


class DjangoOutbox(BlockingOutbox):
    """Each request joins the current `atomic()`, and takes effect exactly once if that commits."""

    _setup_advice = "Run `manage.py migrate`"

    def __init__(self, using: str) -> None:
        super().__init__()
        self._using = using
        # After a rollback the id stays for the next transaction, which is as good as a new one: it has no rows.
        self._transaction_ids = WeakKeyDictionary[BaseDatabaseWrapper, str]()

    start = _writing(Requests.start)
    publish_message = _writing(Requests.publish_message)
    broadcast_signal = _writing(Requests.broadcast_signal)
    complete_user_task = _writing(Requests.complete_user_task)
    cancel = _writing(Requests.cancel)

    def _add(self, call: str, request: Request) -> None:
        connection = connections[self._using]
        id = self._transaction_ids.setdefault(connection, new_id())
        with transaction.mark_for_rollback_on_error(self._using):
            self._write(partial(_execute, connection), id, call, request)

        def announce() -> None:
            if self._transaction_ids.get(connection) == id:
                del self._transaction_ids[connection]
                self._announce(id)

        if connection.in_atomic_block or connection.get_autocommit():  # a commit by hand has no hook, and is polled for
            connection.on_commit(announce)

    @property
    def _is_sqlite(self) -> bool:
        return connections[self._using].vendor == "sqlite"

    @contextmanager
    def _connect(self) -> Iterator[Execute]:
        connection = connections[self._using]
        try:
            yield partial(_execute, connection)
        except Error:
            self._disconnect()  # no request ends in a relay's thread, so nothing else would replace a dead connection
            raise

    def _disconnect(self) -> None:
        connection = connections[self._using]
        if not connection.in_atomic_block:
            with suppress(Error):
                connection.close()

    def _check_handler(self, worker: Worker) -> None:
        if worker.is_async:
            raise ValueError(
                f"the transactional handler {worker.name} must be a plain def, since Django's atomic() is not async"
            )

    @contextmanager
    def _begin(self, worker: Worker) -> Iterator[HandlerTransaction]:
        connection = connections[self._using]

        def finish(sql: str, parameters: Sequence[Any]) -> tuple[Sequence[Row], int]:
            if connection.needs_rollback:
                raise Rejected(
                    "INVALID_STATE",
                    "the handler has returned, but its transaction is marked for rollback. "
                    "To go on after a database's error, catch it outside an inner atomic()",
                )
            return _execute(connection, sql, parameters)

        with transaction.atomic(self._using):
            if self._is_sqlite:
                statements.take_write_lock(partial(_execute, connection))
            yield HandlerTransaction(finish, {})


def _execute(connection: BaseDatabaseWrapper, sql: str, parameters: Sequence[Any]) -> tuple[Sequence[Row], int]:
    with connection.cursor() as cursor:
        cursor.execute(sql.replace("?", "%s"), list(parameters))
        return (cursor.fetchall(), 0) if cursor.description else ((), cursor.rowcount)
