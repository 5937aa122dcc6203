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
_WORDS = re.compile(r"0*([0-9]+)|([^\W0-9_]+)")
_NUMBER = re.compile(r"""[\s"']*([0-9]{1,3}(?:[,_' ][0-9]{3})+|[0-9]{1,40})(\.[0-9]{0,40})?(e\+?[0-9]{1,2})?[\s"']*""")


@lru_cache(maxsize=4096)
def likeness(key: str) -> str:
    words = " ".join(reversed(words_of(key)))
    if len(words) <= _MAX_CHARACTERS:
        return words
    return f"{words[:_MAX_CHARACTERS]}~{blake2b(words.encode(), digest_size=8).hexdigest()}"


def words_of(key: str) -> list[str]:
    """Runs of letters and runs of digits, without case, leading zeros, or what stands between them."""
    if not key.isascii():
        key = "".join(each for each in unicodedata.normalize("NFKC", key) if unicodedata.category(each) != "Cf")
    key = key.casefold()
    if number := _NUMBER.fullmatch(key):
        value = Decimal(re.sub("[^0-9]", "", number[1]) + (number[2] or "") + (number[3] or ""))
        if value == int(value):
            return [str(int(value))]
    return [digits or letters for digits, letters in _WORDS.findall(key)]
