"""`query.search`, which must give the same on every database, and the look-ups beside it."""

from datetime import timedelta
from typing import get_args

import pytest

from flowlane import Rejected, Resource
from flowlane.query.search import KindName
from tests.mappings.dmn import documents as dmn
from tests.models import bpmn, process

pytestmark = pytest.mark.anyio
ONE_JOB = '<startEvent id="s"/><job id="t" type="work"/>\ns -> t'


async def ids(shop, where=None, **options):
    return [item["business_id"] for item in (await shop.query.search("instances", where, **options)).items]


async def test_text_is_matched_exactly_and_sorted_by_code_point(shop):
    await shop.deploy(ONE_JOB)
    texts = ["a_c", "abc", "Abc", "a%c", "a*c", "a!c", "äbc", "a\\c", "z'; --"]
    for text in [*texts, None]:
        await shop.start(business_id=text)
    assert await ids(shop, sort="business_id") == [*sorted(texts), None]
    assert await ids(shop, sort="-business_id") == [*sorted(texts, reverse=True), None]
    for wanted, expected in (
        ({"like": "a_c"}, ["a_c"]),
        ({"like": "a%c"}, ["a%c"]),
        ({"like": "a!*"}, ["a!c"]),
        ({"like": "a\\*c"}, ["a*c"]),
        ({"like": "a\\\\c"}, ["a\\c"]),
        ({"like": "A*"}, ["Abc"]),
        ({"like": "?bc"}, ["abc", "Abc", "äbc"]),
        ({"like": "?bc", "neq": "abc"}, ["Abc", "äbc"]),
        ("z'; --", ["z'; --"]),
        (None, [None]),
        ({"exists": False}, [None]),
        ({"in": []}, []),
        ({"not_in": texts[1:]}, ["a_c", None]),
    ):
        assert await ids(shop, {"business_id": wanted}) == expected, wanted


