import pytest

from flowlane_bpmn import read_processes
from flowlane_bpmn.model import Binding, ElementType
from tests.bpmn import snippets as s
from tests.models import bpmn, process


def ids(elements):
    return [element.id for element in elements]


def test_a_process_has_its_identity_and_skips_what_is_only_drawn():
    [order] = read_processes(
        "order.bpmn",
        bpmn("""<collaboration id="c"><participant id="shop" processRef="order"/></collaboration>
        <process id="sketch"><complexGateway id="start"/></process>
        <process id="order" name="Order" isExecutable="true">
          <documentation>Sells things.</documentation>
          <zeebe:versionTag value="v2"/>
          <zeebe:userTaskForm id="a">{"a": 1}</zeebe:userTaskForm><zeebe:userTaskForm id="b">{}</zeebe:userTaskForm>
          <laneSet id="lanes"><lane id="lane"><flowNodeRef>start</flowNodeRef></lane></laneSet>
          <startEvent id="start"/>
          <task id="again"><standardLoopCharacteristics/></task>
          <dataObject id="data"/><textAnnotation id="note"><text>Hello</text></textAnnotation>
        </process>"""),
    )
    assert (order.id, order.name, order.version_tag) == ("order", "Order", "v2")
    assert order.root.documentation == "Sells things."
    assert [(node.id, node.line) for node in order.nodes.values()] == [("order", 3), ("start", 8), ("again", 9)]
    with pytest.raises(AttributeError, match="immutable"):
        order.root.name = "Other"


def test_flows_are_in_document_order_and_the_default_loses_its_condition():
    order = s.read(
        '<exclusiveGateway id="g" default="g_a"/><endEvent id="a"/><endEvent id="b"/>',
        "g -> b if =total > 5",
        "g -> a if =false",
        "start -> g",
    )
    gateway = order.nodes["g"]
    assert (ids(gateway.incoming), ids(gateway.outgoing)) == (["start_g"], ["g_b", "g_a"])
    assert gateway.default_flow is order.flows["g_a"]
    assert gateway.default_flow.condition is None
    assert gateway.outgoing[0].condition.run({"total": 6}) is True


def test_a_job_has_its_type_retries_headers_mappings_and_listeners():
    headers = '<zeebe:header key="a" value=" =1"/><zeebe:header key="b" value=""/><zeebe:header value="c"/>'
    pack = s.read(
        s.job(
            "pack",
            f"<zeebe:taskHeaders>{headers}</zeebe:taskHeaders>",
            s.mappings({"box.size": "=2", "label": "7 ", "nothing": ""}, {"packed": "=done"}),
            s.listeners("end", "start"),
        )
    ).nodes["pack"]
    assert (pack.job.type.value, pack.job.retries.value, pack.headers) == ("pack", 3, {"a": " =1"})
    inputs = {mapping.target: mapping.source.run_json({}) for mapping in pack.inputs}
    assert inputs == {("box", "size"): 2, ("label",): "7 ", ("nothing",): None}
    assert [mapping.target for mapping in pack.outputs] == [("packed",)]
    assert [listener.type.value for listener in (*pack.start_listeners, *pack.end_listeners)] == ["log", "log"]


@pytest.mark.parametrize(("written", "retries"), [("", 3), ("0", 0), (" 5 ", 5), ("=1 + 1", 2), ("many", "many")])
def test_static_retries_are_a_number_if_they_can_be(written, retries):
    assert s.read(s.job("pack", retries=written)).nodes["pack"].job.retries.run_json({}) == retries


