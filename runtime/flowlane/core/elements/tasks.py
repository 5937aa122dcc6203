"""Tasks that do nothing, wait for a job or a message, or compute a value."""

from flowlane.core import history
from flowlane.core.catalog import Kind
from flowlane.core.changes import DecisionRecord
from flowlane.core.context import Context, Failure
from flowlane.core.elements.behaviour import DONE, Behaviour, Outcome
from flowlane.core.expressions import evaluate, evaluate_text, record_warnings
from flowlane.core.instances import bound_definition
from flowlane.core.jobs import create_job, plan_job
from flowlane.core.state import Element, Payload
from flowlane.core.variables import checked
from flowlane.core.waits import open_waits
from flowlane_mappings.scopes import Source


def pass_through(ctx: Context, element: Element) -> Outcome:
    return DONE


def wait_for_job(ctx: Context, element: Element) -> Outcome:
    node = element.node
    if node.job is None:
        return DONE  # `zeebe:publishMessage`, which Camunda accepts and does not execute
    plan = plan_job(ctx, element, node.job)
    if node.awaited:
        open_waits(ctx, element)
    create_job(ctx, element, plan, node.headers)
    return None


def _run_script(ctx: Context, element: Element) -> Outcome:
    script = element.node.script
    if script is None:
        return wait_for_job(ctx, element)
    result = {script.result_variable: evaluate(ctx, script.expression, element)}
    element.payload = Payload(checked(ctx, result), Source.ENGINE)
    return DONE


def _decide(ctx: Context, element: Element) -> Outcome:
    called = element.node.called_decision
    if called is None:
        return wait_for_job(ctx, element)
    decision_id = evaluate_text(ctx, called.decision_id, element, "The decision id")
    definition = bound_definition(ctx, element, Kind.DECISION, decision_id, called.binding, "CALLED_DECISION_ERROR")
    evaluation = ctx.compiled(definition).evaluate(decision_id, element, ctx.now, ctx.warnings)
    record_warnings(ctx, element, f"decision {decision_id}")
    result = checked(ctx, {called.result_variable: evaluation.output}, "DECISION_EVALUATION_ERROR")
    key = ctx.next_key()
    ctx.changes.decisions.append(DecisionRecord(key, definition, element, evaluation))
    outline = (element.node.id, decision_id, definition.version, evaluation.failure, evaluation.decisions)
    ctx.history[element.instance].append((history.DECISION_EVALUATED, key, *outline))
    if evaluation.failure is not None:
        raise Failure("DECISION_EVALUATION_ERROR", evaluation.failure)
    element.payload = Payload(result, Source.ENGINE)
    return DONE


PLAIN = Behaviour(pass_through)
WITH_JOB = Behaviour(wait_for_job)
WAITING = Behaviour(open_waits)
SCRIPT = Behaviour(_run_script)
BUSINESS_RULE = Behaviour(_decide)
