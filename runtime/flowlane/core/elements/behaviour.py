"""The hooks by which a kind of element takes part in the lifecycle. Any but the last two may raise a `Failure`."""

from collections.abc import Callable
from typing import Final, Literal

from msgspec import Struct

from flowlane.core.context import Context
from flowlane.core.state import Element
from flowlane_bpmn.model import Flow

DONE: Final = True

# None: the element waits. DONE: it completes in its next step. Flows: it completes now, and takes only these.
Outcome = Literal[True] | tuple[Flow, ...] | None
Hook = Callable[[Context, Element], None]


class Behaviour(Struct, frozen=True):
    # After the inputs and start listeners. It evaluates and looks up all that it needs before it changes anything.
    enter: Callable[[Context, Element], Outcome]
    prepare: Hook | None = None  # before the inputs
    proceed: Hook | None = None  # what the step PROCEED does
    wind_up: Hook | None = None  # before the outputs
    before_leaving: Hook | None = None  # after the end listeners
    # Of a scope, as a child is about to complete. True means that the scope's completion condition holds.
    judge_child: Callable[[Context, Element, Element], bool] | None = None
    # Of a completed element and its scope. True means that it has decided what follows, in place of its flows.
    redirect: Callable[[Context, Element, Element], bool] | None = None
    # Of a scope, when a child has ended, with what `judge_child` said. By default an empty scope completes.
    after_child: Callable[[Context, Element, Element, bool], None] | None = None
