"""The statements that find what has a key like a given one, for a diagnosis.

Each reads a bounded stretch of an index, and the caller filters afterwards. So its cost does not depend on how much
else the database holds, even if all of that has the same key.
"""

from collections.abc import Iterable, Sequence

from flowlane.store.likeness import likeness, likenesses_without_prefix, range_with_prefix
from flowlane.store.look_alikes import variants
from flowlane.store.sql import Select, among, by_keys, columns, digest, probe, shape

ROWS_OF_A_KEY = 64
_LATEST_SUBSCRIPTIONS = 10_000
_ROWS_OF_A_VARIANT = 16
_OF_A_MESSAGE = "key name correlation_key published_at expires_at"


def likenesses(key: str) -> list[str]:
    """Gives the key's own, and those that it would have without a prefix."""
    return [likeness(key), *likenesses_without_prefix(key)]


def messages(key: str) -> list[Select]:
    return _like("messages", _OF_A_MESSAGE, key, "ORDER BY expires_at DESC")


def message(message_key: int) -> Select:
    return Select(columns(_OF_A_MESSAGE), "FROM messages WHERE key = ?", (message_key,))


def subscriptions(key: str) -> list[Select]:
    return _like("subscriptions", "instance_key kind name correlation_key", key)


def expecting_instances(key: str) -> list[Select]:
    return _like("expected_keys", "instance_key", key)


def places_with_messages(keys: Sequence[str]) -> Select:
    """Gives the place in the list of each key for which `messages` may find something."""
    ranges = [
        (place, *bounds)
        for place, key in enumerate(keys)
        for bounds in (range_with_prefix(key), *((each, each) for each in (*likenesses(key), *_alike(key))))
    ]
    first = (
        "SELECT m.key FROM messages m WHERE m.likeness >= r.low AND m.likeness <= r.high ORDER BY m.likeness LIMIT 1"
    )
    return Select(("r.n",), f"FROM {{rows}} WHERE ({first}) IS NOT NULL", (), shape("n, low:text, high:text"), ranges)


def instances_with_business_id(business_id: str) -> Select:
    return Select(
        ("key",), "FROM instances WHERE business_digest = ? LIMIT ?", (digest(business_id), _ROWS_OF_A_VARIANT)
    )


def oldest_and_newest_instances(count: int) -> list[Select]:
    rest = "FROM instances WHERE ended_at IS NULL ORDER BY root_key {} LIMIT ?"
    return [Select(columns("key definition_key"), rest.format(order), (count,)) for order in ("ASC", "DESC")]


def start_key_holder(process_id: str, key: str) -> Select:
    return Select(("instance_key",), "FROM start_keys WHERE digest = ?", (digest(process_id, key),))


def payloads(message_keys: Iterable[int], longest: int) -> Select:
    rest = f"FROM {{rows}} {probe('messages', 'm', 'm.key = r.key')} WHERE length(m.variables) <= ?"
    return by_keys(columns("key variables", "m"), rest, message_keys, longest)


def awaited_keys(name: str) -> Select:
    """Some of the keys with which the message is awaited. No index has names, so it looks only among the latest."""
    latest = f"SELECT kind, name, correlation_key FROM subscriptions ORDER BY key DESC LIMIT {_LATEST_SUBSCRIPTIONS}"
    return Select(("correlation_key",), f"FROM ({latest}) s WHERE kind = 'MESSAGE' AND name = ? LIMIT 20", (name,))


def _alike(key: str) -> set[str]:
    return set(map(likeness, variants(key))) - {likeness(key)}


def _like(table: str, names: str, key: str, order: str = "") -> list[Select]:
    """The rows with the key's own likeness come first."""
    own, *shorter = likenesses(key)
    equal = f"FROM {table} WHERE likeness = ? {order} LIMIT ?"
    alike = f"FROM {table} WHERE {among('likeness', 'SELECT text FROM {rows}')} LIMIT ?"
    between = f"FROM {table} WHERE likeness > ? AND likeness < ? ORDER BY likeness LIMIT ?"
    return [
        Select(columns(names), equal, (own, ROWS_OF_A_KEY)),
        *(Select(columns(names), equal, (each, _ROWS_OF_A_VARIANT)) for each in shorter),
        Select(columns(names), between, (*range_with_prefix(key), _ROWS_OF_A_VARIANT)),
        Select(columns(names), alike, (_ROWS_OF_A_VARIANT,), shape("text:text"), [(each,) for each in _alike(key)]),
    ]
