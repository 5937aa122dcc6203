"""Finds the steps of a round that meet a bug of ours, so that another attempt can give just those an incident."""

import traceback
from collections import Counter
from typing import Any

from flowlane.core.context import Context, Failure, Paused
from flowlane.core.lifecycle import STEPS
from flowlane.core.state import Root, Step

# Names a step in a way that holds in the next attempt, where new elements have other keys: the step, the element's id,
# the command, the root, and how many such steps came before.
_Name = tuple[Step, str, object, object, int]


class Crashes:
    def __init__(self) -> None:
        self._known: dict[_Name, str] = {}  # from earlier attempts, with the text of each incident
        self._found: dict[_Name, Exception] = {}
        self._taken: Counter[object] = Counter()
        self._new_roots: dict[int, tuple[object, int]] = {}

    def take_step(self, ctx: Context, root: Root, step: Step, target: Any) -> None:
        """A crash dooms the attempt. It goes on all the same, or a bug in 1,000 instances would take 1,000 attempts."""
        kind = (step, target.node.id, root.cause, self._identity(root))
        name = (*kind, self._taken[kind])
        self._taken[kind] += 1
        if name in self._known:
            raise Failure("INTERNAL_ERROR", self._known[name])
        try:
            STEPS[step](ctx, target)
        except Paused:
            self._taken[kind] -= 1
            raise
        except Failure:
            raise
        except Exception as error:
            if self._found and next(iter(self._found))[:2] != name[:2]:
                raise  # it may only follow from the first crash
            self._found[name] = error

    def raise_if_any(self) -> None:
        for error in self._found.values():
            raise error

    def end_attempt(self) -> tuple[str, Exception] | None:
        """Gives the step that has newly crashed, in words, and its error."""
        found, self._found, self._new_roots = self._found, {}, {}
        self._taken.clear()
        for name, error in found.items():
            trace = "".join(traceback.format_exception(error, limit=-8))
            self._known[name] = f"flowlane has met a bug of its own, and has stopped this element.\n{trace}"
        return next(((f"the step {name[0]} of {name[1]!r}", error) for name, error in found.items()), None)

    def _identity(self, root: Root) -> object:
        """A stored root goes by its key, and a new one by its place among those of the command that started it."""
        if root.stored_keys:
            return root.key
        if root.key not in self._new_roots:
            self._taken[root.cause] += 1
            self._new_roots[root.key] = (root.cause, self._taken[root.cause])
        return self._new_roots[root.key]
