"""Moves slow or blocking work off the event loop: to a new thread, to a lasting one, or to one that waits anyway."""

import asyncio
import contextvars
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
InThread = Callable[[Callable[[], Any]], Awaitable[Any]]

_MOST_STUCK_THREADS = 3


async def in_thread(work: Callable[[], T]) -> T:
    # Not in a shared pool: the application's own threads may have used that up while they wait for us.
    pool = ThreadPoolExecutor(1, "flowlane")
    try:
        return await asyncio.wrap_future(pool.submit(work))
    finally:
        pool.shutdown(wait=False)


class Inbox:
    """Work that is done by whichever thread is in `work_until`."""

    def __init__(self) -> None:
        self._work: deque[tuple[contextvars.Context, Callable[[], Any], Future[Any]]] = deque()
        self._changed = threading.Condition()

    async def run(self, work: Callable[[], T]) -> T:
        outcome: Future[tuple[T, BaseException | None]] = Future()  # asyncio would replace some kinds of exception
        with self._changed:
            self._work.append((contextvars.copy_context(), work, outcome))
            self._changed.notify_all()
        result, error = await asyncio.wrap_future(outcome)
        if error is not None:
            raise error
        return result

    def work_until(self, end: Future[Any]) -> None:
        end.add_done_callback(self._wake)
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._work or end.done())
                if end.done():
                    return
                context, work, outcome = self._work.popleft()
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result((context.run(work), None))
                except KeyboardInterrupt:
                    outcome.set_result((None, InterruptedError("the thread was interrupted")))
                    raise
                except BaseException as error:
                    outcome.set_result((None, error))

    def _wake(self, _: object) -> None:
        with self._changed:
            self._changed.notify_all()


class LastingThread:
    """Does one piece of work at a time, in the same thread, so that a connection can stay with it.

    It is a daemon, and is replaced when a caller gives up waiting for it. So a database that has gone silent holds up
    neither later work nor the program's exit.
    """

    def __init__(self, name: str, at_end: Callable[[], None]) -> None:
        self._name, self._at_end = name, at_end
        self._threads: list[threading.Thread] = []
        self._present: tuple[Inbox, Future[None], Future[None]] | None = None
        self._turn = asyncio.Lock()

    async def run(self, work: Callable[[], T]) -> T:
        async with self._turn:
            inbox, stop, _ = self._present = self._present or self._start()
            try:
                return await inbox.run(work)
            except asyncio.CancelledError:
                self._threads = [each for each in self._threads if each.is_alive()]
                if len(self._threads) <= _MOST_STUCK_THREADS:
                    self._present = None
                    stop.cancel()
                raise

    async def stop(self) -> None:
        if self._present is not None:
            (_, stop, ended), self._present = self._present, None
            stop.cancel()
            await asyncio.wrap_future(ended)

    def _start(self) -> tuple[Inbox, Future[None], Future[None]]:
        inbox, stop, ended = Inbox(), Future[None](), Future[None]()
        ended.set_running_or_notify_cancel()

        def serve() -> None:
            try:
                inbox.work_until(stop)
                self._at_end()
            finally:
                ended.set_result(None)

        thread = threading.Thread(target=serve, name=self._name, daemon=True)
        thread.start()
        self._threads.append(thread)
        return inbox, stop, ended
