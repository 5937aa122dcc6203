"""Recognises a flowlane database, creates one, and brings an older one up to date."""

import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from flowlane.errors import StorageError
from flowlane.store.sqlite.connection import Connection

APPLICATION_ID = int.from_bytes(b"flow")
# The script at index n takes a database from format n to format n + 1. A released script never changes.
MIGRATIONS = [Path(__file__).with_name(name) for name in ("schema.sql", "format_2.sql")]

_IDENTITY = """
    SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
    FROM pragma_application_id, pragma_user_version
"""
# A gap in the log makes the engines that are open forget all that they have read, and look at the format again.
_ANNOUNCE = (
    "INSERT INTO commits SELECT number + 2, position, next_key, 1, '[]', NULL FROM commits ORDER BY number DESC LIMIT 1"
)


async def prepare(connection: Connection) -> str:
    """Gives the database's id. A file that is refused has not been written to."""
    version = await format_of(connection)
    await connection.run("PRAGMA journal_mode = WAL")
    if version < len(MIGRATIONS):
        await connection.run("BEGIN IMMEDIATE")
        # Another process may have done it while this one waited for the lock.
        version = await format_of(connection)
        try:
            await _migrate(connection, version)
        except sqlite3.Error as error:  # closing the connection rolls it back
            raise StorageError(
                f"{connection.path} cannot be brought from format {version} to {len(MIGRATIONS)}, and is unchanged: "
                f"{error}. Go on with the earlier flowlane, and report this"
            ) from error
        await connection.run("COMMIT")
    [(database_id,)] = await connection.run("SELECT value FROM meta WHERE name = 'database_id'")
    return str(database_id)


async def format_of(connection: Connection) -> int:
    """Raises a `StorageError` unless it is one that we know."""
    [(application_id, version, objects)] = await connection.run(_IDENTITY)
    if application_id != APPLICATION_ID and (application_id or version or objects):
        raise StorageError(
            f"{connection.path} is a database of another application. "
            "Give flowlane a file of its own; this one was left untouched"
        )
    if version > len(MIGRATIONS):
        raise StorageError(
            f"{connection.path} has format {version}, and this flowlane knows formats up to {len(MIGRATIONS)}. "
            "Upgrade flowlane; the file was left untouched"
        )
    return int(version)


async def _migrate(connection: Connection, version: int) -> None:
    for script in MIGRATIONS[version:]:
        # One by one, since `executescript` would commit the transaction first.
        for statement in _statements(script.read_text(encoding="utf-8")):
            await connection.run(statement)
    if 0 < version < len(MIGRATIONS):
        await connection.run(_ANNOUNCE)
    await connection.run("INSERT OR IGNORE INTO meta VALUES ('database_id', ?)", (os.urandom(16).hex(),))
    await connection.run(f"PRAGMA application_id = {APPLICATION_ID}")
    await connection.run(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for part in script.split(";"):
        statement += f"{part};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement.removesuffix(";")  # nothing, a comment, or something broken, which must not pass unnoticed
