"""The outbox for a SQLAlchemy `AsyncEngine`. It runs the synchronous code in a greenlet, as SQLAlchemy itself does."""

from collections.abc import Callable, Coroutine, Iterable, Mapping
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, AsyncSession, async_scoped_session
from sqlalchemy.orm import Session
from sqlalchemy.util import await_only, greenlet_spawn

from flowlane.contrib.sqlalchemy.adapter import Adapter
from flowlane.limits import Limits
from flowlane.outbox.requests import Request, Requests
from flowlane.outbox.transactional import Attempt
from flowlane.threads import InThread
from flowlane.views.job import Job
from flowlane.views.records import FailedRequest
from flowlane.workers.registry import Worker

P = ParamSpec("P")
T = TypeVar("T")
InTransaction = AsyncSession | async_scoped_session[Any] | AsyncConnection


def _writing(
    check: Callable[Concatenate[Requests, P], Request],
) -> "Callable[Concatenate[Any, InTransaction, P], Coroutine[Any, Any, None]]":
    @wraps(check)
    async def write(self: "AsyncOutbox", session: InTransaction, /, *arguments: P.args, **options: P.kwargs) -> None:
        given = session() if isinstance(session, async_scoped_session) else session
        if not isinstance(given, AsyncSession | AsyncConnection):
            raise TypeError(
                f"outbox.{check.__name__}() takes the transaction's AsyncSession or AsyncConnection first, not "
                f"{type(given).__name__}"
            )
        await given.run_sync(self._add, check.__name__, check(self._requests, *arguments, **options))

    return write


class AsyncOutbox(Adapter):
    """An `Outbox` for an `AsyncEngine`, whose calls are awaited. Its transactional handlers are `async def`."""

    _session_class = AsyncSession

    def __init__(
        self,
        database: AsyncEngine,
        *,
        limits: Limits | None = None,
        encryption_keys: Iterable[str | bytes] | None = None,
    ) -> None:
        if not isinstance(database, AsyncEngine):
            raise TypeError(
                f"an AsyncOutbox takes what SQLAlchemy's create_async_engine() gives, not {type(database).__name__}. "
                "For an Engine, use an Outbox"
            )
        super().__init__(database.sync_engine, limits, encryption_keys)
        self._async_database = database

    start = _writing(Requests.start)
    publish_message = _writing(Requests.publish_message)
    broadcast_signal = _writing(Requests.broadcast_signal)
    complete_user_task = _writing(Requests.complete_user_task)
    cancel = _writing(Requests.cancel)

    async def failed(self, *, limit: int = 1000) -> list[FailedRequest]:
        """The requests that the engine has refused, the oldest first."""
        return await greenlet_spawn(self._failed, limit)

    async def retry(self, id: str) -> str:
        """Has a failed request tried again, under the new id that this gives."""
        return await greenlet_spawn(self._retry, id)

    async def discard(self, id: str) -> None:
        """Deletes a failed request."""
        await greenlet_spawn(self._discard, id)

    async def move_to(self, database_id: str) -> None:
        """Gives the outbox, with the requests in it, to the flowlane database with this id. A refusal names the id."""
        await greenlet_spawn(self._move_to, database_id)

    def _new_session(self, annotation: type) -> tuple[Any, Session]:
        session = annotation(self._async_database)
        return session, session.sync_session

    async def _run_blocking(self, work: Callable[[], T], in_thread: InThread) -> T:
        return await greenlet_spawn(work)

    async def _run_handler(
        self, worker: Worker, job: Job, provided: Mapping[Any, Any], in_thread: Callable[..., Any]
    ) -> Any:
        return await greenlet_spawn(Attempt(self, worker, provided, await_only), job)
