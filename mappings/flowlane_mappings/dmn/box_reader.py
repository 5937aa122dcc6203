"""Reads boxed expressions: the logic of a decision or a knowledge model, and whatever is nested in it."""

from collections.abc import Callable, Mapping

from lxml.etree import _Element as Element

from flowlane_mappings.dmn import boxes
from flowlane_mappings.dmn.failures import checked_type
from flowlane_mappings.dmn.knowledge import KnowledgeModel, Routine
from flowlane_mappings.dmn.scope import Box
from flowlane_mappings.dmn.source import Source, attribute, quoted, tag_of
from flowlane_mappings.dmn.table_reader import read_table

_UNSUPPORTED = ("conditional", "filter", "for", "some", "every")
# Reading and evaluating boxes is recursive, and the FEEL at the bottom needs most of the stack.
_MAX_NESTING = 32


class BoxReader:
    def __init__(self, source: Source, models: Mapping[str, KnowledgeModel]) -> None:
        self._source = source
        self._models = models
        self._nesting = 0
        self._readers: dict[str, Callable[[Element], Box]] = {
            "literalExpression": lambda element: boxes.literal(source.expression(element)),
            "decisionTable": lambda element: read_table(source, element),
            "context": self._context,
            "list": lambda element: boxes.list_of(self._contents(element)),
            "relation": self._relation,
            "invocation": self._invocation,
            "functionDefinition": lambda element: boxes.function(self.routine(element)),
        }
        self._tags = (*self._readers, *_UNSUPPORTED)

    def logic_of(self, holder: Element) -> Element | None:
        return self._source.child(holder, *self._tags)

    def content(self, holder: Element, *, optional: bool = False) -> Box:
        if (logic := self.logic_of(holder)) is not None:
            return self._box(logic)
        if not optional:
            self._source.fault(holder, "has no logic. Add a <decisionTable> or a <literalExpression> to it.")
        return boxes.null

    def routine(self, element: Element) -> Routine:
        if (kind := attribute(element, "kind")) not in ("", "FEEL"):
            self._source.fault(element, f"is of the kind {quoted(kind)}, but only FEEL runs. Write it in FEEL.")
        parameters = self._source.children(element, "formalParameter")
        return Routine(
            parameters=tuple(self._source.require(parameter, "name") for parameter in parameters),
            types=tuple(checked_type(attribute(parameter, "typeRef")) for parameter in parameters),
            body=self.content(element),
        )

    def _box(self, element: Element) -> Box:
        read = self._readers.get(tag_of(element))
        if read is None:
            self._source.fault(element, "is not supported. Write it in FEEL, in a <literalExpression>.")
            return boxes.null
        if self._nesting == _MAX_NESTING:
            self._source.fault(element, f"lies more than {_MAX_NESTING} boxes deep. Make it a decision of its own.")
            return boxes.null
        self._nesting += 1
        box = read(element)
        self._nesting -= 1
        return box

    def _contents(self, holder: Element) -> list[Box]:
        return [self._box(element) for element in self._source.children(holder, *self._tags)]

    def _context(self, element: Element) -> Box:
        entries = self._source.children(element, "contextEntry")
        result = None
        if entries and self._source.child(entries[-1], "variable") is None:
            result = self.content(entries.pop())
        return boxes.context([(self._name(entry, "variable"), self.content(entry)) for entry in entries], result)

    def _relation(self, element: Element) -> Box:
        columns = [self._source.require(column, "name") for column in self._source.children(element, "column")]
        rows = []
        for row in self._source.children(element, "row"):
            cells = self._contents(row)
            if len(cells) != len(columns):
                self._source.fault(row, f"has {len(cells)} cells for {len(columns)} columns. Give it one for each.")
            rows.append(boxes.record(list(zip(columns, cells, strict=False))))
        return boxes.list_of(rows)

    def _invocation(self, element: Element) -> Box:
        bindings = [
            (self._name(binding, "parameter"), self.content(binding, optional=True))
            for binding in self._source.children(element, "binding")
        ]
        name = self._source.text(self._source.child(element, "literalExpression")).strip("`")
        if name not in self._models:
            self._source.fault(
                element, f"calls {quoted(name)}. Put the name of a businessKnowledgeModel of this file in its place."
            )
            return boxes.null
        return boxes.invocation(self._models[name], boxes.record(bindings))

    def _name(self, holder: Element, tag: str) -> str:
        name = attribute(self._source.child(holder, tag), "name")
        if not name:
            self._source.fault(holder, f'has no name. Add <{tag} name="..."/> to it.')
        return name
