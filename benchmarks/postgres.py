"""An empty schema on the server that FLOWLANE_TEST_POSTGRES names, and that server at a distance."""

import asyncio
import os
import uuid
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

ROUND_TRIP_SECONDS = 0.02


@contextmanager
def empty_schema() -> Iterator[str]:
    import psycopg

    server, schema = os.environ["FLOWLANE_TEST_POSTGRES"], f"benchmark_{uuid.uuid4().hex}"
    try:
        yield f"{server}{'&' if '?' in server else '?'}schema={schema}"
    finally:
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"DROP SCHEMA IF EXISTS {schema} CASCADE")


@asynccontextmanager
async def delayed(database: str) -> AsyncIterator[str]:
    """The same database, behind a local proxy that delays all that it passes on."""
    from psycopg.conninfo import conninfo_to_dict

    target, loop = conninfo_to_dict(database.rpartition("schema=")[0][:-1]), asyncio.get_running_loop()

    async def pass_on(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while data := await source.read(2**18):
                loop.call_later(ROUND_TRIP_SECONDS / 2, sink.write, data)
        loop.call_later(ROUND_TRIP_SECONDS / 2, sink.close)

    async def serve(from_node: asyncio.StreamReader, to_node: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection(str(target["host"]), target.get("port", 5432))
        await asyncio.gather(pass_on(from_node, to_server), pass_on(from_server, to_node))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as proxy:
        yield f"{database}&host=127.0.0.1&port={proxy.sockets[0].getsockname()[1]}"
        await asyncio.sleep(2 * ROUND_TRIP_SECONDS)  # for the connections to close
