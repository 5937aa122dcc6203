"""Failures, which end an evaluation, and warnings, which explain a null."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal

from msgspec import Struct

from flowlane_mappings.spelling import closest

WarningKind = Literal[
    "NO_VARIABLE_FOUND",
    "NO_CONTEXT_ENTRY_FOUND",
    "NO_PROPERTY_FOUND",
    "NO_FUNCTION_FOUND",
    "FUNCTION_INVOCATION_FAILURE",
    "NOT_COMPARABLE",
    "INVALID_TYPE",
]

_EXCERPT_RADIUS = 60
_LONGEST_NAME = 80
_MOST_CANDIDATES = 1000


class FeelError(Exception):
    """An expression cannot be compiled, or its evaluation failed."""


class FeelSyntaxError(FeelError):
    """The text is not FEEL. `line` and `column` count from 1, `offset` from 0."""

    def __init__(self, reason: str, text: str, offset: int) -> None:
        super().__init__(reason, text, offset)
        self.reason = reason
        self.text = text
        self.offset = offset
        self.line = text.count("\n", 0, offset) + 1
        self.column = offset - text.rfind("\n", 0, offset)

    def __str__(self) -> str:
        line = self.text.split("\n")[self.line - 1]
        before, after = line[: self.column - 1], line[self.column - 1 :]
        if len(before) > _EXCERPT_RADIUS:
            before = "..." + before[-_EXCERPT_RADIUS:]
        if len(after) > _EXCERPT_RADIUS:
            after = after[:_EXCERPT_RADIUS] + "..."
        excerpt = "".join(char if char.isprintable() else " " for char in before + after)
        return f"{self.reason} (line {self.line}, column {self.column})\n    {excerpt}\n    {' ' * len(before)}^"


class FeelWarning(Struct, frozen=True):
    """Why a part of an expression gave null. The message names types and variables, never their values."""

    kind: WarningKind
    message: str

    def __str__(self) -> str:
        return self.message


class Mistake(Exception):
    """Raised by an operator or a built-in function to give null and a warning. It never leaves this package."""


def out_of_stack() -> FeelError:
    return FeelError("The expression, its calls or its values nest deeper than Python's stack allows. Flatten them.")


def quoted(name: str) -> str:
    return f"`{name}`" if len(name) <= _LONGEST_NAME else f"`{name[:_LONGEST_NAME]}...`"


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message that points to the most similar known name, if one is close."""
    if len(name) > _LONGEST_NAME:
        return ""
    found = closest(name, map(str, islice(known, _MOST_CANDIDATES)), 0.72)
    return "" if found is None else f"; there is {quoted(found)}"
