"""Puts secrets into a request, and takes them out of whatever comes back."""

import inspect
import re
from collections.abc import Awaitable, Callable, Mapping
from html import escape
from typing import Any

import anyio.to_thread

from flowlane.connectors.http.failures import CallFailed, CallRefused

SecretSource = Mapping[str, str] | Callable[[str], str | Awaitable[str | None] | None]

HIDDEN = "***"
_PLACEHOLDER = re.compile(r"\{\{\s*secrets\.([\w./-]+)\s*\}\}")
_OLD_PLACEHOLDER = re.compile(r"secrets\.([\w./-]+)")


class Secrets:
    """Those that one job uses."""

    def __init__(self, source: SecretSource) -> None:
        self._source = source
        self._patterns: dict[str, re.Pattern[str]] = {}

    async def reveal(self, value: Any) -> Any:
        """The value with its placeholders replaced. What a secret holds is not searched for placeholders again."""
        if isinstance(value, dict):
            return {name: await self.reveal(entry) for name, entry in value.items()}
        if isinstance(value, list):
            return [await self.reveal(item) for item in value]
        if not isinstance(value, str) or "secrets." not in value:
            return value
        if old := _OLD_PLACEHOLDER.fullmatch(value):
            return await self._look_up(old[1]) or value  # it may as well be a file's name
        found = {}
        for name in dict.fromkeys(_PLACEHOLDER.findall(value)):
            if (secret := await self._look_up(name)) is None:
                raise CallRefused(f"There is no secret {name!r}. Add it to the `secrets` of `http_connector`.")
            found[name] = secret
        return _PLACEHOLDER.sub(lambda match: found[match[1]], value)

    def add(self, secret: str) -> None:
        if (secret := secret.strip()) and secret not in self._patterns:
            self._patterns[secret] = re.compile("".join(map(_spellings, secret)), re.IGNORECASE)
            # The longest first, or one that holds another would be hidden only in part.
            self._patterns = dict(sorted(self._patterns.items(), key=lambda entry: -len(entry[0])))

    def hide(self, value: Any) -> Any:
        if not self._patterns:
            return value
        if isinstance(value, dict):
            return {self.hide(name): self.hide(entry) for name, entry in value.items()}
        if isinstance(value, list):
            return [self.hide(item) for item in value]
        if isinstance(value, str):
            for pattern in self._patterns.values():
                value = pattern.sub(HIDDEN, value)
            return value
        return HIDDEN if type(value) in (int, float) and str(value) in self._patterns else value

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
            self.add(secret)
        return secret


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
