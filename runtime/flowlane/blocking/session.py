"""An open engine on a thread of its own, and what becomes of such threads at a fork and at exit."""

import asyncio
import atexit
import os
import threading
from collections.abc import Callable, Coroutine
from concurrent import futures
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from flowlane.blocking.pausable import PausableStore
from flowlane.engine import Engine
from flowlane.errors import EngineUnavailable
from flowlane.store import create_store
from flowlane.store.interface import Store

T = TypeVar("T")

_PAUSE_SECONDS = 30  # a fork waits this long for a connection to fall idle
_CLOSING_SECONDS = 15  # at exit, beyond the grace period


class _ForkableEngine(Engine):
    store: PausableStore

    def _create_store(self) -> Store:
        return self.store


class Session:
    def __init__(self, database: str, options: dict[str, Any]) -> None:
        self.is_file = database != ":memory:" and "://" not in database
        # Absolute, since it is opened again after each fork.
        self.database = os.path.abspath(database) if self.is_file else database
        self.engine = engine = _ForkableEngine(self.database, **options)
        engine.store = PausableStore(partial(create_store, self.database, engine.limits))
        self.loop = asyncio.new_event_loop()
        self.opened: futures.Future[None] = futures.Future()
        self.closed = threading.Event()
        self._leaving = asyncio.Event()
        # A daemon, as are therefore the threads that it starts: Python joins all others before it runs `atexit`.
        self._thread = threading.Thread(target=self._run, name="flowlane", daemon=True)

    def start(self) -> None:
        """To be called under `SESSIONS.lock`."""
        if SESSIONS.is_exiting:
            raise EngineUnavailable("the program is exiting, and the engine has been closed")
        if self.is_file and self.database in SESSIONS.inherited_open:
            raise EngineUnavailable(
                f"this process was forked while {self.database} was in use, so SQLite cannot lock it here. "
                "Do not fork from an async handler or middleware, or start processes with the method 'spawn'"
            )
        SESSIONS.live.add(self)
        try:
            self._thread.start()
        except RuntimeError:
            SESSIONS.live.discard(self)
            raise

    def soon(self, callback: Callable[..., object], *arguments: Any) -> None:
        with suppress(RuntimeError):  # the loop has ended
            self.loop.call_soon_threadsafe(callback, *arguments)

    def leave(self) -> None:
        self.soon(self._leaving.set)

    def pause(self) -> Callable[[], None] | None:
        """Gives the function that resumes, or None if the database could not be let go of."""
        paused, resumed = threading.Event(), asyncio.Event()
        if is_on(self.loop):
            return None
        self.soon(lambda: self.loop.create_task(self.engine.store.pause(paused.set, resumed)))
        resume = partial(self.soon, resumed.set)
        for _ in range(_PAUSE_SECONDS * 20):
            if paused.wait(0.05) or self.closed.is_set():
                return resume
        resume()
        return None

    def _run(self) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
                runner.run(self._serve())
        except RuntimeError:
            if not SESSIONS.is_exiting:  # then, the loop cannot start the thread with which it tidies up
                raise
        finally:
            self.closed.set()

    async def _serve(self) -> None:
        try:
            async with self.engine:
                self.opened.set_result(None)
                await self._leaving.wait()
        except Exception as error:
            if self.opened.done():
                raise
            SESSIONS.live.discard(self)
            self.opened.set_exception(error)
        finally:
            SESSIONS.live.discard(self)
            self.closed.set()


def is_on(loop: asyncio.AbstractEventLoop) -> bool:
    try:
        return asyncio.get_running_loop() is loop
    except RuntimeError:
        return False


def wait_for(coroutine: Coroutine[Any, Any, T], loop: asyncio.AbstractEventLoop) -> T:
    """Runs the coroutine on another thread's loop, in the caller's context."""
    closed = EngineUnavailable("the engine has been closed")
    try:
        future = asyncio.run_coroutine_threadsafe(coroutine, loop)
    except RuntimeError:
        coroutine.close()
        raise closed from None
    done = threading.Event()
    future.add_done_callback(lambda _: done.set())
    try:
        while not done.wait(0.5):  # a loop that is just ending takes the call and never runs it
            if loop.is_closed() and not future.done():
                coroutine.close()
                raise closed
        return future.result()
    except futures.CancelledError:
        raise closed from None
    finally:
        future.cancel()  # for a caller that was interrupted


class _Sessions:
    """All of this process."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.live: set[Session] = set()
        self.is_exiting = False
        self.inherited_open: set[str] = set()
        self._inherited: list[Session] = []  # kept, so that no finalizer closes what the parent still uses
        self._resumptions: dict[Session, Callable[[], None] | None] = {}
        self._is_watching = False

    def watch_process(self) -> None:
        if not self._is_watching:
            self._is_watching = True
            atexit.register(self._close_all)
            if hasattr(os, "register_at_fork"):
                os.register_at_fork(before=self._pause_all, after_in_parent=self._resume_all, after_in_child=self._drop)

    def _pause_all(self) -> None:
        self.lock.acquire()
        self._resumptions = {session: session.pause() for session in tuple(self.live)}

    def _resume_all(self) -> None:
        for resume in filter(None, self._resumptions.values()):
            resume()
        self._resumptions = {}
        self.lock.release()

    def _drop(self) -> None:
        self.inherited_open |= {each.database for each, resume in self._resumptions.items() if resume is None}
        self._inherited += self.live
        self.lock, self.live, self._resumptions = threading.RLock(), set(), {}

    def _close_all(self) -> None:
        with self.lock:
            self.is_exiting = True
            sessions = tuple(self.live)
        for session in sessions:
            session.leave()
        for session in sessions:
            session.closed.wait(session.engine._grace_seconds + _CLOSING_SECONDS)


SESSIONS = _Sessions()
