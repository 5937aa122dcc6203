"""Jobs, for workers that run elsewhere or by hand."""

from typing import Any

from flowlane import arguments
from flowlane.arguments import Duration
from flowlane.calls.base import Calls
from flowlane.core.commands import jobs, leases
from flowlane.views.job import Job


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
        """Leases the type's first jobs, by priority and age, for `timeout`. If there is none, it waits up to `wait`.

        Jobs that were leased for a call which was cancelled meanwhile are given back at once.
        """
        type = arguments.text(type, "the job type")
        count = arguments.whole_number(max_jobs, "max_jobs", least=1)
        lease_ms = arguments.milliseconds(timeout, "the timeout", positive=True)
        worker, seconds = arguments.optional_text(worker, "the worker"), arguments.seconds(wait, "wait")
        return await self._scheduler.poll_jobs(type, count, lease_ms, worker, seconds)

    async def complete_job(self, key: int, variables: Any = None) -> None:
        """In place of variables, it takes a task listener's `TaskListenerResult` or an ad-hoc job's `AdHocResult`."""
        if not self._scheduler.has_room:
            await self._scheduler.wait_for_room()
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
            await self._document(variables),
        )

    async def throw_error(self, key: int, code: str, *, message: str = "", variables: Any = None) -> None:
        """Throws a BPMN error from the job's element. If nothing catches it, the job gets an incident."""
        code = arguments.identifier(code, "the error code", may_be_empty=True)
        text = arguments.readable(message or "")
        await self._submit(jobs.throw_error, arguments.key(key), code, text, await self._document(variables))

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
