"""Rewrites a pattern of Java's syntax for the `regex` package, whose own extensions a model cannot reach."""

import re
import unicodedata

from flowlane_mappings.feel.errors import FeelError, Mistake

_MOST_ELEMENTS = 20_000
_LINE_END = r"\n\r\x85\u2028\u2029"
_FLAGS = r"\?([idmsuxU]*)(?:-([idmsuxU]*))?"
_WORD = "[A-Za-z0-9_]"
_NOT_INSIDE_CRLF = r"(?!(?<=\r)\n)"
_FINAL_LINE_END = rf"{_NOT_INSIDE_CRLF}(?=(?:\r\n|[{_LINE_END}])?\Z)"
_CLASSES = {
    "d": "0-9",
    "w": "A-Za-z0-9_",
    "s": r"\x20\t\n\x0b\f\r",
    "h": r"\x20\t\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000",
    "v": rf"\x0b\f{_LINE_END}",
}
_POSIX_CLASSES = {
    "Lower": "a-z",
    "Upper": "A-Z",
    "ASCII": r"\x00-\x7f",
    "Alpha": "A-Za-z",
    "Digit": "0-9",
    "Alnum": "A-Za-z0-9",
    "Punct": r"\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e",
    "Graph": r"\x21-\x7e",
    "Print": r"\x20-\x7e",
    "Blank": r"\x20\t",
    "Cntrl": r"\x00-\x1f\x7f",
    "XDigit": "0-9A-Fa-f",
    "Space": _CLASSES["s"],
}
_JAVA_PROPERTIES = {
    "javaLowerCase": r"\p{Lowercase}",
    "javaUpperCase": r"\p{Uppercase}",
    "javaWhitespace": r"[\p{Z}\t-\r\x1c-\x1f--[\xa0\u2007\u202f]]",
    "javaLetter": r"\p{L}",
    "javaDigit": r"\p{Nd}",
    "javaLetterOrDigit": r"\p{L}\p{Nd}",
    "javaAlphabetic": r"\p{Alphabetic}",
}
_ASSERTIONS = {
    "A": r"\A",
    "G": r"\G",
    "z": r"\Z",
    "Z": _FINAL_LINE_END,
    "b": f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    "B": f"(?:(?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
    "R": rf"(?:\r\n|[{_CLASSES['v']}])",
    "X": r"\X",
}
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "a": "\a", "e": "\x1b"}


def translate(pattern: str, flags: str) -> str:
    def unquote(match: re.Match[str]) -> str:
        return match[0] if match[1] is None else "".join(f"\\x{{{ord(char):x}}}" for char in match[1])

    return _Translator(re.sub(r"(?s)\\Q(.*?)(?:\\E|\Z)|\\.", unquote, pattern), flags).translate()


def _literal(char: str) -> str:
    return char if char.isalnum() else f"\\U{ord(char):08x}"


