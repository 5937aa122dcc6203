"""Runs a handler for each job that is handed out, and reports what came of it."""

import asyncio
import contextvars
import inspect
import logging
import traceback
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any

from flowlane import arguments
from flowlane.core.commands import jobs, leases
from flowlane.core.incidents import MAX_MESSAGE_CHARACTERS
from flowlane.errors import BpmnError, EngineUnavailable, JobFailure, Rejected, StorageError
from flowlane.job import Job
from flowlane.limits import Limits
from flowlane.scheduler.command import Command
from flowlane.scheduler.handout import Consumer, Holding
from flowlane.scheduler.pulse import Pulse
from flowlane.scheduler.scheduler import Scheduler
from flowlane.workers.parameters import BadArgument
from flowlane.workers.registry import Middleware, Worker

logger = logging.getLogger("flowlane.workers")

_LONGEST_BACKOFF_MS = 3_600_000
_REPORT_AGAIN_SECONDS = 0.25
_UNWINDING_SECONDS = 5

Call = Callable[[Job], Awaitable[Any]]
Report = tuple[Callable[..., Any], tuple[Any, ...]]


class Run:
    """One call of a handler. It takes one of its worker's slots, except while it awaits an instance's result."""

    __slots__ = ("_awaiting", "_runner", "abandoned", "ended", "holding", "task")

    def __init__(self, runner: "Runner", holding: Holding) -> None:
        self._runner = runner
        self.holding = holding
        self.task: asyncio.Task[None] | None = None
        self.abandoned = self.ended = False
        self._awaiting = 0

    def is_on(self, scheduler: Scheduler) -> bool:
        return not self.ended and self._runner.scheduler is scheduler

    def free_slot(self) -> None:
        self._awaiting += 1
        if self._awaiting == 1 and not self.ended:
            self._runner.count(self.holding.consumer, -1)

    def take_slot(self) -> None:
        # Even if that is one too many for a while: waiting for a slot here could deadlock.
        self._awaiting -= 1
        if not self._awaiting and not self.ended:
            self._runner.count(self.holding.consumer, 1)

    def end(self, _: object = None) -> None:
        if not self.ended:
            self.ended = True
            self.holding.on_loss = self.task = None
            self._runner.forget(self)
            if not self._awaiting:
                self._runner.count(self.holding.consumer, -1)

    def abandon(self) -> None:
        """Its job is no longer ours, so whatever it still does is not reported."""
        self.abandoned = True
        if self.task is not None:
            self.task.add_done_callback(self.end)  # a task that is cancelled before its first step runs no code at all
            self.task.cancel()


current_run: contextvars.ContextVar[Run | None] = contextvars.ContextVar("flowlane_run", default=None)


