"""An application with a database of its own, through each of SQLAlchemy's APIs."""

import inspect
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import create_engine, text
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine
from sqlalchemy.orm import Session

from flowlane import Engine, Resource
from flowlane.contrib.sqlalchemy import AsyncOutbox, Outbox
from tests.models import bpmn, process

MESSAGE = '<message id="m" name="go"><zeebe:subscription correlationKey="=id"/></message><signal id="g" name="all"/>'
BODIES = {
    "waits": '<receiveTask id="in-{}" messageRef="m"/>',
    "listens": '<intermediateCatchEvent id="in-{}"><signalEventDefinition signalRef="g"/></intermediateCatchEvent>',
    "asks": '<userTask id="in-{}"><zeebe:userTask/></userTask>',
    "pays": '<job id="in-{}" type="pay"/>',
}
PROCESSES = [
    process(f'<startEvent id="to-{id}"/>{body.format(id)}\nto-{id} -> in-{id}', id) for id, body in BODIES.items()
]
MODEL = Resource("app.bpmn", bpmn(MESSAGE + "".join(PROCESSES)))


async def done(result):
    return await result if inspect.isawaitable(result) else result


class App:
    """`done` around its outbox's calls makes one test serve both APIs."""

    def __init__(self, plain, database, flows, clock):
        self.plain, self.database, self.flows, self.clock = plain, database, flows, clock
        self.is_async = database is not plain
        self.outbox = self.new_outbox()
        self.outbox.metadata.create_all(plain)
        self.sql("CREATE TABLE payouts (id TEXT)")

    def new_outbox(self, **options):
        return (AsyncOutbox if self.is_async else Outbox)(self.database, **options)

    def engine(self, database=None, **options):
        return Engine(database or self.flows, **{"clock": self.clock, "outbox": self.outbox, **options})

    @asynccontextmanager
    async def transaction(self):
        if self.is_async:
            async with AsyncSession(self.database) as session, session.begin():
                yield session
        else:
            with Session(self.database) as session, session.begin():
                yield session

    async def request(self, call, *arguments, **options):
        async with self.transaction() as session:
            await done(getattr(self.outbox, call)(session, *arguments, **options))

    def sql(self, statement, **parameters):
        with self.plain.begin() as connection:
            result = connection.execute(text(statement), parameters)
            return [tuple(row) for row in result] if result.returns_rows else None

    def payouts(self):
        return [id for (id,) in self.sql("SELECT id FROM payouts ORDER BY id")]


@pytest.fixture
def app_schema(postgres_admin, postgres_schema):
    postgres_admin.execute(f"CREATE SCHEMA app_{postgres_schema}")
    yield f"app_{postgres_schema}"
    postgres_admin.execute(f"DROP SCHEMA app_{postgres_schema} CASCADE")


@pytest.fixture(params=["sqlite", "aiosqlite", "psycopg", "asyncpg"])
async def app(request, tmp_path, clock):
    driver = request.param
    if "sqlite" in driver:
        flows = request.getfixturevalue("sqlite_database")
        database = plain = create_engine(f"sqlite:///{tmp_path}/app.db")
        if driver == "aiosqlite":
            database = create_async_engine(f"sqlite+aiosqlite:///{tmp_path}/app.db")
    else:
        flows, schema = request.getfixturevalue("emptied_postgres_database"), request.getfixturevalue("app_schema")
        location = request.getfixturevalue("postgres_url").partition("://")[2]
        database = plain = create_engine(
            f"postgresql+psycopg://{location}", connect_args={"options": f"-c search_path={schema}"}
        )
        if driver == "asyncpg":
            database = create_async_engine(
                f"postgresql+asyncpg://{location}", connect_args={"server_settings": {"search_path": schema}}
            )
    yield App(plain, database, flows, clock)
    await done(database.dispose())
    plain.dispose()


@pytest.fixture
async def engine(app):
    async with app.engine() as engine:
        await engine.deploy(MODEL)
        yield engine
