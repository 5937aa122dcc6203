"""An engine for tests."""

import asyncio
import inspect
import math
import os
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AbstractContextManager, AsyncExitStack
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta
from functools import partial, wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from types import TracebackType
from typing import Any, Self

from flowlane import (
    BlockingEngine,
    Engine,
    IncidentError,
    Job,
    JobFailure,
    Limits,
    ManualClock,
    Resource,
    Started,
    ThreadMiddleware,
    Workers,
)
from flowlane.testing.coverage import Coverage
from flowlane.testing.failures import ExpressionWarning, Stuck
from flowlane.testing.mocks import Failure, Mock
from flowlane.testing.observer import Observer
from flowlane.testing.overriding import standing_in
from flowlane.testing.reopening import Reopener
from flowlane.threads import Inbox
from flowlane.typed_results import Result

Call = Callable[[Job], Awaitable[Any]]
HandlerSource = Workers | Engine | BlockingEngine

_START = datetime(2030, 1, 1, tzinfo=UTC)
_LAST_JOBS_SECONDS = 5
# These only read, or else are made of other calls.
_NO_STEPS = frozenset(["why", "why_message", "backup", "settle", "result", "run", "correlate_message", "open", "close"])
_WAITING_FOR_HANDLERS = frozenset(["settle", "result", "run", "advance", "coverage", "events", "close"])
_in_handler = ContextVar("flowlane_testing_in_handler", default=False)


