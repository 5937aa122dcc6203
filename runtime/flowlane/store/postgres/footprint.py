"""What a round read and wrote, as sets of numbers. It conflicts with a later commit that wrote what it read.

A root and a stored message stand for themselves, by their keys. What is looked up by name, and so may be read before
it exists, goes by a digest of that name. Two that share a digest by chance cost a needless conflict, and nothing else.
"""

from typing import NamedTuple

from flowlane.core import lookups
from flowlane.core.state import Subscription, root_of
from flowlane.core.waits import CONDITION, MESSAGE, SIGNAL
from flowlane.store import tables, writes
from flowlane.store.interface import Commit
from flowlane.store.sql import digest

# Resources never change. The others only lead to roots, which are validated themselves: a key that is not live never
# becomes so, and a job that was missed is found at the next look. A throttle's use matters only to one that adds to it.
_NEED_NO_NAME = (
    lookups.RootState,
    lookups.CompiledResource,
    lookups.OwnerOf,
    lookups.AvailableJobs,
    lookups.ActiveInstances,
    lookups.RecentActivations,
    lookups.LiveLeases,
)


class Footprint(NamedTuple):
    read: set[int] | None  # None if any commit may have changed it
    roots: set[int]  # written
    names: set[int]  # written


def footprint_of(commit: Commit) -> Footprint:
    changes = commit.changes
    # Whoever delivers or erases a stored message both relies on it and changes who can have it.
    messages = {key for key, _ in changes.deliveries} - {message.key for message in changes.messages}
    messages.update(changes.erased_messages)
    throttles = {digest("throttle", type) for type in changes.throttle_uses}
    read = _read_names(commit)
    if read is not None:
        read.update(commit.roots, messages, throttles)
        # A cursor must not pass the key of a message that is still on its way.
        read.update(digest("cursor", message.name, message.correlation_key) for message in changes.messages)
    return Footprint(read, _written_roots(commit), _written_names(commit) | messages | throttles)


def _read_names(commit: Commit) -> set[int] | None:
    names = set()
    for lookup in commit.lookups:
        match lookup:
            case lookups.OpenSubscriptions():
                names.add(digest("waiting", MESSAGE, lookup.name, lookup.correlation_key))
            case lookups.SignalSubscriptions():
                names.add(digest("waiting", SIGNAL, lookup.name, ""))
            case lookups.BufferedMessages():
                names.add(digest("buffer", lookup.name, lookup.correlation_key))
            case lookups.BufferedId():
                names.add(digest("message id", lookup.name, lookup.correlation_key, lookup.message_id))
            case lookups.StartKeyHolder():
                names.add(digest("start key", lookup.process_id, lookup.correlation_key))
            case lookups.BusinessId():
                names.add(digest("business id", lookup.process_id, lookup.business_id))
            case lookups.DocumentId():
                names.add(digest("document", lookup.id))
            case lookups.RecordedRequest():
                names.add(digest("request", lookup.id))
            case _ if not isinstance(lookup, _NEED_NO_NAME):
                return None
    return names


def _written_names(commit: Commit) -> set[int]:
    changes = commit.changes
    # Closing a subscription writes no name: whoever has counted on it has read its root.
    names = {
        digest("waiting", record.kind, record.name, record.correlation_key)
        for record in changes.records.values()
        if type(record) is Subscription and not record.gone and record.kind is not CONDITION
    }
    for message in changes.messages:
        if message.expires_at > message.published_at:
            names.add(digest("buffer", message.name, message.correlation_key))
            if message.message_id is not None:
                names.add(digest("message id", message.name, message.correlation_key, message.message_id))
    names.update(digest("cursor", name, key) for name, key, _ in changes.buffer_cursors)
    names.update(digest("start key", *held) for held in changes.start_keys)
    names.update(digest("business id", *taken) for taken in changes.business_ids)
    names.update(digest("request", id) for id in changes.requests)
    names.update(digest("document", id) for id in changes.documents)
    return names


def _written_roots(commit: Commit) -> set[int]:
    """Not those that were only read, or a node that merely looks at a root would disturb the one that works on it."""
    changes = commit.changes
    roots = {instance.root.key for instance in changes.history}
    if len(roots) < len(commit.roots):
        roots.update(root_of(record).key for record in changes.records.values())
        roots.update(key for (key,) in commit.batches.get(writes.DROP[tables.AGENDAS], ()))
        for write, rows in commit.batches.items():
            for place, (name, _) in enumerate(write.shape):
                if name == "root_key":
                    roots.update(row[place] for row in rows if row[place] is not None)
    roots.update(changes.erased_instances, changes.signalled_roots)
    return roots
