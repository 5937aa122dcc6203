"""The commands that copy and erase."""

import os
from functools import partial
from typing import Annotated

import typer

from flowlane import Rejected
from flowlane.cli import batches, inputs, options, phrases, terminal
from flowlane.cli.options import DEFAULT_DATABASE
from flowlane.cli.outcome import Failure, WrongUsage
from flowlane.cli.session import opened


async def backup(
    path: Annotated[str, typer.Argument(metavar="FILE", help="Where the copy goes.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Copy the database to one file while it is in use."""
    async with opened(db) as engine:
        try:
            await engine.backup(path, overwrite=overwrite)
        except Rejected as refusal:
            if refusal.code == "ALREADY_EXISTS":
                raise Failure(f"{path} exists already. Give another path, or --overwrite") from None
            raise
    size = os.path.getsize(path)
    terminal.done(f"Wrote {path} ({phrases.size(size)}).", {"path": path, "bytes": size}, as_json)


async def prune(
    older_than: Annotated[str, typer.Option(metavar="DURATION", help="Such as 30d; 0 is all that is over.")],
    dry_run: options.DryRun = False,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Erase ended instances, expired messages and old decisions."""
    age = inputs.duration(older_than, "--older-than", needs_unit=True)
    async with opened(db) as engine:
        pruned = await engine.prune(age, dry_run=dry_run)
    what = (
        f"{phrases.count(pruned.instances, 'instance')}, {phrases.count(pruned.messages, 'message')} and "
        f"{phrases.count(pruned.decision_evaluations, 'decision evaluation')}."
    )
    if dry_run and not as_json:
        terminal.result(f"Would prune {what}")
    else:
        terminal.done(f"Pruned {what}", pruned, as_json)


async def delete(
    keys: Annotated[list[int] | None, typer.Argument(metavar="[KEY]...", help="The keys of ended instances.")] = None,
    correlation_key: Annotated[
        str | None, typer.Option("--messages", metavar="KEY", help="Instead, every message with this correlation key.")
    ] = None,
    then_compact: Annotated[
        bool, typer.Option("--compact/--no-compact", help="Rewrite the file, while writers wait, so no trace stays.")
    ] = True,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Erase particular instances or messages, leaving no trace."""
    if bool(keys) == (correlation_key is not None):
        raise WrongUsage("give either the KEYs of ended instances or --messages KEY")
    async with opened(db) as engine:
        if correlation_key is not None:
            count = await engine.delete_messages(correlation_key, compact=then_compact)
            terminal.done(f"Deleted {phrases.count(count, 'message')}.", {"messages": count}, as_json)
            return
        # One at a time, since each ends by emptying the write-ahead log.
        delete_one = partial(engine.delete_instance, compact=False)
        deleted, refused = await batches.for_each(list(dict.fromkeys(keys or ())), delete_one, "Deleting", 1)
        if deleted and then_compact:
            await engine.compact()
    batches.conclude("deleted", "instance", list(deleted), refused, as_json)


async def compact(db: options.Database = DEFAULT_DATABASE, as_json: options.AsJson = False) -> None:
    """Rewrite the file without its free space. Writers wait meanwhile."""
    async with opened(db) as engine:
        before = (await engine.query.stats()).database_bytes
        await engine.compact()
        after = (await engine.query.stats()).database_bytes
    sentence = f"The database had {phrases.size(before)}, and has {phrases.size(after)}."
    terminal.done(sentence, {"bytes_before": before, "bytes": after}, as_json)


async def reencrypt(
    workers: Annotated[
        list[str] | None,
        typer.Option(
            "--workers", metavar="MODULE:NAME", help="An engine whose keys to use, and whose outbox to reseal."
        ),
    ] = None,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Seal with the first of FLOWLANE_ENCRYPTION_KEYS all that is in clear or under another key."""
    async with opened(db, workers) as engine:
        count = await engine.reencrypt()
    terminal.done(f"Sealed {phrases.count(count, 'value')}. No other key is needed now.", {"values": count}, as_json)
