"""Writes to scopes, and what follows from them: history, rows and conditional events."""

from collections.abc import Mapping
from typing import Any

from flowlane.core import conditions, history
from flowlane.core.context import Context, Failure
from flowlane.core.expressions import (
    EXTRACT_VALUE_ERROR,
    as_correlation_key,
    evaluate_as_feel,
    evaluate_quietly,
    failed,
)
from flowlane.core.state import Element
from flowlane.errors import VariableChanged
from flowlane.vocabulary import ErrorType
from flowlane_bpmn.model import ElementType, ErrorEvent, Node
from flowlane_mappings.feel import Expression, FeelError, Variables, to_json
from flowlane_mappings.mappings import map_inputs, map_outputs
from flowlane_mappings.scopes import FilledList, Source, VariableEvent
from flowlane_mappings.values import InvalidDocument, check_computed, same_json

_IO_MAPPING_ERROR: ErrorType = "IO_MAPPING_ERROR"
_MAPPING = Source.MAPPING
_NULL_REASONS_KEPT = 3
_JSON_TYPES = frozenset([type(None), bool, int, float, str, list, dict])


def merge_local(
    ctx: Context, scope: Element, document: Mapping[str, Any], source: Source, writer: Element | None = None
) -> None:
    if events := scope.merge_local_document(document, source, ctx.next_key):
        _record(ctx, events, writer or scope)


def merge_upwards(
    ctx: Context, scope: Element, document: Mapping[str, Any], source: Source, writer: Element | None = None
) -> None:
    if events := scope.merge_document(document, source, ctx.next_key):
        _record(ctx, events, writer or scope)


def set_item(ctx: Context, scope: Element, name: str, index: int, item: Any, writer: Element) -> None:
    _record(ctx, scope.set_local_item(name, index, item, Source.ENGINE), writer)


def checked(ctx: Context, document: dict[str, Any], error_type: ErrorType = EXTRACT_VALUE_ERROR) -> dict[str, Any]:
    """A document that expressions gave, if it is within the limits."""
    try:
        ctx.charge(check_computed(document, ctx.limits.variables_bytes, ctx.limits.variables_nesting))
    except InvalidDocument as error:
        raise Failure(error_type, f"The result cannot be stored: {error}.") from None
    return document


def apply_inputs(ctx: Context, element: Element) -> None:
    merge_local(ctx, element, _mapped(ctx, element, is_output=False), _MAPPING)


def apply_payload_and_outputs(ctx: Context, element: Element) -> None:
    node, payload, parent = element.node, element.payload, element.parent
    # Merged once: if an output fails, the payload stays among the locals and they may be mended there.
    element.payload = None
    if node.outputs:
        if payload:
            merge_local(ctx, element, *payload)
        scope = element if parent is None or parent.loop else parent
        merge_upwards(ctx, scope, _mapped(ctx, element, is_output=True), _MAPPING, element)
    elif payload:
        if node.event is None or parent is None or not _takes_payload_as_locals(node):
            merge_upwards(ctx, element, *payload)
        else:
            merge_local(ctx, element, *payload)
            if not isinstance(node.event, ErrorEvent):
                merge_upwards(ctx, parent, *payload, element)


def forecast_correlation_keys(ctx: Context) -> None:
    """Notes the keys that instances would wait for by now, so that an early message can be traced to them."""
    for scope, name in ctx.changes.variables.values():
        expressions = scope.instance.model.key_expressions.get(name)
        if expressions and not scope.gone:
            for expression in expressions.values():
                if (key := as_correlation_key(evaluate_quietly(ctx, expression, scope))) is not None:
                    ctx.changes.expected_keys.add((scope.instance.key, key))


def _takes_payload_as_locals(node: Node) -> bool:
    if node.type is ElementType.START_EVENT:
        return node.parent is not None and node.parent.type is ElementType.PROCESS
    return node.type is ElementType.BOUNDARY_EVENT or is_behind_event_gateway(node)


def is_behind_event_gateway(node: Node) -> bool:
    return len(node.incoming) == 1 and node.incoming[0].source.type is ElementType.EVENT_BASED_GATEWAY


def _mapped(ctx: Context, element: Element, is_output: bool) -> dict[str, Any]:
    is_all_json = True

    def evaluate(source: Expression, variables: Variables) -> Any:
        return evaluate_as_feel(ctx, source, element, variables, _IO_MAPPING_ERROR)

    def convert(source: Expression, value: Any) -> Any:
        nonlocal is_all_json
        # A path into JSON gives JSON, which is shared: copying a large value would cost more than all the rest.
        if source.is_constant or (source.path and is_all_json and type(value) in _JSON_TYPES):
            return value
        try:
            stored = to_json(value, source.limits)
        except FeelError as error:
            raise failed(ctx, _IO_MAPPING_ERROR, source, element, error) from None
        is_all_json = is_all_json and stored is value
        return stored

    run, mappings = (map_outputs, element.node.outputs) if is_output else (map_inputs, element.node.inputs)
    return checked(ctx, run(mappings, element, evaluate, convert), _IO_MAPPING_ERROR)


def _record(ctx: Context, events: list[VariableEvent], writer: Element) -> None:
    changes, log, writer_id = ctx.changes, ctx.history[writer.instance], writer.node.id
    watched = False
    for event in events:
        scope: Element = event.scope  # type: ignore[assignment]  # every scope here is one, and cast() is a call
        key, name = event.key, event.name
        if event.index is not None:
            changes.items[scope, key][event.index] = event.value
            log.append(
                (history.VARIABLE_ITEM_SET, key, name, event.value, scope.key, event.source, writer_id, event.index)
            )
        else:
            if type(event.replaced) is FilledList:
                changes.items.pop((scope, key), None)
                changes.voided_items.append((scope.key, key))
            changes.variables[key] = (scope, name)
            kind = history.VARIABLE_CREATED if event.replaced is None else history.VARIABLE_UPDATED
            log.append((kind, key, name, event.value, scope.key, event.source, writer_id))
        if scope.null_reasons or event.value is None:
            _note_null_reasons(ctx, scope, event)
        if scope.watchers:
            watched = True
    if watched:
        conditions.react(ctx, events)


def _note_null_reasons(ctx: Context, scope: Element, event: VariableEvent) -> None:
    is_computed = event.source in (_MAPPING, Source.ENGINE) and event.index is None
    if event.value is None and is_computed and ctx.step_warnings:
        reasons = list(dict.fromkeys(ctx.step_warnings))[:_NULL_REASONS_KEPT]
        scope.null_reasons = {**(scope.null_reasons or {}), event.name: reasons}
        ctx.touch(scope)
    elif scope.null_reasons and scope.null_reasons.pop(event.name, None):
        scope.null_reasons = scope.null_reasons or None
        ctx.touch(scope)


def check_unchanged(scope: Element, expected: Mapping[str, Any]) -> None:
    """Refuses unless the scope sees these values. Null stands for no variable too."""
    for name, value in expected.items():
        if not same_json(scope.get(name, None), value):
            raise VariableChanged("INVALID_STATE", f"the variable {name!r} has been changed since it was read")
