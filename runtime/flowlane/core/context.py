"""What every step and command of one round works with: the time, keys, state, look-ups and the record of changes.

Whatever is not at hand is asked for by raising `Paused`. The command or step is then repeated from its beginning once
the answer is there. So a command or an element's behaviour must ask before it changes anything, and a step that has
several parts notes in its element which of them are done.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable
from typing import Any, Protocol, TypeVar

from flowlane.core.catalog import Catalog, Definition, ProcessModel
from flowlane.core.changes import Changes
from flowlane.core.lookups import CompiledResource, Lookup, Message, OwnerOf, RootState
from flowlane.core.state import Budget, Element, Job, ProcessInstance, Record, Root, Step, Subscription, root_of
from flowlane.errors import InternalError
from flowlane.limits import Limits
from flowlane.vocabulary import ErrorType
from flowlane_mappings.feel import FeelWarning

R = TypeVar("R", bound=Record)

# An instance that has taken this many steps in one round yields, and goes on in a later one.
STEP_BUDGET = 5_000
# A round holds all that it writes in memory, so large values use up the budget too. So do costly expressions.
_BYTES_PER_STEP = 4_096
_FEEL_STEPS_PER_STEP = 50


class Paused(Exception):
    """Repeat this when the wanted look-ups are answered and the busy roots have moved on."""


class Deferred(Exception):
    """This round cannot have the root. The command has changed nothing, and goes first in the next one."""

    def __init__(self, root_key: int) -> None:
        self.root_key = root_key


class AfterSignals(Exception):
    """The command has changed nothing, and must wait until the stored signals have been taken."""


class Damaged(InternalError):
    """The root's rows make no sense, or its model cannot be read."""

    def __init__(self, message: str, root_key: int) -> None:
        super().__init__(message)
        self.root_key = root_key


class Failure(Exception):
    """A step cannot go on. Its element gets an incident, and resolving that repeats the step."""

    def __init__(self, error_type: ErrorType, message: str, expression: str | None = None) -> None:
        super().__init__(message)
        self.error_type = error_type
        self.message = message
        self.expression = expression


class Tracer(Protocol):
    """Follows one round. None of its methods raises."""

    def trace_of_call(self) -> str | None:
        """That of the caller whose command is running."""

    def begin_trace(self, instance: ProcessInstance) -> str | None:
        """Gives the trace of a new root."""

    def note_receipt(self, instance: ProcessInstance, message: Message, element_id: str) -> None: ...

    def on_commit(self) -> None: ...


