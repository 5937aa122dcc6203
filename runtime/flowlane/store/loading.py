"""Builds the state of roots, and the catalog, from their rows."""

from collections import defaultdict, deque
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.json import decode

from flowlane.core import conditions
from flowlane.core.catalog import Catalog, Definition, Kind, StartTimer, StartTrigger
from flowlane.core.changes import INPUT_COLLECTION
from flowlane.core.state import (
    Element,
    Incident,
    Job,
    JobKind,
    Loop,
    Payload,
    Phase,
    ProcessInstance,
    Record,
    Root,
    Step,
    Subscription,
    SubscriptionKind,
    Timer,
    Transition,
    UserTask,
)
from flowlane.store.details import ElementDetails, InstanceDetails
from flowlane.store.saving import HEAVY_BYTES
from flowlane.store.sql import KEYS, Row, Select, columns
from flowlane_mappings.scopes import FilledList, PlainVariable

CATALOG = (
    Select(
        columns("d.key d.kind d.id d.version d.version_tag d.name d.resource_key f.name f.digest d.deployment_key")
        + columns("d.deployed_at d.triggers d.deleted"),
        "FROM definitions d JOIN resources f ON f.key = d.resource_key",
    ),
    Select(columns("key definition_key element_id due_at remaining schedule"), "FROM start_timers"),
)


def build_catalog(definitions: Sequence[Row], start_timers: Sequence[Row]) -> Catalog:
    def definition(row: Row) -> Definition:
        built = Definition(*row)
        built.kind, built.deleted = Kind(row[1]), bool(row[-1])
        built.triggers = decode(row[-2], type=tuple[StartTrigger, ...])
        return built

    return Catalog(map(definition, definitions), (StartTimer(*row) for row in start_timers))


class RootRows(NamedTuple):
    """Each row is without the root's key, and in order of its own."""

    instances: list[Row]
    elements: list[Row]
    variables: list[Row]
    loop_items: list[Row]
    jobs: list[Row]
    timers: list[Row]
    subscriptions: list[Row]
    user_tasks: list[Row]
    incidents: list[Row]
    agendas: list[Row]


# CROSS JOIN keeps SQLite to this order of the tables.
_LIVE = "FROM {rows} CROSS JOIN instances i %s WHERE i.root_key = r.key AND i.ended_at IS NULL %s"


def _of_instances(table: str, names: str, condition: str = "") -> Select:
    rest = _LIVE % (f"CROSS JOIN {table} t", f"AND t.instance_key = i.key {condition}")
    return Select(("r.key", *columns(names, "t")), rest)


def _of_scopes(table: str, names: str) -> Select:
    joins = f"CROSS JOIN element_instances e CROSS JOIN {table} t"
    rest = _LIVE % (joins, "AND e.instance_key = i.key AND e.ended_at IS NULL AND t.scope_key = e.key")
    return Select(("r.key", *columns(names, "t")), rest)


_ROOT_SELECTS = (
    Select(
        ("r.key", *columns("key definition_key started_at business_id tags caller_key details", "i")), _LIVE % ("", "")
    ),
    _of_instances(
        "element_instances",
        "key instance_key parent_scope_key element_id element_type phase started_at details",
        "AND t.ended_at IS NULL",
    ),
    _of_scopes("variable_instances", "key scope_key name value"),
    _of_scopes("loop_items", "variable_key scope_key place value"),
    _of_instances(
        "jobs",
        "key element_key type retries kind listener_event headers created_at available_at leased attempts failures "
        "lost_leases worker error_message",
    ),
    _of_instances("timers", "key element_key element_id due_at remaining schedule"),
    _of_instances("subscriptions", "key element_key element_id kind opened_at name correlation_key"),
    _of_instances(
        "user_tasks",
        "key element_key created_at candidate_users candidate_groups due_date follow_up_date priority form_id form_key "
        "external_form_reference headers assignee state transition",
        "AND t.ended_at IS NULL",
    ),
    _of_instances(
        "incidents",
        "key element_key error_type message created_at expression step job_key",
        "AND t.resolved_at IS NULL",
    ),
    Select(columns("r.key a.steps_since_wait a.steps"), "FROM {rows} CROSS JOIN agendas a WHERE a.root_key = r.key"),
)


def root_selects(root_keys: Collection[int]) -> list[Select]:
    rows = [(key,) for key in root_keys]
    return [Select(select.columns, select.rest, (), KEYS, rows) for select in _ROOT_SELECTS]


def group_by_root(results: Sequence[list[Row]]) -> Mapping[int, RootRows]:
    grouped: defaultdict[int, RootRows] = defaultdict(lambda: RootRows(*([] for _ in RootRows._fields)))
    for place, rows in enumerate(results):
        for row in sorted(rows, key=lambda row: row[1]):
            grouped[row[0]][place].append(row[1:])
    return grouped


def definition_keys(rows: RootRows) -> list[int]:
    return [row[1] for row in rows.instances]


