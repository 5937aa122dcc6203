"""What a round read and wrote, as sets of numbers. It conflicts with a later commit that wrote what it read.

A root and a stored message stand for themselves, by their keys. What is looked up by name, and so may be read before
it exists, has a digest: a mark. Two things that share a mark by chance cost a needless conflict, and nothing else.
"""

from typing import NamedTuple

from flowlane.core import lookups
from flowlane.core.state import Subscription, root_of
from flowlane.core.waits import CONDITION
from flowlane.store import writes
from flowlane.store.interface import Commit
from flowlane.store.sql import digest

# Resources never change. The others only lead to roots, which are validated themselves: a key that is not live never
# becomes so, and a job that was missed is found at the next look.
_NEED_NO_MARK = (lookups.RootState, lookups.CompiledResource, lookups.OwnerOf, lookups.AvailableJobs)


class Footprint(NamedTuple):
    read: set[int] | None  # None if any commit may have changed it
    roots: set[int]  # written
    marks: set[int]  # written


def footprint_of(commit: Commit) -> Footprint:
    changes = commit.changes
    # Whoever delivers or erases a stored message both relies on it and changes who can have it.
    messages = {key for key, _ in changes.deliveries} - {message.key for message in changes.messages}
    messages.update(changes.erased_messages)
    read = _read_marks(commit)
    if read is not None:
        read.update(commit.roots, messages)
    return Footprint(read, _written_roots(commit), _written_marks(commit) | messages)


def _read_marks(commit: Commit) -> set[int] | None:
    marks = set()
    for lookup in commit.lookups:
        match lookup:
            case lookups.OpenSubscriptions():
                marks.add(digest("waiting", lookup.kind, lookup.name, lookup.correlation_key))
            case lookups.BufferedMessages():
                marks.add(digest("buffer", lookup.name, lookup.correlation_key))
            case lookups.BufferedId():
                marks.add(digest("message id", lookup.name, lookup.correlation_key, lookup.message_id))
            case lookups.StartKeyHolder():
                marks.add(digest("start key", lookup.process_id, lookup.correlation_key))
            case lookups.BusinessId():
                marks.add(digest("business id", lookup.process_id, lookup.business_id))
            case _ if not isinstance(lookup, _NEED_NO_MARK):
                return None
    return marks


def _written_marks(commit: Commit) -> set[int]:
    changes = commit.changes
    # Closing a subscription needs no mark: whoever has counted on it has read its root.
    marks = {
        digest("waiting", record.kind, record.name, record.correlation_key)
        for record in changes.records.values()
        if type(record) is Subscription and not record.gone and record.kind is not CONDITION
    }
    for message in changes.messages:
        if message.expires_at > message.published_at:
            marks.add(digest("buffer", message.name, message.correlation_key))
            if message.message_id is not None:
                marks.add(digest("message id", message.name, message.correlation_key, message.message_id))
    marks.update(digest("start key", *held) for held in changes.start_keys)
    marks.update(digest("business id", *taken) for taken in changes.business_ids)
    return marks


def _written_roots(commit: Commit) -> set[int]:
    """Not those that were only read, or a node that merely looks at a root would disturb the one that works on it."""
    changes = commit.changes
    roots = {instance.root.key for instance in changes.history}
    if len(roots) < len(commit.roots):
        roots.update(root_of(record).key for record in changes.records.values())
        roots.update(key for (key,) in commit.batches.get(writes.DROP_AGENDAS, ()))
        for write, rows in commit.batches.items():
            for place, (name, _) in enumerate(write.shape):
                if name == "root_key":
                    roots.update(row[place] for row in rows if row[place] is not None)
    roots.update(changes.erased_instances)
    return roots
