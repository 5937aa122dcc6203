"""Pieces of models that the tests of the reader and of lint share."""

from flowlane_bpmn import read_processes
from tests.models import bpmn, process

ROOTS = (
    '<message id="paid" name="paid"><zeebe:subscription correlationKey="=orderId"/></message>'
    '<message id="sent" name="sent"><zeebe:subscription correlationKey="=orderId"/></message>'
    '<signal id="alarm" name="alarm"/>'
    '<error id="broke" errorCode="BROKE"/><error id="lost" errorCode="LOST"/>'
    '<escalation id="late" escalationCode="LATE"/>'
)
MESSAGE = '<messageEventDefinition messageRef="paid"/>'
OTHER_MESSAGE = '<messageEventDefinition messageRef="sent"/>'
SIGNAL = '<signalEventDefinition signalRef="alarm"/>'
ERROR = '<errorEventDefinition errorRef="broke"/>'
OTHER_ERROR = '<errorEventDefinition errorRef="lost"/>'
ANY_ERROR = "<errorEventDefinition/>"
ESCALATION = '<escalationEventDefinition escalationRef="late"/>'
COMPENSATE = "<compensateEventDefinition/>"
TERMINATE = "<terminateEventDefinition/>"
JOB = '<zeebe:taskDefinition type="work"/>'
WORK = '<job id="work" type="work"/>'


def model(*lines, roots="", process_id="p"):
    """A process with the start event `start`. Its own lines begin at line 3."""
    return bpmn(ROOTS + roots + process("\n".join(['<startEvent id="start"/>', *lines]), process_id))


def read(*lines, roots=""):
    [only] = read_processes("order.bpmn", model(*lines, roots=roots))
    return only


def element(kind, element_id, *inside, **attributes):
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return "\n".join([f'<{kind} id="{element_id}"{written}>', *inside, f"</{kind}>"])


def job(element_id, *inside, **attributes):
    return element("job", element_id, *inside, **{"type": element_id, **attributes})


def catch(element_id, *inside):
    return element("intermediateCatchEvent", element_id, *inside)


def throw(element_id, *inside):
    return element("intermediateThrowEvent", element_id, *inside)


def end(element_id, *inside):
    return element("endEvent", element_id, *inside)


def boundary(element_id, activity, *inside, **attributes):
    return element("boundaryEvent", element_id, *inside, attachedToRef=activity, **attributes)


def sub_process(element_id, *inside, **attributes):
    return element("subProcess", element_id, f'<startEvent id="{element_id}_start"/>', *inside, **attributes)


def on_event(element_id, definition, *inside, interrupting="true"):
    start = element("startEvent", f"{element_id}_start", definition, isInterrupting=interrupting)
    return element("subProcess", element_id, start, *inside, triggeredByEvent="true")


def call(element_id, process_id, *inside, settings=""):
    return element("callActivity", element_id, f'<zeebe:calledElement processId="{process_id}" {settings}/>', *inside)


def script(element_id, expression, result, *inside):
    definition = f'<zeebe:script expression="{expression}" resultVariable="{result}"/>'
    return element("scriptTask", element_id, definition, *inside)


def timer(kind="timeDuration", value="PT1H"):
    return f"<timerEventDefinition><{kind}>{value}</{kind}></timerEventDefinition>"


def link(name):
    return f'<linkEventDefinition name="{name}"/>'


def condition(text, *inside):
    return f"<conditionalEventDefinition>{''.join(inside)}<condition>{text}</condition></conditionalEventDefinition>"


def mappings(inputs=None, outputs=None):
    """Each argument goes from targets to sources."""
    items = [
        f'<zeebe:{direction} source="{source}" target="{target}"/>'
        for direction, pairs in (("input", inputs), ("output", outputs))
        for target, source in (pairs or {}).items()
    ]
    return f"<zeebe:ioMapping>{''.join(items)}</zeebe:ioMapping>"


def listeners(*event_types, kind="execution"):
    items = "".join(f'<zeebe:{kind}Listener eventType="{event_type}" type="log"/>' for event_type in event_types)
    return f"<zeebe:{kind}Listeners>{items}</zeebe:{kind}Listeners>"


def each(settings='inputCollection="=items" inputElement="item"', *inside, sequential="false"):
    return (
        f'<multiInstanceLoopCharacteristics isSequential="{sequential}"><zeebe:loopCharacteristics {settings}/>'
        f"{''.join(inside)}</multiInstanceLoopCharacteristics>"
    )


def compensated_by(activity, handler):
    event = f"undo_{activity}"
    return boundary(event, activity, COMPENSATE) + f'<association sourceRef="{event}" targetRef="{handler}"/>'
