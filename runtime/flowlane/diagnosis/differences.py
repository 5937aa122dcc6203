"""Tells a slip from a neighbour: the ways in which two keys, or two names, may differ and still mean the same."""

import re
import unicodedata
from collections.abc import Callable

from flowlane.store.likeness import as_number, without_blanks, without_uuid_dashes
from flowlane.store.look_alikes import look_alike

PREFIX, TYPO = "a prefix", "a typo"

_QUOTES = (
    "\"'`\\\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb{}[]"  # a GUID comes in braces, and a list of one in brackets
)
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_INNER_SEPARATORS = re.compile(r"(?<=[^\W_])[-_./:]+(?=[^\W_])")
_BETWEEN_KINDS = re.compile(r"(?<=[0-9])-(?=[^0-9])|(?<=[^0-9])-(?=[0-9])")
_LEADING_ZEROS = re.compile(r"(?<![0-9])(?<![0-9]\.)0+(?=[0-9])")
_WORD = re.compile(r"[0-9]+|[^\W0-9_]+")
_LONGEST_PREFIX = 64
_DISTINCTIVE_LENGTH = 4


def key_differences(first: str, second: str) -> list[str] | None:
    """Empty if the keys are equal, and None if they are two different keys."""
    if first == second:
        return []
    if _canonical(first) == _canonical(second):
        # `1 23` and `12 3` are grouped differently, which is more than a stray blank.
        groups = [re.findall(r"[0-9]+", key) for key in (first, second)]
        if len(groups[0]) == len(groups[1]) and [*map(_bare, groups[0])] != [*map(_bare, groups[1])]:
            return None
        return _slips(first, second)
    if look_alike(without_blanks(first), without_blanks(second)):
        return ["look-alike characters", *(() if look_alike(first, second) else ["white space"])]
    for longer, shorter in ((first, second), (second, first)):
        for prefix, rest in _splits(longer):
            if _canonical(rest) == _canonical(shorter) and _is_label(prefix, rest):
                return [PREFIX, *(_slips(rest, shorter) if rest != shorter else ())]
    return None


def name_differences(first: str, second: str) -> list[str] | None:
    """Empty if the names are equal, and None if they are two different names."""
    if first == second:
        return []
    words = _words_of_name(first), _words_of_name(second)
    if not all(words) or re.findall(r"[0-9]+", first) != re.findall(r"[0-9]+", second):
        return None
    joined = "".join(words[0]), "".join(words[1])
    if joined[0].casefold() == joined[1].casefold():
        same_separators = _WORD.sub("a", first) == _WORD.sub("a", second)
        return [*(["case"] if joined[0] != joined[1] else ()), *(() if same_separators else ["separators"])] or [
            "separators"
        ]
    if len(words[0]) != len(words[1]):
        if min(map(len, words[0] + words[1])) == 1:
            return None
        words = [joined[0]], [joined[1]]
    pairs = [(a.casefold(), b.casefold()) for a, b in zip(*words, strict=True) if a.casefold() != b.casefold()]
    return [TYPO] if len(pairs) <= 2 and all(_is_typo(*pair) for pair in pairs) else None


def _whole_number(key: str) -> str:
    value = None if key.isdigit() else as_number(key.lower())
    return key if value is None or value != int(value) else str(int(value))


def _uniform_separators(key: str) -> str:
    return _BETWEEN_KINDS.sub("", _INNER_SEPARATORS.sub("-", key))


def _bare(key: str) -> str:
    return _LEADING_ZEROS.sub("", key)


_STEPS: tuple[tuple[str, Callable[[str], str]], ...] = (
    ("white space", without_blanks),
    ("look-alike characters", lambda key: unicodedata.normalize("NFKC", key).translate(_DASHES)),
    ("quotes", lambda key: key.strip(_QUOTES)),
    ("case", str.casefold),
    ("number format", _whole_number),
    ("separators", without_uuid_dashes),
    ("leading zeros", _bare),
    ("separators", _uniform_separators),
)


def _canonical(key: str, but: str = "") -> str:
    for slip, step in _STEPS:
        if slip != but:
            key = step(key)
    return key


def _slips(first: str, second: str) -> list[str]:
    """Those without which the two would not come out the same."""
    for slip, step in _STEPS:
        if step(first) == step(second):
            return [slip]
    needed = [slip for slip in dict(_STEPS) if _canonical(first, slip) != _canonical(second, slip)]
    return needed or ["number format"]


def _splits(key: str) -> list[tuple[str, str]]:
    starts = (word.start() for word in _WORD.finditer(key, 0, _LONGEST_PREFIX))
    return [(key[:start], key[start:]) for start in starts if start]


def _is_label(prefix: str, rest: str) -> bool:
    """Whether the prefix only says what kind of thing the rest identifies, as `ORD-` and `urn:uuid:` do."""
    if as_number(_canonical(prefix + rest, "separators")) is not None:
        return False  # a sign, or the whole part of a fraction
    if prefix[-1] in ":/#|":
        return not _has_digit(prefix) or len(rest) >= _DISTINCTIVE_LENGTH
    if prefix[:-1].isalpha() and prefix.isupper() and prefix[-1] in "-_" and rest.isalnum() and len(rest) > 2:
        return True  # a tag in capitals, before a code that need have no digit
    if "@" in rest or not _has_digit(rest):
        return False  # `mary.ann@example.com` is not `ann@example.com`, nor `north-east` `east`
    if prefix[-1].isalnum():
        return not _has_digit(prefix) and _canonical(rest).isdigit()
    return not _has_digit(prefix) or len(rest) >= _DISTINCTIVE_LENGTH


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _words_of_name(name: str) -> list[str]:
    return _WORD.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name)))


def _is_typo(first: str, second: str) -> bool:
    """One letter added, dropped, changed or swapped with the next, in a word too long to become another by chance."""
    shorter, longer = sorted((first, second), key=len)
    place = next((place for place, (a, b) in enumerate(zip(shorter, longer, strict=False)) if a != b), len(shorter))
    if len(shorter) != len(longer):
        return len(longer) >= 4 and shorter[place:] == longer[place + 1 :]
    if shorter[place + 1 :] != longer[place + 1 :]:
        swapped = shorter[place : place + 2] == longer[place : place + 2][::-1]
        return swapped and len(longer) >= 3 and shorter[place + 2 :] == longer[place + 2 :]
    # Events are named by participles, and short ones lie close together: packed and picked, shipped and skipped.
    return len(longer) >= (8 if first.endswith("ed") and second.endswith("ed") else 5)
