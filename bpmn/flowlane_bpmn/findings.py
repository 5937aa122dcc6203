"""Collects the faults of one file for the reader and the checks."""

from flowlane_bpmn.faults import Fault, quote
from flowlane_bpmn.model import Flow, Node
from flowlane_bpmn.walk import activity_of
from flowlane_mappings.feel import Expression, compile_expression


class Findings:
    def __init__(self, file: str) -> None:
        self.file = file
        self.faults: list[Fault] = []
        # The checks pass over what the reader made up, so that one mistake is one fault.
        self.placeholder_nodes: set[Node] = set()
        self._stand_in: Expression | None = None

    def add(self, line: int, element_id: str | None, message: str) -> None:
        self.faults.append(Fault(self.file, line, element_id, message))

    def refuse(self, element: Node | Flow, predicate: str) -> None:
        self.add(element.line, element.id, f"{subject(element)} {predicate}")

    def stand_in(self) -> Expression:
        """Takes the place of an expression that is missing or does not compile."""
        if self._stand_in is None:
            self._stand_in = compile_expression(
                'assert(null, false, "the expression in the model is missing or cannot be compiled")'
            )
        return self._stand_in

    def is_stand_in(self, expression: Expression | None) -> bool:
        return expression is not None and expression is self._stand_in


def describe(element: Node | Flow) -> str:
    """For example: service task 'pack'."""
    if isinstance(element, Flow):
        return f"sequence flow {quote(element.id)}"
    kind = activity_of(element).type.lower().replace("_", " ")
    return f"{hyphenate(kind)} {quote(element.id)}"


def subject(element: Node | Flow) -> str:
    """The description, at the beginning of a sentence."""
    text = describe(element)
    return text[0].upper() + text[1:]


def hyphenate(kind: str) -> str:
    return kind.replace("sub process", "sub-process").replace("ad hoc", "ad-hoc").replace("event based", "event-based")


def spelling(expression: Expression) -> str:
    """The value of static text, or else the expression with its leading '='."""
    return expression.text if expression.is_constant else "=" + expression.text.strip()
