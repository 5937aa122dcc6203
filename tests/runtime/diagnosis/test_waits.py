from datetime import timedelta

import pytest

from tests.models import process
from tests.runtime.diagnosis.cases import codes, message, only, timer, waits_after_a_job

pytestmark = pytest.mark.anyio


def catching(definition):
    return f'<intermediateCatchEvent id="it">{definition}</intermediateCatchEvent>'


def each_of(collection):
    return f"""<multiInstanceLoopCharacteristics>
        <zeebe:loopCharacteristics inputCollection="={collection}" inputElement="orderId"/>
        </multiInstanceLoopCharacteristics>"""


async def start(shop, element, variables=None):
    body = f'<startEvent id="start"/>{element}\nstart -> it'
    await shop.deploy(message("m", "paid") + '<signal id="s" name="go"/>' + process(body))
    return await shop.start(variables)


async def complete_user_task(shop, instance):
    [task] = await shop.query.user_tasks(instance_key=instance.key)
    await shop.engine.complete_user_task(task.key)


WAITS = {
    "WAITING_FOR_MESSAGE": (
        '<receiveTask id="it" messageRef="m"/>',
        '"paid" with the key "A-1"',
        lambda shop, _: shop.engine.publish_message("paid", "A-1"),
    ),
    "WAITING_FOR_JOB": ('<job id="it" type="x"/>', "no worker has ever taken", lambda _, it: it.complete("x")),
    "WAITING_FOR_TIMER": (catching(timer("PT1H")), "01:00:00 UTC (in 55 min)", lambda shop, _: shop.advance(3600)),
    "WAITING_FOR_USER": (
        '<userTask id="it"><zeebe:userTask/><zeebe:assignmentDefinition candidateGroups="sales"/></userTask>',
        'offered to "sales"',
        complete_user_task,
    ),
    "WAITING_FOR_SIGNAL": (
        catching('<signalEventDefinition signalRef="s"/>'),
        'signal "go"',
        lambda shop, _: shop.engine.broadcast_signal("go"),
    ),
    "WAITING_FOR_CONDITION": (
        catching("<conditionalEventDefinition><condition>=stock > 5</condition></conditionalEventDefinition>"),
        "stock = 2",
        lambda shop, it: shop.engine.set_variables(it.key, {"stock": 6}),
    ),
}


@pytest.mark.parametrize("code", WAITS)
async def test_a_wait_is_reported_for_as_long_as_it_lasts(shop, code):
    element, words, end_it = WAITS[code]
    instance = await start(shop, element, {"orderId": "A-1", "stock": 2})
    await shop.advance(timedelta(minutes=5))
    report = await shop.engine.why(instance.key)
    assert codes(report) == [code]
    finding = only(report, code)
    assert (finding.element_id, finding.evidence["since"]) == ("it", "2030-01-01T00:00:00+00:00")
    assert words in str(finding)
    assert "5 min ago" in str(finding)
    await end_it(shop, instance)
    report = await shop.engine.why(instance.key)
    assert report.findings == []
    assert " completed on " in str(report)


async def test_the_life_of_a_job(shop):
    instance = await start(shop, '<job id="it" type="send-mail"/>')
    shop.engine.worker("send_mail")(lambda: None)

    async def finding():
        return only(await shop.engine.why(instance.key), "WAITING_FOR_JOB")

    assert 'a handler for "send_mail"' in (await finding()).fix
    await shop.engine.activate_jobs("send-mail", timeout=10)
    assert "is working on" in (await finding()).message
    assert (await finding()).evidence["lost_leases"] == 0
    await shop.advance(11)
    assert "lease was lost once" in (await finding()).message
    [job] = await shop.engine.activate_jobs("send-mail", timeout=10)
    await shop.engine.fail_job(job.key, retries=1, message="SMTP is down", backoff=60)
    assert "back-off until 2030-01-01 00:01:11" in (await finding()).message
    assert "last failure: SMTP is down" in (await finding()).details

    await shop.advance(60)
    await shop.engine.activate_jobs("send-mail")
    await shop.engine.fail_job(job.key, retries=0, message="SMTP is gone")
    report = await shop.engine.why(instance.key)
    [incident] = await instance.incidents()
    assert codes(report) == ["INCIDENT"]
    assert "SMTP is gone" in report.findings[0].message
    assert report.findings[0].commands == (f"flowlane resolve {incident.key} --retries 3",)


@pytest.mark.parametrize(
    ("split", "join", "missing", "unreachable"),
    [
        ("parallel", "parallel", ["b_join", "c_join"], []),
        ("exclusive", "parallel", ["b_join", "c_join"], ["b_join", "c_join"]),
        ("inclusive", "inclusive", ["b_join"], []),
    ],
)
async def test_a_join_names_the_missing_flows(shop, split, join, missing, unreachable):
    branches = {"a": "true", "b": "true", "c": "false"}
    body = f'<{split}Gateway id="it"/><{join}Gateway id="join"/>'
    for name, condition in branches.items():
        condition = "" if split == "parallel" else f" if ={condition}"
        body += f'<job id="{name}" type="{name}"/>\nit -> {name}{condition}\n{name} -> join\n'
    instance = await start(shop, body)
    assert "WAITING_AT_JOIN" not in codes(await shop.engine.why(instance.key))
    await shop.advance(60)
    await instance.complete("a")
    finding = only(await shop.engine.why(instance.key), "WAITING_AT_JOIN")
    since = "2030-01-01T00:01:00+00:00"
    assert finding.evidence == {"arrived": ["a_join"], "missing": missing, "unreachable": unreachable, "since": since}
    assert ("for ever" in finding.message) == bool(unreachable)


