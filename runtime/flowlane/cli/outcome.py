"""How a command ends: with status 0 when it is done, 1 when it was refused or failed, and 2 for wrong usage."""

import asyncio
import inspect
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial, wraps
from typing import Any

import typer

from flowlane import FlowlaneError
from flowlane.cli import terminal
from flowlane.feel import FeelError
from flowlane.loops import new_event_loop

_DEPLOYMENTS = "flowlane.deployments"  # its warnings are the answer to a command, so they are always shown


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
                new_loop = partial(new_event_loop, options.get("db") or "", for_a_server=command.__name__ == "serve")
                with asyncio.Runner(loop_factory=new_loop) as runner:
                    runner.run(outcome)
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
    """Prints the engine's log from this level up, as text. The application's log handlers still get theirs."""
    logger, handler = logging.getLogger("flowlane"), _LogPrinter(min(level, logging.WARNING))
    handler.addFilter(lambda record: record.levelno >= level or record.name == _DEPLOYMENTS)
    if level >= logging.ERROR:  # a short command tells of incidents itself
        handler.addFilter(lambda record: not hasattr(record, "incident_key"))
    before = logger.level
    logger.addHandler(handler)
    if level < logging.WARNING:
        logger.setLevel(min(level, logger.getEffectiveLevel()))
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(before)


class _LogPrinter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            if not _is_printed_by_the_application(record):
                terminal.complain(self.format(record), kind=record.levelname.lower())


def _is_printed_by_the_application(record: logging.LogRecord) -> bool:
    """As it is after `logging.basicConfig()`."""
    return logging.getLogger("flowlane").propagate and any(
        type(handler) is logging.StreamHandler and handler.stream is sys.stderr and record.levelno >= handler.level
        for handler in logging.getLogger().handlers
    )
