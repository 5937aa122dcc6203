"""The names that a boxed expression sees."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from flowlane_mappings.feel import Variables
from flowlane_mappings.feel.run import MISSING, Run


class Scope:
    """The names that a model binds, in front of the caller's variables. It is flat, so a look-up costs no walk."""

    __slots__ = ("names", "variables")

    def __init__(self, variables: Variables, names: dict[str, Any]) -> None:
        self.variables = variables
        self.names = names

    def get(self, name: str, default: Any, /) -> Any:
        return self.names[name] if name in self.names else self.variables.get(name, default)

    def keys(self) -> Iterable[str]:
        return [*self.names, *self.variables.keys()]

    def has(self, name: str) -> bool:
        return self.get(name, MISSING) is not MISSING

    def extended(self, names: Mapping[str, Any], run: Run) -> "Scope":
        run.spend(1 + len(self.names) + len(names))
        return Scope(self.variables, {**self.names, **names})


Box = Callable[[Scope, Run], Any]
"""A compiled boxed expression. The run must be FEEL's `CALLER`, from which expressions take their budget and clock."""
