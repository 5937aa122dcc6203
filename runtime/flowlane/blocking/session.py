"""An open engine on a thread of its own, and what becomes of such threads at a fork and at exit."""

import asyncio
import atexit
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Coroutine
from concurrent import futures
from contextlib import suppress
from typing import Any, TypeVar

from flowlane.engine import Engine
from flowlane.errors import EngineUnavailable
from flowlane.loops import new_event_loop
from flowlane.threads import Inbox

T = TypeVar("T")

_IMPORT_SECONDS = 10
_CLOSING_SECONDS = 15  # at exit, beyond the grace period


class Session:
    def __init__(self, engine: Engine) -> None:
        """To be called under `SESSIONS.lock`."""
        if SESSIONS.is_exiting:
            raise EngineUnavailable("the program is exiting, and the engine has been closed")
        if (monkey := sys.modules.get("gevent.monkey")) and monkey.is_module_patched("threading"):
            raise EngineUnavailable(
                "a BlockingEngine needs real threads, and gevent has replaced them. Use gunicorn's sync or gthread "
                "workers, or run `flowlane serve` in a process of its own"
            )
        self.engine = engine
        self.opened: futures.Future[None] = futures.Future()
        self.closed = threading.Event()
        self._loop = new_event_loop(engine._database)
        self._leaving = asyncio.Event()
        SESSIONS.live.add(self)
        try:
            # A daemon, as are therefore the threads that it starts: Python joins all others before it runs `atexit`.
            threading.Thread(target=self._run, name="flowlane", daemon=True).start()
        except RuntimeError:
            SESSIONS.live.discard(self)
            raise

    def soon(self, callback: Callable[..., object], *arguments: Any) -> None:
        with suppress(RuntimeError):  # the loop has ended
            self._loop.call_soon_threadsafe(callback, *arguments)

    def leave(self) -> None:
        self.soon(self._leaving.set)

    def _run(self) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve())
        except RuntimeError:
            if not SESSIONS.is_exiting:  # then, the loop cannot start the thread with which it tidies up
                raise

    async def _serve(self) -> None:
        try:
            async with self.engine:
                self.opened.set_result(None)
                await self._leaving.wait()
        except Exception as error:
            if self.opened.done():
                raise
            SESSIONS.live.discard(self)  # first, so that the caller's next call tries afresh
            self.opened.set_exception(error)
        finally:
            SESSIONS.live.discard(self)
            self.closed.set()


def is_on(loop: asyncio.AbstractEventLoop) -> bool:
    try:
        return asyncio.get_running_loop() is loop
    except RuntimeError:
        return False


def wait_for(coroutine: Coroutine[Any, Any, T], loop: asyncio.AbstractEventLoop, inbox: Inbox | None = None) -> T:
    """Runs the coroutine on another thread's loop, in the caller's context. Meanwhile it does the inbox's work."""
    try:
        future = asyncio.run_coroutine_threadsafe(coroutine, loop)
    except RuntimeError:
        coroutine.close()
        raise _closed() from None
    done = threading.Event()
    future.add_done_callback(lambda _: done.set())
    try:
        if inbox is not None:
            inbox.work_until(future)
        while not done.wait(0.5):  # a loop that is just ending takes the call and never runs it
            if loop.is_closed() and not future.done():
                coroutine.close()
                raise _closed()
        return future.result()
    except futures.CancelledError:
        raise _closed() from None
    finally:
        future.cancel()  # for a caller that was interrupted


def _closed() -> EngineUnavailable:
    return EngineUnavailable("the engine has been closed")


def _is_another_thread_importing() -> bool:
    others = (frame for thread, frame in sys._current_frames().items() if thread != threading.get_ident())
    return any(
        "importlib._bootstrap" in each.f_code.co_filename for top in others for each, _ in traceback.walk_stack(top)
    )


class _Sessions:
    """All of this process."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.live: set[Session] = set()
        self.is_exiting = False
        self._inherited: list[Session] = []  # kept, so that no finalizer closes what the parent still uses
        self._is_watching = False

    def watch_process(self) -> None:
        if not self._is_watching:
            self._is_watching = True
            atexit.register(self._close_all)
            if hasattr(os, "register_at_fork"):
                os.register_at_fork(before=self._await_imports, after_in_child=self._disown_all)

    def _await_imports(self) -> None:
        """The engine imports much on first use, and a child would wait for ever for a module that was half imported."""
        deadline = time.monotonic() + _IMPORT_SECONDS
        while self.live and _is_another_thread_importing() and time.monotonic() < deadline:
            time.sleep(0.001)

    def _disown_all(self) -> None:
        self._inherited += self.live
        self.lock, self.live = threading.RLock(), set()

    def _close_all(self) -> None:
        with self.lock:
            self.is_exiting = True
            sessions = tuple(self.live)
        for session in sessions:
            session.leave()
        for session in sessions:
            session.closed.wait(session.engine._grace_seconds + _CLOSING_SECONDS)


SESSIONS = _Sessions()
