"""Evaluates a model's expressions for an element. A failure or a result of the wrong type becomes its incident."""

from typing import Any

from flowlane.core import history
from flowlane.core.context import Context, Failure
from flowlane.core.state import Element
from flowlane.vocabulary import ErrorType
from flowlane_mappings.feel import Expression, FeelError, Variables, type_name
from flowlane_mappings.values import MAX_NAME_UNITS, is_too_long

EXTRACT_VALUE_ERROR: ErrorType = "EXTRACT_VALUE_ERROR"
_INT64_MAX = 2**63 - 1


def evaluate(
    ctx: Context,
    expression: Expression,
    element: Element,
    variables: Variables | None = None,
    error_type: ErrorType = EXTRACT_VALUE_ERROR,
) -> Any:
    """Gives JSON. The variables are those visible from the element, unless others are given."""
    if expression.is_constant:
        return expression.value
    try:
        value = expression.run_json(element if variables is None else variables, ctx.now, ctx.warnings)
    except FeelError as error:
        raise failed(ctx, error_type, expression, element, error) from None
    if value is None or ctx.warnings:
        _account_for_nulls(ctx, expression, element)
    return value


def evaluate_as_feel(
    ctx: Context,
    expression: Expression,
    element: Element,
    variables: Variables | None = None,
    error_type: ErrorType = EXTRACT_VALUE_ERROR,
) -> Any:
    """For results that JSON would blur, such as a duration."""
    if expression.is_constant:
        return expression.value
    try:
        value = expression.run(element if variables is None else variables, ctx.now, ctx.warnings)
    except FeelError as error:
        raise failed(ctx, error_type, expression, element, error) from None
    if value is None or ctx.warnings:
        _account_for_nulls(ctx, expression, element)
    return value


def failed(ctx: Context, error_type: ErrorType, expression: Expression, element: Element, error: FeelError) -> Failure:
    _account_for_nulls(ctx, expression, element)
    return Failure(error_type, f"`={expression.text}` failed: {error}", expression.text)


def _account_for_nulls(ctx: Context, expression: Expression, element: Element) -> None:
    """Gathers the evaluation's own warnings, after those of the earlier mistakes whose nulls it has read."""
    for name in sorted(expression.names):
        holder = element
        while name not in holder.variables and holder.parent is not None:
            holder = holder.parent
        if holder.null_reasons:
            ctx.step_warnings += holder.null_reasons.get(name, ())
    record_warnings(ctx, element, expression.text)


def evaluate_quietly(ctx: Context, expression: Expression, variables: Variables) -> Any:
    """For expressions that are tried before their variables need exist: a failure is null, and nothing is recorded."""
    try:
        return expression.run_json(variables, ctx.now, None)
    except FeelError:
        return None


def record_warnings(ctx: Context, element: Element, text: str) -> None:
    for message in dict.fromkeys(warning.message for warning in ctx.warnings):
        ctx.history[element.instance].append((history.EXPRESSION_WARNING, element.key, element.node.id, text, message))
        ctx.step_warnings.append(message)
    ctx.warnings.clear()


def wrong_result(what: str, expression: Expression, wanted: str, value: Any) -> Failure:
    if value is None or value == "":
        found = "null" if value is None else "an empty string"
    else:
        found = f"a {type_name(value)}"
    return Failure(
        EXTRACT_VALUE_ERROR, f"{what} must be {wanted}, but `={expression.text}` gave {found}.", expression.text
    )


def evaluate_text(ctx: Context, expression: Expression, element: Element, what: str) -> str:
    value = expression.value if expression.is_constant else evaluate(ctx, expression, element)
    if not isinstance(value, str):
        raise wrong_result(what, expression, "a string", value)
    return value


def evaluate_boolean(
    ctx: Context, expression: Expression, element: Element, what: str, variables: Variables | None = None
) -> bool:
    value = evaluate(ctx, expression, element, variables)
    if not isinstance(value, bool):
        raise wrong_result(what, expression, "true or false", value)
    return value


def evaluate_number(ctx: Context, expression: Expression, element: Element, what: str) -> int | float:
    value = evaluate(ctx, expression, element)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise wrong_result(what, expression, "a number", value)
    return value


def evaluate_texts(ctx: Context, expression: Expression, element: Element, what: str) -> list[str]:
    value = evaluate(ctx, expression, element)
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise wrong_result(what, expression, "a list of strings", value)
    return value


def evaluate_correlation_key(ctx: Context, expression: Expression, element: Element, scope: Element) -> str:
    value = evaluate(ctx, expression, element, scope)
    key = as_correlation_key(value)
    if key is None:
        raise wrong_result("The correlation key", expression, "a string or a number", value)
    if is_too_long(key):
        message = f"The correlation key `={expression.text}` gave more than {MAX_NAME_UNITS:,} characters."
        raise Failure(EXTRACT_VALUE_ERROR, message, expression.text)
    return key


def as_correlation_key(value: Any) -> str | None:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(to_int64(value))
    return None


def to_int64(number: int | float) -> int:
    return max(-_INT64_MAX - 1, min(int(number), _INT64_MAX))
