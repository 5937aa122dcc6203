"""The commands that mend running instances."""

from collections import Counter
from typing import Annotated, Any

import typer

from flowlane import Engine, MigrationPlan, PlannedWait, Rejected, views
from flowlane.cli import batches, inputs, options, phrases, terminal
from flowlane.cli.options import DEFAULT_DATABASE
from flowlane.cli.outcome import Failure, WrongUsage
from flowlane.cli.session import opened

_DEFAULT_RETRIES = 3


async def set_variables(
    scope_key: Annotated[int, typer.Argument(metavar="KEY", help="The key of an instance, or of a scope in it.")],
    given: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help="As for --var.")] = None,
    assignments: options.Assignments = None,
    variables_file: options.VariablesFile = None,
    local: Annotated[bool, typer.Option("--local", help="In this very scope, not in the nearest holder.")] = False,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Set variables of a running instance."""
    variables = inputs.variables([*(given or ()), *(assignments or ())], variables_file)
    if not variables:
        raise WrongUsage(f"give at least one variable, as in `flowlane set {scope_key} orderId=A-17`")
    async with opened(db) as engine:
        await engine.set_variables(scope_key, variables, local=local)
    if as_json:
        terminal.print_json({"scope_key": scope_key, "variables": variables})
        return
    for name, value in variables.items():
        terminal.result(("✓ ", "green"), phrases.assignment(name, value))


async def cancel(
    keys: Annotated[list[int], typer.Argument(metavar="KEY...", help="The keys of active instances.")],
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Terminate instances, with all that they called."""
    async with opened(db) as engine:
        cancelled, refused = await batches.for_each(list(dict.fromkeys(keys)), engine.cancel, "Cancelling")
    batches.conclude("cancelled", "instance", list(cancelled), refused, as_json)


