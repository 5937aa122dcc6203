"""From rows to views."""

from typing import Any, Literal

from msgspec.json import decode

from flowlane import views
from flowlane.clock import to_datetime, to_optional_datetime
from flowlane.core import history
from flowlane.query.listing import Table
from flowlane.store.sql import Row, columns


def _instance(row: Row, now: int) -> views.Instance:
    key, process_id, version, definition_key, state, started_at, ended_at, business_id, tags, *family = row
    times = (to_datetime(started_at), to_optional_datetime(ended_at))
    return views.Instance(
        key, process_id, version, definition_key, state, *times, business_id, decode(tags or "[]"), *family
    )


def _element(row: Row, now: int) -> views.Element:
    key, instance_key, parent_key, element_id, name, element_type, phase, started_at, ended_at = row
    state: views.State = "ACTIVE" if ended_at is None else phase
    times = (to_datetime(started_at), to_optional_datetime(ended_at))
    return views.Element(key, instance_key, parent_key, element_id, name, element_type, state, *times)


def _job(row: Row, now: int) -> views.OpenJob:
    key, type, kind, event, element_id, element_key, instance_key, headers, retries, created_at, at, leased, *rest = row
    attempts, lost_leases, worker, message = rest
    state: Literal["WAITING", "ACTIVATED", "BACKING_OFF", "STOPPED"]
    if at is None:
        state = "STOPPED"
    elif at <= now:
        state, at, lost_leases = "WAITING", None, lost_leases + leased
    else:
        state = "ACTIVATED" if leased else "BACKING_OFF"
    place, times = (element_id, element_key, instance_key), (to_datetime(created_at), to_optional_datetime(at))
    return views.OpenJob(
        key,
        type,
        kind,
        event,
        *place,
        decode(headers or "{}"),
        retries,
        state,
        *times,
        attempts,
        lost_leases,
        worker,
        message,
    )


def _user_task(row: Row, now: int) -> views.UserTask:
    key, element_id, element_key, instance_key, name, state, assignee, users, groups, due, follow_up, *rest = row
    priority, form_id, form_key, external_form, headers, created_at, ended_at = rest
    people = (assignee, decode(users), decode(groups))
    dates = (to_optional_datetime(due), to_optional_datetime(follow_up))
    form, times = (form_id, form_key, external_form), (to_datetime(created_at), to_optional_datetime(ended_at))
    return views.UserTask(
        key,
        element_id,
        element_key,
        instance_key,
        name,
        state,
        *people,
        *dates,
        priority,
        *form,
        decode(headers or "{}"),
        *times,
    )


def _incident(row: Row, now: int) -> views.Incident:
    fields: list[Any] = [*row[:-2], to_datetime(row[-2]), to_optional_datetime(row[-1])]
    return views.Incident(*fields)


def _subscription(row: Row, now: int) -> views.Subscription:
    fields: list[Any] = [*row[:-1], to_datetime(row[-1])]
    return views.Subscription(*fields)


def _timer(row: Row, now: int) -> views.Timer:
    key, element_id, element_key, instance_key, due_at, remaining = row
    return views.Timer(key, element_id, element_key, instance_key, to_datetime(due_at), remaining)


def message_view(row: Row, deliveries: list[views.Delivery], now: int) -> views.PublishedMessage:
    key, name, correlation_key, message_id, published_at, expires_at = row
    outcome: Literal["CORRELATED", "BUFFERED", "EXPIRED", "DROPPED"]
    if deliveries:
        outcome = "CORRELATED"
    elif expires_at == published_at:
        outcome = "DROPPED"
    else:
        outcome = "BUFFERED" if now < expires_at else "EXPIRED"
    times = (to_datetime(published_at), to_datetime(expires_at))
    return views.PublishedMessage(key, name, correlation_key, message_id, *times, outcome, deliveries)


def events_of(row: Row) -> list[views.Event]:
    last_position, instance_key, time, text = row
    entries, moment = decode(text), to_datetime(time)
    events = []
    for position, (code, key, *values) in enumerate(entries, last_position - len(entries) + 1):
        type, fields = history.KINDS[code]
        data = dict(zip(fields, values, strict=False))
        if code == history.TIMER_CREATED:
            data["due_at"] = to_datetime(data["due_at"]).isoformat()
        events.append(views.Event(position, type, key, instance_key, moment, data))
    return events


INSTANCES = Table(
    "instances t",
    columns("key process_id version definition_key state started_at ended_at business_id tags", "t")
    + columns("root_key parent_key caller_key", "t"),
    _instance,
)
ELEMENTS = Table(
    "element_instances t",
    columns("key instance_key parent_scope_key element_id name element_type phase started_at ended_at", "t"),
    _element,
)
JOBS = Table(
    "jobs t JOIN element_instances e ON e.key = t.element_key",
    columns("t.key t.type t.kind t.listener_event e.element_id")
    + columns("element_key instance_key headers retries created_at available_at leased", "t")
    + columns("attempts lost_leases worker error_message", "t"),
    _job,
)
USER_TASKS = Table(
    "user_tasks t",
    columns("key element_id element_key instance_key name state assignee candidate_users candidate_groups", "t")
    + columns("due_date follow_up_date priority form_id form_key external_form_reference headers", "t")
    + columns("created_at ended_at", "t"),
    _user_task,
)
INCIDENTS = Table(
    "incidents t",
    columns("key element_id element_key instance_key job_key job_type error_type message expression", "t")
    + columns("created_at resolved_at", "t"),
    _incident,
)
SUBSCRIPTIONS = Table(
    "subscriptions t",
    columns("key name correlation_key element_id element_key instance_key process_id opened_at", "t"),
    _subscription,
)
TIMERS = Table(
    """(
        SELECT key, element_id, element_key, instance_key, due_at, remaining FROM timers
        UNION ALL SELECT key, element_id, NULL, NULL, due_at, remaining FROM start_timers
    ) t""",
    columns("key element_id element_key instance_key due_at remaining", "t"),
    _timer,
)
MESSAGES = Table(
    "messages t", columns("key name correlation_key message_id published_at expires_at", "t"), lambda row, _: row
)
