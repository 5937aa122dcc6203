"""Finds the keys of what is to be erased. A round then deletes their rows (see `writes`)."""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any

from flowlane.store.interface import Store
from flowlane.store.likeness import likeness
from flowlane.store.sql import Row, Select, by_keys, byte_length, probe

# Other commands wait for no more than one such commit, and SQLite's log holds all that it overwrites.
KEYS_PER_COMMIT, BYTES_PER_COMMIT = 250, 8 * 2**20


def _bytes(table: str, column: str, owner: str) -> str:
    return f"COALESCE((SELECT sum({byte_length(column)}) FROM {table} WHERE {owner} = r.key), 0)"


_DOCUMENT_BYTES = "COALESCE((SELECT CAST(sum(size) AS BIGINT) FROM documents WHERE {} = r.key), 0)"
_IN_PARTS = (("history", "position", byte_length("h.events")), ("documents", "key", "h.size"))
_SIZES = {
    "erased_instances": " + ".join(
        [
            _bytes("history", "events", "instance_key"),
            _bytes("variable_instances", "value", "scope_key"),
            _bytes("decision_evaluations", "evaluation", "instance_key"),
            _DOCUMENT_BYTES.format("instance_key"),
        ]
    ),
    "erased_messages": _bytes("messages", "variables", "key"),
    "erased_decisions": _bytes("decision_evaluations", "evaluation", "key"),
    "erased_documents": _DOCUMENT_BYTES.format("key"),
}


async def in_commits(store: Store, kind: str, keys: Sequence[int]) -> AsyncIterator[tuple[str, list[int]]]:
    """Splits what is to be erased, and keeps its order. An instance that is too large goes in parts."""
    for start in range(0, len(keys), KEYS_PER_COMMIT):
        some = keys[start : start + KEYS_PER_COMMIT]
        [rows] = await store.read([by_keys(("r.key", _SIZES[kind]), "FROM {rows}", some)])
        sizes = {row[0]: row[1] for row in rows}
        for part in split_by_size([(key, sizes[key]) for key in some]):
            if kind == "erased_instances" and sizes[part[0]] > BYTES_PER_COMMIT:
                for table, key, size in _IN_PARTS:
                    rest = "FROM {rows} " + probe(table, "h", "h.instance_key = r.key")
                    [sized] = await store.read([by_keys((f"h.{key}", size), rest, part)])
                    for keys_of_part in split_by_size(sized):
                        yield f"erased_{table}", keys_of_part
            yield kind, part


def split_by_size(sized: Sequence[Row]) -> Iterator[list[Any]]:
    part, room = list[Any](), BYTES_PER_COMMIT
    for key, size in sized:
        if part and size > room:
            yield part
            part, room = [], BYTES_PER_COMMIT
        part.append(key)
        room -= size
    if part:
        yield part


def messages_with_key(store: Store, correlation_key: str) -> AsyncIterator[list[int]]:
    condition = "likeness = ? AND correlation_key = ?"
    return _batches(store, "messages", condition, likeness(correlation_key), correlation_key)


def expired_messages(store: Store, cutoff: int) -> AsyncIterator[list[int]]:
    return _batches(store, "messages", "expires_at <= ?", cutoff)


def lone_decisions(store: Store, cutoff: int) -> AsyncIterator[list[int]]:
    """Finds the decision evaluations that were made outside any instance."""
    return _batches(store, "decision_evaluations", "instance_key IS NULL AND evaluated_at <= ?", cutoff)


async def expired_documents(store: Store, now: int) -> list[int]:
    rest = f"FROM documents WHERE expires_at <= ? ORDER BY expires_at LIMIT {KEYS_PER_COMMIT}"
    [rows] = await store.read([Select(("key",), rest, (now,))])
    return [key for (key,) in rows]


async def old_requests(store: Store, cutoff: int) -> dict[int, str]:
    """Gives the ids, by key, of the oldest records of the outbox's requests."""
    rest = f"FROM requests WHERE recorded_at <= ? ORDER BY recorded_at LIMIT {KEYS_PER_COMMIT}"
    [rows] = await store.read([Select(("key", "id"), rest, (cutoff,))])
    return {row[0]: row[1] for row in rows}


async def open_jobs(store: Store, keys: Sequence[int]) -> set[int]:
    [rows] = await store.read([by_keys(["j.key"], "FROM {rows} " + probe("jobs", "j", "j.key = r.key"), keys)])
    return {key for (key,) in rows}


async def ended_instances(store: Store, cutoff: int) -> AsyncIterator[list[int]]:
    """Finds the roots that had ended by then. Each batch also holds the instances that its roots called."""
    async for root_keys in _batches(store, "instances", "parent_key IS NULL AND ended_at <= ?", cutoff):
        yield await with_called(store, root_keys)


async def with_called(store: Store, root_keys: Sequence[int]) -> list[int]:
    """Adds the instances that these roots called. The roots come last, so an interrupted prune finds the rest again."""
    rest = "FROM {rows} " + probe("instances", "i", "i.root_key = r.key AND i.parent_key IS NOT NULL")
    [rows] = await store.read([by_keys(["i.key"], rest, root_keys)])
    return [*sorted((key for (key,) in rows), reverse=True), *root_keys]


async def _batches(store: Store, table: str, condition: str, *parameters: object) -> AsyncIterator[list[int]]:
    rest, after = f"FROM {table} WHERE {condition} AND key > ? ORDER BY key LIMIT {KEYS_PER_COMMIT}", 0
    while True:
        [rows] = await store.read([Select(("key",), rest, (*parameters, after))])
        if rows:
            yield [key for (key,) in rows]
        if len(rows) < KEYS_PER_COMMIT:
            return
        [after] = rows[-1]
