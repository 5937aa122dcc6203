"""`flowlane init`."""

import os
import shlex
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from flowlane.cli import options, terminal
from flowlane.cli.outcome import Failure

_TEMPLATE_SUFFIX = ".in"  # so that no tool takes the templates for modules of flowlane's


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="It is created if need be.")],
    as_json: options.AsJson = False,
) -> None:
    """Write a first project: a model, its handlers, a program and a test."""
    folder = folder.expanduser()
    templates = sorted(files("flowlane.cli").joinpath("first_project").iterdir(), key=lambda each: each.name)
    contents = {folder / each.name.removesuffix(_TEMPLATE_SUFFIX): each.read_bytes() for each in templates}
    if os.path.lexists(folder) and not folder.is_dir():
        raise Failure(f"{folder} is not a folder. Name a folder, or one that does not exist yet")
    if taken := [path.name for path in contents if os.path.lexists(path)]:
        raise Failure(f"{folder} has {', '.join(taken)} already, so nothing was written. Name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        with path.open("xb") as file:
            file.write(content)
    if as_json:
        terminal.print_json({"files": list(map(str, contents))})
        return
    for path in contents:
        terminal.result(str(path))
    change = "" if folder.samefile(".") else f"cd {shlex.quote(os.path.join('.', folder))} && "
    terminal.note(f"Run it with `{change}python main.py`, and its test with `pytest`.")
