"""Creates process instances, and finds the definitions that a model refers to."""

from collections import deque

from flowlane.core.catalog import Definition, Kind, ProcessModel
from flowlane.core.context import Context, Failure
from flowlane.core.expressions import evaluate_text
from flowlane.core.state import ACTIVATE, Element, Payload, ProcessInstance, Root
from flowlane.core.tokens import begin_activation
from flowlane.vocabulary import ErrorType
from flowlane_bpmn.model import Binding


def create_instance(
    ctx: Context, definition: Definition, model: ProcessModel, caller: Element | None = None
) -> Element:
    """Gives the outermost element, whose activation is queued. It begins at the none start event."""
    key = ctx.next_key()
    if caller is None:
        root = ctx.roots[key] = Root(key, deque())
        instance = ProcessInstance(key, root, definition, model, ctx.now)
        if ctx.tracer:
            instance.trace = ctx.tracer.begin_trace(instance)
    else:
        above = caller.instance
        instance = ProcessInstance(
            key, above.root, definition, model, ctx.now, above.business_id, above.tags, caller, above.depth + 1
        )
        instance.suspended_at, instance.trace = above.suspended_at, above.trace
    ctx.changes.instances[key] = instance
    element = ctx.dirty[key] = Element(key, None, {}, model.process.root, instance)
    begin_activation(ctx, element)
    ctx.schedule(ACTIVATE, element)
    return element


def start_at_event(ctx: Context, definition: Definition, event_id: str, payload: Payload | None) -> Element:
    """The model must be at hand: ask for it with `ctx.model` before changing anything."""
    model = ctx.model(definition)
    element = create_instance(ctx, definition, model)
    element.via, element.payload = model.process.nodes[event_id], payload
    return element


def bound_definition(
    ctx: Context, element: Element, kind: Kind, id: str, binding: Binding, error_type: ErrorType
) -> Definition:
    """The version of a process, decision or form that the element's binding selects."""
    if binding.type == "latest":
        found, wanted = ctx.catalog.latest(kind, id), ""
    elif binding.type == "deployment":
        deployment_key = element.instance.definition.deployment_key
        found = next((each for each in ctx.catalog.versions(kind, id) if each.deployment_key == deployment_key), None)
        wanted = "was deployed together with this process"
    else:
        assert binding.version_tag is not None
        tag = evaluate_text(ctx, binding.version_tag, element, "The version tag")
        found = next((each for each in ctx.catalog.versions(kind, id) if each.version_tag == tag), None)
        wanted = f"has the version tag {tag!r}"
    if found is not None:
        return found
    if ctx.catalog.latest(kind, id) is None:
        message = ctx.catalog.describe_missing(kind, id)
        raise Failure(error_type, message[0].upper() + message[1:])
    raise Failure(error_type, f"No version of the {kind.lower()} {id!r} {wanted}.")
