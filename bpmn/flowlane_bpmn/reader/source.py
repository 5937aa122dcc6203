"""A BPMN document being read, and the tags in it, which know whom to blame for a fault."""

import re
from collections.abc import Iterator
from functools import cached_property

from lxml import etree

from flowlane_bpmn.faults import quote
from flowlane_bpmn.findings import Findings, hyphenate
from flowlane_mappings.documents import text_of
from flowlane_mappings.feel import Expression, FeelError, FeelLimits, FeelSyntaxError, compile_attribute, constant

BPMN = "{http://www.omg.org/spec/BPMN/20100524/MODEL}"
ZEEBE = "{http://camunda.org/schema/zeebe/1.0}"

_PLATFORM_VERSION = "{http://camunda.org/schema/modeler/1.0}executionPlatformVersion"
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_CONTAINERS = frozenset(["definitions", "process", "subProcess", "adHocSubProcess", "transaction"])
_PARTS_OF_CONTAINERS = frozenset(
    ["extensionElements", "documentation", "multiInstanceLoopCharacteristics", "completionCondition"]
)


class Source:
    def __init__(self, name: str, root: etree._Element, limits: FeelLimits, *, validate: bool) -> None:
        self.findings = Findings(name)
        self.validate = validate
        self.definitions = Tag(self, root)
        self.platform_version = tuple(map(int, re.findall(r"[0-9]{1,9}", root.get(_PLATFORM_VERSION, ""))[:2]))
        self.executable_processes: list[Tag] = []
        self.skipped_processes: list[Tag] = []
        self.by_id: dict[str, Tag] = {}
        self.associations: dict[str, list[str]] = {}  # from a source's id to the ids of its targets
        self._limits = limits
        self._compiled: dict[str, Expression | FeelError] = {}
        for tag in self.definitions.all_children:
            if tag.kind != "process":
                self._index(tag)
            elif tag.flag("isExecutable", default=False):
                self.executable_processes.append(tag)
                self._index(tag)
            else:
                self.skipped_processes.append(tag)

    def compile(self, text: str) -> Expression | FeelError:
        """Compiles each text once: generated models repeat themselves, and many events can share one message."""
        if text not in self._compiled:
            try:
                self._compiled[text] = compile_attribute(text, self._limits)
            except FeelError as error:
                self._compiled[text] = error
        return self._compiled[text]

    def _index(self, top: "Tag") -> None:
        pending = [top]
        while pending:
            tag = pending.pop()
            if (tag_id := tag.get("id")) and (first := self.by_id.setdefault(tag_id, tag)) is not tag:
                tag.refuse(f"repeats the id {quote(tag_id)} of the <{first.kind}> on line {first.line}. Change one.")
            if tag.kind == "association" and (start := tag.reference("sourceRef")):
                self.associations.setdefault(start, []).append(tag.reference("targetRef") or "")
            if tag.kind != "extensionElements":
                pending.extend(reversed(tag.all_children))


