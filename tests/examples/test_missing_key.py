from datetime import timedelta

import pytest

from flowlane.testing import TestEngine
from tests.examples.programs import EXAMPLES, assert_in_order, narration

pytestmark = pytest.mark.anyio


def test_the_narration(tmp_path):
    assert_in_order(
        narration("missing_key", tmp_path),
        "'await-delivery' with the incident EXTRACT_VALUE_ERROR",
        "trackingId",
        "0 instances receive it",
        "1 incident is still open",
        "'signedBy': 'neighbour'",
    )


async def test_the_timer_counts_from_the_resolution():
    async with TestEngine(EXAMPLES / "missing_key") as engine:
        engine.mock("book-carrier")
        delivery = await engine.start("delivery")
        await engine.advance(timedelta(days=30))
        [incident] = await engine.query.incidents()
        await engine.set_variables(delivery.key, {"trackingId": "T-1"})
        await engine.resolve_incident(incident.key)
        await engine.advance(timedelta(days=13))
        assert (await engine.query.instance(delivery.key)).state == "ACTIVE"
        await engine.advance(timedelta(days=1))
        assert (await engine.query.elements(delivery.key))[-1].element_id == "lost"
