from datetime import timedelta

import pytest

from flowlane import Rejected
from tests.models import process

pytestmark = pytest.mark.anyio

SHADOWING = """
    <startEvent id="start"/><job id="last" type="last"/>
    <subProcess id="sub">
        <zeebe:ioMapping><zeebe:input source="=price * 2" target="price"/></zeebe:ioMapping>
        <startEvent id="in"/><job id="quote" type="quote"/><job id="check" type="check"/>
        in -> quote -> check
    </subProcess>
    start -> sub -> last
"""
LOOP = """
    <startEvent id="start"/>
    <job id="each" type="each">
    <multiInstanceLoopCharacteristics><zeebe:loopCharacteristics inputCollection="=items"
        inputElement="item" outputCollection="results" outputElement="=result"/></multiInstanceLoopCharacteristics>
    </job>
    start -> each
"""


def origins(scope):
    return {each.name: (each.value, each.source, each.element_id) for each in scope.variables}


async def test_the_tree_shows_who_wrote_what_and_what_is_shadowed(shop):
    await shop.deploy(SHADOWING)
    order = await shop.start({"price": 5})
    await shop.advance(60)
    await order.complete("quote", {"price": 9, "carrier": "DHL"})
    root = await shop.query.scopes(order.key)
    [sub] = root.children
    assert [child.element_id for child in sub.children] == ["check"]
    assert origins(root) == {"price": (5, "START", "p"), "carrier": ("DHL", "JOB", "quote")}
    assert origins(sub) == {"price": (9, "JOB", "quote")}
    (outer, carrier), [inner] = root.variables, sub.variables
    assert (outer.shadowed_in, inner.shadows, carrier.shadowed_in, outer.shadows) == ([sub.key], root.key, [], None)
    assert inner.written_at - outer.written_at == timedelta(seconds=60)


async def test_an_ended_instance_keeps_its_last_variables_and_all_their_history(shop):
    await shop.deploy(SHADOWING)
    order = await shop.start({"price": 5})
    await order.complete("quote", {"price": 9})
    await order.complete("check")
    await shop.engine.set_variables(order.key, {"price": 6})
    await order.complete("last", {"price": 6})
    root = await shop.query.scopes(order.key)
    assert (root.state, root.children, origins(root)) == ("COMPLETED", [], {"price": (6, "API", "p")})
    writes = await shop.query.variable_history(order.key, "price")
    assert [(each.value, each.source, each.element_id, each.scope_element_id, each.created) for each in writes] == [
        (5, "START", "p", "p", True),
        (10, "MAPPING", "sub", "sub", True),
        (9, "JOB", "quote", "sub", False),
        (6, "API", "p", "p", False),
    ]
    assert await shop.query.variable_history(order.key, "Price") == []


async def test_a_loop_shows_its_results_so_far_and_can_be_cut_short(shop):
    await shop.deploy(LOOP)
    order = await shop.start({"items": list("abcde")})
    await shop.engine.complete_job((await order.jobs())[1].key, {"result": "B"})
    [body] = (await shop.query.scopes(order.key, limit=4)).children
    assert origins(body)["results"] == ([None, "B", None, None, None], "ENGINE", "each")
    assert ([origins(child)["item"][0] for child in body.children], body.omitted_children) == (["a", "c"], 2)
    assert (await shop.query.variable_history(order.key, "results"))[-1].index == 1


async def test_a_write_is_found_however_far_back_it_lies(shop):
    await shop.deploy(SHADOWING)
    order = await shop.start({"price": 5})
    for count in range(210):
        await shop.engine.set_variables(order.key, {"count": count})
    assert origins(await shop.query.scopes(order.key)) == {"price": (5, "START", "p"), "count": (209, "API", "p")}
    assert [each.value for each in await shop.query.variable_history(order.key, "count")] == list(range(210))


async def test_a_call_activity_points_to_its_instance(shop):
    await shop.deploy(SHADOWING)
    call = '<startEvent id="s"/><callActivity id="c"><zeebe:calledElement processId="p"/></callActivity>\ns -> c'
    await shop.deploy(process(call, "parent"), "parent.bpmn")
    parent = await shop.start({"price": 1}, "parent")
    [caller] = (await shop.query.scopes(parent.key)).children
    assert origins(await shop.query.scopes(caller.called_instance_key)) == {"price": (1, "ENGINE", "p")}
    for question in (shop.query.scopes(caller.key), shop.query.variable_history(caller.key, "price")):
        with pytest.raises(Rejected, match="no instance has the key"):
            await question
