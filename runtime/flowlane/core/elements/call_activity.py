"""A call activity runs another process, in the same root, and waits for it."""

from msgspec.json import encode

from flowlane.core import history
from flowlane.core.catalog import Kind
from flowlane.core.context import Context, Failure
from flowlane.core.elements.behaviour import Behaviour
from flowlane.core.expressions import evaluate_text
from flowlane.core.instances import bound_definition, create_instance
from flowlane.core.state import ACTIVATED, COMPLETED, TERMINATE, TERMINATING, Element, Payload
from flowlane.core.tokens import end_wait, terminate
from flowlane.core.variables import merge_local
from flowlane.core.waits import open_waits
from flowlane.vocabulary import ErrorType
from flowlane_mappings.scopes import Source

_CALLED_ELEMENT_ERROR: ErrorType = "CALLED_ELEMENT_ERROR"


def _call(ctx: Context, caller: Element) -> None:
    node, called = caller.node, caller.node.called_process
    assert called is not None
    process_id = evaluate_text(ctx, called.process_id, caller, "The id of the called process")
    definition = bound_definition(ctx, caller, Kind.PROCESS, process_id, called.binding, _CALLED_ELEMENT_ERROR)
    model = ctx.model(definition)
    if model.process.root.start_event is None:
        message = f"The process {process_id!r} cannot be called, as it has no none start event. Add one and deploy it."
        raise Failure(_CALLED_ELEMENT_ERROR, message)
    if caller.instance.depth >= ctx.limits.call_depth:
        message = f"Calls are nested {ctx.limits.call_depth:,} deep, which is the limit `call_depth`."
        raise Failure(_CALLED_ELEMENT_ERROR, message)
    open_waits(ctx, caller)

    process = caller.called = create_instance(ctx, definition, model, caller)
    ctx.history[caller.instance].append((history.INSTANCE_CALLED, process.key, node.id, process_id))
    if called.propagate_parent_variables or node.inputs:
        document = caller.visible_document() if called.propagate_parent_variables else caller.local_document()
        ctx.charge(len(encode(document)))
        merge_local(ctx, process, document, Source.ENGINE)


def return_to_caller(ctx: Context, caller: Element, process: Element) -> None:
    node = caller.node
    assert node.called_process is not None
    if caller.phase is TERMINATING:
        ctx.schedule(TERMINATE, caller)
    elif caller.phase is ACTIVATED and process.phase is COMPLETED:
        passes_back = node.called_process.propagate_child_variables or node.outputs
        end_wait(ctx, caller, Payload(process.local_document(), Source.ENGINE) if passes_back else None)
    else:
        terminate(ctx, caller)


CALL_ACTIVITY = Behaviour(_call)
