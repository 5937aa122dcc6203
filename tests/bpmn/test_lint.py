import pytest

from flowlane_bpmn.lint import lint_files, lint_processes
from tests.bpmn import snippets as s

WAIT = '<receiveTask id="wait" messageRef="paid"/>'
END = '<endEvent id="end"/>'
FORK = '<parallelGateway id="fork"/>'
JOIN = '<parallelGateway id="join"/>'
SPLIT = '<exclusiveGateway id="split" default="split_a"/><task id="a"/><task id="b"/>'
RACE = '<eventBasedGateway id="race"/>'
FAIL = s.end("fail", s.ERROR)
LOCAL_KEY = s.mappings({"orderId": "=order.id"})
TOTAL = s.mappings(outputs={"total": "=price"})
COLLECT = 'inputCollection="=items" inputElement="item" outputCollection="totals" outputElement="=total"'


def choice(*conditions, default=""):
    ends = "".join(f'<endEvent id="e{number}"/>' for number in range(len(conditions)))
    flows = (f"g -> e{number} if {condition}" for number, condition in enumerate(conditions))
    return (f'<exclusiveGateway id="g" default="{default}"/>{ends}', *flows)


# For each rule and situation: the elements that it should name, and the lines of the process.
CASES = {
    "wait-without-timer": {
        "a bare wait": (["wait"], WAIT),
        "a race of two messages": (
            ["a", "b"],
            RACE + s.catch("a", s.MESSAGE) + s.catch("b", s.OTHER_MESSAGE),
            "race -> a",
            "race -> b",
        ),
        "inside the timer's own sub-process": (["wait"], s.on_event("expired", s.timer(), WAIT)),
        "a timer that comes afterwards": (
            ["wait"],
            FORK + WAIT + END + s.catch("t", s.timer()) + s.end("stop", s.TERMINATE),
            "start -> fork -> wait -> t -> stop",
            "fork -> end",
        ),
        "a timer boundary": ([], WAIT, s.boundary("t", "wait", s.timer())),
        "a timer at the gateway": (
            [],
            RACE + s.catch("a", s.MESSAGE) + s.catch("t", s.timer()),
            "race -> a",
            "race -> t",
        ),
        "a timer further out": ([], s.sub_process("a", s.sub_process("b", WAIT)), s.boundary("t", "a", s.timer())),
        "a timer event sub-process": ([], WAIT, s.on_event("expired", s.timer())),
        "a parallel deadline": (
            [],
            FORK + WAIT + s.catch("t", s.timer()) + s.end("stop", s.TERMINATE),
            "start -> fork -> t -> stop",
            "fork -> wait",
        ),
        "events that hold nothing up": ([], s.WORK, s.boundary("m", "work", s.MESSAGE), s.on_event("e", s.SIGNAL)),
    },
    "uncaught-error": {
        "no catcher": (["fail"], FAIL),
        "another code": (["fail"], s.sub_process("a", FAIL), s.boundary("b", "a", s.OTHER_ERROR)),
        "its own event sub-process": (["fail"], s.on_event("a", s.ERROR, FAIL)),
        "a boundary event": ([], s.sub_process("a", s.each(), s.sub_process("b", FAIL)), s.boundary("c", "a", s.ERROR)),
        "a catch-all": ([], FAIL, s.on_event("a", s.ANY_ERROR)),
    },
    "boundary-event-never-fires": {
        "on a script": (["b"], s.script("a", "=1", "r"), s.boundary("b", "a", s.ANY_ERROR)),
        "on a plain task": (["b"], '<task id="a"/>', s.boundary("b", "a", s.timer())),
        "on a job": ([], s.WORK, s.boundary("b", "work", s.ANY_ERROR)),
    },
    "correlation-key-out-of-scope": {
        "a boundary event and its activity's input": (["b"], s.job("a", LOCAL_KEY), s.boundary("b", "a", s.MESSAGE)),
        "a finished sub-process's local": (["wait"], s.sub_process("a", LOCAL_KEY), WAIT),
        "an input element": (
            ["b"],
            s.job("a", s.each('inputCollection="=ids" inputElement="orderId"')),
            s.boundary("b", "a", s.MESSAGE),
        ),
        "inside the scope": ([], s.sub_process("a", LOCAL_KEY, WAIT)),
        "its own input": ([], s.catch("a", s.MESSAGE, LOCAL_KEY)),
        "a start variable": ([], WAIT),
        "a copy of an outer variable": ([], s.job("a", s.mappings({"orderId": "=orderId"})), WAIT),
        "passed on": ([], s.sub_process("a", s.mappings({"orderId": "=1"}, {"orderId": "=orderId"})), WAIT),
    },
    "parallel-overwrite": {
        "an output": (["a"], s.job("a", TOTAL, s.each())),
        "a script in a sub-process": (["b"], s.sub_process("a", s.each(), s.script("b", "=item", "last"))),
        "an inner collection": (["b"], s.sub_process("a", s.each(), s.job("b", s.each(COLLECT)))),
        "a call that returns everything": (["a"], s.call("a", "child", s.each())),
        "sequential": ([], s.job("a", TOTAL, s.each(sequential="true"))),
        "collected": ([], s.job("a", TOTAL, s.each(COLLECT))),
        "made local": ([], s.sub_process("a", s.each(), s.mappings({"total": "=0"}), s.job("b", TOTAL))),
        "a flag": ([], s.job("a", s.mappings(outputs={"seen": "=true"}), s.each())),
        "a call that returns nothing": ([], s.call("a", "c", s.each(), settings='propagateAllChildVariables="false"')),
    },
    "names-differ-in-case": {
        "variables": (["wait"], s.script("a", "=1", "orderID"), WAIT),
        "a local": (["wait"], s.sub_process("a", s.mappings({"orderID": "=1"}), WAIT)),
        "job types": (["b"], s.job("a", type="pack"), s.job("b", type="Pack")),
        "alike": ([], s.script("a", "=1", "orderId"), WAIT),
        "renamed for a worker": ([], s.job("a", s.mappings({"OrderID": "=orderId"})), WAIT),
        "renamed from a worker": ([], s.job("a", s.mappings(outputs={"orderId": "=OrderID"})), WAIT),
        "different kinds of name": ([], s.job("a", type="Paid"), WAIT),
    },
    "gateway-without-default": {
        "a gap": (["g"], *choice("=x > 1", "=x < 1")),
        "two strings": (["g"], *choice('=x = "a"', '=x = "b"')),
        "a conjunction": (["g"], *choice("=a and x > 1", "=a and x <= 1")),
        "one condition": (["g"], *choice("=x")),
        "a default": ([], *choice("=x > 1", "=x < 1", default="g_e1")),
        "opposite comparisons": ([], *choice("=count(x)>1", "= count(x) <= 1")),
        "a negation": ([], *choice("=not(a or b)", "=a or b")),
        "true and false": ([], *choice("=ok = false", "=ok = true")),
        "a merge": ([], '<exclusiveGateway id="g"/>', END, "start -> g -> end"),
    },
    "parallel-join-after-exclusive-split": {
        "directly": (["join"], SPLIT + JOIN, "start -> split -> a -> join", "split -> b if =x", "b -> join"),
        "in one branch of a fork": (
            ["join"],
            SPLIT + FORK + JOIN,
            "start -> fork -> split -> a -> join",
            "split -> b if =x",
            "b -> join",
            "fork -> join",
        ),
        "an interrupting boundary event": (
            ["join"],
            s.WORK + s.boundary("t", "work", s.timer()) + JOIN,
            "start -> work -> join",
            "t -> join",
        ),
        "merged first": (
            [],
            SPLIT + FORK + JOIN + '<exclusiveGateway id="merge"/>',
            "start -> fork -> split -> a -> merge -> join",
            "split -> b if =x",
            "b -> merge",
            "fork -> join",
        ),
        "a fork within one branch": (
            [],
            SPLIT + FORK + JOIN + END + s.WORK,
            "start -> split -> a -> work -> fork -> b -> join",
            "fork -> join -> split",
            "split -> end if =x",
        ),
    },
    "unreachable-element": {
        "only the head of a path": (["a"], s.job("b"), s.job("a"), "a -> b"),
        "a cycle": (["a"], s.job("a"), s.job("b"), "a -> b -> a"),
        "inside a sub-process": (["work"], s.sub_process("a", s.WORK), "start -> a"),
        "a handler of nothing": (["undo"], s.job("undo", isForCompensation="true")),
        "by link, boundary event and compensation": (
            [],
            s.throw("jump", s.link("l")) + s.catch("land", s.link("l")) + s.WORK + s.boundary("t", "work", s.timer()),
            END + s.compensated_by("work", "undo") + s.job("undo", isForCompensation="true"),
            "start -> jump",
            "land -> work",
            "t -> end",
        ),
        "ad hoc and by event": ([], s.element("adHocSubProcess", "a", s.WORK), s.on_event("e", s.SIGNAL), "start -> a"),
    },
    "job-without-handler": {
        "a task": (["a"], s.job("a", type="wrok")),
        "a listener": (["a"], s.job("a", s.listeners("end"), type="work")),
        "handled, computed or done by a person": ([], s.WORK, s.job("a", type="=kind"), '<userTask id="b"/>'),
    },
    "message-never-sent": {
        "published": (["a"], s.element("sendTask", "a", '<zeebe:publishMessage correlationKey="=k"/>')),
        "a job": ([], s.element("sendTask", "a", s.JOB), s.end("b", s.MESSAGE, s.JOB)),
    },
}


