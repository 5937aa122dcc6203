"""One request, as a handler sees it, and the table of handlers."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from datetime import datetime
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request

from flowlane.server.conventions import check_tenants, decode_object, invalid
from flowlane.server.permissions import Caller
from flowlane.server.services import Services

T = TypeVar("T")
Milliseconds = Annotated[int, msgspec.Meta(gt=-(2**63), le=2**63 - 1)]


class Body(msgspec.Struct, rename="camel"):
    """Unknown fields are ignored, and null counts as absent."""


class RestCall:
    def __init__(self, services: Services, request: Request, id: str, caller: Caller) -> None:
        self.caller = caller
        self.services = services
        self.engine = services.engine
        self.request = request
        self.id = id  # what stands for {key} or {id} in the path

    @property
    def key(self) -> int:
        return key_of(self.id, "the key in the path")

    async def body(self, type: type[T]) -> T:
        try:
            document = decode_object((await self.request.body()).strip() or b"{}")
            given = {name: value for name, value in (document or {}).items() if value is not None}
            if "tenantId" in given:
                check_tenants([msgspec.convert(given["tenantId"], str)])
            return msgspec.convert(given, type, strict=False)
        except msgspec.ValidationError as error:
            raise invalid(f"the body is not what this operation takes: {error}") from None
        except (msgspec.DecodeError, UnicodeError) as error:
            raise invalid(f"the body is not JSON: {error}") from None
        except RecursionError:
            raise invalid("the body is nested too deeply") from None

    async def wait_for(
        self, work: Coroutine[Any, Any, T], *, linger: float = 0, undo: Callable[[T], Awaitable[None]] | None = None
    ) -> T | None:
        """Gives None if the server begins to stop and `linger` seconds pass. Read the body first.

        If the client leaves, the work is cancelled or, if it is too late for that, undone.
        """
        working = asyncio.create_task(work)
        left = asyncio.create_task(self._until_gone())
        stopping = asyncio.create_task(self.services.stopping.wait())
        try:
            await asyncio.wait([working, left, stopping], return_when=asyncio.FIRST_COMPLETED)
            if linger and stopping.done():
                await asyncio.wait([working, left], timeout=linger, return_when=asyncio.FIRST_COMPLETED)
            result, has_left = working.result() if working.done() else None, left.done()
        finally:
            for task in (working, left, stopping):
                task.cancel()
        if has_left:
            if result and undo:
                await undo(result)
            raise ClientDisconnect
        return result

    async def _until_gone(self) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass


Handler = Callable[[RestCall], Awaitable[Any]]


class Operation(NamedTuple):
    method: str
    path: str
    handler: Handler  # it gives JSON, a response, or None for 204
    adds_work: bool


class Operations(list[Operation]):
    def add(self, method: str, path: str, *, adds_work: bool = False) -> Callable[[Handler], Handler]:
        """One that `adds_work` is turned away while the engine is overloaded."""

        def register(handler: Handler) -> Handler:
            self.append(Operation(method, path, handler, adds_work))
            return handler

        return register

    def command(self, method: str, path: str) -> Callable[[Handler], Handler]:
        return self.add(method, path, adds_work=True)


def key_of(given: Any, what: str) -> int:
    digits = str(given).removeprefix("-") if type(given) in (str, int) else ""
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 19 and int(digits) < 2**63):
        raise invalid(f"{what} must be a whole number of 64 bits, not {given!r:.40}")
    return int(given)


def key_text(key: int | None) -> str | None:
    return None if key is None else str(key)


def date_text(moment: datetime | None) -> str | None:
    return None if moment is None else moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def epoch_ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def json_text(value: Any) -> str:
    return msgspec.json.encode(value).decode()
