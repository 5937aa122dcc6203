"""Closures for the boxed expressions other than decision tables."""

from collections.abc import Sequence
from typing import Any

from flowlane_mappings.dmn.knowledge import KnowledgeModel, Routine
from flowlane_mappings.dmn.scope import Box, Scope
from flowlane_mappings.feel import Expression
from flowlane_mappings.feel.run import Run

Entries = Sequence[tuple[str, Box]]


def null(scope: Scope, run: Run) -> None:
    return None


def literal(expression: Expression) -> Box:
    return lambda scope, run: expression.run(scope)


def list_of(items: Sequence[Box]) -> Box:
    def evaluate(scope: Scope, run: Run) -> list[Any]:
        run.spend(len(items))
        return [item(scope, run) for item in items]

    return evaluate


def record(entries: Entries) -> Box:
    """A context whose entries do not see one another: a relation's row, or an invocation's arguments."""

    def evaluate(scope: Scope, run: Run) -> dict[str, Any]:
        run.spend(len(entries))
        return {name: entry(scope, run) for name, entry in entries}

    return evaluate


def context(entries: Entries, result: Box | None) -> Box:
    def evaluate(outer: Scope, run: Run) -> Any:
        run.spend(len(entries))
        scope = outer.extended({}, run)
        values = {}
        for name, entry in entries:
            values[name] = entry(scope, run)
            if scope.has(name):
                # A function in an earlier entry holds the scope, and must go on seeing the value that is now hidden.
                scope = scope.extended({}, run)
            scope.names[name] = values[name]
        return values if result is None else result(scope, run)

    return evaluate


def function(routine: Routine) -> Box:
    return lambda scope, run: routine.as_function(lambda _: scope)


def invocation(model: KnowledgeModel, arguments: Box) -> Box:
    return lambda scope, run: model.invoke(arguments(scope, run), scope, run)
