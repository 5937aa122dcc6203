"""Which Python values become variables, and as what."""

import json
import random
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from enum import Enum
from types import MappingProxyType
from uuid import UUID

import pytest
from pydantic import BaseModel, Field

from flowlane_mappings.values import MAX_NAME_UNITS, InvalidDocument, copy_json, same_json, to_document


class Colour(Enum):
    RED = "red"


class Price(BaseModel):
    net_amount: Decimal | float = Field(alias="netAmount")


@dataclass
class Line:
    price: object


def convert(variables, max_bytes=10**6, max_nesting=20):
    return to_document(variables, max_bytes, max_nesting)


def random_json(rng, depth=3):
    kind = rng.randrange(3) if depth else 0
    if kind == 0:
        return rng.choice([None, True, False, 0, 1, 1.0, 0.5, "1", '"[{\\', "null", 2**63 - 1])
    parts = [random_json(rng, depth - 1) for _ in range(rng.randrange(3))]
    return parts if kind == 1 else dict(zip(rng.sample("ab", 2), parts, strict=False))


@pytest.mark.parametrize(
    ("value", "stored"),
    [
        (date(2030, 1, 2), "2030-01-02"),
        (datetime(2030, 1, 2, 3, tzinfo=UTC), "2030-01-02T03:00:00Z"),
        (UUID(int=1), "00000000-0000-0000-0000-000000000001"),
        (Decimal("1.50"), 1.5),
        (Colour.RED, "red"),
        ((1, {2}), [1, [2]]),
        (MappingProxyType({"a": None}), {"a": None}),
        (Line(Price(netAmount=Decimal("2.5"))), {"price": {"netAmount": 2.5}}),
        (-(2**63), -(2**63)),
        ("9" * 30, "9" * 30),
    ],
)
def test_richer_values_become_json(value, stored):
    assert convert({"x": value}) == {"x": stored}


def containing_itself():
    value = []
    value.append(value)
    return value


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (object(), "type object"),
        (float("nan"), "NaN"),
        ([Line(Price(netAmount=float("inf")))], "infinity"),
        (Decimal("NaN"), "NaN"),
        (2**63, "64 bits"),
        ({"deep": [-(2**63) - 1]}, "64 bits"),
        ("secret \ud800", "surrogate"),
        (containing_itself(), "contains itself"),
    ],
    ids=lambda value: value if str(value).isascii() else "text",
)
def test_a_refusal_names_the_variable_and_the_cause(value, cause):
    with pytest.raises(InvalidDocument, match=f"'culprit'.*{cause}") as raised:
        convert({"fine": 1, "culprit": value})
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("variables", [[], "text", 1, False])
def test_a_document_is_an_object(variables):
    with pytest.raises(InvalidDocument, match="must be an object"):
        convert(variables)


def test_the_limit_on_size_is_exact():
    assert convert({"a": "é"}, max_bytes=10) == {"a": "é"}
    with pytest.raises(InvalidDocument, match="variables_bytes"):
        convert({"a": "é"}, max_bytes=9)


def test_a_name_is_measured_in_utf_16():
    longest = "😀" * (MAX_NAME_UNITS // 2)
    assert convert({longest: 1}) == {longest: 1}
    with pytest.raises(InvalidDocument, match="name"):
        convert({longest + "a": 1})


def test_a_copy_shares_nothing_with_its_original():
    original = {"list": [{}]}
    for copy in (convert(original), copy_json(original)):
        copy["list"][0]["changed"] = True
    assert original == {"list": [{}]}


def nesting(value):
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(nesting, value.values() if isinstance(value, dict) else value), default=0)


def test_random_json_passes_unchanged_up_to_the_limit_on_nesting():
    rng = random.Random(1)
    for _ in range(500):
        document = {"x": [random_json(rng, 5)]}
        assert json.dumps(convert(document, max_nesting=nesting(document))) == json.dumps(document)
        with pytest.raises(InvalidDocument, match="variables_nesting"):
            convert(document, max_nesting=nesting(document) - 1)


def test_equality_is_that_of_canonical_text():
    def canonical(value):
        return json.dumps(value, sort_keys=True).replace("1.0", "1")

    rng = random.Random(2)
    values = [random_json(rng, 2) for _ in range(200)] + [{"a": 1, "b": [True]}, {"b": [True], "a": 1.0}]
    texts = [(value, canonical(value)) for value in values]
    for a, text_of_a in texts:
        assert [same_json(a, b) for b, _ in texts] == [text_of_a == text for _, text in texts]


@pytest.mark.parametrize("text", ["[[[[", '"[[[[', "\\", '\\"[[[[', "]]]]\\\\"])
def test_brackets_quotes_and_backslashes_in_text_are_no_nesting(text):
    assert to_document({"a": [[text] * 3, [text]]}, 1000, 3) == {"a": [[text] * 3, [text]]}
    with pytest.raises(InvalidDocument, match="nested deeper"):
        to_document({"text": text, "a": [[[text]]]}, 1000, 3)
