"""Finds the moments at which an engine can be closed and opened again without cutting a handler short."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from flowlane import Job

Action = Callable[[], Coroutine[Any, Any, None]]


class Reopener:
    def __init__(self, settle: Action, close: Action, open: Action) -> None:
        self.count = 0
        self._settle, self._close, self._open = settle, close, open
        self._one_step_at_a_time = asyncio.Lock()
        self._handlers = 0
        self._pause: asyncio.Future[None] | None = None
        self._resume = asyncio.Event()

    async def middleware(self, job: Job, call_next: Callable[[Job], Awaitable[Any]]) -> Any:
        """Holds the last handler's outcome back until the engine is closing, so that it takes no further job."""
        self._handlers += 1
        try:
            return await call_next(job)
        finally:
            self._handlers -= 1
            if not self._handlers and self._pause is not None and not self._pause.done():
                self._pause.set_result(None)
                await self._resume.wait()

    async def step(self, call: Callable[[], Awaitable[Any]] | None = None) -> Any:
        """Makes the call, and runs all the jobs that follow from it. The engine is reopened after each."""
        async with self._one_step_at_a_time:
            try:
                self._ask_for_pause()
                result = await call() if call else None
                while await self._pauses_before_settling():
                    await self._reopen()
                await self._reopen()
                return result
            finally:
                self._go_on()

    async def _pauses_before_settling(self) -> bool:
        assert self._pause is not None
        settling = asyncio.create_task(self._settle())
        try:
            await asyncio.wait([settling, self._pause], return_when=asyncio.FIRST_COMPLETED)
            if settling.done():
                settling.result()
            return not settling.done()
        finally:
            settling.cancel()

    async def _reopen(self) -> None:
        self._go_on()
        if self._handlers:  # one that awaits an instance's result would have to run again
            self._ask_for_pause()
            return
        await self._close()
        self._ask_for_pause()
        await self._open()
        self.count += 1

    def _ask_for_pause(self) -> None:
        self._pause, self._resume = asyncio.get_running_loop().create_future(), asyncio.Event()

    def _go_on(self) -> None:
        self._pause = None
        self._resume.set()
