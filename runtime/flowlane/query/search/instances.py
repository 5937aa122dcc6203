"""What lies around one instance: those that called it, the way that it took, and what FEEL makes of its variables."""

from dataclasses import dataclass
from typing import Any

from msgspec.json import decode

from flowlane import arguments, views
from flowlane.core import history
from flowlane.limits import feel_limits
from flowlane.query import tables
from flowlane.query.base import Queries
from flowlane.query.listing import Listing
from flowlane.store.sql import Select
from flowlane.threads import in_thread
from flowlane_mappings.feel import FeelError, compile_expression

_CALLERS = """t.key IN (
    WITH RECURSIVE callers (key) AS (
        SELECT parent_key FROM instances WHERE key = ?
        UNION ALL SELECT i.parent_key FROM callers JOIN instances i ON i.key = callers.key
    ) SELECT key FROM callers
)"""


@dataclass(frozen=True, slots=True)
class Evaluated:
    value: Any
    warnings: list[str]  # why a part gave null, such as a variable that is missing


class InstanceQueries(Queries):
    async def callers(self, instance_key: int) -> list[views.Instance]:
        """The instances above this one, from the root down."""
        return await self._list(Listing(tables.INSTANCES).where(_CALLERS, arguments.key(instance_key)))

    async def flows_taken(self, instance_key: int) -> list[str]:
        """The ids of sequence flows, each once, in the order in which they were first taken."""
        rest = "FROM history WHERE instance_key = ? ORDER BY position"
        [rows] = await self._read([Select(("events",), rest, (arguments.key(instance_key),))])
        events = (event for (text,) in rows for event in decode(text))
        return list(dict.fromkeys(event[2] for event in events if event[0] == history.FLOW_TAKEN))

    async def evaluate(self, expression: str, variables: Any = None) -> Evaluated:
        """FEEL without the leading `=`, as a model would evaluate it: at the engine's time and within its limits."""
        scheduler = self._scheduler()
        if not isinstance(expression, str):
            raise arguments.invalid(f"the expression must be a string, not {type(expression).__name__}")
        document, limits = arguments.document(variables, scheduler.limits), feel_limits(scheduler.limits)
        now_ms = scheduler.now_ms()
        warnings: list[Any] = []
        try:
            value = await in_thread(lambda: compile_expression(expression, limits).run_json(document, now_ms, warnings))
        except FeelError as error:
            raise arguments.invalid(f"the expression cannot be evaluated: {error}") from None
        return Evaluated(value, [warning.message for warning in warnings])
