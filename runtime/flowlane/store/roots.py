"""Makes a root's state in memory agree with its rows. To load a root is to do that to an empty one.

Records are changed in place, since others point at them. The rows may be from after commits that we have not heard of
yet. Those name their rows too, so the next refresh makes the whole right, and no round commits in between.
"""

from collections import deque
from typing import Any, TypeVar

from msgspec.json import decode

from flowlane.core import conditions
from flowlane.core.catalog import Catalog
from flowlane.core.changes import INPUT_COLLECTION
from flowlane.core.context import Damaged
from flowlane.core.state import (
    Element,
    Incident,
    Job,
    Loop,
    Payload,
    ProcessInstance,
    Record,
    Root,
    Step,
    Subscription,
    SubscriptionKind,
    Timer,
    UserTask,
)
from flowlane.store import tables
from flowlane.store.details import NO_DETAILS, ElementDetails, InstanceDetails
from flowlane.store.loading import RootRows
from flowlane.store.sizes import count_item, count_value, uncount_values
from flowlane.store.sql import Row
from flowlane.store.summary import RootChanges
from flowlane_mappings.scopes import FilledList, PlainVariable

R = TypeVar("R", bound=Record)
Records = dict[int, Any]


def build_root(key: int, rows: RootRows, catalog: Catalog) -> tuple[Root, dict[int, Record]]:
    """The models of `loading.definition_keys` must be compiled."""
    root, records = Root(key, deque()), Records()
    try:
        refresh_root(root, records, RootChanges(), rows, catalog)
    except Exception as error:
        cause = f"its rows make no sense, or its model cannot be read ({type(error).__name__}: {error})"
        raise Damaged(f"instance {key} cannot be loaded: {cause}. Unless it can be mended, cancel it", key) from error
    return root, records


def refresh_root(root: Root, records: Records, changes: RootChanges, rows: RootRows, catalog: Catalog) -> None:
    """What the changes name and the rows lack has ended. `records` may hold those of other roots too."""
    if changes.keys:
        _drop_ended(root, records, changes, rows)
    _put_elements(root, records, rows, catalog)
    _put_variables(root, records, rows)
    _put_items(root, records, changes, rows)
    _put_work(root, records, rows)
    _put_waits(root, records, rows)
    root.is_suspended = root.key in root.stored_keys and records[root.key].instance.suspended_at is not None
    root.agenda.clear()
    root.has_stored_agenda, root.steps_since_wait, root.held = bool(rows.agendas), 0, None
    for root.steps_since_wait, steps, held in rows.agendas:
        root.agenda.extend((Step(step), records[target]) for step, target in decode(steps))
        if held:
            root.held = deque([(Step(step), records[target]) for step, target in group] for group in decode(held))
    root.is_stale = False


def unlink(record: Record) -> None:
    """Takes the record out of its root."""
    record.gone = True
    if isinstance(record, Element):
        caller = record.instance.caller
        if record.parent is not None and record.parent.children:
            record.parent.children.pop(record.key, None)
        elif caller is not None and caller.called is record:
            caller.called = None
        uncount_values(record)
        return
    owner = record.element
    if owner.job is record:
        owner.job = None
    elif owner.user_task is record:
        owner.user_task = None
    elif isinstance(record, Incident):
        owner.instance.root.incidents.pop(record.key, None)
        if owner.incident is record:
            owner.incident = None
    elif isinstance(record, Timer | Subscription) and owner.waits and record in owner.waits:
        owner.waits.remove(record)
        if isinstance(record, Subscription) and record.kind is SubscriptionKind.CONDITION:
            conditions.unwatch(record)


def _drop_ended(root: Root, records: Records, changes: RootChanges, rows: RootRows) -> None:
    named = set[int]().union(*(changes.keys.get(table.name, ()) for table in tables.OF_RECORDS.values()))
    for found in rows.records:
        named.difference_update(row[0] for row in found)
    for key in named & root.stored_keys:
        root.stored_keys.remove(key)
        unlink(records.pop(key))


def _put(root: Root, records: Records, kind: type[R], row: Row, **links: Any) -> R:
    attributes = tables.OF_RECORDS[kind].attributes(row)
    record: R
    if row[0] in root.stored_keys:
        record = records[row[0]]
        for name, value in attributes.items():
            setattr(record, name, value)
        record.gone = False
    else:
        record = records[row[0]] = kind(**attributes, **links, stored=True)
        root.stored_keys.add(row[0])
    return record


