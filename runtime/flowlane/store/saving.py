"""Turns a round's changes into rows. What began and ended within the round is written once, or not at all."""

from collections import defaultdict
from collections.abc import Container
from typing import Any

import msgspec

from flowlane.clock import NEVER
from flowlane.core import history, job_tasks
from flowlane.core.changes import ThrottleUse
from flowlane.core.context import Context
from flowlane.core.state import (
    QUEUED,
    Element,
    Job,
    ProcessInstance,
    Root,
)
from flowlane.documents import TYPE as _DOCUMENT_TYPE
from flowlane.documents import ids_in
from flowlane.store import tables, writes
from flowlane.store.columns import Table
from flowlane.store.interface import Commit
from flowlane.store.likeness import likeness
from flowlane.store.sizes import count_item, count_value, uncount_values
from flowlane.store.sql import Row, Write, digest, type_digest
from flowlane.store.summary import summarize
from flowlane.store.writes import DROP, PUT
from flowlane_mappings.scopes import FilledList

Batches = defaultdict[Write, list[Row]]

_CLOCK_SKEW_MS = 5_000  # for which a process whose clock is behind can still count an activation
_encode = msgspec.json.Encoder().encode


def build_commit(ctx: Context) -> Commit:
    changes, summary = ctx.changes, summarize(ctx)
    batches: Batches = defaultdict(list)
    if changes.alters_catalog:
        _save_catalog(ctx, batches)
    for instance in changes.instances.values():
        _save_instance(instance, changes.migrated_roots, batches)
    for job_type, use in changes.throttle_uses.items():
        _save_activations(ctx, job_type, use, batches)
    for record in changes.records.values():
        if isinstance(record, Element):
            _save_element(record, batches)
        elif (table := tables.OF_RECORDS[type(record)]) not in DROP or not record.gone:
            batches[PUT[table]].append(table.row(record, _owned_by(record.element)))
        elif record.stored:
            batches[DROP[table]].append((record.key,))
        if type(record) is Job and record.type == job_tasks.JOB_TYPE and job_tasks.is_task(record):
            row = tables.JOB_TASKS.row(record, _owned_by(record.element))
            batches[PUT[tables.JOB_TASKS]].append(
                tables.JOB_TASKS.changed(row, ended_at=ctx.now) if record.gone else row
            )
        record.stored = True
    for root in ctx.roots.values():
        if root.agenda or root.held or root.has_stored_agenda:
            _save_agenda(ctx, root, batches)
    _save_variables(ctx, batches)
    _save_messages(ctx, batches)
    _save_decisions(ctx, batches)
    _save_signals(ctx, batches)
    for document in changes.documents.values():
        batches[PUT[tables.DOCUMENTS]].append(tables.DOCUMENTS.row(document))
    for request in changes.requests.values():
        batches[PUT[tables.REQUESTS]].append(tables.REQUESTS.row(request))
    for keys, erasures in (
        (changes.erased_instances, writes.ERASE["instance"]),
        (changes.erased_messages, writes.ERASE["message"]),
        (changes.erased_decisions, writes.ERASE["decision"]),
        (changes.erased_documents, writes.ERASE["document"]),
        (changes.erased_history, writes.ERASE["history"]),
        (changes.erased_requests, [DROP[tables.REQUESTS]]),
    ):
        for erasure in erasures if keys else ():
            batches[erasure] += [(key,) for key in keys]

    logs = [(instance.key, instance.root.key, events) for instance, events in changes.history.items()]
    for key, root_key, process_id in changes.abandoned:
        batches[writes.ABANDON].append((key, ctx.now))
        batches[DROP[tables.AGENDAS]].append((root_key,))
        batches[DROP[tables.SIGNAL_RECEIVERS]].append((root_key,))
        logs.append((key, root_key, [(history.ELEMENT_TERMINATED, key, process_id)]))
    event_count = 0
    for key, root_key, events in logs:
        event_count += len(events)
        batches[PUT[tables.HISTORY]].append(
            tables.HISTORY.row_of(
                position=event_count, instance_key=key, root_key=root_key, time=ctx.now, events=events
            )
        )
    roots = ctx.roots.keys() | changes.unloaded_roots if changes.unloaded_roots else ctx.roots.keys()
    return Commit(batches, event_count, roots, ctx.answers.keys(), changes, summary)


