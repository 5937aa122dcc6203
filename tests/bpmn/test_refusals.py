import pickle

import pytest

from flowlane_bpmn import ModelError, read_processes
from flowlane_mappings.feel import FeelError, FeelLimits
from tests.bpmn import snippets as s
from tests.models import bpmn, process

CYCLE = s.timer("timeCycle", "R3/PT1H")
END = '<endEvent id="end"/>'
UNDO = s.job("undo", isForCompensation="true")
RACE = '<eventBasedGateway id="race"/>'
ROOTS = (
    '<message id="keyless" name="a"/><message id="nameless"><zeebe:subscription correlationKey="=k"/></message>'
    '<message id="static" name="b"><zeebe:subscription correlationKey="k"/></message>'
    '<message id="computed" name="=topic"/><message id="twin" name="=&quot;pa&quot; + &quot;id&quot;"/>'
    '<error id="codeless"/><error id="dynamic" errorCode="=code"/><signal id="mute"/>'
)


def user_task(*inside):
    return s.element("userTask", "x", *inside)


def ad_hoc(*inside, **attributes):
    return s.element("adHocSubProcess", "x", *inside, **attributes)


def message_start(element_id, message):
    return s.element("startEvent", element_id, f'<messageEventDefinition messageRef="{message}"/>')


def undoing(activity):
    return s.throw("x", f'<compensateEventDefinition activityRef="{activity}"/>')


