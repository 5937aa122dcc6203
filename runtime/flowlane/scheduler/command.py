"""A command on its way through the scheduler."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

Callback = Callable[[Any, Exception | None], None]


class Command(Struct, eq=False):
    run: Callable[..., Any]  # takes the round's context, and then the arguments
    arguments: tuple[Any, ...]
    future: "asyncio.Future[Any] | None" = None  # a caller's; if it is cancelled in the queue, the command is dropped
    callback: Callback | None = None
    root_key: int | None = None  # of a chore: the root to leave alone if the chore meets a bug
    result: Any = None
    error: Exception | None = None

    def reply(self) -> None:
        """Only the first reply counts."""
        future = self.future
        if future is not None and not future.done():
            if self.error is None:
                future.set_result(self.result)
            else:
                future.set_exception(self.error)
        callback, self.callback = self.callback, None
        if callback is not None:
            callback(self.result, self.error)


def fail_all(commands: Iterable[Command], error: Exception) -> None:
    for command in commands:
        command.result, command.error = None, error
        command.reply()
