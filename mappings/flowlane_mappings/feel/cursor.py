"""The parser's place in the text: looking ahead, names of several words, and errors that point here."""

from flowlane_mappings.feel.builtins import BUILTINS
from flowlane_mappings.feel.errors import FeelSyntaxError, quoted, suggestion
from flowlane_mappings.feel.scanner import RESERVED, Token, scan

_KEYWORD_FUNCTIONS = {
    "date": "date and time",
    "years": "years and months duration",
    "get": "get or else",
    "and": "and",
    "or": "or",
}
_MOST_LOOKAHEAD = 200
_NO_WAY_ON = frozenset(["", "/*", '"', "`"])
_HINTS = {
    "'": "Strings take double quotes.",
    "\u201c": "Strings take straight double quotes.",
    '"': "This string is never closed.",
    "`": "This name is empty or never closed.",
    "/*": "This comment is never closed.",
    "&": "Write `and`.",
    "|": "Write `or`.",
    "!": "Write not(...).",
    "%": "Write modulo(a, b).",
    "^": "Write `**` for a power.",
}


class Cursor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.token = scan(text, 0)
        self.previous = Token("end", "", 0, 0)

    def advance(self) -> Token:
        self.previous, self.token = self.token, scan(self.text, self.token.end)
        return self.previous

    def jump(self, offset: int) -> None:
        self.previous, self.token = Token("end", "", offset, offset), scan(self.text, offset)

    def after(self, token: Token) -> Token:
        return scan(self.text, token.end)

    def accept(self, text: str) -> bool:
        if self.token.text != text:
            return False
        self.advance()
        return True

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.unexpected(f"`{text}`")

    def accept_phrase(self, *phrases: str) -> str | None:
        for phrase in phrases:
            if end := self._phrase_end(phrase):
                self.jump(end.end)
                return phrase
        return None

    def name(self) -> str:
        if self.token.kind == "quoted":
            return self.advance().text[1:-1]
        if not self.token.is_plain_word:
            reserved = self.token.text in RESERVED
            raise self.unexpected("a name", "A reserved word needs backticks to be a name." if reserved else "")
        return self.advance().text

    def accept_name_before(self, *followers: str) -> str | None:
        """Takes a name that may have several words, if one of `followers` comes after it."""
        if self.token.kind == "quoted":
            return self.name() if self.after(self.token).text in followers else None
        words, following = self._words(self.token)
        if not words or following.text not in followers:
            return None
        if following.text == "(" and words[-1] == "between" and len(words) > 1 and not self._is_call(following):
            return None
        self.jump(following.start)
        return " ".join(words)

    def accept_function_name(self) -> str | None:
        phrase = _KEYWORD_FUNCTIONS.get(self.token.text)
        if phrase and (end := self._phrase_end(phrase)) and self.after(end).text == "(":
            self.jump(end.end)
            return phrase
        return self.accept_name_before("(")

    def error(self, reason: str, at: Token | None = None) -> FeelSyntaxError:
        return FeelSyntaxError(reason, self.text, (at or self.token).start)

    def unexpected(self, expected: str, hint: str = "") -> FeelSyntaxError:
        found = "the end" if self.token.kind == "end" else quoted(self.token.text.strip("`") or "`")
        return self.error(f"Expected {expected}, but found {found}. {hint or self._hint()}".rstrip())

    def _hint(self) -> str:
        previous, token = self.previous, self.token
        if token.text == "=" and previous.text in ("=", "!="):
            return "Equality is a single `=`."
        if token.text == "=" and not self.text[: token.start].strip():
            return "Leave out the leading `=`."
        if token.text in ("=", "!=", "<", "<=", ">", ">="):
            return "Comparisons do not chain: join them with `and`."
        if previous.is_plain_word and token.kind in ("word", "string", "number"):
            words = " ".join(self._all_words(previous))
            if words in BUILTINS:
                return f"A call needs parentheses: {words}(...)."
            if similar := suggestion(words, BUILTINS):
                return f"If this is a call, there is no function {quoted(words)}{similar}."
            if token.is_plain_word:
                return "A name with spaces needs backticks."
        return _HINTS.get(token.text, "")

    def _all_words(self, token: Token) -> list[str]:
        words: list[str] = []
        while token.kind == "word" and len(words) < 5:
            words.append(token.text)
            token = self.after(token)
        return words

    def _words(self, token: Token) -> tuple[list[str], Token]:
        words = []
        while token.is_plain_word:
            words.append(token.text)
            token = self.after(token)
        return words, token

    def _phrase_end(self, phrase: str) -> Token | None:
        token = self.token
        for position, word in enumerate(phrase.split()):
            token = self.after(token) if position else token
            if token.text != word:
                return None
        return token

    def _is_call(self, token: Token) -> bool:
        """Tells `days between(a, b)` from `x between (a) and b` by a comma, or by the lack of anything after it."""
        depth = 0
        for _ in range(_MOST_LOOKAHEAD):
            if token.text in _NO_WAY_ON:
                return False
            depth += (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}"))
            if depth == 1 and token.text == ",":
                return True
            token = self.after(token)
            if not depth:
                return token.text not in ("and", "+", "-", "*", "/", "**", ".", "[")
        return False
