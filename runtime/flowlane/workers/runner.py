"""Runs a handler for each job that the dispatcher leases, and reports what came of it."""

import asyncio
import contextvars
import inspect
from collections import ChainMap
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import anyio

from flowlane import arguments
from flowlane.core.commands import jobs
from flowlane.errors import Rejected
from flowlane.limits import Limits
from flowlane.scheduler.dispatcher import Dispatcher, Lease, incident_report
from flowlane.scheduler.watches import Outcome, Watch
from flowlane.views.job import Job
from flowlane.workers.hosting import HandlerHost, without_outbox
from flowlane.workers.parameters import BadArgument
from flowlane.workers.registry import DEFAULT_CONCURRENCY, Middleware, ThreadMiddleware, Worker
from flowlane.workers.reports import describe, report_of_error, ungrouped

_UNWINDING_SECONDS = 5

JobFunction = Callable[[Job], Awaitable[Any]]


class Run:
    """One call of a handler. It takes one of its worker's slots, except while it awaits an instance's result."""

    __slots__ = ("_awaited", "_middleware_limit", "abandoned", "ended", "lease", "runner", "task", "worker")

    def __init__(self, runner: "Runner", worker: Worker, lease: Lease) -> None:
        self.runner = runner
        self.worker = worker
        self.lease = lease
        self.task: asyncio.Task[None] | None = None
        self._middleware_limit: asyncio.Timeout | None = None
        self.abandoned = self.ended = False
        self._awaited: frozenset[Watch] = frozenset()

    async def wait_for(self, watch: Watch) -> Outcome:
        """Frees the slot meanwhile, since the awaited instance may need this very worker."""
        if not watch.outcome.done():
            self._awaited |= {watch}
            self.runner.dispatcher.set_working(self.lease, False)
        try:
            return await watch.outcome
        finally:
            self.end_wait(watch)

    def end_wait(self, watch: Watch) -> None:
        self._awaited -= {watch}
        self.runner.dispatcher.set_working(self.lease, not (self._awaited or self.ended))

    def limit_middleware(self, seconds: float) -> asyncio.Timeout:
        self._middleware_limit = asyncio.timeout(seconds)
        return self._middleware_limit

    def move_middleware_limit(self, deadline: float | None) -> None:
        if self._middleware_limit:
            with suppress(RuntimeError):  # its time is up already
                self._middleware_limit.reschedule(deadline)

    def end(self, _: object = None) -> None:
        if not self.ended:
            self.ended, self.task = True, None
            self.runner.forget(self)

    def abandon(self) -> None:
        """Its job is no longer ours, so whatever it still does is not reported."""
        if self.task is not None:
            self.abandoned = True
            self.task.add_done_callback(self.end)  # a task that is cancelled before its first step runs no code at all
            self.task.cancel()


current_run: contextvars.ContextVar[Run | None] = contextvars.ContextVar("flowlane_run", default=None)


def calling_host() -> HandlerHost | None:
    """The engine whose handler is making the present call, if any."""
    run = current_run.get()
    return None if run is None or run.ended else run.runner.host


def including_host(host: HandlerHost) -> HandlerHost | None:
    """The engine that has included this one, and whose handler is making the present call, if any."""
    caller = calling_host()
    return caller if caller is not None and host._handlers in caller._handlers.included else None


