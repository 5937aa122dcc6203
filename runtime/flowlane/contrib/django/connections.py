"""Looks after Django's connections around a handler, as Django does around a request."""

from collections.abc import Awaitable, Callable
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.db import connections, reset_queries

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
    async with ThreadSensitiveContext():
        try:
            return await call_next(job)
        finally:
            await sync_to_async(connections.close_all)()


def _is_in_atomic() -> bool:
    return any(each.in_atomic_block for each in connections.all(initialized_only=True))


def _close_stale(*, ask_server: bool) -> None:
    """Only the server can tell that it has restarted, and each thread's dead connection would cost a job a retry."""
    for connection in connections.all(initialized_only=True):
        if not connection.in_atomic_block and connection.connection is not None:
            connection.close_if_unusable_or_obsolete()
            if ask_server and connection.connection is not None and not connection.is_usable():
                connection.close()
