"""Erasing, pruning and backing up."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress

from flowlane import arguments, views
from flowlane.arguments import Duration
from flowlane.calls.base import Calls
from flowlane.core.context import Context
from flowlane.errors import EngineUnavailable, FlowlaneError, Rejected, StorageError
from flowlane.store.likeness import likeness
from flowlane.store.sql import KEYS, Select

logger = logging.getLogger("flowlane.upkeep")

_KEYS_PER_COMMIT = 250  # other commands wait for no more than one such commit
_SWEEPS_PER_RETENTION = 20
_SWEEP_PAUSE_SECONDS = (1.0, 3600.0)
_COMPANION_SUFFIXES = ("-wal", "-shm", "-journal")


class UpkeepCalls(Calls):
    _file: str | None = None  # the database's absolute path, if it is a file

    async def delete_instance(self, key: int, *, compact: bool = True) -> None:
        """Erases an ended instance and all that it called: variables, history, incidents, tasks and decisions.

        The messages that it received are not its own. `delete_messages` erases those. To erase many, pass
        `compact=False` and call `compact` once at the end.
        """
        store = self._scheduler.store
        try:
            instance = await self.query.instance(key)
        except Rejected:
            await store.scrub()  # this may be the repetition of a call that could delete but not scrub
            raise
        if instance.parent_key is not None:
            raise Rejected(
                "INVALID_STATE", f"instance {key} was started by a call activity: delete instance {instance.root_key}"
            )
        if instance.state == "ACTIVE":
            raise Rejected("INVALID_STATE", f"instance {key} is still active: cancel it first")
        await self._submit(_erase, "erased_instances", await self._with_called([key]))
        await self._remove_traces(compact)

    async def delete_messages(self, correlation_key: str | int, *, compact: bool = True) -> int:
        """Erases every message with exactly this key, buffered ones too, and gives their number."""
        key = arguments.identifier(correlation_key, "the correlation key", may_be_empty=True)
        count = 0
        async for keys in self._batches("messages", "likeness = ? AND correlation_key = ?", likeness(key), key):
            await self._submit(_erase, "erased_messages", keys)
            count += len(keys)
        await self._remove_traces(compact and count > 0)
        return count

    async def prune(self, older_than: Duration, *, dry_run: bool = False) -> "views.Pruned":
        """Erases the instances that ended, the messages that expired and the lone decisions made that long ago.

        It goes batch by batch while the engine carries on, and can be interrupted and repeated.
        """
        age_ms = arguments.milliseconds(older_than, "older_than")
        if age_ms < 0:
            raise arguments.invalid("older_than must not be negative")
        pruned = await self._prune(age_ms, dry_run=dry_run)
        if not dry_run:
            await self._scheduler.store.scrub()
        return pruned

    async def compact(self) -> None:
        """Rewrites a SQLite file without its free space, while writers wait. Other databases see to that themselves.

        Deleted rows are zeroed, but SQLite can leave a copy of a row behind when it moves it to another page. Only
        this removes those.
        """
        self._scheduler.check_usable()
        await self._scheduler.store.compact()
        await self._scheduler.store.scrub()

    async def backup(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Writes a consistent copy of the database to one file, while the engine carries on."""
        self._scheduler.check_usable()
        target = os.fspath(path) if isinstance(path, str | os.PathLike) else None
        if not target or not isinstance(target, str) or "\0" in target:
            raise arguments.invalid(f"give the path of the backup's file, not {path!r:.60}")
        _check_target(target, self._file, overwrite)
        await self._scheduler.store.backup(target)
        if self._file is not None:
            with suppress(OSError):  # not every file system has modes
                os.chmod(target, os.stat(self._file).st_mode & 0o777)

    async def _remove_traces(self, compact: bool) -> None:
        if not compact:
            await self._scheduler.store.scrub()
            return
        try:
            await self.compact()
        except StorageError as error:
            raise StorageError(
                f"it is deleted, but may be readable until the database is compacted: {error}"
            ) from error

    async def _keep_pruning(self, retention_ms: int) -> None:
        shortest, longest = _SWEEP_PAUSE_SECONDS
        while True:
            try:
                await self._prune(retention_ms)
            except EngineUnavailable:
                return
            except FlowlaneError as error:
                logger.warning("what is past its retention could not be pruned, and is kept until later: %s", error)
            await asyncio.sleep(min(max(retention_ms / 1000 / _SWEEPS_PER_RETENTION, shortest), longest))

    async def _prune(self, age_ms: int, *, dry_run: bool = False) -> "views.Pruned":
        cutoff = self._scheduler.now_ms() - age_ms
        counts = []
        for table, condition, kind in (
            ("instances", "parent_key IS NULL AND ended_at <= ?", "erased_instances"),
            ("messages", "expires_at <= ?", "erased_messages"),
            ("decision_evaluations", "instance_key IS NULL AND evaluated_at <= ?", "erased_decisions"),
        ):
            count = 0
            async for batch in self._batches(table, condition, cutoff):
                keys = await self._with_called(batch) if table == "instances" else batch
                count += len(keys)
                for start in () if dry_run else range(0, len(keys), _KEYS_PER_COMMIT):
                    await self._submit(_erase, kind, keys[start : start + _KEYS_PER_COMMIT])
            counts.append(count)
        if any(counts) and not dry_run:
            logger.info("pruned %d instances, %d messages and %d decision evaluations", *counts)
        return views.Pruned(*counts)

    async def _batches(self, table: str, condition: str, *parameters: object) -> AsyncIterator[list[int]]:
        rest, after = f"FROM {table} WHERE {condition} AND key > ? ORDER BY key LIMIT {_KEYS_PER_COMMIT}", 0
        while True:
            [rows] = await self.query._read([Select(("key",), rest, (*parameters, after))])
            if rows:
                yield [key for (key,) in rows]
            if len(rows) < _KEYS_PER_COMMIT:
                return
            [after] = rows[-1]

    async def _with_called(self, root_keys: Sequence[int]) -> list[int]:
        """The roots come last, so that whatever an interrupted prune leaves is found again."""
        rest = "FROM {rows} CROSS JOIN instances i WHERE i.root_key = r.key AND i.parent_key IS NOT NULL"
        [rows] = await self.query._read([Select(("i.key",), rest, (), KEYS, [(key,) for key in root_keys])])
        return [*sorted((key for (key,) in rows), reverse=True), *root_keys]


