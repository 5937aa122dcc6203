"""What an outbox of every format so far holds takes effect. Format 1 had no outbox."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import create_engine
from sqlalchemy.orm import Session

from flowlane import Engine, ManualClock
from flowlane.contrib.sqlalchemy import Outbox
from flowlane.store.sqlite.format import MIGRATIONS
from tests.format.test_fixtures import schema_of
from tests.format.write_fixture import KEYS, WRITTEN_AT, sampled_formats

pytestmark = pytest.mark.anyio


@pytest.fixture(params=sampled_formats(".outbox.sql", len(MIGRATIONS))[1:])
def sample(request):
    return Path(__file__).with_name(f"format-{request.param}.sqlite")


@pytest.fixture
def outbox(sample, tmp_path):
    with closing(sqlite3.connect(tmp_path / "application.db")) as connection:
        connection.executescript(sample.with_suffix(".outbox.sql").read_text(encoding="utf-8"))
    application = create_engine(f"sqlite:///{tmp_path}/application.db")
    yield Outbox(application)
    application.dispose()


def test_the_tables_are_those_that_an_application_makes_today(outbox, tmp_path):
    fresh = create_engine(f"sqlite:///{tmp_path}/fresh.db")
    outbox.metadata.create_all(fresh)
    fresh.dispose()

    assert schema_of(tmp_path / "application.db") == schema_of(tmp_path / "fresh.db")


async def test_requests_and_recorded_results_take_effect(sample, outbox, tmp_path):
    engine = Engine(shutil.copy(sample, tmp_path), clock=ManualClock(WRITTEN_AT), encryption_keys=KEYS, outbox=outbox)
    query = engine.query

    @engine.worker("work", transactional=True)
    def work(session: Session):
        return None

    async def variables_of(business_id):
        [instance] = await query.instances(business_id=business_id)
        return await query.variables(instance.key)

    async with engine:
        await engine.settle()

        outcomes = [(await variables_of(id))["outcome"] for id in ("requested", "user_task", "signal")]
        assert outcomes == ["sealed", "in clear", "signalled"]
        assert (await query.instances(business_id="requested"))[0].tags == ["t"]
        assert (await query.instances(business_id="timer"))[0].state == "TERMINATED"
        assert (await variables_of("job"))["recorded"] == "é"
        [corrected] = (await query.search("tasks", {"priority": 80})).items
        assert corrected["due_date"] == WRITTEN_AT

    [refused] = outbox.failed()
    assert (refused.call, refused.arguments["variables"]) == ("start", {"id": "refused"})
    assert refused.error.startswith("NOT_FOUND")