def named(rule, findings):
    assert [finding for finding in findings if finding.severity == "error"] == []
    return [finding.element_id for finding in findings if finding.rule == rule]


@pytest.mark.parametrize(("rule", "situation"), [(rule, situation) for rule in CASES for situation in CASES[rule]])
def test_a_rule_names_exactly_these_elements(rule, situation):
    expected, *lines = CASES[rule][situation]
    assert named(rule, lint_processes("order.bpmn", s.model(*lines), job_types=["work"])) == expected


def test_a_sound_model_has_no_findings_and_jobs_are_checked_only_on_request():
    content = s.model(s.job("pack", type="pack-order"), END, "start -> pack -> end")
    assert lint_processes("order.bpmn", content) == []
    [finding] = lint_processes("order.bpmn", content, job_types={"pack_order"})
    assert str(finding).startswith("order.bpmn:3: warning: Service task 'pack' creates jobs of the type 'pack-order'")
    assert str(finding).endswith("Did you mean 'pack_order'? [job-without-handler]")


def test_a_file_that_cannot_deploy_gives_errors_and_the_others_are_still_linted():
    findings = lint_files([("b.bpmn", s.model('<serviceTask id="x"/>')), ("a.bpmn", s.model(s.WORK))])
    assert [(finding.file, finding.line, finding.rule, finding.severity) for finding in findings] == [
        ("b.bpmn", 3, "deployment", "error"),
        ("a.bpmn", 3, "unreachable-element", "warning"),
    ]


