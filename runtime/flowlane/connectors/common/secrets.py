"""Puts secrets into a request, and takes them out of whatever comes back."""

import inspect
import re
from collections.abc import Awaitable, Callable, Container, Mapping
from html import escape
from operator import eq
from typing import Any

import anyio.to_thread

from flowlane import Engine, Job
from flowlane.connectors.common.failures import CallFailed, CallRefused
from flowlane.connectors.common.inputs import as_text
from flowlane_bpmn.walk import activity_of

SecretSource = Mapping[str, str] | Callable[[str], str | Awaitable[str | None] | None]

_HOW_TO_ADD = "Add it to the connector's `secrets` or, for the command line, set FLOWLANE_SECRET_"
HIDDEN = "***"
_SHORTEST_PASSWORD = 8  # a shorter secret, such as a port or a tenant, also turns up as ordinary data
PLACEHOLDER = re.compile(r"\{\{\s*secrets\.([\w./-]+)\s*\}\}|(?<!\w)secrets\.([\w./-]*\w)")


class Secrets:
    """Those that one job uses."""

    def __init__(self, source: SecretSource | None) -> None:
        self._source = {} if source is None else source
        self._patterns: dict[str, re.Pattern[str]] = {}
        self._short: set[str] = set()

    async def reveal(self, value: Any, only: Container[str] | None = None) -> Any:
        """The value with its placeholders replaced. What a secret holds is not searched for placeholders again."""
        if isinstance(value, dict):
            return {name: await self.reveal(entry, only) for name, entry in value.items()}
        if isinstance(value, list):
            return [await self.reveal(item, only) for item in value]
        if not isinstance(value, str) or "secrets." not in value:
            return value
        found = {}
        for braced, bare in dict.fromkeys(PLACEHOLDER.findall(value)):
            if only is not None and (braced or bare) not in only:
                continue
            secret = found[braced or bare] = await self._look_up(braced or bare)
            if secret is None and braced:  # without braces, it may as well be a file's name
                raise CallRefused(f"There is no secret {braced!r}. {_HOW_TO_ADD}{braced}.")
        return PLACEHOLDER.sub(
            lambda match: match[0] if (secret := found.get(match[1] or match[2])) is None else secret, value
        )

    async def reveal_as_written(self, value: Any, engine: Engine, job: Job, target: str) -> Any:
        """For an input that may hold what someone has typed: only the placeholders that its mapping itself has."""
        if "secrets." not in as_text(value):
            return value
        node = activity_of((await engine.query._process(job.definition_key)).nodes[job.element_id])
        path = target.split(".")
        sources = (each.source for each in node.inputs if all(map(eq, each.target, path)))
        written = "\n".join(as_text(each.value) if each.is_constant else each.text for each in sources)
        return await self.reveal(value, {braced or bare for braced, bare in PLACEHOLDER.findall(written)})

    def add(self, secret: str, *, only_in_failures: bool = False) -> None:
        """`only_in_failures` is for one that may also be an ordinary word."""
        if (secret := secret.strip()) and secret not in self._patterns:
            if only_in_failures:
                self._short.add(secret)
            self._patterns[secret] = re.compile("".join(map(_spellings, secret)), re.IGNORECASE)
            # The longest first, or one that holds another would be hidden only in part.
            self._patterns = dict(sorted(self._patterns.items(), key=lambda entry: -len(entry[0])))

    def hide(self, value: Any, *, also_short: bool = True) -> Any:
        patterns = {
            secret: pattern for secret, pattern in self._patterns.items() if also_short or secret not in self._short
        }
        return _hidden(value, patterns) if patterns else value

    def hide_in_bytes(self, content: bytes) -> bytes:
        """Only as it is written, and only one that is too long to turn up by chance."""
        for secret in self._patterns:
            if len(secret) >= _SHORTEST_PASSWORD:
                content = content.replace(secret.encode(), HIDDEN.encode())
        return content

    async def _look_up(self, name: str) -> str | None:
        source = self._source
        try:
            found = source.get(name) if isinstance(source, Mapping) else await anyio.to_thread.run_sync(source, name)
            secret = await found if inspect.isawaitable(found) else found
        except KeyError:
            return None
        except Exception as error:
            raise CallFailed(f"Reading the secret {name!r} failed with {type(error).__name__}.") from None
        if secret is not None:
            if not isinstance(secret, str):
                raise CallRefused(f"The secret {name!r} must be a string, not {type(secret).__name__}.")
            self.add(secret, only_in_failures=len(secret.strip()) < _SHORTEST_PASSWORD)
        return secret


def check_source(source: object) -> None:
    if not (source is None or isinstance(source, Mapping) or callable(source)):
        raise TypeError("secrets must be a mapping, or a function that takes a secret's name")


def _hidden(value: Any, patterns: Mapping[str, re.Pattern[str]]) -> Any:
    if isinstance(value, dict):
        return {_hidden(name, patterns): _hidden(entry, patterns) for name, entry in value.items()}
    if isinstance(value, list):
        return [_hidden(item, patterns) for item in value]
    if isinstance(value, str):
        for pattern in patterns.values():
            value = pattern.sub(HIDDEN, value)
        return value
    return HIDDEN if type(value) in (int, float) and str(value) in patterns else value


def _spellings(character: str) -> str:
    """A pattern for the character as it is, and as URLs, JSON, HTML and Python's messages escape it."""
    if character.isascii() and character.isalnum():
        return character
    utf8, utf16 = (character.encode(encoding, "surrogatepass") for encoding in ("utf-8", "utf-16-be"))
    forms = {
        character,
        utf8.decode("latin-1"),
        "".join(f"%{byte:02x}" for byte in utf8),
        "".join(f"%25{byte:02x}" for byte in utf8),
        "".join(f"\\x{byte:02x}" for byte in utf8),
        "".join(f"\\u{utf16[start : start + 2].hex()}" for start in range(0, len(utf16), 2)),
        f"\\{character}",
        repr(character)[1:-1],
        escape(character),
        f"&#{ord(character)};",
        f"&#x{ord(character):x};",
        {" ": "+", "+": " "}.get(character, character),
    }
    return f"(?:{'|'.join(map(re.escape, sorted(forms, key=len, reverse=True)))})"
