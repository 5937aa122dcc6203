"""Event definitions, and the messages, signals, errors and escalations that they refer to."""

from collections.abc import Callable
from enum import Enum

from flowlane_bpmn.faults import quote
from flowlane_bpmn.model import (
    CompensationEvent,
    ConditionalEvent,
    ErrorEvent,
    EscalationEvent,
    EventDefinition,
    LinkEvent,
    MessageEvent,
    SignalEvent,
    TerminateEvent,
    TimerEvent,
    TimerKind,
)
from flowlane_bpmn.reader.source import Tag
from flowlane_bpmn.schedules import parse_schedule
from flowlane_mappings.feel import Expression


class Place(Enum):
    """Where an event stands, and the definitions that it may have there."""

    PROCESS_START = "none message timer signal conditional"
    SUB_PROCESS_START = "none"
    EVENT_SUB_PROCESS_START = "message timer error signal escalation conditional"
    CATCH = "message timer signal link conditional"
    BOUNDARY = "message timer error signal escalation compensate conditional"
    THROW = "none message signal escalation link compensate"
    END = "none message error signal escalation terminate compensate"

    @property
    def throws(self) -> bool:
        return self in (Place.THROW, Place.END)


_PLACES_IN_WORDS = {
    Place.PROCESS_START: "The start event of a process",
    Place.SUB_PROCESS_START: "The start event of an embedded sub-process",
    Place.EVENT_SUB_PROCESS_START: "The start event of an event sub-process",
    Place.CATCH: "An intermediate catch event",
    Place.BOUNDARY: "A boundary event",
    Place.THROW: "An intermediate throw event",
    Place.END: "An end event",
}
_TIMER_KINDS: dict[str, TimerKind] = {"timeDate": "date", "timeDuration": "duration", "timeCycle": "cycle"}
_SUFFIX = "EventDefinition"


def read_event(tag: Tag, place: Place) -> tuple[EventDefinition | None, bool]:
    """Gives the definition, and whether the event may have it."""
    definitions = [child for child in tag.all_children if child.kind.endswith(_SUFFIX)]
    if len(definitions) > 1:
        definitions[1].refuse("has several event definitions, which is not supported. Draw one event for each.")
    kind = definitions[0].kind.removesuffix(_SUFFIX) if definitions else "none"
    if kind not in (allowed := place.value.split()):
        found = f"has a <{definitions[0].kind}>, which is not supported there" if definitions else "has no definition"
        choices = f"must be one of: {', '.join(allowed)}" if len(allowed) > 1 else "must have no event definition"
        tag.refuse(f"{found}. {_PLACES_IN_WORDS[place]} {choices}.", fatal=True)
        return None, False
    return _READERS[kind](definitions[0], place) if definitions else None, True


def read_message(tag: Tag, place: Place) -> MessageEvent:
    """Reads a message event definition or a receive task."""
    message = _referent(tag, "message", required=not place.throws)
    if place.throws:
        return MessageEvent(message.expression("name") if message else None, None)
    stand_in = tag.source.findings.stand_in
    name = _named(tag, message, "name")
    if place is Place.PROCESS_START:
        return MessageEvent(name, None)
    if message is None:
        return MessageEvent(name, stand_in())
    subscription = message.extensions.get("subscription")
    if subscription is None or (key := subscription.get("correlationKey")) is None:
        tag.refuse(
            f"waits for {_mention(message)}, which has no correlation key, so no message could find the instance. "
            'Add <zeebe:subscription correlationKey="=..."/> to the extension elements of that message.'
        )
        return MessageEvent(name, stand_in())
    sees_inputs = place is Place.BOUNDARY and tag.source.platform_version >= (8, 10)
    return MessageEvent(name, _compile_from(tag, message, key, "correlation key", feel_only=True), sees_inputs)


def _read_timer(tag: Tag, place: Place) -> TimerEvent:
    # A modeler leaves an empty element behind when the kind of timer is changed.
    values = [child for child in tag.all_children if child.kind in _TIMER_KINDS and child.text]
    if len(values) != 1:
        tag.refuse("needs exactly one of <timeDate>, <timeDuration> and <timeCycle> in its timer, with a value.")
    if not values:
        return TimerEvent("duration", tag.source.findings.stand_in())
    value, kind, text = values[0], _TIMER_KINDS[values[0].kind], values[0].text or ""
    if tag.source.validate and not text.startswith("="):
        try:
            parse_schedule(kind, text, require_offset=True)
        except ValueError as error:
            value.refuse(f"has an invalid <{value.kind}>: {error}")
            return TimerEvent(kind, tag.source.findings.stand_in())
    return TimerEvent(kind, value.compile(text, value.kind))