# The element to blame, a part of the message, and the lines of a process with exactly that one fault.
CASES = [
    # The document
    ("start", "repeats the id", '<task id="start"/>'),
    (None, "has no id", "<task/>"),
    ("1st", "id that XML does not allow", '<task id="1st"/>'),
    ("x", "Did you mean 'serviceTask'", '<servicetask id="x"/>'),
    ("x", "cannot hold a <timerEventDefinition>", s.element("task", "x", s.timer())),
    ("x", "definition itself", s.end("x", "<eventDefinitionRef>d</eventDefinitionRef>")),
    ("x", "Did you mean 'cancelActivity'", s.WORK, s.boundary("x", "work", s.timer(), cancelactivity="false")),
    ("x", "not a boolean", s.WORK, s.boundary("x", "work", s.timer(), cancelActivity="no")),
    ("start_gone", "targetRef 'gone'", "start -> gone"),
    ("x", "attachedToRef 'gone'", s.boundary("x", "gone", s.timer())),
    ("x", "no <message> has that id", '<receiveTask id="x" messageRef="alarm"/>'),
    # Unsupported elements
    ("x", "<complexGateway>", '<complexGateway id="x"/>', END, s.WORK, "x -> end", "x -> work"),
    ("x", "<transaction>", '<transaction id="x"><startEvent id="y"/></transaction>'),
    ("x", "<cancelEventDefinition>", s.end("x", "<cancelEventDefinition/>")),
    ("x_start", "<compensateEventDefinition>", s.on_event("x", s.COMPENSATE)),
    ("x", "several event definitions", s.catch("x", s.MESSAGE, s.timer())),
    ("x", "has no definition", s.catch("x")),
    ("x", "<timerEventDefinition>", s.throw("x", s.timer())),
    ("x", "<errorEventDefinition>", s.element("startEvent", "x", s.ERROR)),
    # Structure
    ("x", "second start event", '<startEvent id="x"/>'),
    ("x", "has no start events", '<subProcess id="x"/>'),
    ("x", "has 2 start events", s.sub_process("x", '<startEvent id="y"/>')),
    ("y", "must have no event definition", s.element("subProcess", "x", s.element("startEvent", "y", s.timer()))),
    ("x_start", "event sub-process must be one of", s.on_event("x", "")),
    ("x", "cannot be multi-instance", s.on_event("x", s.SIGNAL, s.each())),
    ("start_x", "no flow may enter", s.on_event("x", s.SIGNAL), "start -> x"),
    ("start_x", "no flow may enter", s.WORK, s.boundary("x", "work", s.timer()), "start -> x"),
    ("end_work", "no flow may leave", s.WORK, END, "end -> work"),
    ("start_work", "crosses the border", s.sub_process("x", s.WORK), "start -> work"),
    ("x", "in another scope", s.sub_process("y", s.WORK), s.boundary("x", "work", s.timer())),
    ("x", "attached to start event", s.boundary("x", "start", s.timer())),
    ("start_end", "has a condition", END, "start -> end if =true"),
    ("g_end", "has no condition", '<inclusiveGateway id="g"/>', END, s.WORK, "g -> end", "g -> work if =a"),
    ("g", "does not leave it", '<exclusiveGateway id="g" default="start_g"/>', "start -> g"),
    ("race", "fewer than two", RACE, s.catch("a", s.timer()), "race -> a"),
    ("race", "leads to service task", RACE, s.catch("a", s.timer()), s.WORK, "race -> a", "race -> work"),
    (
        "a",
        "another incoming flow",
        RACE + s.catch("a", s.timer()) + s.catch("b", s.SIGNAL),
        "race -> a",
        "race -> b -> a",
    ),
    # Implementations
    ("x", "has no job type", '<serviceTask id="x"/>'),
    ("x", "has no job type", s.job("x", type="")),
    ("x", "has no job type", s.end("x", s.MESSAGE)),
    ("x", "or else <zeebe:script", '<scriptTask id="x"/>'),
    ("x", "or else <zeebe:calledDecision", '<businessRuleTask id="x"/>'),
    ("x", "has both", s.script("x", "=1", "r", s.JOB)),
    ("x", "has both", s.element("sendTask", "x", s.JOB, '<zeebe:publishMessage correlationKey="=k"/>')),
    ("x", "has no resultVariable", s.script("x", "=1", "")),
    ("x", 'processId="child"', '<callActivity id="x" calledElement="child"/>'),
    ("x", "no list to go through", s.job("x", "<multiInstanceLoopCharacteristics/>")),
    ("x", "has no inputCollection", s.job("x", s.each(""))),
    ("x", "only one of outputCollection", s.job("x", s.each('inputCollection="=a" outputElement="=b"'))),
    ("x", "<zeebe:taskDefinition> twice", s.job("x", s.JOB)),
    # Expressions and mappings
    ("x", "not valid FEEL. Near ') 2'", s.script("x", "=1 + ) 2", "r")),
    ("x", "is not FEEL", s.script("x", "1", "r")),
    ("x", "is not FEEL", s.sub_process("x", s.each('inputCollection="items"'))),
    ("g_end", "becomes =amount", '<exclusiveGateway id="g"/>', END, "g -> end if ${a}"),
    ("x", "is not FEEL", s.job("x", s.mappings(outputs={"a": "b"}))),
    ("x", "bad target", s.element("task", "x", s.mappings({"a-b": "=1"}))),
    ("x", "reserved word", s.job("x", s.mappings({"if": "=1"}))),
    # Messages, signals, timers and conditions
    ("x", "names no message", '<receiveTask id="x"/>'),
    ("x", "has no correlation key", '<receiveTask id="x" messageRef="keyless"/>'),
    ("x", "has no name", '<receiveTask id="x" messageRef="nameless"/>'),
    ("x", "'k', which is not FEEL", '<receiveTask id="x" messageRef="static"/>'),
    ("x", "gives null", message_start("x", "computed")),
    ("y", "catches the message 'paid'", message_start("x", "paid"), message_start("y", "twin")),
    ("y", "the message 'paid'", '<receiveTask id="x" messageRef="paid"/>', s.boundary("y", "x", s.MESSAGE)),
    ("b", "the signal 'alarm'", RACE, s.catch("a", s.SIGNAL), s.catch("b", s.SIGNAL), "race -> a", "race -> b"),
    ("x", "has no name", s.end("x", '<signalEventDefinition signalRef="mute"/>')),
    ("x", "exactly one of <timeDate>", s.catch("x", "<timerEventDefinition/>")),
    ("x", "not an ISO 8601 duration", s.catch("x", s.timer(value="5 minutes"))),
    ("x", "has no offset", s.element("startEvent", "x", s.timer("timeDate", "2030-01-01T09:00:00"))),
    ("x", "can fire only once", s.catch("x", CYCLE)),
    ("x", "make it non-interrupting", s.WORK, s.boundary("x", "work", CYCLE)),
    ("x_start", "make it non-interrupting", s.on_event("x", CYCLE)),
    ("x", "gives no valid cycle", s.element("startEvent", "x", s.timer("timeCycle", '="often"'))),
    ("x", "which fails", s.element("startEvent", "x", s.timer("timeDate", "=assert(1, false)"))),
    ("x", "has no condition", s.catch("x", s.condition(""))),
    ("x", "is not FEEL", s.catch("x", s.condition("a"))),
    ("x", "'delete'", s.catch("x", s.condition("=a", '<zeebe:conditionalFilter variableEvents="delete"/>'))),
    ("y", "the condition '=a'", *(s.element("startEvent", name, s.condition("=a")) for name in "xy")),
    # Errors, escalations and links
    ("x", "names no error", s.end("x", s.ANY_ERROR)),
    ("x", "has no errorCode", s.end("x", '<errorEventDefinition errorRef="codeless"/>')),
    ("x", "names no escalation", s.throw("x", "<escalationEventDefinition/>")),
    ("x", "is an expression", s.WORK, s.boundary("x", "work", '<errorEventDefinition errorRef="dynamic"/>')),
    ("x_start", "always interrupts", s.on_event("x", s.ERROR, interrupting="false")),
    ("x", "cannot raise one", s.WORK, s.boundary("x", "work", s.ESCALATION)),
    ("y", "every error", s.WORK, s.boundary("x", "work", s.ANY_ERROR), s.boundary("y", "work", s.ANY_ERROR)),
    ("y_start", "the escalation 'LATE'", s.on_event("x", s.ESCALATION), s.on_event("y", s.ESCALATION)),
    ("x", "has no name", s.throw("x", s.link(""))),
    ("x", "in the same scope", s.throw("x", s.link("a")), s.sub_process("s", s.catch("y", s.link("a")))),
    ("y", "the link 'a'", s.catch("x", s.link("a")), s.sub_process("s", s.catch("y", s.link("a")))),
    # Listeners
    ("x", "has no eventType", s.job("x", s.listeners(""))),
    ("x", "unknown event 'begin'", s.job("x", s.listeners("begin"))),
    ("x", "two end listeners", s.job("x", s.listeners("end", "start", "end"))),
    ("x", "listener for 'start'", s.element("startEvent", "x", s.SIGNAL, s.listeners("start"))),
    ("x", "listener for 'end'", s.element("parallelGateway", "x", s.listeners("end"))),
    ("x", "listener for 'end'", s.end("x", s.ERROR, s.listeners("end"))),
    ("x", "for 'end'", END, s.element("sequenceFlow", "x", s.listeners("end"), sourceRef="start", targetRef="end")),
    ("x", "Add <zeebe:userTask/>", user_task(s.listeners("creating", kind="task"))),
    ("x", "unknown event 'done'", user_task("<zeebe:userTask/>", s.listeners("done", kind="task"))),
    # Compensation
    ("x", "no compensation handler", s.WORK, s.boundary("x", "work", s.COMPENSATE)),
    ("undo_work", "no flow may leave", s.WORK, UNDO, s.compensated_by("work", "undo"), END, "undo_work -> end"),
    ("x", "second compensation", s.WORK, UNDO, s.compensated_by("work", "undo"), s.boundary("x", "work", s.COMPENSATE)),
    ("undo", "no sequence flows", UNDO, "start -> undo"),
    ("undo", "no boundary events", UNDO, s.boundary("x", "undo", s.timer())),
    ("x", "cannot be a compensation handler", '<receiveTask id="x" messageRef="paid" isForCompensation="true"/>'),
    ("x", "waitForCompletion", s.throw("x", '<compensateEventDefinition waitForCompletion="false"/>')),
    ("x", "not in this process", undoing("gone")),
    ("x", "nothing to undo", s.WORK, undoing("work")),
    ("x", "in another scope", s.sub_process("a"), s.sub_process("b", undoing("a"))),
    # Loops that never wait
    ("x", "x -> x", '<task id="x"/>', "x -> x"),
    ("x", "x -> g -> x", s.script("x", "=1", "r", s.each()), '<exclusiveGateway id="g"/>', "x -> g -> x"),
    ("x", "x -> s -> s_start -> x", s.sub_process("s", '<manualTask id="x"/>', "s_start -> x"), "s -> s"),
    ("x", "x -> start -> x", s.call("x", "p"), "start -> x"),
    # Bindings, forms and user tasks
    ("x", "unknown bindingType", s.call("x", "c", settings='bindingType="newest"')),
    ("x", "has no versionTag", s.call("x", "c", settings='bindingType="versionTag"')),
    ("x", "formId and externalReference", user_task('<zeebe:userTask/><zeebe:formDefinition formKey="a"/>')),
    ("x", "formId and formKey", user_task('<zeebe:formDefinition formId="a" formKey="b"/>')),
    ("x", "from 0 to 100", user_task('<zeebe:userTask/><zeebe:priorityDefinition priority="101"/>')),
    ("x", "invalid dueDate", user_task('<zeebe:taskSchedule dueDate="tomorrow"/>')),
    ("x", "empty name", user_task('<zeebe:assignmentDefinition candidateUsers="a,,b"/>')),
    # Ad-hoc sub-processes
    ("x", "is empty", ad_hoc()),
    ("end", "no start or end events", ad_hoc(s.WORK, END)),
    ("x", "is not FEEL", ad_hoc(s.WORK, "<completionCondition>done</completionCondition>")),
    ("x", "and activeElementsCollection", ad_hoc(s.WORK, s.JOB, '<zeebe:adHoc activeElementsCollection="=a"/>')),
    ("x", "and cancelRemainingInstances", ad_hoc(s.WORK, s.JOB, cancelRemainingInstances="false")),
    ("x", "does not begin with a variable", ad_hoc(s.job("tool", s.mappings({"a": "=fromAi(1)"})))),
    ("x", "reads no variable", ad_hoc(s.job("tool", s.mappings({"a": "=fromAi(toolCall.a, text)"})))),
]

