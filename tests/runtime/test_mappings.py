"""What a mapping's source sees of the earlier ones, and where lint warns that Camunda would differ."""

from xml.sax.saxutils import quoteattr

import pytest

from flowlane import Resource, lint
from tests.bpmn import snippets as s

pytestmark = pytest.mark.anyio

OUTER = {"a": {"x": 1, "y": 2, "b": {"z": 3}}, "b": {"id": 4, "state": 5}}
# The mappings, what they write as inputs, and whether Camunda gives the same.
CASES = {
    "narrowing": ("a.x := a.x; a.y := a.y; a.b.z := a.b.z", {"a": OUTER["a"]}, True),
    "a finished object hides": ("a.x := 9; c := a.y", {"a": {"x": 9}, "c": None}, True),
    "a sibling": ("c.x := 7; c.y := x + 1", {"c": {"x": 7, "y": 8}}, True),
    "the innermost sibling": (
        "x := 1; c.x := 2; c.d.y := x; c.d.x := 3; c.d.z := x",
        {"x": 1, "c": {"x": 2, "d": {"y": 2, "x": 3, "z": 3}}},
        True,
    ),
    "its own level is no sibling": ("c.b.id := b.id; c.b.state := b.state", {"c": {"b": OUTER["b"]}}, True),
    "a duration": ('d := duration("PT3H20M"); e := d; m := e.minutes', {"d": "PT3H20M", "e": "PT3H20M", "m": 20}, True),
    "a date in an object": (
        'c.on := [date("2030-01-02")]; c.day := on[1].day; e := c',
        {name: {"on": ["2030-01-02"], "day": 2} for name in "ce"},
        True,
    ),
    "a function": ("f := function(n) n * 2; c := f(4)", {"f": None, "c": 8}, True),
    "a deeper target": ("c.h := 1; c.f := 2; c.h.t := 3", {"c": {"h": {"t": 3}, "f": 2}}, True),
    "a deeper target in a value": ("c := {k: 1}; c.t := 3", {"c": {"t": 3}}, True),
    "a shallower target": ("c.h.t := 1; c.h := 2", {"c": {"h": 2}}, True),
    "a repeated target": ("c := 1; d := c; c := 2", {"c": 2, "d": 1}, False),
    "its own object": ("c.x := 1; c.y := c.x", {"c": {"x": 1, "y": 1}}, False),
    "between two parts": ("c.x := 1; d := 2; c.y := d", {"c": {"x": 1, "y": 2}, "d": 2}, False),
    "half an object": ("c.x := 1; d := c; c.y := 2", {"c": {"x": 1, "y": 2}, "d": {"x": 1}}, False),
}


def model(direction, lines, kind='job id="work" type="work"'):
    pairs = (line.split(" := ") for line in lines.split("; "))
    items = "".join(f'<zeebe:{direction} source={quoteattr("=" + source)} target="{to}"/>' for to, source in pairs)
    task = f"<{kind}><zeebe:ioMapping>{items}</zeebe:ioMapping></{kind.split()[0]}>"
    return Resource("p.bpmn", s.model(task, "start -> work"))


@pytest.mark.parametrize("case", CASES)
async def test_inputs_write_this(shop, case):
    lines, expected, _ = CASES[case]
    await shop.engine.deploy(model("input", lines))
    [job] = await (await shop.start(OUTER)).jobs()
    assert await shop.query.variables(job.element_instance_key, local=True) == expected


@pytest.mark.parametrize("case", CASES)
def test_lint_warns_exactly_where_camunda_differs(case):
    lines, _, is_the_same = CASES[case]
    assert ("mapping-differs-from-camunda" not in [each.rule for each in lint(model("input", lines))]) == is_the_same


@pytest.mark.parametrize(
    ("lines", "result", "a", "is_warned"),
    [
        ("a.b.n := 7; a.m := b", {}, {"x": 1, "y": 2, "b": {"z": 3, "n": 7}, "m": {"z": 3, "n": 7}}, False),
        ("a := {k: 1}; a.x := 9", {}, {**OUTER["a"], "x": 9}, False),
        ("a.x := a.x + 1", {}, {**OUTER["a"], "x": 2}, False),
        ("a.x := a.x", {"a": {"x": 9}}, {"x": 9}, True),
    ],
)
async def test_outputs_are_laid_over_the_object_that_the_element_sees(shop, lines, result, a, is_warned):
    await shop.engine.deploy(file := model("output", lines))
    instance = await shop.start(OUTER)
    await instance.complete("work", result)
    assert (await instance.variables())["a"] == a
    assert ("result-replaces-object" in [each.rule for each in lint(file)]) == is_warned


async def test_an_overlong_job_type_is_an_incident(shop):
    await shop.engine.deploy(Resource("p.bpmn", s.model(s.job("work", type="=kind"), "start -> work")))
    instance = await shop.start({"kind": "z" * 32_769})
    assert [each.error_type for each in await instance.incidents()] == ["EXTRACT_VALUE_ERROR"]
    assert await instance.jobs() == []
