"""The list of commands."""

from collections.abc import Callable
from importlib import metadata
from typing import Annotated, Any

import typer

from flowlane.cli import terminal
from flowlane.cli.outcome import guarded
from flowlane.cli.serve import serve

_COMMANDS: dict[str, dict[str, Callable[..., Any]]] = {"Run": {"serve": serve}}

app = typer.Typer(
    help="Runs Camunda 8 BPMN files, unchanged and durably.",
    add_completion=False,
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
        app.command(_name, rich_help_panel=_panel)(guarded(_command))