def _erase(ctx: Context, kind: str, keys: Sequence[int]) -> None:
    getattr(ctx.changes, kind).extend(keys)


def _check_target(target: str, database: str | None, overwrite: bool) -> None:
    shown, real = arguments.readable(target), os.path.realpath(target)
    if database is not None:
        own_files = [os.path.realpath(database) + suffix for suffix in ("", *_COMPANION_SUFFIXES)]
        if real in own_files or (os.path.exists(real) and any(_is_same_file(real, each) for each in own_files)):
            raise arguments.invalid(f"{shown} is a file of the live database. Give the backup another path")
    if os.path.isdir(real) or target.endswith(("/", os.sep)):
        raise arguments.invalid(f"{shown} is a folder. Give the path of a file in it")
    if not os.path.isdir(os.path.dirname(real)):
        raise arguments.invalid(f"the folder of {shown} does not exist. Create it first")
    if os.path.exists(real) and not os.path.isfile(real):
        raise arguments.invalid(f"{shown} is not a regular file. Give the backup another path")
    if os.path.lexists(target) and not overwrite:
        raise Rejected("ALREADY_EXISTS", f"{shown} exists already. Give another path, or ask to overwrite it")
    # SQLite would replay that log onto the new file.
    if any(os.path.exists(real + suffix) for suffix in _COMPANION_SUFFIXES):
        raise Rejected("INVALID_STATE", f"{shown} has a log beside it, so it is in use. Give the backup another path")


def _is_same_file(path: str, other: str) -> bool:
    try:
        return os.path.samefile(path, other)
    except OSError:
        return False
