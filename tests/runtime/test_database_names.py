"""What is taken for a file's path, and what is refused as a connection string."""

import asyncio
import platform
import traceback
from asyncio.proactor_events import BaseProactorEventLoop
from pathlib import Path

import pytest

from flowlane import BlockingEngine, Engine, StorageError
from flowlane.cli import main

pytestmark = pytest.mark.anyio

URL = "postgresql://shop:s3cret@127.0.0.1:1/shop"
PASTED = [
    "host=127.0.0.1 port=1 dbname=shop user=shop password=s3cret",
    "password = 's3cret'",
    "dbname=shop",
    "user=shop port=1",
    "service=shop",
    "Host=127.0.0.1;Port=1;Username=shop;Password=s3cret",
    "Driver={PostgreSQL};Server=127.0.0.1;Uid=shop;Pwd=s3cret;",
    "Data Source=flows.db",
    "pgsql:host=127.0.0.1;dbname=shop",
    '{"host": "127.0.0.1", "password": "s3cret"}',
    "jdbc:postgresql://127.0.0.1:1/shop?user=shop&password=s3cret",
    "jdbc:sqlite:flows.db",
    f'"{URL}"',
    f"\ufeff{URL}",
    f"DATABASE_URL={URL}",
    f"psql '{URL}'",
    "PGPASSWORD=s3cret psql -h 127.0.0.1",
    Path(URL),
    Path("data") / URL,
    URL.replace("://", ":"),
    URL.replace("://", "//"),
    "shop:s3cret@127.0.0.1",
    "shop:s3cret/a@127.0.0.1",
    "127.0.0.1:1:shop:shop:s3cret",
    "localhost:1",
    "${DATABASE_URL}",
    "file:flows.db?mode=rwc",
    "file::memory:",
    "':memory:'",
    "sqlite:flows.db",
    "sqlite:///flows.db",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


async def open_and_close(name):
    async with Engine(name) as engine:
        await engine.publish_message("opened", "A-1")
        return len(await engine.query.messages())


@pytest.mark.parametrize("name", PASTED, ids=str)
async def test_a_connection_string_makes_no_file_and_shows_no_password(name, folder):
    with pytest.raises(StorageError, match="postgresql://") as caught:
        await open_and_close(name)
    assert "s3cret" not in "".join(traceback.format_exception(caught.value))
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("command", ["instances", "work", "serve"])
def test_a_command_shows_no_password_either(command, folder, capsys):
    with pytest.raises(SystemExit, match="1"):
        main([command, "--db", PASTED[0]])
    complaint = capsys.readouterr().err
    assert "connection string" in complaint and "s3cret" not in complaint
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    "name",
    [
        "my flows.db",
        "tenant:42.db",
        "user=7/flows.db",
        "ann@example.com.db",
        "passwords.db",
        "postgresql.db",
        "2030-01-01T10:00:00+02:00.db",
        "./file:flows.db",
    ],
)
async def test_an_unusual_path_is_still_a_path(name, folder):
    (folder / name).parent.mkdir(exist_ok=True)
    await open_and_close(name)
    assert (folder / name).is_file()


async def test_a_database_under_a_refused_name_is_not_lost(folder):
    await open_and_close("flows.db")
    (folder / "flows.db").rename("sqlite:flows.db")
    assert await open_and_close("sqlite:flows.db") == 2

    (folder / "sqlite:flows.db").rename(PASTED[0])
    with pytest.raises(StorageError, match="if your data is in it, rename it"):
        await open_and_close(PASTED[0])


@pytest.fixture
def windows(monkeypatch):
    """Stands in for Windows, as far as the kind of its default loop goes."""

    class DefaultLoop(asyncio.SelectorEventLoop):
        __class__ = BaseProactorEventLoop

    monkeypatch.setattr(platform, "system", lambda: "Windows")
    monkeypatch.setattr(asyncio, "new_event_loop", DefaultLoop)


def test_on_windows_our_own_loops_suit_postgres(windows, postgres_database):
    with BlockingEngine(postgres_database) as engine:
        assert engine.query.instances() == []
    with pytest.raises(SystemExit, match="0"):
        main(["instances", "--db", postgres_database])


def test_on_windows_an_engine_names_the_loop_that_postgres_needs(windows):
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        assert runner.run(open_and_close("flows.db")) == 1
        with pytest.raises(StorageError, match=r"loop_factory=asyncio\.SelectorEventLoop"):
            runner.run(open_and_close(URL))
