"""A DMN file being read: finds its elements, compiles their FEEL and collects every fault."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from lxml.etree import _Element as Element

from flowlane_mappings.documents import text_of
from flowlane_mappings.feel import (
    Expression,
    FeelError,
    FeelLimits,
    UnaryTests,
    compile_expression,
    compile_unary_tests,
    constant,
)

_Compiled = TypeVar("_Compiled", Expression, UnaryTests)

_FEEL = re.compile(r"feel|https?://www\.omg\.org/spec/(feel/\d+|dmn/\d+/feel)/?", re.IGNORECASE)
_OWNERS = ("decision", "businessKnowledgeModel")
_LONGEST_QUOTE = 100
_NULL = constant(None)


class DmnError(ValueError):
    """A file that cannot be deployed. Its text lists every fault, each beginning with `file:line:`."""


class Source:
    def __init__(self, file: str, root: Element, limits: FeelLimits) -> None:
        self._file = file
        self._prefix = str(root.tag).removesuffix(tag_of(root))
        self._limits = limits
        self._faults: list[tuple[int, str]] = []
        # Tables repeat their cells, and a compiled expression holds no state.
        self._expressions: dict[str, Expression] = {}
        self._tests: dict[str, UnaryTests] = {}

    def children(self, parent: Element, *tags: str) -> list[Element]:
        return list(parent.iterchildren(*(self._prefix + tag for tag in tags)))

    def child(self, parent: Element, *tags: str) -> Element | None:
        return next(parent.iterchildren(*(self._prefix + tag for tag in tags)), None)

    def descendants(self, parent: Element) -> Iterable[Element]:
        return parent.iter(self._prefix + "*")

    def text(self, element: Element | None) -> str:
        """The content of the element's <text>; empty if either is missing."""
        text = None if element is None else self.child(element, "text")
        return "" if text is None else text_of(text)

    def expression(self, element: Element, *, optional: bool = False) -> Expression:
        """An empty or faulty expression stands for null, so that reading can go on to the next fault."""
        text = self.text(element)
        if not text and not optional:
            self.fault(element, "is empty. Write a FEEL expression in its <text>.")
        compiled = self._compile(element, text, compile_expression, self._expressions) if text else None
        return _NULL if compiled is None else compiled

    def tests(self, element: Element) -> UnaryTests | None:
        """None if the cell matches anything."""
        text = self.text(element)
        return None if text in ("", "-") else self._compile(element, text, compile_unary_tests, self._tests)

    def check_language(self, element: Element) -> bool:
        language = attribute(element, "expressionLanguage")
        if not language or _FEEL.fullmatch(language):
            return True
        self.fault(element, f"is written in {quoted(language)}, but only FEEL runs. Remove its expressionLanguage.")
        return False

    def require(self, element: Element, name: str) -> str:
        value = attribute(element, name)
        if not value:
            self.fault(element, f'has no {name}. Add {name}="..." to it.')
        return value

    def fault(self, element: Element, problem: str) -> None:
        self._faults.append((element.sourceline or 1, f"{describe(element)} {problem}"))

    def raise_faults(self) -> None:
        if self._faults:
            faults = sorted(self._faults, key=lambda fault: fault[0])
            raise DmnError("\n".join(f"{self._file}:{line}: {message}" for line, message in faults))

    def _compile(
        self,
        element: Element,
        text: str,
        compile_text: Callable[[str, FeelLimits], _Compiled],
        known: dict[str, _Compiled],
    ) -> _Compiled | None:
        if not self.check_language(element):
            return None
        if text not in known:
            try:
                known[text] = compile_text(text, self._limits)
            except FeelError as error:
                advice = " Remove the leading '=': DMN needs none." if text.startswith("=") else ""
                self.fault(element, f"is not valid FEEL.{advice} {error}")
        return known.get(text)


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    return "" if element is None else element.get(name, "").strip()


def quoted(text: str) -> str:
    """Cut short, since one long name could otherwise be repeated in thousands of faults."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def describe(element: Element) -> str:
    """Such as "inputEntry of rule 'heavy' of decision 'postage'"."""
    holders = [holder for holder in element.iterancestors() if tag_of(holder) in ("rule", *_OWNERS)]
    return " of ".join(map(_label, [element, *holders]))


def _label(element: Element) -> str:
    name = attribute(element, "id") or attribute(element, "name")
    return f"{tag_of(element)} {quoted(name)}" if name else tag_of(element)
