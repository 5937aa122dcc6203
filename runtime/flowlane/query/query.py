"""`engine.query`."""

from collections.abc import Iterable
from typing import Any

from msgspec.json import decode

from flowlane import arguments, views
from flowlane.errors import Rejected
from flowlane.query import tables
from flowlane.query.listing import Listing
from flowlane.query.overview import OverviewQueries
from flowlane.query.provenance import ProvenanceQueries
from flowlane.query.search import SearchQueries
from flowlane.query.stats import StatsQueries
from flowlane.store.details import candidate_line
from flowlane.store.likeness import likeness
from flowlane.store.sql import Row, Select, columns, digest, type_digest

_ALL = 2**53
_FIRST_HISTORY_ROWS = 4
_STATES = ("ACTIVE", "COMPLETED", "TERMINATED")
_SCOPE_AND_THOSE_ABOVE = """(
    WITH RECURSIVE scopes (key, parent) AS (
        SELECT key, parent_scope_key FROM element_instances WHERE key = ?
        UNION ALL SELECT e.key, e.parent_scope_key FROM scopes JOIN element_instances e ON e.key = scopes.parent
    ) SELECT key FROM scopes
)"""
_INSTANCE_AND_THOSE_CALLED = """(
    WITH RECURSIVE family (key, root_key) AS (
        SELECT key, root_key FROM instances WHERE key = ?
        UNION ALL SELECT i.key, i.root_key FROM family
        JOIN instances i ON i.root_key = family.root_key AND i.ended_at IS NULL AND i.parent_key = family.key
        WHERE EXISTS (SELECT 1 FROM element_instances e
            WHERE e.instance_key = family.key AND e.ended_at IS NULL AND e.element_type = 'CALL_ACTIVITY')
    ) SELECT key FROM family
)"""


