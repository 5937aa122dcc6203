"""`flowlane work`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from time import monotonic
from typing import Annotated, Any

import typer

from flowlane import BpmnError, Engine, Job
from flowlane.cli import inputs, options, phrases, terminal
from flowlane.cli.connectors import load_connectors
from flowlane.cli.outcome import logs_shown
from flowlane.cli.serve import needing_the_server
from flowlane.cli.session import make_engine, until_stopped

_MARKS = {"COMPLETED": ("✓ ", "green"), "ERROR_THROWN": ("→ ", "yellow"), "FAILED": ("✗ ", "red")}


async def work(
    workers: options.WorkerNames = None,
    connectors: options.Connectors = None,
    connector_hosts: options.ConnectorHosts = None,
    until_idle: Annotated[bool, typer.Option("--until-idle", help="Stop when nothing is left to do now.")] = False,
    retention: Annotated[
        str | None, typer.Option(metavar="DURATION", help="Meanwhile, prune what has been over for so long.")
    ] = None,
    grace: Annotated[str, typer.Option(metavar="DURATION", help="How long handlers may finish on stopping.")] = "5s",
    metrics_port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Serve /metrics, /health and /ready here; 0 is any.")
    ] = None,
    metrics_host: Annotated[str, typer.Option(help="The address for that. It takes no credentials.")] = "127.0.0.1",
    quiet: options.Quiet = False,
    db: options.Database = options.DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Run handlers, fire timers and relay the outbox until SIGINT or SIGTERM."""
    with terminal.results_kept_apart(), logs_shown(logging.WARNING):
        engine = make_engine(
            db,
            workers,
            connectors=load_connectors(connectors, connector_hosts),
            relay=True,
            middleware=[] if quiet else [partial(_reporting, as_json)],
            retention=None if retention is None else inputs.duration(retention, "--retention", needs_unit=True),
            grace=inputs.duration(grace, "--grace"),
        )
        async with AsyncExitStack() as stack:
            if metrics_port is not None:  # first, so that a port in use stops it before any handler runs
                with needing_the_server():
                    from flowlane.server.runner import serving_probes
                url = await stack.enter_async_context(serving_probes(engine, metrics_host, metrics_port))
            await stack.enter_async_context(engine)
            if metrics_port is not None:
                terminal.note(f"Metrics at {url}/metrics")
            if not await until_stopped(_keep_working(engine, until_idle)):
                terminal.note("Stopping. Handlers may finish; a second signal ends them at once.")


async def _keep_working(engine: Engine, until_idle: bool) -> None:
    types = ", ".join(sorted(engine.job_types))
    terminal.note(
        f"Working on {types}." if types else "There are no handlers (--workers, --connectors), so only timers fire."
    )
    if until_idle:
        return await engine.settle()
    while True:
        await engine.query.instances(limit=0)  # raises if the engine has died, so that a supervisor restarts us
        await asyncio.sleep(1)


async def _reporting(as_json: bool, job: Job, call_next: Callable[[Job], Awaitable[Any]]) -> Any:
    began = monotonic()
    try:
        result = await call_next(job)
    except Exception as error:
        outcome = "ERROR_THROWN" if isinstance(error, BpmnError) else "FAILED"
        _report(job, outcome, monotonic() - began, error, as_json)
        raise
    _report(job, "COMPLETED", monotonic() - began, None, as_json)
    return result


def _report(job: Job, outcome: str, seconds: float, error: Exception | None, as_json: bool) -> None:
    # Like the log, it leaves out the exception's text, which may quote a variable.
    cause = None if error is None else str(error.code) if isinstance(error, BpmnError) else type(error).__name__
    with suppress(OSError):  # a reader that has gone must not fail a job whose work is done
        if as_json:
            identity = {"key": job.key, "type": job.type, "instance_key": job.instance_key, "attempt": job.attempt}
            terminal.print_json(
                {**identity, "outcome": outcome, "error": cause, "seconds": round(seconds, 3)}, one_line=True
            )
        else:
            facts = f"  job {job.key} of instance {job.instance_key}, {phrases.span(timedelta(seconds=seconds))}"
            when = phrases.time_of_day(datetime.now(UTC))
            terminal.note(when, _MARKS[outcome], job.type, f": {cause}" if cause else "", (facts, "dim"))
