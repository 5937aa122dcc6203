import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from flowlane import StorageError
from flowlane.core import lifecycle, messages
from flowlane.core.context import Context
from flowlane.core.state import Timer
from flowlane.core.waits import close_wait
from flowlane.store.sqlite.store import SqliteStore
from tests.simulation.disk import Disk
from tests.simulation.world import FAULTS, SimulationFailure, World, simulate


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    with closing(Disk(tmp_path_factory.mktemp("simulation"))) as disk:
        yield disk


@pytest.mark.parametrize("first", [0, 30])
def test_nothing_is_lost_or_done_twice(disk, first):
    worlds = [simulate(World(seed, disk)) for seed in range(first, first + 30)]

    assert set(FAULTS) <= {happening for world in worlds for happening in world.counts}


def test_a_seed_replays_in_another_process(disk):
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    command = [sys.executable, "-m", "tests.simulation", "--first", "3", "--seeds", "4", "--trace"]
    replay = subprocess.run(command, cwd=Path(__file__).parents[2], env=environment, capture_output=True, text=True)

    for seed in (6, 5, 4, 3):
        assert simulate(World(seed, disk)).fingerprint() in replay.stdout


def forget_the_buffer(monkeypatch):
    monkeypatch.setattr(messages, "check_buffer", lambda ctx, root: setattr(root, "unchecked", None))


def leave_waits_open(monkeypatch):
    monkeypatch.setattr(lifecycle, "close_waits", lambda ctx, element: None)


def forget_to_save(monkeypatch):
    touch = Context.touch
    monkeypatch.setattr(Context, "touch", lambda ctx, record: getattr(record, "loop", None) or touch(ctx, record))


def answer_after_a_failed_commit(monkeypatch):
    commit = SqliteStore.commit

    async def swallowing(store, changes):
        try:
            await commit(store, changes)
        except StorageError:
            await store.rollback()

    monkeypatch.setattr(SqliteStore, "commit", swallowing)


def trust_a_stale_cache(monkeypatch):
    catch_up = SqliteStore.catch_up

    async def without_roots(store):
        news = await catch_up(store)
        return news and news._replace(roots=())

    monkeypatch.setattr(SqliteStore, "catch_up", without_roots)


def let_both_win_a_race(monkeypatch):
    fire = messages.fire

    def after_the_timers(ctx, subscription, payload):
        for timer in [wait for wait in subscription.element.waits if isinstance(wait, Timer)]:
            close_wait(ctx, timer, fired=timer.due_at <= ctx.now)
        fire(ctx, subscription, payload)

    monkeypatch.setattr(messages, "fire", after_the_timers)


@pytest.mark.parametrize(
    ("plant", "finding"),
    [
        (forget_the_buffer, "has missed a message"),
        (leave_waits_open, "outlives its element"),
        (forget_to_save, "the cache differs from the database"),
        (answer_after_a_failed_commit, "took effect 0 times|was lost|the cache differs"),
        (trust_a_stale_cache, "the cache differs|outlives|more than once"),
        (let_both_win_a_race, "events won the"),
    ],
)
def test_a_planted_bug_is_found(disk, monkeypatch, plant, finding):
    plant(monkeypatch)

    for seed in range(200):
        try:
            simulate(World(seed, disk))
        except SimulationFailure as failure:
            assert f"--first {seed} --seeds 1" in str(failure)
            if re.search(finding, str(failure)):
                return
    pytest.fail("no seed has shown it")