def _put(batches: Batches, table: Table, **values: Any) -> None:
    batches[PUT[table]].append(table.row_of(**values))


def _owned_by(element: Element) -> tuple[int, int, int]:
    return element.key, element.instance.key, element.instance.root.key


def _save_catalog(ctx: Context, batches: Batches) -> None:
    for resource in ctx.changes.resources:
        batches[PUT[tables.RESOURCES]].append(tables.RESOURCES.row(resource))
    for definition in ctx.changes.definitions.values():
        batches[PUT[tables.DEFINITIONS]].append(tables.DEFINITIONS.row(definition))
    for key, timer in ctx.changes.start_timers.items():
        if timer is None:
            batches[DROP[tables.START_TIMERS]].append((key,))
        else:
            batches[PUT[tables.START_TIMERS]].append(tables.START_TIMERS.row(timer))
    for job_type, throttle in ctx.changes.throttles.items():
        if throttle is None:
            batches[DROP[tables.THROTTLES]].append((type_digest(job_type),))
        else:
            batches[PUT[tables.THROTTLES]].append(tables.THROTTLES.row(throttle))
        if throttle is None or throttle.rate is None:
            batches[writes.TRIM_ACTIVATIONS].append((type_digest(job_type), NEVER))


def _save_activations(ctx: Context, job_type: str, use: ThrottleUse, batches: Batches) -> None:
    if use.total and (throttle := ctx.catalog.throttles.get(job_type)):
        totals = {"total": use.total, "total_before": use.total - use.activations}
        _put(batches, tables.ACTIVATIONS, type_digest=type_digest(job_type), time=use.at, **totals)
        batches[writes.TRIM_ACTIVATIONS].append((type_digest(job_type), ctx.now - throttle.per_ms - _CLOCK_SKEW_MS))


def _save_instance(instance: ProcessInstance, migrated_roots: Container[int], batches: Batches) -> None:
    has_ended = instance.ended_at is not None
    if instance.stored and (instance.root.key in migrated_roots or (has_ended and instance.model.key_expressions)):
        batches[DROP[tables.EXPECTED_KEYS]].append((instance.key,))
    batches[PUT[tables.INSTANCES]].append(tables.INSTANCES.row(instance))
    instance.stored = True


def _save_agenda(ctx: Context, root: Root, batches: Batches) -> None:
    root.has_stored_agenda = bool(root.agenda or root.held)
    if root.has_stored_agenda:
        steps, *held = (
            [(step, target.key) for step, target in group if not target.gone]
            for group in (root.agenda, *(root.held or ()))
        )
        # A fresh key puts it behind the other roots that wait for their turn.
        place = {"root_key": root.key, "turn": 0 if root.is_suspended else ctx.next_key()}
        _put(
            batches,
            tables.AGENDAS,
            **place,
            steps=steps,
            held=list(filter(None, held)) or None,
            steps_since_wait=root.steps_since_wait,
        )
    else:
        batches[DROP[tables.AGENDAS]].append((root.key,))


def _save_element(element: Element, batches: Batches) -> None:
    key = element.key
    if element.gone and element.phase is QUEUED:
        if element.stored:
            batches[DROP[tables.ELEMENTS]].append((key,))
    elif element.gone and element.stored:
        batches[writes.END_ELEMENTS].append((key, element.phase, element.started_at, element.ended_at))
        if element.variables and element.parent is not None:
            batches[DROP[tables.VARIABLES]].append((key,))
            uncount_values(element)
        if element.loop:
            uncount_values(element)
            batches[DROP[tables.LOOP_ITEMS]].append((key,))
    else:
        batches[PUT[tables.ELEMENTS]].append(tables.ELEMENTS.row(element))
        if element.payload or element.held_events:  # which an incident or a suspension may keep from the variables
            payloads = [element.payload, *(payload for _, payload in element.held_events or ())]
            _adopt_documents(_encode(payloads), element.instance, batches)


