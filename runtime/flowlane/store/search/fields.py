"""The sorts of field that a search has. Each knows its SQL for an operator, and how to read its values."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from msgspec.json import encode

from flowlane import arguments
from flowlane.clock import to_optional_datetime
from flowlane.limits import Limits
from flowlane.store.sql import digest
from flowlane.store.stored_json import decode
from flowlane.views import Started

_COMPARISONS = {"gt": ">", "gte": ">=", "lt": "<", "lte": "<="}
_EQUALITY = ("eq", "neq", "in", "not_in", "exists")
_NEGATIONS = {"neq": "eq", "not_in": "in"}
_LONGEST_PATTERN = 1000
_INT64_MAX = 2**63 - 1
_LIMITS = Limits()
_STARTS_OF_NUMBERS = ", ".join(f"'{character}'" for character in "-0123456789")


class Condition(NamedTuple):
    sql: str
    parameters: tuple[Any, ...] = ()


def joined(word: str, conditions: Iterable[Condition]) -> Condition:
    """With AND or OR."""
    parts = list(conditions)
    if len(parts) <= 1:
        return parts[0] if parts else Condition("true" if word == "AND" else "false")
    sql = f" {word} ".join(part.sql for part in parts)
    return Condition(f"({sql})", tuple(value for part in parts for value in part.parameters))


@dataclass(frozen=True)
class Field:
    """As it stands, one that is given back but cannot be searched by."""

    sql: str
    operators: ClassVar[tuple[str, ...]] = ()
    stored_as: ClassVar[type | None] = None  # None if it cannot be sorted by

    @property
    def column(self) -> str:
        return self.sql

    def read(self, stored: Any) -> Any:
        return stored

    def store(self, value: Any, what: str) -> Any:
        raise NotImplementedError

    def condition(self, operator: str, value: Any, name: str) -> Condition:
        what = f"the value for {name!r}"
        if operator not in self.operators:
            takes = f"takes {', '.join(self.operators)}" if self.operators else "cannot be searched by"
            raise arguments.invalid(f"{name!r} has no operator {operator!r:.40}: it {takes}")
        if operator in _NEGATIONS:  # which an empty field passes
            sql, parameters = self.condition(_NEGATIONS[operator], value, name)
            return Condition(f"NOT coalesce({sql}, false)", parameters)
        if operator == "exists":
            return Condition(self._exists() if _boolean(value, what) else f"NOT {self._exists()}")
        if operator == "like":
            return self._like(_pattern(value, what))
        if operator in _COMPARISONS:
            return self._compare(_COMPARISONS[operator], value, what)
        if operator == "eq":
            return self._equals(value, what)
        if not isinstance(value, list | tuple | set | frozenset):
            raise arguments.invalid(f"{what} must be a list, not {type(value).__name__}")
        return self._among([self.store(each, what) for each in value]) if value else Condition("false")

    def _exists(self) -> str:
        return f"({self.sql} IS NOT NULL)"

    def _equals(self, value: Any, what: str) -> Condition:
        return Condition(f"NOT {self._exists()}") if value is None else self._among([self.store(value, what)])

    def _among(self, stored: list[Any]) -> Condition:
        return Condition(f"{self.column} IN ({', '.join('?' * len(stored))})", tuple(stored))

    def _compare(self, symbol: str, value: Any, what: str) -> Condition:
        return Condition(f"{self.sql} {symbol} ?", (self.store(value, what),))

    def _like(self, pattern: list[tuple[str, bool]]) -> Condition:
        wildcards = {"*": "%", "?": "_"}
        parts = (wildcards[each] if is_wild else f"!{each}" if each in "%_!" else each for each, is_wild in pattern)
        return Condition(f"{self.sql} LIKE ? ESCAPE '!'", ("".join(parts),))


class Document(Field):
    """A JSON object."""

    def read(self, stored: Any) -> Any:
        return decode(stored or "{}")


class Number(Field):
    operators = (*_EQUALITY, *_COMPARISONS)
    stored_as = int

    def store(self, value: Any, what: str) -> Any:
        value = value.key if isinstance(value, Started) else value
        return arguments.whole_number(value, what, least=-_INT64_MAX, most=_INT64_MAX)


class Time(Number):
    def read(self, stored: Any) -> Any:
        return to_optional_datetime(stored)

    def store(self, value: Any, what: str) -> Any:
        if (moment := arguments.moment(value, what)) is None:
            raise arguments.invalid(f"{what} must be a time")
        return moment


@dataclass(frozen=True)
class Text(Field):
    implied: Mapping[str, str] = field(default_factory=dict)  # what a value implies, in words that an index knows
    operators = (*_EQUALITY, "like")
    stored_as = str

    def store(self, value: Any, what: str) -> Any:
        return arguments.text(value, what, may_be_empty=True)

    def _among(self, stored: list[Any]) -> Condition:
        implied = [Condition(self.implied[stored[0]])] if len(stored) == 1 and stored[0] in self.implied else []
        return joined("AND", [*implied, super()._among(stored)])


class BusinessId(Text):
    """That of an instance. Only roots are indexed by it, and the instances that they called inherit it."""

    def _among(self, stored: list[Any]) -> Condition:
        if len(stored) > 1:
            return super()._among(stored)
        family = """t.key IN (
            SELECT key FROM instances WHERE business_digest = ? UNION ALL SELECT c.key FROM instances r
            JOIN instances c ON c.root_key = r.key AND c.parent_key IS NOT NULL WHERE r.business_digest = ?
        )"""
        return joined("AND", [Condition(family, (digest(stored[0]),) * 2), super()._among(stored)])


@dataclass(frozen=True)
class IndexedText(Text):
    """Text that is indexed by another column, which holds a function of it."""

    index: str = ""
    function: Callable[[str], int | str] = digest

    def _equals(self, value: Any, what: str) -> Condition:
        same_text = super()._equals(value, what)
        return joined("AND", [Condition(f"{self.index} = ?", (self.function(value),)), same_text])


class Flag(Field):
    """Its SQL is a condition."""

    operators = _EQUALITY[:-1]
    stored_as = int

    @property
    def column(self) -> str:
        return f"CASE WHEN {self.sql} THEN 1 ELSE 0 END"

    def read(self, stored: Any) -> Any:
        return bool(stored)

    def store(self, value: Any, what: str) -> Any:
        return int(_boolean(value, what))

    def _equals(self, value: Any, what: str) -> Condition:
        return Condition(f"({self.sql})" if _boolean(value, what) else f"NOT coalesce({self.sql}, false)")


class Value(Field):
    """Any JSON. It is compared as text, except that order is that of numbers."""

    operators = (*_EQUALITY, "like", *_COMPARISONS)

    def read(self, stored: Any) -> Any:
        return decode(stored)

    def store(self, value: Any, what: str) -> Any:
        return encode(arguments.document({"value": value}, _LIMITS)["value"]).decode()

    def _equals(self, value: Any, what: str) -> Condition:
        return self._among([self.store(value, what)])

    def _among(self, stored: list[Any]) -> Condition:
        whole = [text.removesuffix(".0") for text in stored if text.removesuffix(".0").lstrip("-").isdigit()]
        return super()._among(list(dict.fromkeys([*stored, *whole, *(f"{text}.0" for text in whole)])))

    def _compare(self, symbol: str, value: Any, what: str) -> Condition:
        if (text := self.store(value, what))[0] not in "-0123456789":
            raise arguments.invalid(f"{what} must be a number to be compared by size")
        number = f"CASE WHEN substr({self.sql}, 1, 1) IN ({_STARTS_OF_NUMBERS}) THEN CAST({self.sql} AS NUMERIC) END"
        return Condition(f"{number} {symbol} CAST(? AS NUMERIC)", (text,))


@dataclass(frozen=True)
class Names(Field):
    """A JSON list of strings. It passes a test if any of them does."""

    separator: str  # what stands on both sides of each name, once the list's brackets count as commas
    operators = (*_EQUALITY, "like")

    def read(self, stored: Any) -> Any:
        return decode(stored or "[]")

    def store(self, value: Any, what: str) -> Any:
        return encode(arguments.text(value, what, may_be_empty=True)).decode()[1:-1]

    def _exists(self) -> str:
        return f"(coalesce({self.sql}, '[]') <> '[]')"

    def _among(self, stored: list[Any]) -> Condition:
        return joined("OR", (self._holds(f'{self.separator}"{each}"{self.separator}') for each in stored))

    def _like(self, pattern: list[tuple[str, bool]]) -> Condition:
        is_open_before, is_open_after = pattern[:1] == [("*", True)], pattern[-1:] == [("*", True)]
        middle = pattern[is_open_before : len(pattern) - is_open_after]
        if any(is_wild for _, is_wild in middle):
            raise arguments.invalid("a pattern for a list of names may have * only at its ends, and no ?")
        if is_open_before and not middle:
            return Condition(self._exists())
        text = self.store("".join(character for character, _ in middle), "the pattern")
        before = "" if is_open_before else f'{self.separator}"'
        return self._holds(before + text + ("" if is_open_after else f'"{self.separator}'))

    def _holds(self, part: str) -> Condition:
        names = f"(',' || substr({self.sql}, 2, length({self.sql}) - 2) || ',')"
        return Condition(f"replace({names}, ?, '') <> {names}", (part,))


def _boolean(value: Any, what: str) -> bool:
    if not isinstance(value, bool):
        raise arguments.invalid(f"{what} must be true or false, not {value!r:.40}")
    return value


def _pattern(value: Any, what: str) -> list[tuple[str, bool]]:
    """Each character, and whether it is a wildcard."""
    if len(text := arguments.text(value, what, may_be_empty=True)) > _LONGEST_PATTERN:
        raise arguments.invalid(f"a pattern must not be longer than {_LONGEST_PATTERN:,} characters")
    characters = iter(text)
    return [(next(characters, "\\"), False) if each == "\\" else (each, each in "*?") for each in characters]
