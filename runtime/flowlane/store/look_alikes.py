"""Characters that a reader takes for one another. Stored likenesses do not fold them, so a search tries each."""

from itertools import islice

# The first of each is the likeliest. The others are Latin, Cyrillic and Greek.
_CLASSES = (
    *("0Oo\u041e\u043e\u039f\u03bf", "1lI\u0406\u0399", "A\u0410\u0391", "B\u0412\u0392", "C\u0421", "E\u0415\u0395"),
    *("H\u041d\u0397", "K\u041a\u039a", "M\u041c\u039c", "N\u039d", "P\u0420\u03a1", "T\u0422\u03a4", "X\u0425\u03a7"),
    *("a\u0430", "c\u0441", "e\u0435", "p\u0440", "x\u0445", "y\u0443"),
)
_CLASS_OF = {character: members for members in _CLASSES for character in members}
_FOLDED = {ord(character): members[0] for character, members in _CLASS_OF.items()}
_MOST_VARIANTS = 100
_LONGEST_KEY = 80


def look_alike(first: str, second: str) -> bool:
    return first.translate(_FOLDED) == second.translate(_FOLDED)


def variants(key: str) -> list[str]:
    """The key with one character swapped for one that looks like it, or with all of that character."""
    if len(key) > _LONGEST_KEY:
        return []
    swaps = [
        (place, each, other) for place, each in enumerate(key) for other in _CLASS_OF.get(each, "") if other != each
    ]
    swaps.sort(key=lambda swap: not swap[2].isascii())
    found = (
        made for place, old, new in swaps for made in (key[:place] + new + key[place + 1 :], key.replace(old, new))
    )
    return list(islice(dict.fromkeys(found), _MOST_VARIANTS))
