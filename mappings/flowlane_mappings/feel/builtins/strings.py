"""Functions on strings. Positions and lengths count UTF-16 units, as Java's do."""

import binascii
import re
from typing import Any

from flowlane_mappings.feel.builtins.registry import builtin
from flowlane_mappings.feel.errors import FeelError, Mistake
from flowlane_mappings.feel.numbers import Number, whole
from flowlane_mappings.feel.run import Run

_CONTROLS_AND_SPACE = "".join(map(chr, range(0x21)))
_SPACES_THAT_JAVA_EXCLUDES = "\x85\xa0\u2007\u202f"


def _utf16(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def _checked(text: str, run: Run) -> str:
    """For results that are at most a few times as long as the argument."""
    run.reserve_text(len(text))
    return text


@builtin("string length(string: string)")
def string_length(run: Run, text: str) -> int:
    return len(text) if text.isascii() else len(_utf16(text)) // 2


@builtin("substring(string: string, start position: number, length?: number)", walks_arguments=False)
def substring(run: Run, text: str, position: Number, length: Number | None = None) -> str:
    if not text.isascii():
        run.reserve_text(len(text))
    units = string_length(run, text)
    start = whole(position) - 1 if position >= 1 else units + whole(position)
    end = units if length is None else min(start + whole(length), units)
    if not 0 <= start <= end:
        raise FeelError(
            "substring() failed: the start position is outside the string, or the length is negative. "
            "Check string length() first."
        )
    run.reserve_text(end - start)
    if units == len(text):
        return text[start:end]
    # Half of a pair could not be stored as JSON, so it becomes the replacement character.
    return _utf16(text)[2 * start : 2 * end].decode("utf-16-le", "replace")


@builtin("substring before(string: string, match: string)")
def substring_before(run: Run, text: str, match: str) -> str:
    return text[: max(text.find(match), 0)]


@builtin("substring after(string: string, match: string)")
def substring_after(run: Run, text: str, match: str) -> str:
    start = text.find(match)
    return "" if start < 0 else text[start + len(match) :]


@builtin("upper case(string: string)")
def upper_case(run: Run, text: str) -> str:
    return _checked(text.upper(), run)


@builtin("lower case(string: string)")
def lower_case(run: Run, text: str) -> str:
    return _checked(text.lower(), run)


@builtin("contains(string: string, match: string)")
def contains(run: Run, text: str, match: str) -> bool:
    return match in text


@builtin("starts with(string: string, match: string)")
def starts_with(run: Run, text: str, match: str) -> bool:
    return text.startswith(match)


@builtin("ends with(string: string, match: string)")
def ends_with(run: Run, text: str, match: str) -> bool:
    return text.endswith(match)


@builtin("trim(string: string)")
def trim(run: Run, text: str) -> str:
    return text.strip(_CONTROLS_AND_SPACE)


@builtin("is blank(string: string)")
def is_blank(run: Run, text: str) -> bool:
    return not text.strip() and not any(space in text for space in _SPACES_THAT_JAVA_EXCLUDES)


@builtin(
    "string join(list: list, delimiter?: string|null)",
    "string join(list: list, delimiter: string|null, prefix: string|null, suffix: string|null)",
)
def string_join(
    run: Run, items: list[Any], delimiter: str | None = None, prefix: str | None = None, suffix: str | None = None
) -> str:
    parts = [item for item in items if item is not None]
    if not all(type(part) is str for part in parts):
        raise Mistake("every item must be a string or null; convert the others with string()")
    delimiter, prefix, suffix = delimiter or "", prefix or "", suffix or ""
    run.reserve_text(sum(map(len, parts)) + len(delimiter) * max(len(parts) - 1, 0) + len(prefix) + len(suffix))
    return prefix + delimiter.join(parts) + suffix


@builtin("uuid()")
def uuid(run: Run) -> str:
    from uuid import uuid4

    run.spend(10)
    return str(uuid4())


@builtin("to base64(value: string)")
def to_base64(run: Run, text: str) -> str:
    data = text.encode(errors="replace")
    run.reserve_text((len(data) + 2) // 3 * 4)
    return binascii.b2a_base64(data, newline=False).decode()


@builtin("from base64(value: string)")
def from_base64(run: Run, text: str) -> str:
    digits = text.rstrip("=")
    padded = digits + "=" * (-len(digits) % 4)
    if text not in (digits, padded) or len(digits) % 4 == 1 or not re.fullmatch(r"[A-Za-z0-9+/]*+", digits):
        raise Mistake("the text is not Base64")
    return binascii.a2b_base64(padded).decode(errors="replace")