def test_a_multi_instance_activity_is_a_body_around_an_inner_node():
    settings = 'inputCollection="=items" inputElement="item" outputCollection="totals" outputElement="=r.total"'
    loop = s.each(settings, "<completionCondition>=done</completionCondition>", sequential="true")
    order = s.read(
        s.sub_process("each", loop, s.mappings({"x": "=1"}), s.on_event("cancel", s.MESSAGE)),
        s.boundary("slow", "each", s.timer()),
        "start -> each",
    )
    body = order.nodes["each"]
    inner = body.inner
    assert (body.type, inner.type, inner.id) == (ElementType.MULTI_INSTANCE_BODY, ElementType.SUB_PROCESS, "each")
    assert (body.children, inner.parent, order.nodes["each_start"].parent) == ((inner,), body, inner)
    assert (ids(body.incoming), inner.incoming, body.inputs, len(inner.inputs)) == (["start_each"], (), (), 1)
    assert (ids(body.awaited), ids(inner.awaited)) == (["slow"], ["cancel_start"])
    assert (body.loop.sequential, body.loop.input_element, body.loop.output.name) == (True, "item", "totals")
    assert (body.loop.output.element_variable, body.loop.completion_condition.names) == ("r", {"done"})


def test_an_ad_hoc_sub_process_holds_its_elements_in_an_inner_instance():
    ask = "=fromAi(toolCall.city, &quot;Where&quot;, &quot;string&quot;, {enum: [1]})"
    weather = s.job(
        "weather",
        "<documentation>Looks outside.</documentation>",
        '<zeebe:properties><zeebe:property name="cost" value="low"/></zeebe:properties>',
        s.mappings({"city": ask}),
        name="Weather",
    )
    others = [s.job("tell"), s.job("many", s.each()), s.boundary("slow", "tell", s.timer()), "weather -> tell"]
    order = s.read(s.element("adHocSubProcess", "agent", s.JOB, weather, *others, s.on_event("stop", s.SIGNAL)))
    agent = order.nodes["agent"]
    assert (ids(agent.children), ids(agent.awaited)) == (["agent#innerInstance", "stop"], ["stop_start"])
    assert ids(agent.inner.children) == ["weather", "tell", "many", "slow"]
    assert order.nodes["weather"].parent is agent.inner is order.nodes["agent#innerInstance"]
    assert agent.ad_hoc.activatable == {"weather": order.nodes["weather"], "many": order.nodes["many"]}
    assert agent.ad_hoc.descriptions == [
        {
            "elementId": "weather",
            "elementName": "Weather",
            "documentation": "Looks outside.",
            "properties": {"cost": "low"},
            "parameters": [
                {"name": "toolCall.city", "description": "Where", "type": "string", "schema": {"enum": [1]}}
            ],
        },
        {"elementId": "many"},
    ]


def test_each_node_knows_the_events_that_it_subscribes_to():
    order = s.read(
        s.element("startEvent", "nightly", s.timer("timeCycle", "@daily")),
        '<eventBasedGateway id="race"/>' + s.catch("a", s.MESSAGE) + s.catch("b", s.timer()),
        '<receiveTask id="wait" messageRef="paid"/>',
        s.boundary("failed", "wait", s.ERROR) + s.boundary("remind", "wait", s.timer(), cancelActivity="false"),
        '<task id="plain"/>' + s.boundary("idle", "plain", s.timer()),
        s.script("sum", "=1", "r") + s.boundary("unused", "sum", s.timer()),
        s.on_event("watch", s.condition("=x"), interrupting="false") + s.on_event("rescue", s.ERROR),
        "race -> b",
        "race -> a",
    )
    awaited = {node.id: ids(node.awaited) for node in order.nodes.values() if node.awaited}
    assert awaited == {"p": ["watch_start"], "race": ["b", "a"], "a": ["a"], "b": ["b"], "wait": ["wait", "remind"]}
    assert {node.id for node in order.nodes.values() if not node.interrupting} == {"remind", "watch", "watch_start"}
    assert (ids(order.start_events), order.root.start_event.id) == (["start", "nightly"], "start")
    assert ids(order.nodes["wait"].boundary_events) == ["failed", "remind"]


