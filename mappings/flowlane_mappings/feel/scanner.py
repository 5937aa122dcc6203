"""Cuts text into tokens on demand, because what a context's key may hold is no sequence of tokens."""

import re
from typing import NamedTuple

RESERVED = frozenset(["null", "true", "false", "function", "in", "return", "then", "else", "satisfies", "and", "or"])

_SPACE = r"\s\u180e\u200b\u2060\ufeff"
_SKIPPED = rf"(?:[{_SPACE}]+|//[^\n]*|/\*.*?\*/)*+"
# Beyond `\w`: combining marks, currency signs and emoji. Other punctuation, such as curly quotes, is an error.
_LETTERS = r"[^\x00-#%-/:-@\[-^`{-\xa1\xab\xb4\xbb\xd7\xf7\u1680\u180e\u2000-\u209f\u2190-\u2bff\u3000-\u3003\ufeff]"
_TOKEN = re.compile(
    rf"""{_SKIPPED}(?:
      (?P<number>[0-9]+(?:\.[0-9]+)?|\.[0-9]+)
    | (?P<word>{_LETTERS}+)
    | (?P<string>"(?:[^"\\]+|\\.)*+")
    | (?P<quoted>`[^`]+`)
    | (?P<symbol>\*\*|\.\.|[<>!]=|/\*|.)
    | (?P<end>\Z))""",
    re.DOTALL | re.VERBOSE,
)
_KEY = rf"[^\"{{}}:,\[\]`]*[^\"{{}}:,\[\]`{_SPACE}]"
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "'": "'", '"': '"', "\\": "\\"}


class Token(NamedTuple):
    """`text` is as written, quotes included, so a string never passes for a keyword or a symbol."""

    kind: str
    text: str
    start: int
    end: int

    @property
    def is_plain_word(self) -> bool:
        return self.kind == "word" and self.text not in RESERVED


def scan(text: str, offset: int) -> Token:
    match = _TOKEN.match(text, offset)
    assert match is not None and match.lastgroup is not None, "any character is a token"
    kind = match.lastgroup
    return Token(kind, match[kind], match.start(kind), match.end())


def scan_key(text: str, offset: int) -> str:
    """The unquoted key that starts here, with its inner spaces and symbols."""
    match = re.compile(_KEY).match(text, offset)
    return match[0] if match else ""


def string_value(token: Token) -> str:
    content = token.text[1:-1]
    if "\\" not in content:
        return content
    return re.sub(r"(?s)\\(.)", lambda match: _ESCAPES.get(match[1], match[0]), content)
