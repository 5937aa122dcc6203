"""The commands that hand something to the engine: files, a start, a message, a signal or a result."""

from typing import Annotated

import typer

from flowlane import Rejected, views
from flowlane.cli import inputs, options, phrases, terminal
from flowlane.cli.options import DEFAULT_DATABASE
from flowlane.cli.outcome import Failure
from flowlane.cli.session import opened
from flowlane.cli.why import print_report


async def deploy(
    files: options.Files,
    reuse: Annotated[bool, typer.Option("--reuse", help="Change nothing for content that was ever deployed.")] = False,
    timezone: options.Timezone = None,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Deploy files: all of them, or none."""
    inputs.existing(files)
    async with opened(db, create=True) as engine:
        deployment = await engine.deploy(*files, reuse=reuse, timezone=timezone)
    if as_json:
        terminal.print_json(deployment)
        return
    terminal.table(("kind", "id", "version", "key", "file"), _definitions(deployment))
    if not deployment.created:
        terminal.note("Nothing has changed since it was deployed.")


async def start(
    process_id: Annotated[str, typer.Argument(metavar="PROCESS", help="The id of a deployed process.")],
    assignments: options.Assignments = None,
    variables_file: options.VariablesFile = None,
    business_id: options.BusinessId = None,
    version: Annotated[int | None, typer.Option(min=1, metavar="N", help="By default the latest.")] = None,
    start_at: Annotated[
        list[str] | None, typer.Option(metavar="ELEMENT", help="Begin here, not at the start event. May be repeated.")
    ] = None,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Start an instance and print its key."""
    variables = inputs.variables(assignments, variables_file)
    async with opened(db) as engine:
        started = await engine.start(
            process_id, variables, version=version, business_id=business_id, start_at=start_at or ()
        )
        incidents = await engine.query.incidents(instance_key=started.key, limit=1)
    if as_json:
        terminal.print_json(started)
    else:
        terminal.result(started.key)
    if not started.created:
        terminal.note(f"Instance {started.key} has this business id already, so no other was started.")
    for incident in incidents:
        message = f"it has an incident at {incident.element_id}: {phrases.first_line(incident.message, 300)}"
        terminal.complain(message, kind="warning")
        terminal.note("  ", phrases.command(db, "why", started.key))


async def publish(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The message's name.")],
    correlation_key: Annotated[str, typer.Argument(metavar="KEY", help="Its correlation key, if it has one.")] = "",
    assignments: options.Assignments = None,
    variables_file: options.VariablesFile = None,
    ttl: Annotated[str, typer.Option(metavar="DURATION", help="How long it is kept for those that come later.")] = "1h",
    message_id: Annotated[
        str | None, typer.Option("--id", "--message-id", metavar="ID", help="Refuse a repetition while it is kept.")
    ] = None,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Publish a message. If nothing takes it, say why."""
    variables, time_to_live = inputs.variables(assignments, variables_file), inputs.duration(ttl, "--ttl")
    async with opened(db) as engine:
        receipt = await engine.publish_message(
            name, correlation_key, variables, ttl=time_to_live, message_id=message_id
        )
        if as_json:
            terminal.print_json(receipt)
        elif receipt.instance_keys:
            terminal.result(("✓ ", "green"), f"Received by {_instances(receipt.instance_keys)}.")
        elif receipt.buffered_until:
            terminal.result(
                ("… ", "yellow"), f"Nothing took it. It is kept until {phrases.moment(receipt.buffered_until)}."
            )
        else:
            terminal.result(("✗ ", "red"), "Nothing took it, and it has no time to live, so it was dropped.")
        if not receipt.instance_keys:
            terminal.note()
            print_report(await engine.why_message(name, correlation_key), db, terminal.note)


async def signal(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The signal's name.")],
    assignments: options.Assignments = None,
    variables_file: options.VariablesFile = None,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Broadcast a signal to all that wait for it now."""
    variables = inputs.variables(assignments, variables_file)
    async with opened(db) as engine:
        broadcast = await engine.broadcast_signal(name, variables)
    if as_json:
        terminal.print_json(broadcast)
    elif broadcast.instance_keys:
        terminal.result(("✓ ", "green"), f"Received by {_instances(broadcast.instance_keys)}.")
    else:
        terminal.result(("✗ ", "red"), "Nothing waits for it, and signals are not kept.")


async def complete(
    key: Annotated[int, typer.Argument(metavar="KEY", help="The key of a job or a user task.")],
    assignments: options.Assignments = None,
    variables_file: options.VariablesFile = None,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Complete a job or a user task by hand."""
    variables = inputs.variables(assignments, variables_file)
    async with opened(db) as engine:
        for kind, call in (("job", engine.complete_job), ("user task", engine.complete_user_task)):
            try:
                await call(key, variables)
            except Rejected as refusal:
                if refusal.code != "NOT_FOUND":
                    raise
            else:
                terminal.done(f"Completed {kind} {key}.", {"key": key, "kind": kind}, as_json)
                return
    raise Failure(f"no open job and no open user task has the key {key}. `flowlane show` lists those of an instance")


def _definitions(deployment: views.Deployment) -> list[list[terminal.Part]]:
    named: list[tuple[str, str, views.ProcessDefinition | views.DecisionDefinition | views.FormDefinition]] = [
        *(("process", each.process_id, each) for each in deployment.processes),
        *(("decision", each.decision_id, each) for each in deployment.decisions),
        *(("form", each.form_id, each) for each in deployment.forms),
    ]
    return [[kind, (id, "bold"), each.version, each.key, each.resource_name] for kind, id, each in named]


def _instances(keys: list[int]) -> str:
    if len(keys) > 10:
        return phrases.count(len(keys), "instance")
    return f"instance{'s' if keys[1:] else ''} {', '.join(map(str, keys))}"
