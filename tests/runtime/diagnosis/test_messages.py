import asyncio
import shutil
import subprocess
from datetime import timedelta

import pytest

from flowlane import Rejected
from tests.models import process
from tests.runtime.diagnosis.cases import codes, from_both_ends, message, only, timer, waits_after_a_job, waits_at_once

pytestmark = pytest.mark.anyio

PAID = "payment-received"
GIVES_UP = f'<boundaryEvent id="late" attachedToRef="wait">{timer("PT1H")}</boundaryEvent>'
STARTS_ON_A_MESSAGE = '<message id="placed" name="order-placed"/>' + process(
    """
    <startEvent id="start"><messageEventDefinition messageRef="placed"/></startEvent><job id="work" type="work"/>
    start -> work
    """,
    "started",
)


async def test_a_key_mismatch_shows_both_keys_and_the_command_that_mends_it(shop):
    await shop.deploy(waits_at_once())
    order = await shop.start({"orderId": "ORD-1042"})
    await shop.engine.publish_message(PAID, "ord-1042\u00a0", {"amount": 5})
    await shop.restart()
    finding = await from_both_ends(shop, order, PAID, "ord-1042\u00a0", "KEY_MISMATCH")
    assert finding.element_id == "wait"
    assert finding.details[:4] == (
        'instance  "ORD-1042"',
        "           ^^^",
        'message   "ord-1042\\u00a0"',
        "           ^^^     ^^^^^^",
    )
    assert finding.commands == ("flowlane publish payment-received ORD-1042 --var amount=5",)


async def test_a_mismatch_is_found_before_the_wait_and_after_it(shop):
    await shop.deploy(waits_after_a_job(extra=GIVES_UP))
    order = await shop.start({"orderId": "A-1"}, business_id="a-1")
    await shop.engine.publish_message(PAID, "a-1")
    assert "will wait for" in (await from_both_ends(shop, order, PAID, "a-1", "KEY_MISMATCH")).message
    await order.complete("reserve")
    await shop.advance(timedelta(hours=2))
    assert await order.state() == "COMPLETED"
    assert "waited for" in (await from_both_ends(shop, order, PAID, "a-1", "KEY_MISMATCH")).message


async def test_a_mismatch_that_has_been_made_good_is_not_reported(shop):
    await shop.deploy(waits_after_a_job())
    order = await shop.start({"orderId": "A-1"})
    await shop.engine.publish_message(PAID, "a-1")
    await shop.engine.publish_message(PAID, "A-1")
    assert codes(await shop.engine.why(order.key)) == ["NOT_WAITING_YET", "WAITING_FOR_JOB"]
    await order.complete("reserve")
    assert codes(await shop.engine.why(order.key)) == ["WAITING_FOR_JOB"]


@pytest.mark.parametrize("is_delivered", [True, False])
async def test_a_similar_message_that_belongs_to_another_instance_is_no_near_miss(shop, is_delivered):
    await shop.deploy(waits_after_a_job())
    ours, theirs = await shop.start({"orderId": "aB3"}), await shop.start({"orderId": "Ab3"})
    for instance in (ours, theirs) if is_delivered else (ours,):
        await instance.complete("reserve")
    await shop.engine.publish_message(PAID, "Ab3")
    assert codes(await shop.engine.why(ours.key)) == ["WAITING_FOR_MESSAGE"]
    report = await shop.engine.why_message(PAID, "Ab3")
    assert codes(report) == ([] if is_delivered else ["NOT_WAITING_YET"])
    assert (f'received by instance {theirs.key} of "p" at "wait"' in report.summary) == is_delivered


async def test_a_start_event_that_takes_any_key_does_not_hide_a_mismatch(shop):
    await shop.deploy(waits_at_once("order-placed"))
    await shop.deploy(STARTS_ON_A_MESSAGE, "started.bpmn")
    order = await shop.start({"orderId": "A-1"})
    await shop.engine.publish_message("order-placed", "a-1")
    await from_both_ends(shop, order, "order-placed", "a-1", "KEY_MISMATCH")


