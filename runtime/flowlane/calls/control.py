"""Holding work back: throttles and pauses for a job type, and suspension for an instance."""

from flowlane import arguments
from flowlane.arguments import Duration
from flowlane.calls.base import Calls
from flowlane.core.commands import control
from flowlane.views import Started


class ControlCalls(Calls):
    async def throttle(
        self, job_type: str, *, rate: int | None = None, per: Duration = 1, concurrency: int | None = None
    ) -> None:
        """Allows at most `rate` activations in any `per` seconds, and `concurrency` leases at once.

        It is stored, and holds over all processes and remote workers. It replaces the type's earlier limits, so a call
        with none lifts them. A held job has no lease, and uses no retry.
        """
        per_ms = arguments.milliseconds(per, "per", positive=True)
        if rate is None and per_ms != 1000:
            raise arguments.invalid("`per` is the window of a rate, so it needs `rate`")
        limits = {
            name: None if limit is None else arguments.whole_number(limit, f"the {name}", least=1)
            for name, limit in (("rate", rate), ("concurrency", concurrency))
        }
        await self._submit(control.change_throttle, _type(job_type), {**limits, "per_ms": per_ms})

    async def pause_jobs(self, job_type: str) -> None:
        """Holds all jobs of the type, whatever its throttle. Those that are leased go on."""
        await self._submit(control.change_throttle, _type(job_type), {"paused": True})

    async def resume_jobs(self, job_type: str) -> None:
        """Ends a pause. Any throttle stays."""
        await self._submit(control.change_throttle, _type(job_type), {"paused": False})

    async def suspend(self, key: int | Started) -> None:
        """Stops an instance, with all that it called: no job is handed out, and no timer fires.

        Messages, signals and completions are still accepted, and take effect in their order when it is resumed.
        """
        await self._submit(control.suspend, arguments.instance_key(key))

    async def resume(self, key: int | Started) -> None:
        """Ends a suspension."""
        await self._submit(control.resume, arguments.instance_key(key))


def _type(job_type: str) -> str:
    return arguments.text(job_type, "the job type")
