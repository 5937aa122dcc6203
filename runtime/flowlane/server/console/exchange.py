"""How the console's API reads requests and writes replies. It serves the console's own pages, and may change with them.

A variable's value travels as a string that holds JSON, because a browser rounds the large integers that it parses.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from flowlane import Engine, Rejected, views
from flowlane.server.console.pages import HEADERS
from flowlane.server.conventions import invalid
from flowlane.server.settings import Settings

T = TypeVar("T")

PAGE_SIZE = 25
FETCHED = PAGE_SIZE + 1  # the one too many tells that there is another page
_PREVIEW_CHARACTERS = 2000
_ONE_LINE_CHARACTERS = 48
_KEY_DIGITS = 16


@dataclass(frozen=True, slots=True)
class ConsoleCall:
    engine: Engine
    settings: Settings
    request: Request

    @property
    def key(self) -> int:
        """The one in the path."""
        key = as_key(self.request.path_params["key"])
        if key is None:
            raise Rejected("NOT_FOUND", f"{self.request.path_params['key'][:40]!r} is not a key")
        return key

    def text(self, name: str) -> str | None:
        return self.request.query_params.get(name) or None

    def number(self, name: str) -> int | None:
        text = self.text(name)
        if text is not None and as_key(text) is None:
            raise invalid(f"`{name}` must be a key, not {text[:40]!r}")
        return None if text is None else int(text)

    async def body(self, kind: type[T]) -> T:
        # No form on another site can send this type.
        if self.request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            raise invalid("the request's Content-Type must be application/json")
        try:
            return msgspec.json.decode(await self.request.body(), type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise invalid(f"the request cannot be read: {error}") from None

    async def instances_of(self, rows: Sequence[views.Incident | views.UserTask]) -> dict[int, views.Instance]:
        return {key: await self.engine.query.instance(key) for key in {row.instance_key for row in rows}}


Handler = Callable[[ConsoleCall], Awaitable[Any]]


def api_routes(engine: Engine, settings: Settings, handlers: Mapping[str, Handler]) -> list[BaseRoute]:
    """Each handler stands under its method and its path, as in `GET instances/{key}`."""

    def route(name: str, handler: Handler) -> Route:
        async def endpoint(request: Request) -> Response:
            reply = msgspec.json.encode(await handler(ConsoleCall(engine, settings, request)))
            return Response(reply, headers=HEADERS, media_type="application/json")

        method, path = name.split()
        return Route(f"/console/api/{path}", endpoint, methods=[method], name=name)

    return [route(name, handler) for name, handler in handlers.items()]


class Keyed(Protocol):
    @property
    def key(self) -> int: ...


def page(fetched: Sequence[Keyed]) -> dict[str, Any]:
    return {"items": fetched[:PAGE_SIZE], "next": fetched[PAGE_SIZE - 1].key if len(fetched) > PAGE_SIZE else None}


def as_key(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= _KEY_DIGITS else None


def parse_value(text: str, what: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise invalid(f'{what} must be JSON, with text in double quotes, as in "PAID". {error}') from None


def parse_variables(text: str) -> Any:
    return parse_value(text, "The variables") if text.strip() else None


def json_text(value: Any) -> str:
    encoded = msgspec.json.encode(value)
    return msgspec.json.format(encoded, indent=2 if len(encoded) > _ONE_LINE_CHARACTERS else 0).decode()


def preview(value: Any) -> dict[str, Any]:
    text = json_text(value)
    return {"text": text[:_PREVIEW_CHARACTERS], "is_cut": len(text) > _PREVIEW_CHARACTERS}
