"""One call, as a handler sees it, and the table of handlers."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from grpc.aio import ServicerContext

from flowlane import Engine
from flowlane.server.conventions import decode_object, invalid
from flowlane.server.grpc.schema import Message
from flowlane.server.grpc.windows import Windows
from flowlane.server.settings import Settings

Fields = dict[str, Any]
_REPLY_SECONDS = 2.0


@dataclass
class Gateway:
    """What all calls to one server share."""

    engine: Engine
    settings: Settings
    port: int
    windows: Windows = field(default_factory=Windows)
    is_stopping: bool = False
    _lingering: dict[asyncio.Timeout, float] = field(default_factory=dict)

    def stop(self) -> None:
        self.is_stopping = True
        for limit in self._lingering:
            self._cut_short(limit)

    @asynccontextmanager
    async def until_stopped(self, linger: float = 0) -> AsyncIterator[None]:
        """Leaves the block, with no exception, once the server has been stopping for `linger` seconds."""
        limit = asyncio.timeout(None)
        try:
            async with limit:
                self._lingering[limit] = linger
                if self.is_stopping:
                    self._cut_short(limit)
                yield
        except TimeoutError:
            if not limit.expired():
                raise
        finally:
            del self._lingering[limit]

    def _cut_short(self, limit: asyncio.Timeout) -> None:
        limit.reschedule(asyncio.get_running_loop().time() + self._lingering[limit])


@dataclass(slots=True)
class GrpcCall:
    gateway: Gateway
    engine: Engine
    context: ServicerContext[bytes, bytes]

    def in_time(self, seconds: float) -> float:
        """Shortens a wait, if need be, so that our answer comes before the client's own deadline."""
        remaining = self.context.time_remaining()
        return seconds if remaining is None else min(seconds, max(remaining - _REPLY_SECONDS, remaining / 2))


Handler = Callable[[GrpcCall, Message], Awaitable[Fields | None]]


class Rpc(NamedTuple):
    name: str
    handler: Handler  # it gives the fields of its reply or, if it `streams`, writes to the context
    adds_work: bool
    streams: bool


class Rpcs(list[Rpc]):
    def add(self, name: str, *, adds_work: bool = True, streams: bool = False) -> Callable[[Handler], Handler]:
        """One that `adds_work` is turned away while the engine is overloaded."""

        def register(handler: Handler) -> Handler:
            self.append(Rpc(name, handler, adds_work, streams))
            return handler

        return register


def variables_in(text: str) -> dict[str, Any]:
    try:
        return decode_object(text or "null") or {}
    except msgspec.DecodeError as error:
        raise invalid(f"the variables must be a JSON object: {error}") from None
    except RecursionError:
        raise invalid("the variables are nested too deeply") from None
