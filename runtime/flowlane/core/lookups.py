"""The questions that the core asks the database. Each is answered once in a round, from committed rows.

The core lays the round's own changes over the answers.
"""

from typing import Any, NamedTuple

from msgspec import Struct


class Lookup(Struct, frozen=True, gc=False):
    pass


class RootState(Lookup, frozen=True):
    """Loads the root into the cache or refreshes it there, unless it has ended."""

    root_key: int


class CompiledResource(Lookup, frozen=True):
    """Compiles the resource into the catalog."""

    resource_key: int


class OwnerOf(Lookup, frozen=True):
    """Gives at most one row: the root key of the live element, job, user task or incident with this key."""

    key: int


class OpenSubscriptions(Lookup, frozen=True):
    """Gives `Waiter`s: the subscriptions to a message, oldest first, up to `depth` for each process."""

    name: str
    correlation_key: str
    depth: int


class SignalSubscriptions(Lookup, frozen=True):
    """Gives a `Listener` for each open subscription to the signal, oldest first."""

    name: str


class ActiveInstances(Lookup, frozen=True):
    """Gives the key and the process id of each active instance in the root."""

    root_key: int


class BufferedMessages(Lookup, frozen=True):
    """Gives `Buffered`: the first `depth` unexpired messages that the process has not received."""

    name: str
    correlation_key: str
    process_id: str
    depth: int


class BufferedId(Lookup, frozen=True):
    """Gives a row if an unexpired message has this name, key and id."""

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


class RecordedRequest(Lookup, frozen=True):
    """Gives the time and the refusal of each record of the outbox's request with this id, the latest last."""

    id: str


class DocumentId(Lookup, frozen=True):
    """Gives the key of the unexpired document with this id, if there is one."""

    id: str


class AvailableJobs(Lookup, frozen=True):
    """Gives `Due`s: the first `depth` jobs that can be handed out, and then the next that will become so."""

    type: str
    depth: int
    except_roots: tuple[int, ...] = ()


class RecentActivations(Lookup, frozen=True):
    """Gives a row: the time and the running total of the type's latest activations; and, of the first within the last
    `per_ms`, their time and the total before them. Each is None if there are none.
    """

    type: str
    per_ms: int


class LiveLeases(Lookup, frozen=True):
    """Gives the key of each job of the type whose lease has not ended, and when it will."""

    type: str


class Waiter(NamedTuple):
    key: int
    root_key: int
    process_id: str


class Listener(NamedTuple):
    key: int
    root_key: int
    instance_key: int
    can_react: bool  # as far as its own element shows
    is_at_rest: bool  # whether its root has neither steps nor a signal to take first


class Due(NamedTuple):
    key: int
    root_key: int
    at: int
    priority: int = 0

    def place(self) -> tuple[int, int]:
        return -self.priority, self.key


class Message(Struct, eq=False):
    key: int
    name: str
    correlation_key: str
    variables: dict[str, Any]
    message_id: str | None = None
    published_at: int = 0
    expires_at: int = 0
    trace: str | None = None  # the publisher's


class Buffered(NamedTuple):
    messages: list[Message]
    skip_to: int | None  # if the look-up had to pass over many: the key at which later ones can begin
