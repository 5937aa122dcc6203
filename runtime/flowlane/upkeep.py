"""Erases, prunes, reseals and backs up an open engine's database."""

import os
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import anyio

from flowlane import arguments, views
from flowlane.core.context import Context
from flowlane.errors import EngineUnavailable, Rejected, StorageError
from flowlane.logs import get_logger
from flowlane.scheduler.scheduler import Scheduler
from flowlane.store import erasure
from flowlane.store.interface import Store

logger = get_logger("flowlane.upkeep")

_SWEEPS_PER_RETENTION = 20
_SWEEP_PAUSE_SECONDS = (1.0, 3600.0)
_TIDYING_PAUSE_SECONDS = 60
_COMPANION_SUFFIXES = ("-wal", "-shm", "-journal")


class Upkeep:
    def __init__(self, scheduler: Scheduler, sealed_store: Store, database: str, retention_ms: int | None) -> None:
        self._scheduler = scheduler
        self._store = sealed_store  # which opens no value
        self._file = os.path.abspath(database) if os.path.isfile(database) else None
        self._retention_ms = retention_ms
        self._has_planned = False
        self.has_expiring_documents = False  # that this engine has stored

    async def erase_instance(self, root_key: int) -> None:
        await self._erase("erased_instances", await erasure.with_called(self._store, [root_key]))

    async def erase_messages(self, correlation_key: str) -> int:
        count = 0
        async for keys in erasure.messages_with_key(self._store, correlation_key):
            await self._erase("erased_messages", keys)
            count += len(keys)
        return count

    async def prune(self, age_ms: int, *, dry_run: bool = False) -> "views.Pruned":
        cutoff = self._scheduler.now_ms() - age_ms
        counts = []
        if not dry_run:
            await self._erase_expired_documents()
        for find, kind in (
            (erasure.ended_instances, "erased_instances"),
            (erasure.expired_messages, "erased_messages"),
            (erasure.lone_decisions, "erased_decisions"),
        ):
            count = 0
            async for keys in find(self._store, cutoff):
                count += len(keys)
                if not dry_run:
                    await self._erase(kind, keys)
            counts.append(count)
        if any(counts) and not dry_run:
            logger.info("pruned %d instances, %d messages and %d decision evaluations", *counts)
        return views.Pruned(*counts)

    async def prune_expired(self) -> None:
        if self._retention_ms is not None:
            await self.prune(self._retention_ms)

    async def keep_pruning(self) -> None:
        shortest, longest = _SWEEP_PAUSE_SECONDS
        while self._retention_ms is not None:
            try:
                await self.prune_expired()
            except EngineUnavailable:
                return
            except Exception as error:  # of the database, or of the user's clock
                logger.warning("what is past its retention could not be pruned, and is kept until later: %s", error)
            await anyio.sleep(min(max(self._retention_ms / 1000 / _SWEEPS_PER_RETENTION, shortest), longest))

    async def plan_compaction(self, delay_ms: int) -> None:
        await self._store.plan_compaction(self._scheduler.now_ms() + delay_ms)
        self._has_planned = True

    async def catch_up(self) -> None:
        """Does what is due, for `settle`."""
        await self.prune_expired()
        if self._has_planned:
            await self._compact_if_due()
        if self.has_expiring_documents:
            await self._erase_expired_documents()

    async def keep_tidying(self) -> None:
        while True:
            await anyio.sleep(_TIDYING_PAUSE_SECONDS)
            try:
                await self._erase_expired_documents()
                if self._file is not None:
                    await self._compact_if_due()
            except EngineUnavailable:
                return
            except Exception as error:  # of the database, or of the user's clock
                logger.warning("expired documents or a planned compaction are left until later: %s", error)

    async def compact(self) -> None:
        await self._store.compact()
        await self._store.scrub()

    async def remove_traces(self, *, compact: bool = False) -> None:
        """Removes what is left of erased rows from the log or, with `compact`, from the whole file."""
        if not compact:
            await self._store.scrub()
            return
        try:
            await self.compact()
        except StorageError as error:
            raise StorageError(
                f"it is deleted, but may be readable until the database is compacted: {error}"
            ) from error

    async def reencrypt(self, elsewhere: Sequence[Callable[[], Awaitable[int]]]) -> int:
        """`elsewhere` reseals what is outside the database, before the older keys are given up."""
        from flowlane.core.commands import encryption
        from flowlane.keyring import HOW_TO_GIVE, id_text
        from flowlane.store import sealing

        scheduler, keyring, count = self._scheduler, self._scheduler.keyring, 0
        if keyring is None:
            raise Rejected("INVALID_STATE", f"there is no encryption key to seal with. {HOW_TO_GIVE}")
        marks = await scheduler.submit(encryption.retire_others, keyring.current_id)
        async for rows in sealing.resealed(self._store, keyring):
            await scheduler.submit(encryption.reseal, rows)
            count += len(rows)
        for reseal in elsewhere:
            count += await reseal()
        if used := await scheduler.submit(encryption.remove_retired, marks):
            raise Rejected(
                "INVALID_STATE",
                f"another process still seals with the key {id_text(used[0])}, so that is still needed. Put the new "
                "key first in every process, and then reencrypt again",
            )
        return count

    async def backup(self, target: str, overwrite: bool) -> None:
        _check_target(target, self._file, overwrite)
        await self._store.backup(target)
        if self._file is not None:
            with suppress(OSError):  # not every file system has modes
                os.chmod(target, os.stat(self._file).st_mode & 0o777)

    async def _erase(self, kind: str, keys: Sequence[int]) -> None:
        async for part in erasure.in_commits(self._store, kind, keys):
            await self._scheduler.submit(_erase, *part)

    async def _erase_expired_documents(self) -> None:
        while keys := await erasure.expired_documents(self._store, self._scheduler.now_ms()):
            await self._erase("erased_documents", keys)

    async def _compact_if_due(self) -> None:
        if await self._store.compact_if_due(self._scheduler.now_ms()):
            await self._store.scrub()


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
