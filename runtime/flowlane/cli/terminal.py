"""All that the commands print. Results go to standard output, and everything else to standard error.

A line is given in parts, each a text or a pair of text and style. No part is ever read as markup, and control
characters are spelt out, since names, keys and messages come from models and from other programs.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import fields, is_dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

Part = str | int | tuple[str | int, str] | Text

# Controls, line separators, the marks that reorder text, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST_ALIGNED_CELL = 48
_WIDEST_PROSE = 110
_IN_ASCII = str.maketrans("▸✓✗…·→─│├└", ">+x~->-||`")

_diverted: list[TextIO] = []


def as_text(value: object) -> str:
    """One line that a terminal shows rather than obeys."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), str(value))


def line(*parts: Part) -> Text:
    text = Text()
    for part in parts:
        if isinstance(part, Text):
            text.append_text(part)
        else:
            content, style = part if isinstance(part, tuple) else (part, "")
            text.append(as_text(content), style)
    return text


def paragraph(content: object, *, indent: str = "", style: str = "") -> Text:
    """Text that keeps its line breaks."""
    lines = str(content).replace("\r\n", "\n").expandtabs(4).split("\n")
    return Text("\n").join(line(indent if each else "", (each, style)) for each in lines)


def wrapped(*parts: Part, indent: str = "") -> Text:
    """Prose, broken between words if a person is reading it."""
    console = console_of(_results())
    if not console.is_terminal:
        return line(indent, *parts)
    lines = line(*parts).wrap(console, max(20, min(console.width, _WIDEST_PROSE) - len(indent)))
    return Text("\n").join(line(indent, each) for each in lines)


def result(*parts: Part) -> None:
    _write(_results(), line(*parts))


def note(*parts: Part) -> None:
    _write(sys.stderr, line(*parts))


def complain(message: object, *, kind: str = "error") -> None:
    note((f"{kind}: ", "bold red" if kind == "error" else "bold yellow"), paragraph(message))


def done(sentence: str, data: Any, as_json: bool) -> None:
    """The result of a command that changes something."""
    if as_json:
        print_json(data)
    else:
        result(("✓ ", "green"), sentence)


def table(headings: Sequence[str], rows: Iterable[Sequence[Part]], *, ends_in_prose: bool = False) -> None:
    """Each row is one line, so that it can be searched. A column with no content is left out.

    Only prose is ever cut to fit, and only on a terminal that has room for the other columns.
    """
    cells = [[line(cell) for cell in row] for row in rows]
    used = [place for place in range(len(headings)) if any(row[place].plain for row in cells)]
    cells.insert(0, [line((heading.upper(), "dim")) for heading in headings])
    widths = {place: min(max(cell_len(row[place].plain) for row in cells), _WIDEST_ALIGNED_CELL) for place in used}
    console = console_of(_results())
    is_cut = (
        ends_in_prose and console.is_terminal and sum(widths[place] + 2 for place in used[:-1]) < console.width - 20
    )
    for row in cells:
        text = Text()
        for place in used:
            text.append_text(row[place]).append(" " * (2 + max(0, widths[place] - cell_len(row[place].plain))))
        text.rstrip()
        if is_cut:
            text.truncate(console.width, overflow="ellipsis")
        result(text)


def print_json(value: Any, *, one_line: bool = False) -> None:
    """Takes views too. Times become ISO 8601, and durations seconds."""
    stream = _results()
    is_unicode = (stream.encoding or "utf-8").lower().startswith("utf")
    text = json.dumps(value, default=_plain, ensure_ascii=not is_unicode, indent=None if one_line else 2)
    text = _UNSAFE.sub(lambda match: "\n" if match[0] == "\n" else f"\\u{ord(match[0]):04x}", text)
    stream.write(text + "\n")
    stream.flush()


@contextmanager
def results_kept_apart() -> Iterator[None]:
    """Meanwhile, what the user's own code prints goes to standard error, where it cannot spoil a result."""
    _diverted.append(_results())
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _diverted.pop()


@lru_cache(maxsize=2)
def console_of(stream: TextIO) -> Console:
    return Console(file=stream, markup=False, emoji=False, highlight=False, soft_wrap=True)


def _results() -> TextIO:
    return _diverted[-1] if _diverted else sys.stdout


def _write(stream: TextIO, text: Text) -> None:
    console, encoding = console_of(stream), stream.encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        text = Text(text.plain.translate(_IN_ASCII).encode(encoding, "backslashreplace").decode(encoding))
    if console.is_terminal:
        console.print(text)
    else:
        stream.write(text.plain + "\n")
        stream.flush()


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, timedelta):
        return value.total_seconds()
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value) if not field.name.startswith("_")}
    raise TypeError(f"{type(value).__name__} is not JSON")
