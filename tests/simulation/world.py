"""One run: engines that crash and come back, callers, faults, and then calm until everything has finished."""

import asyncio
import contextvars
import hashlib
import logging
import random
import traceback
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import aiosqlite

from flowlane import Engine, Limits, Rejected, StorageError
from flowlane.clock import to_ms
from flowlane.core import context, messages
from flowlane.core.elements import multi_instance
from flowlane.scheduler import committer
from flowlane.scheduler.committer import Committer
from tests.simulation import state_checks
from tests.simulation.callers import Callers
from tests.simulation.disk import FaultyConnection
from tests.simulation.history_checks import check_history
from tests.simulation.models import DECISION, WORKED, Model
from tests.simulation.virtual import VirtualLoop, virtual_time

# How often each strikes, given the occasion, in the runs that have it at all.
FAULTS = {
    "crash before a commit": 0.02,
    "crash after a commit": 0.02,
    "failed commit": 0.04,
    "commit that only seems to fail": 0.01,
    "failed statement": 0.005,
    "lost lease": 0.1,
    "clock jump": 0.1,
    "clock set back": 0.03,
    "cancelled caller": 0.15,
}
_current_node = contextvars.ContextVar("node")


class SimulationFailure(AssertionError):
    pass


def simulate(world):
    """Gives the finished world, or raises `SimulationFailure`."""
    seed = world.seed
    try:
        world.run()
    except Exception as error:
        raise SimulationFailure(
            f"seed {seed} failed: {error}\nReplay it with: python -m tests.simulation --first {seed} --seeds 1 --trace"
        ) from error
    return world


class Node:
    """One life of an engine's process. After a crash, nothing that it does reaches the database."""

    def __init__(self, world):
        self._world = world
        self.connections = []
        self.crashed = False
        self.in_doubt = False  # whether a call that failed may have taken effect
        limits = Limits(cached_instances=world.rng.choice([1, 2, 2000]))
        self.engine = Engine(world.disk.path, clock=world, limits=limits, grace=0.002)
        self.engine.worker(WORKED, concurrency=world.rng.choice([1, 4]), lease=30)(world.callers.handle)
        self.must_end = asyncio.Event()

    def enter(self):
        """Connections that the current task opens from now on are this node's."""
        _current_node.set(self)
        return self.engine

    def crash(self):
        self.crashed = self.in_doubt = True
        self.must_end.set()
        for connection in self.connections:
            connection.cut()


