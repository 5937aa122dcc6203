"""Deploys and deletes definitions, and runs the timers that start instances."""

from collections.abc import Sequence
from typing import NamedTuple

from flowlane.core.catalog import Catalog, Definition, Kind, ProcessModel, StartTimer, StartTrigger
from flowlane.core.changes import StoredResource
from flowlane.core.context import Context
from flowlane.core.instances import start_at_event
from flowlane.core.resources import CompiledFile
from flowlane.core.waits import CONDITION, MESSAGE, SIGNAL
from flowlane.errors import Rejected
from flowlane_bpmn.model import ConditionalEvent, MessageEvent, SignalEvent, TimerEvent
from flowlane_bpmn.schedules import parse_schedule, schedule_text


class Deployed(NamedTuple):
    key: int
    created: bool
    definitions: list[Definition]


def deploy(ctx: Context, files: Sequence[CompiledFile], reuse: bool, zone: str | None) -> Deployed:
    _check_together(files)
    known = {file.digest: found for file in files if (found := _deployed_before(ctx.catalog, file, reuse, zone))}
    if all(file.digest in known for file in files):
        definitions = [definition for file in files for definition in known[file.digest]]
        return Deployed(max(each.deployment_key for each in definitions), False, definitions)

    fresh = _with_their_needs([file for file in files if file.digest not in known], files) if reuse else files
    deployment_key = ctx.next_key()
    definitions = []
    for file in files:
        definitions += _add(ctx, file, deployment_key, zone) if file in fresh else known[file.digest]
    return Deployed(deployment_key, True, definitions)


def delete_definition(ctx: Context, key: int) -> None:
    definition = ctx.catalog.by_key.get(key)
    if definition is None or definition.deleted:
        raise Rejected("NOT_FOUND", f"no process, decision graph or form with the key {key} is deployed")
    if definition.kind is Kind.DECISION:
        raise Rejected("INVALID_ARGUMENT", "a decision is deleted with its file: give the key of its graph")
    versions = ctx.catalog.versions(definition.kind, definition.id)
    was_listening = definition.kind is Kind.PROCESS and versions[0] is definition
    successor = versions[1] if was_listening and len(versions) > 1 else None
    model = ctx.model(successor) if successor else None

    whole_file = definition.kind is Kind.DECISION_GRAPH
    for each in ctx.catalog.of_resource(definition.resource_key) if whole_file else [definition]:
        ctx.catalog.delete(each)
        ctx.changes.definitions[each.key] = each
    if was_listening:
        _cancel_start_timers(ctx, definition.id)
    if successor and model:
        _schedule_start_timers(ctx, successor, model)


def fire_start_timer(ctx: Context, key: int) -> None:
    timer = ctx.catalog.start_timers.get(key)
    if timer is None or timer.due_at > ctx.now:
        return
    definition = ctx.catalog.by_key[timer.definition_key]
    start_at_event(ctx, definition, timer.element_id, None)
    due_at = None
    if timer.remaining != 1:
        due_at = parse_schedule("cycle", timer.schedule, definition.zone).next_due(timer.due_at, ctx.now)
    if due_at is None:
        del ctx.catalog.start_timers[key]
        ctx.changes.start_timers[key] = None
    else:
        timer.due_at, timer.remaining = due_at, timer.remaining and timer.remaining - 1
        ctx.changes.start_timers[key] = timer


def _check_together(files: Sequence[CompiledFile]) -> None:
    faults = []
    declared_in: dict[tuple[Kind, str], CompiledFile] = {}
    for file in files:
        for kind, id, *_ in file.declarations:
            if (first := declared_in.setdefault((kind, id), file)) is not file:
                faults.append(
                    f"{file.name}: the {_noun(kind)} {id!r} is in {first.name} too. "
                    "Give one of them another id, or deploy the files separately."
                )
    for file in files:
        faults += [
            f"{file.name}:{need.line}: {need.element_id!r} has the binding 'deployment', but the {_noun(need.kind)} "
            f"{need.id!r} is not in this deployment. Deploy its file together with this one, or bind to 'latest'."
            for need in file.needs
            if (need.kind, need.id) not in declared_in
        ]
    if faults:
        raise Rejected("INVALID_ARGUMENT", "\n".join(faults))


