"""Erasing, pruning, resealing and backing up."""

import os

from flowlane import arguments, views
from flowlane.arguments import Duration
from flowlane.calls.base import Calls
from flowlane.errors import Rejected
from flowlane.upkeep import Upkeep


class UpkeepCalls(Calls):
    async def delete_instance(self, key: int | views.Started, *, compact: bool = True) -> None:
        """Erases an ended instance and all that it called: variables, history, incidents, tasks and decisions.

        The messages that it received are not its own. `delete_messages` erases those. To erase many, pass
        `compact=False` and call `compact` once at the end.
        """
        upkeep = self._upkeep
        try:
            instance = await self.query.instance(key)
        except Rejected:
            await upkeep.remove_traces()  # this may repeat a call that could delete, but not remove the traces
            raise
        key = instance.key
        if instance.parent_key is not None:
            raise Rejected(
                "INVALID_STATE", f"instance {key} was started by a call activity: delete instance {instance.root_key}"
            )
        if instance.state == "ACTIVE":
            raise Rejected("INVALID_STATE", f"instance {key} is still active: cancel it first")
        await upkeep.erase_instance(key)
        await upkeep.remove_traces(compact=compact)

    async def delete_messages(self, correlation_key: str | int, *, compact: bool = True) -> int:
        """Erases every message with exactly this key, buffered ones too, and gives their number."""
        key = arguments.identifier(correlation_key, "the correlation key", may_be_empty=True)
        count = await self._upkeep.erase_messages(key)
        await self._upkeep.remove_traces(compact=compact and count > 0)
        return count

    async def prune(self, older_than: Duration, *, dry_run: bool = False) -> "views.Pruned":
        """Erases the instances that ended, the messages that expired and the lone decisions made that long ago.

        It goes batch by batch while the engine carries on, and can be interrupted and repeated.
        """
        age_ms = arguments.milliseconds(older_than, "older_than")
        if age_ms < 0:
            raise arguments.invalid("older_than must not be negative")
        pruned = await self._upkeep.prune(age_ms, dry_run=dry_run)
        if not dry_run:
            await self._upkeep.remove_traces()
        return pruned

    async def compact(self, *, after: Duration | None = None) -> None:
        """Rewrites a SQLite file without its free space, while writers wait. Other databases see to that themselves.

        Deleted rows are zeroed, but SQLite can leave a copy of a row behind when it moves it to another page. Only
        this removes those. With `after`, it is only planned: once that time is up, any engine that has the file open
        does it, once for all the plans so far.
        """
        if after is None:
            await self._upkeep.compact()
        else:
            await self._upkeep.plan_compaction(arguments.milliseconds(after, "after"))

    async def reencrypt(self) -> int:
        """Seals with the current key all that is in clear or under another, and gives the number of those values.

        It goes in small commits while the engine carries on, and can be interrupted and repeated. Once it has returned,
        the older keys are no longer needed. What was in clear stays in a SQLite file until `compact`.
        """
        return await self._upkeep.reencrypt([relay.reencrypt for relay in self._relays])

    async def backup(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Writes a consistent copy of the database to one file, while the engine carries on."""
        upkeep = self._upkeep
        target = os.fspath(path) if isinstance(path, str | os.PathLike) else None
        if not target or not isinstance(target, str) or "\0" in target:
            raise arguments.invalid(f"give the path of the backup's file, not {path!r:.60}")
        await upkeep.backup(target, overwrite)

    @property
    def _upkeep(self) -> Upkeep:
        self._scheduler.check_usable()
        return self._parts.upkeep
