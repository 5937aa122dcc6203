"""The extensions that make an element do something: jobs, listeners, mappings, scripts, calls and loops."""

import re
from collections.abc import Iterable
from typing import Literal

from flowlane_bpmn.faults import quote
from flowlane_bpmn.model import Binding, CalledDecision, CalledProcess, JobDefinition, Loop, OutputCollection, Script
from flowlane_bpmn.reader.source import Tag
from flowlane_mappings.feel import Expression, constant
from flowlane_mappings.mappings import VariableMapping, parse_target

_DEFAULT_RETRIES = 3
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}(?=(?:\.0*)?$)")
_SPECIAL_LISTENERS = {"beforeAll": "a multi-instance activity", "cancel": "a process"}
_IMPLEMENTATIONS = {
    "script": '<zeebe:script expression="=..." resultVariable="..."/>',
    "calledDecision": '<zeebe:calledDecision decisionId="..." resultVariable="..."/>',
}


def static_integer(text: str) -> int | None:
    match = _INTEGER.match(text)
    return int(match[0]) if match else None


def read_job(tag: Tag) -> JobDefinition:
    """Reads a task definition or a listener."""
    retries = tag.get("retries") or str(_DEFAULT_RETRIES)
    count = static_integer(retries)
    return JobDefinition(
        tag.require_expression("type"),
        tag.compile(retries, "retries") if count is None else constant(count),
        _headers(header for holder in tag.items("taskHeaders") for header in holder.items("header")),
    )


def read_job_priority(tag: Tag) -> Expression | None:
    definition = tag.extensions.get("jobPriorityDefinition")
    if definition is None or (text := definition.get("priority")) is None:
        return None
    number = static_integer(text)
    return definition.compile(text, "job priority") if number is None else constant(number)


def read_implementation(tag: Tag, alternative: str | None = None) -> JobDefinition | None:
    """Gives the job of an element that needs either a job or the alternative extension."""
    definition = tag.extensions.get("taskDefinition")
    if definition is not None and alternative in tag.extensions:
        tag.refuse(f"has both <zeebe:taskDefinition> and <zeebe:{alternative}>. Keep one.")
    if definition is not None and definition.get("type"):
        return read_job(definition)
    if alternative in tag.extensions:
        return None
    other = f", or else {_IMPLEMENTATIONS[alternative]}" if alternative in _IMPLEMENTATIONS else ""
    tag.refuse(
        'has no job type, so no worker can take it. Add <zeebe:taskDefinition type="..."/> to its extension '
        f"elements{other}."
    )
    return JobDefinition(tag.source.findings.stand_in(), constant(_DEFAULT_RETRIES))


def read_headers(tag: Tag) -> dict[str, str]:
    return _headers(tag.extension_items("taskHeaders", "header"))


def _headers(items: Iterable[Tag]) -> dict[str, str]:
    """A value keeps its padding: it is data for the worker."""
    pairs = ((item.get("key"), item.element.get("value")) for item in items)
    return {key: value for key, value in pairs if key and value}


def read_properties(tag: Tag) -> dict[str, str]:
    items = tag.extension_items("properties", "property")
    return {name: item.element.get("value", "") for item in items if (name := item.get("name"))}


def read_inbound(tag: Tag) -> dict[str, str] | None:
    """As Camunda's connectors read the properties: of two with one name and a value, the first counts."""
    items = reversed(tag.extension_items("properties", "property"))
    settings = {name: value for item in items if (name := item.get("name")) and (value := item.get("value"))}
    return settings if "inbound.type" in settings else None


def read_listeners(tag: Tag, allowed: tuple[str, ...]) -> dict[str, tuple[JobDefinition, ...]]:
    listeners: dict[str, dict[str, JobDefinition]] = {event: {} for event in ("start", "end", *_SPECIAL_LISTENERS)}
    for item in tag.extension_items("executionListeners", "executionListener"):
        event_type, job_type, job = item.require("eventType"), item.get("type") or "", read_job(item)
        if event_type not in listeners:
            if event_type:
                item.refuse(f'has a listener for the unknown event {quote(event_type)}. Use "start" or "end".')
        elif event_type in _SPECIAL_LISTENERS and event_type not in allowed:
            place = _SPECIAL_LISTENERS[event_type]
            item.refuse(f'has a listener for {event_type!r}, which only {place} can have. Use "start" or "end".')
        elif event_type not in allowed:
            advice = f'Use eventType="{allowed[0]}", or move it' if allowed else "Move it"
            item.refuse(f"cannot have an execution listener for {event_type!r}. {advice} to a neighbouring element.")
        elif listeners[event_type].setdefault(job_type, job) is not job and job_type:
            item.refuse(f"has two {event_type} listeners of the type {quote(job_type)}. Keep one.")
    return {event_type: tuple(jobs.values()) for event_type, jobs in listeners.items()}


