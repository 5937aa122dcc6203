"""One caller's user tasks, of both kinds, for REST and the console. This is where a clerk is kept to their own."""

from collections.abc import Mapping
from typing import Any

from flowlane import Engine
from flowlane.documents import TYPE
from flowlane.errors import VariableChanged
from flowlane.server import forms
from flowlane.server.conventions import Refusal, invalid
from flowlane.server.permissions import Caller

Task = dict[str, Any]

UPLOADS_KEPT_SECONDS = 86_400  # if no instance takes them
_ATTEMPTS = 5
_MOST_SEARCHED = 200


class Tasks:
    def __init__(self, engine: Engine, caller: Caller) -> None:
        self._engine, self._caller = engine, caller
        self.is_clerk = caller.role == "clerk"

    @property
    def visible(self) -> dict[str, Any]:
        """As a filter. A clerk sees the tasks that are assigned or offered to them."""
        name, groups = self._caller.name or "", list(self._caller.groups)
        offers = [{"assignee": name}, {"candidate_users": name}, {"candidate_groups": {"in": groups}}]
        return {"or": offers} if self.is_clerk else {}

    async def find(self, key: int, *, is_open: bool = False, is_native: bool = False) -> Task:
        task = next(iter((await self._engine.query.search("tasks", self.visible | {"key": key})).items), None)
        if task is None and self.is_clerk:  # whether it exists is not theirs to know
            raise Refusal("FORBIDDEN", f"no task with the key {key} is assigned or offered to {self._caller.name!r}")
        if task is None or (is_open and not task["is_open"]) or (is_native and task["is_job"]):
            raise Refusal("NOT_FOUND", f"no {'open ' * is_open}user task has the key {key}")
        return task

    async def form_of(self, task: Task) -> str | None:
        if task["form_key"] is not None:
            return (await self._engine.query.form(task["form_key"])).schema
        return await self._engine.query.embedded_form(task["definition_key"], task["element_id"])

    async def assign(
        self, task: Task, assignee: str | None, *, replacing: Any = ..., action: str | None = None
    ) -> None:
        if not self.is_clerk:
            return await self._engine.assign_user_task(task["key"], assignee, action=action, replacing=replacing)
        if not {assignee, task["assignee"]} <= {None, self._caller.name}:
            raise Refusal(
                "FORBIDDEN", "a clerk may claim a free task and release their own, but neither take nor give another's"
            )
        return await self._engine.assign_user_task(task["key"], assignee, action=action, replacing=task["assignee"])

    async def complete(self, task: Task, variables: Any, *, user: str | None = None, action: str | None = None) -> None:
        """With values as they are to be. A clerk's are held to the form, and laid over what is there."""
        user, schema = self._holder(task, user), await self.form_of(task) if self.is_clerk else None
        if schema is None:
            return await self._engine.complete_user_task(task["key"], variables, user=user, action=action)
        if not isinstance(variables, dict | None):
            raise invalid("the variables must be a JSON object")
        present = await self._variables_of(task)
        change = forms.change_to(variables or {}, present, forms.fields_of(schema))
        return await self._apply(task, schema, change, present, user, action)

    async def submit(
        self, task: Task, change: forms.Change, *, user: str | None = None, action: str | None = None
    ) -> None:
        """With what was changed in its form."""
        user = self._holder(task, user)
        await self._apply(task, await self.form_of(task), change, await self._variables_of(task), user, action)

    async def _apply(
        self,
        task: Task,
        schema: str | None,
        change: forms.Change,
        present: dict[str, Any],
        user: str | None,
        action: str | None,
    ) -> None:
        form = forms.fields_of(schema or "")
        for attempt in range(1, _ATTEMPTS + 1):
            changed = forms.apply(change, present, form)
            if self.is_clerk and schema is not None:
                forms.check_within(change, form)
            expected = {name: present.get(name) for name in changed}
            try:
                await self._engine.complete_user_task(
                    task["key"], changed, user=user, action=action, expecting=expected
                )
                return
            except VariableChanged:
                if attempt == _ATTEMPTS:
                    raise
            present = await self._variables_of(task)

    async def _variables_of(self, task: Task) -> dict[str, Any]:
        return await self._engine.query.variables(task["element_instance_key"])

    async def reference_in(self, task: Task, id: str) -> Mapping[str, Any] | None:
        """That of the document, if the task's variables have it."""
        waiting: list[Any] = [await self._variables_of(task)]
        while waiting:
            if isinstance(value := waiting.pop(), dict):
                # With its hash, so that knowing an id is not enough to put a document into a task and read it.
                if TYPE in value and value.get("documentId") == id and value.get("contentHash"):
                    return value
                waiting += value.values()
            elif isinstance(value, list):
                waiting += value
        return None

    async def check_document(self, id: str) -> None:
        if self.is_clerk:
            for task in await self._open({}):
                if await self.reference_in(task, id):
                    return
            raise Refusal("FORBIDDEN", "a clerk may read only the documents of their open tasks")

    async def check_upload(self, instance_key: int | None) -> None:
        if self.is_clerk and not await self._open({} if instance_key is None else {"instance_key": instance_key}):
            raise Refusal("FORBIDDEN", "a clerk may upload only for one of their open tasks")

    async def _open(self, where: dict[str, Any]) -> list[Task]:
        wanted = self.visible | {"is_open": True} | where
        return (await self._engine.query.search("tasks", wanted, sort=["assignee", "-key"], limit=_MOST_SEARCHED)).items

    def _holder(self, task: Task, user: str | None) -> str | None:
        if self.is_clerk and task["assignee"] not in (None, self._caller.name):
            raise Refusal("FORBIDDEN", f"the task is claimed by {task['assignee']!r}")
        return self._caller.name if self.is_clerk else user
