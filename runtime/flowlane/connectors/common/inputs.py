"""Reads the inputs that an element template sets. They may hold secrets, so no message quotes a value."""

from collections.abc import Mapping
from typing import Any

import msgspec

from flowlane.connectors.common.failures import CallRefused
from flowlane_bpmn.iso8601 import parse_seconds


class Inputs:
    """A context of inputs, which knows its own path for the sake of messages. An empty text counts as absent."""

    def __init__(self, entries: Mapping[str, Any], path: str = "") -> None:
        self.entries, self._path = entries, path

    def get(self, name: str) -> Any:
        value = self.entries.get(name)
        return None if value == "" else value

    def within(self, *names: str) -> "Inputs":
        inputs = self
        for name in names:
            if not isinstance(value := inputs.get(name) or {}, dict):
                raise inputs.wrong(name, 'a context, such as ={name: "value"}')
            inputs = Inputs(value, f"{inputs._path}{name}.")
        return inputs

    def text(self, name: str) -> str | None:
        return None if (value := self.get(name)) is None else as_text(value)

    def required(self, name: str) -> str:
        if (text := self.text(name)) is None or not text.strip():
            raise CallRefused(f"The input `{self._path}{name}` is missing or empty.")
        return text

    def choice(self, name: str, *choices: str) -> str | None:
        """Gives the choice that it names, in any case."""
        if (text := self.text(name)) is None:
            return None
        for choice in choices:
            if choice.lower() == text.strip().lower():
                return choice
        raise self.wrong(name, " or ".join(choices))

    def is_on(self, name: str, *, default: bool = False) -> bool:
        choice = self.choice(name, "true", "false")
        return default if choice is None else choice == "true"

    def number(self, name: str) -> float | None:
        """A template's field gives text, unless it is an expression."""
        try:
            return None if (value := self.get(name)) is None else msgspec.convert(value, float, strict=False)
        except msgspec.ValidationError:
            raise self.wrong(name, "a number") from None

    def count(self, name: str) -> int | None:
        if (number := self.number(name)) is not None and (number % 1 or number < 1):
            raise self.wrong(name, "a whole number above zero")
        return None if number is None else int(number)

    def seconds(self, name: str) -> float | None:
        if (text := self.text(name)) is None:
            return None
        try:
            return parse_seconds(text)
        except ValueError:
            raise self.wrong(name, "an ISO 8601 duration without months, such as PT30S") from None

    def items(self, name: str) -> list[Any]:
        if not isinstance(value := self.get(name) or [], list):
            raise self.wrong(name, "a list")
        return value

    def wrong(self, name: str, wanted: str) -> CallRefused:
        return CallRefused(f"The input `{self._path}{name}` must be {wanted}.")


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()