NEAR_MISSES = {
    "a loop that waits": (s.WORK, '<task id="x"/>', "x -> work -> x"),
    "a loop of gateways": ('<exclusiveGateway id="a"/><exclusiveGateway id="b"/>', "a -> b -> a"),
    "a loop by link": (s.catch("a", s.link("l")), '<task id="x"/>', s.throw("b", s.link("l")), "a -> x -> b"),
    "a loop through an unknown process": (s.call("x", "other"), "x -> x"),
    "a loop that waits in a sub-process": (
        s.sub_process("s", s.WORK, "s_start -> work"),
        '<task id="x"/>',
        "x -> s -> x",
    ),
    "one flow without a condition": ('<exclusiveGateway id="g"/>', END, "g -> end"),
    "a repeating reminder": (s.WORK, s.boundary("x", "work", CYCLE, cancelActivity="false")),
    "one error at two levels": (s.sub_process("s", s.on_event("x", s.ERROR)), s.boundary("y", "s", s.ERROR)),
    "a start message without a key": (message_start("x", "keyless"),),
    "a start timer from FEEL": (s.element("startEvent", "x", s.timer("timeDate", '=now() + @"P1D"')),),
    "a computed error code": (s.end("x", '<errorEventDefinition errorRef="dynamic"/>'),),
    "compensating from an event sub-process": (s.sub_process("a"), s.on_event("b", s.ERROR, undoing("a"))),
}


