import pytest

from flowlane.testing import TestEngine
from tests.examples.programs import EXAMPLES, assert_in_order, narration

pytestmark = pytest.mark.anyio


def test_the_narration(tmp_path):
    assert_in_order(
        narration("decision_table", tmp_path),
        "Rule 3 (express)",
        "Booking post for 4.90",
        "Booking freight for 62.50",
        "Declined",
    )


@pytest.mark.parametrize(("country", "end"), [("DE", "shipped"), ("US", "declined")])
async def test_the_table_steers_the_process(country, end):
    async with TestEngine(EXAMPLES / "decision_table") as engine:
        engine.mock("book-carrier")
        parcel = await engine.start("ship-parcel", {"country": country, "weightKg": 1, "express": True})
        await engine.settle()
        assert (await engine.query.elements(parcel.key))[-1].element_id == end
