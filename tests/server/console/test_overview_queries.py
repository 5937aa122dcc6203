from dataclasses import astuple

import pytest

from flowlane import Rejected
from tests.models import process

pytestmark = pytest.mark.anyio

LOOP = """<startEvent id="s"/>
<job id="each" type="work">
  <multiInstanceLoopCharacteristics>
    <zeebe:loopCharacteristics inputCollection="=items"/>
  </multiInstanceLoopCharacteristics>
</job>
<job id="last" type="last"/>
s -> each -> last"""


async def test_elements_count_by_iteration_and_by_version(shop):
    [old] = (await shop.deploy(LOOP)).processes
    three, none, broken, cancelled = [await shop.start({"items": each}) for each in ([1, 2, 3], [], "?", [1, 2])]
    await three.complete("work")
    await shop.engine.cancel(cancelled.key)
    [new] = (await shop.deploy(LOOP.replace('type="last"', 'type="other"'))).processes
    await shop.start({"items": [1]})

    async def counts(**of):
        return [astuple(each) for each in await shop.query.element_counts(**of)]

    assert [astuple(each) for each in await shop.query.process_counts()] == [(old.key, 3, 1), (new.key, 1, 0)]
    assert await counts(definition_key=old.key) == [("each", 2, 1, None, None), ("last", 1, 0, None, None)]
    assert await counts(instance_key=three.key) == [("each", 2, 0, 1, 0), ("s", 0, 0, 1, 0)]
    assert await counts(instance_key=none.key) == [("each", 0, 0, 0, 0), ("last", 1, 0, 0, 0), ("s", 0, 0, 1, 0)]
    assert (await counts(instance_key=broken.key))[0] == ("each", 0, 1, 0, 0)
    assert (await counts(instance_key=cancelled.key))[0] == ("each", 0, 0, 0, 2)


async def test_instances_are_filtered_and_paged_from_the_newest(shop):
    await shop.deploy(LOOP)
    a, b, c, d = [(await shop.start({"items": each}, business_id=n)).key for n, each in enumerate(([1], [], "?", [1]))]
    await shop.engine.cancel(d)

    async def keys(**filters):
        return [each.key for each in await shop.query.newest_instances(**filters)]

    assert await keys(limit=3) == [d, c, b]
    assert await keys(limit=3, before=b) == [a]
    assert await keys(state="ACTIVE", process_id="p") == [c, b, a]
    assert await keys(element_id="each") == [c, a]
    assert await keys(with_incident=True) == [c]
    assert await keys(business_id=1) == [b]
    assert await keys(process_id="q") == []


async def test_a_meaningless_question_is_refused(shop):
    for question, cause in [
        (shop.query.element_counts(), "either a definition_key or an instance_key"),
        (shop.query.element_counts(definition_key=1, instance_key=1), "either"),
        (shop.query.newest_instances(state="active"), "the state must be one of"),
        (shop.query.newest_messages(only="ALL"), "`only` must be"),
    ]:
        with pytest.raises(Rejected, match=cause):
            await question


async def test_calls_are_stuck_all_the_way_up_from_an_incident(shop):
    def calling(name, called):
        call = f'<callActivity id="to-{called}"><zeebe:calledElement processId="{called}"/></callActivity>'
        return process(f'<startEvent id="{name}-s"/>{call}\n{name}-s -> to-{called}', name)

    await shop.deploy(calling("p", "middle") + calling("middle", "inner") + process(LOOP, "inner"))
    broken, _ = await shop.start({"items": "?"}), await shop.start({"items": [1]})

    async def calls(**where):
        return [(each["root_key"], each["element_id"]) for each in (await shop.query.search("elements", where)).items]

    assert await calls(is_stuck_call=True) == [(broken.key, "to-middle"), (broken.key, "to-inner")]
    assert await calls(is_stuck_call=True, instance_key=broken.key) == [(broken.key, "to-middle")]