class _Translator:
    def __init__(self, pattern: str, flags: str) -> None:
        self._pattern = pattern
        self._at = 0
        self._flags = frozenset(flags)
        self._groups = 0
        self._names: set[str] = set()

    def translate(self) -> str:
        translated, _ = self._alternatives()
        if self._at < len(self._pattern):
            raise Mistake("a `)` closes no group")
        return translated

    def _take(self, syntax: str) -> re.Match[str] | None:
        match = re.compile(syntax, re.DOTALL).match(self._pattern, self._at)
        if match:
            self._at = match.end()
        return match

    def _peek(self) -> str:
        if "x" in self._flags:
            self._take(r"(?:[ \t-\r]|#[^\n\r]*)*+")
        return self._pattern[self._at : self._at + 1]

    def _next(self) -> str:
        if self._at >= len(self._pattern):
            raise Mistake("it ends too early")
        self._at += 1
        return self._pattern[self._at - 1]

    def _alternatives(self) -> tuple[str, int]:
        """Also gives the number of elements once repetitions are unrolled, as `regex` does when it compiles."""
        parts, total = [], 0
        while (char := self._peek()) not in ("", ")"):
            if char == "|":
                parts.append(self._next())
                continue
            if switch := self._take(rf"\({_FLAGS}\)"):
                self._switch(switch)
                continue
            atom, size = self._group() if char == "(" else (self._atom(), 1)
            if self._peek() and (repeat := self._take(r"(?:[*+?]|\{([0-9]{1,9})(?:,[0-9]{0,9})?\})[?+]?")):
                atom = f"(?:{atom}){repeat[0]}"
                least = int(repeat[1] or repeat[0][0] == "+")
                size *= least + 1
            parts.append(atom)
            total += size
            if total > _MOST_ELEMENTS:
                raise FeelError(
                    f"A pattern's repetitions add up to more than {_MOST_ELEMENTS:,} elements. Use smaller counts."
                )
        return "".join(parts), total

    def _switch(self, flags: re.Match[str]) -> None:
        self._flags = self._flags.union(flags[1]).difference(flags[2] or "")

    def _group(self) -> tuple[str, int]:
        self._next()
        outer_flags = self._flags
        if switch := self._take(f"{_FLAGS}:"):
            self._switch(switch)
            opening = "(?:"
        elif kind := self._take(r"\?(?:[=!>]|<[=!])"):
            opening = "(" + kind[0]
        elif named := self._take(r"\?<([A-Za-z][A-Za-z0-9]*)>"):
            if named[1] in self._names:
                raise Mistake("two groups have one name")
            self._names.add(named[1])
            self._groups += 1
            opening = f"(?P<{named[1]}>"
        else:
            self._groups += 1
            opening = "("
        inner, size = self._alternatives()
        if not self._take(r"\)"):
            raise Mistake("a group is never closed")
        self._flags = outer_flags
        return f"{opening}{inner})", size + 1

    def _atom(self) -> str:
        if self._take(r"(?=\{[0-9]{1,9}(?:,[0-9]{0,9})?\})"):
            # Java lets a count repeat nothing.
            return ""
        char = self._next()
        line_end = r"\n" if "d" in self._flags else _LINE_END
        if char in "*+?{":
            raise Mistake(f"`{char}` has nothing to repeat; write \\{char} for the character")
        if char == ".":
            return "(?s:.)" if "s" in self._flags else f"[^{line_end}]"
        if char == "^":
            return rf"(?<![^{line_end}]){_NOT_INSIDE_CRLF}(?!\Z)" if "m" in self._flags else r"\A"
        if char == "$":
            return rf"{_NOT_INSIDE_CRLF}(?![^{line_end}])" if "m" in self._flags else _FINAL_LINE_END
        if char == "[":
            return self._folded(self._set())
        if char == "\\":
            if assertion := self._take(f"[{''.join(_ASSERTIONS)}]"):
                return "\\" + assertion[0] if "U" in self._flags and assertion[0] in "bB" else _ASSERTIONS[assertion[0]]
            if reference := self._reference():
                return f"(?i-f:{reference})" if "i" in self._flags else reference
            if members := self._class():
                return self._folded(members)
            char = self._escaped()
        return self._folded(f"[{self._span(char, char)}]") if "i" in self._flags else _literal(char)

    def _reference(self) -> str | None:
        if named := self._take(r"k<([A-Za-z][A-Za-z0-9]*)>"):
            return f"(?P={named[1]})"
        if not (first := self._take("[1-9]")):
            return None
        number = int(first[0])
        while (digit := self._peek()).isdecimal() and number * 10 + int(digit) <= self._groups:
            number = number * 10 + int(self._next())
        return rf"\g<{number}>" if number <= self._groups else "(?!)"

    def _folded(self, members: str) -> str:
        """Unless `u` is on, Java ignores the case of ASCII letters only, and `_span` has seen to those."""
        return f"(?i-f:{members})" if "i" in self._flags and self._flags & {"u", "U"} else members

    def _span(self, first: str, last: str) -> str:
        if last < first:
            raise Mistake("a range of characters runs backwards")
        spans = [(first, last)]
        if "i" in self._flags:
            for low, high in "az", "AZ":
                if max(first, low) <= min(last, high):
                    spans.append((max(first, low).swapcase(), min(last, high).swapcase()))
        return "".join(_literal(low) if low == high else f"{_literal(low)}-{_literal(high)}" for low, high in spans)

    def _set(self) -> str:
        negation = "^" if self._take(r"\^") else ""
        operands = [""]
        while self._peek() != "]" or operands == [""]:
            if self._take("&&"):
                operands.append("")
            elif (char := self._next()) == "[":
                operands[-1] += self._set()
            elif char == "\\" and (members := self._class()):
                operands[-1] += members
            else:
                first = last = self._escaped() if char == "\\" else char
                if self._peek() and self._take(r"-(?![\[\]])"):
                    last = self._escaped() if self._take(r"\\") else self._next()
                operands[-1] += self._span(first, last)
        self._next()
        operands = [operand for operand in operands if operand]
        if not operands:
            raise Mistake("a class of characters is empty")
        return f"[{negation}{operands[0] if len(operands) == 1 else '&&'.join(f'[{each}]' for each in operands)}]"

    def _class(self) -> str | None:
        """A predefined class, after its backslash."""
        if letter := self._take("[dwshvDWSHV]"):
            if "U" in self._flags and letter[0] in "dwsDWS":
                return "\\" + letter[0]
            return f"[{'^' if letter[0].isupper() else ''}{_CLASSES[letter[0].lower()]}]"
        if not (named := self._take(r"([pP])(?:([A-Z])|\{([A-Za-z0-9_= -]+)\})")):
            return None
        name = named[2] or named[3]
        if "i" in self._flags and name in ("Lower", "Upper", "Ll", "Lu", "Lt"):
            name = "Alpha" if len(name) > 2 else "LC"
        posix = None if "U" in self._flags else _POSIX_CLASSES.get(name)
        members = posix or _JAVA_PROPERTIES.get(name) or rf"\p{{{name.removeprefix('Is')}}}"
        return f"[{'^' if named[1] == 'P' else ''}{members}]"

    def _escaped(self) -> str:
        """One character, after its backslash."""
        if pair := self._take(r"u([dD][89abAB][0-9A-Fa-f]{2})\\u([dD][c-fC-F][0-9A-Fa-f]{2})"):
            return bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be")
        if code := self._take(r"x([0-9A-Fa-f]{2})|u([0-9A-Fa-f]{4})|x\{0*((?:10|[0-9A-Fa-f])?[0-9A-Fa-f]{1,4})\}"):
            return chr(int(code[1] or code[2] or code[3], 16))
        if octal := self._take("0([0-3][0-7]{2}|[0-7]{1,2})"):
            return chr(int(octal[1], 8))
        if control := self._take("c(.)"):
            return chr(ord(control[1]) ^ 64)
        if named := self._take(r"N\{([A-Za-z0-9 -]+)\}"):
            try:
                return unicodedata.lookup(named[1])[0]
            except KeyError:
                raise Mistake("no character has that name") from None
        char = self._next()
        if char.isascii() and char.isalnum() and char not in _CONTROLS:
            raise Mistake(f"`\\{char}` is no escape")
        return _CONTROLS.get(char, char)
