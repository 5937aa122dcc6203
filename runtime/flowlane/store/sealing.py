"""Encryption at rest: seals each column that can hold a variable's value as it is written, and opens it when read.

The rest of the runtime sees only clear text.
"""

import re
from collections.abc import AsyncIterator, Sequence
from functools import lru_cache
from typing import Any

from msgspec.json import encode

from flowlane.core.commands import encryption
from flowlane.core.context import Context
from flowlane.keyring import Keyring, Unreadable
from flowlane.store import tables, writes
from flowlane.store.columns import Table
from flowlane.store.erasure import split_by_size
from flowlane.store.interface import Commit, Store
from flowlane.store.sql import Row, Select, byte_length, probe, shape

_NAMES = frozenset(name for _, name in tables.SEALED)
_PLACES = {
    writes.PUT[table]: [(place, each.sort == "json") for place, each in enumerate(table.columns) if each.holds_values]
    for table, _ in tables.SEALED
}
_ROWS_PER_SCAN = 1000


def seal_commit(ctx: Context, commit: Commit, keyring: Keyring) -> None:
    changes, batches, seal = ctx.changes, commit.batches, keyring.seal
    has_sealed = bool(changes.resealed)
    for write, places in _PLACES.items():
        for number, row in enumerate(rows := batches.get(write, [])):
            for place, is_json in places:
                if (value := row[place]) is not None:
                    sealed = seal(encode(value) if is_json else value.encode())
                    rows[number] = row = (*row[:place], sealed, *row[place + 1 :])
                    has_sealed = True
    if has_sealed:
        encryption.use_key(ctx, keyring.current_id)
    if changes.resealed:
        batches[writes.RESEAL] = changes.resealed
    for id, mark in changes.encryption_keys.items():
        write = writes.DROP[tables.ENCRYPTION_KEYS] if mark is None else writes.PUT[tables.ENCRYPTION_KEYS]
        batches.setdefault(write, []).append((id,) if mark is None else (id, mark))


class OpeningStore:
    """A store whose rows come back opened."""

    def __init__(self, store: Store, keyring: Keyring) -> None:
        self._store, self._keyring = store, keyring

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    async def fetch(self, selects: Sequence[Select]) -> list[list[Row]]:
        """What cannot be opened gives way to the reason, which is no JSON. So it stops only its own instance."""
        return self._opened(selects, await self._store.fetch(selects), self._open_or_describe)

    async def read(self, selects: Sequence[Select]) -> list[list[Row]]:
        return self._opened(selects, await self._store.read(selects), self._keyring.open)

    def _opened(self, selects: Sequence[Select], results: list[list[Any]], open: Any) -> list[list[Row]]:
        for select, rows in zip(selects, results, strict=True):
            for place in _places_to_open(select.columns) if rows else ():
                for row in rows:
                    if type(row[place]) is str:
                        row[place] = open(row[place])
        return results

    def _open_or_describe(self, text: str) -> str:
        try:
            return self._keyring.open(text)
        except Unreadable as error:
            return f"({error})"


def reads_sealed(sql: str) -> bool:
    """Whether the expression names a sealed column, of whichever table. To open a clear value does no harm."""
    return not _NAMES.isdisjoint(re.findall(r"\w+", sql))


@lru_cache(maxsize=1024)
def _places_to_open(columns: tuple[str, ...]) -> list[int]:
    return [place for place, sql in enumerate(columns) if reads_sealed(sql)]


async def resealed(store: Store, keyring: Keyring) -> AsyncIterator[list[Row]]:
    """Gives rows for `writes.RESEAL`, a commit's worth at a time. The store must be one that opens nothing."""
    for place, (table, column) in enumerate(tables.SEALED):
        async for found in _outdated(store, table, column, keyring.prefix):
            rows: list[Row] = []
            for *key, old in found:
                try:
                    rows.append((place, *(*key, 0, 0)[:3], old, keyring.seal(keyring.open(old).encode())))
                except Unreadable as error:
                    raise Unreadable(f"in the row {key[0]} of the table {table.name}, {error}") from None
            yield rows


async def _outdated(store: Store, table: Table, column: str, prefix: str) -> AsyncIterator[list[Row]]:
    assert table.key is not None
    keys = table.key.split(", ")
    size = f"CASE WHEN substr({column}, 1, {len(prefix)}) <> '{prefix}' THEN {byte_length(column)} END"
    page = f"FROM {table.name} WHERE ({table.key}) > ({', '.join('?' * len(keys))}) ORDER BY {table.key} LIMIT ?"
    wanted = "FROM {rows} " + probe(table.name, "t", " AND ".join(f"t.{name} = r.{name}" for name in keys))
    after: Row = [-1] * len(keys)
    while True:
        [rows] = await store.read([Select((*keys, size), page, (*after, _ROWS_PER_SCAN))])
        for part in split_by_size([(tuple(key), 4 * size) for *key, size in rows if size is not None]):
            names = (*(f"t.{name}" for name in keys), f"t.{column}")
            [found] = await store.read([Select(names, wanted, (), shape(table.key), part)])
            yield [row for row in found if row[-1] is not None]
        if len(rows) < _ROWS_PER_SCAN:
            return
        after = max(list(row[:-1]) for row in rows)
