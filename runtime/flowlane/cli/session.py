"""The engine that a command works with, and the signals that stop a long-running one."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import AsyncIterator, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from flowlane import Engine, Workers
from flowlane.cli.handlers import load_workers
from flowlane.cli.outcome import Failure, WrongUsage, logs_shown
from flowlane.database_names import check_database_name


def make_engine(
    database: str,
    workers: Sequence[str] | None = None,
    *,
    connectors: Sequence[Workers] = (),
    create: bool = False,
    relay: bool = False,
    **options: Any,
) -> Engine:
    """An engine that is not open yet, with the handlers and keys of `--workers`.

    The options are those of `Engine`. With `relay`, it takes the outbox of an engine among them too.
    """
    if not database:
        raise WrongUsage("--db is empty. Give a path or a postgresql:// URL")
    database = os.path.expanduser(database)
    check_database_name(database)
    sources = [load_workers(name) for name in workers or ()]
    if not create and "://" not in database and not (os.path.exists(database) and os.path.getsize(database)):
        raise Failure(
            f"there is no database {database}. Name yours with --db or FLOWLANE_DB, or create one with "
            "`flowlane deploy FILE`"
        )
    engines = [source for source in sources if not isinstance(source, Workers)]
    if engines:
        options.setdefault("limits", engines[0].limits)
    if relay and (outboxes := {each.outbox for each in engines if each.outbox is not None}):
        if len(outboxes) > 1:
            raise WrongUsage("--workers names engines with different outboxes. Run one command for each")
        [options["outbox"]] = outboxes
    keys = next((each._keyring.given for each in engines if each._keyring), None)
    if keys is None and (listed := os.environ.get("FLOWLANE_ENCRYPTION_KEYS", "").strip()):
        keys = listed.split(",")
    try:
        engine = Engine(database, **options, encryption_keys=keys)
    except ValueError as error:
        raise Failure(f"FLOWLANE_ENCRYPTION_KEYS: {error}") from None
    for source in (*sources, *connectors):
        try:
            engine.include(source)
        except ValueError as clash:
            raise Failure(str(clash)) from None
    return engine


@asynccontextmanager
async def opened(database: str, workers: Sequence[str] | None = None, *, create: bool = False) -> AsyncIterator[Engine]:
    """For a short-lived command. It runs no workers, since it would leave their jobs half done."""
    with logs_shown(logging.ERROR):
        async with make_engine(database, workers, create=create, relay=True, run_workers=False) as engine:
            yield engine


@contextmanager
def stop_requests() -> Iterator[asyncio.Event]:
    """The event is set by SIGINT or SIGTERM. A second signal ends the process at once, which loses nothing."""
    loop, requested = asyncio.get_running_loop(), asyncio.Event()
    is_main = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM) if is_main else ()

    def request(*_: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(requested.set)

    before = [signal.signal(number, request) for number in numbers]
    try:
        yield requested
    finally:
        # Once asked to stop, the default action stays, for that second signal may come while the engine closes.
        for number, handler in () if requested.is_set() else zip(numbers, before, strict=True):
            signal.signal(number, handler)


async def until_stopped(work: Coroutine[Any, Any, object]) -> bool:
    """False if a signal came before the work ended."""
    with stop_requests() as requested:
        working, waiting = asyncio.ensure_future(work), asyncio.ensure_future(requested.wait())
        try:
            await asyncio.wait([working, waiting], return_when=asyncio.FIRST_COMPLETED)
        finally:
            working.cancel()
            waiting.cancel()
            await asyncio.wait([working, waiting])
    if working.cancelled():
        return False
    working.result()
    return True
