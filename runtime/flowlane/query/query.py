"""`engine.query`."""

from collections.abc import Iterable
from typing import Any

from lxml import etree

from flowlane import arguments, views
from flowlane.core import history
from flowlane.errors import Rejected
from flowlane.limits import feel_limits
from flowlane.query.base import fields_of, instance_filter, instance_key_filter, key_filter, no_instance, text_filter
from flowlane.query.definitions import DefinitionQueries
from flowlane.query.documents import DocumentQueries
from flowlane.query.events import events_of
from flowlane.query.overview import OverviewQueries
from flowlane.query.provenance import ProvenanceQueries
from flowlane.query.stats import StatsQueries
from flowlane.store import reads
from flowlane.store.search import kinds
from flowlane.store.search.selects import list_select
from flowlane.store.sql import Row
from flowlane.store.stored_json import decode
from flowlane.threads import in_thread
from flowlane.views.diagram import Diagram
from flowlane.views.records import Evaluated
from flowlane_mappings.documents import read_xml
from flowlane_mappings.feel import FeelError, compile_expression

_ALL = 2**53
_FIRST_HISTORY_ROWS = 4


class Query(ProvenanceQueries, DefinitionQueries, DocumentQueries, OverviewQueries, StatsQueries):
    """Lists are in order of creation, and whole unless `limit` and `after` (the last key seen) page them."""

    async def instance(self, key: int | views.Started) -> views.Instance:
        for instance in await self._list(views.Instance, kinds.INSTANCES, {"key": arguments.instance_key(key)}):
            return instance
        raise no_instance(key)

    async def instances(
        self,
        *,
        process_id: str | None = None,
        version: int | None = None,
        state: views.State | None = None,
        business_id: str | int | None = None,
        parent_key: int | views.Started | None = None,
        limit: int | None = None,
        after: int | None = None,
    ) -> list[views.Instance]:
        """`business_id` finds those that were started with it, and `parent_key` those that an instance called."""
        where = instance_filter(process_id, state, business_id) | {
            "version": key_filter(version),
            "called_by": instance_key_filter(parent_key),
        }
        return await self._list(views.Instance, kinds.INSTANCES, where, limit, after)

    async def callers(self, instance_key: int | views.Started) -> list[views.Instance]:
        """The instances above this one, from the root down."""
        return await self._list(views.Instance, kinds.INSTANCES, {"above": arguments.instance_key(instance_key)})

    async def elements(
        self,
        instance_key: int | views.Started,
        *,
        active: bool = False,
        limit: int | None = None,
        after: int | None = None,
    ) -> list[views.Element]:
        """The process itself first. Ended elements too, unless only the `active` ones are asked for."""
        where = {"instance_key": arguments.instance_key(instance_key), "state": "ACTIVE" if active else None}
        return await self._list(views.Element, kinds.ELEMENTS, where, limit, after)

    async def variables(self, scope_key: int | views.Started, *, local: bool = False) -> dict[str, Any]:
        """All that are visible from an instance or an active element or, with `local`, those that it holds itself."""
        key = arguments.instance_key(scope_key)
        found, *rows = await self._read([reads.readable_scope(key), *reads.variables(key, local=local)])
        if not found:
            raise Rejected("NOT_FOUND", f"no instance and no active element has the key {scope_key}")
        return _document(*rows)

    async def jobs(
        self,
        *,
        instance_key: int | views.Started | None = None,
        type: str | None = None,
        limit: int | None = None,
        after: int | None = None,
    ) -> list[views.OpenJob]:
        by_type = "indexed_type" if instance_key is None else "type"  # within an instance, its index is the better one
        where = {"instance_key": instance_key_filter(instance_key), by_type: text_filter(type)}
        return await self._list(views.OpenJob, kinds.JOBS, where, limit, after)

    async def user_tasks(
        self,
        *,
        instance_key: int | views.Started | None = None,
        assignee: str | None = None,
        candidate_user: str | None = None,
        candidate_groups: str | Iterable[str] | None = None,
        limit: int | None = None,
        after: int | None = None,
    ) -> list[views.UserTask]:
        """Open ones. Given several of assignee, user and groups, it finds the tasks that match any: one's inbox."""
        where = _open_in(instance_key)
        if (assignee, candidate_user, candidate_groups) != (None, None, None):
            people = {"assignee": assignee, "candidate_users": candidate_user, "candidate_groups": candidate_groups}
            where["or"] = [{field: {"in": arguments.texts(names or (), field)}} for field, names in people.items()]
        return await self._list(views.UserTask, kinds.USER_TASKS, where, limit, after)

    async def incidents(
        self,
        *,
        instance_key: int | views.Started | None = None,
        process_id: str | None = None,
        job_type: str | None = None,
        error_type: str | None = None,
        limit: int | None = None,
        after: int | None = None,
    ) -> list[views.Incident]:
        """Open ones."""
        texts = {"process_id": process_id, "job_type": job_type, "error_type": error_type}
        where = _open_in(instance_key) | {name: text_filter(text) for name, text in texts.items()}
        return await self._list(views.Incident, kinds.INCIDENTS, where, limit, after)

    async def subscriptions(
        self, *, instance_key: int | views.Started | None = None, limit: int | None = None, after: int | None = None
    ) -> list[views.Subscription]:
        """The open subscriptions to messages."""
        where = {"instance_key": instance_key_filter(instance_key)}
        return await self._list(views.Subscription, kinds.SUBSCRIPTIONS, where, limit, after)

    async def timers(
        self, *, instance_key: int | views.Started | None = None, limit: int | None = None, after: int | None = None
    ) -> list[views.Timer]:
        return await self._list(
            views.Timer, kinds.TIMERS, {"instance_key": instance_key_filter(instance_key)}, limit, after
        )

    async def messages(
        self,
        *,
        name: str | None = None,
        correlation_key: str | int | None = None,
        limit: int | None = None,
        after: int | None = None,
    ) -> list[views.PublishedMessage]:
        """Every publish that has not been pruned, with what became of it."""
        if correlation_key is not None:
            correlation_key = arguments.identifier(correlation_key, "the correlation key", may_be_empty=True)
        return await self._messages({"name": text_filter(name), "correlation_key": correlation_key}, limit, after)

    async def history(
        self, instance_key: int | views.Started, *, limit: int | None = None, after: int | None = None
    ) -> list[views.Event]:
        """Here `after` is the `position` of the last event seen."""
        return await self._events(arguments.instance_key(instance_key), limit, after)

    async def flows_taken(self, instance_key: int | views.Started) -> list[str]:
        """The ids of sequence flows, each once, in the order in which they were first taken."""
        [rows] = await self._read([reads.history_after(arguments.instance_key(instance_key), 0, _ALL)])
        events = (event for *_, text in rows for event in decode(text))
        return list(dict.fromkeys(event[2] for event in events if event[0] == history.FLOW_TAKEN))

    async def diagram(self, instance_key: int | views.Started) -> Diagram:
        """The instance's model, and where it is and has been. A notebook draws it."""
        instance = await self.instance(instance_key)
        counts, flows = await self.element_counts(instance_key=instance.key), await self.flows_taken(instance.key)
        root = read_xml(await self.source(instance.definition_key), max_depth=self._database().limits.xml_nesting)
        return Diagram(instance, counts, flows, etree.tostring(root, encoding="unicode"))

    async def evaluate(self, expression: str, variables: Any = None) -> Evaluated:
        """FEEL without the leading `=`, as a model would evaluate it: at the engine's time and within its limits."""
        database = self._database()
        if not isinstance(expression, str):
            raise arguments.invalid(f"the expression must be a string, not {type(expression).__name__}")
        document, limits = arguments.document(variables, database.limits), feel_limits(database.limits)
        now_ms = database.now_ms()
        warnings: list[Any] = []
        try:
            value = await in_thread(lambda: compile_expression(expression, limits).run_json(document, now_ms, warnings))
        except FeelError as error:
            raise arguments.invalid(f"the expression cannot be evaluated: {error}") from None
        return Evaluated(value, [warning.message for warning in warnings])

    async def _events(self, instance_key: int | None, limit: int | None, after: int | None) -> list[views.Event]:
        position = arguments.key(after or 0, "position")
        wanted = _ALL if limit is None else arguments.whole_number(limit, "the limit", least=0)
        events: list[views.Event] = []
        # A row holds anything from one event to thousands, so a page begins with a few and reads on as it needs.
        count = wanted if limit is None else _FIRST_HISTORY_ROWS
        while len(events) < wanted:
            [rows] = await self._read([reads.history_after(instance_key, position, count)])
            for row in rows:
                if len(events) < wanted:
                    events += [event for event in events_of(row) if event.position > position]
            if len(rows) < count:
                break
            position, count = rows[-1][0], count * 4
        return events[:wanted]

    async def _outcome(self, key: int) -> tuple[str, dict[str, Any], views.Incident | None]:
        """From one snapshot: the instance's state, its variables, and an incident in it or in one that it called."""
        names = fields_of(views.Incident)
        incident = list_select(kinds.INCIDENTS, names, {"open_under": key}, 0, 1)
        states, first, *rows = await self._read([reads.state_of(key), incident, *reads.variables(key, local=True)])
        if not states:
            raise no_instance(key)
        variables = _document(*rows) if states[0][0] == "COMPLETED" else {}
        return states[0][0], variables, views.Incident(*kinds.INCIDENTS.read(names, first)[0]) if first else None


def _open_in(instance_key: int | views.Started | None) -> dict[str, Any]:
    return {"is_open": True} if instance_key is None else {"open_in": arguments.instance_key(instance_key)}


def _document(variables: list[Row], items: list[Row]) -> dict[str, Any]:
    values = {key: decode(text) for key, _, text in variables}
    for variable_key, place, text in items:
        values[variable_key][place] = decode(text)
    return {name: values[key] for key, name, _ in variables}