class World(logging.Handler):
    def __init__(self, seed, disk):
        super().__init__(logging.ERROR)
        self.seed, self.disk = seed, disk
        self.rng = rng = random.Random(seed)
        self.model = Model(seed)
        self.callers = Callers(self)
        self.nodes = []
        self.counts = Counter()
        self.trace = []
        self.is_calm = True
        self._faults = {name: rate for name, rate in FAULTS.items() if rng.random() < 0.6}
        self._time = self._latest_time = datetime(2030, 1, 1, tzinfo=UTC)
        self._is_over = False
        self._loop = VirtualLoop()
        self._failure = self._loop.create_future()

    def now(self):
        return self._time

    def move_clock(self, seconds):
        self._time += timedelta(seconds=seconds)
        self._latest_time = max(self._time, self._latest_time)

    def strikes(self, fault):
        if self.is_calm or self.rng.random() >= self._faults.get(fault, 0):
            return False
        self.note(fault)
        return True

    def note(self, kind, *details):
        self.counts[kind] += 1
        self.trace.append((round(self._loop.time(), 6), kind, *details))

    def fingerprint(self):
        return hashlib.sha256(repr((self.trace, self.disk.rows("SELECT * FROM history"))).encode()).hexdigest()

    async def some_node(self):
        while not (alive := [node for node in self.nodes if not node.must_end.is_set()]):
            await asyncio.sleep(0.005)
        return self.rng.choice(alive)

    def after_commit(self):
        self.note("commit")
        self.checking(state_checks.check_rows, self.disk, to_ms(self._latest_time))

    def checking(self, check, *arguments):
        """A check that runs inside the engine must not raise there, where it would count as a bug to survive."""
        try:
            check(*arguments)
        except Exception as error:
            self.fail(error)

    def fail(self, error):
        if not self._failure.done():
            self._failure.set_exception(error)

    def emit(self, record):
        if "disk I/O error" not in record.getMessage():
            self.fail(AssertionError(f"the engine logged: {self.format(record)}\n{traceback.format_exc()}"))

    def run(self):
        rng, loop, follow, logger = self.rng, self._loop, Committer._follow, logging.getLogger("flowlane")

        def follow_and_check(own, *arguments):
            writes = own.writes
            follow(own, *arguments)
            if own.writes > writes and rng.random() < 0.4:  # it is the dearest check, and a difference tends to last
                self.checking(state_checks.check_cache, self.disk, own)

        self.disk.reset()
        loop.set_exception_handler(self._note_stray_error)
        with (
            virtual_time(loop, rng),
            patch.object(aiosqlite, "connect", lambda *_, **__: FaultyConnection(self, _current_node.get())),
            patch.object(Committer, "_follow", follow_and_check),
            patch.object(context, "STEP_BUDGET", rng.choices([2, 5, 13, context.STEP_BUDGET], [1, 3, 6, 10])[0]),
            patch.object(multi_instance, "_BATCH", rng.choice([1, 2, 500])),
            patch.object(messages, "_FIRST_DEPTH", rng.choice([1, 4])),
            patch.object(committer, "_ROOTS_WORTH_OVERLAPPING", rng.choice([0, 1, 2])),
            patch.object(logger, "handlers", [self]),
            patch.object(logger, "propagate", False),
        ):
            try:
                self.spawn(self._live())
                loop.run_until_complete(self._failure)
            finally:
                self._shut_down()

    def spawn(self, coroutine):
        task = self._loop.create_task(coroutine)
        task.add_done_callback(lambda _: task.cancelled() or (task.exception() and self.fail(task.exception())))
        return task

    async def _live(self):
        machines = [self.spawn(self._run_machine()) for _ in range(self.rng.choice([1, 2, 2, 3]))]
        await (await self.some_node()).enter().deploy(self.model.resource, DECISION)
        self.is_calm = False
        openings = ("start", "start", "publish")
        await asyncio.wait(
            [self.spawn(self.callers.call_at_random(each, self.rng.randint(5, 12))) for each in openings]
        )
        self.is_calm = True
        await self._await_abandoned_calls()
        await self.callers.finish_everything()
        self._is_over = True
        for node in self.nodes:
            node.must_end.set()
        await asyncio.wait(machines)
        check_history(self)
        if not self._failure.done():
            self._failure.set_result(None)

    async def _run_machine(self):
        while not self._is_over:
            node = Node(self)
            with suppress(StorageError):
                async with node.enter():
                    self.nodes.append(node)
                    if not self._is_over:
                        await node.must_end.wait()
                self.nodes.remove(node)
            await asyncio.sleep(self.rng.random() / 100)

    async def _await_abandoned_calls(self):
        while any(node.must_end.is_set() for node in self.nodes):
            await asyncio.sleep(0.005)
        for node in list(self.nodes):
            with suppress(Rejected, StorageError):
                await node.enter().cancel(0)  # answered after all that was queued before it

    def _note_stray_error(self, loop, details):
        # What the garbage collector reports comes at no fixed time, so it could not be replayed.
        if "handle" in details:
            self.fail(details["exception"])

    def _shut_down(self):
        self._is_over = True
        for node in self.nodes:
            node.crash()
        for _ in range(5):
            if tasks := asyncio.all_tasks(self._loop):
                for task in tasks:
                    task.cancel()
                with suppress(Exception):
                    self._loop.run_until_complete(asyncio.wait(tasks, timeout=10))
        self._loop.close()