def read_mappings(tag: Tag, direction: Literal["input", "output"]) -> tuple[VariableMapping, ...]:
    mappings = []
    for item in tag.extension_items("ioMapping", direction):
        source = _read_input_source(item) if direction == "input" else item.require_expression("source", feel_only=True)
        if target := item.require("target"):
            try:
                mappings.append(VariableMapping(source, parse_target(target)))
            except ValueError as error:
                item.refuse(f"has an {direction} mapping with a bad target: {error}")
                mappings.append(VariableMapping(source, tuple(target.split("."))))
    return tuple(mappings)


def _read_input_source(item: Tag) -> Expression:
    """Static text keeps its padding: it is the variable's value."""
    if (text := item.get("source")) and text.startswith("="):
        return item.compile(text, "source")
    return constant(item.element.get("source") or None)


def read_script(tag: Tag) -> Script | None:
    if (script := tag.extensions.get("script")) is None:
        return None
    return Script(script.require_expression("expression", feel_only=True), script.require("resultVariable"))


def read_called_decision(tag: Tag) -> CalledDecision | None:
    if (call := tag.extensions.get("calledDecision")) is None:
        return None
    return CalledDecision(call.require_expression("decisionId"), call.require("resultVariable"), read_binding(call))


def read_called_process(tag: Tag) -> CalledProcess:
    if (call := tag.extensions.get("calledElement")) is None:
        tag.refuse(
            "does not say which process to call. "
            f'Add <zeebe:calledElement processId="{tag.get("calledElement") or "..."}"/> to its extension elements.'
        )
        return CalledProcess(tag.source.findings.stand_in(), Binding(), True, True)
    return CalledProcess(
        call.require_expression("processId"),
        read_binding(call),
        propagate_parent_variables=call.flag("propagateAllParentVariables", default=True),
        propagate_child_variables=call.flag("propagateAllChildVariables", default=True),
    )


def read_binding(tag: Tag) -> Binding:
    match tag.get("bindingType"):
        case "deployment":
            return Binding("deployment")
        case "versionTag":
            return Binding("versionTag", tag.require_expression("versionTag"))
        case str(unknown) if unknown != "latest":
            tag.refuse(f"has the unknown bindingType {quote(unknown)}. Use latest, deployment or versionTag.")
    return Binding()


def read_loop(tag: Tag) -> Loop | None:
    if (multi_instance := tag.child("multiInstanceLoopCharacteristics")) is None:
        return None
    sequential = multi_instance.flag("isSequential", default=False)
    condition = read_completion_condition(multi_instance, feel_only=False)
    if (loop := multi_instance.extensions.get("loopCharacteristics")) is None:
        multi_instance.refuse(
            'is multi-instance but has no list to go through. Add <zeebe:loopCharacteristics inputCollection="=..."/> '
            "to the extension elements of its <multiInstanceLoopCharacteristics>."
        )
        return Loop(sequential, tag.source.findings.stand_in(), None, None, condition)
    collection = loop.require_expression("inputCollection", feel_only=True)
    return Loop(sequential, collection, loop.get("inputElement"), read_output_collection(loop), condition)


def read_completion_condition(tag: Tag, *, feel_only: bool) -> Expression | None:
    if (condition := tag.child("completionCondition")) and (text := condition.text):
        return condition.compile(text, "completion condition", feel_only=feel_only)
    return None


def read_output_collection(tag: Tag) -> OutputCollection | None:
    name, element = tag.get("outputCollection"), tag.expression("outputElement", feel_only=True)
    if name is not None and element is not None:
        return OutputCollection(name, element, element.path[0] if element.path else None)
    if name is not None or element is not None:
        tag.refuse("has only one of outputCollection and outputElement. Give both, or neither.")
    return None
