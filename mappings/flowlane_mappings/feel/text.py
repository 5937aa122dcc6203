"""Values as text, for `string()` and `to json()`."""

from collections.abc import Callable
from typing import Any

from flowlane_mappings.feel.errors import Mistake
from flowlane_mappings.feel.numbers import NUMBER_TYPES, exact, number_text
from flowlane_mappings.feel.run import Run, too_large
from flowlane_mappings.feel.temporal import TEMPORAL_TYPES
from flowlane_mappings.feel.temporal_text import iso, shown
from flowlane_mappings.feel.values import Function, Range, described


def as_text(value: Any, run: Run) -> str:
    if type(value) is str:
        return value
    return _Writer(run, ", ", str, lambda item: f'"{item}"' if type(item) is str else _scalar_text(item)).text(value)


def as_json_text(value: Any, run: Run) -> str:
    from json import JSONEncoder

    quote = JSONEncoder(ensure_ascii=False).encode

    def scalar(item: Any) -> str:
        if item is None or type(item) is bool or type(item) in NUMBER_TYPES:
            return _scalar_text(item)
        if type(item) is str:
            return quote(item)
        return quote(iso(item) if type(item) in TEMPORAL_TYPES else _scalar_text(item))

    return _Writer(run, ",", quote, scalar).text(value)


def _scalar_text(value: Any) -> str:
    if value is None or type(value) is bool:
        return "null" if value is None else str(value).lower()
    if type(value) in NUMBER_TYPES:
        return number_text(exact(value))
    if type(value) in TEMPORAL_TYPES:
        return shown(value)
    if isinstance(value, Function):
        return f"function({', '.join(value.parameters)})"
    if isinstance(value, Range):
        start, end = (f'"{end}"' if type(end) is str else _scalar_text(end) for end in (value.start, value.end))
        return f"{'[' if value.start_included else '('}{start}..{end}{']' if value.end_included else ')'}"
    raise Mistake(f"{described(value)} has no text")


class _Writer:
    def __init__(self, run: Run, comma: str, key: Callable[[str], str], scalar: Callable[[Any], str]) -> None:
        self._run, self._comma, self._key, self._scalar = run, comma, key, scalar
        self._parts: list[str] = []
        self._length = 0

    def text(self, value: Any) -> str:
        self._write(value)
        self._run.reserve_text(self._length)
        return "".join(self._parts)

    def _write(self, value: Any) -> None:
        if type(value) is list:
            self._run.spend(len(value))
            self._add("[")
            for position, item in enumerate(value):
                if position:
                    self._add(self._comma)
                self._write(item)
            self._add("]")
        elif type(value) is dict:
            self._run.spend(2 * len(value))
            self._add("{")
            for position, (key, item) in enumerate(value.items()):
                self._add(f"{self._comma if position else ''}{self._key(key)}:")
                self._write(item)
            self._add("}")
        else:
            self._add(self._scalar(value))

    def _add(self, part: str) -> None:
        self._length += len(part)
        if self._length > self._run.limits.value_bytes:
            raise too_large(self._run.limits)
        self._parts.append(part)
