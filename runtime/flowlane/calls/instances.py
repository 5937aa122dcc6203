"""Starting instances, waiting for them, and changing them from outside."""

import asyncio
from collections.abc import Iterable
from typing import Any

from flowlane import arguments
from flowlane.arguments import Duration
from flowlane.calls.base import Calls
from flowlane.core.commands import instances
from flowlane.core.commands.instances import StartOptions
from flowlane.core.state import Element
from flowlane.errors import IncidentError, InstanceTerminated
from flowlane.scheduler.outcomes import Watch
from flowlane.scheduler.pulse import dismiss
from flowlane.views import Started
from flowlane.workers.runner import current_run

_PLAIN_START = StartOptions()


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
        options = _PLAIN_START
        if version is not None or business_id is not None or start_at or terminate_after or tags:
            options = StartOptions(
                None if version is None else arguments.whole_number(version, "the version"),
                None if business_id is None else arguments.identifier(business_id, "the business id"),
                arguments.texts(start_at or (), "start_at"),
                arguments.texts(terminate_after or (), "terminate_after"),
                arguments.texts(tags or (), "the tags"),
            )
        process = arguments.id_or_key(process_id, "the process id")
        started: Started = await self._submit(instances.start, process, self._document(variables), options)
        return started

    async def result(self, key: int, *, timeout: Duration | None = None) -> dict[str, Any]:
        """Waits for the instance to end, and gives its final variables.

        Raises `IncidentError` if it, or an instance that it called, has an incident; `InstanceTerminated` if it was
        cancelled; and `TimeoutError`, which leaves it running.
        """
        key = arguments.key(key)
        if timeout is None:
            return await self._outcome(key)
        try:
            async with asyncio.timeout(arguments.seconds(timeout, "the timeout")):
                return await self._outcome(key)
        except TimeoutError:
            # However short the timeout, an outcome that is already there is given.
            if (variables := await self._stored_outcome(key)) is not None:
                return variables
            raise TimeoutError(f"instance {key} has not ended in time, and is still running") from None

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
    ) -> dict[str, Any]:
        """`start`, and then `result`."""
        if timeout is not None:
            arguments.seconds(timeout, "the timeout")
        started = await self.start(
            process_id, variables, version=version, business_id=business_id, start_at=start_at, tags=tags
        )
        return await self.result(started.key, timeout=timeout)

    async def cancel(self, key: int) -> None:
        """Terminates the instance and all that it called. No event and no compensation runs."""
        await self._submit(instances.cancel, arguments.key(key))

    async def set_variables(self, scope_key: int, variables: Any, *, local: bool = False) -> None:
        """Updates each variable in its nearest holder, or else creates it in the instance. With `local`, right here."""
        await self._submit(instances.set_variables, arguments.key(scope_key), self._document(variables), local)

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

    async def _outcome(self, key: int) -> dict[str, Any]:
        scheduler = self._scheduler
        scheduler.check_usable()
        outcomes, cached = scheduler.committer.outcomes, scheduler.committer.cache.records.get(key)
        if isinstance(cached, Element) and cached.parent is None:
            root = cached.instance.root
            root_key, known_to_run = root.key, not cached.gone and not root.incidents
        else:
            root_key, known_to_run = (await self.query.instance(key)).root_key, False
        while True:
            # Watching begins before the reading, so that no commit can fall between the two.
            watch = Watch(key, root_key, scheduler.loop.create_future())
            outcomes.add(watch)
            try:
                variables = None if known_to_run else await self._stored_outcome(key)
                if variables is None:
                    variables = await (watch.future if current_run.get() is None else self._await_without_slot(watch))
            finally:
                outcomes.remove(watch)
                dismiss(watch.future)
            if variables is not None:
                return variables
            known_to_run = False

    async def _await_without_slot(self, watch: Watch) -> dict[str, Any] | None:
        """The awaited instance may need the very worker whose handler is waiting for it."""
        run = current_run.get()
        if run is None or watch.future.done():
            return await watch.future

        def resume() -> None:
            if watch.on_wake:
                watch.on_wake = None
                run.take_slot()

        watch.on_wake = resume
        run.free_slot()
        try:
            return await watch.future
        finally:
            resume()

    async def _stored_outcome(self, key: int) -> dict[str, Any] | None:
        state, variables, incident = await self.query._outcome(key)
        if state == "TERMINATED":
            raise InstanceTerminated(key)
        if incident is not None:
            raise IncidentError(incident)
        return variables if state == "COMPLETED" else None
