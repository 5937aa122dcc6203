"""The documents that input and output mappings build."""

import copy
import random

import pytest

from flowlane import feel
from flowlane_mappings.mappings import VariableMapping, map_inputs, map_outputs, parse_target


def apply(direction, scope, *lines):
    """Each line reads `target := source`."""
    pairs = [line.split(" := ") for line in lines]
    mappings = [VariableMapping(feel.compile(source), parse_target(target)) for target, source in pairs]
    return direction(
        mappings,
        scope,
        lambda source, seen: source.evaluate({name: seen.get(name, None) for name in list(seen.keys())}),
    )


@pytest.mark.parametrize("direction", [map_inputs, map_outputs])
@pytest.mark.parametrize(
    ("lines", "document"),
    [
        (["y := x", "x := x + 1", "z := x"], {"y": 1, "x": 2, "z": 2}),
        (["y := 1", "y := 2"], {"y": 2}),
        (["x := missing.part"], {"x": None}),
        (["a.b.c := 1", "a.b.d := 2", "a.e := x"], {"a": {"b": {"c": 1, "d": 2}, "e": 1}}),
    ],
)
def test_mappings_run_in_order_and_see_earlier_targets(direction, lines, document):
    assert apply(direction, {"x": 1}, *lines) == document


def test_a_dotted_input_hides_the_outer_object():
    assert apply(map_inputs, {"order": {"id": 1}}, "order.paid := true") == {"order": {"paid": True}}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"id": 1, "payment": {"by": "card"}}, {"id": 1, "payment": {"by": "card", "done": True}}),
        ({"payment": None}, {"payment": {"done": True}}),
        ({"id": 1, "payment": "text"}, {"id": 1, "payment": None}),
        ([], None),
    ],
)
def test_a_dotted_output_keeps_the_rest_of_the_object(before, after):
    assert apply(map_outputs, {"order": before}, "order.payment.done := true") == {"order": after}


@pytest.mark.parametrize("target", ["", "1st", "a b", "a.", ".a", "a-b", "a[1]", "é", "a\n", "null", "if"])
def test_a_bad_target_is_refused(target):
    with pytest.raises(ValueError, match=r"reserved word|not a variable path"):
        parse_target(target)


@pytest.mark.parametrize("direction", [map_inputs, map_outputs])
def test_random_targets_agree_with_assignment_and_leave_the_scope_alone(direction):
    rng = random.Random(3)
    for _ in range(100):
        scope = {"a": {"a": {"a": 0, "kept": 0}, "kept": 0}, "b": None}
        untouched = copy.deepcopy(scope)
        paths = [rng.choices("abc", k=3) for _ in range(rng.randint(1, 6))]
        expected = {}
        for number, (name, middle, last) in enumerate(paths):
            outer = copy.deepcopy(scope.get(name)) if direction is map_outputs else None
            expected.setdefault(name, outer or {}).setdefault(middle, {})[last] = number
        lines = [f"{'.'.join(path)} := {number}" for number, path in enumerate(paths)]
        assert apply(direction, scope, *lines) == expected
        assert scope == untouched
