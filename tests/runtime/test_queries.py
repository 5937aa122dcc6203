"""Filters, order and paging of `engine.query`."""

from functools import partial

import pytest

from tests.models import process

pytestmark = pytest.mark.anyio

WAITS = """
    <startEvent id="start"/> <job id="job" type="=kind"/> <receiveTask id="receive" messageRef="m"/>
    <userTask id="user">
        <zeebe:userTask/> <zeebe:assignmentDefinition assignee="=owner" candidateGroups="=groups"/>
    </userTask>
    <intermediateCatchEvent id="timer">
        <timerEventDefinition><timeDuration>P1D</timeDuration></timerEventDefinition>
    </intermediateCatchEvent>
    <job id="stuck" type="=missing"/>
    start -> job
    start -> receive
    start -> user
    start -> timer
    start -> stuck
"""
MESSAGE = '<message id="m" name="m"><zeebe:subscription correlationKey="=kind"/></message>'
OF_AN_INSTANCE = ["jobs", "user_tasks", "incidents", "subscriptions", "timers"]


@pytest.fixture
async def keys(shop):
    await shop.deploy(MESSAGE + process(WAITS))
    cases = [("a", "ann", []), ("b", None, ["sales"]), ("a", None, ["sales-east", "%"]), ("a", "bob", ["sales"])]
    return [
        (await shop.start({"kind": kind, "owner": owner, "groups": groups}, business_id=number)).key
        for number, (kind, owner, groups) in enumerate(cases)
    ]


async def test_pages_add_up_to_the_whole_list(shop, keys):
    for name in "xyzw":
        await shop.engine.publish_message(name, "")
    lists = [(getattr(shop.query, name), "key") for name in (*OF_AN_INSTANCE, "instances", "messages")]
    lists += [(partial(shop.query.elements, keys[1]), "key"), (partial(shop.query.history, keys[1]), "position")]
    for listing, cursor in lists:
        paged, after = [], None
        while page := await listing(limit=3, after=after):
            assert len(page) <= 3
            paged, after = paged + page, getattr(page[-1], cursor)
        assert len(paged) > 3
        assert paged == await listing()


async def test_what_an_instance_waits_for_is_listed_until_it_ends(shop, keys):
    await shop.engine.cancel(keys[0])
    for name in OF_AN_INSTANCE:
        listing = getattr(shop.query, name)
        assert [each.instance_key for each in await listing()] == keys[1:]
        assert [each.instance_key for each in await listing(instance_key=keys[2])] == [keys[2]]


async def test_filters_combine(shop, keys):
    await shop.engine.cancel(keys[0])
    query = shop.query
    assert [each.key for each in await query.instances(process_id="p", version=1, state="ACTIVE")] == keys[1:]
    assert [each.key for each in await query.instances(business_id=0, state="TERMINATED")] == keys[:1]
    assert [each.instance_key for each in await query.jobs(type="a")] == keys[2:]
    assert len(await query.incidents(process_id="p", error_type="EXTRACT_VALUE_ERROR")) == 3
    assert await query.instances(version=2) == await query.incidents(process_id="q") == []


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"assignee": "ann"}, [0]),
        ({"candidate_groups": "sales"}, [1, 3]),
        ({"candidate_groups": ["%"]}, [2]),
        ({"assignee": "ann", "candidate_groups": ["sales-east"]}, [0, 2]),
        ({"candidate_groups": []}, []),
        ({"candidate_user": "sales"}, []),
    ],
)
async def test_an_inbox_holds_the_tasks_that_match_in_any_way(shop, keys, filters, found):
    assert [keys.index(task.instance_key) for task in await shop.query.user_tasks(**filters)] == found
