"""The commands that list what the database holds."""

from typing import Annotated

import typer

from flowlane import Stats, views
from flowlane.cli import options, phrases, terminal
from flowlane.cli.options import DEFAULT_DATABASE
from flowlane.cli.outcome import WrongUsage
from flowlane.cli.session import opened, until_stopped

_STATES: dict[str, views.State] = {"active": "ACTIVE", "completed": "COMPLETED", "terminated": "TERMINATED"}


async def instances(
    process_id: options.ProcessId = None,
    version: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only those of this version.")] = None,
    state: Annotated[
        str | None, typer.Option("--state", metavar="STATE", help="active, completed or terminated.")
    ] = None,
    business_id: options.BusinessId = None,
    limit: options.Limit = None,
    after: options.After = None,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """List instances, oldest first."""
    if state is not None and state.lower() not in _STATES:
        raise WrongUsage(f"--state takes active, completed or terminated, not {state!r}")
    async with opened(db) as engine:
        found = await engine.query.instances(
            process_id=process_id,
            version=version,
            state=_STATES[state.lower()] if state else None,
            business_id=business_id,
            limit=limit,
            after=after,
        )
    if as_json:
        terminal.print_json(found)
        return
    if not found:
        terminal.note("No instances.")
        return
    terminal.table(
        ("key", "process", "version", "state", "business id", "started", "ended", "called by"), map(_instance, found)
    )


async def incidents(
    instance_key: Annotated[
        int | None, typer.Option("--instance", metavar="KEY", help="Only those of this instance.")
    ] = None,
    process_id: options.ProcessId = None,
    job_type: options.JobType = None,
    error_type: options.ErrorType = None,
    limit: options.Limit = None,
    after: options.After = None,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """List open incidents, oldest first."""
    async with opened(db) as engine:
        found = await engine.query.incidents(
            instance_key=instance_key,
            process_id=process_id,
            job_type=job_type,
            error_type=error_type and error_type.upper(),
            limit=limit,
            after=after,
        )
    if as_json:
        terminal.print_json(found)
        return
    if not found:
        terminal.note("No open incidents.")
        return
    headings = ("key", "instance", "element", "error type", "job type", "since", "message")
    terminal.table(headings, map(_incident, found), ends_in_prose=True)


async def events(
    key: Annotated[int | None, typer.Argument(metavar="[KEY]", help="An instance's key; by default all.")] = None,
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Go on with new events as they happen.")] = False,
    after: Annotated[
        int | None, typer.Option(min=0, metavar="POSITION", help="Begin after this one. Following all begins now.")
    ] = None,
    types: Annotated[
        list[str] | None, typer.Option("--type", metavar="TYPE", help="Such as JOB or JOB.FAILED. May be repeated.")
    ] = None,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Print history, one event a line."""
    wanted = tuple(f"{each.upper().rstrip('.')}." for each in types or ()) or ("",)

    async def print_all() -> None:
        async for event in engine.events(key, after=after, follow=follow):
            if f"{event.type}.".startswith(wanted):
                _print_event(event, as_json)

    async with opened(db) as engine:
        if follow and key is None and after is None:
            after = (await engine.query.stats()).last_position
        await (until_stopped(print_all()) if follow else print_all())


async def stats(db: options.Database = DEFAULT_DATABASE, as_json: options.AsJson = False) -> None:
    """Count what is under way, and say how far behind the work is."""
    async with opened(db) as engine:
        figures = await engine.query.stats()
    if as_json:
        terminal.print_json(figures)
        return
    for label, text in _figures(figures).items():
        terminal.result((f"{label:<19}", "dim"), text)
    if figures.jobs:
        terminal.result()
        rows = [
            [
                each.type,
                *(
                    f"{number:,}"
                    for number in (each.waiting, each.activated, each.backing_off, each.stopped, each.suspended)
                ),
                phrases.span(each.oldest_waiting_age) if each.waiting else "",
            ]
            for each in figures.jobs
        ]
        terminal.table(
            ("job type", "waiting", "activated", "backing off", "stopped", "suspended", "oldest waiting"), rows
        )


def _figures(figures: Stats) -> dict[str, terminal.Part]:
    oldest = f", the oldest for {phrases.span(figures.oldest_waiting_job_age)}" if figures.waiting_jobs else ""
    lag = f", up to {phrases.span(figures.timer_lag)} overdue" if figures.timer_lag else ""
    return {
        "instances": f"{figures.active_instances:,} active, {figures.ended_instances:,} ended",
        "incidents": (f"{figures.open_incidents:,} open", "bold red" if figures.open_incidents else ""),
        "jobs": f"{figures.open_jobs:,} open, {figures.waiting_jobs:,} waiting{oldest}",
        "user tasks": f"{figures.open_user_tasks:,} open",
        "timers": f"{figures.timers:,}{lag}",
        "subscriptions": f"{figures.subscriptions:,}",
        "buffered messages": f"{figures.buffered_messages:,}",
        "database": phrases.size(figures.database_bytes),
    }


def _instance(each: views.Instance) -> list[terminal.Part]:
    identity: list[terminal.Part] = [
        (each.key, "bold"),
        each.process_id,
        each.version,
        phrases.instance_state(each),
        each.business_id or "",
    ]
    return [*identity, phrases.moment(each.started_at), phrases.moment(each.ended_at), each.parent_key or ""]


def _incident(each: views.Incident) -> list[terminal.Part]:
    return [
        (each.key, "bold"),
        each.instance_key,
        each.element_id,
        (each.error_type, "red"),
        each.job_type or "",
        phrases.moment(each.created_at),
        phrases.first_line(each.message),
    ]


def _print_event(event: views.Event, as_json: bool) -> None:
    if as_json:
        terminal.print_json(event, one_line=True)
        return
    details: list[terminal.Part] = []
    for name, value in event.data.items():
        if value is not None or name == "value":
            details += [(f" {name}=", "dim"), phrases.value(value)]
    style = "red" if event.type in ("INCIDENT.CREATED", "JOB.FAILED") else "cyan"
    when = f"{event.position:>6}  {phrases.moment(event.time)}  "
    terminal.result(
        (when, "dim"), f"{event.instance_key:<6}  ", (f"{event.type:<20}", style), f" {event.key:<6}", *details
    )