def test_only_a_waiting_message_event_has_a_correlation_key():
    nodes = s.read(
        s.element("startEvent", "opened", s.MESSAGE), s.catch("wait", s.MESSAGE), s.throw("tell", s.MESSAGE, s.JOB)
    ).nodes
    keys = [nodes[name].event.correlation_key for name in ("opened", "wait", "tell")]
    assert [key and key.text for key in keys] == [None, "orderId", None]


def test_an_error_without_a_code_catches_every_code():
    events = s.read(
        s.WORK,
        s.boundary("any", "work", '<errorEventDefinition errorRef="vague"/>'),
        s.boundary("one", "work", s.ERROR),
        roots='<error id="vague" errorCode=""/>',
    ).nodes["work"]
    assert [event.event.code and event.event.code.value for event in events.boundary_events] == [None, "BROKE"]


@pytest.mark.parametrize(("events", "expected"), [("", (True, True)), ("create", (True, False)), (" update,", (0, 1))])
def test_a_conditional_filter_chooses_the_variable_events(events, expected):
    definition = s.condition("=x", f'<zeebe:conditionalFilter variableEvents="{events}"/>')
    event = s.read(s.catch("wait", definition)).nodes["wait"].event
    assert (event.on_create, event.on_update) == expected


@pytest.mark.parametrize(
    ("kind", "inside", "applied"),
    [
        ("task", "", (0, 0)),
        ("manualTask", "", (0, 0)),
        ("exclusiveGateway", "", (0, 0)),
        ("endEvent", "", (0, 1)),
        ("endEvent", s.ERROR, (0, 0)),
        ("endEvent", s.TERMINATE, (0, 0)),
        ("endEvent", s.SIGNAL, (1, 1)),
        ("intermediateThrowEvent", s.COMPENSATE, (0, 0)),
        ("intermediateThrowEvent", s.ESCALATION, (0, 1)),
        ("intermediateCatchEvent", s.MESSAGE, (1, 1)),
        ("startEvent", s.MESSAGE, (0, 1)),
        ("userTask", "", (1, 1)),
    ],
)
def test_mappings_are_kept_only_where_they_run(kind, inside, applied):
    node = s.read(s.element(kind, "x", inside, s.mappings({"a": "=1"}, {"b": "=2"}))).nodes["x"]
    assert (len(node.inputs), len(node.outputs)) == applied


def test_links_and_compensation_are_resolved():
    nodes = s.read(
        s.throw("jump", s.link("on")) + s.catch("land", s.link("on")),
        s.WORK + s.compensated_by("work", "refund") + s.job("refund", s.each(), isForCompensation="true"),
        '<textAnnotation id="note"/><association sourceRef="undo_work" targetRef="note"/>',
        s.throw("undo", '<compensateEventDefinition activityRef="work"/>'),
    ).nodes
    assert nodes["jump"].link_target is nodes["land"]
    work = nodes["work"]
    assert (work.compensation_event, work.compensation_handler) == (nodes["undo_work"], nodes["refund"])
    assert (work.boundary_events, nodes["refund"].is_for_compensation) == ((), True)
    assert nodes["undo"].event.activity_id == "work"


def test_calls_scripts_and_decisions():
    decision = '<zeebe:calledDecision decisionId="=id" resultVariable="rate" bindingType="deployment"/>'
    nodes = s.read(
        s.call("a", "child"),
        s.call("b", "child", settings='bindingType="versionTag" versionTag="1" propagateAllChildVariables="false"'),
        s.element("businessRuleTask", "rule", decision),
        s.script("sum", "=1 + 2", "total"),
    ).nodes
    plain, tagged = nodes["a"].called_process, nodes["b"].called_process
    assert (plain.process_id.value, plain.binding, plain.propagate_child_variables) == ("child", Binding(), True)
    assert (tagged.binding.version_tag.value, tagged.propagate_child_variables) == ("1", False)
    rule = nodes["rule"].called_decision
    assert (rule.decision_id.names, rule.result_variable, rule.binding.type) == ({"id"}, "rate", "deployment")
    assert (nodes["sum"].script.expression.run_json({}), nodes["sum"].job) == (3, None)


