"""Starts, cancels and mends instances, and moves on those that have work due."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from flowlane.core import history, user_tasks
from flowlane.core.catalog import Definition, Kind
from flowlane.core.changes import AbandonedInstance
from flowlane.core.context import Context, Damaged, Paused
from flowlane.core.elements import ad_hoc
from flowlane.core.expressions import evaluate_quietly
from flowlane.core.incidents import close_incident
from flowlane.core.instances import create_instance, start_at_event
from flowlane.core.jobs import offer_job
from flowlane.core.lookups import ActiveInstances, BusinessId
from flowlane.core.repair.placement import plan_start
from flowlane.core.repair.support import describe_unknown, refuse_if_any
from flowlane.core.signing import signed
from flowlane.core.state import (
    ACTIVATED,
    FIRE,
    QUEUED,
    Element,
    Incident,
    Payload,
    Timer,
    Transition,
)
from flowlane.core.suspension import set_suspended
from flowlane.core.tokens import terminate
from flowlane.core.variables import check_unchanged, merge_local, merge_upwards
from flowlane.core.waits import CONDITION
from flowlane.errors import Rejected
from flowlane_bpmn.model import ConditionalEvent
from flowlane_mappings.scopes import Source


class StartOptions(NamedTuple):
    version: int | None = None
    business_id: str | None = None
    start_at: tuple[str, ...] = ()
    terminate_after: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()


class Start(NamedTuple):
    key: int
    definition: Definition
    created: bool = True  # false if the business id belongs to an earlier instance, which this is


def start(ctx: Context, process: str | int, variables: dict[str, Any], options: StartOptions) -> Start:
    definition = find_definition(ctx, Kind.PROCESS, process, options.version)
    business_id = options.business_id
    if business_id is not None and (earlier := instance_with_business_id(ctx, definition.id, business_id)):
        return Start(*earlier, created=False)
    model = ctx.model(definition)
    placement = plan_start(ctx, definition, model, options.start_at, variables) if options.start_at else None
    if placement or options.terminate_after:
        faults = [
            describe_unknown(model.process, id) for id in options.terminate_after if id not in model.process.nodes
        ]
        faults += placement.faults if placement else ()
        refuse_if_any(faults, "INVALID_ARGUMENT", "the instance cannot be started")
    if placement is None and model.process.root.start_event is None:
        raise Rejected(
            "INVALID_STATE",
            f"the process {definition.id!r} has no none start event, so only its own start events can start it",
        )

    element = create_instance(ctx, definition, model)
    instance = element.instance
    instance.business_id, instance.tags, instance.terminate_after = business_id, options.tags, options.terminate_after
    if business_id is not None:
        ctx.changes.business_ids[definition.id, business_id] = instance
    if placement:
        element.phase, placement.root.element = ACTIVATED, element
        placement.apply(ctx, Source.START)
    elif variables:
        merge_local(ctx, element, variables, Source.START)
    return Start(instance.key, definition)


def prefetch_start(ctx: Context, process: str | int, variables: dict[str, Any], options: StartOptions) -> None:
    if options.business_id is not None:
        definition = ctx.catalog.by_key.get(process) if isinstance(process, int) else None
        ctx.want(BusinessId(definition.id if definition else str(process), options.business_id))


def evaluate_conditions(ctx: Context, variables: dict[str, Any], definition_key: int | None) -> list[Start]:
    if definition_key is None:
        events = ctx.catalog.listeners(CONDITION, "")
    else:
        chosen = find_definition(ctx, Kind.PROCESS, definition_key)
        events = [each for each in ctx.catalog.listeners(CONDITION, "") if each[0] is chosen]
    fulfilled = []
    for definition, event_id in events:
        event = ctx.model(definition).process.nodes[event_id].event
        assert isinstance(event, ConditionalEvent)
        concerned = not event.condition.names or not event.condition.names.isdisjoint(variables)
        if concerned and evaluate_quietly(ctx, event.condition, variables) is True:
            fulfilled.append((definition, event_id))
    payload = Payload(variables, Source.START)
    return [Start(start_at_event(ctx, each, event_id, payload).key, each) for each, event_id in fulfilled]


@signed
def cancel(ctx: Context, key: int) -> None:
    try:
        process = find_root(ctx, key, "cancel")
    except Damaged as damage:
        if damage.root_key != key:
            raise
        _abandon(ctx, key)
        return
    if process.instance.root.is_suspended:  # or its listeners could not run
        set_suspended(ctx, process, False)
    if ctx.user is not None:
        ctx.history[process.instance].append((history.INSTANCE_CANCELED, key))
    process.terminated_by = ctx.user
    terminate(ctx, process)


def _abandon(ctx: Context, root_key: int) -> None:
    """Ends a root that cannot be loaded, in the database alone."""
    active = ctx.ask(ActiveInstances(root_key))
    ctx.changes.abandoned += [AbandonedInstance(key, root_key, process_id) for key, process_id in reversed(active)]
    ctx.leave_for_later(root_key)


@signed
def set_variables(
    ctx: Context, scope_key: int, variables: dict[str, Any], local: bool, expected: dict[str, Any]
) -> None:
    scope = ctx.find(Element, scope_key)
    if scope is None or scope.phase is QUEUED:
        raise Rejected("NOT_FOUND", f"no active instance or element has the key {scope_key}")
    check_unchanged(scope, expected)
    task = scope.user_task
    if task and user_tasks.listeners_of(task, "updating") and scope.phase is ACTIVATED:
        if task.state != user_tasks.CREATED:
            raise Rejected("INVALID_STATE", f"user task {task.key} is {task.state}: wait for its listeners")
        user_tasks.begin_transition(ctx, task, Transition("updating", variables=variables, local=local, user=ctx.user))
    else:
        (merge_local if local else merge_upwards)(ctx, scope, variables, Source.API)


@signed
def resolve_incident(ctx: Context, key: int, retries: int | None) -> None:
    incident = ctx.find(Incident, key)
    if incident is None:
        raise Rejected("NOT_FOUND", f"no open incident has the key {key}")
    job = incident.job
    if job and retries is None and job.retries <= 0:
        raise Rejected("INVALID_STATE", f"job {job.key} has no retries left: give it some when resolving its incident")
    close_incident(ctx, incident)
    if job:
        job.retries, job.failures = job.retries if retries is None else retries, 0
        if job.lost_leases >= (ctx.limits.lost_leases or math.inf):
            job.lost_leases = 0
        offer_job(ctx, job)
    elif incident.step:
        root = incident.element.instance.root
        root.steps_since_wait, root.is_under_repair = 0, True
        ctx.schedule(incident.step, incident.element)


def activate_ad_hoc(ctx: Context, key: int, activations: Sequence[ad_hoc.Activation], cancel_remaining: bool) -> None:
    scope = ctx.find(Element, key)
    if scope is None or scope.node.ad_hoc is None or scope.phase is QUEUED:
        raise Rejected("NOT_FOUND", f"no active ad-hoc sub-process has the key {key}")
    if fault := ad_hoc.describe_unknown(scope, (element_id for element_id, _ in activations)):
        raise Rejected("NOT_FOUND", fault)
    if scope.phase is not ACTIVATED or scope.interrupted or scope.draining:
        raise Rejected("INVALID_STATE", f"the ad-hoc sub-process {key} has not begun yet, or is ending")
    ad_hoc.activate(ctx, scope, activations, Source.API, cancel_remaining=cancel_remaining)


def fire_timer(ctx: Context, key: int, root_key: int) -> None:
    timer = ctx.stored(Timer, key, root_key)
    if timer and timer.due_at <= ctx.now and not timer.element.instance.root.is_suspended:
        if timer.element.instance.root.busy:
            raise Paused
        ctx.schedule(FIRE, timer.element, timer)


def take_turn(ctx: Context, root_key: int) -> None:
    root = ctx.stored_root(root_key)
    if root and (root.agenda or root.held) and not (root.busy or root.is_suspended):
        ctx.wake(root)


def find_process(ctx: Context, key: int) -> Element:
    """The outermost element of an active instance."""
    process = ctx.find(Element, key)
    if process is None or process.parent is not None:
        raise Rejected("NOT_FOUND", f"no active instance has the key {key}")
    return process


def find_root(ctx: Context, key: int, verb: str) -> Element:
    process = find_process(ctx, key)
    if process.instance.caller:
        root_key = process.instance.root.key
        raise Rejected("INVALID_STATE", f"instance {key} was started by a call activity: {verb} instance {root_key}")
    return process


def find_definition(ctx: Context, kind: Kind, id_or_key: str | int, version: int | None = None) -> Definition:
    catalog, noun = ctx.catalog, kind.lower()
    if isinstance(id_or_key, int):
        found = catalog.by_key.get(id_or_key)
        if found is None or found.kind is not kind or found.deleted:
            raise Rejected("NOT_FOUND", f"no {noun} with the key {id_or_key} is deployed")
        return found
    latest = catalog.latest(kind, id_or_key)
    if latest is None:
        raise Rejected("NOT_FOUND", catalog.describe_missing(kind, id_or_key))
    if version is None:
        return latest
    for each in catalog.versions(kind, id_or_key):
        if each.version == version:
            return each
    raise Rejected("NOT_FOUND", f"the {noun} {id_or_key!r} has no version {version}; its latest is {latest.version}")


def instance_with_business_id(ctx: Context, process_id: str, business_id: str) -> tuple[int, Definition] | None:
    if instance := ctx.changes.business_ids.get((process_id, business_id)):
        return instance.key, instance.definition
    for key, definition_key in ctx.ask(BusinessId(process_id, business_id)):
        return key, ctx.catalog.by_key[definition_key]
    return None