async def test_a_similar_name_that_the_model_has_is_no_typo(shop):
    body = """
        <startEvent id="start"/><receiveTask id="first" messageRef="one"/><receiveTask id="second" messageRef="many"/>
        start -> first -> second
    """
    await shop.deploy(message("one", "parcel-sent") + message("many", "parcels-sent") + process(body))
    order = await shop.start({"orderId": "A-1"})
    await shop.engine.publish_message("parcels-sent", "A-1")
    assert codes(await shop.engine.why(order.key)) == ["NOT_WAITING_YET", "WAITING_FOR_MESSAGE"]


async def test_a_message_is_early_for_an_instance_at_an_earlier_element(shop):
    await shop.deploy(waits_after_a_job())
    order, _ = await shop.start({"orderId": 4711}), await shop.start({"orderId": 4712})
    assert codes(await shop.engine.why(order.key)) == ["WAITING_FOR_JOB"]
    assert only(await shop.engine.why_message(PAID, 4711), "NOT_WAITING_YET").instance_key == order.key
    await shop.engine.publish_message(PAID, 4711)
    finding = await from_both_ends(shop, order, PAID, 4711, "NOT_WAITING_YET")
    assert (finding.element_id, finding.evidence["still_at"]) == ("wait", ["reserve"])
    assert codes(await shop.engine.why_message("another", 4711)) == []


async def test_a_key_that_the_instance_no_longer_gives_is_not_expected(shop):
    await shop.deploy(waits_after_a_job())
    order = await shop.start({"orderId": "A-1"})
    await shop.engine.set_variables(order.key, {"orderId": "A-2"})
    assert codes(await shop.engine.why_message(PAID, "A-1")) == []
    assert codes(await shop.engine.why_message(PAID, "A-2")) == ["NOT_WAITING_YET"]


async def test_a_wait_on_a_branch_that_was_not_taken_is_not_expected(shop):
    body = """
        <startEvent id="start"/><exclusiveGateway id="how" default="how_cash"/>
        <job id="cash" type="cash"/><receiveTask id="wait" messageRef="m"/>
        start -> how -> cash
        how -> wait if =false
    """
    await shop.deploy(message("m", PAID) + process(body))
    await shop.start({"orderId": "A-1"})
    assert codes(await shop.engine.why_message(PAID, "A-1")) == []


@pytest.mark.parametrize(
    "later",
    [
        """<subProcess id="later"><zeebe:ioMapping><zeebe:input source="=order.id" target="ref"/></zeebe:ioMapping>
           <startEvent id="in"/><receiveTask id="wait" messageRef="byRef"/>\nin -> wait\n</subProcess>""",
        """<receiveTask id="later" messageRef="byRef">
           <zeebe:ioMapping><zeebe:input source="=order.id" target="ref"/></zeebe:ioMapping></receiveTask>""",
        """<job id="later" type="x"/>
           <boundaryEvent id="wait" attachedToRef="later"><messageEventDefinition messageRef="m"/></boundaryEvent>""",
        f"""<eventBasedGateway id="later"/><intermediateCatchEvent id="day">{timer("P1D")}</intermediateCatchEvent>
           <intermediateCatchEvent id="wait"><messageEventDefinition messageRef="m"/></intermediateCatchEvent>
           later -> wait\nlater -> day""",
        """<subProcess id="later"><startEvent id="in"/><userTask id="stay"><zeebe:userTask/></userTask>\nin -> stay
           <subProcess id="aside" triggeredByEvent="true">
           <startEvent id="wait"><messageEventDefinition messageRef="m"/></startEvent></subProcess></subProcess>""",
        '<receiveTask id="later" messageRef="constant"/>',
    ],
    ids=["sub-process", "input", "boundary", "gateway", "event sub-process", "constant"],
)
async def test_the_forecast_of_a_key_is_what_the_instance_then_gives(shop, later):
    messages = (
        message("m", PAID, "=order.id") + message("byRef", PAID, "=ref") + message("constant", PAID, "=&quot;A-1&quot;")
    )
    body = f'<startEvent id="start"/><job id="first" type="first"/>\nstart -> first -> later\n{later}'
    await shop.deploy(messages + process(body))
    order = await shop.start({"order": {"id": "A-1"}})
    early = only(await shop.engine.why_message(PAID, "A-1"), "NOT_WAITING_YET")
    await order.complete("first")
    report = await shop.engine.why_message(PAID, "A-1")
    assert [(each.code, each.element_id) for each in report.findings] == [("WAITING_FOR_MESSAGE", early.element_id)]


