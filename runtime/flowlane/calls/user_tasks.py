"""User tasks. If a task has listeners for a change, the call returns when the first listener's job exists."""

from collections.abc import Iterable
from datetime import datetime
from types import EllipsisType
from typing import Any

from flowlane import arguments
from flowlane.calls.base import Calls
from flowlane.core.commands import user_tasks


class UserTaskCalls(Calls):
    async def complete_user_task(
        self,
        key: int,
        variables: Any = None,
        *,
        user: str | None = None,
        action: str | None = None,
        expecting: Any = None,
    ) -> None:
        """With `user`, it is refused if the task is assigned to another, and history records who completed it.

        With `expecting`, it is refused unless the task still sees those values.
        """
        who, expected = arguments.optional_text(user, "the user"), arguments.document(expecting, self.limits)
        await self._submit(
            user_tasks.complete, arguments.key(key), await self._document(variables), who, _action(action), expected
        )

    async def claim_user_task(self, key: int, user: str, *, action: str | None = None) -> None:
        """Assigns the task to the user, unless it is assigned to another."""
        await self._submit(
            user_tasks.assign, arguments.key(key), arguments.text(user, "the user"), True, _action(action)
        )

    async def assign_user_task(
        self, key: int, user: str | None, *, action: str | None = None, replacing: str | EllipsisType | None = ...
    ) -> None:
        """Replaces the assignee or, with `replacing`, only that one. None stands for nobody."""
        assignee = arguments.optional_text(user, "the user")
        replaced = replacing if replacing is ... else arguments.optional_text(replacing, "replacing")
        await self._submit(user_tasks.assign, arguments.key(key), assignee, False, _action(action), replaced)

    async def update_user_task(
        self,
        key: int,
        *,
        candidate_users: Iterable[str] | EllipsisType = ...,
        candidate_groups: Iterable[str] | EllipsisType = ...,
        due_date: datetime | str | EllipsisType | None = ...,
        follow_up_date: datetime | str | EllipsisType | None = ...,
        priority: int | EllipsisType = ...,
        action: str | None = None,
    ) -> None:
        """Changes what is given, and nothing else. None clears a date."""
        given = {
            "candidate_users": candidate_users,
            "candidate_groups": candidate_groups,
            "due_date": due_date,
            "follow_up_date": follow_up_date,
            "priority": priority,
        }
        changes = arguments.user_task_changes({name: value for name, value in given.items() if value is not ...})
        await self._submit(user_tasks.update, arguments.key(key), changes, _action(action))


def _action(action: str | None) -> str | None:
    return arguments.optional_text(action, "the action")
