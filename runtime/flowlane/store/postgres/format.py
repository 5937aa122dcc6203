"""Recognises flowlane's schema, creates it, and brings an older one up to date."""

import uuid
from pathlib import Path
from typing import NamedTuple

from flowlane.errors import StorageError
from flowlane.store.postgres import routines
from flowlane.store.postgres.connection import BEGIN, COMMIT, Connection, Statement, StatementFailed

# The script at index n takes a schema from format n to format n + 1. A released script never changes.
MIGRATIONS = [Path(__file__).with_name(name) for name in ("schema.sql", "format_2.sql")]

_NAME_IS_TAKEN = ("42P07", "42710", "42703")  # by a table, by a type, or by a `flowlane` with other columns
# From the catalog's tables, since its caches may not yet show what was committed while we waited for the lock.
_CONTENTS = b"""
    SELECT EXISTS (SELECT FROM pg_class WHERE relnamespace = n.oid AND relname = 'flowlane'),
        EXISTS (SELECT FROM pg_proc WHERE pronamespace = n.oid AND proname = $2)
    FROM pg_namespace n WHERE nspname = $1
"""


class _Found(NamedTuple):
    has_schema: bool
    has_routines: bool = False
    format: int = 0
    database_id: str = ""


async def prepare(connection: Connection, settings: Statement, lock_out_writers: Statement) -> str:
    """Gives the database's id. A schema that is refused has not been written to."""
    try:
        found = await _inspect(connection)
        if found.format == len(MIGRATIONS) and found.has_routines:
            return found.database_id
        await connection.run(BEGIN, settings, lock_out_writers)
        # Another node may have done it while this one waited for the lock.
        return await _migrate(connection, await _inspect(connection))
    except StatementFailed as error:
        address = connection.address
        if error.state not in _NAME_IS_TAKEN:
            raise StorageError(f"the schema {address.schema!r} of {address.label} cannot be set up: {error}") from error
        raise StorageError(
            f"the schema {address.schema!r} of {address.label} belongs to another application: {error}. "
            "Give flowlane one of its own, with ?schema=name in the URL; this one was left untouched"
        ) from None


async def _inspect(connection: Connection) -> _Found:
    address = connection.address
    [contents] = await connection.run(
        Statement(_CONTENTS, [address.schema.encode(), f"commit_{routines.VERSION}".encode()])
    )
    if not contents or contents[0] != b"t":
        return _Found(has_schema=bool(contents))
    [(format, database_id)] = await connection.run(
        Statement(f"SELECT format, database_id FROM {address.quoted_schema}.flowlane".encode())
    )
    if int(format) > len(MIGRATIONS):
        raise StorageError(
            f"the schema {address.schema!r} of {address.label} has format {int(format)}, and this flowlane knows "
            f"formats up to {len(MIGRATIONS)}. Upgrade flowlane; the schema was left untouched"
        )
    return _Found(True, contents[1] == b"t", int(format), database_id.decode())


async def _migrate(connection: Connection, found: _Found) -> str:
    database_id = found.database_id or uuid.uuid4().hex
    steps = [] if found.has_schema else [Statement(f"CREATE SCHEMA {connection.address.quoted_schema}".encode())]
    steps += [_script(path.read_text(encoding="utf-8")) for path in MIGRATIONS[found.format :]]
    if not found.has_routines:
        steps.append(_script(routines.SCRIPT))
    if found.format < 2:
        steps.append(Statement(f"UPDATE flowlane SET lineage = {routines.LINEAGE}".encode()))
    identity = [b"%d" % len(MIGRATIONS), database_id.encode()]
    await connection.run(*steps, Statement(b"UPDATE flowlane SET format = $1, database_id = $2", identity), COMMIT)
    return database_id


def _script(sql: str) -> Statement:
    """Many statements as one."""
    return Statement(f"DO $script$ BEGIN {sql} END $script$".encode())
