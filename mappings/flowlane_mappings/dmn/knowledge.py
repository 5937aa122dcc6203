"""Logic with parameters: business knowledge models and boxed function definitions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from flowlane_mappings.dmn.failures import DecisionFailure, check_type
from flowlane_mappings.dmn.scope import Box, Scope
from flowlane_mappings.dmn.source import quoted
from flowlane_mappings.feel import Function, Variables
from flowlane_mappings.feel.run import CALLER, Run


@dataclass(frozen=True, slots=True)
class Routine:
    parameters: tuple[str, ...]
    types: tuple[str | None, ...]
    body: Box

    def as_function(self, surroundings: Callable[[Run], Scope]) -> Function:
        def call(*arguments: Any) -> Any:
            run = CALLER.get()
            assert run is not None, "a Function's body always has a caller"
            try:
                scope = surroundings(run).extended(dict(zip(self.parameters, arguments, strict=True)), run)
                return self.evaluate(scope, run)
            except DecisionFailure as failure:
                # As with a built-in function, a call that fails is null.
                run.warn("FUNCTION_INVOCATION_FAILURE", f"a call failed: {failure}")
                return None

        return Function(self.parameters, call)

    def evaluate(self, scope: Scope, run: Run) -> Any:
        run.spend(len(self.parameters))
        for name, expected in zip(self.parameters, self.types, strict=True):
            if not scope.has(name):
                raise DecisionFailure(f"The parameter {quoted(name)} has no value. Bind it in the invocation.")
            check_type(scope.get(name, None), expected, name)
        return self.body(scope, run)


@dataclass(slots=True, eq=False, repr=False)
class KnowledgeModel:
    """The reader fills it in after making it, since models refer to one another."""

    name: str
    routine: Routine
    required: tuple["KnowledgeModel", ...] = ()

    def as_function(self, variables: Variables) -> Function:
        def surroundings(run: Run) -> Scope:
            scope = Scope(variables, functions_of(self.required, variables, run))
            if not scope.has(self.name):
                scope.names[self.name] = function
            return scope

        function = self.routine.as_function(surroundings)
        return function

    def invoke(self, arguments: dict[str, Any], caller: Scope, run: Run) -> Any:
        """A boxed invocation. As in Camunda, the model sees all that its caller sees."""
        scope = caller.extended(arguments | functions_of(self.required, caller.variables, run), run)
        if not scope.has(self.name):
            scope.names[self.name] = self.as_function(caller.variables)
        # Going through a Function makes the call count towards the limit on depth.
        return Function((), lambda: self.routine.evaluate(scope, run)).invoke(run, ())


def functions_of(models: Iterable[KnowledgeModel], variables: Variables, run: Run) -> dict[str, Any]:
    functions = {model.name: model.as_function(variables) for model in models}
    run.spend(10 * len(functions))
    return functions
