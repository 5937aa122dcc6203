"""Finds the known name that a misspelt one was meant to be."""

from collections.abc import Iterable

_LONGEST_NAME = 200  # comparing is quadratic in the length


def closest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The most similar name, in any case, if its similarity from 0 to 1 reaches the cutoff."""
    from difflib import get_close_matches  # a program without a mistake should not pay for the import

    by_folded = {each.casefold(): each for each in sorted(known) if each != name}
    close = get_close_matches(name[:_LONGEST_NAME].casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[close[0]] if close else None


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence that suggests the closest name; empty if none is close."""
    found = closest(name, known, cutoff)
    return "" if found is None else f"Did you mean {found!r:.{_LONGEST_NAME}}?"
