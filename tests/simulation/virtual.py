"""Takes every source of chance but the seed out of a run: real time, threads, and the order of sets."""

import asyncio
import itertools
import random
import secrets
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import patch

from flowlane.core.resources import compile_file
from flowlane.threads import in_thread

_LONGEST_RUN_SECONDS = 600


class Hang(Exception):
    """The run waits for something that will never happen."""


class _NumberedFuture(asyncio.Future):
    def __hash__(self):
        return self.number


class _NumberedTask(asyncio.Task):
    def __init__(self, number, *arguments, **options):
        self.number = number
        super().__init__(*arguments, **options)

    def __hash__(self):
        return self.number


class VirtualLoop(asyncio.BaseEventLoop):
    """Where a real loop would sleep, this one leaps to the next timer."""

    def __init__(self):
        super().__init__()
        self._now = 1.0
        self._numbers = itertools.count()
        self._selector = SimpleNamespace(select=self._leap)

    def time(self):
        return self._now

    def create_future(self):
        future = _NumberedFuture(loop=self)
        future.number = next(self._numbers)
        return future

    def create_task(self, coroutine, **options):
        return _NumberedTask(next(self._numbers), coroutine, loop=self, **options)

    def _leap(self, seconds):
        # Each turn takes a little time, so that a busy loop meets the deadline too.
        self._now += (seconds or 0) + 0.00001
        if seconds is None or self._now > _LONGEST_RUN_SECONDS:
            self._now = 1.0
            raise Hang("the run has not ended")

    def _process_events(self, events):
        pass

    def _write_to_self(self):
        pass


def virtual_time(loop, rng):
    """Replaces the clocks and threads wherever flowlane has imported them."""
    ticks, compiled = itertools.count(), {}

    async def in_line(work):
        await asyncio.sleep(rng.random() / 1000)
        return work()

    def compile_once(name, content, limits, **options):
        if content not in compiled:
            compiled[content] = compile_file(name, content, limits, **options)
        return compiled[content]

    def stopwatch():
        return next(ticks) / 1000

    replacements = {
        "monotonic": (time.monotonic, loop.time),
        "perf_counter": (time.perf_counter, stopwatch),
        "time": (time, SimpleNamespace(monotonic=loop.time, perf_counter=stopwatch, time_ns=time.time_ns)),
        "random": (random, SimpleNamespace(uniform=rng.uniform, Random=lambda: random.Random(rng.random()))),
        "secrets": (secrets, SimpleNamespace(randbits=rng.getrandbits, randbelow=rng.randrange, choice=rng.choice)),
        "in_thread": (in_thread, in_line),
        "compile_file": (compile_file, compile_once),
    }
    patches = ExitStack()
    for module in [module for name, module in sys.modules.items() if name.startswith("flowlane.")]:
        for name, (real, virtual) in replacements.items():
            if vars(module).get(name) is real:
                patches.enter_context(patch.object(module, name, virtual))
    return patches
