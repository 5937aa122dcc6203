"""Takes a root's steps in order, until it waits, pauses at a look-up or has used its budget."""

from typing import Any

from flowlane.core import messages
from flowlane.core.context import Context, Failure, Paused
from flowlane.core.crashes import Crashes
from flowlane.core.incidents import raise_incident
from flowlane.core.lifecycle import STEPS
from flowlane.core.state import (
    ACTIVATE,
    ACTIVATED,
    COMPLETE,
    COMPLETING,
    FINISH,
    QUEUED,
    TERMINATE,
    Element,
    Root,
    Step,
)
from flowlane.core.suspension import hold
from flowlane.core.tokens import begin_activation
from flowlane.core.waits import close_wait


def advance(ctx: Context, root: Root, max_steps: int, crashes: Crashes | None) -> int:
    """Gives the number of steps taken. The root stays busy if it has more to do; a look-up raises `Paused`.

    `crashes` is given in a round that has met a bug, and then watches over each step.
    """
    ctx.running, ctx.cause = root, root.cause
    agenda, budget, step_warnings = root.agenda, root.budget, ctx.step_warnings
    assert budget is not None
    runaway = ctx.limits.steps_without_wait - root.steps_since_wait
    taken, reserve = 0, max(budget.steps - max_steps, 0)  # a costly step lowers the budget as it goes
    is_suspended = root.is_suspended
    try:
        if is_suspended and not root.is_under_repair:
            _come_to_rest(ctx, root, False)
            return 0
        while agenda and budget.steps - taken > reserve:
            step, target = agenda.popleft()
            if is_suspended and step is not ACTIVATE and step is not TERMINATE:
                hold(root, [(step, target)])
                continue
            taken += 1
            if step_warnings:
                step_warnings.clear()
            try:
                if taken > runaway and step is ACTIVATE and _is_about_to_begin(target):
                    raise _runaway(ctx)
                if crashes is None:
                    STEPS[step](ctx, target)
                else:
                    crashes.take_step(ctx, root, step, target)
            except Failure as failure:
                _park(ctx, step, target, failure)
            except Paused:
                agenda.appendleft((step, target))
                taken -= 1  # or a step that needs several look-ups could spend every turn on asking
                raise
        if not agenda or taken >= budget.steps:
            _come_to_rest(ctx, root, taken < budget.steps)
    finally:
        ctx.running = None
        budget.steps -= taken
        ctx.steps_spent += taken
        root.steps_since_wait = root.steps_since_wait + taken if agenda else 0
    return taken


def _come_to_rest(ctx: Context, root: Root, has_budget: bool) -> None:
    # These are never put off to a later round: a message published in between would overtake the buffered ones.
    if root.unchecked:
        messages.check_buffer(ctx, root)
    if root.releasing:
        messages.release_start_key(ctx, root.releasing)
        root.releasing = None
    if root.ended:
        root.agenda.clear()
        root.held = None
    elif root.is_suspended:
        if root.agenda:
            hold(root, root.agenda)
            root.agenda.clear()
    elif root.held and not root.agenda:
        root.agenda.extend(root.held.popleft())
    root.is_under_repair = False
    root.busy = has_budget and bool(root.agenda)


def _is_about_to_begin(element: Element) -> bool:
    return element.phase is QUEUED and not element.gone and (not element.parent or element.parent.phase is ACTIVATED)


def _runaway(ctx: Context) -> Failure:
    return Failure(
        "STEP_LIMIT_EXCEEDED",
        f"The instance has taken {ctx.limits.steps_without_wait:,} steps without waiting for anything, which is the "
        "limit `steps_without_wait`. It is probably in an endless loop. Mend the variables that decide the loop and "
        "resolve this incident, or cancel the instance.",
    )


def _park(ctx: Context, step: Step, target: Any, failure: Failure) -> None:
    """Stops the element at an incident. Resolving it repeats the phase from its beginning."""
    element: Element = target if isinstance(target, Element) else target.element
    if target.gone:
        return
    if target is not element:
        close_wait(ctx, target)
    if element.phase is QUEUED:
        begin_activation(ctx, element)
    if step is FINISH and element.phase is COMPLETING:
        step = COMPLETE
    element.stage = 0
    ctx.touch(element)
    message = " ".join([failure.message, *(f"Warning: {text}." for text in dict.fromkeys(ctx.step_warnings))])
    repeat = step if target is element else None
    raise_incident(ctx, element, failure.error_type, message, step=repeat, expression=failure.expression)
