"""Functions that take a pattern. All matching in one evaluation shares one allowance of time."""

import re
from collections.abc import Iterator
from functools import lru_cache
from time import perf_counter
from typing import TYPE_CHECKING

from flowlane_mappings.feel.builtins.registry import builtin
from flowlane_mappings.feel.errors import FeelError, Mistake
from flowlane_mappings.feel.run import Run, too_large

if TYPE_CHECKING:
    from regex import Match, Pattern

_LONGEST_PATTERN = 10_000
_STEPS_PER_MATCH = 4


@lru_cache(maxsize=128)
def _compiled(pattern: str, flags: str) -> "Pattern[str] | str":
    """Gives the reason if the pattern is invalid, so that this is cached too."""
    import regex

    from flowlane_mappings.feel.java_patterns import translate

    try:
        return regex.compile(translate(pattern, flags), regex.VERSION1, cache_pattern=False)
    except Mistake as mistake:
        return str(mistake)
    except regex.error as error:
        return str(error).partition(" at position")[0]


def _pattern(run: Run, pattern: str, flags: str = "") -> "Pattern[str]":
    if len(pattern) > _LONGEST_PATTERN:
        raise FeelError(f"A pattern is longer than {_LONGEST_PATTERN:,} characters. Use several shorter ones.")
    # The first import is slow, and no fault of this pattern.
    import regex  # noqa: F401

    started = perf_counter()
    compiled = _compiled(pattern, "".join(flag for flag in "smix" if flag in flags))
    _charge(run, started)
    if isinstance(compiled, str):
        raise Mistake(f"the pattern is invalid: {compiled}")
    return compiled


def _charge(run: Run, started: float) -> None:
    run.pattern_seconds += perf_counter() - started
    if run.pattern_seconds >= run.limits.pattern_seconds:
        raise _too_slow(run)


def _too_slow(run: Run) -> FeelError:
    return FeelError(
        f"Matching patterns takes more than {run.limits.pattern_seconds:g} s (the limit `pattern_seconds`). "
        "Avoid nested repetition such as (a+)+, or match less text."
    )


def _matches(run: Run, pattern: "Pattern[str]", text: str) -> Iterator["Match[str]"]:
    # Not `finditer`: after an empty match it tries for a longer one at the same place, where Java moves on.
    position = 0
    while position <= len(text):
        started = perf_counter()
        try:
            match = pattern.search(text, position, timeout=run.limits.pattern_seconds - run.pattern_seconds)
        except (TimeoutError, MemoryError):
            raise _too_slow(run) from None
        _charge(run, started)
        if match is None:
            return
        run.spend(_STEPS_PER_MATCH)
        yield match
        position = max(match.end(), match.start() + 1)


@builtin("matches(input: string, pattern: string, flags?: string)")
def matches(run: Run, text: str, pattern: str, flags: str = "") -> bool:
    return next(_matches(run, _pattern(run, pattern, flags), text), None) is not None


@builtin("extract(string: string, pattern: string)", "extract(input: string, pattern: string)")
def extract(run: Run, text: str, pattern: str) -> list[str]:
    return [match[0] for match in _matches(run, _pattern(run, pattern), text)]


@builtin("split(string: string, delimiter: string)")
def split(run: Run, text: str, delimiter: str) -> list[str]:
    parts, start = [], 0
    for match in _matches(run, _pattern(run, delimiter), text):
        # An empty match at the very beginning makes no empty first part.
        if match.end():
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]


@builtin("replace(input: string, pattern: string, replacement: string, flags?: string)")
def replace(run: Run, text: str, pattern: str, replacement: str, flags: str = "") -> str:
    compiled = _pattern(run, pattern, flags)
    template: list[str | int] | None = None
    parts: list[str] = []
    start = length = 0
    for match in _matches(run, compiled, text):
        if template is None:
            run.spend(replacement.count("$") + replacement.count("\\"))
            template = _template(replacement, compiled)
        run.spend(len(template))
        parts.append(text[start : match.start()])
        length += match.start() - start
        for piece in template:
            parts.append(piece if isinstance(piece, str) else match[piece] or "")
            length += len(parts[-1])
            if length > run.limits.value_bytes:
                raise too_large(run.limits)
        start = match.end()
    run.reserve_text(length + len(text) - start)
    return "".join(parts) + text[start:]


def _template(replacement: str, pattern: "Pattern[str]") -> list[str | int]:
    """Splits a replacement into literal text and the numbers of groups."""
    pieces: list[str | int] = []
    for match in re.finditer(r"(?s)([^\\$]+)|\\(.)|\$([0-9]+)|\$\{([A-Za-z0-9]+)\}|.", replacement):
        literal, escaped, digits, name = match.groups()
        if literal or escaped:
            pieces.append(literal or escaped)
        elif digits and int(digits[0]) <= pattern.groups:
            # The number is as long as it can be and still name a group: with one group, `$10` is `$1` and a zero.
            size = max(size for size in range(1, min(len(digits), 5) + 1) if int(digits[:size]) <= pattern.groups)
            pieces += [int(digits[:size]), digits[size:]]
        elif name in pattern.groupindex:
            pieces.append(pattern.groupindex[name])
        else:
            raise Mistake("the replacement refers to no group; write \\$ for a dollar sign")
    return pieces
