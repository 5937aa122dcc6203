"""Each limit, at its default, is passed in a child process whose memory and processor time are capped."""

import asyncio
import resource
import sys

import pytest

from flowlane import Engine, IncidentError, Limits, Rejected, Resource
from flowlane.core import context
from tests.children import cap, run_in_child
from tests.models import BPMN, bpmn, process

MIB = 2**20
ENDLESS = """
    <startEvent id="start"/>
    <intermediateThrowEvent id="jump"><linkEventDefinition name="again"/></intermediateThrowEvent>
    <intermediateCatchEvent id="land"><linkEventDefinition name="again"/></intermediateCatchEvent>
    start -> work -> jump
    land -> work
"""


def model(body, process_id="p"):
    return Resource(f"{process_id}.bpmn", bpmn(process(body, process_id)))


def script(expression):
    quoted = expression.replace('"', "&quot;")
    return f'<scriptTask id="work"><zeebe:script expression="={quoted}" resultVariable="result"/></scriptTask>'


def once(task):
    return model(f'<startEvent id="start"/>{task}\nstart -> work')


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


async def refused(call, words):
    with pytest.raises(Rejected, match=words) as refusal:
        await call
    assert refusal.value.code == "INVALID_ARGUMENT"
    assert len(str(refusal.value)) < 1000


async def stopped(engine, file, words, variables=None):
    await engine.deploy(file)
    with pytest.raises(IncidentError, match=words) as error:
        await engine.run("p", variables)
    await engine.cancel((await engine.query.instance(error.value.incident.instance_key)).root_key)


async def resources(engine):
    await refused(engine.deploy(Resource("a.bpmn", b" " * (16 * MIB + 1))), "a.bpmn.*`resource_bytes`")
    for name in ("a.bpmn", "a.dmn"):
        for depth in (201, 1_000_000):
            await refused(engine.deploy(Resource(name, b"<a>" * depth + b"</a>" * depth)), f"{name}.*`xml_nesting`")
        laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
        for subset in ("", f'[<!ENTITY e0 "ha">{laughs}]'):
            text = f'<!DOCTYPE definitions {subset}><definitions xmlns="{BPMN}" name="{"&e12;" * bool(subset)}"/>'
            for encoding in ("utf-8", "utf-16"):
                await refused(engine.deploy(Resource(name, text.encode(encoding))), "DTD|DOCTYPE")
    await refused(engine.deploy(Resource("a.form", b"[" * 1_000_000)), "a.form")
    await refused(engine.deploy(once(script("1+" * 2**17 + "1"))), "`expression_bytes`")
    await refused(engine.deploy(once(script("[" * 50_000 + "]" * 50_000))), "`expression_nesting`")


async def variables(engine):
    await engine.deploy(once('<task id="work"/>'))
    cycle = []
    cycle.append(cycle)
    for value, words in [
        ("x" * 4 * MIB, "`variables_bytes`"),
        (nested(200), "`variables_nesting`"),
        (nested(100_000), "`variables_nesting`"),
        (cycle, "`variables_nesting`"),
        (float("nan"), "order"),
        ("\ud800", "order"),
        (2**64, "order"),
    ]:
        await refused(engine.start("p", {"order": value}), words)
    await refused(engine.start("p", {"n" * 32_769: 1}), "32,768")
    await refused(engine.publish_message("m", "k" * 32_769), "32,768")
    assert await engine.query.instances() == []
    within = {"deep": nested(198), "long": "x" * (4 * MIB - 1000)}
    assert await engine.run("p", within) == within
    await stopped(engine, once(script("text + text")), "`variables_bytes`", {"text": "x" * 3 * MIB})
    await stopped(engine, model(ENDLESS + script("[result]")), "`variables_nesting`")


async def evaluations(engine):
    text = {"text": "a" * 40 + "!"}
    for expression, limit in [
        ("some a in 1..100000, b in 1..100000 satisfies a + b = 0", "evaluation_steps"),
        ("{f: function(n) f(n + 1), r: f(1)}.r", "evaluation_call_depth"),
        ("{f: function(s) f(s + s), r: f(text)}.r", "evaluation_value_bytes"),
        ('matches(text, "^(a|a)*$")', "pattern_seconds"),
    ]:
        await stopped(engine, once(script(expression)), f"`{limit}`", text)


async def loops_and_calls(engine):
    loop = '<multiInstanceLoopCharacteristics><zeebe:loopCharacteristics inputCollection="=items"/>'
    task = f'<task id="work">{loop}</multiInstanceLoopCharacteristics></task>'
    await stopped(engine, once(task), "`iterations`", {"items": [0] * 100_001})
    recursion = once('<callActivity id="work"><zeebe:calledElement processId="=self"/></callActivity>')
    await stopped(engine, recursion, "`call_depth`", {"self": "p"})
    await engine.settle()
    assert await engine.query.instances(state="ACTIVE") == []


async def large_values(engine):
    """If these did not use up the budget of steps, one round would pass the cap on memory."""
    context.STEP_BUDGET = 1500
    recursion = once('<callActivity id="work"><zeebe:calledElement processId="=self"/></callActivity>')
    for file in (recursion, model(ENDLESS + script("text + string(random number())"))):
        await engine.deploy(file)
        started = await engine.start("p", {"self": "p", "text": "x" * 3 * MIB})
        await engine.cancel(started.key)
        await engine.settle()
        assert (await engine.query.instance(started.key)).state == "TERMINATED"


async def under_caps(name, database):
    cap(resource.RLIMIT_DATA, 1024 * MIB)
    cap(resource.RLIMIT_CPU, 40)
    async with Engine(database) as engine:
        await getattr(sys.modules[__name__], name)(engine)


@pytest.mark.parametrize("case", [resources, variables, evaluations, loops_and_calls, large_values])
def test_passing_a_limit_is_refused_by_its_name(sqlite_database, case):
    run_in_child(under_caps, case.__name__, sqlite_database)


@pytest.mark.anyio
async def test_an_endless_loop_starves_nobody_survives_a_restart_and_can_be_cancelled(shop):
    await shop.engine.deploy(model(ENDLESS + '<task id="work"/>'), model('<startEvent id="start"/>', "quick"))
    spinning = await shop.start()

    await shop.restart()
    assert await shop.engine.run("quick", {"n": 1}) == {"n": 1}
    assert await spinning.state() == "ACTIVE"

    await shop.engine.cancel(spinning.key)
    await shop.engine.settle()
    assert await spinning.state() == "TERMINATED"


@pytest.mark.anyio
async def test_an_endless_loop_becomes_an_incident(shop):
    await shop.restart(limits=Limits(steps_without_wait=6_000))

    await stopped(shop.engine, model(ENDLESS + '<task id="work"/>'), "STEP_LIMIT_EXCEEDED.*`steps_without_wait`")


@pytest.mark.anyio
async def test_callers_beyond_the_limit_of_the_queue_wait_their_turn(shop):
    await shop.restart(limits=Limits(queued_commands=3))
    calls = [asyncio.ensure_future(shop.engine.publish_message("m", number)) for number in range(10)]

    await asyncio.sleep(0)
    assert shop.engine.is_saturated

    assert len({receipt.message_key for receipt in await asyncio.gather(*calls)}) == 10
    assert not shop.engine.is_saturated
