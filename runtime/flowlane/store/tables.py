"""Every table that a round writes. The writes, loading, erasure and the fields of searches are derived from this.

What each table means is said in `sqlite/schema.sql`. The scripts there and in `postgres/` create the tables, and never
change once they are released; a test compares them with these declarations.
"""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

from msgspec.json import decode, encode

from flowlane.core import job_tasks
from flowlane.core.catalog import Kind, StartTrigger
from flowlane.core.lookups import Message
from flowlane.core.state import (
    Element,
    Incident,
    Job,
    JobKind,
    Phase,
    ProcessInstance,
    Step,
    Subscription,
    SubscriptionKind,
    Timer,
    Transition,
    UserTask,
)
from flowlane.core.user_tasks import closer_of
from flowlane.store.columns import Column, Sort, Table
from flowlane.store.details import candidates_text, element_details, instance_details
from flowlane.store.likeness import likeness
from flowlane.store.sql import digest, type_digest

_KEY = Column("key")
_ELEMENT_KEY = Column("element_key", search="element_instance_key")
_OWNER = (_ELEMENT_KEY, Column("instance_key"), Column("root_key"))
_LASTING_OWNER = (_ELEMENT_KEY, Column("instance_key", erased_with="instance"), Column("root_key"))
_HEADERS = Column("headers", "json", save=lambda headers: dict(headers) or None, load=lambda text: decode(text or "{}"))
_CLOSED_BY = Column(
    "closed_by", "text", lambda task: closer_of(task.element) if task.gone else None, changes=True, search=False
)
_IS_SUSPENDED = Column("suspended", of="element.instance.root.is_suspended", save=int, changes=True, search=False)


def _flag(name: str) -> Column:
    return Column(name, save=int, load=bool, changes=True, search=False)


def _internal(name: str, sort: Sort, of: Callable[[Any], Any], **options: Any) -> Column:
    return Column(name, sort, of, search=False, **options)


def _business_digest(instance: ProcessInstance) -> int | None:
    return None if instance.business_id is None or instance.caller else digest(instance.business_id)


def _likeness(subscription: Subscription) -> str | None:
    if subscription.kind is SubscriptionKind.CONDITION:
        return None
    return likeness(
        subscription.correlation_key if subscription.kind is SubscriptionKind.MESSAGE else subscription.name
    )


def _inbound_version(subscription: Subscription) -> int | None:
    instance = subscription.element.instance
    is_wanted = instance.model.has_inbound and subscription.kind is SubscriptionKind.MESSAGE
    return instance.definition.key if is_wanted else None


def _id_digest(message: Message) -> int | None:
    if message.message_id is None or message.expires_at <= message.published_at:
        return None
    return digest(message.name, message.correlation_key, message.message_id)


def _payload(message: Message) -> str | None:
    return encode(message.variables).decode() if message.expires_at > message.published_at else None


