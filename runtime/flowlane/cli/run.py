"""`flowlane run`."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any

import typer

from flowlane import AdHocResult, Engine, IncidentError, InstanceTerminated, Rejected, views
from flowlane.cli import inputs, options, terminal
from flowlane.cli.connectors import load_connectors
from flowlane.cli.narration import Narrator
from flowlane.cli.outcome import Failure, WrongUsage, logs_shown
from flowlane.cli.session import make_engine, until_stopped
from flowlane.cli.triggers import triggered_instance
from flowlane.cli.why import print_report

_QUIET_SECONDS = 0.05  # a wait that is over sooner is not worth telling
_MOST_IDLE_LAPS = 50
_SIGNS_OF_PROGRESS = ("VARIABLE.UPDATED", "TIMER.FIRED", "MESSAGE.RECEIVED", "SIGNAL.RECEIVED")


async def run(
    files: options.Files,
    workers: options.WorkerNames = None,
    connectors: options.Connectors = None,
    connector_hosts: options.ConnectorHosts = None,
    assignments: options.Assignments = None,
    variables_file: options.VariablesFile = None,
    auto_complete: Annotated[
        bool, typer.Option("--auto-complete", help="Complete user tasks, and jobs that have no handler.")
    ] = False,
    process_id: Annotated[
        str | None, typer.Option("--process", metavar="ID", help="Which to start; by default the first file's.")
    ] = None,
    business_id: Annotated[
        str | None, typer.Option(metavar="ID", help="Name the instance. Running it again then resumes it.")
    ] = None,
    timeout: Annotated[str | None, typer.Option(metavar="DURATION", help="Give up waiting after so long.")] = None,
    timezone: options.Timezone = None,
    quiet: options.Quiet = False,
    db: options.Database = options.DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Deploy, start, show each step, and print the final variables."""
    variables = inputs.variables(assignments, variables_file)
    patience = None if timeout is None else inputs.duration(timeout, "--timeout")
    inputs.existing(files)
    turned_on = load_connectors(connectors, connector_hosts)
    with terminal.results_kept_apart(), logs_shown(logging.ERROR):
        async with make_engine(db, workers, connectors=turned_on, create=True) as engine:
            began, deployment = engine.now(), await engine.deploy(*files, timezone=timezone)
            process = _process_to_start(deployment, files[0], process_id)
            try:
                started = await engine.start(process, variables, business_id=business_id)
            except Rejected as refusal:
                if refusal.code != "INVALID_STATE":
                    raise
                if variables or business_id:
                    raise WrongUsage(
                        f"{refusal}. Its trigger brings the variables, so leave out --var, --vars and --business-id"
                    ) from None
                key = await triggered_instance(engine, process, db, began, patience)
                patience = patience and max(patience - (engine.now() - began), timedelta(0))
            else:
                key = started.key
                if not started.created:
                    terminal.note(f"Instance {key} has this business id already, so this follows that one.")
            following = _Following(engine, key, db, auto_complete, quiet)
            if not await until_stopped(following.to_the_end(patience)):
                raise following.left_running("stopped")
            terminal.print_json(following.variables, one_line=as_json)


def _process_to_start(deployment: views.Deployment, first_file: str, wanted: str | None) -> str:
    if wanted is not None:
        return wanted
    if not deployment.processes:
        raise Failure("these files hold no process, so there is nothing to start. They are deployed")
    candidates = [each for each in deployment.processes if each.resource_name == Path(first_file).name]
    if len(candidates := candidates or deployment.processes) > 1:
        raise WrongUsage(f"say with --process which to start: {', '.join(each.process_id for each in candidates)}")
    return candidates[0].process_id