def _noun(kind: Kind) -> str:
    return kind.lower().replace("_", " ")


def _deployed_before(catalog: Catalog, file: CompiledFile, ever: bool, zone: str | None) -> list[Definition]:
    """The definitions that this very file gave, if they are still the latest or, with `ever`, there at all."""
    found = []
    for kind, id, *_ in file.declarations:
        versions = catalog.versions(kind, id)
        candidates = versions if ever else [each for each in versions[:1] if each.resource_name == file.name]
        if zone and kind is Kind.PROCESS:
            candidates = [each for each in candidates if each.zone == zone]
        match = next((each for each in candidates if each.resource_digest == file.digest), None)
        if match is None:
            return []
        found.append(match)
    return found


def _with_their_needs(fresh: list[CompiledFile], files: Sequence[CompiledFile]) -> list[CompiledFile]:
    declared_in = {(each.kind, each.id): file for file in files for each in file.declarations}
    for file in fresh:  # grows as it goes
        for need in file.needs:
            if (needed := declared_in[need.kind, need.id]) not in fresh:
                fresh.append(needed)
    return fresh


def _add(ctx: Context, file: CompiledFile, deployment_key: int, zone: str | None) -> list[Definition]:
    resource_key = ctx.next_key()
    ctx.changes.resources.append(StoredResource(resource_key, file.name, file.digest, file.content))
    ctx.catalog.compiled[resource_key] = file.compiled
    definitions = []
    for kind, id, name, tag in file.declarations:
        version = ctx.catalog.next_version(kind, id)
        origin = (resource_key, file.name, file.digest, deployment_key, ctx.now)
        previous = ctx.catalog.latest(kind, id)
        own_zone = zone if zone and kind is Kind.PROCESS else previous.zone if previous else "UTC"
        definition = Definition(ctx.next_key(), kind, id, version, tag, name, *origin, own_zone)
        if kind is Kind.PROCESS:
            definition.triggers = _triggers(ctx, file.compiled[id])
            _cancel_start_timers(ctx, id)
            _schedule_start_timers(ctx, definition, file.compiled[id])
        ctx.catalog.add(definition)
        ctx.changes.definitions[definition.key] = definition
        definitions.append(definition)
    return definitions


def _triggers(ctx: Context, model: ProcessModel) -> tuple[StartTrigger, ...]:
    triggers = []
    for node in model.process.start_events:
        if isinstance(node.event, MessageEvent | SignalEvent) and node.event.name:
            kind = MESSAGE if isinstance(node.event, MessageEvent) else SIGNAL
            triggers.append(StartTrigger(kind, node.event.name.run_json({}, ctx.now), node.id))
        elif isinstance(node.event, ConditionalEvent):
            triggers.append(StartTrigger(CONDITION, "", node.id))
    return tuple(triggers)


def _cancel_start_timers(ctx: Context, process_id: str) -> None:
    for timer in list(ctx.catalog.start_timers.values()):
        if ctx.catalog.by_key[timer.definition_key].id == process_id:
            del ctx.catalog.start_timers[timer.key]
            ctx.changes.start_timers[timer.key] = None


def _schedule_start_timers(ctx: Context, definition: Definition, model: ProcessModel) -> None:
    for node in model.process.start_events:
        if isinstance(node.event, TimerEvent):
            text = schedule_text(node.event.kind, node.event.value.run({}, ctx.now))
            assert text is not None, "reading the model has checked it"
            schedule = parse_schedule(node.event.kind, text, definition.zone)
            if (due_at := schedule.first_due(ctx.now)) is not None:
                timer = StartTimer(ctx.next_key(), definition.key, node.id, due_at, schedule.repetitions, text)
                ctx.catalog.start_timers[timer.key] = ctx.changes.start_timers[timer.key] = timer