@pytest.mark.parametrize("ttl", [0, 30, 90])
async def test_an_expired_message_names_the_ttl_that_would_have_done(shop, ttl):
    await shop.deploy(waits_after_a_job())
    order = await shop.start({"orderId": "A-1"})
    await shop.engine.publish_message(PAID, "A-1", ttl=ttl)
    await shop.advance(90)
    assert codes(await shop.engine.why_message(PAID, "A-1")) == ["MESSAGE_EXPIRED", "NOT_WAITING_YET"]
    await order.complete("reserve")
    await shop.advance(600)
    evidence = (await from_both_ends(shop, order, PAID, "A-1", "MESSAGE_EXPIRED")).evidence
    assert (evidence["early_by_seconds"], evidence["ttl_seconds"], evidence["needed_ttl_seconds"]) == (90, ttl, 91)

    second = await shop.start({"orderId": "A-2"})
    await shop.engine.publish_message(PAID, "A-2", ttl=evidence["needed_ttl_seconds"])
    await shop.advance(90)
    await second.complete("reserve")
    await shop.advance(600)
    assert codes(await shop.engine.why(second.key)) == ["WAITING_FOR_JOB"]


async def test_a_message_that_another_instance_took(shop):
    await shop.deploy(waits_at_once())
    first, second = await shop.start({"orderId": "A-1"}), await shop.start({"orderId": "A-1"})
    await shop.engine.publish_message(PAID, "A-1", ttl=0)
    assert (await from_both_ends(shop, second, PAID, "A-1", "MESSAGE_TAKEN")).evidence["taken_by"] == first.key


async def test_nothing_is_taken_by_another_process_or_before_the_instance_began(shop):
    await shop.deploy(waits_at_once())
    await shop.deploy(waits_at_once(process_id="other"), "other.bpmn")
    await shop.start({"orderId": "A-1"})
    await shop.start({"orderId": "A-2"}, "other")
    await shop.engine.publish_message(PAID, "A-1")
    await shop.engine.publish_message(PAID, "A-2")
    assert await (await shop.start({"orderId": "A-2"})).state() == "COMPLETED"
    assert codes(await shop.engine.why_message(PAID, "A-2")) == []
    await shop.advance(timedelta(days=30))
    assert codes(await shop.engine.why((await shop.start({"orderId": "A-1"})).key)) == ["WAITING_FOR_MESSAGE"]


async def test_an_instance_does_not_take_a_message_from_itself(shop):
    await shop.deploy(waits_after_a_job(extra="ship -> wait"))
    order = await shop.start({"orderId": "A-1"})
    await shop.engine.publish_message(PAID, "A-1", ttl=0)
    await order.complete("reserve")
    await shop.engine.publish_message(PAID, "A-1")
    await order.complete("ship")
    report = await shop.engine.why(order.key)
    assert codes(report) == ["WAITING_FOR_MESSAGE"]
    assert "a process receives each message once" in str(report)


async def test_a_message_that_came_after_the_timer(shop):
    await shop.deploy(waits_after_a_job(extra=f'{GIVES_UP}<job id="cancel" type="cancel"/>\nlate -> cancel'))
    order = await shop.start({"orderId": "A-1"})
    await order.complete("reserve")
    await shop.advance(timedelta(hours=1))
    assert codes(await shop.engine.why(order.key)) == ["WAITING_FOR_JOB"]
    await shop.advance(timedelta(minutes=5))
    await shop.engine.publish_message(PAID, "A-1")
    finding = await from_both_ends(shop, order, PAID, "A-1", "MESSAGE_TOO_LATE")
    assert 'came 5 min after the wait had ended. The instance is now at "cancel"' in finding.message


