"""One call for each of many things, so many at a time that they share commits, under a progress bar."""

import asyncio
import re
import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import nullcontext
from typing import TypeVar

import typer

from flowlane import Rejected
from flowlane.cli import phrases, terminal

T = TypeVar("T")

_MOST_REASONS = 10


async def for_each(
    keys: Sequence[int], call: Callable[[int], Awaitable[T]], activity: str, at_once: int = 128
) -> tuple[dict[int, T], dict[int, Rejected]]:
    """Gives the results and the refusals by key. A refusal stops none of the others."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    results: dict[int, T] = {}
    refusals: dict[int, Rejected] = {}
    console = terminal.console_of(sys.stderr)
    columns = (activity, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    is_hidden = len(keys) <= 1 or not console.is_terminal
    bar = Progress(*columns, console=console, redirect_stdout=False, redirect_stderr=False)
    with nullcontext() if is_hidden else bar:
        task = bar.add_task(activity, total=len(keys))
        for start in range(0, len(keys), at_once):
            batch = keys[start : start + at_once]
            for key, outcome in zip(
                batch, await asyncio.gather(*map(call, batch), return_exceptions=True), strict=True
            ):
                if isinstance(outcome, Rejected):
                    refusals[key] = outcome
                elif isinstance(outcome, BaseException):
                    raise outcome
                else:
                    results[key] = outcome
            bar.advance(task, len(batch))
    return results, refusals


def conclude(verb: str, noun: str, keys: list[int], failed: Mapping[int, object], in_json: bool) -> None:
    what = f"{noun} {keys[0]}" if len(keys) == 1 else phrases.count(len(keys), noun)
    if keys or in_json or not failed:
        terminal.done(f"{verb.capitalize()} {what}.", {verb: keys, "failed": as_json(failed)}, in_json)
    fail_with(failed)


def fail_with(reasons: Mapping[int, object]) -> None:
    """Ends the command with status 1, if there are any. Reasons that differ only in their numbers are told once."""
    alike = defaultdict(list)
    for key, reason in reasons.items():
        alike[re.sub(r"\b[0-9]+\b", "", str(reason))].append(key)
    groups = list(alike.values())
    for first, *others in groups[:_MOST_REASONS]:
        terminal.complain(reasons[first])
        if others:
            named = ", ".join(map(str, others[:5])) + (", …" if others[5:] else "")
            terminal.note(f"  The same goes for {len(others):,} more: {named}")
    if untold := sum(map(len, groups[_MOST_REASONS:])):
        terminal.note(f"There are {untold:,} more; --json lists them all.")
    if reasons:
        raise typer.Exit(1)


def as_json(reasons: Mapping[int, object]) -> list[dict[str, object]]:
    return [{"key": key, "message": str(reason)} for key, reason in reasons.items()]