class Runner:
    """It owns the handlers' tasks itself. In a task group, one that ignores its cancellation would hold up closing for
    ever, one that cleans up with an `await` would be cancelled again, and each job would cost 15 microseconds more.
    """

    def __init__(self, host: HandlerHost, dispatcher: Dispatcher, limits: Limits) -> None:
        self.host = host
        self.dispatcher = dispatcher
        self.job_types: set[str] = set()
        self.limits = limits
        self._loop = asyncio.get_running_loop()
        self._runs: dict[Run, None] = {}
        self._all_ended: anyio.Event | None = None

    def add(self, worker: Worker) -> None:
        handlers = self.host._handlers
        call = _calling(worker, self.host)
        if worker.timeout_seconds is not None:
            call = partial(_handler_in_time, worker.timeout_seconds, call)
        if handlers.middleware:
            call = partial(_ungrouping, call)
            for middleware in reversed(handlers.middleware):
                call = partial(_through, middleware, call)
            if worker.timeout_seconds is not None:
                call = partial(_middleware_in_time, worker.timeout_seconds, call)
        self.job_types.add(worker.type)
        outbox = handlers.outbox_for(worker) if worker.is_transactional else None
        slots = worker.concurrency or (1 if outbox and outbox._is_sqlite else DEFAULT_CONCURRENCY)  # it has one writer
        self.dispatcher.add_handler(worker.type, slots, worker.lease_ms, partial(self._start, worker, call))

    def forget(self, run: Run) -> None:
        del self._runs[run]
        self.dispatcher.set_working(run.lease, False)
        if self._all_ended is not None and not self._runs:
            self._all_ended.set()

    async def finish(self, seconds: float) -> None:
        """Takes no more jobs, and returns when no handler is at work or the time is up."""
        self.dispatcher.stop()
        if self._runs:
            self._all_ended = self._all_ended or anyio.Event()
            with anyio.move_on_after(seconds):
                await self._all_ended.wait()

    async def abort(self) -> None:
        """Cancels the handlers that are left, and gives their jobs back."""
        runs = tuple(self._runs)
        for run in runs:
            run.abandon()
        await self.finish(_UNWINDING_SECONDS)
        for run in runs:
            self.dispatcher.give_back(run.lease)

    def _start(self, worker: Worker, call: JobFunction, lease: Lease) -> Callable[[], None]:
        run = Run(self, worker, lease)
        self._runs[run] = None
        task = self._loop.create_task(self._run(call, run))
        run.task = None if run.ended else task  # under an eager task factory, it may be over already
        return run.abandon

    async def _run(self, call: JobFunction, run: Run) -> None:
        current_run.set(run)
        job = run.lease.job
        try:
            try:
                telemetry = self.host._handlers.telemetry
                result = await (call(job) if telemetry is None else telemetry.around_handler(job, call))
            except (KeyboardInterrupt, GeneratorExit):
                raise
            except BaseException as error:
                if run.abandoned:
                    return
                report = report_of_error(run.worker, job, ungrouped(error), self.limits)
            else:
                report = jobs.complete, (job.key, *arguments.job_result(result, self.limits))
        except Rejected as refusal:
            report = incident_report(job, f"What the handler gave cannot be stored: {refusal}")
        except Exception as error:  # from a serializer or a __str__ of the user's
            report = incident_report(job, f"What the handler gave cannot be stored: {describe(error)}")
        finally:
            run.end()
        if not run.abandoned:
            self.dispatcher.report(run.lease, report)


def _calling(worker: Worker, host: HandlerHost) -> JobFunction:
    handlers, handler, fill = host._handlers, worker.handler, worker.parameters.fill
    provided: Mapping[Any, Any] = handlers.provided
    itself = {each: host for each in type(host).__mro__ if issubclass(each, HandlerHost)}
    if (classes := worker.parameters.classes()) is None or not itself.keys().isdisjoint(classes):
        provided = ChainMap(handlers.provided, itself)

    def call(job: Job) -> Any:
        positional, named = fill(job, provided)
        return handler(*positional, **named)

    async def in_thread(work: Callable[[Job], Any], job: Job) -> Any:
        for middleware in reversed(handlers.thread_middleware):
            work = partial(_through_in_thread, middleware, work)
        result = await handlers.in_thread(partial(work, job))
        return await result if inspect.isawaitable(result) else result

    async def in_transaction(job: Job) -> Any:
        if (outbox := handlers.outbox_for(worker)) is None:
            raise BadArgument(without_outbox(worker))
        return await outbox._run_handler(worker, job, provided, in_thread)

    if worker.is_transactional:
        return in_transaction
    return call if worker.is_async else partial(in_thread, call)


def _through_in_thread(middleware: ThreadMiddleware, call_next: Callable[[Job], Any], job: Job) -> Any:
    return middleware(job, call_next)


async def _through(middleware: Middleware, call_next: JobFunction, job: Job) -> Any:
    return await middleware(job, call_next)


async def _ungrouping(call: JobFunction, job: Job) -> Any:
    try:
        return await call(job)
    except BaseExceptionGroup as group:
        if (error := ungrouped(group)) is group:
            raise
    raise error


async def _handler_in_time(seconds: float, call: JobFunction, job: Job) -> Any:
    """The middleware's own time stands still meanwhile, so that it meets a TimeoutError and not a cancellation."""
    _limit_middleware(None)
    try:
        return await _in_time(asyncio.timeout(seconds), seconds, call, job)
    finally:
        _limit_middleware(asyncio.get_running_loop().time() + seconds)


async def _middleware_in_time(seconds: float, call: JobFunction, job: Job) -> Any:
    run = current_run.get()
    return await _in_time(run.limit_middleware(seconds) if run else asyncio.timeout(seconds), seconds, call, job)


def _limit_middleware(deadline: float | None) -> None:
    if run := current_run.get():
        run.move_middleware_limit(deadline)


async def _in_time(limit: asyncio.Timeout, seconds: float, call: JobFunction, job: Job) -> Any:
    try:
        async with limit:
            return await call(job)
    except TimeoutError as error:
        if not limit.expired():
            raise
        raise TimeoutError(f"the handler took longer than its timeout of {seconds:g} s") from error.__cause__
