"""Looks after Django's connections around a handler, as Django does around a request."""

from collections.abc import Awaitable, Callable
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.db import connections, reset_queries
from django.db.backends.base.base import BaseDatabaseWrapper

from flowlane import Job
from flowlane.workers.runner import current_run


def around_plain_handler(job: Job, call_next: Callable[[Job], Any]) -> Any:
    if not _is_in_atomic():  # there, a test may be counting them
        reset_queries()
    _close_stale(ask_server=True)
    try:
        return call_next(job)
    finally:
        _close_stale(ask_server=False)


async def around_async_handler(job: Job, call_next: Callable[[Job], Awaitable[Any]]) -> Any:
    """As under ASGI, the handler's calls to the ORM get a thread of their own, and so their own connections."""
    run = current_run.get()
    if run is None or not run.worker.is_async:
        return await call_next(job)
    inbox = run.runner.host._handlers.inbox
    shared = await inbox.run(_lend) if inbox else []
    async with ThreadSensitiveContext():
        try:
            if shared:
                await sync_to_async(_borrow)(shared)
            return await call_next(job)
        finally:
            for connection in shared:
                connection.dec_thread_sharing()
            if not shared:
                await sync_to_async(connections.close_all)()


def _lend() -> list[BaseDatabaseWrapper]:
    """Gives the test's own connections, as Django does to a live server, so that the handler is in its transaction."""
    for connection in (lent := list(connections.all())):
        connection.inc_thread_sharing()
    return lent


def _borrow(lent: list[BaseDatabaseWrapper]) -> None:
    for connection in lent:
        connections[connection.alias] = connection


def _is_in_atomic() -> bool:
    return any(each.in_atomic_block for each in connections.all(initialized_only=True))


def _close_stale(*, ask_server: bool) -> None:
    """Only the server can tell that it has restarted, and each thread's dead connection would cost a job a retry."""
    for connection in connections.all(initialized_only=True):
        if not connection.in_atomic_block and connection.connection is not None:
            connection.close_if_unusable_or_obsolete()
            if ask_server and connection.connection is not None and not connection.is_usable():
                connection.close()
