"""The process that the faults strike."""

import sqlite3
from collections import Counter
from contextlib import closing

from flowlane import Resource
from tests.models import bpmn, process

ORDER = Resource(
    "order.bpmn",
    bpmn(
        '<message id="paid" name="paid"><zeebe:subscription correlationKey="=id"/></message>'
        + process(
            """
            <startEvent id="start"/><job id="reserve" type="work"/><receiveTask id="wait" messageRef="paid"/>
            <job id="ship" type="work"/>
            start -> reserve -> wait -> ship
            """,
            "order",
        )
    ),
)


async def work():
    pass


async def place(engine, order_id, **variables):
    return (await engine.start("order", {"id": order_id, **variables}, business_id=order_id)).key


async def assert_done_once(engine, key):
    counts = Counter(event.type for event in await engine.query.history(key))
    assert (await engine.query.instance(key)).state == "COMPLETED"
    assert (counts["JOB.CREATED"], counts["JOB.COMPLETED"], counts["MESSAGE.RECEIVED"]) == (2, 2, 1)


def sql(database, statement):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()
