"""How the console's API reads requests and writes replies. It serves the console's own pages, and may change with them.

A variable's value travels as a string that holds JSON, because a browser rounds the large integers that it parses.
"""

from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from operator import attrgetter
from typing import Any, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from flowlane import Engine, Rejected, views
from flowlane.documents import usable_type
from flowlane.server.console.pages import HEADERS
from flowlane.server.conventions import invalid
from flowlane.server.guards import admit
from flowlane.server.permissions import Caller
from flowlane.server.settings import Settings
from flowlane.server.tasks import UPLOADS_KEPT_SECONDS

T = TypeVar("T")

PAGE_SIZE = 25
FETCHED = PAGE_SIZE + 1  # the one too many tells that there is another page
_PREVIEW_CHARACTERS = 2000
_ONE_LINE_CHARACTERS = 48
_KEY_DIGITS = 16
_MOST_STUCK_CALLS = 10_000
_BLANKS = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\u200b\ufeff"
_MARKS = {"INCIDENT": "is_stuck", "TERMINATING": "is_terminating"}


class Upload(msgspec.Struct):
    name: str
    content: bytes  # as Base64
    type: str = ""


@dataclass(frozen=True, slots=True)
class ConsoleCall:
    engine: Engine
    settings: Settings
    request: Request
    caller: Caller

    @property
    def key(self) -> int:
        """The one in the path."""
        key = as_key(self.request.path_params["key"])
        if key is None:
            raise Rejected("NOT_FOUND", f"{self.request.path_params['key'][:40]!r} is not a key")
        return key

    def text(self, name: str) -> str | None:
        return self.request.query_params.get(name) or None

    def searched(self, name: str) -> str | None:
        """Without the blanks that come with pasting."""
        return (self.text(name) or "").strip(_BLANKS) or None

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

    async def instances_of(self, rows: Sequence[views.Incident]) -> dict[int, dict[str, Any]]:
        where = {"key": {"in": [row.instance_key for row in rows]}}
        found = await self.engine.query.search("instances", where, fields=("definition_key", "business_id"))
        return {each["key"]: each for each in found.items}

    async def states_of(self, instances: Sequence[views.Instance]) -> dict[int, list[str]]:
        """As a page names them. One that cannot go on is not just active, though the incident be in what it called."""
        marks = {each.key: ["SUSPENDED"] * each.suspended for each in instances}
        active = {"key": {"in": [each.key for each in instances if each.state == "ACTIVE"]}}
        for mark, name in _MARKS.items():
            for each in (await self.engine.query.search("instances", active | {name: True}, fields=())).items:
                marks[each["key"]].append(mark)
        return {each.key: sorted(marks[each.key]) or [each.state] for each in instances}

    async def stuck_calls(self, by: str, **where: int) -> Counter[Any]:
        """Counts, by that field, the call activities with an open incident in what they called."""
        wanted = where | {"is_stuck_call": True}
        found = await self.engine.query.search("elements", wanted, limit=_MOST_STUCK_CALLS, fields=(by,))
        return Counter(each[by] for each in found.items)

    async def element_counts(self, **owner: int) -> list[dict[str, Any]]:
        stuck = await self.stuck_calls("element_id", **owner)
        counts = await self.engine.query.element_counts(**owner)
        return [asdict(each) | {"stuck_calls": stuck[each.element_id]} for each in counts]

    async def open_incidents(self, where: dict[str, Any]) -> int:
        return (await self.engine.query.search("incidents", where | {"is_open": True}, limit=0, fields=())).total

    async def store_upload(self) -> str:
        """Gives the reference as JSON text. The instance that gets it keeps the document."""
        given = await self.body(Upload)
        described: dict[str, Any] = {"file_name": given.name, "content_type": usable_type(given.type)}
        return json_text(
            await self.engine.store_document(given.content, **described, adopt_within=UPLOADS_KEPT_SECONDS)
        )


Handler = Callable[[ConsoleCall], Awaitable[Any]]


def api_routes(engine: Engine, settings: Settings, handlers: Mapping[str, Handler]) -> list[BaseRoute]:
    """Each handler stands under its method and its path, as in `GET instances/{key}`."""

    def route(name: str, handler: Handler) -> Route:
        async def endpoint(request: Request) -> Response:
            caller = admit(request, f"{method} /console/api/{path}")
            reply = await handler(ConsoleCall(engine, settings, request, caller))
            if isinstance(reply, Response):
                return reply
            return Response(msgspec.json.encode(reply), headers=HEADERS, media_type="application/json")

        method, path = name.split()
        return Route(f"/console/api/{path}", endpoint, methods=[method], name=name)

    return [route(name, handler) for name, handler in handlers.items()]


def page(fetched: Sequence[T], key_of: Callable[[T], int] = attrgetter("key")) -> dict[str, Any]:
    return {"items": fetched[:PAGE_SIZE], "next": key_of(fetched[PAGE_SIZE - 1]) if len(fetched) > PAGE_SIZE else None}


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


def preview(value: Any, most: int = _PREVIEW_CHARACTERS) -> dict[str, Any]:
    text = json_text(value)
    return {"text": text[:most], "is_cut": len(text) > most}
