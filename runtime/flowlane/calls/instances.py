"""Starting instances, waiting for them, and changing them from outside."""

from collections.abc import Iterable
from typing import Any

import anyio

from flowlane import arguments
from flowlane.arguments import Duration
from flowlane.calls.base import Calls
from flowlane.core.commands import instances
from flowlane.errors import IncidentError, InstanceTerminated
from flowlane.scheduler.watches import Outcome
from flowlane.typed_results import Result, converter
from flowlane.views import Started
from flowlane.views.building import started_view
from flowlane.workers.runner import current_run


class InstanceCalls(Calls):
    async def start(
        self,
        process_id: str | int,
        variables: Any = None,
        *,
        version: int | None = None,
        business_id: str | int | None = None,
        start_at: str | Iterable[str] = (),
        terminate_after: str | Iterable[str] = (),
        tags: Iterable[str] = (),
    ) -> Started:
        """Starts the latest version, or the one named. An integer in place of the id is a definition's key.

        A second start with the same `business_id` gives the first instance, for as long as that is stored.
        `start_at` names elements to begin at, in place of the start event. `terminate_after` names elements after
        which the instance is terminated.
        """
        options = arguments.start_options(version, business_id, start_at, terminate_after, tags)
        process = arguments.id_or_key(process_id, "the process id")
        return started_view(await self._submit(instances.start, process, await self._document(variables), options))

    async def result(
        self, key: int | Started, *, timeout: Duration | None = None, result_type: type[Result] | None = None
    ) -> Result:
        """Waits for the instance to end, and gives its final variables: a dict, or validated as the `result_type`.

        Raises `IncidentError` if it, or an instance that it called, has an incident; `InstanceTerminated` if it was
        cancelled; and `TimeoutError`, which leaves it running.
        """
        key, convert = arguments.instance_key(key), converter(result_type)
        result: Result = convert(key, await (self._outcome(key) if timeout is None else self._in_time(key, timeout)))
        return result

    async def run(
        self,
        process_id: str | int,
        variables: Any = None,
        *,
        version: int | None = None,
        business_id: str | int | None = None,
        start_at: str | Iterable[str] = (),
        tags: Iterable[str] = (),
        timeout: Duration | None = None,
        result_type: type[Result] | None = None,
    ) -> Result:
        """`start`, and then `result`."""
        converter(result_type)
        if timeout is not None:
            arguments.seconds(timeout, "the timeout")
        started = await self.start(
            process_id, variables, version=version, business_id=business_id, start_at=start_at, tags=tags
        )
        return await self.result(started.key, timeout=timeout, result_type=result_type)

    async def cancel(self, key: int | Started) -> None:
        """Terminates the instance and all that it called. No event and no compensation runs."""
        await self._submit(instances.cancel, arguments.instance_key(key))

    async def set_variables(
        self, scope_key: int | Started, variables: Any, *, local: bool = False, expecting: Any = None
    ) -> None:
        """Updates each variable in its nearest holder, or else creates it in the instance. With `local`, right here.

        With `expecting`, it is refused with `INVALID_STATE` unless the scope still sees those values.
        """
        key, expected = arguments.instance_key(scope_key), arguments.document(expecting, self.limits)
        await self._submit(instances.set_variables, key, await self._document(variables), local, expected)

    async def resolve_incident(self, key: int, *, retries: int | None = None) -> None:
        """Tries again what failed. A job that has run out needs `retries`; other incidents ignore them."""
        retries = None if retries is None else arguments.whole_number(retries, "retries", least=1)
        await self._submit(instances.resolve_incident, arguments.key(key), retries)

    async def activate_ad_hoc(
        self, key: int, elements: str | Iterable[str | tuple[str, Any]], *, cancel_remaining: bool = False
    ) -> None:
        """Activates elements in an active ad-hoc sub-process. Each is an id, or an id with local variables."""
        chosen = arguments.activations(elements, self.limits)
        await self._submit(instances.activate_ad_hoc, arguments.key(key), chosen, cancel_remaining)

    async def _in_time(self, key: int, timeout: Duration) -> dict[str, Any]:
        with anyio.move_on_after(arguments.seconds(timeout, "the timeout")):
            return await self._outcome(key)
        # However short the timeout, an outcome that is already there is given.
        if (variables := await self._stored_outcome(key)) is not None:
            return variables
        raise TimeoutError(f"instance {key} has not ended in time, and is still running")

    async def _outcome(self, key: int) -> dict[str, Any]:
        scheduler, run = self._scheduler, current_run.get()
        root_key = scheduler.root_if_running(key)
        must_read = root_key is None
        root_key = root_key or (await self.query.instance(key)).root_key
        while True:
            with scheduler.watch(key, root_key, run.end_wait if run else None) as watch:
                outcome: Outcome = await self._stored_outcome(key) if must_read else None
                if outcome is None:
                    outcome = await (run.wait_for(watch) if run else watch.outcome)
            if isinstance(outcome, Exception):
                raise outcome
            if outcome is not None:
                return outcome
            must_read = True

    async def _stored_outcome(self, key: int) -> dict[str, Any] | None:
        state, variables, incident = await self.query._outcome(key)
        if state == "TERMINATED":
            raise InstanceTerminated(key)
        if incident is not None:
            raise IncidentError(incident)
        return variables if state == "COMPLETED" else None
