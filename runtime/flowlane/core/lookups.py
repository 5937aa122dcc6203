"""The questions that the core asks the database. Each is answered once in a round, from committed rows.

The core lays the round's own changes over the answers.
"""

from typing import Any, NamedTuple

from msgspec import Struct


class Lookup(Struct, frozen=True, gc=False):
    pass


class RootState(Lookup, frozen=True):
    """Loads the root into the cache, unless it has ended."""

    root_key: int


class CompiledResource(Lookup, frozen=True):
    """Compiles the resource into the catalog."""

    resource_key: int


class OwnerOf(Lookup, frozen=True):
    """Gives at most one row: the root key of the live element, job, user task or incident with this key."""

    key: int


class OpenSubscriptions(Lookup, frozen=True):
    """Gives `Waiter`s, oldest first, up to `depth` for each process."""

    kind: str
    name: str
    correlation_key: str
    depth: int


class BufferedMessages(Lookup, frozen=True):
    """Gives the first `depth` usable `Message`s that the process has not received."""

    name: str
    correlation_key: str
    process_id: str
    depth: int


class BufferedId(Lookup, frozen=True):
    """Gives a row if a usable message has this name, key and id."""

    name: str
    correlation_key: str
    message_id: str


class StartKeyHolder(Lookup, frozen=True):
    """Gives a row if an instance of the process holds this correlation key."""

    process_id: str
    correlation_key: str


class BusinessId(Lookup, frozen=True):
    """Gives at most one row: the key and the definition key of the instance with this business id."""

    process_id: str
    business_id: str


class AvailableJobs(Lookup, frozen=True):
    """Gives `Due`s: the oldest `depth` jobs that can be handed out, and then the next that will become so."""

    type: str
    depth: int


class Waiter(NamedTuple):
    key: int
    root_key: int
    process_id: str


class Due(NamedTuple):
    key: int
    root_key: int
    at: int


class Message(Struct, eq=False):
    key: int
    name: str
    correlation_key: str
    variables: dict[str, Any]
    message_id: str | None = None
    published_at: int = 0
    expires_at: int = 0