def _read_signal(tag: Tag, place: Place) -> SignalEvent:
    return SignalEvent(_named(tag, _referent(tag, "signal", required=True), "name"))


def _read_code(tag: Tag, place: Place, kind: str) -> Expression | None:
    referent = _referent(tag, kind, required=place.throws)
    if place.throws:
        return _named(tag, referent, f"{kind}Code")
    if referent is None:
        return tag.source.findings.stand_in() if tag.get(f"{kind}Ref") else None
    if (code := referent.get(f"{kind}Code")) and code.startswith("="):
        tag.refuse(
            f"catches {_mention(referent)}, whose code {quote(code)} is an expression. "
            "Only a throw event may compute its code: give this one a fixed code, or none to catch all."
        )
        return tag.source.findings.stand_in()
    return referent.expression(f"{kind}Code")


def _read_conditional(tag: Tag, place: Place) -> ConditionalEvent:
    if (child := tag.child("condition")) and (text := child.text):
        condition = child.compile(text, "condition", feel_only=True)
    else:
        tag.refuse("has no condition. Add <condition>=...</condition> to its event definition.")
        condition = tag.source.findings.stand_in()
    kinds: set[str] = set()
    if event_filter := tag.extensions.get("conditionalFilter"):
        kinds = {kind.strip() for kind in (event_filter.get("variableEvents") or "").split(",")} - {""}
        for unknown in sorted(kinds - {"create", "update"}):
            event_filter.refuse(f"filters on the variable event {quote(unknown)}. Use create, update or both.")
    return ConditionalEvent(condition, not kinds or "create" in kinds, not kinds or "update" in kinds)


def _read_compensation(tag: Tag, place: Place) -> CompensationEvent:
    if not tag.flag("waitForCompletion", default=True):
        tag.refuse('has waitForCompletion="false", which is not supported. Remove the attribute.')
    return CompensationEvent(tag.reference("activityRef") if place.throws else None)


_READERS: dict[str, Callable[[Tag, Place], EventDefinition]] = {
    "message": read_message,
    "timer": _read_timer,
    "signal": _read_signal,
    "error": lambda tag, place: ErrorEvent(_read_code(tag, place, "error")),
    "escalation": lambda tag, place: EscalationEvent(_read_code(tag, place, "escalation")),
    "conditional": _read_conditional,
    "link": lambda tag, place: LinkEvent(tag.require("name")),
    "compensate": _read_compensation,
    "terminate": lambda tag, place: TerminateEvent(),
}


def _referent(tag: Tag, kind: str, *, required: bool) -> Tag | None:
    if (referent_id := tag.reference(f"{kind}Ref")) is None:
        if required:
            tag.refuse(f'names no {kind}. Define the <{kind}> beside the process, and add {kind}Ref="<its id>".')
        return None
    referent = tag.source.by_id.get(referent_id)
    if referent is None or referent.kind != kind:
        tag.refuse(f"refers to the {kind} {quote(referent_id)}, but no <{kind}> has that id. Correct the {kind}Ref.")
        return None
    return referent


def _named(tag: Tag, referent: Tag | None, attribute: str) -> Expression:
    if referent is not None:
        if text := referent.get(attribute):
            return _compile_from(tag, referent, text, attribute)
        tag.refuse(f'refers to {_mention(referent)}, which has no {attribute}. Add {attribute}="..." to it.')
    return tag.source.findings.stand_in()


def _compile_from(tag: Tag, referent: Tag, text: str, role: str, *, feel_only: bool = False) -> Expression:
    """The event takes the blame, since a modeler shows a message or signal only as a property of its events."""
    return tag.compile(text, f"{role} (in {_mention(referent)})", feel_only=feel_only)


def _mention(referent: Tag) -> str:
    return f"the {referent.kind} {quote(referent.get('id') or '')} on line {referent.line}"
