"""The outbox for a SQLAlchemy `Engine`."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from sqlalchemy import Connection, Engine
from sqlalchemy.orm import Session, scoped_session

from flowlane.contrib.sqlalchemy.adapter import Adapter
from flowlane.limits import Limits
from flowlane.outbox.base import BlockingOutbox
from flowlane.outbox.requests import Request, Requests

P = ParamSpec("P")
InTransaction = Session | scoped_session[Any] | Connection


def _writing(
    check: Callable[Concatenate[Requests, P], Request],
) -> "Callable[Concatenate[Any, InTransaction, P], None]":
    @wraps(check)
    def write(self: "Outbox", session: InTransaction, /, *arguments: P.args, **options: P.kwargs) -> None:
        given = session() if isinstance(session, scoped_session) else session
        if not isinstance(given, Session | Connection):
            raise TypeError(
                f"outbox.{check.__name__}() takes the transaction's Session or Connection first, not "
                f"{type(given).__name__}. For an AsyncSession, use an AsyncOutbox"
            )
        self._add(given, check.__name__, check(self._requests, *arguments, **options))

    return write


class Outbox(Adapter, BlockingOutbox):
    """Makes requests to an engine part of the application's transaction. Pass it as `Engine(..., outbox=)`.

    Each request takes a `Session` or a `Connection`, and then the arguments of the engine's own call. It takes effect
    exactly once if that transaction commits, and never otherwise. `metadata` has the two tables that this needs.
    `limits` and `encryption_keys` are for an outbox that has no engine in this process.
    """

    _session_class = Session

    def __init__(
        self, database: Engine, *, limits: Limits | None = None, encryption_keys: Iterable[str | bytes] | None = None
    ) -> None:
        if not isinstance(database, Engine):
            raise TypeError(
                f"an Outbox takes what SQLAlchemy's create_engine() gives, not {type(database).__name__}. "
                "For an AsyncEngine, use an AsyncOutbox"
            )
        super().__init__(database, limits, encryption_keys)

    start = _writing(Requests.start)
    publish_message = _writing(Requests.publish_message)
    broadcast_signal = _writing(Requests.broadcast_signal)
    complete_user_task = _writing(Requests.complete_user_task)
    cancel = _writing(Requests.cancel)

    def _new_session(self, annotation: type) -> tuple[Any, Session]:
        session = annotation(self._database)
        return session, session
