"""The syntax tree. Chains of operators, of `else if` and of suffixes are flat, so only real nesting adds depth."""

from collections.abc import Iterator
from typing import Any


class Node:
    # Plain classes: generating twenty dataclasses would take longer than the rest of the import.
    __slots__: tuple[str, ...] = ()


class Literal(Node):
    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value


class TemporalLiteral(Node):
    __slots__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text


class Name(Node):
    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


class Input(Node):
    """`?`"""

    __slots__ = ()


class ListOf(Node):
    __slots__ = ("items",)

    def __init__(self, items: list[Node]) -> None:
        self.items = items


class ContextOf(Node):
    __slots__ = ("entries",)

    def __init__(self, entries: list[tuple[str, Node]]) -> None:
        self.entries = entries


class Negation(Node):
    __slots__ = ("operand",)

    def __init__(self, operand: Node) -> None:
        self.operand = operand


class Arithmetic(Node):
    """Applied from left to right."""

    __slots__ = ("first", "rest")

    def __init__(self, first: Node, rest: list[tuple[str, Node]]) -> None:
        self.first, self.rest = first, rest


class Junction(Node):
    __slots__ = ("operands", "operator")

    def __init__(self, operator: str, operands: list[Node]) -> None:
        self.operator, self.operands = operator, operands


class Comparison(Node):
    __slots__ = ("left", "operator", "right")

    def __init__(self, operator: str, left: Node, right: Node) -> None:
        self.operator, self.left, self.right = operator, left, right


class Between(Node):
    __slots__ = ("high", "low", "value")

    def __init__(self, value: Node, low: Node, high: Node) -> None:
        self.value, self.low, self.high = value, low, high


class InstanceOf(Node):
    __slots__ = ("type_name", "value")

    def __init__(self, value: Node, type_name: str) -> None:
        self.value, self.type_name = value, type_name


class In(Node):
    __slots__ = ("tests", "value")

    def __init__(self, value: Node, tests: "Tests") -> None:
        self.value, self.tests = value, tests


class Tests(Node):
    """Unary tests of which one must pass. With none, as for `-`, every input passes."""

    __slots__ = ("alternatives", "negated")

    def __init__(self, alternatives: list[Node], negated: bool = False) -> None:
        self.alternatives, self.negated = alternatives, negated


class Bound(Node):
    """A comparison without its left side, such as `< 5`."""

    __slots__ = ("endpoint", "operator")

    def __init__(self, operator: str, endpoint: Node) -> None:
        self.operator, self.endpoint = operator, endpoint


class Interval(Node):
    __slots__ = ("end", "end_included", "start", "start_included")

    def __init__(self, start: Node, end: Node, start_included: bool, end_included: bool) -> None:
        self.start, self.end, self.start_included, self.end_included = start, end, start_included, end_included


class If(Node):
    __slots__ = ("branches", "otherwise")

    def __init__(self, branches: list[tuple[Node, Node]], otherwise: Node) -> None:
        self.branches, self.otherwise = branches, otherwise


class Loop(Node):
    """`for`, `some` or `every`. An iterator is a name with a list, or with the two ends of `a..b`."""

    __slots__ = ("body", "iterators", "keyword")

    def __init__(self, keyword: str, iterators: list[tuple[str, Node, Node | None]], body: Node) -> None:
        self.keyword, self.iterators, self.body = keyword, iterators, body


class FunctionOf(Node):
    __slots__ = ("body", "parameters")

    def __init__(self, parameters: tuple[str, ...], body: Node) -> None:
        self.parameters, self.body = parameters, body


class Arguments(Node):
    """`names` is None if they are positional. `spans` are their places in the text."""

    __slots__ = ("names", "spans", "values")

    def __init__(self, values: list[Node], names: tuple[str, ...] | None, spans: list[tuple[int, int]]) -> None:
        self.values, self.names, self.spans = values, names, spans


class Call(Node):
    __slots__ = ("arguments", "name")

    def __init__(self, name: str, arguments: Arguments) -> None:
        self.name, self.arguments = name, arguments


class Access(Node):
    """A suffix is a property's name, the arguments of a call, or else a filter or an index."""

    __slots__ = ("base", "suffixes")

    def __init__(self, base: Node, suffixes: list[str | Node]) -> None:
        self.base, self.suffixes = base, suffixes


def path_of(node: Node) -> tuple[str, ...] | None:
    if isinstance(node, Name):
        return (node.name,)
    if isinstance(node, Access) and isinstance(node.base, Name):
        names = [suffix for suffix in node.suffixes if isinstance(suffix, str)]
        if len(names) == len(node.suffixes):
            return (node.base.name, *names)
    return None


def walk(root: Node) -> Iterator[Node]:
    """Every node of the tree, in no particular order."""
    pending: list[Any] = [root]
    while pending:
        part = pending.pop()
        if isinstance(part, Node):
            yield part
            pending.extend(getattr(part, field) for field in part.__slots__)
        elif isinstance(part, list | tuple):
            pending.extend(part)
