import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from flowlane import StorageError
from flowlane.core import agenda, lifecycle, messages, signals, throttles
from flowlane.core.commands import instances
from flowlane.core.context import Context
from flowlane.core.state import Timer
from flowlane.core.waits import close_wait
from flowlane.store.postgres import footprint
from flowlane.store.sqlite.store import SqliteStore
from flowlane.store.summary import ForeignCommits, RootChanges
from tests.simulation.disk import Disk
from tests.simulation.world import FAULTS, SimulationFailure, World, simulate


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    with closing(Disk(tmp_path_factory.mktemp("simulation"))) as disk:
        yield disk


def test_nothing_is_lost_or_done_twice(disk):
    worlds = [simulate(World(seed, disk)) for seed in range(60)]

    on_sqlite = {"overlapped round", "head start"}
    on_postgres = {
        "conflict on PostgreSQL",
        "commit beside another",
        "work left to another node",
        "turn at a contended root",
    }
    on_both = {
        "refreshed root",
        "root kept after a conflict",
        "signal taken in a later stage",
        "deferred command",
        "cursor in the buffer",
        "activation under a throttle",
        "event held by a suspension",
    }
    assert {*FAULTS, *on_both, *on_sqlite, *on_postgres} <= {
        happening for world in worlds for happening in world.counts
    }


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
        commits = await catch_up(store)
        return commits and ForeignCommits((), commits.catalog, commits.summary)

    monkeypatch.setattr(SqliteStore, "catch_up", without_roots)


def let_both_win_a_race(monkeypatch):
    fire = messages.fire

    def after_the_timers(ctx, subscription, payload):
        for timer in [wait for wait in subscription.element.waits if isinstance(wait, Timer)]:
            close_wait(ctx, timer, fired=timer.due_at <= ctx.now)
        fire(ctx, subscription, payload)

    monkeypatch.setattr(messages, "fire", after_the_timers)


def write_no_names(monkeypatch):
    monkeypatch.setattr(footprint, "_written_names", lambda commit: set())


def write_no_roots(monkeypatch):
    monkeypatch.setattr(footprint, "_written_roots", lambda commit: set())


def name_no_changed_variable(monkeypatch):
    add = RootChanges.add
    monkeypatch.setattr(
        RootChanges, "add", lambda own, table, key: table == "variable_instances" or add(own, table, key)
    )


def deliver_no_stored_signal(monkeypatch):
    deliver = signals.deliver_stored
    monkeypatch.setattr(signals, "deliver_stored", lambda ctx, key, _, budget: deliver(ctx, key, [], budget))


def change_before_refusing(monkeypatch):
    cancel = instances.cancel

    def after_a_note(ctx, key):
        ctx.changes.erased_messages.append(0)
        cancel(ctx, key)

    monkeypatch.setattr(instances, "cancel", after_a_note)


def count_no_activations(monkeypatch):
    monkeypatch.setattr(throttles, "count_activations", lambda *_: None)


def drop_held_steps(monkeypatch):
    monkeypatch.setattr(agenda, "hold", lambda *_: None)


# Few seeds show these, so the search begins at one that does.
FIRST_SEEDS = {deliver_no_stored_signal: 96}


@pytest.mark.parametrize(
    ("plant", "finding"),
    [
        (forget_the_buffer, "has missed a message"),
        (leave_waits_open, "outlives its element"),
        (forget_to_save, "the cache differs from the database"),
        (answer_after_a_failed_commit, "took effect 0 times|was lost|the cache differs"),
        (trust_a_stale_cache, "the cache differs|outlives|more than once"),
        (let_both_win_a_race, "events won the"),
        (write_no_names, "has missed a message|hold one start key|UNIQUE|IntegrityError|more than once"),
        (write_no_roots, "the cache differs|outlives|more than once"),
        (name_no_changed_variable, "the cache differs"),
        (deliver_no_stored_signal, "was lost"),
        (change_before_refusing, "something changed before"),
        (count_no_activations, "a rate of . was passed"),
        (drop_held_steps, "nothing will ever move|not everything finishes"),
    ],
)
def test_a_planted_bug_is_found(disk, monkeypatch, plant, finding):
    plant(monkeypatch)

    first = FIRST_SEEDS.get(plant, 0)
    for seed in range(first, first + 200):
        try:
            simulate(World(seed, disk))
        except SimulationFailure as failure:
            assert f"--first {seed} --seeds 1" in str(failure)
            if re.search(finding, str(failure)):
                return
    pytest.fail("no seed has shown it")
