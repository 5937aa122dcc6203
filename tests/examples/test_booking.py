import pytest

from flowlane import BpmnError
from flowlane.testing import TestEngine
from tests.examples.programs import EXAMPLES, assert_in_order, narration

pytestmark = pytest.mark.anyio


def test_the_narration(tmp_path):
    text = narration("booking", tmp_path)
    for cancelled in ("flight F-Tokyo", "hotel H-Tokyo"):
        assert_in_order(text, "Charging 600", "Trip booked", "declined", f"Cancelling the {cancelled}", "called off")
    assert text.count("Cancelling") == 2


async def test_the_trip_is_called_off_only_when_all_is_cancelled():
    async with TestEngine(EXAMPLES / "booking") as engine:
        for job_type in ("book-flight", "book-hotel", "cancel-flight"):
            engine.mock(job_type)
        engine.mock("charge-card", raises=BpmnError("CARD_DECLINED"))
        trip = await engine.start("trip")
        await engine.settle()
        [job] = await engine.query.jobs()
        assert job.type == "cancel-hotel"
        await engine.complete_job(job.key)
        assert (await engine.query.elements(trip.key))[-1].element_id == "called-off"
