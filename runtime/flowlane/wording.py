"""Words users' text, durations and commands for people, so that none of it can act on a terminal or a shell."""

import json
import shlex
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import Any

from flowlane.clock import to_datetime

_LONGEST_TEXT = 200
_LONGEST_VALUE = 120
_LONGEST_ARGUMENT = 2000
_ESCAPES = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}
_UNITS = (("d", 86_400_000), ("h", 3_600_000), ("min", 60_000), ("s", 1000), ("ms", 1))


def plain(text: str, most: int = _LONGEST_TEXT) -> str:
    """With every invisible character written out."""
    return "".join(map(_visible, text[:most])) + ("..." if len(text) > most else "")


def quoted(text: str) -> str:
    return '"' + "".join(map(_visible_in_quotes, text[:_LONGEST_TEXT])) + ('"...' if text[_LONGEST_TEXT:] else '"')


def value(json_value: Any) -> str:
    return plain(json.dumps(json_value, ensure_ascii=False), _LONGEST_VALUE)


def listed(items: Iterable[str], word: str = "and", most: int = 5) -> str:
    shown = list(dict.fromkeys(items))
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return f"{', '.join(shown[:-1])} {word} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def span(ms: int) -> str:
    """Its largest unit, and the next."""
    for place, (unit, size) in enumerate(_UNITS[:-1]):
        if ms >= size:
            smaller, smaller_size = _UNITS[place + 1]
            rest = ms % size // smaller_size
            return f"{ms // size:,} {unit}" + (f" {rest} {smaller}" if rest else "")
    return f"{max(ms, 0)} ms"


def iso(ms: int) -> str:
    return to_datetime(ms).isoformat()


def moment(ms: int, now: int) -> str:
    distance = "just now" if ms == now else f"{span(now - ms)} ago" if ms < now else f"in {span(ms - now)}"
    return f"{to_datetime(ms):%Y-%m-%d %H:%M:%S} UTC ({distance})"


def side_by_side(first_label: str, first: str, second_label: str, second: str) -> tuple[str, ...]:
    """Two texts, one above the other, with a mark under what each has that the other lacks."""
    start = 0
    if max(len(first), len(second)) > _LONGEST_TEXT:
        shared = next((place for place, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), None)
        start = max(0, (min(len(first), len(second)) if shared is None else shared) - _LONGEST_TEXT // 10)
    texts = [text[start : start + _LONGEST_TEXT] for text in (first, second)]
    blocks = SequenceMatcher(None, texts[0], texts[1], autojunk=False).get_matching_blocks()
    width, lines = max(len(first_label), len(second_label)), []
    for side, (label, whole) in enumerate(((first_label, first), (second_label, second))):
        same = {place for block in blocks for place in range(block[side], block[side] + block.size)}
        # Letters that only look alike would hide the difference, so all that differs is written in ASCII.
        cells = [
            _visible_in_quotes(each) if place in same or each.isascii() else _escaped(each)
            for place, each in enumerate(texts[side])
        ]
        head = f'{label:<{width}}  {"..." if start else ""}"'
        lines.append(head + "".join(cells) + ('"...' if whole[start + _LONGEST_TEXT :] else '"'))
        marks = "".join((" " if place in same else "^") * _columns(cell) for place, cell in enumerate(cells))
        if "^" in marks:
            lines.append(" " * len(head) + marks.rstrip())
    return tuple(lines)


def command(name: str, arguments: Sequence[object], options: Sequence[str] = ()) -> tuple[str, ...]:
    """One command of the command line; or none, if a shell could not pass its arguments."""
    words = list(map(str, arguments))
    words = [*options, "--", *words] if any(word.startswith("-") for word in words) else [*words, *options]
    if any("\0" in word or len(word) > _LONGEST_ARGUMENT for word in words):
        return ()
    return (" ".join(["flowlane", name, *map(_shell_word, words)]),)


def _shell_word(word: str) -> str:
    if word.isprintable():
        return shlex.quote(word)
    kept = (chr(byte) if 32 <= byte < 127 and byte not in b"\\'!" else f"\\{byte:03o}" for byte in word.encode())
    return f"$'{''.join(kept)}'"


def _visible(character: str) -> str:
    return character if character.isprintable() else _escaped(character)


def _visible_in_quotes(character: str) -> str:
    return f"\\{character}" if character in '"\\' else _visible(character)


def _escaped(character: str) -> str:
    code = ord(character)
    return _ESCAPES.get(character) or (f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}")


def _columns(text: str) -> int:
    return sum(0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in "WF") for each in text)
