"""How a command ends: with status 0 when it is done, 1 when it was refused or failed, and 2 for wrong usage."""

import asyncio
import inspect
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any

import typer

from flowlane import FlowlaneError
from flowlane.cli import terminal
from flowlane.feel import FeelError


class Failure(Exception):
    """Ends the command with this message and status 1."""

    status = 1


class WrongUsage(Failure):
    status = 2


def guarded(command: Callable[..., Any]) -> Callable[..., None]:
    """Runs a command, plain or async, so that what its user did wrong is a message and never a traceback."""

    @wraps(command)
    def run(*arguments: Any, **options: Any) -> None:
        try:
            if inspect.iscoroutine(outcome := command(*arguments, **options)):
                asyncio.run(outcome)
        except (KeyboardInterrupt, asyncio.CancelledError):
            terminal.note("Interrupted.")
            raise typer.Exit(1) from None
        except BrokenPipeError:
            # Or Python would complain of the same pipe as it flushes on exit.
            with suppress(OSError, ValueError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(1) from None
        except (Failure, FlowlaneError, FeelError, OSError) as error:
            terminal.complain(error)
            raise typer.Exit(error.status if isinstance(error, Failure) else 1) from None

    return run


@contextmanager
def logs_shown(level: int) -> Iterator[None]:
    """Prints the engine's log from this level up, as text."""
    logger, handler = logging.getLogger("flowlane"), _LogPrinter(level)
    before = logger.level, logger.propagate
    logger.addHandler(handler)
    logger.setLevel(level)
    logger.propagate = False
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(before[0])
        logger.propagate = before[1]


class _LogPrinter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            terminal.complain(self.format(record), kind=record.levelname.lower())