@pytest.mark.parametrize(
    ("rule", "element_id", "inside", "remedy"),
    [("uncaught-error", "fail", FAIL, s.ERROR), ("wait-without-timer", "wait", WAIT, s.timer())],
    ids=["error", "wait"],
)
def test_callers_in_other_files_count(rule, element_id, inside, remedy):
    def caller(name, called, *, careful):
        return name, s.model(s.call("c", called), s.boundary("b", "c", remedy) if careful else "", process_id=name)

    def lint(*callers):
        return named(rule, lint_files([("child", s.model(inside, process_id="child")), *callers]))

    assert lint(caller("top", "child", careful=True)) == []
    assert lint(caller("top", "=chosen", careful=True)) == []
    assert lint(caller("top", "middle", careful=True), caller("middle", "child", careful=False)) == []
    assert lint(caller("top", "other", careful=True)) == [element_id]
    assert lint(caller("a", "child", careful=True), caller("b", "child", careful=False)) == [element_id]


def test_names_are_compared_across_files():
    other = s.model(s.end("x", '<errorEventDefinition errorRef="e"/>'), roots='<error id="e" errorCode="Broke"/>')
    findings = lint_files([("a.bpmn", s.model(FAIL)), ("b.bpmn", other)])
    [message] = [finding.message for finding in findings if finding.rule == "names-differ-in-case"]
    assert "'Broke', but end event 'fail' (a.bpmn:3) uses 'BROKE'" in message


def test_a_long_chain_needs_no_recursion():
    tasks = [f"t{number}" for number in range(5_000)]
    chain = " -> ".join(["start", "split", "a", *tasks, "join"])
    content = s.model(SPLIT, JOIN, *(f'<task id="{task}"/>' for task in tasks), chain, "split -> b if =x", "b -> join")
    assert [finding.element_id for finding in lint_processes("order.bpmn", content)] == ["join"]
