"""The state of one evaluation: what it sees, and what it may still spend."""

from collections.abc import Callable, Collection, Iterable
from contextvars import ContextVar
from typing import Any, Protocol

from flowlane_mappings.feel.errors import FeelError, FeelWarning, WarningKind, quoted, suggestion
from flowlane_mappings.feel.limits import FeelLimits

CHARACTERS_PER_STEP = 32
CALENDAR_STEPS = 20
MOST_WARNINGS = 20
MISSING: Any = object()


class Variables(Protocol):
    def get(self, name: str, default: Any, /) -> Any: ...

    def keys(self) -> Iterable[str]: ...


class Run:
    __slots__ = ("depth", "limits", "locals", "now_ms", "pattern_seconds", "steps", "variables", "warnings")

    def __init__(
        self, variables: Variables, limits: FeelLimits, now_ms: int | None, warnings: list[FeelWarning] | None
    ) -> None:
        self.variables = variables
        self.limits = limits
        self.now_ms = now_ms
        self.warnings = warnings
        self.locals: dict[int, Any] = {}
        self.steps = limits.steps
        self.depth = 0
        self.pattern_seconds = 0.0

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise FeelError(
                f"The evaluation takes more than {self.limits.steps:,} steps (the limit `evaluation_steps`). "
                "Work on less data, or move the work to a job worker."
            )

    def spend_on_keys(self, keys: Collection[str]) -> None:
        """Finding a key in a context compares it character by character."""
        self.spend(len(keys) + sum(map(len, keys)) // CHARACTERS_PER_STEP)

    def reserve_text(self, length: int) -> None:
        """Call this before building a string, so that one that is too large is never allocated."""
        if length > self.limits.value_bytes:
            raise too_large(self.limits)
        self.spend(length // CHARACTERS_PER_STEP)

    def reserve_list(self, length: int) -> None:
        # An item takes at least a digit and a comma as JSON.
        if 2 * length > self.limits.value_bytes:
            raise too_large(self.limits)
        self.spend(length)

    def warn(self, kind: WarningKind, message: str) -> None:
        warnings = self.warnings
        if warnings is not None and len(warnings) < MOST_WARNINGS:
            for known in warnings:
                if known.message == message:
                    return
            warnings.append(FeelWarning(kind, message))

    def warn_missing(self, kind: WarningKind, what: str, name: str, known: Callable[[], Iterable[str]]) -> None:
        warnings = self.warnings
        if warnings is not None and len(warnings) < MOST_WARNINGS:
            # The search for a similar name is slow, so a loop must not repeat it.
            message = f"no {what} {quoted(name)}"
            for earlier in warnings:
                if earlier.message.startswith(message):
                    return
            warnings.append(FeelWarning(kind, message + suggestion(name, known())))


Code = Callable[[Run], Any]
"""A compiled part of an expression."""

CALLER: ContextVar[Run | None] = ContextVar("feel_caller", default=None)
"""Set while a function written in Python runs: the expressions that it evaluates share their caller's budget."""

METER: ContextVar[Callable[[int], None] | None] = ContextVar("feel_meter", default=None)
"""It is told the steps of each evaluation that has taken at least `METERED_STEPS`."""
METERED_STEPS = 50


def too_large(limits: FeelLimits) -> FeelError:
    return FeelError(
        f"A value is larger than {limits.value_bytes:,} bytes (the limit `evaluation_value_bytes`). "
        "Keep large data outside the process and pass a reference to it."
    )