class Query(ProvenanceQueries, SearchQueries, OverviewQueries, StatsQueries):
    """Lists are in order of creation, and whole unless `limit` and `after` (the last key seen) page them."""

    async def instance(self, key: int) -> views.Instance:
        for instance in await self._list(Listing(tables.INSTANCES).where("t.key = ?", arguments.key(key))):
            return instance
        raise _no_instance(key)

    async def instances(
        self,
        *,
        process_id: str | None = None,
        version: int | None = None,
        state: views.State | None = None,
        business_id: str | int | None = None,
        parent_key: int | None = None,
        limit: int | None = None,
        after: int | None = None,
    ) -> list[views.Instance]:
        """`business_id` finds those that were started with it, and `parent_key` those that an instance called."""
        if state is not None and state not in _STATES:
            raise arguments.invalid(f"the state must be one of {', '.join(_STATES)}, not {state!r}")
        listing = Listing(tables.INSTANCES).text("t.process_id = ?", process_id).key("t.version = ?", version)
        if state == "ACTIVE":
            listing.where("t.ended_at IS NULL")
        else:
            listing.text("t.state = ?", state)
        if business_id is not None:
            text = arguments.identifier(business_id, "the business id", may_be_empty=True)
            listing.where("t.business_digest = ? AND t.business_id = ?", digest(text), text)
        listing.key("t.root_key = (SELECT root_key FROM instances WHERE key = ?)", parent_key)
        return await self._list(listing.key("t.parent_key = ?", parent_key), limit, after)

    async def elements(
        self, instance_key: int, *, active: bool = False, limit: int | None = None, after: int | None = None
    ) -> list[views.Element]:
        """The process itself first. Ended elements too, unless only the `active` ones are asked for."""
        listing = Listing(tables.ELEMENTS, "t.phase <> 'QUEUED'", "t.ended_at IS NULL" if active else "true")
        return await self._list(listing.where("t.instance_key = ?", arguments.key(instance_key)), limit, after)

    async def variables(self, scope_key: int, *, local: bool = False) -> dict[str, Any]:
        """All that are visible from an instance or an active element or, with `local`, those that it holds itself."""
        key = arguments.key(scope_key)
        exists = "FROM element_instances WHERE key = ? AND (ended_at IS NULL OR parent_scope_key IS NULL)"
        found, *rows = await self._read([Select(("key",), exists, (key,)), *_variable_selects(key, local)])
        if not found:
            raise Rejected("NOT_FOUND", f"no instance and no active element has the key {scope_key}")
        return _document(*rows)

    async def jobs(
        self,
        *,
        instance_key: int | None = None,
        type: str | None = None,
        limit: int | None = None,
        after: int | None = None,
    ) -> list[views.OpenJob]:
        listing = Listing(tables.JOBS).key("t.instance_key = ?", instance_key).text("t.type = ?", type)
        if type is not None and instance_key is None:
            listing.where("t.type_digest = ?", type_digest(type))
        return await self._list(listing, limit, after)

    async def user_tasks(
        self,
        *,
        instance_key: int | None = None,
        assignee: str | None = None,
        candidate_user: str | None = None,
        candidate_groups: str | Iterable[str] | None = None,
        limit: int | None = None,
        after: int | None = None,
    ) -> list[views.UserTask]:
        """Open ones. Given several of assignee, user and groups, it finds the tasks that match any: one's inbox."""
        listing = Listing(tables.USER_TASKS, "t.ended_at IS NULL").key("t.instance_key = ?", instance_key)
        if (assignee, candidate_user, candidate_groups) != (None, None, None):
            ways = [("t.assignee = ?", name) for name in arguments.texts(assignee or (), "the assignee")]
            for column, names in (("candidate_users", candidate_user), ("candidate_groups", candidate_groups)):
                holds = f"replace(t.{column}, ?, '') <> t.{column}"
                ways += [(holds, candidate_line(name)) for name in arguments.texts(names or (), column)]
            listing.where(f"({' OR '.join(way for way, _ in ways) or 'false'})", *(value for _, value in ways))
        return await self._list(listing, limit, after)

    async def incidents(
        self,
        *,
        instance_key: int | None = None,
        process_id: str | None = None,
        job_type: str | None = None,
        error_type: str | None = None,
        limit: int | None = None,
        after: int | None = None,
    ) -> list[views.Incident]:
        """Open ones."""
        listing = Listing(tables.INCIDENTS, "t.resolved_at IS NULL").key("t.instance_key = ?", instance_key)
        listing.text("(SELECT process_id FROM instances WHERE key = t.instance_key) = ?", process_id)
        listing.text("t.job_type = ?", job_type).text("t.error_type = ?", error_type)
        return await self._list(listing, limit, after)

    async def subscriptions(
        self, *, instance_key: int | None = None, limit: int | None = None, after: int | None = None
    ) -> list[views.Subscription]:
        """The open subscriptions to messages."""
        listing = Listing(tables.SUBSCRIPTIONS, "t.kind = 'MESSAGE'").key("t.instance_key = ?", instance_key)
        return await self._list(listing, limit, after)

    async def timers(
        self, *, instance_key: int | None = None, limit: int | None = None, after: int | None = None
    ) -> list[views.Timer]:
        return await self._list(Listing(tables.TIMERS).key("t.instance_key = ?", instance_key), limit, after)

    async def messages(
        self,
        *,
        name: str | None = None,
        correlation_key: str | int | None = None,
        limit: int | None = None,
        after: int | None = None,
    ) -> list[views.PublishedMessage]:
        """Every publish that has not been pruned, with what became of it."""
        listing = Listing(tables.MESSAGES).text("t.name = ?", name)
        if correlation_key is not None:
            key = arguments.identifier(correlation_key, "the correlation key", may_be_empty=True)
            listing.where("t.likeness = ? AND t.correlation_key = ?", likeness(key), key)
        return await self._messages(await self._list(listing, limit, after))

    async def history(
        self, instance_key: int, *, limit: int | None = None, after: int | None = None
    ) -> list[views.Event]:
        """Here `after` is the `position` of the last event seen."""
        return await self._events(arguments.key(instance_key), limit, after)

    async def _events(self, instance_key: int | None, limit: int | None, after: int | None) -> list[views.Event]:
        position = arguments.key(after or 0, "position")
        wanted = _ALL if limit is None else arguments.whole_number(limit, "the limit", least=0)
        of_instance, keys = ("", ()) if instance_key is None else ("AND instance_key = ?", (instance_key,))
        rest = f"FROM history WHERE position > ? {of_instance} ORDER BY position LIMIT ?"
        events: list[views.Event] = []
        # A row holds anything from one event to thousands, so a page begins with a few and reads on as it needs.
        count = wanted if limit is None else _FIRST_HISTORY_ROWS
        while len(events) < wanted:
            [rows] = await self._read(
                [Select(columns("position instance_key time events"), rest, (position, *keys, count))]
            )
            for row in rows:
                if len(events) < wanted:
                    events += [event for event in tables.events_of(row) if event.position > position]
            if len(rows) < count:
                break
            position, count = rows[-1][0], count * 4
        return events[:wanted]

    async def _outcome(self, key: int) -> tuple[str, dict[str, Any], views.Incident | None]:
        """From one snapshot: the instance's state, its variables, and an incident in it or in one that it called."""
        incidents = Listing(tables.INCIDENTS, "t.resolved_at IS NULL")
        incidents.where(f"t.instance_key IN {_INSTANCE_AND_THOSE_CALLED}", key)
        states, first, *rows = await self._read(
            [
                Select(("state",), "FROM instances WHERE key = ?", (key,)),
                incidents.select(1),
                *_variable_selects(key, True),
            ]
        )
        if not states:
            raise _no_instance(key)
        return states[0][0], _document(*rows), tables.INCIDENTS.view(first[0], 0) if first else None


def _variable_selects(scope_key: int, local: bool) -> list[Select]:
    in_scope = "scope_key = ?" if local else f"scope_key IN {_SCOPE_AND_THOSE_ABOVE}"
    return [
        # A scope's key is lower than any inside it, so the nearest holder of a name comes last.
        Select(
            columns("key name value"), f"FROM variable_instances WHERE {in_scope} ORDER BY scope_key, key", (scope_key,)
        ),
        Select(
            columns("variable_key place value"), f"FROM loop_items WHERE {in_scope} AND variable_key > 0", (scope_key,)
        ),
    ]


def _document(variables: list[Row], items: list[Row]) -> dict[str, Any]:
    values = {key: decode(text) for key, _, text in variables}
    for variable_key, place, text in items:
        values[variable_key][place] = decode(text)
    return {name: values[key] for key, name, _ in variables}


def _no_instance(key: int) -> Rejected:
    return Rejected("NOT_FOUND", f"no instance has the key {key}")
