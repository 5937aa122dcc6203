"""Pydantic's models, secrets and bytes, on their way into variables and out again."""

import dataclasses
from decimal import Decimal
from typing import Annotated

import msgspec
import pydantic
import pytest
from pydantic import BaseModel, Field, HttpUrl, PlainSerializer, SecretBytes, SecretStr

from flowlane import Engine, Rejected, Resource
from tests.bpmn import snippets as s

pytestmark = pytest.mark.anyio

Masked = Annotated[str, PlainSerializer(lambda text: f"***{text[-2:]}", when_used="json")]
BINARY = b"%PDF\xff\xfe"


class Line(BaseModel):
    price: Decimal = Decimal("1.50")
    weight: float = 1.0


class Order(BaseModel):
    hook: HttpUrl = Field(HttpUrl("https://shop.example/hook"), serialization_alias="hookUrl")
    card: Masked = "4111-1234"
    lines: list[Line] = [Line()]
    rates: set[Decimal] = {Decimal("0.5")}
    as_text: Annotated[Decimal, PlainSerializer(lambda value: f"{value} EUR", when_used="json")] = Decimal(2)


@pydantic.dataclasses.dataclass
class Card:
    number: Masked = "4111-1234"


class Upload(BaseModel):
    pdf: bytes


@dataclasses.dataclass
class Scan:
    pages: list[bytes]


STORED = {
    "hookUrl": "https://shop.example/hook",
    "card": "***34",
    "lines": [{"price": 1.5, "weight": 1.0}],
    "rates": [0.5],
    "as_text": "2 EUR",
}


@pytest.fixture
async def engine():
    async with Engine(":memory:") as opened:
        await opened.deploy(Resource("p.bpmn", s.model(s.WORK, "start -> work")))
        yield opened


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        (Order(), STORED),
        ({"orders": (Order(),)}, {"orders": [STORED]}),
        (Card(), {"number": "***34"}),
        ({"cards": [Card()]}, {"cards": [{"number": "***34"}]}),
        ({"url": HttpUrl("https://shop.example/")}, {"url": "https://shop.example/"}),
    ],
)
async def test_a_model_is_stored_in_its_json_form(engine, given, stored):
    assert await engine.query.variables((await engine.start("p", given)).key) == stored


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (Line(weight=float("nan")), "NaN"),
        (Order(lines=[Line(weight=float("inf"))]), "infinity"),
        (SecretStr("hunter2"), "SecretStr"),
        ([SecretBytes(b"hunter2")], "SecretBytes"),
        (Upload(pdf=b"hunter2\xff"), "ser_json_bytes"),
    ],
)
async def test_what_cannot_be_stored_is_refused_by_name(engine, value, cause):
    with pytest.raises(Rejected, match=f"'given'.*{cause}") as refusal:
        await engine.start("p", {"given": value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("annotation", "given", "received"),
    [
        *((bytes, {"pdf": each}, each) for each in (BINARY, b"", b"abcd", bytearray(b"\xfb\xff"))),
        (bytes | None, Upload(pdf=BINARY), BINARY),
        (bytes, pydantic.create_model("Short", pdf=(bytes, Field(max_length=9)))(pdf=b"abcd"), b"abcd"),
        (list[bytes], pydantic.create_model("Pages", pdf=(list[bytes], ...))(pdf=[b"abcd"]), [b"abcd"]),
        (dict[str, bytes], {"pdf": {"a": BINARY}}, {"a": BINARY}),
        (Scan, {"pdf": Scan([BINARY])}, Scan([BINARY])),
        (Upload, {"pdf": Upload(pdf=b"abcd")}, Upload(pdf=b"abcd")),
        (bytes, {"pdf": "plain text"}, b"plain text"),
    ],
)
async def test_bytes_reach_a_parameter_as_the_same_bytes(engine, annotation, given, received):
    seen = []

    @engine.worker("work")
    async def archive(pdf: annotation):
        seen.append(pdf)

    await engine.run("p", given)
    assert seen == [received]


async def test_a_mask_holds_inside_a_struct_and_a_decimal_stays_a_number_beside_a_set_of_models(engine):
    class Holder(msgspec.Struct):
        card: object

    class Tag(BaseModel, frozen=True):
        name: str

    class Article(BaseModel):
        tags: frozenset[Tag]
        price: Decimal

    card = pydantic.dataclasses.dataclass(dataclasses.make_dataclass("Card", [("number", Masked)]))("1234")
    started = await engine.start("p", {"a": Holder(card), "b": Article(tags={Tag(name="x")}, price="9.99")})

    assert await engine.query.variables(started.key) == {
        "a": {"card": {"number": "***34"}},
        "b": {"tags": [{"name": "x"}], "price": 9.99},
    }
