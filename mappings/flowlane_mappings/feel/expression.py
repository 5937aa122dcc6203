"""Compiled expressions and unary tests. They hold no state, so any thread may run them."""

from typing import Any

from flowlane_mappings.feel.compiler import INPUT_SLOT, Compiler
from flowlane_mappings.feel.errors import out_of_stack
from flowlane_mappings.feel.json_values import to_json
from flowlane_mappings.feel.limits import DEFAULT_LIMITS, FeelLimits
from flowlane_mappings.feel.parser import parse_expression, parse_unary_tests
from flowlane_mappings.feel.run import CALLER, METER, METERED_STEPS, Code, Run, Variables
from flowlane_mappings.feel.shortcuts import Runner, Warnings, comparison_shortcut, path_shortcut
from flowlane_mappings.feel.syntax import path_of
from flowlane_mappings.feel.values import TYPE_NAMES

_FEEL_TYPES = frozenset(TYPE_NAMES)
_JSON_TYPES = frozenset([type(None), bool, int, float, str, list, dict])


class Expression:
    """Made by `compile_expression`, `compile_attribute` or `constant`.

    `run` gives a FEEL value and `run_json` a JSON value; either may share parts with the variables. `now_ms` is the
    time for `now()` and `today()`, by default the system's. The reasons for nulls are appended to `warnings`.
    """

    # `run` and `run_json` are attributes, not methods: that saves a call on the engine's hottest path.
    __slots__ = ("is_constant", "limits", "names", "path", "run", "run_json", "text", "value")

    def __init__(
        self,
        text: str,
        run: Runner,
        run_json: Runner,
        *,
        names: frozenset[str] = frozenset(),
        path: tuple[str, ...] | None = None,
        limits: FeelLimits = DEFAULT_LIMITS,
        is_constant: bool = False,
        value: Any = None,
    ) -> None:
        self.text = text
        self.run = run
        self.run_json = run_json
        self.names = names
        """The variables that it may read. A name in a filter counts, though it may be an entry of the items."""
        self.path = path
        self.limits = limits
        self.is_constant = is_constant
        self.value = value

    def evaluate(self, variables: Variables | None = None) -> Any:
        """Gives JSON that shares nothing with the variables."""
        return to_json(self.run({} if variables is None else variables), self.limits)

    def __repr__(self) -> str:
        return f"constant({self.value!r})" if self.is_constant else f"compile_expression({self.text!r})"


class UnaryTests:
    __slots__ = ("_code", "_limits", "_steps", "names", "text")

    def __init__(self, text: str, code: Code, steps: int, names: frozenset[str], limits: FeelLimits) -> None:
        self.text = text
        self.names = names
        self._code = code
        self._steps = steps
        self._limits = limits

    def run(
        self, input_value: Any, variables: Variables, now_ms: int | None = None, warnings: Warnings = None
    ) -> bool | None:
        run = Run(variables, self._limits, now_ms, warnings)
        run.locals[INPUT_SLOT] = input_value
        try:
            caller = CALLER.get()
            passed: bool | None = self._code(run) if caller is None else _run_for(caller, run, self._code, self._steps)
        except RecursionError:
            raise out_of_stack() from None
        finally:
            if self._limits.steps - run.steps >= METERED_STEPS:
                _report(run)
        return passed

    def __repr__(self) -> str:
        return f"compile_unary_tests({self.text!r})"


def compile_expression(text: str, limits: FeelLimits = DEFAULT_LIMITS) -> Expression:
    compiler = Compiler()
    try:
        node = parse_expression(text, limits)
        code = compiler.compile(node)
    except RecursionError:
        raise out_of_stack() from None
    steps, metered_from = compiler.steps, limits.steps - METERED_STEPS

    def general(variables: Variables, now_ms: int | None = None, warnings: Warnings = None) -> Any:
        run, caller = Run(variables, limits, now_ms, warnings), CALLER.get()
        try:
            return code(run) if caller is None else _run_for(caller, run, code, steps)
        except RecursionError:
            raise out_of_stack() from None
        finally:
            if run.steps <= metered_from:
                _report(run)

    def general_json(variables: Variables, now_ms: int | None = None, warnings: Warnings = None) -> Any:
        value = general(variables, now_ms, warnings)
        return value if type(value) is bool or type(value) is str else to_json(value, limits)

    run: Runner = general
    run_json: Runner = general_json
    if path := path_of(node):
        run, run_json = path_shortcut(path, _FEEL_TYPES, general), path_shortcut(path, _JSON_TYPES, general_json)
    elif shortcut := comparison_shortcut(node, general):
        run = run_json = shortcut
    return Expression(text, run, run_json, names=frozenset(compiler.scope.free_names), path=path, limits=limits)


def compile_unary_tests(text: str, limits: FeelLimits = DEFAULT_LIMITS) -> UnaryTests:
    """Empty text means `-`, which every input passes."""
    compiler = Compiler()
    try:
        code = compiler.tests(parse_unary_tests(text, limits), INPUT_SLOT)
    except RecursionError:
        raise out_of_stack() from None
    return UnaryTests(text, code, compiler.steps, frozenset(compiler.scope.free_names), limits)


def constant(value: Any) -> Expression:
    """An expression that always gives this JSON value."""

    def run(variables: Variables, now_ms: int | None = None, warnings: Warnings = None) -> Any:
        return value

    if isinstance(value, str):
        text = value
    else:
        import json

        text = json.dumps(value, ensure_ascii=False)
    return Expression(text, run, run, is_constant=True, value=value)


def compile_attribute(text: str, limits: FeelLimits = DEFAULT_LIMITS) -> Expression:
    """An attribute of a model is an expression if it starts with `=`, and otherwise a string."""
    return compile_expression(text[1:], limits) if text.startswith("=") else constant(text)


def _report(run: Run) -> None:
    if (meter := METER.get()) and CALLER.get() is None:
        meter(run.limits.steps - max(run.steps, 0))


def _run_for(caller: Run, run: Run, code: Code, steps: int) -> Any:
    """Evaluates on behalf of a function that an expression called, at that expression's expense."""
    caller.spend(steps)
    run.steps, run.depth, run.pattern_seconds = caller.steps, caller.depth, caller.pattern_seconds
    if run.now_ms is None:
        run.now_ms = caller.now_ms
    if run.warnings is None:
        run.warnings = caller.warnings
    try:
        return code(run)
    finally:
        caller.steps, caller.pattern_seconds = run.steps, run.pattern_seconds