async def test_cursors_walk_every_order_both_ways_through_ties_and_empty_fields(shop):
    await shop.deploy(ONE_JOB)
    for number in range(7):
        instance = await shop.start(business_id=None if number % 3 == 0 else f"{number * 5 % 7}")
        if number % 2:
            await instance.complete("work")
        shop.clock.advance(number // 3)
    for sort in ([], ["-key"], ["ended_at", "-business_id"], ["-ended_at", "has_incident"], ["state", "business_id"]):
        whole = await shop.query.search("instances", sort=sort)
        seen, cursor = [], None
        while (page := await shop.query.search("instances", sort=sort, limit=2, after=cursor)).items:
            seen, cursor = seen + page.items, page.end_cursor
            assert page.total == 7
        assert seen == whole.items
        seen, cursor = whole.items[-1:], whole.end_cursor
        while (page := await shop.query.search("instances", sort=sort, limit=2, before=cursor)).items:
            seen, cursor = page.items + seen, page.start_cursor
        assert seen == whole.items
        assert (await shop.query.search("instances", sort=sort, offset=5)).items == whole.items[5:]


async def test_instances_are_found_by_variables_tags_times_and_what_they_hold(shop):
    await shop.deploy(ONE_JOB)
    began = shop.clock.now()
    values = {"a": 100, "b": 99.5, "c": "100", "d": {"x": [1]}, "e": None, "f": 100.0}
    for name, value in values.items():
        last = await shop.start({"total": value}, business_id=name, tags=[f"tag-{name}", 'x"tag-a'])
        shop.clock.advance(1)
    await shop.engine.fail_job((await last.jobs())[0].key, retries=0, message="jam")

    def total(wanted):
        return {"variables": {"name": "total", "value": wanted}}

    for where, expected in (
        (total(100), "af"),
        (total("100"), "c"),
        (total(None), "e"),
        (total({"eq": {"x": [1]}}), "d"),
        (total({"gt": 99, "lt": 100}), "b"),
        (total({"gte": 99.6}), "af"),
        (total({"like": '"1*'}), "c"),
        ({"not": total({"in": [100, None]})}, "bcd"),
        ({"tags": "tag-a"}, "a"),
        ({"tags": {"like": "*-b"}}, "b"),
        ({"tags": {"not_in": ["tag-a", "tag-b"]}}, "cdef"),
        ({"started_at": {"gt": began, "lte": began + timedelta(seconds=2)}}, "bc"),
        ({"or": [{"has_incident": True}, {"business_id": "a"}], "state": "ACTIVE"}, "af"),
        ({"incidents": {"message": "jam"}, "jobs": {"state": "STOPPED"}}, "f"),
        ({"elements": {"element_id": "t", "has_incident": False}}, "abcde"),
        ({"or": []}, ""),
    ):
        assert "".join(await ids(shop, where)) == expected, where


async def test_every_kind_gives_its_items_and_finds_and_sorts_them_by_each_field(shop):
    model = """<message id="m" name="paid"><zeebe:subscription correlationKey="=id"/></message>""" + process(
        """<startEvent id="s"/><job id="t" type="work"/><receiveTask id="r" messageRef="m"/>
        <userTask id="u"><zeebe:userTask/><zeebe:assignmentDefinition candidateGroups="a,b"/></userTask>
        <callActivity id="c"><zeebe:calledElement processId="absent"/></callActivity>
        <businessRuleTask id="b"><zeebe:calledDecision decisionId="d" resultVariable="x"/></businessRuleTask>
        s -> b -> t
        s -> r
        s -> u
        s -> c"""
    )
    rules = dmn.document(dmn.decision("d", dmn.literal("1")))
    await shop.engine.deploy(
        Resource("p.bpmn", bpmn(model)), Resource("d.dmn", rules), Resource("f.form", b'{"id": "f"}')
    )
    await shop.start({"id": "0"})
    await shop.engine.publish_message("paid", "0")
    await shop.start({"id": "1"}, tags=["t"])
    await shop.engine.activate_jobs("work")
    for kind in get_args(KindName):
        item = (await shop.query.search(kind)).items[-1]
        where = {name: value[0] if isinstance(value, list) else value for name, value in item.items() if value != []}
        where = {name: value for name, value in where.items() if not isinstance(value, dict)}
        sort = [name for name in where if name not in ("key", "value") and not isinstance(item[name], list)]
        page = await shop.query.search(kind, where, sort=sort)
        assert page.items == [item], kind
        assert item not in (await shop.query.search(kind, sort=sort, after=page.end_cursor)).items


async def test_incidents_lie_within_callers_and_variables_hide_outer_ones(shop):
    call = """<callActivity id="{}"><zeebe:calledElement processId="{}"/>
        <zeebe:ioMapping><zeebe:input source="=2" target="a"/></zeebe:ioMapping></callActivity>"""
    await shop.deploy(
        process(f'<startEvent id="s"/><job id="t" type="work"/>{call.format("c", "q")}\ns -> c\ns -> t')
        + process(f'<startEvent id="s2"/>{call.format("c2", "absent")}\ns2 -> c2', "q")
    )
    outer = await shop.start({"a": 1, "b": 1}, business_id="B")
    assert await ids(shop, {"business_id": "B"}) == ["B", "B"]
    keys = {each.element_id: each.key for each in await outer.elements("ACTIVE")}
    [incident] = await shop.query.incidents()
    within = [outer.key, keys["c"], incident.instance_key, incident.element_instance_key, keys["t"]]
    assert [(await shop.query.search("incidents", {"within": key})).total for key in within] == [1, 1, 1, 1, 0]
    visible = await shop.query.search("variables", {"visible_from": keys["c"]}, sort="name", fields=["name", "value"])
    assert [(each["name"], each["value"]) for each in visible.items] == [("a", 2), ("b", 1)]
    assert [each.key for each in await shop.query.callers(incident.instance_key)] == [outer.key]
    assert await shop.query.callers(outer.key) == []
    assert await shop.query.flows_taken(incident.instance_key) == ["s2_c2"]


async def test_a_list_that_a_multi_instance_is_filling_is_given_as_it_stands(shop):
    await shop.deploy(
        """<startEvent id="s"/><job id="t" type="work"><multiInstanceLoopCharacteristics>
        <zeebe:loopCharacteristics inputCollection="=[1, 2]" inputElement="n"
            outputCollection="all" outputElement="=n"/>
        </multiInstanceLoopCharacteristics></job>
        s -> t"""
    )
    await (await shop.start()).complete("work")
    [found] = (await shop.query.search("variables", {"name": "all"})).items
    assert (found["value"], found["preview"]) == ([1, None], "[1,null]")


async def test_definitions_sources_and_start_forms(shop):
    async def deploy(binding, tag):
        link = f'<startEvent id="s"><zeebe:formDefinition formId="f" {binding}/></startEvent>'
        form = Resource("f.form", b'\xef\xbb\xbf{"id": "f", "versionTag": "%s"}' % tag)
        deployed = await shop.engine.deploy(Resource("p.bpmn", bpmn(process(link))), form)
        return deployed.processes[0], deployed.forms[0].key

    pinned, first = await deploy('bindingType="deployment"', b"one")
    latest, second = await deploy("", b"two")
    assert await shop.query.start_form_key(latest.key) == second
    tagged, third = await deploy('bindingType="versionTag" versionTag="two"', b"three")
    assert [await shop.query.start_form_key(each.key) for each in (pinned, latest, tagged)] == [first, third, second]
    assert (await shop.query.form(first)).schema == '{"id": "f", "versionTag": "one"}'
    assert (await shop.query.source(first)).startswith(b"\xef\xbb\xbf{")

    await shop.engine.delete_definition(tagged.key)
    assert await shop.query.definitions() == [pinned, latest]
    assert await shop.query.definitions(process_id="p", latest=True) == [latest]
    assert await shop.query.definition(tagged.key) == tagged
    for query in (shop.query.definition(first), shop.query.form(pinned.key), shop.query.source(0)):
        with pytest.raises(Rejected, match="has the key"):
            await query


async def test_the_largest_filters_run_and_larger_or_wrong_ones_are_refused(shop):
    def nested(depth):
        return (
            {"or": [{"key": 1, "version": 1, **nested(depth - 1)}, {"key": 2}]}
            if depth
            else {"elements": {"has_incident": False}}
        )

    for where in (nested(7), {"key": {"in": list(range(10_000))}}, {"or": [{"key": key} for key in range(490)]}):
        assert (await shop.query.search("instances", where)).total == 0
    for arguments, words in (
        ({"kind": "instance"}, "Did you mean 'instances'"),
        ({"where": {"proces_id": "p"}}, "Did you mean 'process_id'"),
        ({"where": {"version": {"like": "1"}}}, "no operator 'like'"),
        ({"where": {"version": "1"}}, "whole number"),
        ({"where": {"tags": {"like": "a*b"}}}, "only at its ends"),
        ({"where": {"variables": {"value": {"gt": "a"}}}}, "must be a number"),
        ({"where": {"or": {"key": 1}}}, "list of filters"),
        ({"where": nested(9)}, "nested"),
        ({"where": {"key": {"in": list(range(10_001))}}}, "at most"),
        ({"sort": "tags"}, "no sortable field"),
        ({"fields": ["colour"]}, "no field"),
        ({"after": "?"}, "cursor"),
        ({"after": "WyJrZXkiLCJhIl0="}, "cursor"),
        ({"after": "a", "offset": 1}, "not by several"),
    ):
        with pytest.raises(Rejected, match=words):
            await shop.query.search(**{"kind": "instances", **arguments})
