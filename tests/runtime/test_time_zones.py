"""Timers keep their time of day through deployments, restarts and changes of the clocks."""

from datetime import timedelta

import pytest

from flowlane import Rejected, Resource
from tests.bpmn import snippets as s
from tests.models import bpmn, process

pytestmark = pytest.mark.anyio


def scheduled(cycle, name=""):
    return Resource("p.bpmn", bpmn(process(s.element("startEvent", "start", s.timer("timeCycle", cycle), name=name))))


async def next_firings(shop, count):
    await shop.engine.settle()
    times = []
    for _ in range(count):
        [timer] = await shop.query.timers()
        times.append(f"{timer.due_at:%d %b %H:%M}")
        await shop.advance(timer.due_at - shop.clock.now())
    return times


async def test_a_cycle_with_a_date_keeps_its_grid_through_downtime_and_new_versions(shop):
    await shop.engine.deploy(scheduled("R/2029-06-01T06:15:00Z/P1D"))
    assert await next_firings(shop, 1) == ["01 Jan 06:15"]
    shop.clock.advance(timedelta(days=3, hours=5))
    await shop.restart()
    assert await next_firings(shop, 1) == ["05 Jan 06:15"]
    shop.clock.advance(timedelta(hours=5))
    await shop.engine.deploy(scheduled("R/2029-06-01T06:15:00Z/P1D", name="new"))
    assert await next_firings(shop, 2) == ["06 Jan 06:15", "07 Jan 06:15"]


async def test_an_expression_that_gives_a_later_date_each_time_does_not_move_its_cycle(shop):
    cycle = '="R3/" + string(now() + duration("PT1H")) + "/PT10M"'
    reminder = s.boundary("remind", "work", s.timer("timeCycle", cycle), cancelActivity="false")
    await shop.deploy(f'<startEvent id="start"/>{s.WORK}{reminder}\nstart -> work')
    await shop.start()
    assert await next_firings(shop, 3) == ["01 Jan 01:00", "01 Jan 01:10", "01 Jan 01:20"]


async def test_a_zone_is_stored_inherited_and_makes_a_new_version(shop):
    async def deploy(name="", **options):
        [definition] = (await shop.engine.deploy(scheduled("0 0 4 * * *", name), **options)).processes
        return definition.version, definition.timezone

    assert await deploy() == await deploy(timezone="UTC") == (1, "UTC")
    assert await deploy(timezone="Europe/Berlin") == await deploy() == (2, "Europe/Berlin")
    assert await deploy("new") == (3, "Europe/Berlin")
    assert await deploy(timezone="UTC", reuse=True) == (1, "UTC")
    await shop.restart()
    assert await next_firings(shop, 2) == ["01 Jan 03:00", "02 Jan 03:00"]


async def test_an_instance_counts_days_in_its_versions_zone(shop):
    model = s.model(s.catch("pause", s.timer(value="P90D")), "start -> pause")
    await shop.engine.deploy(Resource("p.bpmn", model), timezone="Europe/Berlin")
    await shop.start()
    assert await next_firings(shop, 1) == ["31 Mar 23:00"]


@pytest.mark.parametrize(
    ("zone", "advice"), [("europe/berlin", "'Europe/Berlin'"), ("localtime", "time zone"), (1, "such as")]
)
async def test_an_unknown_zone_is_refused(shop, zone, advice):
    with pytest.raises(Rejected, match=advice):
        await shop.engine.deploy(scheduled("@daily"), timezone=zone)


async def test_a_duration_past_the_end_of_the_calendar_is_an_incident_or_a_refusal(shop):
    await shop.engine.deploy(Resource("p.bpmn", s.model(s.catch("pause", s.timer(value="=delay")), "start -> pause")))
    [incident] = await (await shop.start({"delay": "P9000Y"})).incidents()
    assert incident.message == "The timer 'P9000Y' ends past the year 9999. Shorten it."
    with pytest.raises(Rejected, match="past the year 9999"):
        await shop.engine.deploy(scheduled("R/P9000Y"))
