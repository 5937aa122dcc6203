"""An outbox in the database of a SQLAlchemy application."""

from importlib.util import find_spec

if find_spec("sqlalchemy") is None:
    raise ModuleNotFoundError(
        'this outbox needs an extra. In a clone of flowlane, run: pip install ".[sqlalchemy]"', name="sqlalchemy"
    )

from flowlane.contrib.sqlalchemy.asynchronous import AsyncOutbox
from flowlane.contrib.sqlalchemy.synchronous import Outbox

__all__ = ["AsyncOutbox", "Outbox"]
