"""The models that the tests of several nodes share, and a load of orders."""

import asyncio

from flowlane import Resource
from tests.models import bpmn, process

KEY = '<zeebe:subscription correlationKey="=id"/>'
MODELS = Resource(
    "shop.bpmn",
    bpmn(
        f'<message id="paid" name="paid">{KEY}</message><message id="placed" name="placed"/><signal id="go" name="go"/>'
        + process(
            """<startEvent id="s1"/><receiveTask id="wait" messageRef="paid"/>
            <boundaryEvent id="late" attachedToRef="wait">
                <timerEventDefinition><timeDuration>PT1H</timeDuration></timerEventDefinition>
            </boundaryEvent>
            s1 -> wait""",
            "waiter",
        )
        + process(
            """<startEvent id="s2"><messageEventDefinition messageRef="placed"/></startEvent><job id="j2" type="pick"/>
            s2 -> j2""",
            "picker",
        )
        + process(
            """<startEvent id="s3"/>
            <intermediateCatchEvent id="hear"><signalEventDefinition signalRef="go"/></intermediateCatchEvent>
            s3 -> hear""",
            "listener",
        )
        + process(
            """<startEvent id="s4"/><job id="reserve" type="reserve"/><receiveTask id="pay" messageRef="paid"/>
            s4 -> reserve -> pay""",
            "order",
        )
    ),
)


async def reserve(id: str):
    return {"reserved": id}


async def place_order(nodes, number):
    """Without a business id or a message id, so that a commit that ran twice would show."""
    id = f"order {number}"
    starter, payer = nodes[number % len(nodes)], nodes[number // 2 % len(nodes)]
    started, _ = await asyncio.gather(starter.start("order", {"id": id}), payer.publish_message("paid", id, {"by": id}))
    assert await payer.result(started.key) == {"id": id, "reserved": id, "by": id}


async def check_orders(node, count):
    assert [each.state for each in await node.query.instances()] == ["COMPLETED"] * count
    assert [len(each.deliveries) for each in await node.query.messages()] == [1] * count
    ended = set()
    position = 0
    async for event in node.events():
        position += 1
        assert event.position == position
        if event.type == "ELEMENT.COMPLETED" and event.key == event.instance_key:
            ended.add(event.key)
            if len(ended) == count:
                return