@pytest.mark.parametrize(
    ("name", "expression", "key"),
    [("invoice-settled", "=orderId", "A-1"), ("payment_received", "=orderId", "A-1"), (PAID, "=invoiceId", "INV-9")],
)
async def test_a_message_that_fits_only_a_newer_version(shop, name, expression, key):
    await shop.deploy(waits_at_once())
    old = await shop.start({"orderId": "A-1", "invoiceId": "INV-9"})
    other = await shop.start({"orderId": "A-2", "invoiceId": "INV-8"})
    await shop.deploy(waits_at_once(name, expression))
    await shop.restart()
    assert codes(await shop.engine.why(old.key)) == ["WAITING_FOR_MESSAGE"]
    await shop.engine.publish_message(name, key)
    finding = await from_both_ends(shop, old, name, key, "OLD_VERSION")
    assert (finding.evidence["version"], finding.evidence["newer_version"]) == (1, 2)
    assert finding.commands == ("flowlane publish payment-received A-1",)
    assert codes(await shop.engine.why(old.key)) == ["OLD_VERSION", "WAITING_FOR_MESSAGE"]
    assert codes(await shop.engine.why(other.key)) == ["WAITING_FOR_MESSAGE"]
    await shop.engine.publish_message(PAID, "A-1")
    assert codes(await shop.engine.why(old.key)) == []


async def test_a_newer_version_that_waits_alike_is_not_blamed(shop):
    await shop.deploy(waits_at_once())
    old = await shop.start({"orderId": "A-1"})
    await shop.deploy(waits_after_a_job())
    await shop.engine.publish_message(PAID, "a-1")
    assert codes(await shop.engine.why(old.key)) == ["KEY_MISMATCH", "WAITING_FOR_MESSAGE"]


async def test_a_message_that_misses_a_start_event(shop):
    await shop.deploy(STARTS_ON_A_MESSAGE)
    assert "would start an instance" in str(await shop.engine.why_message("order-placed", "A-1"))
    assert codes(await shop.engine.why_message("order-paid", "A-1")) == []
    assert only(await shop.engine.why_message("orderPlaced", "A-1"), "NAME_MISMATCH").instance_key is None
    [holder] = (await shop.engine.publish_message("order-placed", "A-1")).instance_keys
    assert codes(await shop.engine.why_message("order-placed", "A-1")) == []
    await shop.engine.publish_message("order-placed", "A-1")
    assert only(await shop.engine.why_message("order-placed", "A-1"), "START_BLOCKED").instance_key == holder


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("key", ["it's $(echo x) `y` \\ !", "\x1b[2J\nA\u202e\u00e9'7", "--help"])
async def test_text_stays_text_in_the_report_and_in_its_commands(shop, key):
    await shop.deploy(waits_at_once())
    order = await shop.start({"orderId": key})
    await shop.engine.publish_message(PAID, f"{key} ")
    report = await shop.engine.why(order.key)
    assert str(report).replace("\n", "").isprintable()
    [command] = only(report, "KEY_MISMATCH").commands
    script = f"flowlane() {{ printf '%s\\0' \"$@\"; }}; {command}"
    words = subprocess.run(["bash", "-c", script], capture_output=True, check=True).stdout.decode().split("\0")
    assert words == ["publish", *(["--"] if key.startswith("-") else ()), PAID, key, ""]


async def test_a_long_key_is_shown_where_it_differs(shop):
    await shop.deploy(waits_at_once())
    order = await shop.start({"orderId": "x" * 30_000 + "A\0"})
    await shop.engine.publish_message(PAID, "x" * 30_000 + "a\0")
    report = await shop.engine.why(order.key)
    assert 'xA\\u0000"' in only(report, "KEY_MISMATCH").details[0]
    assert len(str(report)) < 2500


async def test_bad_questions_are_refused(shop):
    for question, code in [
        (shop.engine.why(12345), "NOT_FOUND"),
        (shop.engine.why("12"), "INVALID_ARGUMENT"),
        (shop.engine.why_message("", "A-1"), "INVALID_ARGUMENT"),
        (shop.engine.why_message(PAID, None), "INVALID_ARGUMENT"),
    ]:
        with pytest.raises(Rejected) as refusal:
            await question
        assert refusal.value.code == code


async def test_a_message_is_explained_however_many_like_it_have_come_since(shop):
    first = await shop.engine.publish_message("placed", "", ttl=0)
    await shop.advance(1)
    await asyncio.gather(*(shop.engine.publish_message("placed", "", ttl=60) for _ in range(130)))

    assert "it was dropped" in (await shop.engine.why_message("placed", "", message_key=first.message_key)).summary
    with pytest.raises(Rejected, match="no message with that name"):
        await shop.engine.why_message("other", "", message_key=first.message_key)
