"""Jobs, for workers that run elsewhere or by hand."""

import asyncio
from time import monotonic
from typing import Any

from flowlane import arguments
from flowlane.arguments import Duration
from flowlane.calls.base import Calls
from flowlane.core.commands import jobs, leases
from flowlane.job import Job
from flowlane.scheduler.command import Command

_FIRST_DEPTH = 64
_LONGEST_NAP_SECONDS = 1.0  # a clock that is moved by hand announces nothing


class JobCalls(Calls):
    async def activate_jobs(
        self,
        type: str,
        *,
        max_jobs: int = 32,
        timeout: Duration = 300,
        worker: str | None = None,
        wait: Duration = 0,
    ) -> list[Job]:
        """Leases the oldest waiting jobs of the type for `timeout`. If there is none, it waits for one up to `wait`.

        Jobs that were leased for a call which was cancelled meanwhile are given back at once.
        """
        type = arguments.text(type, "the job type")
        count = arguments.whole_number(max_jobs, "max_jobs", least=1)
        lease_ms = arguments.milliseconds(timeout, "the timeout", positive=True)
        request = (type, count, max(count, _FIRST_DEPTH), lease_ms, arguments.optional_text(worker, "the worker"))
        deadline = monotonic() + arguments.seconds(wait, "wait")
        scheduler = self._scheduler
        handout = scheduler.committer.handout
        try:
            while True:
                with handout.next_offer(type) as offered:
                    leased = await self._lease(request)
                    if leased.jobs or (remaining := deadline - monotonic()) <= 0:
                        return leased.jobs
                    until_next = max(leased.next_at - scheduler.now_ms(), 1) / 1000
                    await asyncio.wait([offered], timeout=min(remaining, until_next, _LONGEST_NAP_SECONDS))
        finally:
            handout.offer(type)  # this call may have been woken for a job that it did not take

    async def complete_job(self, key: int, variables: Any = None) -> None:
        """In place of variables, it takes a task listener's `TaskListenerResult` or an ad-hoc job's `AdHocResult`."""
        await self._submit(jobs.complete, arguments.key(key), *arguments.job_result(variables, self.limits))

    async def fail_job(
        self,
        key: int,
        *,
        retries: int | None = None,
        message: str = "",
        backoff: Duration = 0,
        variables: Any = None,
    ) -> None:
        """Sets the job's retries, by default to one fewer. With none left, it gets an incident."""
        await self._submit(
            jobs.fail,
            arguments.key(key),
            None if retries is None else arguments.whole_number(retries, "retries"),
            arguments.readable(message or ""),
            arguments.milliseconds(backoff or 0, "the back-off"),
            self._document(variables),
        )

    async def throw_error(self, key: int, code: str, *, message: str = "", variables: Any = None) -> None:
        """Throws a BPMN error from the job's element. If nothing catches it, the job gets an incident."""
        code = arguments.identifier(code, "the error code", may_be_empty=True)
        text = arguments.readable(message or "")
        await self._submit(jobs.throw_error, arguments.key(key), code, text, self._document(variables))

    async def update_job(self, key: int, *, retries: int | None = None, timeout: Duration | None = None) -> None:
        """Sets the retries, or moves the end of an activated job's lease to `timeout` from now."""
        if retries is None and timeout is None:
            raise arguments.invalid("give retries, a timeout or both")
        await self._submit(
            jobs.update,
            arguments.key(key),
            None if retries is None else arguments.whole_number(retries, "retries", least=1),
            None if timeout is None else arguments.milliseconds(timeout, "the timeout"),
        )

    async def release_jobs(self, *activated: Job) -> None:
        """Gives back jobs from `activate_jobs` that will not be worked on. It costs them no retry."""
        if not all(isinstance(job, Job) for job in activated):
            raise arguments.invalid("give the jobs themselves, as `activate_jobs` returned them")
        await self._submit(leases.release, activated)

    async def _lease(self, request: tuple[Any, ...]) -> leases.Leased:
        scheduler = self._scheduler
        answered: list[leases.Leased] = []
        abandoned = False

        def give_back() -> None:
            if abandoned and answered and answered[0].jobs:
                scheduler.enqueue(Command(leases.release, (answered[0].jobs,)))

        def note(leased: leases.Leased, error: Exception | None) -> None:
            if error is None:
                answered.append(leased)
                give_back()

        try:
            leased: leases.Leased = await scheduler.submit(leases.lease_stored, *request, callback=note)
        except asyncio.CancelledError:
            abandoned = True
            give_back()
            raise
        return leased
