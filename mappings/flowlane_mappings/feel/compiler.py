"""From a syntax tree to closures."""

from typing import Any

from flowlane_mappings.feel import calls, iteration, operators, syntax
from flowlane_mappings.feel.arithmetic import negate
from flowlane_mappings.feel.builtins import BUILTINS
from flowlane_mappings.feel.comparison import passes
from flowlane_mappings.feel.errors import FeelError, Mistake
from flowlane_mappings.feel.iteration import Suffix
from flowlane_mappings.feel.numbers import NUMBER_TYPES
from flowlane_mappings.feel.properties import read_property
from flowlane_mappings.feel.run import MISSING, Code, Run
from flowlane_mappings.feel.scope import Level, Scope
from flowlane_mappings.feel.syntax import Node
from flowlane_mappings.feel.temporal_text import (
    parse_date,
    parse_date_time,
    parse_duration,
    parse_temporal,
    parse_time,
)
from flowlane_mappings.feel.values import Closure, Range

INPUT_SLOT = -1
"""Holds the input of a whole unary test."""

# New objects cost extra, so that the budget of steps also bounds memory.
_ALLOCATION_STEPS = 3
_CONSTRUCTORS = {"date": parse_date, "time": parse_time, "date and time": parse_date_time, "duration": parse_duration}
_ABSENCE_TESTS = {"is defined": "value", "get or else": "value"}
_ALWAYS_A_CONDITION = (syntax.Comparison, syntax.Junction, syntax.Between, syntax.In, syntax.InstanceOf)


def constant_of(node: Node) -> Any:
    """The value of a literal, or else MISSING."""
    try:
        match node:
            case syntax.Literal():
                return node.value
            case syntax.Negation(operand=syntax.Literal(value=number)) if type(number) in NUMBER_TYPES:
                return -number if isinstance(number, int) else number.copy_negate()
            case syntax.TemporalLiteral():
                return parse_temporal(node.text)
            case syntax.Call(arguments=syntax.Arguments(values=[syntax.Literal(value=str(text))], names=None)):
                return _CONSTRUCTORS[node.name](text) if node.name in _CONSTRUCTORS else MISSING
    except Mistake:
        pass
    return MISSING


