"""A job as a worker sees it, and the special results that some kinds of job take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from msgspec import Struct

from flowlane import views
from flowlane.clock import to_datetime
from flowlane.vocabulary import JobKind
from flowlane_mappings.scopes import Variable
from flowlane_mappings.values import copy_document


class Job(Struct, eq=False, weakref=True):
    """One activation of a job. The engine makes these; only the names without an underscore are public."""

    key: int
    type: str
    kind: JobKind
    listener_event: str | None
    element_id: str
    element_instance_key: int
    instance_key: int
    root_key: int
    process_id: str
    version: int
    definition_key: int
    business_id: str | None
    tags: tuple[str, ...]
    headers: dict[str, str]
    retries: int
    attempt: int  # from 1; each activation counts
    user_task: "views.UserTask | None"  # for a task listener
    _deadline_ms: int
    _failures: int
    _database_id: str
    _nonce: int | None
    _visible: dict[str, Variable]
    priority: int = 0
    _trace: str | None = None
    _variables: dict[str, Any] | None = None

    @property
    def variables(self) -> dict[str, Any]:
        """What was visible from the element at this activation. Changing it changes nothing in the instance."""
        if self._variables is None:
            self._variables = copy_document({name: variable.value for name, variable in self._visible.items()})
        return self._variables

    @property
    def idempotency_key(self) -> str:
        """The same in every attempt, and different for any other job in any database, also after a restore."""
        return f"{self._database_id}-{self.key}" + ("" if self._nonce is None else f"-{self._nonce:x}")

    @property
    def deadline(self) -> datetime:
        """When the lease that came with this activation ends, unless it is renewed."""
        return to_datetime(self._deadline_ms)

    def __repr__(self) -> str:
        return f"Job(key={self.key}, type={self.type!r}, element_id={self.element_id!r}, attempt={self.attempt})"


@dataclass(frozen=True, slots=True, kw_only=True)
class TaskListenerResult:
    """Denies the transition that a task listener was called for, or corrects the task.

    `corrections` may hold `assignee`, `candidate_users`, `candidate_groups`, `due_date`, `follow_up_date`
    and `priority`.
    """

    denied: bool = False
    reason: str = ""
    corrections: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class AdHocResult:
    """What an ad-hoc sub-process does next: activate elements, each an id or (id, variables), or complete."""

    activate: Sequence[str | tuple[str, Any]] = ()
    complete: bool = False
    cancel_remaining: bool = False
    variables: Any = None
