"""A bug of ours, planted in each layer, stops only the instance that meets it."""

import asyncio
from datetime import timedelta

import pytest

from flowlane import InternalError
from flowlane.core import lifecycle
from flowlane.core.commands import instances
from flowlane.core.state import Step
from flowlane.store import roots, saving
from tests.models import process

pytestmark = pytest.mark.anyio

MODEL = """
    <startEvent id="start"/><job id="pack" type="pack"/>
    <intermediateCatchEvent id="pause"><timerEventDefinition><timeDuration>PT1H</timeDuration></timerEventDefinition>
    </intermediateCatchEvent>
    start -> pause -> pack
"""
NAMES = ["first", "cursed", "last"]


def planted(function, is_cursed):
    def with_a_bug(*arguments):
        result = function(*arguments)  # so that it has changed things by then
        if is_cursed(*arguments):
            raise ZeroDivisionError
        return result

    return with_a_bug


async def start_together(shop):
    await shop.deploy(MODEL)
    return await asyncio.gather(*(shop.start(business_id=name) for name in NAMES), return_exceptions=True)


async def test_a_bug_in_a_step_parks_that_instance_until_it_is_resolved(shop, monkeypatch):
    def is_cursed(ctx, element):
        return (element.instance.business_id, element.node.id) == ("cursed", "pause")

    with monkeypatch.context() as patch:
        patch.setitem(lifecycle.STEPS, Step.ACTIVATE, planted(lifecycle.STEPS[Step.ACTIVATE], is_cursed))
        first, cursed, last = await start_together(shop)

    [incident] = await shop.query.incidents()
    assert (incident.instance_key, incident.error_type) == (cursed.key, "INTERNAL_ERROR")
    assert "ZeroDivisionError" in incident.message
    assert [timer.instance_key for timer in await shop.query.timers()] == [first.key, last.key]

    await shop.engine.resolve_incident(incident.key)
    await shop.advance(timedelta(hours=1))
    assert await cursed.open_jobs() == ["pack"]


@pytest.mark.parametrize(
    ("module", "name", "is_cursed"),
    [
        (instances, "start", lambda ctx, process, variables, options: options.business_id == "cursed"),
        (saving, "_save_instance", lambda instance, *_: instance.business_id == "cursed"),
    ],
    ids=["command", "saving"],
)
async def test_a_bug_in_a_call_fails_that_call_and_changes_nothing(shop, monkeypatch, module, name, is_cursed):
    monkeypatch.setattr(module, name, planted(getattr(module, name), is_cursed))

    first, cursed, last = await start_together(shop)

    assert isinstance(cursed, InternalError)
    assert [instance.key for instance in await shop.query.instances()] == [first.key, last.key]
    assert [timer.instance_key for timer in await shop.query.timers()] == [first.key, last.key]


@pytest.mark.parametrize("layer", ["loading", "saving"])
async def test_a_bug_under_a_timer_holds_up_no_other_timer(shop, monkeypatch, layer):
    first, cursed, last = await start_together(shop)
    await shop.restart()

    with monkeypatch.context() as patch:
        if layer == "loading":
            patch.setattr(roots, "refresh_root", planted(roots.refresh_root, lambda root, *_: root.key == cursed.key))
        else:
            patch.setattr(saving, "_owned_by", planted(saving._owned_by, lambda e: e.instance.key == cursed.key))
        await shop.advance(timedelta(hours=1))
        assert [job.instance_key for job in await shop.query.jobs()] == [first.key, last.key]

    await shop.restart()
    await shop.engine.settle()
    assert await cursed.open_jobs() == ["pack"]


@pytest.mark.parametrize("are_new", [True, False], ids=["started", "waiting"])
async def test_a_bug_in_a_step_spares_the_other_instances_of_that_command(shop, monkeypatch, caplog, are_new):
    listening = (
        f'<{"startEvent" if are_new else "intermediateCatchEvent"} id="on"><signalEventDefinition signalRef="go"/>'
    )
    listening += "</startEvent>" if are_new else '</intermediateCatchEvent><startEvent id="start"/>\nstart -> on'
    names = ["fine1", "cursed1", "fine2", "cursed2"]
    bodies = [process(f'{listening}\n<job id="pack" type="pack"/>\non -> pack', name) for name in names]
    for name, body in zip(names, bodies, strict=True):
        await shop.deploy(f'<signal id="go" name="go"/>{body}', f"{name}.bpmn")
        if not are_new:
            await shop.start(process_id=name)

    def is_cursed(ctx, element):
        return element.node.id == "pack" and element.instance.definition.id.startswith("cursed")

    monkeypatch.setitem(lifecycle.STEPS, Step.ACTIVATE, planted(lifecycle.STEPS[Step.ACTIVATE], is_cursed))
    await shop.engine.broadcast_signal("go")

    process_of = {each.key: each.process_id for each in await shop.query.instances()}
    assert [process_of[each.instance_key] for each in await shop.query.incidents()] == ["cursed1", "cursed2"]
    assert [process_of[each.instance_key] for each in await shop.query.jobs()] == ["fine1", "fine2"]
    assert caplog.text.count("a bug of its own") == 1, "one attempt finds them all"
