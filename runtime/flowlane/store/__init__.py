"""Keeps the engine's state in a database.

The SQL in this package runs on every database. A database's own package holds only what differs: connections, the
schema, and how a commit is checked and written (see `interface`).
"""

import os

from flowlane.limits import Limits
from flowlane.store.interface import Store


def create_store(database: str | os.PathLike[str], limits: Limits) -> Store:
    from flowlane.store.sqlite import SqliteStore

    return SqliteStore(os.fspath(database), limits)