class Compiler:
    def __init__(self) -> None:
        self.scope = Scope()
        self.steps = 0
        """Counts the parts compiled so far. A loop or a call pays for all parts of its body at once."""
        self._input_slot: int | None = None
        self._input_uses = 0

    def compile(self, node: Node, may_be_absent: bool = False) -> Code:
        """With `may_be_absent` the expression asks whether the value exists, so a missing name is no mistake."""
        # A name is looked for in the item of every filter around it.
        self.steps += 1 + self.scope.filters_around // 4
        if (constant := constant_of(node)) is not MISSING:
            return lambda run: constant
        match node:
            case syntax.Name():
                return self.scope.reader(node.name, may_be_absent=may_be_absent)
            case syntax.Access():
                return self._access(node, may_be_absent)
            case syntax.Comparison():
                return self._comparison(node)
            case syntax.Call():
                return self._call(node)
            case syntax.Arithmetic():
                rest = [(symbol, self.compile(operand)) for symbol, operand in node.rest]
                return operators.arithmetic(self.compile(node.first), rest)
            case syntax.Junction():
                return operators.junction(node.operator, [self.compile(operand) for operand in node.operands])
            case syntax.If():
                branches = [(self.compile(condition), self.compile(result)) for condition, result in node.branches]
                return operators.conditional(branches, self.compile(node.otherwise))
            case syntax.ListOf():
                self.steps += _ALLOCATION_STEPS
                items = [self.compile(item) for item in node.items]
                return lambda run: [item(run) for item in items]
            case syntax.ContextOf():
                return self._context(node)
            case syntax.Negation():
                operand = self.compile(node.operand)
                return lambda run: negate(operand(run), run)
            case syntax.Between():
                value, low, high = self.compile(node.value), self.compile(node.low), self.compile(node.high)
                return operators.interval_test(value, low, high, True, True)
            case syntax.InstanceOf():
                return operators.instance_of(self.compile(node.value, may_be_absent=True), node.type_name)
            case syntax.In():
                return self._in(node)
            case syntax.Loop():
                return self._loop(node)
            case syntax.FunctionOf():
                return self._function(node)
            case syntax.Input():
                return _misplaced_input if self._input_slot is None else self._input(self._input_slot)
            case syntax.Bound() | syntax.Interval():
                return self._test_of_input(node)
            case syntax.TemporalLiteral():
                return lambda run: run.warn("INVALID_TYPE", "the `@` literal is no date, time or duration")
        raise AssertionError(f"{type(node).__name__} is not an expression")

    def tests(self, node: syntax.Tests, slot: int) -> Code:
        """Unary tests of the value in `slot`."""
        outer = self._input_slot, self._input_uses
        self._input_slot = slot
        is_alone = len(node.alternatives) == 1 and not node.negated
        alternatives = [self._test(alternative, slot, is_alone) for alternative in node.alternatives]
        self._input_slot, self._input_uses = outer
        if not alternatives:
            return lambda run: True
        test = alternatives[0] if len(alternatives) == 1 else operators.junction("or", alternatives)
        if node.negated:
            return lambda run: None if (passed := test(run)) is None else not passed
        return test

    def _test(self, node: Node, slot: int, is_alone: bool) -> Code:
        if (constant := constant_of(node)) is not MISSING:
            self.steps += 1
            if type(constant) is bool and not is_alone:
                # Here Camunda takes `true` and `false` for the outcome, which suits any input but a boolean.
                return lambda run: value is constant if type(value := run.locals[slot]) is bool else constant
            return operators.comparison_with_constant("=", self._input(slot), constant)
        uses_before = self._input_uses
        code = self.compile(node)
        if isinstance(node, syntax.Bound | syntax.Interval):
            return code
        if self._input_uses == uses_before or isinstance(node, syntax.ListOf):
            return lambda run: passes(run.locals[slot], code(run), run)

        def by_its_boolean(run: Run) -> Any:
            value = code(run)
            return value if type(value) is bool else operators.warn_not_boolean(value, "a test with `?`", run)

        return by_its_boolean

    def _input(self, slot: int) -> Code:
        self._input_uses += 1
        return lambda run: run.locals[slot]

    def _test_of_input(self, node: syntax.Bound | syntax.Interval) -> Code:
        if self._input_slot is None:
            self._range(node)
            message = "a range is a test, not a value: use it after `in` or as an argument; a loop takes a bare `1..5`"
            return lambda run: run.warn("INVALID_TYPE", message)
        value = self._input(self._input_slot)
        if isinstance(node, syntax.Bound):
            return self._compared(node.operator, value, node.endpoint)
        start, end = self.compile(node.start), self.compile(node.end)
        return operators.interval_test(value, start, end, node.start_included, node.end_included)

    def _range(self, node: syntax.Bound | syntax.Interval) -> Code:
        if isinstance(node, syntax.Interval):
            start, end = self.compile(node.start), self.compile(node.end)
            return operators.range_value(start, end, node.start_included, node.end_included)
        endpoint, included = self.compile(node.endpoint), node.operator.endswith("=")
        if node.operator.startswith("<"):
            return lambda run: Range(None, endpoint(run), False, included)
        return lambda run: Range(endpoint(run), None, included, False)

    def _in(self, node: syntax.In) -> Code:
        asks_for_null = any(constant_of(test) is None for test in node.tests.alternatives)
        value, slot = self.compile(node.value, asks_for_null), self.scope.new_slots()
        test = self.tests(node.tests, slot)

        def evaluate(run: Run) -> Any:
            run.locals[slot] = value(run)
            return test(run)

        return evaluate

    def _comparison(self, node: syntax.Comparison) -> Code:
        if node.operator in ("=", "!="):
            for operand, other in (node.left, node.right), (node.right, node.left):
                if constant_of(other) is None:
                    return _null_test(self.compile(operand, may_be_absent=True), node.operator == "=")
        return self._compared(node.operator, self.compile(node.left), node.right)

    def _compared(self, symbol: str, left: Code, right: Node) -> Code:
        if (constant := constant_of(right)) is not MISSING:
            return operators.comparison_with_constant(symbol, left, constant)
        return operators.comparison(symbol, left, self.compile(right))

    def _context(self, node: syntax.ContextOf) -> Code:
        self.steps += _ALLOCATION_STEPS
        slot = self.scope.new_slots()
        entries = []
        with self.scope.inside(Level(context_slot=slot)) as level:
            for key, value in node.entries:
                if isinstance(value, syntax.FunctionOf) and key not in BUILTINS and not self.scope.binds(key):
                    # So that it can call itself.
                    level.keys.add(key)
                entries.append((key, self.compile(value)))
                level.keys.add(key)

        def evaluate(run: Run) -> Any:
            context: dict[str, Any] = {}
            run.locals[slot] = context
            for key, entry in entries:
                context[key] = entry(run)
            return context

        return evaluate

    def _loop(self, node: syntax.Loop) -> Code:
        domains = [
            iteration.list_domain(self.compile(source))
            if end is None
            else iteration.counting_domain(self.compile(source), self.compile(end))
            for _, source, end in node.iterators
        ]
        first_slot = self.scope.new_slots(len(domains))
        slots = {name: slot for slot, (name, _, _) in enumerate(node.iterators, first_slot)}
        partial_slot = self.scope.new_slots() if node.keyword == "for" else None
        body, steps = self._body(node.body, Level(slots, partial_slot=partial_slot))
        steps += len(domains) - 1
        if partial_slot is None:
            return iteration.quantifier(node.keyword, domains, first_slot, body, steps)
        return iteration.for_loop(domains, first_slot, partial_slot, body, steps)

    def _function(self, node: syntax.FunctionOf) -> Code:
        self.steps += 2 * _ALLOCATION_STEPS
        parameters = node.parameters
        first_slot = self.scope.new_slots(len(parameters))
        body, steps = self._body(node.body, Level({name: slot for slot, name in enumerate(parameters, first_slot)}))
        steps += len(parameters)
        return lambda run: Closure(parameters, body, first_slot, steps, run)

    def _body(self, node: Node, level: Level) -> tuple[Code, int]:
        """A part that runs any number of times, and the steps that each time costs."""
        steps_before = self.steps
        with self.scope.inside(level):
            code = self.compile(node)
        steps, self.steps = self.steps - steps_before, steps_before
        return code, steps

    def _call(self, node: syntax.Call) -> Code:
        was_free = node.name in self.scope.free_names
        lookup = self.scope.reader(node.name, may_be_absent=True)
        if node.name in BUILTINS and not was_free:
            self.scope.free_names.discard(node.name)
        arguments = self._arguments(node.arguments, _ABSENCE_TESTS.get(node.name))
        return calls.call_by_name(node.name, lookup, arguments, node.arguments.names)

    def _arguments(self, node: syntax.Arguments, tested_for_absence: str | None = None) -> list[Code]:
        self.steps += _ALLOCATION_STEPS
        codes = []
        for position, value in enumerate(node.values):
            if isinstance(value, syntax.Interval):
                codes.append(self._range(value))
            else:
                is_tested = node.names[position] == tested_for_absence if node.names else position == 0
                codes.append(self.compile(value, is_tested and tested_for_absence is not None))
        return codes

    def _access(self, node: syntax.Access, may_be_absent: bool) -> Code:
        first = node.suffixes[0]
        if isinstance(node.base, syntax.Bound | syntax.Interval) and isinstance(first, str):
            base = self._range(node.base)
        elif isinstance(node.base, syntax.Name):
            only_indexed = not isinstance(first, str)
            base = self.scope.reader(node.base.name, may_be_absent=may_be_absent, only_indexed=only_indexed)
        else:
            base = self.compile(node.base, may_be_absent)
        self.steps += len(node.suffixes)
        names = [suffix for suffix in node.suffixes if isinstance(suffix, str)]
        if len(names) == len(node.suffixes):
            return _path(base, names, may_be_absent)
        suffixes = [self._suffix(suffix, may_be_absent) for suffix in node.suffixes]

        def evaluate(run: Run) -> Any:
            value = base(run)
            for suffix in suffixes:
                if value is None and may_be_absent:
                    break
                value = suffix(value, run)
            return value

        return evaluate

    def _suffix(self, suffix: str | Node, may_be_absent: bool) -> Suffix:
        if isinstance(suffix, str):
            return lambda holder, run: read_property(holder, suffix, run, may_be_absent)
        if isinstance(suffix, syntax.Arguments):
            return calls.call_of_value(self._arguments(suffix), suffix.names)
        if type(position := constant_of(suffix)) in NUMBER_TYPES:
            return lambda items, run: iteration.item_at(items, position, run)
        slot = self.scope.new_slots()
        inner, steps = self._body(suffix, Level(item_slot=slot))
        if not isinstance(suffix, _ALWAYS_A_CONDITION):
            return iteration.index_or_selection(inner, slot, steps, try_first_item=isinstance(suffix, syntax.Call))
        general = iteration.selection(inner, slot, steps)
        if isinstance(suffix, syntax.Comparison) and (path := syntax.path_of(suffix.left)):
            return iteration.plain_selection(path, suffix.operator, constant_of(suffix.right), steps, general)
        return general


def _path(base: Code, names: list[str], may_be_absent: bool) -> Code:
    def evaluate(run: Run) -> Any:
        value = base(run)
        for name in names:
            if type(value) is dict and name in value:
                value = value[name]
            else:
                value = read_property(value, name, run, may_be_absent)
        return value

    return evaluate


def _null_test(operand: Code, wants_null: bool) -> Code:
    return lambda run: (operand(run) is None) is wants_null


def _misplaced_input(run: Run) -> Any:
    raise FeelError("`?` stands for the input of a unary test, and there is none here. Name a variable instead.")
