"""Names, keys, ids, users and values come back as they went in, from the database and not from the cache."""

import random

import pytest

from flowlane import Limits, Rejected

pytestmark = pytest.mark.anyio

_RANDOM = random.Random(1)
TEXTS = {
    "controls": "\x00a\x01\x010\x011\x1f\x7f\r\n\t\x00",
    "syntax": "'\"\\u0000\\u0001 %s ? $1 {rows} {position} _% ;-- \\",
    "unicode": " É\u0301ß\u2028\ufeff\uffff\U0001f600\U0010ffff ",
    "longest": "".join(chr(_RANDOM.randrange(0xD800)) for _ in range(32_766)) + "\x00\x01",  # which will not compress
}
MODEL = """
    <message id="m" name="=text"><zeebe:subscription correlationKey="=text"/></message>
    <message id="go" name="go"/><signal id="s" name="=text"/>
    <process id="p" isExecutable="true">
        <startEvent id="start"/><startEvent id="started"><messageEventDefinition messageRef="go"/></startEvent>
        <job id="work" type="=text"/>
        <userTask id="review">
            <zeebe:userTask/><zeebe:assignmentDefinition candidateUsers="=[text]" candidateGroups="=[text]"/>
        </userTask>
        <receiveTask id="waiting" messageRef="m"/>
        <intermediateCatchEvent id="signal"><signalEventDefinition signalRef="s"/></intermediateCatchEvent>
        <receiveTask id="buffered" messageRef="m"/>
        start -> work -> review -> waiting -> signal -> buffered
        started -> review
    </process>
"""


@pytest.fixture(params=TEXTS)
def text(request):
    return TEXTS[request.param]


async def test_any_text_goes_anywhere(shop, text):
    twin = text[:-1] + "x"
    await shop.restart(limits=Limits(cached_instances=1))
    engine, query = shop.engine, shop.query
    await shop.deploy(MODEL, name=text[:-5] + ".bpmn")
    running = await shop.start({"text": text, text: {text: [text]}}, business_id=text, tags=[text])
    other = await shop.start({"text": twin}, business_id=twin)

    assert (await engine.start("p", business_id=text)).key == running.key
    [instance] = await query.instances(business_id=text)
    assert (instance.key, instance.business_id, instance.tags) == (running.key, text, [text])

    [job] = await engine.activate_jobs(text, worker=text)
    assert (job.type, job.business_id, job.variables[text]) == (text, text, {text: [text]})
    await engine.fail_job(job.key, retries=0, message=text[:10_000])
    [incident] = await query.incidents(job_type=text)
    assert incident.message == text[:10_000]
    await engine.resolve_incident(incident.key, retries=1)
    assert [each.worker for each in await query.jobs(type=text)] == [text]
    await engine.complete_job(job.key)

    await other.complete(twin)
    [task] = await query.user_tasks(candidate_user=text, candidate_groups=[text])
    await engine.claim_user_task(task.key, text, action=text)
    await engine.set_variables(other.key, {"evicts": "the first"})
    assert [each.candidate_users for each in await query.user_tasks(assignee=text)] == [[text]]
    await engine.complete_user_task(task.key, user=text)

    [subscription] = await query.subscriptions()
    assert (subscription.message_name, subscription.correlation_key) == (text, text)
    assert (await engine.publish_message(text, twin)).instance_keys == []
    assert (await engine.publish_message(text, text, message_id=text)).instance_keys == [running.key]
    with pytest.raises(Rejected, match="duplicate"):
        await engine.publish_message(text, text, message_id=text)
    await engine.publish_message(text, text, {"last": text}, message_id=twin)
    assert (await engine.broadcast_signal(text)).instance_keys == [running.key]

    assert await running.state() == "COMPLETED"
    assert await running.variables() == {"text": text, text: {text: [text]}, "last": text}
    assert [event.data["user"] for event in await running.history("USER_TASK.COMPLETED")] == [text]
    assert [each.message_id for each in await query.messages(name=text, correlation_key=text)] == [text, twin]


async def test_any_text_is_a_start_key(shop, text):
    await shop.deploy(MODEL)
    [holder] = (await shop.engine.publish_message("go", text, {"text": "first"})).instance_keys
    await shop.restart()

    assert (await shop.engine.publish_message("go", text, {"text": text})).instance_keys == []
    await shop.engine.cancel(holder)

    assert [task.candidate_users for task in await shop.query.user_tasks()] == [[text]]