class Runner:
    def __init__(
        self, scheduler: Scheduler, limits: Limits, middleware: Sequence[Middleware], provided: Mapping[Any, Any]
    ) -> None:
        self.scheduler = scheduler
        self.runs: set[Run] = set()
        self._handout = scheduler.committer.handout
        self._limits = limits
        self._middleware = middleware
        self._provided = provided
        self._idle = Pulse()
        self._stopping = False

    def add(self, worker: Worker) -> None:
        call = self._calling(worker)
        for middleware in reversed(self._middleware):
            call = partial(_through, middleware, call)
        start = partial(self._start, worker, call)
        if not self._stopping:
            self._handout.consumers[worker.type] = Consumer(worker.type, worker.concurrency, worker.lease_ms, start)
            self.scheduler.wake()

    def count(self, consumer: Consumer, change: int) -> None:
        scheduler = self.scheduler
        consumer.running += change
        scheduler.busy_handlers += change
        scheduler.wake()

    def forget(self, run: Run) -> None:
        self.runs.discard(run)
        if self._stopping and not self.runs:
            self._idle.fire()

    async def finish(self) -> None:
        """Takes no more jobs, and returns when no handler is at work."""
        self._stopping = True
        self._handout.consumers = {}
        if self.runs:
            with self._idle.next() as idle:
                await idle

    async def abort(self) -> None:
        """Cancels the handlers that are left, and gives their jobs back."""
        self._stopping = True
        self._handout.consumers = {}
        runs = tuple(self.runs)
        tasks = [run.task for run in runs if run.task]
        for run in runs:
            run.abandon()
        if tasks:
            await asyncio.wait(tasks, timeout=_UNWINDING_SECONDS)
            for run in runs:
                self._release(run.holding)

    def _release(self, holding: Holding) -> None:
        self._handout.let_go(holding)
        self.scheduler.enqueue(Command(leases.release, ([holding.job],)))

    def _start(self, worker: Worker, call: Call, holding: Holding) -> None:
        if self._stopping:  # it was leased in a round that was under way
            self._release(holding)
            return
        run = Run(self, holding)
        self.runs.add(run)
        self.scheduler.busy_handlers += 1
        holding.on_loss = run.abandon
        run.task = self.scheduler.loop.create_task(self._run(worker, call, run))

    async def _run(self, worker: Worker, call: Call, run: Run) -> None:
        current_run.set(run)
        job = run.holding.job
        try:
            try:
                result = await (call(job) if worker.timeout_seconds is None else _in_time(worker, call, job))
            except (KeyboardInterrupt, GeneratorExit):
                raise
            except BaseException as error:
                if run.abandoned:
                    return
                report = self._report_of_error(worker, job, error)
            else:
                report = jobs.complete, (job.key, *arguments.job_result(result, self._limits))
        except Rejected as refusal:
            report = _incident(job, f"What the handler gave cannot be stored: {refusal}")
        except Exception as error:  # from a serializer or a __str__ of the user's
            report = _incident(job, f"What the handler gave cannot be stored: {_describe(error)}")
        finally:
            run.end()
        if not run.abandoned:
            self._send(run.holding, report)

    def _send(self, holding: Holding, report: Report) -> None:
        self.scheduler.enqueue(Command(*report, None, partial(self._reported, holding, report)))

    def _reported(self, holding: Holding, report: Report, _: Any, error: Exception | None) -> None:
        job = holding.job
        if isinstance(error, StorageError) and not self._stopping:
            # The handler's side effects have happened: to drop its outcome would be to repeat them.
            self.scheduler.loop.call_later(_REPORT_AGAIN_SECONDS, self._send, holding, report)
            return
        if error is None or isinstance(error, EngineUnavailable | StorageError):
            self._handout.let_go(holding)
        elif report[0] is not jobs.fail:
            # Unless the job has moved on without us, in which case this is refused too.
            self._send(holding, _incident(job, f"What the handler gave was refused: {error}"))
        else:
            logger.info("the outcome of job %d (%s) came too late, and was dropped", job.key, job.type)
            self._handout.let_go(holding)
            holding.consumer.look_at = 0

    def _report_of_error(self, worker: Worker, job: Job, error: BaseException) -> Report:
        if isinstance(error, BpmnError):
            code = arguments.identifier(error.code, "the error code")
            variables = arguments.document(error.variables, self._limits)
            return jobs.throw_error, (job.key, code, arguments.readable(error.message), variables)
        if isinstance(error, BadArgument):
            return _incident(job, str(error))
        retries, variables = None, {}
        backoff_ms = min(worker.backoff_ms << min(job._failures, 40), max(worker.backoff_ms, _LONGEST_BACKOFF_MS))
        if isinstance(error, JobFailure):
            message, variables = arguments.readable(error.message), arguments.document(error.variables, self._limits)
            if error.retries is not None:
                retries = arguments.whole_number(error.retries, "retries")
            if error.backoff is not None:
                backoff_ms = arguments.milliseconds(error.backoff, "the back-off")
        else:
            message = _describe(error)
        # Not the exception's text, which may quote a variable. That is in the job's history.
        logger.warning("attempt %d of job %d (%s) failed with %s", job.attempt, job.key, job.type, type(error).__name__)
        return jobs.fail, (job.key, retries, message, backoff_ms, variables, job.attempt)

    def _calling(self, worker: Worker) -> Call:
        handler, fill, provided = worker.handler, worker.parameters.fill, self._provided

        def call_coroutine(job: Job) -> Awaitable[Any]:
            positional, named = fill(job, provided)
            awaitable: Awaitable[Any] = handler(*positional, **named)
            return awaitable

        if inspect.iscoroutinefunction(handler) or inspect.iscoroutinefunction(type(handler).__call__):
            return call_coroutine
        from anyio import CapacityLimiter, to_thread

        threads = CapacityLimiter(worker.concurrency)

        async def call_in_thread(job: Job) -> Any:
            positional, named = fill(job, provided)
            work = partial(handler, *positional, **named)
            result = await to_thread.run_sync(work, abandon_on_cancel=True, limiter=threads)
            return await result if inspect.isawaitable(result) else result

        return call_in_thread


async def _through(middleware: Middleware, call_next: Call, job: Job) -> Any:
    return await middleware(job, call_next)


async def _in_time(worker: Worker, call: Call, job: Job) -> Any:
    try:
        async with asyncio.timeout(worker.timeout_seconds) as limit:
            return await call(job)
    except TimeoutError as error:
        if not limit.expired():
            raise
        raise TimeoutError(
            f"the handler took longer than its timeout of {worker.timeout_seconds:g} s"
        ) from error.__cause__


def _incident(job: Job, message: str) -> Report:
    return jobs.fail, (job.key, 0, arguments.readable(message), 0, {}, job.attempt)


def _describe(error: BaseException) -> str:
    """The exception, and then as much of the end of its traceback as an incident can hold."""
    longest = MAX_MESSAGE_CHARACTERS // 4  # or one long text would push the frames out
    summary = arguments.readable("".join(traceback.format_exception_only(error)).strip())[:longest]
    parts = (part if len(part) <= longest else f"{part[:longest]}...\n" for part in traceback.format_exception(error))
    trace = arguments.readable("".join(parts).strip())
    return f"{summary}\n\n{trace[len(summary) + 2 - MAX_MESSAGE_CHARACTERS :]}"