def refusal(content, **options):
    with pytest.raises(ModelError) as refused:
        read_processes("order.bpmn", content, **options)
    return refused.value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[1])
def test_one_mistake_is_one_fault(case):
    element_id, words, *lines = case
    [fault] = refusal(s.model(*lines, roots=ROOTS)).faults
    assert words in fault.message
    assert fault.element_id == element_id
    assert "\n" not in fault.message


@pytest.mark.parametrize("lines", NEAR_MISSES.values(), ids=NEAR_MISSES)
def test_what_only_resembles_a_fault_is_accepted(lines):
    assert s.read(*lines, roots=ROOTS).id == "p"


def test_all_faults_are_listed_by_file_and_line():
    error = refusal(s.model('<serviceTask id="a"/>', "start -> a if =true", '<complexGateway id="b"/>'))
    assert [(fault.line, fault.element_id) for fault in error.faults] == [(3, "a"), (4, "start_a"), (5, "b")]
    assert [line.split(" ")[0] for line in str(error).splitlines()] == [f"order.bpmn:{line}:" for line in (3, 4, 5)]
    assert pickle.loads(pickle.dumps(error)).faults == error.faults


def test_a_process_needs_a_start_event():
    assert "Process 'p' has no start event" in str(refusal(bpmn(process('<task id="x"/>'))))


def test_an_extension_outside_extension_elements_is_not_ignored():
    content = s.model('<userTask id="x">HERE</userTask>', s.WORK).replace(b"HERE", b"<zeebe:userTask/>")
    assert "outside <extensionElements>" in str(refusal(content))


def test_a_long_loop_is_found_and_abridged():
    tasks = [f"t{number}" for number in range(10_000)]
    [fault] = refusal(s.model(*(f'<task id="{task}"/>' for task in tasks), " -> ".join([*tasks, "t0"]))).faults
    assert "t11 -> ... -> t0" in fault.message


def test_limits_apply_only_when_validating():
    content = s.model(s.script("x", "=1 + 2 + 3 + 4", "r"))
    assert "limit of 3 levels" in str(refusal(content, max_depth=3))
    assert len(read_processes("order.bpmn", content, max_depth=3, validate=False)) == 1


def test_a_stored_model_opens_despite_its_faults():
    content = s.model(s.script("x", "=1 +", "r"), '<startEvent id="again" colour="red"/>', "x -> x")
    assert len(refusal(content).faults) == 4
    [order] = read_processes("order.bpmn", content, validate=False)
    with pytest.raises(FeelError, match="cannot be compiled"):
        order.nodes["x"].script.expression.run({})


def test_a_model_without_a_graph_is_refused_even_when_stored():
    assert "'gone'" in str(refusal(s.model("start -> gone"), validate=False))


def test_expressions_are_compiled_under_the_given_limits():
    content = s.model(s.script("x", "=" + "1 + " * 50 + "1", "r"))
    assert refusal(content, limits=FeelLimits(expression_bytes=100)).faults[0].element_id == "x"
