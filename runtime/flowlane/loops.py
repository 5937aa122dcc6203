"""Makes the event loops that flowlane runs by itself: that of a `BlockingEngine`, and that of a command."""

import asyncio
import platform
from importlib.util import find_spec

from flowlane.database_names import postgres_location


def new_event_loop(database: str, *, for_a_server: bool = False) -> asyncio.AbstractEventLoop:
    if for_a_server and find_spec("uvloop"):  # it comes with the server, except on Windows
        import uvloop

        return uvloop.new_event_loop()
    # Windows' default loop cannot watch libpq's socket. SQLite keeps it, since the other cannot run subprocesses.
    if postgres_location(database) is not None and platform.system() == "Windows":
        return asyncio.SelectorEventLoop()
    return asyncio.new_event_loop()
