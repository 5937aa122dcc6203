"""All that a query needs from an engine."""

from collections.abc import Callable
from typing import NamedTuple

from flowlane.limits import Limits
from flowlane.store.interface import Store


class Database(NamedTuple):
    """The store of an open engine, with that engine's clock and limits."""

    store: Store
    now_ms: Callable[[], int]
    limits: Limits
    is_encrypted: bool = False
