"""Turns a round's changes into rows. What began and ended within the round is written once, or not at all."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import msgspec

from flowlane.core.context import Context
from flowlane.core.state import (
    QUEUED,
    Element,
    Incident,
    Job,
    ProcessInstance,
    Root,
    Subscription,
    Timer,
    UserTask,
)
from flowlane.core.waits import CONDITION, MESSAGE
from flowlane.store import writes
from flowlane.store.details import ElementDetails, InstanceDetails, candidates_text
from flowlane.store.interface import Commit
from flowlane.store.likeness import likeness
from flowlane.store.sql import Row, Write, digest, type_digest
from flowlane_mappings.scopes import FilledList

Batches = defaultdict[Write, list[Row]]

_encode = msgspec.json.Encoder().encode
HEAVY_BYTES = 1024


def build_commit(ctx: Context) -> Commit:
    changes = ctx.changes
    batches: Batches = defaultdict(list)
    if changes.alters_catalog:
        _save_catalog(ctx, batches)
    for instance in changes.instances.values():
        _save_instance(instance, batches)
    for record in changes.records.values():
        _SAVERS[type(record)](record, batches)
        record.stored = True
    for root in ctx.roots.values():
        if root.agenda or root.has_stored_agenda:
            _save_agenda(ctx, root, batches)
    _save_variables(ctx, batches)
    _save_messages(ctx, batches)
    _save_decisions(ctx, batches)
    for keys, erasures in (
        (changes.erased_instances, writes.ERASE_INSTANCES),
        (changes.erased_messages, writes.ERASE_MESSAGES),
        (changes.erased_decisions, writes.ERASE_DECISIONS),
    ):
        for erasure in erasures if keys else ():
            batches[erasure] += [(key,) for key in keys]

    event_count = 0
    for instance, events in changes.history.items():
        event_count += len(events)
        batches[writes.HISTORY].append((event_count, instance.key, instance.root.key, ctx.now, events))
    return Commit(batches, event_count, ctx.roots.keys(), ctx.answers.keys(), changes)


def _save_catalog(ctx: Context, batches: Batches) -> None:
    for key, name, content_digest, content in ctx.changes.resources:
        batches[writes.RESOURCES].append((key, name, content_digest, b64encode(content).decode()))
    for each in ctx.changes.definitions.values():
        identity = (each.key, each.kind, each.id, each.version, each.version_tag, each.name)
        origin = (each.resource_key, each.deployment_key, each.deployed_at)
        batches[writes.DEFINITIONS].append((*identity, *origin, each.triggers, int(each.deleted)))
    for key, timer in ctx.changes.start_timers.items():
        if timer is None:
            batches[writes.DROP_START_TIMERS].append((key,))
        else:
            batches[writes.START_TIMERS].append(msgspec.structs.astuple(timer))


def _save_instance(instance: ProcessInstance, batches: Batches) -> None:
    # One that is saved again has either ended or been migrated.
    if instance.stored and (instance.ended_at is None or instance.model.key_expressions):
        batches[writes.DROP_EXPECTED_KEYS].append((instance.key,))
    definition, caller, business_id = instance.definition, instance.caller, instance.business_id
    has_details = instance.depth or instance.start_key or instance.terminate_after
    batches[writes.INSTANCES].append(
        (
            instance.key,
            instance.root.key,
            definition.key,
            definition.id,
            definition.version,
            instance.state,
            instance.started_at,
            instance.ended_at,
            caller and caller.instance.key,
            caller and caller.key,
            business_id,
            None if business_id is None or caller else digest(business_id),
            instance.tags or None,
            InstanceDetails(instance.depth, instance.start_key, instance.terminate_after) if has_details else None,
        )
    )
    instance.stored = True


def _save_agenda(ctx: Context, root: Root, batches: Batches) -> None:
    root.has_stored_agenda = bool(root.agenda)
    if root.agenda:
        steps = [(step, target.key) for step, target in root.agenda if not target.gone]
        # A fresh key puts it behind the other roots that wait for their turn.
        batches[writes.AGENDAS].append((root.key, steps, root.steps_since_wait, ctx.next_key()))
    else:
        batches[writes.DROP_AGENDAS].append((root.key,))


def _save_element(element: Element, batches: Batches) -> None:
    if element.gone and element.stored:
        _save_end_of_element(element, batches)
    elif not element.gone or element.phase is not QUEUED:
        parent, node, instance = element.parent, element.node, element.instance
        batches[writes.ELEMENTS].append(
            (
                element.key,
                instance.key,
                instance.root.key,
                None if parent is None else parent.key,
                node.id,
                node.type,
                node.name,
                element.phase,
                element.started_at,
                element.ended_at,
                None if element.gone else _details_of(element),
            )
        )


def _save_end_of_element(element: Element, batches: Batches) -> None:
    key = element.key
    if element.phase is QUEUED:
        batches[writes.DROP_ELEMENTS].append((key,))
        return
    batches[writes.END_ELEMENTS].append((key, element.phase, element.started_at, element.ended_at))
    if element.variables and element.parent is not None:
        batches[writes.DROP_SCOPES].append((key,))
    if element.loop:
        batches[writes.DROP_LOOPS].append((key,))


_NO_DETAILS = ElementDetails()


def _details_of(element: Element) -> ElementDetails | None:
    loop, thrower, compensable = element.loop, element.thrower, element.compensable
    details = ElementDetails(
        element.stage,
        element.via.id if element.via else None,
        element.payload,
        element.joins or None,
        element.interrupted,
        (loop.started, loop.completed, loop.terminated) if loop else None,
        element.index,
        element.draining,
        [(*entry, count) for entry, count in compensable.items()] if compensable else None,
        thrower.key if thrower and not thrower.gone else None,
        element.handlers_running,
        element.null_reasons or None,
    )
    return None if details == _NO_DETAILS else details


def _owned_by(element: Element) -> tuple[int, int, int]:
    return element.key, element.instance.key, element.instance.root.key


def _save_job(job: Job, batches: Batches) -> None:
    if not job.gone:
        batches[writes.JOBS].append(
            (
                job.key,
                *_owned_by(job.element),
                job.type,
                type_digest(job.type),
                job.retries,
                job.kind,
                job.listener_event,
                dict(job.headers) if job.headers else None,
                job.created_at,
                job.available_at,
                int(job.leased),
                job.attempts,
                job.failures,
                job.lost_leases,
                job.worker,
                job.error_message,
            )
        )
    elif job.stored:
        batches[writes.DROP_JOBS].append((job.key,))


def _save_timer(timer: Timer, batches: Batches) -> None:
    if not timer.gone:
        batches[writes.TIMERS].append(
            (timer.key, *_owned_by(timer.element), timer.node.id, timer.due_at, timer.remaining, timer.schedule)
        )
    elif timer.stored:
        batches[writes.DROP_TIMERS].append((timer.key,))


def _save_subscription(subscription: Subscription, batches: Batches) -> None:
    if not subscription.gone:
        kind, name, key = subscription.kind, subscription.name, subscription.correlation_key
        batches[writes.SUBSCRIPTIONS].append(
            (
                subscription.key,
                *_owned_by(subscription.element),
                subscription.node.id,
                subscription.element.instance.definition.id,
                kind,
                subscription.opened_at,
                name,
                key,
                None if kind is CONDITION else likeness(key if kind is MESSAGE else name),
            )
        )
    elif subscription.stored:
        batches[writes.DROP_SUBSCRIPTIONS].append((subscription.key,))


def _save_incident(incident: Incident, batches: Batches) -> None:
    job = incident.job
    batches[writes.INCIDENTS].append(
        (
            incident.key,
            *_owned_by(incident.element),
            incident.element.node.id,
            incident.error_type,
            incident.message,
            incident.expression,
            incident.step,
            job and job.key,
            job and job.type,
            incident.created_at,
            incident.resolved_at,
        )
    )


def _save_user_task(task: UserTask, batches: Batches) -> None:
    batches[writes.USER_TASKS].append(
        (
            task.key,
            *_owned_by(task.element),
            task.element.node.id,
            task.element.node.name,
            task.state,
            task.assignee,
            candidates_text(task.candidate_users),
            candidates_text(task.candidate_groups),
            task.due_date,
            task.follow_up_date,
            task.priority,
            task.form_id,
            task.form_key,
            task.external_form_reference,
            dict(task.headers) or None,
            task.created_at,
            task.ended_at,
            task.transition,
        )
    )


_SAVERS: dict[type, Callable[[Any, Batches], None]] = {
    Element: _save_element,
    Job: _save_job,
    Timer: _save_timer,
    Subscription: _save_subscription,
    Incident: _save_incident,
    UserTask: _save_user_task,
}


def _save_variables(ctx: Context, batches: Batches) -> None:
    changes = ctx.changes
    for key, (scope, name) in changes.variables.items():
        if not scope.gone or scope.parent is None:
            variable, instance = scope.variables[name], scope.instance
            text = _text(variable.base if isinstance(variable, FilledList) else variable.value, instance.root)
            batches[writes.VARIABLES].append((key, scope.key, instance.key, instance.root.key, name, text))
    if changes.voided_items:
        batches[writes.DROP_LISTS] += changes.voided_items
    for (scope, key), items in changes.items.items():
        if not scope.gone:
            root = scope.instance.root
            batches[writes.LOOP_ITEMS] += [
                (scope.key, key, place, root.key, _text(item, root)) for place, item in items.items()
            ]


def _text(value: Any, root: Root) -> str:
    encoded = _encode(value)
    if len(encoded) > HEAVY_BYTES:
        root.heavy_bytes += len(encoded)
    return encoded.decode()


def _save_messages(ctx: Context, batches: Batches) -> None:
    changes = ctx.changes
    for message in changes.messages:
        name, key, message_id = message.name, message.correlation_key, message.message_id
        is_buffered = message.expires_at > message.published_at
        batches[writes.MESSAGES].append(
            (
                message.key,
                name,
                key,
                likeness(key),
                message_id,
                digest(name, key, message_id) if is_buffered and message_id is not None else None,
                message.published_at,
                message.expires_at,
                _encode(message.variables).decode() if is_buffered else None,
            )
        )
    for (message_key, process_id), delivery in changes.deliveries.items():
        batches[writes.DELIVERIES].append((message_key, process_id, *delivery, ctx.now))
    for held, instance_key in changes.start_keys.items():
        if instance_key is None:
            batches[writes.DROP_START_KEYS].append((digest(*held),))
        else:
            batches[writes.START_KEYS].append((digest(*held), instance_key))
    for instance_key, key in changes.expected_keys:
        batches[writes.EXPECTED_KEYS].append((instance_key, likeness(key)))


def _save_decisions(ctx: Context, batches: Batches) -> None:
    for key, definition, element, evaluation in ctx.changes.decisions:
        element_key, instance_key, root_key = _owned_by(element) if element else (None, None, None)
        batches[writes.DECISION_EVALUATIONS].append(
            (key, definition.key, instance_key, root_key, element_key, ctx.now, evaluation.failure, evaluation)
        )
