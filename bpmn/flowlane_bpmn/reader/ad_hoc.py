"""Ad-hoc sub-processes: their settings, and the description of their elements that a worker chooses from."""

from collections.abc import Callable, Iterable, Iterator

from flowlane_bpmn.faults import quote
from flowlane_bpmn.findings import describe
from flowlane_bpmn.model import AdHoc, ElementType, Node
from flowlane_bpmn.reader.source import Tag
from flowlane_bpmn.reader.work import read_completion_condition, read_output_collection
from flowlane_bpmn.walk import activity_of
from flowlane_mappings.feel import call_arguments
from flowlane_mappings.mappings import VariableMapping

_FROM_AI_DETAILS: dict[str, tuple[type, str]] = {
    "description": (str, "a string"),
    "type": (str, "a string"),
    "schema": (dict, "a context"),
    "options": (dict, "a context"),
}


def read_ad_hoc(tag: Tag, inner_instance: Node) -> AdHoc:
    """Needs the flows to have been linked, since an element that follows another cannot be activated."""
    settings = tag.extensions.get("adHoc")
    activatable = {
        node.id: node
        for node in inner_instance.children
        if not node.incoming and node.type is not ElementType.BOUNDARY_EVENT
    }
    ad_hoc = AdHoc(
        activatable=activatable,
        descriptions=[_description(node, node.inputs, tag.refuse) for node in map(activity_of, activatable.values())],
        active_elements=settings.expression("activeElementsCollection", feel_only=True) if settings else None,
        completion_condition=read_completion_condition(tag, feel_only=True),
        cancel_remaining=tag.flag("cancelRemainingInstances", default=True),
        output=read_output_collection(settings) if settings else None,
    )
    if "taskDefinition" in tag.extensions:
        for setting, present in (
            ("activeElementsCollection", ad_hoc.active_elements is not None),
            ("completionCondition", ad_hoc.completion_condition is not None),
            ('cancelRemainingInstances="false"', not ad_hoc.cancel_remaining),
        ):
            if present:
                tag.refuse(f"has both a job, whose worker decides what runs, and {setting}. Keep one.")
    return ad_hoc


def describe_elements(sub_process: Node) -> list[dict[str, object]]:
    """As `adHocSubProcessElements`, and with the calls of `fromAi` in output mappings too. Raises a ValueError."""

    def refuse(fault: str) -> None:
        raise ValueError(f"{describe(sub_process)} {fault}")

    assert sub_process.ad_hoc is not None
    activities = map(activity_of, sub_process.ad_hoc.activatable.values())
    return [_description(node, (*node.inputs, *node.outputs), refuse) for node in activities]


def _description(node: Node, mappings: Iterable[VariableMapping], refuse: Callable[[str], None]) -> dict[str, object]:
    fields: dict[str, object] = {
        "elementId": node.id,
        "elementName": node.name,
        "documentation": node.documentation,
        "properties": dict(node.properties),
        "parameters": list(_parameters(node, mappings, refuse)),
    }
    return {name: value for name, value in fields.items() if value}


def _parameters(
    node: Node, mappings: Iterable[VariableMapping], refuse: Callable[[str], None]
) -> Iterator[dict[str, object]]:
    """Each `fromAi` declares a value that the worker is to supply."""
    for mapping in mappings:
        for arguments in call_arguments(mapping.source, "fromAi"):
            value = arguments.get("value")
            if value is None or value.path is None:
                refuse(
                    f"holds {describe(node)}, whose call of fromAi does not begin with a variable. "
                    'Write it like fromAi(toolCall.city, "The city to look up").'
                )
                continue
            parameter: dict[str, object] = {"name": ".".join(value.path)}
            for name, (expected, wording) in _FROM_AI_DETAILS.items():
                if (argument := arguments.get(name)) is None or (argument.is_static and argument.value is None):
                    continue
                if isinstance(argument.value, expected):
                    parameter[name] = argument.value
                else:
                    refuse(
                        f"holds {describe(node)}, whose call of fromAi has the {name} {quote(argument.text)}. "
                        f"Make it {wording} that reads no variable."
                    )
            yield parameter
