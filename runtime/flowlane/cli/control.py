"""The commands that hold work back, and let it go again."""

from datetime import timedelta
from typing import Annotated

import typer

from flowlane import Throttle
from flowlane.cli import batches, inputs, options, phrases, terminal
from flowlane.cli.options import DEFAULT_DATABASE
from flowlane.cli.outcome import WrongUsage
from flowlane.cli.session import opened

Keys = Annotated[list[int], typer.Argument(metavar="KEY...", help="The keys of active instances.")]


async def throttle(
    job_type: Annotated[str | None, typer.Argument(metavar="[TYPE]", help="Without it, all are listed.")] = None,
    rate: Annotated[int | None, typer.Option(min=1, metavar="N", help="At most so many activations in --per.")] = None,
    per: Annotated[str | None, typer.Option(metavar="DURATION", help="The rate's window; by default 1s.")] = None,
    concurrency: Annotated[int | None, typer.Option(min=1, metavar="N", help="At most so many at once.")] = None,
    lift: Annotated[bool, typer.Option("--lift", help="Remove the rate and the concurrency.")] = False,
    pause: Annotated[bool, typer.Option("--pause", help="Hold all its jobs.")] = False,
    resume: Annotated[bool, typer.Option("--resume", help="End a pause.")] = False,
    db: options.Database = DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Limit or pause a job type over all workers, or list the limits."""
    sets_limits = (rate, per, concurrency) != (None, None, None)
    if (sets_limits and lift) or (pause and resume):
        raise WrongUsage("give limits or --lift, and --pause or --resume, but not both of either")
    if job_type is None and (sets_limits or lift or pause or resume):
        raise WrongUsage("name the job type, as in `flowlane throttle check-credit --rate 5`")
    if per is not None and rate is None:
        raise WrongUsage("--per is the window of a rate, so it needs --rate")
    window = inputs.duration(per or "1s", "--per")
    async with opened(db) as engine:
        if job_type is not None:
            if sets_limits or lift:
                await engine.throttle(job_type, rate=rate, per=window, concurrency=concurrency)
            if pause or resume:
                await (engine.pause_jobs if pause else engine.resume_jobs)(job_type)
        found = [each for each in await engine.query.throttles() if job_type in (None, each.job_type)]
    if as_json:
        terminal.print_json(found)
    elif found:
        terminal.table(("job type", "rate", "concurrency", "leased", "state"), map(_row, found))
    else:
        terminal.note(
            "No job type is throttled or paused." if job_type is None else "It is neither throttled nor paused."
        )


async def suspend(keys: Keys, db: options.Database = DEFAULT_DATABASE, as_json: options.AsJson = False) -> None:
    """Stop instances until they are resumed. What they wait for is still accepted."""
    async with opened(db) as engine:
        suspended, refused = await batches.for_each(list(dict.fromkeys(keys)), engine.suspend, "Suspending")
    batches.conclude("suspended", "instance", list(suspended), refused, as_json)


async def resume(keys: Keys, db: options.Database = DEFAULT_DATABASE, as_json: options.AsJson = False) -> None:
    """Let suspended instances go on."""
    async with opened(db) as engine:
        resumed, refused = await batches.for_each(list(dict.fromkeys(keys)), engine.resume, "Resuming")
    batches.conclude("resumed", "instance", list(resumed), refused, as_json)


def _row(each: Throttle) -> tuple[str, ...]:
    rate = "" if each.rate is None else f"{each.rate} in {phrases.span(timedelta(seconds=each.per))}"
    state = "paused" if each.paused else f"held until {phrases.moment(each.held_until)}" if each.held_until else ""
    return each.job_type, rate, str(each.concurrency or ""), str(each.leased), state
