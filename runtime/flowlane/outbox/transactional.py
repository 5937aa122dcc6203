"""Runs a handler in a transaction of the application's, which also records the handler's result.

The record is written last, and its primary key lets only one run commit. Were it written first, a run that hangs would
hold a lock that stops every later one.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple, Protocol

from msgspec.json import decode, encode

from flowlane import arguments
from flowlane.clock import to_datetime
from flowlane.core.commands import jobs
from flowlane.core.commands.jobs import Instruction, Verdict
from flowlane.errors import JobFailure, Rejected
from flowlane.keyring import Keyring, open_json, seal_text
from flowlane.logs import fields_of, get_logger, without_text
from flowlane.store import outbox as statements
from flowlane.store.outbox import Execute
from flowlane.views.job import AdHocResult, Job, TaskListenerResult
from flowlane.workers.registry import Worker
from flowlane.workers.runner import Run, current_run

logger = get_logger("flowlane.workers")


class HandlerTransaction(NamedTuple):
    execute: Execute
    provided: dict[Any, Any]  # for the handler's parameters, by annotation


class Database(Protocol):
    _keyring: Keyring | None

    def _connect(self) -> AbstractContextManager[Execute]: ...

    def _begin(self, worker: Worker) -> AbstractContextManager[HandlerTransaction]: ...


class Attempt:
    """One run of a handler. `wait_for` lets its blocking code wait for something on the engine's event loop."""

    def __init__(
        self,
        database: Database,
        worker: Worker,
        provided: Mapping[Any, Any],
        wait_for: Callable[[Coroutine[Any, Any, Any]], Any],
    ) -> None:
        run = current_run.get()
        assert run is not None
        self.is_awaited = True  # false after a timeout or a cancellation, which cannot stop a thread
        self._has_begun_to_commit = False
        self._run: Run = run
        self._database, self._worker, self._provided, self._wait_for = database, worker, provided, wait_for

    def __call__(self, job: Job) -> Any:
        stored = self._stored(job)
        if stored is None:
            try:
                stored = self._call_and_commit(job)
            except Exception as error:
                # Another run may have won, and have caused this very error. Or only the commit's answer was lost.
                with suppress(Exception):
                    stored = self._stored(job)
                if stored is None:
                    raise
                if self._has_begun_to_commit:
                    logger.error(
                        "job %d (%s) completes, since its writes have committed, but a hook after that or the "
                        "connection has failed with %s",
                        *(job.key, job.type, without_text(error)),
                        extra=fields_of(job),
                    )
        return _result_from(stored)

    def _stored(self, job: Job) -> str | None:
        with self._database._connect() as execute:
            stored = statements.read_result(execute, job.idempotency_key)
        return stored and open_json(self._database._keyring, stored)

    def _call_and_commit(self, job: Job) -> str:
        worker = self._worker
        with self._database._begin(worker) as transaction:
            positional, named = worker.parameters.fill(job, {**self._provided, **transaction.provided})
            result = worker.handler(*positional, **named)
            stored = self._checked(job, self._wait_for(result) if worker.is_async else result)
            statements.add_result(
                transaction.execute, job.idempotency_key, job.key, seal_text(self._database._keyring, stored)
            )
            if self._run.abandoned or not self.is_awaited:
                raise JobFailure("the job was taken from the handler, so its transaction was rolled back")
            self._has_begun_to_commit = True
        return stored

    def _checked(self, job: Job, result: Any) -> str:
        runner = self._run.runner
        try:
            variables, special = arguments.job_result(result, runner.limits)
            if special is not None or job.kind == "TASK_LISTENER":  # only the model shows whether these will be taken
                self._wait_for(runner.dispatcher.ask(jobs.check_completion, job.key, variables, special))
        except Rejected as refusal:
            raise JobFailure(f"What the handler gave cannot be stored: {refusal}", retries=0) from None
        return _stored_form(variables, special)


async def run_once(
    database: Database,
    worker: Worker,
    job: Job,
    provided: Mapping[Any, Any],
    in_thread: Callable[[Callable[[Job], Any], Job], Awaitable[Any]],
) -> Any:
    attempt = Attempt(database, worker, provided, partial(_wait_from_thread, asyncio.get_running_loop()))
    try:
        return await in_thread(attempt, job)
    finally:
        attempt.is_awaited = False


def _wait_from_thread(loop: asyncio.AbstractEventLoop, coroutine: Coroutine[Any, Any, Any]) -> Any:
    return asyncio.run_coroutine_threadsafe(coroutine, loop).result(timeout=60)


def _stored_form(variables: dict[str, Any], special: Verdict | Instruction | None) -> str:
    record: dict[str, Any] = {"variables": variables}
    if isinstance(special, Verdict):
        corrections = {
            name: to_datetime(value) if name.endswith("_date") and value is not None else value
            for name, value in (special.corrections or {}).items()
        }
        record["task_listener"] = asdict(
            TaskListenerResult(denied=special.denied, reason=special.reason, corrections=corrections)
        )
    elif special is not None:
        activations, completes, cancels = special
        record["ad_hoc"] = {"activate": activations, "complete": bool(completes), "cancel_remaining": bool(cancels)}
    return encode(record).decode()


def _result_from(stored: str) -> Any:
    record = decode(stored)
    if "task_listener" in record:
        return TaskListenerResult(**record["task_listener"])
    if "ad_hoc" in record:
        return AdHocResult(**record["ad_hoc"], variables=record["variables"])
    return record["variables"]
