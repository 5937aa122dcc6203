"""From text to a syntax tree, by recursive descent."""

from flowlane_mappings.feel import syntax
from flowlane_mappings.feel.cursor import Cursor
from flowlane_mappings.feel.errors import FeelError, Mistake
from flowlane_mappings.feel.limits import FeelLimits
from flowlane_mappings.feel.numbers import parse_number
from flowlane_mappings.feel.scanner import Token, scan_key, string_value
from flowlane_mappings.feel.syntax import Node

_OR, _AND, _COMPARISON, _SUM, _PRODUCT, _POWER = range(1, 7)
_PRECEDENCE = {
    "or": _OR,
    "and": _AND,
    **dict.fromkeys(["=", "!=", "<", "<=", ">", ">=", "between", "in", "instance"], _COMPARISON),
    "+": _SUM,
    "-": _SUM,
    "*": _PRODUCT,
    "/": _PRODUCT,
    "**": _POWER,
}
_CONSTANTS = {"null": None, "true": True, "false": False}
_LONG_TYPE_NAMES = ("date and time", "years and months duration", "days and time duration", "function")
_OLDER_TYPE_NAMES = {
    "date time": "date and time",
    "year - month - duration": "years and months duration",
    "day - time - duration": "days and time duration",
}
_LONG_PROPERTIES = ("time offset", "start included", "end included")
_AFTER_AN_OPERAND = frozenset(["", ",", ")", "]", "}", "and", "or", "then", "else", "return", "satisfies", "=", "!="])


def parse_expression(text: str, limits: FeelLimits) -> Node:
    parser = _Parser(text, limits)
    node = parser.expression()
    parser.expect_end()
    return node


def parse_unary_tests(text: str, limits: FeelLimits) -> syntax.Tests:
    parser = _Parser(text, limits)
    first = parser.token
    if first.kind == "end" or (first.text == "-" and parser.after(first).kind == "end"):
        return syntax.Tests([])
    if first.text == "not" and parser.after(first).text == "(":
        parser.jump(parser.after(first).end)
        alternatives = parser.expressions()
        parser.expect(")")
        if parser.token.kind == "end":
            return syntax.Tests(alternatives, negated=True)
        # It was the function `not`, at the start of a longer test.
        parser.jump(0)
    alternatives = parser.expressions()
    parser.expect_end()
    return syntax.Tests(alternatives)