class TestEngine(Engine):
    """An `Engine` in memory on a manual clock, which deploys its resources when it opens.

    With `strict`, a FEEL warning fails the test. With `reopen`, the database is a temporary file, and the engine is
    closed and opened again after every call and every job. `on_coverage` is given each process's coverage on leaving.
    """

    __test__ = False  # or pytest would take it for a class of tests

    def __init__(
        self,
        *resources: Resource | str | os.PathLike[str],
        workers: HandlerSource | Iterable[HandlerSource] | None = None,
        clock: ManualClock | None = None,
        strict: bool = False,
        reopen: bool = False,
        middleware: Iterable[Callable[[Job, Call], Awaitable[Any]]] = (),
        limits: Limits | None = None,
        on_coverage: Callable[[Coverage], object] | None = None,
        thread_middleware: Iterable[ThreadMiddleware] = (),
    ) -> None:
        self.clock = clock or ManualClock(_START)
        self._resources = resources
        self._strict = strict
        self._on_coverage = on_coverage
        self._mocks: dict[str, Mock] = {}
        self._failures: list[BaseException] = []
        self._folder = TemporaryDirectory(prefix="flowlane-") if reopen else None
        self._reopener = Reopener(super().settle, self._close_only, self._open_only) if reopen else None
        super().__init__(
            Path(self._folder.name, "test.db") if self._folder else ":memory:",
            clock=self.clock,
            middleware=[*([self._reopener.middleware] if self._reopener else ()), self._watch, *middleware, self._fake],
            thread_middleware=thread_middleware,
            limits=limits,
            grace=_LAST_JOBS_SECONDS if reopen else 0,  # leaving waits by itself; reopening must let a handler report
        )
        self._observer = Observer(self.query)
        for each in [workers] if not isinstance(workers, Iterable | None) else workers or ():
            self.include(each)
        for name, _ in inspect.getmembers(Engine, inspect.iscoroutinefunction) if reopen else ():
            if not name.startswith("_") and name not in _NO_STEPS:
                setattr(self, name, self._as_step(getattr(self, name)))

    @property
    def reopenings(self) -> int:
        """How often `reopen` has closed and opened the database."""
        return self._reopener.count if self._reopener else 0

    def mock(self, type: str, *, returns: Any = None, raises: Failure | None = None, times: int | None = None) -> Mock:
        """Answers the jobs of this type from now on, in place of any handler or earlier mock.

        `returns` is the variables, or a function from the `Job` to them. `raises` is raised as a handler would: in
        every call or, with `times`, in the first so many.
        """
        if raises is not None and not issubclass(
            raises if inspect.isclass(raises) else raises.__class__, BaseException
        ):
            raise TypeError(f'`raises` takes an exception, such as BpmnError("CODE"), not {raises!r}')
        if times is not None and raises is None:
            raise ValueError("`times` counts the calls that raise, so it needs `raises`")
        if raises is not None and returns is not None and times is None:
            raise ValueError("a mock that always raises never returns. Give `times` to raise first and then return")
        mock = Mock(type, returns, raises, times)
        if type not in self.job_types:
            self.worker(type)(mock)
        self._mocks[type] = mock
        return mock

    async def advance(self, delta: timedelta | float) -> None:
        """Moves the clock on. It stops and settles at each timer, back-off and window of a throttle."""
        seconds = delta.total_seconds() if isinstance(delta, timedelta) else delta
        if not 0 <= seconds < math.inf:
            raise ValueError(f"the clock can only go forwards, and not for ever; not by {delta}")
        end = self.clock.now() + (delta if isinstance(delta, timedelta) else timedelta(seconds=delta))
        await self.settle()
        while (now := self.clock.now()) < end:
            due = [timer.due_at for timer in await self.query.timers()]
            due += [job.available_at for job in await self.query.jobs() if job.available_at]
            due += [throttle.held_until for throttle in await self.query.throttles() if throttle.held_until]
            self.clock.advance(min([end, *(moment for moment in due if moment > now)]) - now)
            await self.settle()

    async def coverage(self, process_id: str, *, version: int | None = None) -> Coverage:
        """The elements and flows of the latest version, or of the one named, that instances have been through."""
        await self.settle()
        return await self._observer.coverage(process_id, version)

    async def settle(self) -> None:
        """Also raises what fails the test: a handler's assertion or, in strict mode, a FEEL warning."""
        __tracebackhide__ = True
        await (self._reopener.step() if self._reopener and not _in_handler.get() else super().settle())
        await self._raise_failures()

    async def result(
        self, key: int | Started, *, timeout: timedelta | float | None = None, result_type: type[Result] | None = None
    ) -> Result:
        """Settles, and gives the final variables. Raises `Stuck` if the instance still waits, as nothing will come."""
        __tracebackhide__ = True
        if _in_handler.get():
            return await super().result(key, timeout=timeout, result_type=result_type)
        seconds = timeout.total_seconds() if isinstance(timeout, timedelta) else timeout
        try:
            async with asyncio.timeout(seconds or None):
                await self.settle()
        except TimeoutError:
            raise TimeoutError(f"the handlers have not finished in time.\n\n{await self.why(key)}") from None
        try:
            if (await self.query.instance(key)).state == "ACTIVE":
                report = await self.why(key)
                if not any(finding.code == "INCIDENT" for finding in report.findings):
                    raise Stuck(report)
            return await super().result(key, result_type=result_type)
        except IncidentError as error:
            error.add_note(f"\n{report}")
            raise

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        async with AsyncExitStack() as unless_deployed:
            unless_deployed.push_async_callback(self._leave)
            if self._resources:
                await self.deploy(*self._resources)
            unless_deployed.pop_all()
        return self

    async def __aexit__(
        self, type: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        __tracebackhide__ = True
        try:
            if error is None:
                await self._finish()
            if self._on_coverage and (error is None or isinstance(error, AssertionError)):
                for coverage in await self._observer.all_coverage():
                    self._on_coverage(coverage)
        finally:
            await self._leave()
        # A handler's failure comes first, as it is the likely cause of whatever the test itself then found.
        if self._failures and (error is None or isinstance(error, Exception)):
            raise self._failures.pop(0)

    def _stand_in_for(self, engine: Engine | BlockingEngine) -> AbstractContextManager[None]:
        return standing_in(self, engine)

    def _inbox_during(self, call: str) -> Inbox | None:
        """Only a call that needs the handlers runs them, so none runs by chance inside another's transaction."""
        if _in_handler.get():
            return self._handlers.inbox if call in ("result", "run") else None
        return self._handlers.inbox if self._reopener or call in _WAITING_FOR_HANDLERS else None

    def _check_outbox(self, worker: object) -> None:
        """An override may yet bring one, or a mock take the handler's place."""

    async def _finish(self) -> None:
        """Lets the jobs that are under way run out, so that their assertions count. A handler may be held for ever."""
        __tracebackhide__ = True
        settling = asyncio.ensure_future(super().settle())
        await asyncio.wait([settling], timeout=_LAST_JOBS_SECONDS)
        if not settling.cancel():
            settling.result()
        await self._raise_failures()

    async def _raise_failures(self) -> None:
        __tracebackhide__ = True
        if self._failures:
            first, self._failures = self._failures[0], []
            raise first
        if self._strict and (warnings := await self._observer.take_warnings()):
            raise ExpressionWarning(warnings)

    async def _leave(self) -> None:
        try:
            await self._close_only()
        finally:
            if self._folder:
                self._folder.cleanup()

    async def _close_only(self) -> None:
        await super().__aexit__(None, None, None)

    async def _open_only(self) -> None:
        await super().__aenter__()

    def _as_step(self, call: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
        @wraps(call)
        async def step(*arguments: Any, **named: Any) -> Any:
            if self._reopener is None or _in_handler.get():
                return await call(*arguments, **named)
            return await self._reopener.step(partial(call, *arguments, **named))

        return step

    async def _watch(self, job: Job, call_next: Call) -> Any:
        _in_handler.set(True)
        try:
            return await call_next(job)
        except BaseException as error:
            if not _fails_the_test(error):
                raise
            error.add_note(f"in the handler of {job.type!r}, at {job.element_id!r} in instance {job.instance_key}")
            self._failures.append(error)
            raise JobFailure(f"The handler has failed the test: {error!r}", retries=0) from error

    async def _fake(self, job: Job, call_next: Call) -> Any:
        return await self._mocks.get(job.type, call_next)(job)


def _fails_the_test(error: BaseException) -> bool:
    """`pytest.fail` and `pytest.raises` raise something that is no `Exception`."""
    if isinstance(error, BaseExceptionGroup):
        return any(map(_fails_the_test, error.exceptions))
    is_ordinary = isinstance(error, Exception | asyncio.CancelledError | KeyboardInterrupt | GeneratorExit | SystemExit)
    return isinstance(error, AssertionError) or not is_ordinary
