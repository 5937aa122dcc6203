"""A null that comes from a mistake keeps its warning."""

import pytest

from tests.models import process

pytestmark = pytest.mark.anyio

MESSAGE = '<message id="m" name="paid"><zeebe:subscription correlationKey="=key"/></message>'
MISSPELT_THEN_AWAITED = MESSAGE + process("""
    <startEvent id="start"/>
    <job id="first" type="first"><zeebe:ioMapping><zeebe:output source="=orderID" target="id"/></zeebe:ioMapping></job>
    <job id="second" type="second"><zeebe:ioMapping><zeebe:output source="=id" target="key"/></zeebe:ioMapping></job>
    <receiveTask id="wait" messageRef="m"/>
    start -> first -> second -> wait
""")


@pytest.fixture
async def order(shop):
    await shop.deploy(MISSPELT_THEN_AWAITED)
    order = await shop.start({"orderId": "A-1"})
    await order.complete("first")
    await shop.restart()
    return order


async def test_the_warning_reaches_an_incident_many_steps_later(order):
    await order.complete("second")

    [incident] = await order.incidents()
    assert "no variable `orderID`; there is `orderId`" in incident.message
    assert [event.data["element_id"] for event in await order.history("EXPRESSION.WARNING")] == ["first"]


async def test_the_warning_ends_with_the_null_that_it_explains(shop, order):
    await shop.engine.set_variables(order.key, {"id": "A-1"})
    await shop.engine.set_variables(order.key, {"id": None})
    await shop.restart()
    await order.complete("second")

    [incident] = await order.incidents()
    assert "orderID" not in incident.message
