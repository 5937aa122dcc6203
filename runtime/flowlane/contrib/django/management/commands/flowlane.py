"""`manage.py flowlane`: the whole command line, on the project's database and with its handlers."""

import argparse
import os
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any
from unittest.mock import patch

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connections

from flowlane.cli import main
from flowlane.cli.app import with_defaults
from flowlane.contrib.django.discovery import process_folders
from flowlane.contrib.django.site import engine, options


class Command(BaseCommand):
    help = "Runs a flowlane command, such as deploy, work or why, on this project's database and with its handlers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("args", nargs=argparse.REMAINDER)

    def run_from_argv(self, argv: list[str]) -> None:
        """The arguments are flowlane's, apart from the two that Django has acted on already."""
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        parser.add_argument("--settings")
        parser.add_argument("--pythonpath")
        try:
            _run(parser.parse_known_args(argv[2:])[1])
        finally:
            connections.close_all()

    def handle(self, *arguments: str, **_: Any) -> None:
        """For `call_command`."""
        if engine._stand_in is not None:
            raise CommandError("a command would open the real database, which a test has overridden. Call the engine")
        try:
            with redirect_stdout(self.stdout._out), redirect_stderr(self.stderr._out):
                _run(arguments)
        except SystemExit as exit:
            if exit.code:
                raise CommandError(f"flowlane {arguments[0]} has failed", returncode=int(exit.code)) from None


def _run(arguments: Sequence[str]) -> None:
    completed = with_defaults(arguments, "flowlane.contrib.django:engine", lambda: map(str, process_folders()))
    keys = ",".join(map(os.fsdecode, options.encryption_keys or ()))
    with patch.dict(os.environ, FLOWLANE_DB=options.locate_database(), FLOWLANE_ENCRYPTION_KEYS=keys):
        main(completed)