def test_publish_message_stands_in_for_a_job():
    publish = '<zeebe:publishMessage correlationKey="=orderId"/>'
    nodes = s.read(
        s.element("sendTask", "send", publish, messageRef="paid"),
        s.throw("tell", f'<messageEventDefinition messageRef="paid">{publish}</messageEventDefinition>'),
    ).nodes
    assert (nodes["send"].job, nodes["tell"].job) == (None, None)


def test_a_user_task_has_its_static_values_in_their_types():
    settings = (
        '<zeebe:assignmentDefinition assignee="123" candidateGroups=" sales , audit" candidateUsers=""/>'
        '<zeebe:taskSchedule dueDate="2030-01-01T09:00+01:00"/><zeebe:priorityDefinition priority="80"/>'
    )
    nodes = s.read(
        s.element(
            "userTask",
            "new",
            '<zeebe:userTask/><zeebe:formDefinition formId="review"/>' + settings,
            s.listeners("complete", "completing", "creating", kind="task"),
        ),
        s.element("userTask", "old", '<zeebe:formDefinition formKey="embedded:a"/>' + settings),
    ).nodes
    new, old = nodes["new"].user_task, nodes["old"].user_task
    assert (new.assignee.value, new.candidate_groups.value, new.candidate_users) == ("123", ["sales", "audit"], None)
    assert (new.native, new.priority.value, new.form.form_id) == (True, 80, "review")
    assert new.due_date.value == "2030-01-01T09:00+01:00"
    assert {event: len(jobs) for event, jobs in new.listeners.items()} == {"completing": 2, "creating": 1}
    assert (old.native, old.priority, old.form.form_key) == (False, None, "embedded:a")


def test_other_prefixes_padding_and_comments_change_nothing():
    content = """
    <?xml version="1.0" encoding="UTF-8"?>
    <b:definitions xmlns:b="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:z="http://camunda.org/schema/zeebe/1.0"
        xmlns:own="urn:own" xmlns:other="urn:other" targetNamespace="urn:own">
      <b:signal id="s" name=" größer "/>
      <b:process id=" p " isExecutable=" true " other:colour="red">
        <b:startEvent id="start"/>
        <b:serviceTask id="work"><b:extensionElements>
          <z:taskDefinition type=" =kind "/><other:taskDefinition/></b:extensionElements></b:serviceTask>
        <b:boundaryEvent id="slow" attachedToRef="own:work"><b:timerEventDefinition><b:timeDuration>
          <!-- generous --><![CDATA[PT1H]]>
        </b:timeDuration></b:timerEventDefinition></b:boundaryEvent>
        <b:endEvent id="end"><b:signalEventDefinition signalRef="own:s"/></b:endEvent>
        <b:sequenceFlow id="f" sourceRef=" start" targetRef="work "/>
      </b:process>
    </b:definitions>""".replace("\n", "\r\n").encode("utf-16")
    [order] = read_processes("order.bpmn", content)
    work = order.flows["f"].target
    assert (order.id, work.line, work.job.type.run({"kind": "a"})) == ("p", 8, "a")
    assert (work.awaited[0].event.value.value, order.nodes["end"].event.name.value) == ("PT1H", "größer")


def test_a_long_chain_needs_no_recursion():
    tasks = [f"t{number}" for number in range(10_000)]
    order = s.read(*(f'<task id="{task}"/>' for task in tasks), " -> ".join(["start", *tasks]))
    assert len(order.flows) == 10_000


def test_deep_nesting_needs_no_recursion():
    opening = "".join(f'<subProcess id="s{depth}"><startEvent id="e{depth}"/>' for depth in range(1500))
    content = bpmn(process(f'<startEvent id="start"/>{opening}{"</subProcess>" * 1500}'))
    [order] = read_processes("order.bpmn", content, max_depth=2000)
    assert order.nodes["e1499"].parent.parent.id == "s1498"
