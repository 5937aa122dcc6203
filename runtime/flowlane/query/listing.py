"""Builds the statement for a filtered, paged list."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from flowlane import arguments
from flowlane.store.sql import Row, Select

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Table(Generic[T]):
    """Where one kind of view comes from. The table is called `t`."""

    name: str
    columns: tuple[str, ...]
    view: Callable[[Row, int], T]  # from a row and the present time


class Listing(Generic[T]):
    def __init__(self, table: Table[T], *conditions: str) -> None:
        self.table = table
        self._conditions = list(conditions)
        self._parameters: list[Any] = []

    def where(self, condition: str, *parameters: Any) -> Self:
        self._conditions.append(condition)
        self._parameters += parameters
        return self

    def key(self, condition: str, value: int | None) -> Self:
        """A filter of None filters nothing."""
        return self if value is None else self.where(condition, arguments.key(value))

    def text(self, condition: str, value: str | None) -> Self:
        return self if value is None else self.where(condition, arguments.text(value, "a filter", may_be_empty=True))

    def select(self, limit: int | None = None, after: int | None = None) -> Select:
        """In order of creation. `after` is the key of the last item of the previous page."""
        self.key("t.key > ?", after)
        rest = f"FROM {self.table.name} WHERE {' AND '.join(self._conditions) or 'true'} ORDER BY t.key"
        if limit is None:
            return Select(self.table.columns, rest, self._parameters)
        limit = arguments.whole_number(limit, "the limit", least=0)
        return Select(self.table.columns, f"{rest} LIMIT ?", [*self._parameters, limit])