class Tag:
    """An XML element. Values come without their padding, and an empty one counts as absent.

    A fault is blamed on the owner: the process, flow node or flow that a person would select in a modeler.
    """

    def __init__(self, source: Source, element: etree._Element, parent: "Tag | None" = None) -> None:
        self.source = source
        self.element = element
        self.kind = str(element.tag).rpartition("}")[2]
        self.line = element.sourceline or 1
        self._values: dict[str, str | None] = {}
        self.owner: Tag = self
        if parent is not None and (parent.kind not in _CONTAINERS or self.kind in _PARTS_OF_CONTAINERS):
            self.owner = parent.owner

    @cached_property
    def all_children(self) -> "list[Tag]":
        """The children in BPMN's namespace."""
        return [Tag(self.source, child, self) for child in self.element.iterchildren(f"{BPMN}*")]

    @cached_property
    def extensions(self) -> "dict[str, Tag]":
        """The first `zeebe:` extension of each kind."""
        found: dict[str, Tag] = {}
        for holder in self.children("extensionElements"):
            for tag in holder.items("*"):
                if found.setdefault(tag.kind, tag) is not tag and tag.kind != "userTaskForm":
                    tag.refuse(f"has <zeebe:{tag.kind}> twice. Keep one.")
        return found

    def children(self, kind: str) -> "list[Tag]":
        return [child for child in self.all_children if child.kind == kind]

    def child(self, kind: str) -> "Tag | None":
        found = self.children(kind)
        if len(found) > 1:
            found[1].refuse(f"has <{kind}> twice. Keep one.")
        return found[0] if found else None

    def items(self, kind: str) -> "Iterator[Tag]":
        """The children in the `zeebe:` namespace."""
        return (Tag(self.source, child, self) for child in self.element.iterchildren(ZEEBE + kind))

    def extension_items(self, extension: str, kind: str) -> "list[Tag]":
        return list(self.extensions[extension].items(kind)) if extension in self.extensions else []

    @property
    def text(self) -> str | None:
        return text_of(self.element) or None

    def get(self, attribute: str) -> str | None:
        # Remembered, since any number of events may ask one message for its name.
        if attribute not in self._values:
            self._values[attribute] = self.element.get(attribute, "").strip() or None
        return self._values[attribute]

    def require(self, attribute: str) -> str:
        if (value := self.get(attribute)) is None:
            self.refuse(f'has no {attribute} on its {self.spelling}. Add {attribute}="..." to it.')
        return value or ""

    def reference(self, attribute: str) -> str | None:
        """Some tools write a reference with the prefix of the file's own namespace."""
        value = self.get(attribute)
        return value and value.rpartition(":")[2]

    def flag(self, attribute: str, *, default: bool) -> bool:
        if (value := self.get(attribute)) is None:
            return default
        if value.lower() not in _BOOLEANS:
            self.refuse(f'has {attribute}={quote(value)}, which is not a boolean. Write "true" or "false".')
        return _BOOLEANS.get(value.lower(), default)

    def expression(self, attribute: str, *, feel_only: bool = False) -> Expression | None:
        text = self.get(attribute)
        return None if text is None else self.compile(text, attribute, feel_only=feel_only)

    def require_expression(self, attribute: str, *, feel_only: bool = False) -> Expression:
        text = self.require(attribute)
        return self.compile(text, attribute, feel_only=feel_only) if text else self.source.findings.stand_in()

    def compile(self, text: str, role: str, *, feel_only: bool = False) -> Expression:
        if not text.startswith("="):
            if feel_only:
                self.refuse(f"has the {role} {quote(text)}, which is not FEEL. {_advice_for_feel(text)}")
                return self.source.findings.stand_in()
            return constant(text)
        if isinstance(compiled := self.source.compile(text), FeelError):
            self.refuse(f"has the {role} {quote(text)}, which is not valid FEEL. {_in_one_line(compiled)}")
            return self.source.findings.stand_in()
        return compiled

    @property
    def spelling(self) -> str:
        return f"<zeebe:{self.kind}>" if str(self.element.tag).startswith(ZEEBE) else f"<{self.kind}>"

    def refuse(self, predicate: str, *, fatal: bool = False) -> None:
        """A fatal fault leaves no graph that could run, so it counts even when nothing is validated."""
        if fatal or self.source.validate:
            owner_id = self.owner.get("id")
            subject = _in_words(self.owner.kind) + (f" {quote(owner_id)}" if owner_id else "")
            self.source.findings.add(self.line, owner_id, f"{subject} {predicate}")


def _in_words(kind: str) -> str:
    if kind == "definitions":
        return "The file's <definitions>"
    return hyphenate(re.sub(r"(?=[A-Z])", " ", kind).strip().lower()).capitalize()


def _advice_for_feel(text: str) -> str:
    if text.startswith(("${", "#{")):
        return "Rewrite it in FEEL and begin it with '=': ${amount > 100} becomes =amount > 100."
    return "Write it in FEEL and begin it with '='."


def _in_one_line(error: FeelError) -> str:
    if not isinstance(error, FeelSyntaxError):
        return str(error)
    rest = error.text[error.offset :].strip()
    return f"Near {quote(rest[:30])}: {error.reason}" if rest else error.reason