def build_root(key: int, rows: RootRows, catalog: Catalog) -> tuple[Root, dict[int, Record]]:
    """The models of `definition_keys` must be compiled."""
    root = Root(key, deque())
    elements = _build_elements(root, rows, catalog)
    _build_variables(root, rows, elements)
    records: dict[int, Record] = {**elements}
    _build_work(rows, elements, records)
    _build_waits(rows, elements, records)
    for record in records.values():
        record.stored = True
    for steps_since_wait, steps in rows.agendas:
        root.has_stored_agenda, root.steps_since_wait = True, steps_since_wait
        root.agenda.extend((Step(step), records[target]) for step, target in decode(steps))
    return root, records


def _build_elements(root: Root, rows: RootRows, catalog: Catalog) -> dict[int, Element]:
    instances = {}
    for key, definition_key, started_at, business_id, tags, _, text in rows.instances:
        definition = catalog.by_key[definition_key]
        model = catalog.compiled[definition.resource_key][definition.id]
        instance = instances[key] = ProcessInstance(key, root, definition, model, started_at, business_id, stored=True)
        if tags:
            instance.tags = tuple(decode(tags))
        if text:
            details = decode(text, type=InstanceDetails)
            instance.depth, instance.start_key = details.depth, details.start_key
            instance.terminate_after = details.terminate_after

    elements: dict[int, Element] = {}
    for key, instance_key, parent_key, element_id, element_type, phase, started_at, text in rows.elements:
        instance, parent = instances[instance_key], elements[parent_key] if parent_key else None
        node = instance.model.process.nodes[element_id]
        if node.type != element_type and node.inner:
            node = node.inner
        element = elements[key] = Element(key, parent, {}, node, instance, None, Phase(phase), 0, started_at)
        if parent is not None:
            if parent.children is None:
                parent.children = {}
            parent.children[key] = element
        if text:
            _apply_details(element, decode(text, type=ElementDetails), elements)
    for key, *_, caller_key, _ in rows.instances:
        if caller_key:
            caller = instances[key].caller = elements[caller_key]
            caller.called = elements[key]
    return elements


def _apply_details(element: Element, details: ElementDetails, earlier: dict[int, Element]) -> None:
    element.stage, element.joins, element.interrupted = details.stage, details.joins, details.interrupted
    element.index, element.draining, element.handlers_running = (
        details.index,
        details.draining,
        details.handlers_running,
    )
    element.null_reasons = details.null_reasons
    if details.via:
        element.via = element.instance.model.process.nodes[details.via]
    if details.payload:
        element.payload = Payload(*details.payload)
    if details.loop:
        element.loop = Loop([], *details.loop)
    if details.compensable:
        element.compensable = {(child_id, activity_id): count for child_id, activity_id, count in details.compensable}
    if details.thrower:
        element.thrower = earlier.get(details.thrower)


def _build_variables(root: Root, rows: RootRows, elements: dict[int, Element]) -> None:
    def value_of(text: str) -> Any:
        if len(text) > HEAVY_BYTES:
            root.heavy_bytes += len(text)
        return decode(text)

    logs: defaultdict[int, list[tuple[int, Any]]] = defaultdict(list)
    for variable_key, scope_key, place, text in rows.loop_items:
        if variable_key != INPUT_COLLECTION:
            logs[variable_key].append((place, value_of(text)))
        elif loop := elements[scope_key].loop:
            loop.items = value_of(text)
    for key, scope_key, name, text in rows.variables:
        value = value_of(text)
        elements[scope_key].variables[name] = (
            FilledList(key, value, logs[key]) if key in logs else PlainVariable(key, value)
        )


def _build_work(rows: RootRows, elements: dict[int, Element], records: dict[int, Record]) -> None:
    for key, element_key, *rest in rows.jobs:
        job = records[key] = elements[element_key].job = Job(key, elements[element_key], *rest)
        job.kind, job.leased, job.headers = JobKind(job.kind), bool(job.leased), decode(job.headers or "{}")
    for key, element_key, created_at, users, groups, *rest, transition in rows.user_tasks:
        element = elements[element_key]
        task = records[key] = element.user_task = UserTask(
            key, element, created_at, decode(users), decode(groups), *rest
        )
        task.headers = decode(task.headers or "{}")
        task.transition = decode(transition, type=Transition) if transition else None
    for key, element_key, *rest, step, job_key in rows.incidents:
        element = elements[element_key]
        incident = records[key] = element.incident = element.instance.root.incidents[key] = Incident(
            key, element, *rest
        )
        incident.step, incident.job = Step(step) if step else None, element.job if job_key else None


def _build_waits(rows: RootRows, elements: dict[int, Element], records: dict[int, Record]) -> None:
    for kind, table in ((Timer, rows.timers), (Subscription, rows.subscriptions)):
        for key, element_key, element_id, *rest in table:
            owner = elements[element_key]
            node = next(event for event in owner.node.awaited if event.id == element_id)
            wait = records[key] = kind(key, owner, node, *rest)
            owner.waits = sorted([*(owner.waits or ()), wait], key=lambda each: each.key)
            if isinstance(wait, Subscription):
                wait.kind = SubscriptionKind(wait.kind)
                if wait.kind is SubscriptionKind.CONDITION:
                    conditions.watch(wait)
