"""Where a write lands, and what it reports."""

import itertools
import json
import random

import pytest

from flowlane_mappings.scopes import Scope, Source
from flowlane_mappings.values import MAX_NAME_UNITS, InvalidDocument

API = Source.API
next_key = itertools.count(100).__next__


def nested(*documents):
    """Scopes from the root inwards."""
    scopes = []
    for key, document in enumerate(documents):
        scopes.append(Scope(key, scopes[-1] if scopes else None, {}))
        scopes[-1].merge_local_document(document, Source.START, next_key)
    return scopes


def held(scopes):
    return [scope.local_document() for scope in scopes]


def test_the_nearest_holder_hides_the_others_even_with_null():
    root, _, task = nested({"x": 1, "y": 2}, {"x": None}, {"z": 3})
    assert task.visible_document() == {"x": None, "y": 2, "z": 3}
    assert (task.get("x", "absent"), root.get("z", "absent")) == (None, "absent")


def test_each_entry_goes_to_its_nearest_holder_or_else_to_the_root():
    scopes = nested({"x": 0, "y": 0}, {"x": 0}, {})
    scopes[-1].merge_document({"x": 1, "y": 2, "z": 3}, API, next_key)
    assert held(scopes) == [{"x": 0, "y": 2, "z": 3}, {"x": 1}, {}]


def test_a_holder_with_an_equal_value_stops_the_entry():
    scopes = nested({"x": 0}, {"x": 1})
    assert scopes[-1].merge_document({"x": 1.0}, API, next_key) == []
    assert held(scopes) == [{"x": 0}, {"x": 1}]


def test_an_update_replaces_the_whole_value_and_keeps_the_key():
    [root] = nested({})
    [created] = root.set_local_variable("x", {"a": 1}, API, next_key)
    [updated] = root.set_local_variable("x", {"b": 2}, Source.JOB, next_key)
    assert (created.replaced, updated.replaced.value) == (None, {"a": 1})
    assert (updated.key, updated.source, root.get("x", None)) == (created.key, Source.JOB, {"b": 2})


@pytest.mark.parametrize("merge", [Scope.merge_document, Scope.merge_local_document])
def test_one_bad_name_keeps_the_whole_document_out(merge):
    [root] = nested({})
    with pytest.raises(InvalidDocument):
        merge(root, {"fine": 1, "n" * (MAX_NAME_UNITS + 1): 2}, API, next_key)
    assert root.local_document() == {}


def test_setting_items_changes_no_earlier_snapshot():
    empty = [None, None]
    [root] = nested({"out": empty})
    snapshots = []
    for index, item in ((1, "b"), (0, "a"), (1, "c")):
        root.set_local_item("out", index, item, API)
        snapshots.append(root.snapshot())
    assert [each["out"].value for each in snapshots] == [[None, "b"], ["a", "b"], ["a", "c"]]
    assert empty == [None, None]


@pytest.mark.parametrize("document", [{}, {"out": "ab"}, {"out": [None]}])
def test_an_item_needs_a_list_with_that_index(document):
    with pytest.raises(IndexError):
        nested(document)[0].set_local_item("out", 1, "item", API)


@pytest.mark.parametrize("seed", range(10))
def test_random_writes_agree_with_plain_dictionaries(seed):
    rng = random.Random(seed)
    paths, scopes = [[0]], [Scope(0, None, {})]
    for key in range(1, 7):
        parent = rng.randrange(key)
        paths.append([key, *paths[parent]])
        scopes.append(Scope(key, scopes[parent], {}))
    texts = [{} for _ in scopes]  # as JSON text, in which true is not 1
    for _ in range(150):
        at, local = rng.randrange(len(scopes)), rng.random() < 0.2
        document = {name: rng.choice([None, 1, True, "1", [1], [True]]) for name in rng.sample("abcdefgh", 3)}
        expected = []
        for name, value in document.items():
            holder = at if local else next((key for key in paths[at] if name in texts[key]), 0)
            if texts[holder].get(name) != json.dumps(value):
                expected.append((holder, name, name not in texts[holder]))
            texts[holder][name] = json.dumps(value)
        events = (Scope.merge_local_document if local else Scope.merge_document)(scopes[at], document, API, next_key)
        assert [(event.scope.key, event.name, event.replaced is None) for event in events] == expected
        for scope, path in zip(scopes, paths, strict=True):
            visible = {name: text for key in reversed(path) for name, text in texts[key].items()}
            assert {name: json.dumps(value) for name, value in scope.visible_document().items()} == visible