class _Following:
    def __init__(self, engine: Engine, key: int, database: str, auto_complete: bool, quiet: bool) -> None:
        self.variables: dict[str, Any] = {}
        self._engine = engine
        self._key = key
        self._database = database
        self._auto_complete = auto_complete
        self._narrator = Narrator(engine, key, database, (lambda *_: None) if quiet else terminal.note)
        self._position = 0
        self._with_work: set[int] = set()  # instances in which there may be something to complete
        self._laps: Counter[tuple[int, str]] = Counter()  # of each flow in each scope, since anything changed

    async def to_the_end(self, patience: timedelta | None) -> None:
        """Sets `variables`, or raises."""
        engine = self._engine
        self._position = (await engine.query.history(self._key, limit=1))[0].position - 1
        outcome = asyncio.ensure_future(engine.result(self._key, timeout=patience))
        try:
            while not outcome.done():
                had_events = await self._catch_up()
                if not await self._complete_what_waits():
                    if not had_events:
                        self._narrator.tell_waits()
                    await asyncio.wait([outcome], timeout=_QUIET_SECONDS)
            await self._catch_up()
            self.variables = outcome.result()
        except TimeoutError:
            self._narrator.tell_waits()
            raise self.left_running("the time is up") from None
        except IncidentError as error:
            terminal.note()
            print_report(await engine.why(self._key), self._database, terminal.note)
            terminal.note()
            raise self.left_running(f"incident {error.incident.key} needs resolving") from None
        except InstanceTerminated:
            raise Failure(f"instance {self._key} was cancelled") from None
        finally:
            if not outcome.cancel() and not outcome.cancelled():
                outcome.exception()

    def left_running(self, reason: str) -> Failure:
        if self._database == ":memory:":
            return Failure(f"{reason}. Instance {self._key} has not ended, and is gone with its database")
        return Failure(f"{reason}. Instance {self._key} is kept, and goes on under `flowlane work`")

    async def _catch_up(self) -> bool:
        """Reads the events of all instances, since only that gives those of a caller and its callees in order."""
        had_events = False
        began = self._engine.now()
        async for event in self._engine.events(after=self._position, follow=False):
            self._position = event.position
            if event.instance_key in self._narrator.instance_keys:
                had_events = True
                await self._narrator.tell(event)
                self._note(event)
            if event.time > began:  # on a busy database it would never catch up
                break
        return had_events

    def _note(self, event: views.Event) -> None:
        if event.type in _SIGNS_OF_PROGRESS:
            self._laps.clear()
        elif event.type == "FLOW.TAKEN":
            self._laps[event.key, event.data["flow_id"]] += 1
        elif event.type.startswith(("JOB.", "USER_TASK.")):
            self._with_work.add(event.instance_key)

    async def _complete_what_waits(self) -> bool:
        if not self._auto_complete:
            return False
        engine, keys, self._with_work = self._engine, self._with_work, set()
        waiting: list[views.OpenJob | views.UserTask] = []
        for key in keys:
            jobs, tasks = await engine.query.jobs(instance_key=key), await engine.query.user_tasks(instance_key=key)
            waiting += [job for job in jobs if job.type not in engine.job_types and job.state == "WAITING"]
            waiting += [task for task in tasks if task.state == "CREATED"]
        if waiting and max(self._laps.values(), default=0) > _MOST_IDLE_LAPS:
            raise self.left_running(
                f"it has gone round through {waiting[0].element_id} {_MOST_IDLE_LAPS} times with no variable changing, "
                "so --auto-complete cannot end it. Give the variable that ends the loop with --var"
            )
        await asyncio.gather(*map(self._complete, waiting))
        return bool(waiting)

    async def _complete(self, wait: views.OpenJob | views.UserTask) -> None:
        with suppress(Rejected):  # it has been completed or cancelled meanwhile
            if isinstance(wait, views.UserTask):
                await self._engine.complete_user_task(wait.key)
            else:
                is_ad_hoc = wait.kind == "AD_HOC_SUB_PROCESS"
                await self._engine.complete_job(wait.key, AdHocResult(complete=True) if is_ad_hoc else None)
            self._narrator.auto_completed.add(wait.key)
