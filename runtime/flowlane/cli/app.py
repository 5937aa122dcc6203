"""The list of commands."""

from collections.abc import Callable, Iterable, Sequence
from importlib import metadata
from typing import Annotated, Any

import typer

from flowlane.cli import control, inspection, models, repair, sending, terminal, upkeep
from flowlane.cli.init import init
from flowlane.cli.outcome import guarded
from flowlane.cli.run import run
from flowlane.cli.serve import serve
from flowlane.cli.show import show
from flowlane.cli.why import why
from flowlane.cli.work import work

_COMMANDS: dict[str, dict[str, Callable[..., Any]]] = {
    "Run": {
        "init": init,
        "run": run,
        "deploy": sending.deploy,
        "start": sending.start,
        "publish": sending.publish,
        "signal": sending.signal,
        "complete": sending.complete,
        "work": work,
        "serve": serve,
    },
    "Look": {
        "instances": inspection.instances,
        "show": show,
        "why": why,
        "incidents": inspection.incidents,
        "events": inspection.events,
        "stats": inspection.stats,
    },
    "Repair": {
        "set": repair.set_variables,
        "resolve": repair.resolve,
        "cancel": repair.cancel,
        "migrate": repair.migrate,
    },
    "Hold back": {"throttle": control.throttle, "suspend": control.suspend, "resume": control.resume},
    "Keep up": {
        "backup": upkeep.backup,
        "prune": upkeep.prune,
        "delete": upkeep.delete,
        "compact": upkeep.compact,
        "reencrypt": upkeep.reencrypt,
    },
    "Check models": {"lint": models.lint, "feel": models.feel},
}
# An expression may begin with a minus sign.
_SETTINGS = {"feel": {"ignore_unknown_options": True, "help_option_names": ["--help"]}}

app = typer.Typer(
    help="Runs Camunda 8 BPMN files, unchanged and durably.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        terminal.result(f"flowlane {metadata.version('flowlane')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


for _panel, _commands in _COMMANDS.items():
    for _name, _command in _commands.items():
        app.command(_name, rich_help_panel=_panel, context_settings=_SETTINGS.get(_name))(guarded(_command))


def with_defaults(arguments: Sequence[str], workers: str, files: Callable[[], Iterable[str]]) -> list[str]:
    """Adds these workers for a command that takes any, and these files for `deploy` or `lint` without any."""
    name, *rest = arguments or ["--help"]
    root: Any = typer.main.get_command(app)
    if (command := root.commands.get(name)) is None:
        return [name, *rest]
    given = command.make_context(name, list(rest), resilient_parsing=True).params
    if name in ("deploy", "lint") and not given["files"]:
        rest += files()
    return [name, *(["--workers", workers] if "workers" in given else ()), *rest]
