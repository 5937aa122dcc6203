"""How an attribute on the wire stands to a field of `query.search`: in a reply, in a filter and in a sort."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

import msgspec

from flowlane.server.conventions import invalid
from flowlane.server.rest.call import date_text, key_of, key_text

Item = Mapping[str, Any]
Filter = dict[str, Any]
Translation = Callable[[Any, str], Filter]  # from what a request wants of an attribute, and the attribute's name

_OPERATORS = {f"${name}": name for name in ("eq", "neq", "exists", "in", "like", "gt", "gte", "lt", "lte")}
_OPERATORS["$notIn"] = "not_in"
_LISTS = ("in", "not_in")
_LONGEST_PATTERN = 1000


def tests_of(wanted: Any, name: str) -> Iterator[tuple[str, Any]]:
    """Each operator, by the name that `query.search` has for it, with its value."""
    for operator, value in (wanted if isinstance(wanted, dict) else {"$eq": wanted}).items():
        if operator not in _OPERATORS:
            raise invalid(f"{name} has no operator {operator!r:.40}. There are {', '.join(_OPERATORS)}")
        if value is not None:
            if _OPERATORS[operator] in _LISTS:
                listed(value, f"{operator} of {name}")
            yield _OPERATORS[operator], value


def listed(value: Any, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise invalid(f"{name} must be a list")
    return value


@dataclass(frozen=True)
class Attribute:
    """As it stands, one that is the same on both sides."""

    field: str
    default: Any = None

    def show(self, item: Item) -> Any:
        return self.default if item[self.field] is None else item[self.field]

    def read(self, value: Any, name: str) -> Any:
        return value

    def __call__(self, wanted: Any, name: str) -> Filter:
        tests = {}
        for operator, value in tests_of(wanted, name):
            if operator in _LISTS:
                tests[operator] = [self.read(each, name) for each in value]
            else:
                tests[operator] = value if operator in ("exists", "like") else self.read(value, name)
        return {self.field: tests}


class Key(Attribute):
    def show(self, item: Item) -> Any:
        return key_text(item[self.field])

    def read(self, value: Any, name: str) -> Any:
        return key_of(value, name)


class EvaluationId(Key):
    def read(self, value: Any, name: str) -> Any:
        return key_of(str(value).partition("-")[0], name)


class Date(Attribute):
    def show(self, item: Item) -> Any:
        return date_text(item[self.field])


class Word(Attribute):
    """An enumeration with the same words on both sides, in capitals."""

    def __call__(self, wanted: Any, name: str) -> Filter:
        return {self.field: {operator: _capitals(value) for operator, value in tests_of(wanted, name)}}


class JsonText(Attribute):
    def read(self, value: Any, name: str) -> Any:
        try:
            return msgspec.json.decode(value) if isinstance(value, str) else value
        except (msgspec.DecodeError, RecursionError):
            return value  # text whose quotes were forgotten


class Choice(Attribute):
    """An enumeration whose words differ. The filter is tried on each of them, and asks for those that pass."""

    def __init__(self, field: str, words: Mapping[Any, str], default: str | None = None) -> None:
        super().__init__(field, default)
        self._words = words

    def show(self, item: Item) -> Any:
        return self._words.get(item[self.field], self.default)

    def __call__(self, wanted: Any, name: str) -> Filter:
        tests = [(operator, _capitals(value)) for operator, value in tests_of(wanted, name)]
        ways = [{self.field: ours} for ours, word in self._words.items() if _passes(word, tests, name)]
        if self.default and _passes(self.default, tests, name):
            ways.append({self.field: {"not_in": list(self._words)}})
        return {"or": ways}


class Constant(Attribute):
    """Something that flowlane does not have, and which is therefore the same for all."""

    def __init__(self, value: Any) -> None:
        super().__init__("", value)

    def show(self, item: Item) -> Any:
        return self.default

    def __call__(self, wanted: Any, name: str) -> Filter:
        fold = _capitals if isinstance(self.default, str) and self.default.isupper() else lambda value: value
        tests = [(operator, fold(value)) for operator, value in tests_of(wanted, name)]
        return {} if _passes(self.default, tests, name) else {"or": []}


def _capitals(value: Any) -> Any:
    if isinstance(value, list):
        return [each.upper() if isinstance(each, str) else each for each in value]
    return value.upper() if isinstance(value, str) else value


def _passes(actual: Any, tests: list[tuple[str, Any]], name: str) -> bool:
    try:
        return all(_TESTS[operator](actual, value) for operator, value in tests)
    except TypeError:
        raise invalid(f"the filter on {name} has a value that does not suit it") from None


def _is_like(actual: Any, pattern: str) -> bool:
    if len(pattern) > _LONGEST_PATTERN:
        raise invalid(f"a pattern must not be longer than {_LONGEST_PATTERN:,} characters")
    glob = re.sub(r"\\([*?\[])|\\(.)|\[", lambda match: match[2] or f"[{match[1] or '['}]", pattern)
    return isinstance(actual, str) and fnmatchcase(actual, glob)


_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": lambda actual, value: actual == value,
    "neq": lambda actual, value: actual != value,
    "exists": lambda actual, value: (actual is not None) == value,
    "in": lambda actual, values: actual in values,
    "not_in": lambda actual, values: actual not in values,
    "like": _is_like,
    "gt": lambda actual, value: actual is not None and actual > value,
    "gte": lambda actual, value: actual is not None and actual >= value,
    "lt": lambda actual, value: actual is not None and actual < value,
    "lte": lambda actual, value: actual is not None and actual <= value,
}
