"""Every statement that a commit may run, in the order in which it runs them."""

from flowlane.store.sql import KEYS, Write, shape

ALL: list[Write] = []


def _write(name: str, columns: str, sql: str) -> Write:
    ALL.append(Write(name, shape(columns), sql))
    return ALL[-1]


def _insert(table: str, columns: str, on_conflict: str = "") -> Write:
    names = ", ".join(name for name, _ in shape(columns))
    # The WHERE keeps SQLite from reading ON CONFLICT as part of a join.
    sql = f"INSERT INTO {table} ({names}) SELECT {names} FROM {{rows}} WHERE true {on_conflict}"
    return _write(f"put_{table}", columns, sql)


def _upsert(table: str, columns: str, changing: str, key: str = "key") -> Write:
    assignments = ", ".join(f"{name} = excluded.{name}" for name in changing.split(", "))
    return _insert(table, columns, f"ON CONFLICT ({key}) DO UPDATE SET {assignments}")


def _delete(table: str, column: str = "key") -> Write:
    sql = f"DELETE FROM {table} WHERE {column} IN (SELECT key FROM {{rows}})"
    ALL.append(Write(f"drop_{table}_by_{column}", KEYS, sql))
    return ALL[-1]


RESOURCES = _insert("resources", "key, name:text, digest:text, content:text")
DEFINITIONS = _upsert(
    "definitions",
    "key, kind:text, id:text, version, version_tag:text, name:text, resource_key, deployment_key, deployed_at, "
    "triggers:json, deleted",
    "deleted",
)
DROP_START_TIMERS = _delete("start_timers")
START_TIMERS = _upsert(
    "start_timers", "key, definition_key, element_id:text, due_at, remaining, schedule:text", "due_at, remaining"
)

INSTANCES = _upsert(
    "instances",
    "key, root_key, definition_key, process_id:text, version, state:text, started_at, ended_at, parent_key, "
    "caller_key, business_id:text, business_digest, tags:json, details:json",
    "definition_key, process_id, version, state, ended_at, details",
)
DROP_AGENDAS = _delete("agendas", "root_key")
AGENDAS = _upsert(
    "agendas", "root_key, steps:json, steps_since_wait, turn", "steps, steps_since_wait, turn", key="root_key"
)

DROP_ELEMENTS = _delete("element_instances")
ELEMENTS = _upsert(
    "element_instances",
    "key, instance_key, root_key, parent_scope_key, element_id:text, element_type:text, name:text, phase:text, "
    "started_at, ended_at, details:json",
    "element_id, name, phase, started_at, ended_at, details",
)
END_ELEMENTS = _write(
    "end_elements",
    "key, phase:text, started_at, ended_at",
    "UPDATE element_instances SET phase = r.phase, started_at = r.started_at, ended_at = r.ended_at, details = NULL "
    "FROM {rows} WHERE element_instances.key = r.key",
)

DROP_SCOPES = _delete("variable_instances", "scope_key")
VARIABLES = _upsert("variable_instances", "key, scope_key, instance_key, root_key, name:text, value:text", "value")
DROP_LOOPS = _delete("loop_items", "scope_key")
DROP_LISTS = _write(
    "drop_lists",
    "scope_key, variable_key",
    "DELETE FROM loop_items WHERE (scope_key, variable_key) IN (SELECT scope_key, variable_key FROM {rows})",
)
LOOP_ITEMS = _upsert(
    "loop_items", "scope_key, variable_key, place, root_key, value:text", "value", key="scope_key, variable_key, place"
)

DROP_JOBS = _delete("jobs")
JOBS = _upsert(
    "jobs",
    "key, element_key, instance_key, root_key, type:text, type_digest, retries, kind:text, listener_event:text, "
    "headers:json, created_at, available_at, leased, attempts, failures, lost_leases, worker:text, error_message:text",
    "retries, available_at, leased, attempts, failures, lost_leases, worker, error_message",
)
DROP_TIMERS = _delete("timers")
TIMERS = _upsert(
    "timers",
    "key, element_key, instance_key, root_key, element_id:text, due_at, remaining, schedule:text",
    "element_id",
)
DROP_SUBSCRIPTIONS = _delete("subscriptions")
SUBSCRIPTIONS = _upsert(
    "subscriptions",
    "key, element_key, instance_key, root_key, element_id:text, process_id:text, kind:text, opened_at, name:text, "
    "correlation_key:text, likeness:text",
    "element_id, process_id",
)
INCIDENTS = _upsert(
    "incidents",
    "key, element_key, instance_key, root_key, element_id:text, error_type:text, message:text, expression:text, "
    "step:text, job_key, job_type:text, created_at, resolved_at",
    "element_id, resolved_at",
)
USER_TASKS = _upsert(
    "user_tasks",
    "key, element_key, instance_key, root_key, element_id:text, name:text, state:text, assignee:text, "
    "candidate_users:text, candidate_groups:text, due_date, follow_up_date, priority, form_id:text, form_key, "
    "external_form_reference:text, headers:json, created_at, ended_at, transition:json",
    "element_id, name, state, assignee, candidate_users, candidate_groups, due_date, follow_up_date, priority, "
    "ended_at, transition",
)

MESSAGES = _insert(
    "messages",
    "key, name:text, correlation_key:text, likeness:text, message_id:text, id_digest, published_at, expires_at, "
    "variables:text",
)
DELIVERIES = _insert("deliveries", "message_key, process_id:text, instance_key, element_id:text, delivered_at")
DROP_START_KEYS = _delete("start_keys", "digest")
START_KEYS = _upsert("start_keys", "digest, instance_key", "instance_key", key="digest")
DROP_EXPECTED_KEYS = _delete("expected_keys", "instance_key")
EXPECTED_KEYS = _insert("expected_keys", "instance_key, likeness:text", "ON CONFLICT DO NOTHING")

DECISION_EVALUATIONS = _insert(
    "decision_evaluations",
    "key, definition_key, instance_key, root_key, element_key, evaluated_at, failure:text, evaluation:json",
)
HISTORY = _write(
    "put_history",
    "last_event, instance_key, root_key, time, events:json",
    "INSERT INTO history (position, instance_key, root_key, time, events) "
    "SELECT {position} + last_event, instance_key, root_key, time, events FROM {rows}",
)

# Each takes the keys of ended instances, of messages, or of decision evaluations.
ERASE_INSTANCES = (
    DROP_SCOPES,
    _delete("instances"),
    *(
        _delete(table, "instance_key")
        for table in ("element_instances", "incidents", "user_tasks", "decision_evaluations", "history")
    ),
)
ERASE_MESSAGES = (_delete("messages"), _delete("deliveries", "message_key"))
ERASE_DECISIONS = (_delete("decision_evaluations"),)
