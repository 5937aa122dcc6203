"""The words in which `tables` declares a table, and the ways between its rows and the core's records."""

from collections.abc import Callable
from functools import cached_property
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from flowlane.store.sql import ColumnType, Row, Shape

Sort = Literal["number", "time", "text", "json"]
Erasable = Literal["instance", "message", "decision", "document", "history"]
_STORED_AS: dict[Sort, ColumnType] = {"number": "int", "time": "int", "text": "text", "json": "json"}


class Column(NamedTuple):
    """By default it holds the record's attribute of the same name, and is loaded back into that."""

    name: str
    sort: Sort = "number"
    of: str | Callable[[Any], Any] | None = None  # another attribute or a function of the record; it is then not loaded
    save: Callable[[Any], Any] | None = None  # from the attribute to the column
    load: Callable[[Any], Any] | None = None  # and back
    changes: bool = False  # after the row is first written
    holds_values: bool = False  # whether a variable's value can end up in it, other than as a name, key or id
    search: str | bool = True  # whether searches have it as a field, or the name under which they do
    erased_with: Erasable | None = None  # the row goes when the thing with this key is erased


class Table:
    def __init__(
        self, name: str, *columns: Column, key: str | None = "key", dropped_by: str = "", is_owned: bool = False
    ) -> None:
        """A row with a stored `key` replaces the columns that change; with no key, a repeated row is passed over.

        `dropped_by` is the column by which rounds delete rows. The rows of an `is_owned` table belong to an element,
        and begin with its key, its instance's and its root's.
        """
        self.name, self.key, self.dropped_by = name, key, dropped_by
        own = self._own = columns[3:] if is_owned else columns
        self.columns = columns
        self.shape: Shape = tuple((each.name, _STORED_AS[each.sort]) for each in self.columns)
        self.loaded = tuple(each.name for each in own if each.of is None)
        self._loaders = [(each.name, each.load) for each in own if each.load]
        self._in_order = itemgetter(*(each.name for each in self.columns))

    @cached_property
    def row(self) -> Callable[..., Row]:
        """Takes a record and, if it is owned, its owner's keys.

        It is compiled, as a dataclass's methods are, since a loop over the columns would take twice as long.
        """
        values, functions = ["*owner"], dict[str, Any]()
        for column in self._own:
            value = "record" if callable(column.of) else f"record.{column.of or column.name}"
            for function in filter(callable, (column.of, column.save)):
                functions[name := f"function_{len(functions)}"] = function
                value = f"{name}({value})"
            values.append(value)
        row: Callable[..., Row] = eval(f"lambda record, owner=(): ({', '.join(values)},)", functions)
        return row

    def row_of(self, **values: Any) -> Row:
        """For a row that stands for no record."""
        row: Row = self._in_order(values)
        return row

    def changed(self, row: Row, **values: Any) -> Row:
        return tuple(values.get(column.name, value) for column, value in zip(self.columns, row, strict=True))

    def attributes(self, values: Row) -> dict[str, Any]:
        """Takes the values of the `loaded` columns, and leaves any that follow."""
        attributes = dict(zip(self.loaded, values, strict=False))
        for name, load in self._loaders:
            attributes[name] = load(attributes[name])
        return attributes
