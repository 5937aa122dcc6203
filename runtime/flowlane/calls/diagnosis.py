"""Asking why."""

from typing import TYPE_CHECKING

from flowlane import arguments
from flowlane.calls.base import Calls
from flowlane.views import Started

if TYPE_CHECKING:
    from flowlane.diagnosis import Report
    from flowlane.diagnosis.subjects import Reader


class DiagnosisCalls(Calls):
    """The machinery is imported on first use, since most programs never ask."""

    async def why(self, instance_key: int | Started) -> "Report":
        """What the instance, and each that it called, waits for; what went wrong; and what would mend it."""
        from flowlane.diagnosis import questions
        from flowlane.query.base import no_instance

        job_types = frozenset(self._parts.runner.job_types)
        key, throttles = arguments.instance_key(instance_key), await self.query.throttles()
        report = await questions.why(self._reader(), key, job_types, throttles)
        if report is None:
            raise no_instance(instance_key)
        return report

    async def why_message(self, name: str, correlation_key: str | int, *, message_key: int | None = None) -> "Report":
        """What became of the message, and which instances it missed. Of one never published, which it would miss.

        It speaks of the latest with that name and key, or of the one with the `message_key`.
        """
        from flowlane.diagnosis import questions

        name = arguments.text(name, "the message name")
        key = arguments.identifier(correlation_key, "the correlation key", may_be_empty=True)
        return await questions.why_message(
            self._reader(), name, key, None if message_key is None else arguments.key(message_key)
        )

    def _reader(self) -> "Reader":
        from flowlane.diagnosis.subjects import Reader

        return Reader(self._open_database(), self._scheduler.catalog, self._parts.diagnosed_models)
