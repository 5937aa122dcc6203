"""A signal's broadcast is queued before its thrower's completion, and what it triggers after that."""

import pytest

from tests.models import process

pytestmark = pytest.mark.anyio

SIGNAL, GO = '<signal id="s" name="go"/>', '<signalEventDefinition signalRef="s"/>'


async def test_a_thrower_completes_before_its_own_signal_interrupts_the_scope(shop):
    await shop.deploy(
        SIGNAL
        + process(f"""
            <startEvent id="start"/><boundaryEvent id="caught" attachedToRef="sub">{GO}</boundaryEvent>
            <subProcess id="sub"><startEvent id="in"/><endEvent id="thrown">{GO}</endEvent>
                in -> thrown
            </subProcess>
            start -> sub
        """)
    )
    instance = await shop.start()

    assert await instance.completed() == ["start", "in", "thrown", "caught"]
    assert await instance.terminated() == ["sub"]


async def test_a_thrower_completes_before_a_receiver_beside_it(shop):
    await shop.deploy(
        SIGNAL
        + process(f"""
            <startEvent id="start"/><parallelGateway id="fork"/>
            <intermediateThrowEvent id="thrown">{GO}</intermediateThrowEvent>
            <intermediateCatchEvent id="caught">{GO}</intermediateCatchEvent>
            start -> fork -> thrown
            fork -> caught
        """)
    )
    instance = await shop.start()

    completed = [event.data["element_id"] for event in await instance.history("ELEMENT.COMPLETED")]
    assert completed == ["start", "fork", "thrown", "caught", "p"]
