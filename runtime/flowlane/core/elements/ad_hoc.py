"""An ad-hoc sub-process runs the elements that an expression, a command or a job picks, each in an inner instance."""

from collections.abc import Iterable, Sequence
from typing import Any

from flowlane.core.context import Context, Failure
from flowlane.core.elements.behaviour import Behaviour
from flowlane.core.elements.multi_instance import pass_on_collection
from flowlane.core.expressions import EXTRACT_VALUE_ERROR, evaluate, evaluate_boolean, evaluate_texts
from flowlane.core.jobs import AD_HOC_SUB_PROCESS, cancel_job, create_job, plan_job
from flowlane.core.state import ACTIVATED, COMPLETED, FINISH, PROCEED, Element, Payload
from flowlane.core.tokens import interrupt, queue_child, terminate_children
from flowlane.core.variables import checked, merge_local
from flowlane.core.waits import open_waits
from flowlane_bpmn.model import AdHoc
from flowlane_mappings.scopes import Source

Activation = tuple[str, dict[str, Any]]


def describe_unknown(scope: Element, element_ids: Iterable[str]) -> str:
    """Says which of the ids cannot be activated, if any."""
    known = _definition(scope).activatable
    unknown = [element_id for element_id in element_ids if element_id not in known]
    return f"{unknown} cannot be activated in {scope.node.id!r}, which offers {list(known)}." if unknown else ""


def activate(
    ctx: Context, scope: Element, activations: Sequence[Activation], source: Source, *, cancel_remaining: bool = False
) -> None:
    assert scope.node.inner is not None
    if cancel_remaining:
        terminate_children(ctx, scope)
    for element_id, variables in activations:
        inner = queue_child(ctx, scope, scope.node.inner, Payload(variables, source))
        inner.via = _definition(scope).activatable[element_id]


def complete(ctx: Context, scope: Element, *, cancel_remaining: bool) -> None:
    if cancel_remaining:
        interrupt(ctx, scope)
    else:
        scope.draining = True
        ctx.touch(scope)
        ctx.schedule(FINISH, scope)


def _prepare(ctx: Context, scope: Element) -> None:
    definition = _definition(scope)
    document: dict[str, Any] = {"adHocSubProcessElements": definition.descriptions}
    if definition.output:
        document[definition.output.name] = []
    merge_local(ctx, scope, document, Source.ENGINE)


def _enter(ctx: Context, scope: Element) -> None:
    node, expression = scope.node, _definition(scope).active_elements
    plan = plan_job(ctx, scope, node.job) if node.job else None
    element_ids = evaluate_texts(ctx, expression, scope, "The elements to activate") if expression else []
    if fault := describe_unknown(scope, element_ids):
        raise Failure(EXTRACT_VALUE_ERROR, fault, expression.text if expression else None)
    open_waits(ctx, scope)
    if plan:
        create_job(ctx, scope, plan, node.headers, AD_HOC_SUB_PROCESS)
    activate(ctx, scope, [(element_id, {}) for element_id in element_ids], Source.ENGINE)


def _collect(ctx: Context, scope: Element, child: Element) -> bool:
    definition = _definition(scope)
    # A worker that drives it learns of an event from the output of its sub-process.
    if child.node is not scope.node.inner and (scope.node.job is None or scope.interrupted):
        return False
    # An incident in the condition repeats this, and must not append the output twice.
    if (output := definition.output) and child.index is None:
        collected = scope.get(output.name, None)
        if not isinstance(collected, list):
            raise Failure(EXTRACT_VALUE_ERROR, f"The output collection {output.name!r} is no longer a list.")
        document = checked(ctx, {output.name: [*collected, evaluate(ctx, output.element, child)]})
        merge_local(ctx, scope, document, Source.ENGINE, child)
        child.index = len(collected)
    condition = definition.completion_condition
    if condition is None or scope.draining:
        return False
    return evaluate_boolean(ctx, condition, child, "The completion condition", scope)


def _after_child(ctx: Context, scope: Element, child: Element, satisfied: bool) -> None:
    definition = _definition(scope)
    if satisfied:
        complete(ctx, scope, cancel_remaining=definition.cancel_remaining)
    elif scope.draining:
        ctx.schedule(FINISH, scope)
    elif scope.node.job:
        if child.phase is COMPLETED:
            ctx.schedule(PROCEED, scope)
    elif definition.completion_condition is None and child.node is scope.node.inner and not _has_inner(scope):
        complete(ctx, scope, cancel_remaining=False)


def _renew_job(ctx: Context, scope: Element) -> None:
    node = scope.node
    if scope.incident and not scope.incident.job:
        return  # from an earlier try, which only resolving repeats
    if scope.phase is ACTIVATED and node.job and not scope.draining and not scope.interrupted:
        if scope.job:
            cancel_job(ctx, scope.job)
        create_job(ctx, scope, plan_job(ctx, scope, node.job), node.headers, AD_HOC_SUB_PROCESS)


def _wind_up(ctx: Context, scope: Element) -> None:
    pass_on_collection(ctx, scope, _definition(scope).output)


def _enter_inner(ctx: Context, inner: Element) -> None:
    assert inner.parent is not None and inner.via is not None
    output = _definition(inner.parent).output
    if output and output.element_variable:
        merge_local(ctx, inner, {output.element_variable: None}, Source.ENGINE)
    if inner.payload:
        merge_local(ctx, inner, *inner.payload)
    queue_child(ctx, inner, inner.via)
    inner.via = inner.payload = None


def _has_inner(scope: Element) -> bool:
    return any(child.node is scope.node.inner for child in (scope.children or {}).values())


def _definition(scope: Element) -> AdHoc:
    assert scope.node.ad_hoc is not None
    return scope.node.ad_hoc


SUB_PROCESS = Behaviour(
    _enter, prepare=_prepare, proceed=_renew_job, wind_up=_wind_up, judge_child=_collect, after_child=_after_child
)
INNER_INSTANCE = Behaviour(_enter_inner)
