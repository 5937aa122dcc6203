"""Measures, scrubs and copies a database file while it is in use."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from flowlane.errors import StorageError
from flowlane.store.sqlite.connection import Connection
from flowlane.threads import in_thread

_WAIT_FOR_READERS_SECONDS = 2
_COMPACT_AGAIN_MS = 3_600_000
# After a restore, the keys and positions that the original went on to use must not be given out again: other systems
# have seen them, also in idempotency keys.
_SKIP_AHEAD = f"UPDATE commits SET next_key = next_key + {2**36}, position = position + {2**36}"


async def size_bytes(connection: Connection) -> int:
    [(size,)] = await connection.run("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return int(size)


async def scrub(path: str, lock_seconds: float) -> None:
    """Deleted rows are zeroed in the file, but their old pages stay in the write-ahead log until it is emptied."""
    deadline = time.monotonic() + lock_seconds
    async with _separate_connection(path, lock_seconds) as connection:
        await connection.run("PRAGMA busy_timeout = 200")  # lets it hold off writers while the readers finish
        while (await connection.run("PRAGMA wal_checkpoint(TRUNCATE)"))[0][0]:
            if time.monotonic() > deadline:
                raise StorageError(
                    f"the rows are deleted, but another program is reading {path}, so its write-ahead log still "
                    "holds them. Close that program and repeat the call"
                )
            await asyncio.sleep(0.01)


async def empty_log(writer: Connection) -> bool:
    """Unlike `scrub`, it holds no writer up while other processes' reads end, and soon gives up on them.

    It uses the connection that commits: in SQLite before 3.51.3, another's checkpoint can race with a commit.
    """
    deadline = time.monotonic() + _WAIT_FOR_READERS_SECONDS
    with suppress(StorageError):  # a full disk, say, which is no reason to fail a query
        while time.monotonic() < deadline:
            if not (await writer.run("PRAGMA wal_checkpoint(TRUNCATE)"))[0][0]:
                return True
            await asyncio.sleep(0.02)
    return False


async def plan_compaction(path: str, lock_seconds: float, at: int) -> None:
    async with _separate_connection(path, lock_seconds) as connection:
        earliest = "min(CAST(value AS INTEGER), CAST(excluded.value AS INTEGER))"
        await connection.run(
            f"INSERT INTO meta VALUES ('compact_at', ?) ON CONFLICT DO UPDATE SET value = {earliest}", (at,)
        )


async def compact_if_due(path: str, lock_seconds: float, now: int) -> bool:
    """The plan is renamed first. So one process takes it, it survives a crash, and a new plan is not lost."""
    is_due = "name IN ('compact_at', 'compact_again_at') AND CAST(value AS INTEGER) <= ?"
    async with _separate_connection(path, lock_seconds) as connection:
        if not await connection.run(f"SELECT 1 FROM meta WHERE {is_due}", (now,)):
            return False
        claim = f"UPDATE OR REPLACE meta SET name = 'compact_again_at', value = ? WHERE {is_due} RETURNING 1"
        if not await connection.run(claim, (again_at := now + _COMPACT_AGAIN_MS, now)):
            return False
        await connection.run("VACUUM")
        await connection.run("DELETE FROM meta WHERE name = 'compact_again_at' AND value = ?", (str(again_at),))
    return True


async def compact(path: str, lock_seconds: float) -> None:
    async with _separate_connection(path, lock_seconds) as connection:
        await connection.run("VACUUM")


async def backup(source: Connection, path: str, lock_seconds: float) -> None:
    # Under another name until it is whole, so that a crash cannot leave half a backup that looks like one.
    target = Path(path).absolute()
    partial = target.with_name(f".{target.name}.{os.urandom(16).hex()}.partial")
    try:
        if source.path == ":memory:":
            await source.run("VACUUM INTO ?", (str(partial),))
        else:
            async with _separate_connection(source.path, lock_seconds) as connection:
                await connection.run("VACUUM INTO ?", (str(partial),))
        async with _separate_connection(str(partial), lock_seconds) as copy:
            await copy.run(_SKIP_AHEAD)
        await in_thread(lambda: _put_in_place(partial, target))
    except (OSError, StorageError) as error:
        raise StorageError(f"the backup {path} cannot be written: {error.__cause__ or error}") from error
    finally:
        partial.unlink(missing_ok=True)


def _put_in_place(partial: Path, target: Path) -> None:
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    partial.replace(target)


@asynccontextmanager
async def _separate_connection(path: str, lock_seconds: float) -> AsyncIterator[Connection]:
    connection = Connection(path, lock_seconds)
    await connection.open()
    try:
        yield connection
    finally:
        await connection.close()