RESOURCES = Table(
    "resources",
    _KEY,
    Column("name", "text"),
    Column("digest", "text"),
    Column("content", "text", save=lambda content: b64encode(content).decode()),
)
DEFINITIONS = Table(
    "definitions",
    _KEY,
    Column("kind", "text", load=Kind, search=False),
    Column("id", "text", search=False),
    Column("version"),
    Column("version_tag", "text"),
    Column("name", "text"),
    Column("resource_key", search=False),
    Column("deployment_key"),
    Column("deployed_at", "time"),
    Column("timezone", "text", search=False),
    Column("triggers", "json", load=lambda text: decode(text, type=tuple[StartTrigger, ...]), search=False),
    _flag("deleted"),
)
START_TIMERS = Table(
    "start_timers",
    _KEY,
    Column("definition_key"),
    Column("element_id", "text"),
    Column("due_at", "time", changes=True),
    Column("remaining", changes=True),
    Column("schedule", "text"),
    dropped_by="key",
)
THROTTLES = Table(
    "throttles",
    Column("type_digest", of=lambda throttle: type_digest(throttle.job_type)),
    Column("job_type", "text"),
    Column("rate", changes=True),
    Column("per_ms", changes=True),
    Column("concurrency", changes=True),
    _flag("paused"),
    key="type_digest",
    dropped_by="type_digest",
)
ENCRYPTION_KEYS = Table("encryption_keys", _KEY, Column("retiring", changes=True), dropped_by="key")
ACTIVATIONS = Table(
    "activations", Column("type_digest"), Column("time", "time"), Column("total"), Column("total_before"), key=None
)
INSTANCES = Table(
    "instances",
    Column("key", erased_with="instance"),
    Column("root_key", of="root.key"),
    Column("definition_key", of="definition.key", changes=True),
    Column("process_id", "text", "definition.id", changes=True),
    Column("version", of="definition.version", changes=True),
    Column("state", "text", changes=True),
    Column("started_at", "time"),
    Column("ended_at", "time", changes=True),
    Column("suspended_at", "time", changes=True),
    Column("parent_key", of=lambda instance: instance.caller and instance.caller.instance.key),
    Column("caller_key", of=lambda instance: instance.caller and instance.caller.key),
    Column("business_id", "text"),
    _internal("business_digest", "number", _business_digest),
    Column("tags", "json", save=lambda tags: tags or None, load=lambda text: tuple(decode(text)) if text else ()),
    _internal("details", "json", instance_details, changes=True),
)
AGENDAS = Table(
    "agendas",
    Column("root_key"),
    Column("steps", "json", changes=True),
    Column("steps_since_wait", changes=True),
    Column("turn", changes=True),
    Column("held", "json", changes=True),
    key="root_key",
    dropped_by="root_key",
)
ELEMENTS = Table(
    "element_instances",
    _KEY,
    Column("instance_key", of="instance.key", erased_with="instance"),
    Column("root_key", of="instance.root.key"),
    Column("parent_scope_key", of=lambda each: None if each.parent is None else each.parent.key, search="parent_key"),
    Column("element_id", "text", "node.id", changes=True),
    Column("element_type", "text", "node.type"),
    Column("name", "text", "node.name", changes=True),
    Column("phase", "text", load=Phase, changes=True, search=False),
    Column("started_at", "time", changes=True),
    Column("ended_at", "time", changes=True),
    _internal("details", "json", element_details, changes=True, holds_values=True),
    dropped_by="key",
)
VARIABLES = Table(
    "variable_instances",
    _KEY,
    Column("scope_key", erased_with="instance"),
    Column("instance_key"),
    Column("root_key"),
    Column("name", "text"),
    Column("value", "text", changes=True, holds_values=True),
    dropped_by="scope_key",
)
LOOP_ITEMS = Table(
    "loop_items",
    Column("scope_key"),
    Column("variable_key"),
    Column("place"),
    Column("root_key"),
    Column("value", "text", changes=True, holds_values=True),
    key="scope_key, variable_key, place",
    dropped_by="scope_key",
)
JOBS = Table(
    "jobs",
    *_OWNER,
    _KEY,
    Column("type", "text"),
    _internal("type_digest", "number", lambda job: type_digest(job.type)),
    Column("retries", changes=True),
    Column("kind", "text", load=JobKind),
    Column("listener_event", "text"),
    _HEADERS,
    Column("created_at", "time"),
    Column("nonce", search=False),
    Column("priority"),
    _IS_SUSPENDED,
    Column("available_at", "time", changes=True, search=False),
    _flag("leased"),
    Column("attempts", changes=True),
    Column("failures", changes=True),
    Column("lost_leases", changes=True, search=False),
    Column("worker", "text", changes=True),
    Column("error_message", "text", changes=True, holds_values=True),
    dropped_by="key",
    is_owned=True,
)
TIMERS = Table(
    "timers",
    *_OWNER,
    _KEY,
    Column("element_id", "text", "node.id", changes=True),
    Column("due_at", "time"),
    Column("remaining"),
    Column("schedule", "text"),
    _IS_SUSPENDED,
    dropped_by="key",
    is_owned=True,
)
SUBSCRIPTIONS = Table(
    "subscriptions",
    *_OWNER,
    _KEY,
    Column("element_id", "text", "node.id", changes=True),
    Column("process_id", "text", "element.instance.definition.id", changes=True),
    Column("kind", "text", load=SubscriptionKind, search=False),
    Column("opened_at", "time"),
    Column("name", "text", search="message_name"),
    Column("correlation_key", "text"),
    _internal("likeness", "text", _likeness),
    _internal("inbound_version", "number", _inbound_version, changes=True),
    dropped_by="key",
    is_owned=True,
)
INCIDENTS = Table(
    "incidents",
    *_LASTING_OWNER,
    _KEY,
    Column("element_id", "text", "element.node.id", changes=True),
    Column("error_type", "text"),
    Column("message", "text", holds_values=True),
    Column("expression", "text"),
    Column("step", "text", load=lambda step: step and Step(step), search=False),
    Column("job_key", of=lambda incident: incident.job and incident.job.key),
    Column("job_type", "text", lambda incident: incident.job and incident.job.type),
    Column("created_at", "time"),
    Column("resolved_at", "time", changes=True),
    is_owned=True,
)
USER_TASKS = Table(
    "user_tasks",
    *_LASTING_OWNER,
    _KEY,
    Column("element_id", "text", "element.node.id", changes=True),
    Column("name", "text", "element.node.name", changes=True),
    Column("state", "text", changes=True),
    Column("assignee", "text", changes=True),
    Column("candidate_users", "text", save=candidates_text, load=decode, changes=True),
    Column("candidate_groups", "text", save=candidates_text, load=decode, changes=True),
    Column("due_date", "time", changes=True),
    Column("follow_up_date", "time", changes=True),
    Column("priority", changes=True),
    Column("form_id", "text"),
    Column("form_key"),
    Column("external_form_reference", "text", holds_values=True),
    _HEADERS,
    Column("created_at", "time"),
    Column("ended_at", "time", changes=True),
    Column(
        "transition",
        "json",
        load=lambda text: text and decode(text, type=Transition),
        changes=True,
        holds_values=True,
        search=False,
    ),
    _CLOSED_BY,
    Column("denial", "text", changes=True, holds_values=True, search=False),
    is_owned=True,
)
# The inbox's view of the user tasks that are jobs. It is never loaded, and outlasts the job.
JOB_TASKS = Table(
    "job_tasks",
    *_LASTING_OWNER,
    _KEY,
    Column("element_id", "text", "element.node.id", changes=True),
    Column("name", "text", "element.node.name", changes=True),
    Column("state", "text", job_tasks.state_of, changes=True),
    Column("assignee", "text", job_tasks.assignee_of, changes=True),
    Column("candidate_users", "text", lambda job: candidates_text(job_tasks.names_in(job, "candidateUsers"))),
    Column("candidate_groups", "text", lambda job: candidates_text(job_tasks.names_in(job, "candidateGroups"))),
    Column("due_date", "time", lambda job: job_tasks.time_in(job, "dueDate")),
    Column("follow_up_date", "time", lambda job: job_tasks.time_in(job, "followUpDate")),
    Column("form_key", of=job_tasks.form_key_of),
    Column("created_at", "time"),
    _CLOSED_BY,
    Column("ended_at", "time", lambda job: None, changes=True),  # a job does not know it, so `saving` fills it in
    is_owned=True,
)
MESSAGES = Table(
    "messages",
    Column("key", erased_with="message"),
    Column("name", "text"),
    Column("correlation_key", "text"),
    _internal("likeness", "text", lambda message: likeness(message.correlation_key)),
    Column("message_id", "text"),
    _internal("id_digest", "number", _id_digest),
    Column("published_at", "time"),
    Column("expires_at", "time"),
    _internal("variables", "text", _payload, holds_values=True),
    Column("trace", "text", search=False),
)
DELIVERIES = Table(
    "deliveries",
    Column("message_key", erased_with="message"),
    Column("process_id", "text"),
    Column("instance_key"),
    Column("element_id", "text"),
    Column("delivered_at", "time"),
    Column("subscription_key"),
    _ELEMENT_KEY,
    key="message_key, process_id",
)
BUFFER_CURSORS = Table(
    "buffer_cursors", Column("digest"), Column("message_key", changes=True, erased_with="message"), key="digest"
)
SIGNALS = Table(
    "signals",
    _KEY,
    Column("name", "text"),
    Column("variables", "text", save=lambda variables: encode(variables).decode(), load=decode, holds_values=True),
    dropped_by="key",
)
SIGNAL_RECEIVERS = Table(
    "signal_receivers",
    Column("root_key"),
    Column("signal_key"),
    Column("subscription_key"),
    key="root_key, signal_key, subscription_key",
    dropped_by="root_key",
)
REQUESTS = Table(
    "requests",
    _KEY,
    Column("id", "text"),
    Column("recorded_at", "time"),
    Column("refusal", "text", holds_values=True),
    dropped_by="key",
)
START_KEYS = Table(
    "start_keys", Column("digest"), Column("instance_key", changes=True), key="digest", dropped_by="digest"
)
EXPECTED_KEYS = Table(
    "expected_keys", Column("instance_key"), Column("likeness", "text"), key=None, dropped_by="instance_key"
)
DECISION_EVALUATIONS = Table(
    "decision_evaluations",
    *_LASTING_OWNER,
    Column("key", erased_with="decision"),
    Column("definition_key", search="decision_key"),
    Column("evaluated_at", "time"),
    Column("failure", "text", holds_values=True),
    Column("evaluation", "json", holds_values=True, search="report"),
)
DOCUMENTS = Table(
    "documents",
    Column("key", erased_with="document"),
    Column("digest", of=lambda document: digest(document.id)),
    Column("id", "text"),
    Column("instance_key", erased_with="instance"),
    Column("expires_at", "time"),
    Column("size"),
    Column("reference", "json", holds_values=True),
    Column("content", "text", holds_values=True),
)
HISTORY = Table(
    "history",
    Column("position", erased_with="history"),  # in a batch it counts from the commit's first event
    Column("instance_key", erased_with="instance"),
    Column("root_key"),
    Column("time", "time"),
    Column("events", "json", holds_values=True),
    key="position",
)