class Context:
    def __init__(
        self,
        now: int,
        next_key: Callable[[], int],
        limits: Limits,
        catalog: Catalog,
        cached_roots: dict[int, Root],
        cached_records: dict[int, Record],
        database_id: str,
        nonce: int,
    ) -> None:
        self.now = now
        self.next_key = next_key
        self.limits = limits
        self.catalog = catalog
        self.database_id = database_id
        self.nonce = nonce
        self._cached_roots = cached_roots
        self._cached_records = cached_records

        self.changes = changes = Changes()
        self.history = changes.history
        self.dirty = changes.records

        self.roots: dict[int, Root] = {}  # all that the round has read or made
        self.uncommitted_roots: Container[int] = ()  # those of an earlier round that is still being committed
        self.runnable: deque[Root] = deque()
        self.running: Root | None = None
        self.cause: object = None
        self.tracer: Tracer | None = None
        self.steps_spent = 0
        self.has_stored_signals = False  # that roots have yet to take

        self.answers: dict[Lookup, Any] = {}
        self.wanted: dict[Lookup, None] = {}

        # The round's own additions, which the answers do not show.
        self.opened: defaultdict[tuple[str, str, str], list[Subscription]] = defaultdict(list)
        self.buffered: defaultdict[tuple[str, str], list[Message]] = defaultdict(list)
        self.offered_jobs: list[Job] = []
        self.has_priorities = False  # whether any job that it has made has one
        self.withdrawn_jobs: list[Job] = []  # ended, or taken from whoever had leased them

        self.warnings: list[FeelWarning] = []  # of the evaluation under way
        self.step_warnings: list[str] = []  # of the step under way, for its incident

    @property
    def user(self) -> str | None:
        """Who has sent the command that is running, if that is known."""
        return None if self.running else getattr(self.cause, "user", None)

    def want(self, lookup: Lookup) -> None:
        """Adds to the next batch of look-ups, so that several take one pause."""
        if lookup not in self.answers:
            self.wanted[lookup] = None

    def ask(self, lookup: Lookup) -> Any:
        answer = self.answers.get(lookup)
        if answer is None:
            self.wanted[lookup] = None
            raise Paused
        if isinstance(answer, Exception):
            raise answer.with_traceback(None)
        return answer

    def want_roots(self, root_keys: Iterable[int]) -> None:
        for key in root_keys:
            if (root := self._cached_roots.get(key)) is None or root.is_stale:
                self.want(RootState(key))

    def stored(self, kind: type[R], key: int, root_key: int) -> R | None:
        """A record that a look-up named, unless it has ended since."""
        if root_key in self.uncommitted_roots:
            raise Paused
        if (root := self._cached_roots.get(root_key)) is None or root.is_stale:
            self.ask(RootState(root_key))
            if (root := self._cached_roots.get(root_key)) is None:
                return None
        self.roots[root_key] = root
        record = self._cached_records.get(key)
        return record if isinstance(record, kind) and not record.gone else None

    def has_loaded(self, root_key: int) -> bool:
        return root_key in self.roots or self.answers.get(RootState(root_key)) is True

    def leave_for_later(self, root_key: int) -> None:
        """For a root that the round has not loaded, and for which it writes something that the next load will find."""
        self.changes.unloaded_roots.add(root_key)
        self.answers[RootState(root_key)] = Deferred(root_key)
        self.wanted.pop(RootState(root_key), None)
        if root := self._cached_roots.get(root_key):
            root.is_stale = True

    def stored_root(self, root_key: int) -> Root | None:
        self.stored(Element, root_key, root_key)
        return self.roots.get(root_key)

    def find(self, kind: type[R], key: int) -> R | None:
        """The live record with a key that a caller gave, once its root has come to rest."""
        record = self._cached_records.get(key)
        if record is None:
            owners = self.ask(OwnerOf(key))
            if not owners or self.stored_root(owners[0][0]) is None:
                return None
            if (record := self._cached_records.get(key)) is None:
                return None
        root = root_of(record)
        if root.is_stale:
            self.ask(RootState(root.key))
            return self.find(kind, key)
        if root.busy or root.key in self.uncommitted_roots:
            raise Paused
        self.roots[root.key] = root
        return record if isinstance(record, kind) and not record.gone else None

    def compiled(self, definition: Definition) -> Any:
        if definition.resource_key not in self.catalog.compiled:
            self.ask(CompiledResource(definition.resource_key))
        return self.catalog.compiled[definition.resource_key]

    def model(self, definition: Definition) -> ProcessModel:
        model: ProcessModel = self.compiled(definition)[definition.id]
        return model

    def schedule(self, step: Step, element: Element, target: Any = None) -> None:
        root = element.instance.root
        root.agenda.append((step, target or element))
        if not root.busy:
            self.wake(root)

    def put_off(self, step: Step, element: Element) -> None:
        """Ends the turn of the running root, whose next turn begins with this step."""
        root = element.instance.root
        root.agenda.appendleft((step, element))
        if root.budget:
            root.budget.steps = 0

    def wake(self, root: Root) -> None:
        root.busy = True
        root.cause = self.cause
        if root.budget is None:
            # Instances that set one another off share a budget, so that no chain of them can hold up the round.
            root.budget = self.running.budget if self.running else Budget(STEP_BUDGET)
        self.runnable.append(root)

    def charge(self, written_bytes: int) -> None:
        if written_bytes > _BYTES_PER_STEP:
            self._spend(written_bytes // _BYTES_PER_STEP)

    def charge_evaluation(self, feel_steps: int) -> None:
        self._spend(feel_steps // _FEEL_STEPS_PER_STEP)

    def _spend(self, steps: int) -> None:
        self.steps_spent += steps
        if self.running and self.running.budget:
            self.running.budget.steps -= steps

    def touch(self, record: Record) -> None:
        self.dirty[record.key] = record
