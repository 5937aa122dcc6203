"""Declares built-in functions, and chooses among the forms of one by its arguments."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from flowlane_mappings.feel.errors import Mistake
from flowlane_mappings.feel.numbers import exact
from flowlane_mappings.feel.run import CHARACTERS_PER_STEP, Run
from flowlane_mappings.feel.values import TYPE_NAMES, type_name

_Implementation = TypeVar("_Implementation", bound=Callable[..., Any])


class Overload(NamedTuple):
    signature: str
    parameters: tuple[str, ...]
    types: tuple[frozenset[type] | None, ...]
    required: int
    is_variadic: bool
    walks_arguments: bool
    implementation: Callable[..., Any]


BUILTINS: dict[str, list[Overload]] = {}


def builtin(*signatures: str, walks_arguments: bool = True) -> Callable[[_Implementation], _Implementation]:
    """Registers `implementation(run, *arguments)` under signatures like `f(text: string, size?: number|null)`.

    A parameter without a type takes anything; one with `?` may be left out. The last may end in `...`: it then gets
    the remaining arguments as a list, or, if it is the only parameter or is named, a list given in their place.
    Numbers arrive as int or Decimal. A call pays for the length of its strings and lists, unless
    `walks_arguments` is off.
    """

    def register(implementation: _Implementation) -> _Implementation:
        for signature in signatures:
            name, _, inside = signature.removesuffix(")").partition("(")
            declared = [part.partition(": ") for part in inside.split(", ") if part]
            BUILTINS.setdefault(name, []).append(
                Overload(
                    signature,
                    parameters=tuple(parameter.rstrip("?.") for parameter, _, _ in declared),
                    types=tuple(_python_types(types) for _, _, types in declared),
                    required=sum(not parameter.endswith("?") for parameter, _, _ in declared),
                    is_variadic=inside.endswith("..."),
                    walks_arguments=walks_arguments,
                    implementation=implementation,
                )
            )
        return implementation

    return register


def _python_types(names: str) -> frozenset[type] | None:
    wanted = names.split("|")
    return frozenset(kind for kind, name in TYPE_NAMES.items() if name in wanted) if names else None


def dispatcher(name: str, count: int, names: tuple[str, ...] | None) -> Callable[[Run, list[Any]], Any]:
    """What can be decided from a call's text is decided here, once."""
    candidates = [
        (overload, arrange) for overload in BUILTINS[name] if (arrange := _arranger(overload, count, names)) is not None
    ]

    def call(run: Run, values: list[Any]) -> Any:
        try:
            for overload, arrange in candidates:
                arguments = arrange(values)
                if _admit(overload, arguments, run):
                    return overload.implementation(run, *arguments)
        except Mistake as mistake:
            return run.warn("FUNCTION_INVOCATION_FAILURE", f"{name}(): {mistake}")
        except ArithmeticError:
            return run.warn("FUNCTION_INVOCATION_FAILURE", f"{name}(): the number is out of range")
        if run.warnings is not None:
            labels = [f"{each}: " for each in names] if names else [""] * count
            given = ", ".join(label + type_name(value) for label, value in zip(labels[:8], values, strict=False))
            forms = " or ".join(overload.signature for overload in BUILTINS[name])
            kind: Any = "FUNCTION_INVOCATION_FAILURE" if candidates else "NO_FUNCTION_FOUND"
            run.warn(kind, f"cannot call {name}({given}); there is {forms}")
        return None

    return call


def _arranger(overload: Overload, count: int, names: tuple[str, ...] | None) -> Callable[[list[Any]], list[Any]] | None:
    """Gives what puts a call's values in the order of the parameters, or None if the call does not fit."""
    parameters = overload.parameters
    if names is not None:
        if not set(parameters[: overload.required]) <= set(names) <= set(parameters):
            return None
        last = max(map(parameters.index, names))
        places = [names.index(each) if each in names else None for each in parameters[: last + 1]]

        def by_name(values: list[Any]) -> list[Any]:
            arguments = [None if place is None else values[place] for place in places]
            return _gathered(arguments, last) if overload.is_variadic else arguments

        return by_name
    if count < overload.required:
        return None
    if overload.is_variadic:
        fixed = len(parameters) - 1
        return (lambda values: [*values[:fixed], values[fixed:]]) if fixed else lambda values: _gathered(values, 0)
    return list.copy if count <= len(parameters) else None


def _gathered(values: list[Any], fixed: int) -> list[Any]:
    rest = values[fixed:]
    return [*values[:fixed], rest[0] if len(rest) == 1 and type(rest[0]) is list else rest]


def _admit(overload: Overload, arguments: list[Any], run: Run) -> bool:
    steps = 0
    for position, value in enumerate(arguments):
        kind, allowed = type(value), overload.types[position]
        if allowed is not None and kind not in allowed:
            return False
        if kind is str:
            steps += len(value) // CHARACTERS_PER_STEP
        elif kind is list or kind is dict:
            steps += len(value)
        elif kind is float and allowed is not None and Decimal in allowed:
            arguments[position] = exact(value)
    if steps and overload.walks_arguments:
        run.spend(steps)
    return True