class _Parser(Cursor):
    def __init__(self, text: str, limits: FeelLimits) -> None:
        if len(text) > limits.expression_bytes or len(text.encode(errors="replace")) > limits.expression_bytes:
            raise FeelError(
                f"The expression is longer than {limits.expression_bytes:,} bytes (the limit `expression_bytes`). "
                "Move its data into a variable."
            )
        super().__init__(text)
        self._deepest = limits.expression_nesting
        self._depth = -1
        self._inputs_seen = 0

    def expect_end(self) -> None:
        if self.token.kind != "end":
            raise self.unexpected("an operator or the end")

    def expressions(self) -> list[Node]:
        nodes = [self.expression()]
        while self.accept(","):
            nodes.append(self.expression())
        return nodes

    def expression(self) -> Node:
        self._nest()
        node: Node
        match self._keyword():
            case "if":
                node = self._if()
            case None:
                node = self._operators(self._operand(), _OR)
            case _:
                node = self._loop()
        self._depth -= 1
        return node

    def _nest(self) -> None:
        self._depth += 1
        if self._depth > self._deepest:
            raise self.error(
                f"The expression nests more than {self._deepest} levels deep (the limit `expression_nesting`). "
                "Split it up."
            )

    def _nested(self, lowest: int) -> Node:
        self._nest()
        node = self._operators(self._operand(), lowest)
        self._depth -= 1
        return node

    def _keyword(self) -> str | None:
        """`if`, `for`, `some` and `every` are not reserved, so what follows them decides."""
        text = self.token.text
        if text == "if":
            following = self.after(self.token).text
            is_name = following in _AFTER_AN_OPERAND - {"and", "or"} or following in (".", "+", "*", "/")
            return None if is_name else text
        if text in ("for", "some", "every"):
            name = self.after(self.token)
            is_name = name.kind == "quoted" or name.is_plain_word
            return text if is_name and self.after(name).text == "in" else None
        return None

    def _if(self) -> Node:
        branches = []
        while self._keyword() == "if":
            self.advance()
            condition = self.expression()
            self.expect("then")
            branches.append((condition, self.expression()))
            self.expect("else")
        return syntax.If(branches, self.expression())

    def _loop(self) -> Node:
        keyword = self.advance().text
        iterators: list[tuple[str, Node, Node | None]] = []
        while not iterators or self.accept(","):
            name = self.name()
            self.expect("in")
            iterators.append((name, self.expression(), self.expression() if self.accept("..") else None))
        self.expect("return" if keyword == "for" else "satisfies")
        return syntax.Loop(keyword, iterators, self.expression())

    def _function(self) -> Node:
        self.advance()
        self.expect("(")
        parameters: list[str] = []
        while not self.accept(")"):
            if parameters:
                self.expect(",")
            parameters.append(self.accept_name_before(",", ")") or self.name())
            if self.token.text == ":":
                raise self.error("Parameters have no types. Leave out the `:` and the type.")
        if self.token.text == "external" and self.after(self.token).text == "{":
            raise self.error("External functions are not supported. Call the code from a job worker.")
        return syntax.FunctionOf(tuple(parameters), self.expression())

    def _operators(self, left: Node, lowest: int) -> Node:
        """Extends `left` by all operators that bind at least as tightly as `lowest`."""
        highest = _POWER
        while lowest <= (level := _PRECEDENCE.get(self.token.text, 0)) <= highest:
            highest = level - 1
            if level == _COMPARISON:
                left = self._comparison(left)
                continue
            rest = []
            while _PRECEDENCE.get(self.token.text) == level:
                rest.append((self.advance().text, self._operators(self._operand(), level + 1)))
            if level > _COMPARISON:
                left = syntax.Arithmetic(left, rest)
            else:
                left = syntax.Junction(rest[0][0], [left, *(operand for _, operand in rest)])
        return left

    def _comparison(self, left: Node) -> Node:
        operator = self.advance().text
        if operator == "in":
            return syntax.In(left, self._tests_after_in())
        if operator == "instance":
            self.expect("of")
            return syntax.InstanceOf(left, self._type_name())
        right = self._operators(self._operand(), _SUM)
        if operator != "between":
            return syntax.Comparison(operator, left, right)
        self.expect("and")
        return syntax.Between(left, right, self._operators(self._operand(), _SUM))

    def _tests_after_in(self) -> syntax.Tests:
        inputs_before = self._inputs_seen
        self._nest()
        if self._keyword():
            tests = [self.expression()]
        elif self.token.text == "(":
            opening = self.advance()
            tests = self.expressions()
            if len(tests) == 1:
                tests = [self._operators(self._suffixes(self._close_parenthesis(opening, tests[0])), _SUM)]
            else:
                self.expect(")")
        else:
            test = self._operators(self._operand(), _COMPARISON)
            # In `x in ? > 1 and ? < 5` the test goes on; in `x in [1, 2] and y` it has ended.
            tests = [self._operators(test, _OR) if self._inputs_seen > inputs_before else test]
        self._depth -= 1
        self._inputs_seen = inputs_before
        return syntax.Tests(tests)

    def _type_name(self) -> str:
        if older := self.accept_phrase(*_OLDER_TYPE_NAMES):
            return _OLDER_TYPE_NAMES[older]
        name = self.accept_phrase(*_LONG_TYPE_NAMES) or self.name()
        while self.accept("."):
            name += "." + self.name()
        return name

    def _operand(self) -> Node:
        minus_signs = 0
        while self.accept("-"):
            minus_signs += 1
        node = self._suffixes(self._primary())
        if minus_signs:
            # Two signs cancel out, but still demand something that can be negated.
            node = syntax.Negation(node) if minus_signs % 2 else syntax.Negation(syntax.Negation(node))
        return node

    def _suffixes(self, base: Node) -> Node:
        suffixes: list[str | Node] = []
        while True:
            if self.accept("."):
                suffixes.append(self.accept_phrase(*_LONG_PROPERTIES) or self.accept_name_before("(") or self.name())
            elif self.token.text == "(":
                suffixes.append(self._arguments())
            elif self.token.text == "[" and not self._closes_interval():
                self.advance()
                suffixes.append(self.expression())
                self.expect("]")
            else:
                return syntax.Access(base, suffixes) if suffixes else base

    def _closes_interval(self) -> bool:
        following = self.after(self.token)
        is_call = following.text in ("and", "or") and self.text.startswith("(", following.end)
        return following.text in _AFTER_AN_OPERAND and not is_call

    def _primary(self) -> Node:
        token = self.token
        if token.kind == "number":
            try:
                return syntax.Literal(parse_number(self.advance().text))
            except Mistake:
                raise self.error("This number is too large.", token) from None
        if token.kind == "string":
            return syntax.Literal(string_value(self.advance()))
        if token.text in _CONSTANTS:
            return syntax.Literal(_CONSTANTS[self.advance().text])
        if token.kind in ("word", "quoted"):
            if token.text == "function":
                return self._function()
            if self._keyword():
                raise self.error(f"As an operand, `{token.text}` needs parentheses around the whole of it.")
            if name := self.accept_function_name():
                return syntax.Call(name, self._arguments())
            if token.kind == "word" and not token.is_plain_word:
                raise self.unexpected("a value")
            return syntax.Name(self.name())
        match token.text:
            case "(":
                return self._close_parenthesis(self.advance(), self.expression())
            case "[":
                return self._list()
            case "{":
                return self._context()
            case "]" if self.after(token).text not in _AFTER_AN_OPERAND:
                return self._interval(self.advance(), self._nested(_SUM))
            case "<" | "<=" | ">" | ">=":
                return syntax.Bound(self.advance().text, self._nested(_SUM))
            case "?":
                self.advance()
                self._inputs_seen += 1
                return syntax.Input()
            case "@" if self.after(token).kind == "string":
                self.advance()
                return syntax.TemporalLiteral(string_value(self.advance()))
        raise self.unexpected("a value")

    def _close_parenthesis(self, opening: Token, inner: Node) -> Node:
        if self.token.text == "..":
            return self._interval(opening, inner)
        self.expect(")")
        return inner

    def _interval(self, opening: Token, start: Node) -> Node:
        self.expect("..")
        end = self._nested(_SUM)
        if self.token.text not in ("]", ")", "["):
            raise self.unexpected("`]` or `)` to end the range")
        return syntax.Interval(start, end, opening.text == "[", self.advance().text == "]")

    def _list(self) -> Node:
        opening = self.advance()
        if self.accept("]"):
            return syntax.ListOf([])
        items = [self.expression()]
        if self.token.text == "..":
            return self._interval(opening, items[0])
        while self.accept(","):
            items.append(self.expression())
        if not self.accept("]"):
            raise self.unexpected("`,` or `]`")
        return syntax.ListOf(items)

    def _context(self) -> Node:
        self.advance()
        entries: list[tuple[str, Node]] = []
        while not self.accept("}"):
            if entries and not self.accept(","):
                raise self.unexpected("`,` or `}`")
            key = self._key()
            self.expect(":")
            entries.append((key, self.expression()))
        return syntax.ContextOf(entries)

    def _key(self) -> str:
        token = self.token
        if token.kind == "string":
            return string_value(self.advance())
        if token.kind == "quoted":
            return self.name()
        is_one_word = token.kind == "word" and self.after(token).text == ":"
        key = token.text if is_one_word else scan_key(self.text, token.start)
        if not key:
            raise self.unexpected("a key")
        self.jump(token.start + len(key))
        return key

    def _arguments(self) -> syntax.Arguments:
        self.expect("(")
        values: list[Node] = []
        names: list[str] = []
        spans = []
        while not self.accept(")"):
            if values and not self.accept(","):
                raise self.unexpected("`,` or `)`")
            first = self.token
            if name := self.accept_name_before(":"):
                names.append(name)
                self.advance()
            if len(names) not in (0, len(values) + 1):
                raise self.error("Either all arguments have names, or none.", first)
            start = self.token.start
            values.append(self.expression())
            spans.append((start, self.previous.end))
        return syntax.Arguments(values, tuple(names) or None, spans)