def _adopt_documents(json: bytes, instance: ProcessInstance, batches: Batches) -> None:
    for id in ids_in(json):
        batches[writes.ADOPT_DOCUMENTS].append((digest(id), instance.key))


def _save_variables(ctx: Context, batches: Batches) -> None:
    changes = ctx.changes
    for key, (scope, name) in changes.variables.items():
        if not scope.gone or scope.parent is None:
            variable, instance, root = scope.variables[name], scope.instance, scope.instance.root
            encoded = _encode(variable.base if isinstance(variable, FilledList) else variable.value)
            if not scope.gone:
                count_value(root, key, encoded)
            if _DOCUMENT_TYPE in (text := encoded.decode()):
                _adopt_documents(encoded, instance, batches)
            batches[PUT[tables.VARIABLES]].append(
                tables.VARIABLES.row_of(
                    key=key, scope_key=scope.key, instance_key=instance.key, root_key=root.key, name=name, value=text
                )
            )
    if changes.voided_items:
        batches[writes.DROP_LISTS] += changes.voided_items
    for (scope, key), items in changes.items.items():
        root = scope.instance.root
        for place, item in () if scope.gone else items.items():
            owner = {"scope_key": scope.key, "variable_key": key, "root_key": root.key}
            count_item(root, scope.key, encoded := _encode(item))
            _put(batches, tables.LOOP_ITEMS, **owner, place=place, value=encoded.decode())


def _save_signals(ctx: Context, batches: Batches) -> None:
    changes = ctx.changes
    for signal in changes.signals:
        batches[PUT[tables.SIGNALS]].append(tables.SIGNALS.row(signal))
    for receiver in changes.signal_receivers:
        batches[PUT[tables.SIGNAL_RECEIVERS]].append(tables.SIGNAL_RECEIVERS.row(receiver))
    for key in changes.signalled_roots:
        batches[DROP[tables.SIGNAL_RECEIVERS]].append((key,))
    for key in changes.erased_signals:
        batches[DROP[tables.SIGNALS]].append((key,))


def _save_messages(ctx: Context, batches: Batches) -> None:
    changes = ctx.changes
    for message in changes.messages:
        batches[PUT[tables.MESSAGES]].append(tables.MESSAGES.row(message))
    for (key, process_id), delivery in changes.deliveries.items():
        _put(
            batches,
            tables.DELIVERIES,
            message_key=key,
            process_id=process_id,
            delivered_at=ctx.now,
            **delivery._asdict(),
        )
    for channel, key in changes.buffer_cursors.items():
        # Another node's message can have a higher key than one of this round, which the look-up has not seen.
        if not changes.messages or key < changes.messages[0].key:
            _put(batches, tables.BUFFER_CURSORS, digest=digest(*channel), message_key=key)
    for held, instance_key in changes.start_keys.items():
        if instance_key is None:
            batches[DROP[tables.START_KEYS]].append((digest(*held),))
        else:
            _put(batches, tables.START_KEYS, digest=digest(*held), instance_key=instance_key)
    for instance_key, correlation_key in changes.expected_keys:
        _put(batches, tables.EXPECTED_KEYS, instance_key=instance_key, likeness=likeness(correlation_key))


def _save_decisions(ctx: Context, batches: Batches) -> None:
    for key, definition, element, evaluation in ctx.changes.decisions:
        element_key, instance_key, root_key = _owned_by(element) if element else (None, None, None)
        owner = {"element_key": element_key, "instance_key": instance_key, "root_key": root_key}
        result = {"evaluated_at": ctx.now, "failure": evaluation.failure, "evaluation": evaluation}
        _put(batches, tables.DECISION_EVALUATIONS, key=key, definition_key=definition.key, **owner, **result)
