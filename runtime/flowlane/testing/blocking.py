"""An engine for tests that have no event loop."""

import asyncio
import os
import threading
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from datetime import timedelta
from types import TracebackType
from typing import Any, TypeVar

from flowlane import (
    BlockingEngine,
    Engine,
    EngineUnavailable,
    Limits,
    ManualClock,
    Middleware,
    Resource,
    ThreadMiddleware,
)
from flowlane.testing.coverage import Coverage
from flowlane.testing.engine import HandlerSource, TestEngine
from flowlane.testing.mocks import Failure, Mock
from flowlane.testing.overriding import standing_in
from flowlane.threads import Inbox

T = TypeVar("T")


class BlockingTestEngine(BlockingEngine):
    """A `TestEngine` whose methods need no `await`. Use it in `with`.

    Its event loop has a thread of its own. Plain handlers run on the test's thread, so they see its open transaction.
    They do so while it waits in `settle`, `result`, `run`, `advance` or `coverage`, or leaves the `with`.
    """

    __test__ = False

    def __init__(
        self,
        *resources: Resource | str | os.PathLike[str],
        workers: HandlerSource | Iterable[HandlerSource] | None = None,
        clock: ManualClock | None = None,
        strict: bool = False,
        reopen: bool = False,
        middleware: Iterable[Middleware] = (),
        limits: Limits | None = None,
        on_coverage: Callable[[Coverage], object] | None = None,
        thread_middleware: Iterable[ThreadMiddleware] = (),
    ) -> None:
        super().__init__(":memory:", limits=limits)
        self._test = TestEngine(
            *resources,
            workers=workers,
            clock=clock,
            strict=strict,
            reopen=reopen,
            middleware=middleware,
            limits=limits,
            on_coverage=on_coverage,
            thread_middleware=thread_middleware,
        )
        self.clock = self._test.clock
        self._handlers = self._test._handlers
        self._inbox = self._handlers.inbox = Inbox()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._thread: threading.Thread | None = None

    @property
    def reopenings(self) -> int:
        """How often `reopen` has closed and opened the database."""
        return self._test.reopenings

    def mock(self, type: str, *, returns: Any = None, raises: Failure | None = None, times: int | None = None) -> Mock:
        """Answers the jobs of this type from now on, as `TestEngine.mock` does."""
        return self._on_its_thread(lambda: self._test.mock(type, returns=returns, raises=raises, times=times))

    def advance(self, delta: timedelta | float) -> None:
        """Moves the clock on. It stops and settles at each timer, back-off and window of a throttle."""
        __tracebackhide__ = True
        self._wait("advance", lambda _: self._test.advance(delta))

    def coverage(self, process_id: str, *, version: int | None = None) -> Coverage:
        """The elements and flows of the latest version, or of the one named, that instances have been through."""
        return self._wait("coverage", lambda _: self._test.coverage(process_id, version=version))

    def include(self, workers: Any) -> None:
        self._on_its_thread(lambda: self._test.include(workers))

    def close(self) -> None:
        """Lets the jobs that are under way run out, and raises what fails the test. It cannot be opened again."""
        self.__exit__(None, None, None)

    def __exit__(  # type: ignore[override]
        self, type: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        __tracebackhide__ = True
        if self._loop is not None:
            try:
                self._run(self._test.__aexit__(type, error, trace), with_handlers=True)
            finally:
                self._stop()

    def _stand_in_for(self, engine: Engine | BlockingEngine) -> AbstractContextManager[None]:
        return standing_in(self._engine(), engine, self)

    def _add(self, worker: Any) -> None:
        self._on_its_thread(lambda: self._test._add(worker))

    def _engine(self) -> TestEngine:
        if self._thread is None:
            loop = self._loop = asyncio.new_event_loop()
            self._thread = threading.Thread(target=_serve, args=[loop], name="flowlane-test", daemon=True)
            self._thread.start()
            try:
                self._run(self._test.__aenter__(), with_handlers=True)
            except BaseException:
                self._stop()
                raise
        if self._loop is None:
            raise EngineUnavailable("the test engine has been closed, and its database is gone. Make another")
        return self._test

    def _on_its_thread(self, work: Callable[[], T]) -> T:
        async def do() -> T:
            return work()

        is_there = self._loop is None or threading.current_thread() is self._thread
        return work() if is_there else self._run(do(), with_handlers=False)

    def _run(self, coroutine: Coroutine[Any, Any, T], *, with_handlers: bool) -> T:
        __tracebackhide__ = True
        assert self._loop is not None
        future: Future[T] = asyncio.run_coroutine_threadsafe(coroutine, self._loop)
        if with_handlers:
            self._inbox.work_until(future)
        return future.result()

    def _stop(self) -> None:
        loop, self._loop = self._loop, None
        assert loop is not None and self._thread is not None
        loop.call_soon_threadsafe(loop.stop)
        self._thread.join()


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.get_loop().run_forever()
