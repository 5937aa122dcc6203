"""`flowlane why`."""

from collections.abc import Callable
from typing import Annotated

import typer

from flowlane import Engine, Report
from flowlane.cli import options, phrases, terminal
from flowlane.cli.outcome import Failure, WrongUsage
from flowlane.cli.session import opened

InstanceKey = Annotated[int | None, typer.Argument(metavar="[KEY]", help="The instance's key.")]


async def why(
    key: InstanceKey = None,
    business_id: options.BusinessId = None,
    process_id: options.ProcessId = None,
    message: Annotated[str | None, typer.Option(metavar="NAME", help="Ask about a message instead.")] = None,
    correlation_key: Annotated[str | None, typer.Option(metavar="KEY", help="That message's key.")] = None,
    db: options.Database = options.DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Say why an instance is not moving, or what became of a message."""
    if [key, business_id, message].count(None) != 2 or (message is None and correlation_key is not None):
        raise WrongUsage("give one of: an instance's KEY, --business-id ID, or --message NAME --correlation-key KEY")
    async with opened(db) as engine:
        if message is not None:
            report = await engine.why_message(message, correlation_key or "")
        else:
            report = await engine.why(await find_instance(engine, key, business_id, process_id))
    if as_json:
        terminal.print_json(report.to_json())
    else:
        print_report(report, db, terminal.result)


async def find_instance(engine: Engine, key: int | None, business_id: str | None, process_id: str | None) -> int:
    if key is not None:
        return key
    found = await engine.query.instances(business_id=business_id, process_id=process_id)
    if not found:
        raise Failure(f"no instance{f' of {process_id}' if process_id else ''} has the business id {business_id!r}")
    if len(found) > 1:
        choice = ", ".join(f"{each.key} of {each.process_id}" for each in found)
        raise Failure(f"several instances have the business id {business_id!r}: {choice}. Give a key, or --process")
    return found[0].key


def print_report(report: Report, database: str, write: Callable[..., None]) -> None:
    for text in report.summary.split("\n"):
        write(terminal.wrapped(text))
    for finding in report.findings:
        style = "red" if finding.code == "INCIDENT" else "cyan" if finding.code.startswith("WAITING") else "yellow"
        place = "" if finding.instance_key is None else f" in instance {finding.instance_key}"
        others = f" (and {finding.count - 1:,} more like it)" if finding.count > 1 else ""
        write()
        write((finding.code, f"bold {style}"), " at ", (finding.element_id, "bold"), (place + others, "dim"))
        write(terminal.wrapped(finding.message, indent="  "))
        for detail in finding.details:
            write("    ", (detail, "bold yellow" if not detail.strip(" ^") else ""))
        if finding.fix:
            write(terminal.wrapped(("Fix: ", "bold"), finding.fix, indent="  "))
        for command in finding.commands:
            write("    ", phrases.on_database(database, command))
