"""What can be searched, and where each field comes from. The main table is always called `t`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from flowlane.query.search.definitions import IS_LATEST, WITH_RESOURCE
from flowlane.query.search.fields import BusinessId, Document, Field, Flag, Names, Number, Text, Time, Value

KindName = Literal[
    "definitions",
    "decisions",
    "decision_graphs",
    "forms",
    "instances",
    "elements",
    "variables",
    "incidents",
    "user_tasks",
    "jobs",
    "subscriptions",
    "waits",
    "evaluations",
]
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


def _columns(type: type[Field], names: str) -> dict[str, Field]:
    """Reads `"name, name = sql"`. A name alone is that column of `t`."""
    pairs = (each.strip().partition(" = ") for each in names.split(","))
    return {name: type(sql or f"t.{name}") for name, _, sql in pairs}


def _open_incidents(instance_key: str) -> str:
    return f"FROM incidents n WHERE n.instance_key = {instance_key} AND n.resolved_at IS NULL"


def _deployed(kind: str, id_name: str, join: str = "", **more: Field) -> Kind:
    fields = {
        **_columns(Number, "key, version, deployment_key"),
        **_columns(Text, f"{id_name} = t.id, name, version_tag, resource_name = f.name"),
        "deployed_at": Time("t.deployed_at"),
        "is_latest": Flag(IS_LATEST),
        "is_deleted": Flag("t.deleted = 1"),
    }
    return Kind(WITH_RESOURCE + join, fields | more, f"t.kind = '{kind}'")


def _owned(table: str, instance_key: str = "t.instance_key") -> str:
    """Left joins on keys, which a planner can leave out when nothing reads them."""
    return (
        f"{table} LEFT JOIN instances i ON i.key = {instance_key} LEFT JOIN definitions d ON d.key = i.definition_key"
    )


def _upwards(start: str, parent: str) -> str:
    return f"""(WITH RECURSIVE up (key) AS (
        SELECT CAST({start} AS BIGINT) UNION ALL SELECT {parent} FROM up JOIN element_instances p ON p.key = up.key
    ) SELECT key FROM up)"""


_SCOPES = _upwards("?", "p.parent_scope_key")
# A scope's key is lower than any inside it.
_IS_VISIBLE = f"""t.scope_key IN {_SCOPES} AND NOT EXISTS (
    SELECT 1 FROM variable_instances s WHERE s.scope_key IN {_SCOPES} AND s.name = t.name AND s.scope_key > t.scope_key
)"""
_IS_WITHIN = "t.root_key = (SELECT root_key FROM element_instances WHERE key = ?) AND ? IN " + _upwards(
    "t.element_key", "coalesce(p.parent_scope_key, (SELECT caller_key FROM instances WHERE key = p.key))"
)
_OWNER = {
    **_columns(Number, "key, instance_key, root_key, definition_key = i.definition_key, version = i.version"),
    **_columns(Text, "process_id = i.process_id, process_name = d.name, business_id = i.business_id"),
}
_AT_ELEMENT = _OWNER | {"element_instance_key": Number("t.element_key"), "element_id": Text("t.element_id")}
_GRAPH = "g.resource_key = {0}.resource_key AND g.kind = 'DECISION_GRAPH'"
_ELEMENTS_INCIDENTS = f"{_open_incidents('t.instance_key')} AND n.element_key = t.key"
_IS_DELAYED = "t.available_at > c.now"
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

KINDS: dict[KindName, Kind] = {
    "definitions": _deployed("PROCESS", "process_id"),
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
            **_columns(Number, "key, root_key, parent_key, caller_key, definition_key, version"),
            **_columns(Text, "process_id, process_name = d.name, version_tag = d.version_tag"),
            "business_id": BusinessId("t.business_id"),
            **_columns(Time, "started_at, ended_at"),
            "state": Text("t.state", {"ACTIVE": "t.ended_at IS NULL"}),
            "tags": Names("t.tags", ","),
            "has_incident": Flag(f"EXISTS (SELECT 1 {_open_incidents('t.key')})"),
        },
        relations={
            "variables": Relation("variables", "instance_key", "t.key"),
            "elements": Relation("elements", "instance_key", "t.key"),
            "incidents": Relation("incidents", "instance_key", "t.key"),
            "jobs": Relation("jobs", "instance_key", "t.key"),
        },
    ),
    "elements": Kind(
        _owned("element_instances t"),
        {
            **_OWNER,
            **_columns(Text, "element_id, name, element_type"),
            "label": Text("coalesce(nullif(t.name, ''), t.element_id)"),
            **_columns(Time, "started_at, ended_at"),
            "parent_key": Number("t.parent_scope_key"),
            "state": Text(
                "CASE WHEN t.ended_at IS NULL THEN 'ACTIVE' ELSE t.phase END", {"ACTIVE": "t.ended_at IS NULL"}
            ),
            "has_incident": Flag(f"EXISTS (SELECT 1 {_ELEMENTS_INCIDENTS})"),
            "incident_key": Number(f"(SELECT min(n.key) {_ELEMENTS_INCIDENTS})"),
        },
        "t.phase <> 'QUEUED'",
    ),
    "variables": Kind(
        # An instance's variables are found through its elements, since those are what is indexed by instance.
        "variable_instances t JOIN element_instances e ON e.key = t.scope_key",
        {
            **_columns(Number, "key, scope_key, instance_key = e.instance_key, root_key"),
            "name": Text("t.name"),
            "value": Value("t.value"),
            "preview": Text(f"substr(t.value, 1, {PREVIEW_CHARACTERS})"),
            "is_truncated": Flag(f"length(t.value) > {PREVIEW_CHARACTERS}"),
        },
        places={"visible_from": _IS_VISIBLE},
    ),
    "incidents": Kind(
        _owned("incidents t"),
        {
            **_AT_ELEMENT,
            **_columns(Text, "error_type, message, expression, job_type"),
            **_columns(Time, "created_at, resolved_at"),
            "job_key": Number("t.job_key"),
            "is_open": Flag("t.resolved_at IS NULL"),
        },
        places={"within": _IS_WITHIN},
    ),
    "user_tasks": Kind(
        _owned("user_tasks t"),
        {
            **_AT_ELEMENT,
            **_columns(Text, "name, assignee, form_id, external_form_reference"),
            **_columns(Number, "priority, form_key"),
            **_columns(Time, "created_at, ended_at, due_date, follow_up_date"),
            "state": Text("t.state", {"CREATED": "t.ended_at IS NULL"}),
            "candidate_users": Names("t.candidate_users", "\n"),
            "candidate_groups": Names("t.candidate_groups", "\n"),
            "tags": Names("i.tags", ","),
            "headers": Document("t.headers"),
        },
        relations={
            "variables": Relation("variables", "scope_key", "t.instance_key"),
            "local_variables": Relation("variables", "scope_key", "t.element_key"),
        },
    ),
    "jobs": Kind(
        _owned("jobs t LEFT JOIN element_instances e ON e.key = t.element_key")
        + " CROSS JOIN (SELECT CAST(? AS BIGINT) AS now) c",
        {
            **_AT_ELEMENT,
            **_columns(Text, "element_id = e.element_id, type, kind, listener_event, worker, error_message"),
            **_columns(Number, "retries, attempts, failures"),
            "state": Text(
                "CASE WHEN t.available_at IS NULL THEN 'STOPPED' WHEN t.available_at <= c.now THEN 'WAITING' "
                "WHEN t.leased = 1 THEN 'ACTIVATED' ELSE 'BACKING_OFF' END"
            ),
            "is_held_back": Flag(f"t.available_at IS NULL OR {_IS_DELAYED} AND t.leased = 0"),
            "is_retrying": Flag("t.failures > 0 AND t.retries > 0"),
            "created_at": Time("t.created_at"),
            "deadline": Time(f"CASE WHEN {_IS_DELAYED} AND t.leased = 1 THEN t.available_at END"),
            "headers": Document("t.headers"),
        },
    ),
    "subscriptions": Kind(
        _owned("subscriptions t"),
        {**_AT_ELEMENT, **_columns(Text, "message_name = t.name, correlation_key"), "opened_at": Time("t.opened_at")},
        "t.kind = 'MESSAGE'",
    ),
    "waits": Kind(
        _owned(f"{_WAITS} LEFT JOIN element_instances e ON e.key = t.element_key"),
        {
            **_AT_ELEMENT,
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
            **_OWNER,
            **_columns(Number, "element_instance_key = t.element_key, graph_key = g.key"),
            **_columns(Number, "decision_key = x.key, decision_version = x.version"),
            **_columns(Text, "decision_id = x.id, decision_name = x.name, failure"),
            "has_failed": Flag("t.failure IS NOT NULL"),
            "evaluated_at": Time("t.evaluated_at"),
            "report": Document("t.evaluation"),
        },
    ),
}
