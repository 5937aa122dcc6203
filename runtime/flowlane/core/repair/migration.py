"""Moves a running instance to another definition."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from flowlane.core import conditions, history, messages
from flowlane.core.catalog import Definition, Kind, ProcessModel
from flowlane.core.commands.instances import find_definition, find_process, instance_with_business_id
from flowlane.core.context import Context
from flowlane.core.elements.user_task import create_user_task
from flowlane.core.flows import fire_inclusive_joins
from flowlane.core.jobs import cancel_job
from flowlane.core.repair.pairing import Pairing, Pairs
from flowlane.core.repair.relabelling import Planner, Relabelling
from flowlane.core.repair.support import open_planned, refuse_if_any, scratch, walk
from flowlane.core.signing import signed
from flowlane.core.state import ACTIVATED, ProcessInstance, Subscription, Timer, Wait
from flowlane.core.waits import CONDITION, close_wait
from flowlane.errors import Rejected


class Outline(NamedTuple):
    """What two plans must share to count as one. A due time moves with the clock, and a loop's waits come and go."""

    source: tuple[str, int]
    target_key: int
    pairs: dict[str, str]
    closed: set[tuple[str | None, ...]]
    opened: set[tuple[str | None, ...]]


def outline_of(waits: Iterable[Any]) -> set[tuple[str | None, ...]]:
    return {(each.kind, each.element_id, each.name, each.correlation_key) for each in waits}


class Request(NamedTuple):
    process: str | int | None  # an id, a definition's key, or the instance's own process
    version: int | None
    pairs: Pairs
    pair_equal_ids: bool
    dry_run: bool
    expected: Outline | None = None


class ChangedWait(NamedTuple):
    kind: str
    element_id: str
    element_key: int
    name: str | None = None
    correlation_key: str | None = None
    due_at: int | None = None


class Migration(NamedTuple):
    source: Definition
    target: Definition
    pairs: dict[str, str]
    closed: list[ChangedWait]
    opened: list[ChangedWait]


@signed
def migrate(ctx: Context, key: int, request: Request) -> Migration:
    process = find_process(ctx, key)
    instance, source = process.instance, process.instance.definition
    wanted = source.id if request.process is None else request.process
    target = find_definition(ctx, Kind.PROCESS, wanted, request.version)
    model = ctx.model(target)
    refusal = f"instance {key} cannot be migrated to version {target.version} of {target.id!r}"

    pairing = Pairing(instance.model.process, model.process, request.pairs, request.pair_equal_ids)
    refuse_if_any(pairing.faults(), "INVALID_ARGUMENT", refusal)
    conflicts = _conflicts(ctx, instance, target) if target.id != source.id else []
    planner = Planner(scratch(ctx), pairing)
    plans = [plan for element in walk(process) if (plan := planner.plan(element))]
    refuse_if_any([*planner.faults, *conflicts], "INVALID_STATE", refusal)

    closed = [_changed(wait) for plan in plans for wait in plan.closed]
    closed += [ChangedWait("COMPENSATION", each.id, plan.element.key) for plan in plans for each in plan.uncompensable]
    opened = [_changed(wait) for plan in plans for wait in plan.opened]
    outline = Outline((source.id, source.version), target.key, planner.pairs, outline_of(closed), outline_of(opened))
    if request.expected not in (None, outline):
        raise Rejected("INVALID_STATE", f"{refusal}: the plan is no longer the expected one. Make a new dry run.")
    if not request.dry_run:
        if target.id != source.id:
            _pass_on_unique_keys(ctx, instance, target)
        entry = (history.INSTANCE_MIGRATED, key, target.id, target.version, source.key, dict(planner.pairs))
        ctx.history[instance].append(entry)
        _switch_definition(ctx, instance, target, model, pairing)
        _apply(ctx, plans)
    return Migration(source, target, planner.pairs, closed, opened)


def _conflicts(ctx: Context, instance: ProcessInstance, target: Definition) -> list[str]:
    """Of what is unique within a process id."""
    faults = []
    business_id, start_key = None if instance.caller else instance.business_id, instance.start_key
    holder = None if business_id is None else instance_with_business_id(ctx, target.id, business_id)
    if holder and holder[0] != instance.key:
        faults.append(f"its business id {business_id!r} belongs to instance {holder[0]} there. Delete that one first.")
    if start_key and messages.is_held(ctx, target.id, start_key):
        faults.append(
            f"a message with the correlation key {start_key!r} started it, and also an instance that is active there. "
            "Wait for that one to end, or cancel it."
        )
    return faults


def _pass_on_unique_keys(ctx: Context, instance: ProcessInstance, target: Definition) -> None:
    changes = ctx.changes
    if instance.start_key:
        messages.release_start_key(ctx, instance)  # this may pause, so it is the first change
        changes.start_keys[target.id, instance.start_key] = instance.key
    if instance.business_id is not None and instance.caller is None:
        changes.business_ids.pop((instance.definition.id, instance.business_id), None)
        changes.business_ids[target.id, instance.business_id] = instance


def _switch_definition(
    ctx: Context, instance: ProcessInstance, target: Definition, model: ProcessModel, pairing: Pairing
) -> None:
    ends = [pairing.node(pairing.source.nodes[id]) or model.process.nodes.get(id) for id in instance.terminate_after]
    instance.terminate_after = tuple(node.id for node in ends if node)
    instance.definition, instance.model = target, model
    ctx.changes.instances[instance.key] = instance
    ctx.changes.migrated_roots.add(instance.root.key)


def _apply(ctx: Context, plans: Sequence[Relabelling]) -> None:
    for plan in plans:
        _relabel(ctx, plan)
    # Only now, when every element has its new node, may anything be set in motion.
    for plan in plans:
        element = plan.element
        for wait in plan.opened:
            open_planned(ctx, wait, element)
        if plan.user_task and element.job:
            cancel_job(ctx, element.job)
            create_user_task(ctx, element, plan.user_task)
        if element.joins and element.phase is ACTIVATED:
            fire_inclusive_joins(ctx, element)


def _relabel(ctx: Context, plan: Relabelling) -> None:
    element = plan.element
    for wait in plan.closed:
        close_wait(ctx, wait)
    for wait, event in plan.kept.items():
        if isinstance(wait, Subscription) and wait.kind is CONDITION:
            conditions.unwatch(wait)
            wait.node = event
            conditions.watch(wait)
        wait.node = event
        ctx.touch(wait)
    if element.incident and element.node.id != plan.node.id:
        ctx.touch(element.incident)
    if element.user_task:
        ctx.touch(element.user_task)
    element.node, element.via, element.held_events = plan.node, plan.via, plan.held_events or None
    element.joins, element.compensable = dict(plan.joins) or None, dict(plan.compensable) or None
    ctx.touch(element)
    # As if they had just been written, so that the target's correlation keys are forecast from them.
    for name in element.instance.model.key_expressions.keys() & element.variables.keys():
        ctx.changes.variables[element.variables[name].key] = (element, name)


def _changed(wait: Wait) -> ChangedWait:
    if isinstance(wait, Timer):
        return ChangedWait("TIMER", wait.node.id, wait.element.key, due_at=wait.due_at)
    return ChangedWait(wait.kind.value, wait.node.id, wait.element.key, wait.name or None, wait.correlation_key or None)
