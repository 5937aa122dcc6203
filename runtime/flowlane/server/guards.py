"""What a request must pass before any route sees it."""

from collections.abc import Mapping
from functools import lru_cache
from ipaddress import ip_address

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from flowlane.actors import current_user
from flowlane.server.auth import Authenticator
from flowlane.server.conventions import Refusal
from flowlane.server.permissions import Caller, caller_named
from flowlane.server.problems import Problem
from flowlane.server.settings import Settings


class Guard:
    """Keeps out the web pages of other sites, and bodies that are too large."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._max_body_bytes = settings.max_body_bytes
        self._origins = {origin.lower() for origin in settings.allowed_origins}
        self._hosts = {_host_name(host) for host in (settings.host, *settings.allowed_hosts)}
        # A page that has pointed its own name at us is of the same origin, but the browser has no password for it.
        self._takes_any_host = "*" in self._hosts or bool(settings.credentials and not settings.allowed_hosts)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            headers = _headers(scope)
            try:
                self._check_site(headers)
                receive = limited(receive, headers, self._max_body_bytes)
            except (Refusal, HTTPException) as error:
                return await Problem(scope, error)(scope, receive, send)
        return await self._app(scope, receive, send)

    def _check_site(self, headers: Mapping[str, str]) -> None:
        host = headers.get("host", "").lower()
        name = _host_name(host)
        if not (self._takes_any_host or name in self._hosts or _cannot_be_rebound(name)):
            raise Refusal(
                "FORBIDDEN",
                f"this server does not answer to the name {name!r}. Add it with --allow-host (allowed_hosts)",
            )
        origin = headers.get("origin", "").lower()
        is_own = origin.partition("://")[2] == host or headers.get("sec-fetch-site") == "same-origin"
        if origin and not is_own and origin not in self._origins:
            raise Refusal(
                "FORBIDDEN",
                f"pages from {origin!r} may not call this server. Add it with --allow-origin (allowed_origins)",
            )


class Authentication:
    """Puts the caller's name in `request.state.user` (None, if the server is open), and finds their role."""

    def __init__(self, app: ASGIApp, authenticator: Authenticator, settings: Settings) -> None:
        self._app = app
        self._authenticator = authenticator
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        user = self._authenticator.authenticate(_headers(scope).get("authorization"), address_of(scope))
        state = scope.setdefault("state", {})
        if user is not None or "user" not in state:  # an application around us may have named the user
            state["user"] = user
        caller = state["flowlane_caller"] = caller_named(state["user"], self._settings)
        token = current_user.set(caller.name)
        try:
            await self._app(scope, receive, send)
        finally:
            current_user.reset(token)


def admit(request: Request, operation: str) -> Caller:
    """For a route behind `Authentication`."""
    caller: Caller = request.scope["state"]["flowlane_caller"]
    caller.check(operation)
    return caller


def address_of(scope: Scope) -> str:
    return str((scope.get("client") or ("",))[0])


def limited(receive: Receive, headers: Mapping[str, str], limit: int) -> Receive:
    """Refuses a body by its declared length at once, or else as soon as what has arrived passes the limit."""
    received = 0

    def check(size: int) -> None:
        if size > limit:
            raise HTTPException(413, f"the request is over the limit `max_body_bytes` of {limit:,}")

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    declared = headers.get("content-length", "")
    check(int(declared[:20]) if declared.isdecimal() else 0)
    return counting


def _headers(scope: Scope) -> dict[str, str]:
    """The first of each name, as in Starlette's `Headers`, which is slow to find that one is absent."""
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in reversed(scope["headers"])}


@lru_cache(maxsize=64)
def _host_name(host: str) -> str:
    host = host.lower()
    if host.startswith("["):
        return host[1:].partition("]")[0]
    return host if host.count(":") > 1 else host.partition(":")[0].removesuffix(".")


@lru_cache(maxsize=64)
def _cannot_be_rebound(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
    return True
