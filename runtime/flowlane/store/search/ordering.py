"""The order of a search, and the cursors that mark a place in it."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from flowlane import arguments
from flowlane.store.search.fields import Condition, Field, joined
from flowlane.store.search.filters import unknown
from flowlane.store.search.kinds import Kind


class _Step(NamedTuple):
    field: Field
    is_descending: bool


class Ordering:
    """Empty fields come last in both directions, and the key settles ties."""

    def __init__(self, kind: Kind, sort: str | Iterable[str]) -> None:
        self._steps: dict[str, _Step] = {}
        sortable = {name: field for name, field in kind.fields.items() if field.stored_as}
        for term in (*arguments.texts(sort, "the sort"), "key"):
            if (name := term.removeprefix("-")) not in sortable:
                raise unknown("sortable field", name, sortable)
            if "key" not in self._steps:
                self._steps.setdefault(name, _Step(sortable[name], name != term))
        for name in kind.unique_with:
            self._steps.setdefault(name, _Step(sortable[name], False))
        self.names = list(self._steps)
        self.columns = tuple(step.field.column for step in self._steps.values())
        self._signature = " ".join("-" * step.is_descending + name for name, step in self._steps.items())

    def sql(self, backwards: bool) -> str:
        nulls = " NULLS FIRST" if backwards else " NULLS LAST"
        return ", ".join(
            # On the key it would change nothing, except to keep a database from reading its index in order.
            f"{field.column} {'DESC' if is_descending != backwards else 'ASC'}{'' if name == 'key' else nulls}"
            for name, (field, is_descending) in self._steps.items()
        )

    def cursor(self, values: Sequence[Any]) -> str:
        return b64encode(msgspec.json.encode([self._signature, *values])).decode()

    def beyond(self, cursor: str, backwards: bool) -> Condition:
        ties: list[Condition] = []
        ways = []
        for (name, (field, is_descending)), value in zip(self._steps.items(), self._values(cursor), strict=True):
            column = field.column
            if value is None:
                further, tie = (
                    Condition(f"{column} IS NOT NULL" if backwards else "false"),
                    Condition(f"{column} IS NULL"),
                )
            else:
                sql = f"{column} {'<' if is_descending != backwards else '>'} ?"
                further = Condition(sql if backwards or name == "key" else f"({sql} OR {column} IS NULL)", (value,))
                tie = Condition(f"{column} = ?", (value,))
            ways.append(joined("AND", [*ties, further]))
            ties.append(tie)
        return joined("OR", ways)

    def _values(self, cursor: str) -> list[Any]:
        try:
            signature, *values = msgspec.json.decode(b64decode(cursor, validate=True), type=list[int | str | None])
            fits = signature == self._signature and all(
                value is None
                or (type(value) is step.field.stored_as and (isinstance(value, str) or abs(value) < 2**63))
                for step, value in zip(self._steps.values(), values, strict=True)
            )
        except (ValueError, TypeError, msgspec.DecodeError):
            fits = False
        if not fits:
            raise arguments.invalid("the cursor is not from a page of this search. Keep the sort the same while paging")
        return values
