"""A lender's processes, each of which kills itself at a chosen point on the way between the two databases.

A loan's transaction starts an instance and sends it a message that is not kept. Its payout is transactional, and
sends a message too. Nothing has an id or a unique index that would hide a repetition.
"""

import asyncio
import gc
import json
import os
import random
import signal
import sys
import traceback
from datetime import UTC, datetime, timedelta
from functools import wraps
from importlib import import_module
from itertools import count

import django
from django.conf import settings
from sqlalchemy import create_engine, event, make_url, text
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine
from sqlalchemy.orm import Session

from flowlane import Engine, ManualClock, Resource, lint
from flowlane.contrib.sqlalchemy import AsyncOutbox, Outbox
from flowlane.store.postgres import PostgresStore
from flowlane.store.sqlite import SqliteStore
from tests.models import bpmn, process

BODY = '<startEvent id="s"/><receiveTask id="w" messageRef="m"/><job id="j" type="pay" retries="50"/>\ns -> w -> j'
MESSAGE = '<message id="m" name="go"><zeebe:subscription correlationKey="=id"/></message>'
MODEL = Resource("loan.bpmn", bpmn(MESSAGE + process(BODY, "loan")))

points, fatal_point = count(1), None


def point(*_):
    if next(points) == fatal_point:
        os.kill(os.getpid(), signal.SIGKILL)


def add_points(owner, name):
    function = getattr(owner, name)

    @wraps(function)
    def plain(*arguments, **named):
        result = function(*arguments, **named)
        point()
        return result

    async def awaited(store, commit):
        if commit.batches:
            point()
        result = await function(store, commit)
        if commit.batches:
            point()
        return result

    setattr(owner, name, awaited if name == "commit" and owner in (SqliteStore, PostgresStore) else plain)


class WithSqlAlchemy:
    def __init__(self, url, schema, is_async):
        options = {"connect_args": {"options": f"-c search_path={schema}"} if schema else {"timeout": 60}}
        self.is_async = is_async
        if is_async:
            self.database = create_async_engine(url.replace("sqlite:", "sqlite+aiosqlite:"), **options)
            self.outbox, plain = AsyncOutbox(self.database), self.database.sync_engine
        else:
            self.database = plain = create_engine(url, **options)
            self.outbox = Outbox(plain)
        for name in ("after_cursor_execute", "checkin"):
            event.listen(plain, name, point)

    async def lend(self, id):
        insert = text(f"INSERT INTO loans VALUES ('{id}')")

        def plain():
            with Session(self.database) as session, session.begin():
                session.execute(insert)
                self.outbox.start(session, "loan", {"id": id})
                self.outbox.publish_message(session, "go", id, ttl=0)

        if not self.is_async:
            await asyncio.to_thread(plain)
            return
        async with AsyncSession(self.database) as session, session.begin():
            await session.execute(insert)
            await self.outbox.start(session, "loan", {"id": id})
            await self.outbox.publish_message(session, "go", id, ttl=0)

    def handler(self):
        def plain(id: str, session: Session):
            session.execute(text(f"INSERT INTO payouts VALUES ('{id}')"))
            self.outbox.publish_message(session, "paid", id)

        async def awaited(id: str, session: AsyncSession):
            await session.execute(text(f"INSERT INTO payouts VALUES ('{id}')"))
            await self.outbox.publish_message(session, "paid", id)

        return awaited if self.is_async else plain


class WithDjango:
    def __init__(self, url, schema):
        url = make_url(url)
        database = {"ENGINE": f"django.db.backends.{'postgresql' if schema else 'sqlite3'}", "NAME": url.database}
        database |= {"HOST": url.host, "PORT": url.port, "USER": url.username, "PASSWORD": url.password}
        database["OPTIONS"] = {"options": f"-c search_path={schema}"} if schema else {"timeout": 60}
        settings.configure(INSTALLED_APPS=["flowlane.contrib.django"], DATABASES={"default": database})
        django.setup()
        from django.db import connection, transaction
        from django.db.backends.base.base import BaseDatabaseWrapper
        from django.db.backends.utils import CursorWrapper

        from flowlane.contrib.django import outbox

        self.outbox, self.connection, self.atomic = outbox, connection, transaction.atomic
        add_points(CursorWrapper, "execute")
        add_points(BaseDatabaseWrapper, "commit")

    async def lend(self, id):
        @self.atomic
        def view():
            self.connection.cursor().execute(f"INSERT INTO loans VALUES ('{id}')")
            self.outbox.start("loan", {"id": id})
            self.outbox.publish_message("go", id, ttl=0)

        await asyncio.to_thread(view)

    def handler(self):
        def pay(id: str):
            self.connection.cursor().execute(f"INSERT INTO payouts VALUES ('{id}')")
            self.outbox.publish_message("paid", id)

        return pay


async def live(lender, flows, minute, ids):
    # Each generation is a minute later, by when the leases of the one before have ended.
    clock = ManualClock(datetime(2030, 1, 1, tzinfo=UTC) + timedelta(minutes=minute))
    engine = Engine(flows, outbox=lender.outbox, clock=clock)
    engine.worker("pay", transactional=True, backoff=0)(lender.handler())
    async with engine:
        await engine.deploy(MODEL)
        for id in ids:
            await lender.lend(id)
        await engine.settle()


def generation(lender, flows, minute, lives):
    """Runs a process for each pair of a fatal point and loans' ids, side by side. Gives how many were killed."""
    global fatal_point
    children = []
    for fatal_point, ids in lives:  # noqa: B007
        if (pid := os.fork()) == 0:
            try:
                asyncio.run(live(lender, flows, minute, ids))
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
        children.append(pid)
    codes = [os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) for pid in children]
    assert set(codes) <= {0, -signal.SIGKILL}, codes
    return codes.count(-signal.SIGKILL)


def main(api, url, schema, flows):
    lender = WithDjango(url, schema) if api == "django" else WithSqlAlchemy(url, schema, api == "async")
    add_points(SqliteStore, "commit")
    add_points(PostgresStore, "commit")
    # Hundreds of children would otherwise each import these, and search the parent's objects for garbage.
    for name in ("flowlane.outbox.relay", "flowlane.query", "anyio._backends._asyncio"):
        import_module(name)

    lint(MODEL)
    gc.freeze()
    minutes, chance = count(), random.Random(15)
    generation(lender, flows, next(minutes), [(None, [])])
    # One loan, with a death at each point in turn. The next process cleans up, so that it starts from nothing.
    for alone in count(1):
        if not generation(lender, flows, next(minutes), [(alone, [f"alone-{alone}"])]):
            break
        generation(lender, flows, next(minutes), [(None, [])])
    together = 0
    for round in range(6):
        lives = [(chance.randrange(15, 120), [f"together-{round}-{each}-{n}" for n in range(8)]) for each in range(3)]
        together += generation(lender, flows, next(minutes), lives)
    generation(lender, flows, next(minutes), [(None, [])])
    print(json.dumps({"alone": alone - 1, "together": together}))


if __name__ == "__main__":
    main(*sys.argv[1:])
