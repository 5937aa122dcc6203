"""One run: engines that crash and come back, callers, faults, and then calm until everything has finished."""

import asyncio
import contextvars
import hashlib
import logging
import random
import traceback
from collections import Counter
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from unittest.mock import patch

import aiosqlite
from msgspec.structs import asdict, replace

from flowlane import Engine, Limits, Rejected, StorageError, engine
from flowlane.clock import to_ms
from flowlane.core import context, messages, signals
from flowlane.core.context import AfterSignals, Deferred, Paused
from flowlane.core.elements import BEHAVIOURS, multi_instance
from flowlane.scheduler import dispatcher, due_work, lookups, scheduler, shares
from flowlane.scheduler import round as rounds
from flowlane.scheduler.cache import Cache
from flowlane.scheduler.round import Round
from flowlane.scheduler.scheduler import Scheduler
from flowlane.store import answers, create_store, summary
from flowlane.store.postgres import PostgresStore, log
from flowlane.store.sqlite import store as sqlite_store
from flowlane.store.sqlite.head_start import HeadStart
from flowlane.store.sqlite.pace import Pace
from tests.simulation import state_checks
from tests.simulation.callers import Callers
from tests.simulation.disk import FaultyConnection
from tests.simulation.history_checks import check_history
from tests.simulation.models import DECISION, WORKED, Model
from tests.simulation.server import Database, SimulatedServer
from tests.simulation.throttle_checks import ThrottleChecks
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
        limits = Limits(cached_instances=world.rng.choice([1, 2, 2000]), queued_commands=world.rng.choice([1, 10_000]))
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
        self._throttle_checks = ThrottleChecks(self)
        self.nodes = []
        self.counts = Counter()
        self.trace = []
        self.head_starts = {}  # for each, what runs its statement
        self.is_calm = True
        # Every third run is on PostgreSQL's way of committing.
        self.postgres = Database(rng.choice([3, 1000])) if seed % 3 == 2 else None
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

    async def delay(self):
        chance = self.rng.random()
        if chance < 0.3:
            await asyncio.sleep(0.02 if chance < 0.005 else chance / 200)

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
        self.checking(self._throttle_checks.after_commit, to_ms(self._latest_time))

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
        if "disk I/O error" not in record.getMessage() and not hasattr(record, "incident_key"):
            self.fail(AssertionError(f"the engine logged: {self.format(record)}\n{traceback.format_exc()}"))

    def run(self):
        rng, loop, logger = self.rng, self._loop, logging.getLogger("flowlane")
        act_on, call = Scheduler._act_on, Round._call

        def act_and_check(own, round, *more):
            act_on(own, round, *more)
            if round.deferred:
                self.note("deferred command")
            if round.ctx.changes.buffer_cursors:
                self.note("cursor in the buffer")
            if round.commit.batches and rng.random() < 0.4:  # it is the dearest check, and a difference tends to last
                self.checking(state_checks.check_cache, self.disk, own, self.postgres)

        def keep_clear_noted(round, *arguments, keep_clear_of=Round.keep_clear_of):
            self.note("overlapped round")
            keep_clear_of(round, *arguments)

        def noting(owner, name, happening, when):
            """Notes when a method is called, and `when` holds for its result and its arguments."""
            method = getattr(owner, name)

            def noted(*arguments, **options):
                result = method(*arguments, **options)
                if when(result, *arguments):
                    self.note(happening)
                return result

            return patch.object(owner, name, noted)

        def grant(head_start):
            if execute := self.head_starts.get(head_start):
                self.note("head start")
                execute()

        def checked(behaviour):
            parts = {name: part for name, part in asdict(behaviour).items() if callable(part)}
            return replace(
                behaviour, **{name: partial(self._changing_nothing_on, Paused, part) for name, part in parts.items()}
            )

        def call_and_check(round, command):
            return self._changing_nothing_on(
                (Paused, Deferred, AfterSignals, Rejected), lambda _: call(round, command), round.ctx
            )

        self.disk.reset()
        loop.set_exception_handler(self._note_stray_error)
        patches = (
            virtual_time(loop, rng),
            patch.object(aiosqlite, "connect", lambda *_, **__: FaultyConnection(self, _current_node.get())),
            patch.object(engine, "create_store", self._create_store),
            patch.object(log, "SLOTS", rng.choice([2, 64])),
            patch.object(due_work, "_TIMERS_PER_ROUND", rng.choice([1, 128])),
            patch.object(dispatcher, "_STORED_JOBS_PER_ROUND", rng.choice([1, 256])),
            noting(
                shares.Shares, "ours", "work left to another node", lambda ours, _, queue, rows, batch: ours != rows
            ),
            noting(Cache, "refresh", "refreshed root", lambda is_refreshed, *_: is_refreshed),
            noting(Cache, "on_discard", "root kept after a conflict", lambda _, cache, ctx, changed: changed),
            noting(signals, "deliver_stored", "signal taken in a later stage", lambda *_: True),
            patch.object(summary, "LARGE_RECORDS", rng.choice([1, 1, 4, 32])),
            patch.object(signals, "ROOTS_PER_STAGE", rng.choice([1, 100])),
            patch.object(answers, "WORTH_A_CURSOR", rng.choice([0, 1, 32])),
            patch.object(lookups, "_LOADED_BYTES_PER_ROUND", rng.choice([1, 20, 2**23, 2**23])),
            patch.object(rounds, "_STEPS_PER_ROUND", rng.choice([1, 5000, 5000])),
            patch.object(shares, "_LEAST_PATIENCE_SECONDS", rng.choice([0.01, 0.2])),
            patch.object(Scheduler, "_act_on", act_and_check),
            patch.object(Round, "_call", call_and_check),
            patch.dict(BEHAVIOURS, {kind: checked(behaviour) for kind, behaviour in BEHAVIOURS.items()}),
            patch.object(Round, "keep_clear_of", keep_clear_noted),
            patch.object(Pace, "is_quick", lambda *_: rng.random() < 0.2),
            patch.object(sqlite_store, "_ROOTS_WORTH_A_HEAD_START", rng.choice([0, 0, 2])),
            patch.object(HeadStart, "grant", grant),
            patch.object(context, "STEP_BUDGET", rng.choices([2, 5, 13, context.STEP_BUDGET], [1, 3, 6, 10])[0]),
            patch.object(multi_instance, "_BATCH", rng.choice([1, 2, 500])),
            patch.object(messages, "_FIRST_DEPTH", rng.choice([1, 4])),
            patch.object(scheduler, "_ROOTS_WORTH_OVERLAPPING", rng.choice([0, 1, 2])),
            patch.object(logger, "handlers", [self]),
            patch.object(logger, "propagate", False),
        )
        with ExitStack() as stack:
            for each in patches:
                stack.enter_context(each)
            try:
                self.spawn(self._live())
                loop.run_until_complete(self._failure)
            finally:
                self._shut_down()

    def _create_store(self, database, limits):
        if self.postgres is None:
            return create_store(database, limits)
        return PostgresStore(SimulatedServer(self, _current_node.get()))

    def _changing_nothing_on(self, errors, work, ctx, *arguments):
        """What pauses is repeated from its beginning, and a refusal shares its round with other commands."""
        is_thorough = self.rng.random() < 0.05
        before = state_checks.snapshot(ctx, is_thorough)
        try:
            return work(ctx, *arguments)
        except errors as error:
            if state_checks.snapshot(ctx, is_thorough) != before:
                self.fail(AssertionError(f"something changed before {error!r}:\n{traceback.format_exc()}"))
            raise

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
