"""A command on its way through the scheduler, and the queue in which it waits."""

import asyncio
import contextvars
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from flowlane.actors import current_user
from flowlane.errors import EngineUnavailable
from flowlane.limits import Limits
from flowlane_mappings.values import LargeDocument

_COMMANDS_PER_ROUND = 100
_BYTES_PER_ROUND = 8 * 2**20

Callback = Callable[[Any, Exception | None], None]


class Command(Struct, eq=False):
    run: Callable[..., Any]  # takes the round's `Context`, and then the arguments
    arguments: tuple[Any, ...]
    callback: Callback | None = None  # given the result and the error as soon as they are final
    context: contextvars.Context | None = None  # the caller's, with its trace or request id; the callback runs in it
    future: "asyncio.Future[Any] | None" = None  # a caller's; if it is cancelled in the queue, the command is dropped
    root_key: int | None = None  # of due work: the root to set aside if the command meets a bug
    memory_bytes: int = 0  # of its large variables
    result: Any = None
    error: Exception | None = None

    @property
    def name(self) -> str:
        """Such as `messages.publish`."""
        return f"{self.run.__module__.rpartition('.')[2]}.{self.run.__name__}"

    @property
    def user(self) -> str | None:
        return None if self.context is None else self.context.get(current_user)

    def answer(self) -> None:
        """Only the first answer counts."""
        future = self.future
        if future is not None and not future.done():
            if self.error is None:
                future.set_result(self.result)
            else:
                future.set_exception(self.error)
        callback, self.callback = self.callback, None
        if callback is not None and self.context is not None:
            self.context.run(callback, self.result, self.error)
        elif callback is not None:
            callback(self.result, self.error)


def fail_all(commands: Iterable[Command], error: Exception) -> None:
    for command in commands:
        command.result, command.error = None, error
        command.answer()


class CommandQueue:
    """Anyone on its event loop may add to it. Only the scheduler takes from it, and sleeps on it."""

    def __init__(self, limits: Limits) -> None:
        self.loop = asyncio.get_running_loop()
        self._limits = limits
        self._commands: deque[Command] = deque()
        self._set_aside: list[Command] = []  # they count towards the limits, but no round takes them
        self._bytes = 0
        self._has_admitted = False  # a caller that has waited, and is about to submit
        self._held_back: OrderedDict[object, asyncio.Future[None]] = OrderedDict()  # callers, in order of arrival
        self._sleep: asyncio.Future[None] | None = None
        self._closed: EngineUnavailable | None = None

    def __len__(self) -> int:
        return len(self._commands)

    @property
    def callers(self) -> int:
        return len(self._commands) + len(self._set_aside) + len(self._held_back)

    @property
    def has_room(self) -> bool:
        return self._has_admitted or not (self._held_back or self._is_full())

    async def wait_for_room(self) -> None:
        """Callers go on in their order, so each must submit before it awaits anything else."""
        ticket = object()
        try:
            while True:
                turn = self._held_back[ticket] = self.loop.create_future()
                self.wake()
                await turn
                if self._closed or (next(iter(self._held_back)) is ticket and not self._is_full()):
                    self._has_admitted = True
                    return
        finally:
            del self._held_back[ticket]

    def check_open(self) -> None:
        if self._closed:
            raise EngineUnavailable(*self._closed.args) from self._closed.__cause__

    def submit(
        self, run: Callable[..., Any], arguments: tuple[Any, ...], callback: Callback | None = None
    ) -> asyncio.Future[Any]:
        """Adds a caller's command, and gives the future of its answer."""
        self._has_admitted = False
        self.check_open()
        future = self.loop.create_future()
        self.put(Command(run, arguments, callback, contextvars.copy_context(), future))
        return future

    def put(self, command: Command) -> None:
        if self._closed:
            fail_all([command], self._closed)
            return
        for argument in command.arguments:
            if type(argument) is LargeDocument:
                command.memory_bytes = argument.memory_bytes
                self._bytes += argument.memory_bytes
        self._commands.append(command)
        if self._sleep is not None:
            self.wake()

    def put_back(self, commands: Sequence[Command]) -> None:
        self._commands.extendleft(reversed(commands))
        self._bytes += sum(command.memory_bytes for command in commands)

    def set_aside(self, commands: Sequence[Command]) -> None:
        self._set_aside += commands
        self._bytes += sum(command.memory_bytes for command in commands)

    def resume(self) -> int:
        """Puts the commands that were set aside first, and gives their number."""
        commands, self._set_aside = self._set_aside, []
        self._commands.extendleft(reversed(commands))
        return len(commands)

    def take(self, most: int = _COMMANDS_PER_ROUND) -> list[Command]:
        """As many as go into one round."""
        self._has_admitted, most = False, min(most, _COMMANDS_PER_ROUND)
        commands, taken, least_bytes = self._commands, list[Command](), self._bytes - _BYTES_PER_ROUND
        while commands and len(taken) < most and self._bytes > least_bytes:
            command = commands.popleft()
            self._bytes -= command.memory_bytes
            if command.future is None or not command.future.cancelled():
                taken.append(command)
        if self._held_back and not self._is_full():
            self._let_in(2 * _COMMANDS_PER_ROUND)
        return taken

    async def sleep(self, seconds: float) -> None:
        """Returns early when a command comes, or on `wake`."""
        # Every call to an idle engine ends such a sleep, and anyio's event and deadline take twice the time of this.
        self._sleep = self.loop.create_future()
        alarm = self.loop.call_later(seconds, self.wake)
        try:
            await self._sleep
        finally:
            alarm.cancel()

    def wake(self) -> None:
        sleep, self._sleep = self._sleep, None
        if sleep is not None and not sleep.done():
            sleep.set_result(None)

    def close(self, reason: EngineUnavailable) -> None:
        self._closed = reason
        self.resume()
        while self._commands:
            fail_all(self.take(), reason)
        self._let_in(len(self._held_back))

    def _is_full(self) -> bool:
        count = len(self._commands) + len(self._set_aside)
        return count >= self._limits.queued_commands or self._bytes >= self._limits.queued_bytes

    def _let_in(self, count: int) -> None:
        for turn in islice(self._held_back.values(), count):
            if not turn.done():
                turn.set_result(None)
