"""Keeps the engine's state in a database.

The SQL in this package runs on every database. A database's own package holds only what differs: connections, the
schema, and how a commit is checked and written (see `interface`).
"""

import os

from flowlane.database_names import check_database_name, postgres_location
from flowlane.errors import StorageError
from flowlane.limits import Limits
from flowlane.store.interface import Store


def create_store(database: str | os.PathLike[str], limits: Limits) -> Store:
    name = os.fspath(database)
    check_database_name(name)
    location = postgres_location(name)
    if location is None:
        from flowlane.store.sqlite import SqliteStore

        return SqliteStore(name, limits)
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise StorageError(
            'PostgreSQL needs an extra. In a clone of flowlane, run: pip install ".[postgres]"'
        ) from None
    from flowlane.store.postgres import PostgresStore
    from flowlane.store.postgres.address import read_address
    from flowlane.store.postgres.server import Server

    return PostgresStore(Server(read_address(location), limits.lock_seconds))
