"""Writes the sample of an outbox, for the SQLite sample of the same format: python -m tests.format.write_outbox_fixture

It is the application's database as a crash leaves it: with requests and handlers' results that the engine has yet to
see. Once a format is released, its file is never written again.
"""

import asyncio
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import create_engine
from sqlalchemy.orm import Session

from flowlane import Engine, Job, ManualClock, TaskListenerResult
from flowlane.contrib.sqlalchemy import Outbox
from flowlane.store.sqlite.format import MIGRATIONS
from tests.format.write_fixture import KEYS, WRITTEN_AT


def work(session: Session, job: Job):
    if job.listener_event == "completing":
        return TaskListenerResult(corrections={"priority": 80, "due_date": WRITTEN_AT})
    return {"recorded": "é"} if job.process_id == "job" else None


async def write(database, application):
    outbox = Outbox(application)
    outbox.metadata.create_all(application)
    engine = Engine(database, clock=ManualClock(WRITTEN_AT), encryption_keys=KEYS, outbox=outbox)
    engine.worker("work", transactional=True)(work)
    async with engine:
        with application.begin() as connection:
            outbox.start(connection, "undeployed", {"id": "refused"})
        await engine.settle()
        [waiting] = await engine.query.instances(business_id="timer")
        [reviewed] = await engine.query.instances(business_id="user_task")
        [task] = await engine.query.user_tasks(instance_key=reviewed.key)

    with application.begin() as connection:
        outbox.start(connection, "message", {"id": "é"}, version=1, business_id="requested", start_at="a", tags=["t"])
        outbox.publish_message(connection, "paid", "é", {"outcome": "sealed"}, message_id="2", require_receiver=True)
    in_clear = Outbox(application)
    with application.begin() as connection:
        in_clear.complete_user_task(connection, task.key, {"outcome": "in clear"}, user="ann", action="approve")
        in_clear.broadcast_signal(connection, "open", {"outcome": "signalled"})
        in_clear.cancel(connection, waiting.key)


def main():
    sample = Path(__file__).with_name(f"format-{len(MIGRATIONS)}.sqlite")
    target = sample.with_suffix(".outbox.sql")
    with tempfile.TemporaryDirectory() as folder:
        application = create_engine(f"sqlite:///{folder}/application.db")
        asyncio.run(write(shutil.copy(sample, folder), application))  # what the engine commits is lost with the copy
        application.dispose()
        with closing(sqlite3.connect(f"{folder}/application.db")) as connection:
            lines = ["-- Written by write_outbox_fixture.py, and never changed.", *connection.iterdump(), ""]
    target.write_text("\n".join(lines), encoding="utf-8")
    print(target)


if __name__ == "__main__":
    main()
