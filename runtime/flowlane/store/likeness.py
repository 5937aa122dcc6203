"""The form in which correlation keys are indexed. It is part of the database's format.

Keys that a person would take for the same have the same likeness, so one index serves both correlation, which then
compares the exact keys, and the search for near misses. Its words are in reverse order, so that a key and the same key
with a prefix lie next to each other in the index.
"""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from hashlib import blake2b

_MAX_CHARACTERS = 80
_WORDS_OF_A_PREFIX = 6
_WORDS = re.compile(r"0*([0-9]+)|([^\W0-9_]+)")
_NUMBER = re.compile(
    r"""["']*([-+]?)([0-9]{1,3}(?:[,_'][0-9]{3}){1,12}|[0-9]{1,40})(\.[0-9]{0,40})?(e\+?[0-9]{1,2})?["']*"""
)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_UUID_LENGTH = 36


@lru_cache(maxsize=4096)
def likeness(key: str) -> str:
    return _joined(_words_of(key))


def likenesses_without_prefix(key: str) -> list[str]:
    """Those of the key without its first word, without its first two, and so on."""
    words = _words_of(key)
    return [_joined(words[start:]) for start in range(1, min(len(words), _WORDS_OF_A_PREFIX + 1))]


def range_with_prefix(key: str) -> tuple[str, str]:
    """The likenesses of this key behind any prefix lie strictly between these two, in the order of code points."""
    whole = likeness(key)
    if len(whole) < _MAX_CHARACTERS:
        return f"{whole} ", f"{whole}!"
    return f"{whole[:_MAX_CHARACTERS]}~", f"{whole[:_MAX_CHARACTERS]}~g"


def without_blanks(key: str) -> str:
    """Without white space, and without the characters that show as nothing."""
    if not key.isprintable():
        key = "".join(each for each in key if unicodedata.category(each) not in ("Cc", "Cf"))
    return "".join(key.split())


def without_uuid_dashes(key: str) -> str:
    return key if len(key) < _UUID_LENGTH else _UUID.sub(_without_dashes, key)


def as_number(key: str) -> Decimal | None:
    """The value of a key in lower case such as `1,042`, `1042.0` or `1.042e3`."""
    number = _NUMBER.fullmatch(key)
    return number and Decimal(number[1] + re.sub("[^0-9]", "", number[2]) + (number[3] or "") + (number[4] or ""))


def _without_dashes(uuid: re.Match[str]) -> str:
    return uuid[0].replace("-", "")


def _words_of(key: str) -> list[str]:
    """Runs of letters and runs of digits, without case, leading zeros, or what stands between them."""
    if not key.isascii():
        key = unicodedata.normalize("NFKC", key)
    key = without_uuid_dashes(without_blanks(key).casefold())
    if not key.isdigit() and (value := as_number(key)) is not None and value == int(value):
        return [str(abs(int(value)))]
    return [digits or letters for digits, letters in _WORDS.findall(key)]


def _joined(words: list[str]) -> str:
    text = " ".join(reversed(words))
    if len(text) <= _MAX_CHARACTERS:
        return text
    return f"{text[:_MAX_CHARACTERS]}~{blake2b(text.encode(), digest_size=8).hexdigest()}"