OF_RECORDS: dict[type, Table] = {
    Element: ELEMENTS,
    Job: JOBS,
    Timer: TIMERS,
    Subscription: SUBSCRIPTIONS,
    Incident: INCIDENTS,
    UserTask: USER_TASKS,
}
# In the order of writing. History comes last: on PostgreSQL, its positions are known only under the log's lock.
ALL = (
    *(RESOURCES, DEFINITIONS, START_TIMERS, INSTANCES, AGENDAS, ELEMENTS, VARIABLES, LOOP_ITEMS, JOBS, TIMERS),
    *(SUBSCRIPTIONS, INCIDENTS, USER_TASKS, MESSAGES, DELIVERIES, START_KEYS, EXPECTED_KEYS, DECISION_EVALUATIONS),
    *(BUFFER_CURSORS, SIGNALS, SIGNAL_RECEIVERS, REQUESTS, THROTTLES, ACTIVATIONS, ENCRYPTION_KEYS, DOCUMENTS),
    *(JOB_TASKS, HISTORY),
)
SEALED = [(table, column.name) for table in ALL for column in table.columns if column.holds_values]


def job_states(job: str, now: str) -> dict[str, str]:
    """The condition for each state of the job with this alias. A lease that has run out counts as none."""
    return {
        "STOPPED": f"{job}.available_at IS NULL",
        "WAITING": f"{job}.available_at <= {now}",
        "ACTIVATED": f"{job}.available_at > {now} AND {job}.leased = 1",
        "BACKING_OFF": f"{job}.available_at > {now} AND {job}.leased = 0",
    }


def job_state(job: str, now: str) -> str:
    return f"CASE {' '.join(f'WHEN {test} THEN {name!r}' for name, test in job_states(job, now).items())} END"


def lost_leases(job: str, now: str) -> str:
    """With one that has run out, which is counted in the row only when the job is leased again."""
    return f"{job}.lost_leases + CASE WHEN {job_states(job, now)['WAITING']} THEN {job}.leased ELSE 0 END"
