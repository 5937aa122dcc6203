"""What can be searched or listed, and where each field comes from. The main table is always called `t`.

A kind has a field for each column of its table that `tables` does not hide. This adds what is joined or computed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from flowlane.store import tables
from flowlane.store.columns import Table
from flowlane.store.likeness import likeness
from flowlane.store.search.fields import (
    BusinessId,
    Document,
    Field,
    Flag,
    IndexedText,
    Names,
    Number,
    Text,
    Time,
    Value,
)
from flowlane.store.sql import UNINDEXED, Row, among, exists, probe, type_digest
from flowlane.views.records import KindName

PREVIEW_CHARACTERS = 8191


class Relation(NamedTuple):
    """The items of another kind whose field `their` equals the SQL `ours`."""

    kind: KindName
    their: str
    ours: str


@dataclass(frozen=True)
class Kind:
    source: str  # each ? in it is the present time
    fields: Mapping[str, Field]
    condition: str = "true"
    relations: Mapping[str, Relation] = field(default_factory=dict)
    places: Mapping[str, str] = field(default_factory=dict)  # conditions in which each ? is one element's key
    filters: Mapping[str, Field] = field(default_factory=dict)  # too costly to be given with every item
    unique_with: tuple[str, ...] = ()  # the fields that tell apart the items with one key

    def read(self, names: Sequence[str], rows: Sequence[Row]) -> list[list[Any]]:
        """Gives the values of these fields, with which each row begins."""
        readers = [self.fields[name].read for name in names]
        return [[read(value) for read, value in zip(readers, row, strict=False)] for row in rows]

    def extended(self, places: Mapping[str, str] | None = None, **fields: Field) -> "Kind":
        return replace(self, fields={**self.fields, **fields}, places={**self.places, **(places or {})})


def _fields_of(table: Table) -> dict[str, Field]:
    sorts: dict[str, type[Field]] = {"number": Number, "time": Time, "text": Text, "json": Document}
    return {
        each.name if each.search is True else each.search: sorts[each.sort](f"t.{each.name}")
        for each in table.columns
        if each.search
    }


def _columns(type: type[Field], names: str) -> dict[str, Field]:
    """Reads `"name, name = sql"`. A name alone is that column of `t`."""
    pairs = (each.strip().partition(" = ") for each in names.split(","))
    return {name: type(sql or f"t.{name}") for name, _, sql in pairs}


def _open_incidents(instance_key: str) -> str:
    return f"FROM incidents n WHERE n.instance_key = {instance_key} AND n.resolved_at IS NULL"


def _deployed(kind: str, id_name: str, join: str = "", **more: Field) -> Kind:
    fields = {
        **_fields_of(tables.DEFINITIONS),
        **_columns(Text, f"{id_name} = t.id, resource_name = f.name"),
        "is_latest": Flag(f"t.deleted = 0 AND NOT EXISTS (SELECT 1 FROM definitions n WHERE {_NEWER})"),
        "is_deleted": Flag("t.deleted = 1"),
    }
    return Kind(f"definitions t JOIN resources f ON f.key = t.resource_key{join}", fields | more, f"t.kind = '{kind}'")


def _owned(table: str, instance_key: str = "t.instance_key") -> str:
    """Left joins on keys, which a planner can leave out when nothing reads them."""
    return (
        f"{table} LEFT JOIN instances i ON i.key = {instance_key} LEFT JOIN definitions d ON d.key = i.definition_key"
    )


def upwards(start: str, parent: str = "p.parent_scope_key", table: str = "element_instances") -> str:
    """Selects a key, that of the parent of its row `p`, and so on."""
    return f"""WITH RECURSIVE up (key) AS (
        SELECT CAST({start} AS BIGINT) UNION ALL SELECT {parent} FROM up {probe(table, "p", "p.key = up.key")}
    ) SELECT key FROM up"""


_NEWER = "n.kind = t.kind AND n.id = t.id AND n.version > t.version AND n.deleted = 0"
# A scope's key is lower than any inside it.
_IS_VISIBLE = f"""{among("t.scope_key", upwards("?"))} AND NOT EXISTS (
    SELECT 1 FROM variable_instances s
    WHERE {among("s.scope_key", upwards("?"))} AND s.name = t.name AND s.scope_key > t.scope_key
)"""
_IS_WITHIN = "t.root_key = (SELECT root_key FROM element_instances WHERE key = ?) AND " + among(
    "?", upwards("t.element_key", "coalesce(p.parent_scope_key, (SELECT caller_key FROM instances WHERE key = p.key))")
)
_INSTANCE_AND_THOSE_CALLED = f"""WITH RECURSIVE family (key, root_key) AS (
    SELECT key, root_key FROM instances WHERE key = ?
    UNION ALL SELECT i.key, i.root_key FROM family
    {probe("instances", "i", "i.root_key = family.root_key AND i.ended_at IS NULL AND i.parent_key = family.key")}
    WHERE EXISTS (SELECT 1 FROM element_instances e
        WHERE e.instance_key = family.key AND e.ended_at IS NULL AND e.element_type = 'CALL_ACTIVITY')
) SELECT key FROM family"""
_OWNER = {
    **_columns(Number, "definition_key = i.definition_key, version = i.version"),
    **_columns(Text, "process_id = i.process_id, process_name = d.name, business_id = i.business_id"),
}
_WHILE_ACTIVE = dict.fromkeys(("ACTIVE", "SUSPENDED"), "t.ended_at IS NULL")
_GRAPH = "g.resource_key = {0}.resource_key AND g.kind = 'DECISION_GRAPH'"
_ELEMENTS_INCIDENTS = f"{_open_incidents('t.instance_key')} AND n.element_key = t.key"
_JOB_IS = tables.job_states("t", "c.now")
_WAITS = """(
    SELECT key, element_key, instance_key, root_key, 'JOB' AS type, type AS name, kind AS job_kind, listener_event,
        retries, CAST(NULL AS TEXT) AS correlation_key, CAST(NULL AS BIGINT) AS due_at,
        CAST(NULL AS BIGINT) AS remaining
    FROM jobs
    UNION ALL SELECT key, element_key, instance_key, root_key, 'USER_TASK', name, NULL, NULL, NULL, NULL, due_date, NULL
    FROM user_tasks WHERE ended_at IS NULL
    UNION ALL SELECT key, element_key, instance_key, root_key, 'TIMER', NULL, NULL, NULL, NULL, NULL, due_at, remaining
    FROM timers
    UNION ALL SELECT key, element_key, instance_key, root_key, kind, name, NULL, NULL, NULL,
        CASE WHEN kind = 'MESSAGE' THEN correlation_key END, NULL, NULL
    FROM subscriptions
) t"""
_OF_BOTH = (
    "key, element_key, instance_key, root_key, element_id, name, state, assignee, candidate_users, candidate_groups, "
    "due_date, follow_up_date, form_key, created_at, ended_at, closed_by"
)
_TASKS = f"""(
    SELECT {_OF_BOTH}, priority, denial, 0 AS is_job FROM user_tasks
    UNION ALL SELECT {_OF_BOTH}, CAST(50 AS BIGINT), NULL, 1 FROM job_tasks
) t"""
_STUCK = f"""WITH RECURSIVE stuck (key) AS (
    SELECT instance_key FROM incidents WHERE resolved_at IS NULL
    UNION SELECT p.parent_key FROM stuck {probe("instances", "p", "p.key = stuck.key AND p.parent_key IS NOT NULL")}
) SELECT key FROM stuck"""
_STUCK_CALLS = f"""WITH RECURSIVE calls (key, instance_key) AS (
    SELECT c.caller_key, c.parent_key FROM incidents n {probe("instances", "c", "c.key = n.instance_key")}
    WHERE n.resolved_at IS NULL AND n.instance_key <> n.root_key
    UNION SELECT c.caller_key, c.parent_key
    FROM calls {probe("instances", "c", "c.key = calls.instance_key AND c.parent_key IS NOT NULL")}
) SELECT key FROM calls"""

KINDS: dict[KindName, Kind] = {
    "definitions": _deployed(
        "PROCESS", "process_id", awaits_inbound=Flag(exists("subscriptions", "s", "s.inbound_version = t.key"))
    ),
    "decisions": _deployed(
        "DECISION",
        "decision_id",
        f" JOIN definitions g ON {_GRAPH.format('t')}",
        **_columns(Number, "graph_key = g.key, graph_version = g.version"),
        **_columns(Text, "graph_id = g.id, graph_name = g.name"),
    ),
    "decision_graphs": _deployed("DECISION_GRAPH", "graph_id"),
    "forms": _deployed("FORM", "form_id"),
    "instances": Kind(
        "instances t LEFT JOIN definitions d ON d.key = t.definition_key",
        {
            **_fields_of(tables.INSTANCES),
            **_columns(Text, "process_name = d.name, version_tag = d.version_tag"),
            "business_id": BusinessId("t.business_id"),
            "state": Text("t.state", {"ACTIVE": "t.ended_at IS NULL"}),
            "suspended": Flag("t.suspended_at IS NOT NULL"),
            "status": Text("CASE WHEN t.suspended_at IS NULL THEN t.state ELSE 'SUSPENDED' END", _WHILE_ACTIVE),
            "tags": Names("t.tags", ","),
            "has_incident": Flag(f"EXISTS (SELECT 1 {_open_incidents('t.key')})"),
        },
        relations={
            "variables": Relation("variables", "instance_key", "t.key"),
            "elements": Relation("elements", "instance_key", "t.key"),
            "incidents": Relation("incidents", "instance_key", "t.key"),
            "jobs": Relation("jobs", "instance_key", "t.key"),
        },
        filters={
            "is_stuck": Flag(f"t.key IN ({_STUCK})"),
            "is_terminating": Flag(exists("element_instances", "e", "e.key = t.key AND e.phase = 'TERMINATING'")),
        },
    ),
    "elements": Kind(
        _owned("element_instances t"),
        {
            **_fields_of(tables.ELEMENTS),
            **_OWNER,
            "label": Text("coalesce(nullif(t.name, ''), t.element_id)"),
            "state": Text(
                "CASE WHEN t.ended_at IS NULL THEN 'ACTIVE' ELSE t.phase END", {"ACTIVE": "t.ended_at IS NULL"}
            ),
            "has_incident": Flag(f"EXISTS (SELECT 1 {_ELEMENTS_INCIDENTS})"),
            "incident_key": Number(f"(SELECT min(n.key) {_ELEMENTS_INCIDENTS})"),
        },
        "t.phase <> 'QUEUED'",
        filters={
            "is_stuck_call": Flag(f"t.key IN ({_STUCK_CALLS})"),
            "is_terminating": Flag("t.phase = 'TERMINATING'"),
        },
    ),
    "variables": Kind(
        # An instance's variables are found through its elements, since those are what is indexed by instance.
        "variable_instances t JOIN element_instances e ON e.key = t.scope_key",
        {
            **_fields_of(tables.VARIABLES),
            "instance_key": Number("e.instance_key"),
            "value": Value("t.value"),
            "preview": Text(f"substr(t.value, 1, {PREVIEW_CHARACTERS})"),
            "is_truncated": Flag(f"length(t.value) > {PREVIEW_CHARACTERS}"),
        },
        places={"visible_from": _IS_VISIBLE},
    ),
    "incidents": Kind(
        _owned("incidents t"),
        {**_fields_of(tables.INCIDENTS), **_OWNER, "is_open": Flag("t.resolved_at IS NULL")},
        places={"within": _IS_WITHIN},
    ),
    "user_tasks": Kind(
        _owned("user_tasks t"),
        {
            **_fields_of(tables.USER_TASKS),
            **_OWNER,
            "state": Text("t.state", {"CREATED": "t.ended_at IS NULL"}),
            "candidate_users": Names("t.candidate_users", "\n"),
            "candidate_groups": Names("t.candidate_groups", "\n"),
            "tags": Names("i.tags", ","),
        },
        relations={
            "variables": Relation("variables", "scope_key", "t.instance_key"),
            "local_variables": Relation("variables", "scope_key", "t.element_key"),
        },
    ),
    "tasks": Kind(
        _owned(_TASKS),
        {
            **_fields_of(tables.JOB_TASKS),
            **_OWNER,
            "candidate_users": Names("t.candidate_users", "\n"),
            "candidate_groups": Names("t.candidate_groups", "\n"),
            "priority": Number("t.priority"),
            **_columns(Text, "closed_by, denial"),
            "is_open": Flag("t.ended_at IS NULL"),
            "is_job": Flag("t.is_job = 1"),
            "groups_text": Text("nullif(t.candidate_groups, '[]')"),
        },
    ),
    "jobs": Kind(
        _owned("jobs t LEFT JOIN element_instances e ON e.key = t.element_key")
        + " CROSS JOIN (SELECT CAST(? AS BIGINT) AS now) c",
        {
            **_fields_of(tables.JOBS),
            **_OWNER,
            "element_id": Text("e.element_id"),
            "state": Text(tables.job_state("t", "c.now")),
            "is_held_back": Flag(f"{_JOB_IS['STOPPED']} OR {_JOB_IS['BACKING_OFF']}"),
            "is_retrying": Flag("t.failures > 0 AND t.retries > 0"),
            "deadline": Time(f"CASE WHEN {_JOB_IS['ACTIVATED']} THEN t.available_at END"),
        },
    ),
    "subscriptions": Kind(_owned("subscriptions t"), _OWNER | _fields_of(tables.SUBSCRIPTIONS), "t.kind = 'MESSAGE'"),
    "deliveries": Kind(
        _owned("deliveries t JOIN messages m ON m.key = t.message_key"),
        {
            **_fields_of(tables.DELIVERIES),
            **_OWNER,
            **_columns(Number, "key = t.message_key, root_key = i.root_key"),
            **_columns(Text, "message_name = m.name"),
            "correlation_key": IndexedText("m.correlation_key", index="m.likeness", function=likeness),
        },
        "i.key IS NOT NULL",
        unique_with=("instance_key",),
    ),
    "waits": Kind(
        _owned(f"{_WAITS} LEFT JOIN element_instances e ON e.key = t.element_key"),
        {
            **_columns(Number, "key, instance_key, root_key, element_instance_key = t.element_key"),
            **_OWNER,
            **_columns(Text, "element_id = e.element_id, element_type = e.element_type"),
            **_columns(Text, "type, name, job_kind, listener_event, correlation_key"),
            **_columns(Number, "retries, remaining"),
            "due_at": Time("t.due_at"),
        },
    ),
    "evaluations": Kind(
        _owned("decision_evaluations t JOIN definitions x ON x.key = t.definition_key")
        + f" JOIN definitions g ON {_GRAPH.format('x')}",
        {
            **_fields_of(tables.DECISION_EVALUATIONS),
            **_OWNER,
            **_columns(Number, "graph_key = g.key, decision_version = x.version"),
            **_columns(Text, "decision_id = x.id, decision_name = x.name"),
            "has_failed": Flag("t.failure IS NOT NULL"),
        },
    ),
}

# The lists of `engine.query` have a few more fields and filters, which searches do not promise.
DEFINITIONS = KINDS["definitions"].extended(timezone=Text("coalesce(t.timezone, 'UTC')"))
INSTANCES = KINDS["instances"].extended(
    {
        "called_by": "t.root_key = (SELECT root_key FROM instances WHERE key = ?) AND t.parent_key = ?",
        "above": among("t.key", upwards("?", "p.parent_key", "instances")) + " AND t.key <> ?",
    },
    own_business_id=IndexedText("t.business_id", index="t.business_digest"),
    is_among_incidents=Flag("t.key IN (SELECT instance_key FROM incidents WHERE resolved_at IS NULL)"),
)
ELEMENTS = KINDS["elements"]
JOBS = KINDS["jobs"].extended(
    indexed_type=IndexedText("t.type", index="t.type_digest", function=type_digest),
    available_at=Time(f"CASE WHEN NOT {_JOB_IS['WAITING']} THEN t.available_at END"),
    lost_leases=Number(tables.lost_leases("t", "c.now")),
)
# Within an instance, the index of all that are open is the worse one, though it may have been empty when last counted.
USER_TASKS = KINDS["user_tasks"].extended(
    {"open_in": f"t.instance_key = ? AND t.ended_at{UNINDEXED} IS NULL"}, is_open=Flag("t.ended_at IS NULL")
)
INCIDENTS = KINDS["incidents"].extended(
    {
        "open_in": f"t.instance_key = ? AND t.resolved_at{UNINDEXED} IS NULL",
        "open_under": f"{among('t.instance_key', _INSTANCE_AND_THOSE_CALLED)} AND t.resolved_at{UNINDEXED} IS NULL",
    }
)
SUBSCRIPTIONS = KINDS["subscriptions"]
TIMERS = Kind(
    """(
        SELECT key, element_id, element_key, instance_key, due_at, remaining FROM timers
        UNION ALL SELECT key, element_id, NULL, NULL, due_at, remaining FROM start_timers
    ) t""",
    _fields_of(tables.TIMERS),
)
MESSAGES = Kind("messages t", _fields_of(tables.MESSAGES)).extended(
    correlation_key=IndexedText("t.correlation_key", index="t.likeness", function=likeness),
    is_kept=Flag("t.expires_at > t.published_at"),
    is_undelivered=Flag("NOT EXISTS (SELECT 1 FROM deliveries d WHERE d.message_key = t.key)"),
)