async def test_an_incident_shows_its_expression_its_variables_and_the_cure(shop):
    instance = await start(shop, '<receiveTask id="it" messageRef="m"/>', {"order_id": "A-1"})
    [incident] = await instance.incidents()
    finding = only(await shop.engine.why(instance.key), "INCIDENT")
    assert finding.details[1:] == ("expression =orderId", "orderId is not set, but order_id is")
    assert finding.commands == (f"flowlane set {instance.key} --var orderId=VALUE", f"flowlane resolve {incident.key}")
    await shop.engine.set_variables(instance.key, {"orderId": "A-1"})
    await shop.engine.resolve_incident(incident.key)
    assert codes(await shop.engine.why(instance.key)) == ["WAITING_FOR_MESSAGE"]


async def test_the_key_of_a_boundary_event_cannot_see_the_inputs_of_its_task(shop):
    body = """
        <job id="it" type="x"><zeebe:ioMapping><zeebe:input source="=1" target="orderId"/></zeebe:ioMapping></job>
        <boundaryEvent id="paid" attachedToRef="it"><messageEventDefinition messageRef="m"/></boundaryEvent>
    """
    finding = only(await shop.engine.why((await start(shop, body)).key), "INCIDENT")
    assert 'orderId is not set here: it is local to "it"' in finding.details


async def test_an_undecided_gateway_shows_the_variables_of_all_its_conditions(shop):
    body = '<exclusiveGateway id="it"/><task id="a"/><task id="b"/>\nit -> a if =x > 5\nit -> b if =y = "b"'
    finding = only(await shop.engine.why((await start(shop, body, {"x": 1, "y": "B", "z": 0})).key), "INCIDENT")
    assert finding.evidence["variables"] == {"x": 1, "y": "B"}


async def test_an_idle_ad_hoc_sub_process_waits_for_a_choice(shop):
    instance = await start(shop, '<adHocSubProcess id="it"><job id="a" type="a"/></adHocSubProcess>')
    assert only(await shop.engine.why(instance.key), "WAITING_FOR_USER").evidence["elements"] == ["a"]


async def test_called_instances_are_followed_and_their_callers_are_not(shop):
    await shop.deploy(waits_after_a_job())
    body = """
        <startEvent id="start"/><callActivity id="call"><zeebe:calledElement processId="p"/></callActivity>
        <userTask id="beside"><zeebe:userTask/></userTask>
        start -> call
        start -> beside
    """
    await shop.deploy(process(body, "parent"), "parent.bpmn")
    parent = await shop.start({"orderId": "A-1"}, "parent")
    [child] = await shop.query.instances(parent_key=parent.key)
    await shop.engine.publish_message("payment-received", "a-1")
    of_child = [("KEY_MISMATCH", child.key), ("WAITING_FOR_JOB", child.key)]
    for key, found in ((child.key, of_child), (parent.key, [*of_child, ("WAITING_FOR_USER", parent.key)])):
        assert [(each.code, each.instance_key) for each in (await shop.engine.why(key)).findings] == found
    await shop.engine.cancel(parent.key)
    assert "was terminated on" in (report := await shop.engine.why(child.key)).summary
    assert ('at "reserve"' in report.summary, report.findings) == (True, [])


async def test_many_iterations_make_a_short_report_that_still_finds_the_one_mismatch(shop):
    keys = [f"A-{number}" for number in range(1000)]
    instance = await start(shop, f'<receiveTask id="it" messageRef="m">{each_of("keys")}</receiveTask>', {"keys": keys})
    await shop.engine.settle()
    await shop.engine.publish_message("paid", "a-777")
    report = await shop.engine.why(instance.key)
    assert [(each.code, each.count) for each in report.findings] == [("KEY_MISMATCH", 1), ("WAITING_FOR_MESSAGE", 1000)]
    assert report.findings[0].evidence["correlation_key"] == "A-777"
    assert len(str(report).splitlines()) < 25
    assert (await shop.engine.why_message("paid", "a-777")).findings == report.findings[:1]


async def test_nobody_is_told_to_publish_a_message_that_would_interrupt_the_work(shop):
    body = """
        <job id="it" type="x"/>
        <boundaryEvent id="cancelled" attachedToRef="it"><messageEventDefinition messageRef="m"/></boundaryEvent>
    """
    finding = only(await shop.engine.why((await start(shop, body, {"orderId": 1})).key), "WAITING_FOR_MESSAGE")
    assert finding.message.endswith('That would interrupt "it".')
    assert finding.fix.startswith("None, unless")
