"""What every step and command of one round works with: the time, keys, state, look-ups and the record of changes.

Whatever is not at hand is asked for by raising `Paused`. The command or step is then repeated from its beginning once
the answer is there, so it must ask before it changes anything.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable
from typing import Any, TypeVar

from flowlane.core.catalog import Catalog, Definition, ProcessModel
from flowlane.core.changes import Changes
from flowlane.core.lookups import CompiledResource, Lookup, Message, OwnerOf, RootState
from flowlane.core.state import Budget, Element, Job, Record, Root, Step, Subscription, root_of
from flowlane.limits import Limits
from flowlane_mappings.feel import FeelWarning

R = TypeVar("R", bound=Record)

# An instance that has taken this many steps in one round yields, and goes on in a later one.
STEP_BUDGET = 5_000
# A round holds all that it writes in memory, so large values use up the budget too.
_BYTES_PER_STEP = 8_192


class Paused(Exception):
    """Repeat this when the wanted look-ups are answered and the busy roots have moved on."""


class Failure(Exception):
    """A step cannot go on. Its element gets an incident, and resolving that repeats the step."""

    def __init__(self, error_type: str, message: str, expression: str | None = None) -> None:
        super().__init__(message)
        self.error_type = error_type
        self.message = message
        self.expression = expression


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
    ) -> None:
        self.now = now
        self.next_key = next_key
        self.limits = limits
        self.catalog = catalog
        self.database_id = database_id
        self._cached_roots = cached_roots
        self._cached_records = cached_records

        self.changes = changes = Changes()
        self.history = changes.history
        self.dirty = changes.records

        self.roots: dict[int, Root] = {}  # all that the round has read or made
        self.unsettled_roots: Container[int] = ()  # those of an earlier round that is still being committed
        self.runnable: deque[Root] = deque()
        self.running: Root | None = None
        self.cause: object = None

        self.answers: dict[Lookup, Any] = {}
        self.wanted: dict[Lookup, None] = {}

        # The round's own additions, which the answers do not show.
        self.opened: defaultdict[tuple[str, str, str], list[Subscription]] = defaultdict(list)
        self.buffered: defaultdict[tuple[str, str], list[Message]] = defaultdict(list)
        self.offered_jobs: list[Job] = []
        self.withdrawn_jobs: list[Job] = []  # ended, or taken from whoever had leased them

        self.warnings: list[FeelWarning] = []  # of the evaluation under way
        self.step_warnings: list[str] = []  # of the step under way, for its incident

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
            raise answer
        return answer

    def want_roots(self, root_keys: Iterable[int]) -> None:
        for key in root_keys:
            if key not in self._cached_roots:
                self.want(RootState(key))

    def stored(self, kind: type[R], key: int, root_key: int) -> R | None:
        """A record that a look-up named, unless it has ended since."""
        if root_key in self.unsettled_roots:
            raise Paused
        if root_key not in self._cached_roots:
            self.ask(RootState(root_key))
        if (root := self._cached_roots.get(root_key)) is None:
            return None
        self.roots[root_key] = root
        record = self._cached_records.get(key)
        return record if isinstance(record, kind) and not record.gone else None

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
        if root.busy or root.key in self.unsettled_roots:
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

    def wake(self, root: Root) -> None:
        root.busy = True
        root.cause = self.cause
        if root.budget is None:
            # Instances that set one another off share a budget, so that no chain of them can hold up the round.
            root.budget = self.running.budget if self.running else Budget(STEP_BUDGET)
        self.runnable.append(root)

    def charge(self, written_bytes: int) -> None:
        if written_bytes > _BYTES_PER_STEP and self.running and self.running.budget:
            self.running.budget.steps -= written_bytes // _BYTES_PER_STEP

    def touch(self, record: Record) -> None:
        self.dirty[record.key] = record