def _put_elements(root: Root, records: Records, rows: RootRows, catalog: Catalog) -> None:
    instances = {row[0]: _instance(root, records, row, catalog) for row in rows.instances}
    for row in rows.elements:
        instance_key, parent_key, element_id, element_type, text = row[-5:]
        instance = instances.get(instance_key) or records[instance_key].instance
        parent = records[parent_key] if parent_key else None
        node = instance.model.process.nodes[element_id]
        if node.type != element_type and node.inner:
            node = node.inner
        is_known = row[0] in root.stored_keys
        element = _put(root, records, Element, row, parent=parent, variables={}, node=node, instance=instance)
        if parent is not None:
            if parent.children is None:
                parent.children = {}
            parent.children[element.key] = element
        if text or is_known:
            _apply_details(element, decode(text, type=ElementDetails) if text else NO_DETAILS, records)
    for key, *_, caller_key, _ in rows.instances:
        if caller_key:
            caller = instances[key].caller = records[caller_key]
            caller.called = records[key]


def _instance(root: Root, records: Records, row: Row, catalog: Catalog) -> ProcessInstance:
    attributes, (text, _, definition_key) = tables.INSTANCES.attributes(row), row[-3:]
    if row[0] in root.stored_keys:
        instance: ProcessInstance = records[row[0]].instance
        instance.state, instance.ended_at = attributes["state"], attributes["ended_at"]
        instance.suspended_at = attributes["suspended_at"]
        return instance
    definition = catalog.by_key[definition_key]
    model = catalog.compiled[definition.resource_key][definition.id]
    instance = ProcessInstance(root=root, definition=definition, model=model, stored=True, **attributes)
    if text:
        details = decode(text, type=InstanceDetails)
        instance.depth, instance.start_key = details.depth, details.start_key
        instance.terminate_after, instance.trace = details.terminate_after, details.trace
    return instance


def _apply_details(element: Element, details: ElementDetails, records: Records) -> None:
    element.stage, element.joins, element.interrupted = details.stage, details.joins, details.interrupted
    element.index, element.draining, element.claim = details.index, details.draining, details.claim
    element.handlers_running, element.null_reasons = details.handlers_running, details.null_reasons
    nodes = element.instance.model.process.nodes
    element.via = nodes[details.via] if details.via else None
    held = [(nodes[id], Payload(*payload) if payload else None) for id, payload in details.held_events or ()]
    element.held_events = held or None
    element.payload = Payload(*details.payload) if details.payload else None
    element.loop = Loop(element.loop.items if element.loop else [], *details.loop) if details.loop else None
    element.compensable = {(child, activity): count for child, activity, count in details.compensable or ()} or None
    element.thrower = records.get(details.thrower) if details.thrower else None


def _put_variables(root: Root, records: Records, rows: RootRows) -> None:
    for key, scope_key, name, text, *_ in rows.variables:
        scope, json = records[scope_key], text.encode()
        latest = next(reversed(scope.variables.values()), None)
        scope.variables[name] = PlainVariable(key, decode(json))
        count_value(root, key, json)
        if latest is not None and latest.key > key:
            scope.variables = dict(sorted(scope.variables.items(), key=lambda entry: entry[1].key))


def _put_items(root: Root, records: Records, changes: RootChanges, rows: RootRows) -> None:
    texts: dict[tuple[int, int, int], str | None] = dict.fromkeys(changes.items)
    texts.update(((scope_key, key, place), text) for key, scope_key, place, text, *_ in rows.loop_items)
    for (scope_key, key, place), text in texts.items():
        if scope_key not in root.stored_keys or not isinstance(scope := records[scope_key], Element):
            continue
        if text is not None:
            count_item(root, scope_key, text.encode())
        if key == INPUT_COLLECTION:
            if scope.loop and text is not None:
                scope.loop.items = decode(text)
            continue
        for name, held in scope.variables.items():
            if held.key != key:
                continue
            if text is not None:
                filled = held if isinstance(held, FilledList) else FilledList(key, held.value, [])
                scope.variables[name] = filled.with_item(place, decode(text))
            elif isinstance(held, FilledList) and place < len(held.base):
                scope.variables[name] = held.with_item(place, held.base[place])


def _put_work(root: Root, records: Records, rows: RootRows) -> None:
    for row in rows.jobs:
        element = records[row[-1]]
        element.job = _put(root, records, Job, row, element=element)
    for row in rows.user_tasks:
        element = records[row[-1]]
        element.user_task = _put(root, records, UserTask, row, element=element)
    for row in rows.incidents:
        element = records[row[-1]]
        incident = _put(root, records, Incident, row, element=element, job=element.job if row[-2] else None)
        element.incident = root.incidents[incident.key] = incident


def _put_waits(root: Root, records: Records, rows: RootRows) -> None:
    for kind, found in ((Timer, rows.timers), (Subscription, rows.subscriptions)):
        for row in found:
            owner = records[row[-1]]
            node = next(event for event in owner.node.awaited if event.id == row[-2])
            wait = _put(root, records, kind, row, element=owner, node=node)
            owner.waits = sorted({*(owner.waits or ()), wait}, key=lambda each: each.key)
            if isinstance(wait, Subscription) and wait.kind is SubscriptionKind.CONDITION:
                conditions.watch(wait)
