"""The body of a multi-instance activity, whose children are the iterations."""

from typing import Any

from flowlane.core.changes import INPUT_COLLECTION
from flowlane.core.context import Context, Failure
from flowlane.core.elements.behaviour import DONE, Behaviour, Outcome
from flowlane.core.expressions import EXTRACT_VALUE_ERROR, evaluate, evaluate_boolean, wrong_result
from flowlane.core.state import ACTIVATED, COMPLETED, FINISH, PROCEED, Element, Loop
from flowlane.core.tokens import interrupt, queue_child
from flowlane.core.variables import checked, merge_local, merge_upwards, set_item
from flowlane.core.waits import open_waits
from flowlane_bpmn import model
from flowlane_mappings.mappings import Overlay
from flowlane_mappings.scopes import Source

# Parallel iterations are queued this many at a time, which keeps the agenda short.
_BATCH = 500


def _enter(ctx: Context, body: Element) -> Outcome:
    definition = body.node.loop
    assert definition is not None
    collection = definition.input_collection
    items = evaluate(ctx, collection, body)
    if not isinstance(items, list):
        raise wrong_result("The input collection", collection, "a list", items)
    if len(items) > ctx.limits.iterations:
        raise Failure(
            EXTRACT_VALUE_ERROR,
            f"The input collection has {len(items):,} items, over the limit `iterations` of {ctx.limits.iterations:,}.",
            collection.text,
        )
    checked(ctx, {"items": items})
    open_waits(ctx, body)

    body.loop = Loop(items)
    ctx.changes.items[body, INPUT_COLLECTION][0] = items
    if definition.output:
        merge_local(ctx, body, {definition.output.name: [None] * len(items)}, Source.ENGINE)
    if not items:
        return DONE
    _queue_iterations(ctx, body)
    return None


def _queue_iterations(ctx: Context, body: Element) -> None:
    definition, loop = _parts(body)
    assert body.node.inner is not None
    end = min(len(loop.items), loop.started + (1 if definition.sequential else _BATCH))
    for index in range(loop.started, end):
        queue_child(ctx, body, body.node.inner).index = index
    loop.started = end
    ctx.touch(body)
    if not definition.sequential and end < len(loop.items):
        ctx.schedule(PROCEED, body)


def _queue_next_batch(ctx: Context, body: Element) -> None:
    if body.phase is ACTIVATED and not body.interrupted:
        _queue_iterations(ctx, body)


def set_loop_variables(ctx: Context, body: Element, iteration: Element) -> None:
    definition, loop = _parts(body)
    assert iteration.index is not None
    document: dict[str, Any] = {}
    if definition.input_element:
        document[definition.input_element] = loop.items[iteration.index]
    document["loopCounter"] = iteration.index + 1
    if definition.output and definition.output.element_variable:
        # A local of that name catches the iteration's result before it can travel outwards.
        document.setdefault(definition.output.element_variable, None)
    merge_local(ctx, iteration, document, Source.ENGINE)


def _collect(ctx: Context, body: Element, iteration: Element) -> bool:
    definition, loop = _parts(body)
    assert iteration.index is not None
    if output := definition.output:
        item = evaluate(ctx, output.element, iteration)
        checked(ctx, {output.name: [item]})
        try:
            set_item(ctx, body, output.name, iteration.index, item, iteration)
        except IndexError:
            message = (
                f"The output collection {output.name!r} is no longer a list of {len(loop.items):,} items: something "
                "has overwritten it. Set it again in the scope of the multi-instance body."
            )
            raise Failure(EXTRACT_VALUE_ERROR, message) from None
    if definition.completion_condition is None:
        return False
    counts = {
        "numberOfInstances": loop.started,
        "numberOfCompletedInstances": loop.completed + 1,
        "numberOfActiveInstances": len(body.children or ()) - 1,
        "numberOfTerminatedInstances": loop.terminated,
    }
    variables = Overlay(counts, iteration)
    return evaluate_boolean(ctx, definition.completion_condition, iteration, "The completion condition", variables)


def _after_iteration(ctx: Context, body: Element, iteration: Element, satisfied: bool) -> None:
    definition, loop = _parts(body)
    if iteration.phase is COMPLETED:
        loop.completed += 1
    else:
        loop.terminated += 1
    ctx.touch(body)
    if satisfied:
        interrupt(ctx, body)
    elif loop.started < len(loop.items):
        if definition.sequential:
            _queue_iterations(ctx, body)
    elif not body.children:
        ctx.schedule(FINISH, body)


def pass_on_collection(ctx: Context, scope: Element, output: model.OutputCollection | None) -> None:
    if output and scope.parent:
        merge_upwards(ctx, scope.parent, {output.name: scope.get(output.name, None)}, Source.ENGINE, scope)


def _wind_up(ctx: Context, body: Element) -> None:
    pass_on_collection(ctx, body, _parts(body)[0].output)


def _parts(body: Element) -> tuple[model.Loop, Loop]:
    assert body.node.loop is not None and body.loop is not None
    return body.node.loop, body.loop


BODY = Behaviour(
    _enter, proceed=_queue_next_batch, wind_up=_wind_up, judge_child=_collect, after_child=_after_iteration
)