async def resolve(
    key: Annotated[
        int | None, typer.Argument(metavar="[KEY]", help="An incident's key, or an instance's for all its incidents.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every open incident that passes the filters.")] = False,
    job_type: options.JobType = None,
    process_id: options.ProcessId = None,
    error_type: options.ErrorType = None,
    retries: Annotated[
        int | None, typer.Option(min=1, max=2**31 - 1, metavar="N", help="For jobs. One that has run out gets 3.")
    ] = None,
    dry_run: options.DryRun = False,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Resolve incidents, so that what failed is tried again."""
    if (key is not None) == every:
        raise WrongUsage("give either an incident's KEY or --all")
    filters: dict[str, Any] = {
        "job_type": job_type,
        "process_id": process_id,
        "error_type": error_type and error_type.upper(),
    }
    if not every and any(each is not None for each in filters.values()):
        raise WrongUsage("--job-type, --process and --error-type go with --all")

    async def resolve_one(key: int) -> None:
        has_run_out = chosen[key].error_type.endswith("NO_RETRIES")
        await engine.resolve_incident(key, retries=retries or (_DEFAULT_RETRIES if has_run_out else None))

    async with opened(db) as engine:
        # Chosen beforehand: one that fails again at once must not keep the command going for ever.
        found = await engine.query.incidents(**filters) if key is None else await _incidents_named(engine, key)
        chosen = {each.key: each for each in found}
        if dry_run:
            _print_choice(found, as_json)
            return
        resolved, refused = await batches.for_each(list(chosen), resolve_one, "Resolving")
        # Resolving one incident, or another operator, may have ended the element of another.
        failed = {key: str(refusal) for key, refusal in refused.items() if refusal.code != "NOT_FOUND"}
        retried = {each.element_instance_key: each.key for each in found if each.key in resolved and not each.job_key}
        scope = {"instance_key": found[0].instance_key} if key is not None else filters
        for again in await engine.query.incidents(**scope) if retried else ():
            if again.key not in chosen and (earlier := retried.get(again.element_instance_key)):
                failed[earlier] = f"incident {earlier} came back at once, as incident {again.key}: {again.message}"
    batches.conclude("resolved", "incident", [key for key in resolved if key not in failed], failed, as_json)


async def migrate(
    key: Annotated[int | None, typer.Argument(metavar="[KEY]", help="An active instance's key.")] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Every active instance of --process and --from-version.")
    ] = False,
    process_id: Annotated[str | None, typer.Option("--process", metavar="ID", help="With --all.")] = None,
    from_version: Annotated[int | None, typer.Option(min=1, metavar="N", help="With --all.")] = None,
    version: Annotated[
        int | None, typer.Option("--version", "--to-version", min=1, metavar="N", help="By default the latest.")
    ] = None,
    to_process: Annotated[str | None, typer.Option(metavar="ID", help="By default the same process.")] = None,
    pairs: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="OLD=NEW", help="Pair two element ids; OLD= pairs with none. May be repeated."),
    ] = None,
    dry_run: options.DryRun = False,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Move running instances to another version."""
    if (key is not None) == every or (process_id is not None) != every or (from_version is not None) != every:
        raise WrongUsage("give either an instance's KEY, or --all --process ID --from-version N")
    mapping = [_pair(each) for each in pairs or ()]

    async def migrate_one(key: int) -> MigrationPlan:
        return await engine.migrate(key, version=version, process_id=to_process, mapping=mapping, dry_run=dry_run)

    async with opened(db) as engine:
        if key is None:
            found = await engine.query.instances(process_id=process_id, version=from_version, state="ACTIVE")
            if not found and not await engine.query.instances(process_id=process_id, limit=1):
                raise Failure(f"no instance of a process {process_id!r} is stored")
        keys = [each.key for each in found] if key is None else [key]
        plans, refused = await batches.for_each(keys, migrate_one, "Checking" if dry_run else "Migrating")
    if as_json:
        terminal.print_json({"dry_run": dry_run, "migrated": list(plans.values()), "failed": batches.as_json(refused)})
    elif plans:
        _print_plans(list(plans.values()), dry_run)
    elif not refused:
        terminal.note(f"No instance of {process_id} is active on version {from_version}.")
    batches.fail_with(refused)


async def _incidents_named(engine: Engine, key: int) -> list[views.Incident]:
    found = [each for each in await engine.query.incidents(after=key - 1, limit=1) if each.key == key]
    if not (found := found or await engine.query.incidents(instance_key=key)):
        raise Rejected("NOT_FOUND", f"{key} is not the key of an open incident, nor of an instance that has one")
    return found


def _print_choice(found: list[views.Incident], as_json: bool) -> None:
    if as_json:
        terminal.print_json({"dry_run": True, "resolved": [each.key for each in found], "failed": []})
        return
    terminal.result(f"Would resolve {phrases.count(len(found), 'incident')}.")
    kinds = Counter((each.element_id, each.error_type, each.job_type or "") for each in found)
    if kinds:
        rows = [[f"{number:,}", *kind] for kind, number in kinds.most_common()]
        terminal.table(("incidents", "element", "error type", "job type"), rows)


def _pair(given: str) -> tuple[str, str | None]:
    source, equals, target = given.partition("=")
    if not (source and equals):
        raise WrongUsage(f"--map takes two element ids as OLD=NEW, not {given!r}")
    return source, target or None


def _print_plans(plans: list[MigrationPlan], dry_run: bool) -> None:
    first = plans[0]
    what = phrases.count(len(plans), "instance") if plans[1:] else f"instance {first.instance_key}"
    target = "" if first.process_id == first.from_process_id else f" of {first.process_id}"
    move = f"{what} from version {first.from_version} of {first.from_process_id} to version {first.version}{target}."
    terminal.result(f"Would migrate {move}" if dry_run else terminal.line(("✓ ", "green"), f"Migrated {move}"))
    changes: Counter[str] = Counter()
    for plan in plans:
        renamed = [f"{source} → {target}" for source, target in plan.pairs.items() if source != target]
        waits = [*(f"closes {_wait(each)}" for each in plan.closed), *(f"opens {_wait(each)}" for each in plan.opened)]
        changes.update(list(dict.fromkeys([*renamed, *waits])))
    for change, number in changes.items():
        terminal.result(f"  {change}", (f"  in {phrases.count(number, 'instance')}" if plans[1:] else "", "dim"))


def _wait(wait: PlannedWait) -> str:
    return f"the {wait.kind.lower()} {f'{phrases.value(wait.name)} ' if wait.name else ''}at {wait.element_id}"
