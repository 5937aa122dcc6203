"""Checks a request's credentials, and keeps them out of whatever is stored."""

import hmac
from base64 import b64decode
from dataclasses import dataclass, field
from hashlib import sha256
from time import monotonic
from typing import Any

import anyio
import jwt

from flowlane import feel
from flowlane.connectors.common.failures import CallFailed, CallRefused
from flowlane.connectors.common.inputs import as_text
from flowlane.connectors.common.secrets import HIDDEN, Secrets
from flowlane.connectors.http.exchange import Network, exchange
from flowlane.connectors.http.request import request_to
from flowlane.connectors.webhook.requests import Call, compiled, refusal
from flowlane.connectors.webhook.settings import Settings

_ALGORITHMS = [f"{kind}{bits}" for kind in ("RS", "ES") for bits in (256, 384, 512)]
_WITH_CREDENTIALS = ("authorization", "proxy-authorization", "cookie")
_KEYS_KEPT_SECONDS = 600
_FETCH_PAUSE_SECONDS = 10  # anyone can send a token with an unknown key, and must not make us fetch each time
_FETCH_SECONDS = 10
_SHORTEST_PART = 8  # a shorter key also turns up within ordinary data


@dataclass
class _KeySet:
    keys: dict[str, Any] = field(default_factory=dict)
    fetched_at: float = -float("inf")
    tried_at: float = -float("inf")
    fetching: anyio.Lock = field(default_factory=anyio.Lock)


class Authorization:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._key_sets: dict[str, _KeySet] = {}

    async def check(self, call: Call, settings: Settings) -> dict[str, Any]:
        """Gives the request without its credentials and signatures."""
        key = None
        match settings.choice("auth.type"):
            case "basic":
                await _check_password(call, settings)
            case "apikey":
                key = await _check_key(call, settings)
            case "jwt":
                await self._check_token(call, settings)
        own = settings.webhook.settings.get("inbound.hmacHeader", "") and await settings.text("hmacHeader")
        headers = {
            name: value
            for name, value in call.headers.items()
            if name not in (*_WITH_CREDENTIALS, own.strip().lower()) and "signature" not in name
        }
        request = call.request | {"headers": headers}
        return request if key is None else dict(_without(key, request))

    async def _check_token(self, call: Call, settings: Settings) -> None:
        address, required = await settings.text("auth.jwt.jwkUrl"), await settings.texts("auth.jwt.requiredPermissions")
        expected: dict[str, Any] = {
            name: await settings.value(f"auth.jwt.{name}") or None for name in ("issuer", "audience")
        }
        scheme, _, token = call.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise refusal(401, "The request has no bearer token.", {"www-authenticate": "Bearer"})
        try:
            key = await self._key(address, jwt.get_unverified_header(token.strip()).get("kid"), settings.secrets)
            options: Any = {"verify_aud": expected["audience"] is not None}
            claims = jwt.decode(token.strip(), key, _ALGORITHMS, options, **expected)
        except (jwt.PyJWTError, TypeError, ValueError):
            raise refusal(401, "The token is not valid, or has expired.") from None
        if required:
            granted = _evaluate(await settings.expression("auth.jwt.permissionsExpression") or "null", claims)
            if not isinstance(granted, list) or not all(each in granted for each in required):
                raise refusal(403, "The token lacks a permission that this webhook requires.")

    async def _key(self, address: str, id: str | None, secrets: Secrets) -> Any:
        known = self._key_sets.setdefault(address, _KeySet())

        def is_current() -> bool:
            return monotonic() - known.fetched_at < _KEYS_KEPT_SECONDS

        if not (is_current() and id in known.keys):
            async with known.fetching:
                if monotonic() - known.tried_at >= _FETCH_PAUSE_SECONDS:
                    try:
                        known.keys, known.fetched_at = await self._fetch(address, secrets), monotonic()
                    finally:
                        known.tried_at = monotonic()
        if not is_current():
            raise CallFailed("Its keys could not be fetched a moment ago.")
        if id not in known.keys:
            raise jwt.InvalidTokenError
        return known.keys[id or ""]

    async def _fetch(self, address: str, secrets: Secrets) -> dict[str, Any]:
        try:
            with anyio.fail_after(_FETCH_SECONDS):
                answer = await exchange(
                    request_to("GET", address, "inbound.auth.jwt.jwkUrl", {}, secrets), self._network, secrets
                )
            return {each.key_id: each.key for each in jwt.PyJWKSet.from_dict(answer["body"]).keys if each.key_id}
        except CallFailed as failure:
            raise CallFailed(f"Its keys cannot be fetched from `inbound.auth.jwt.jwkUrl`. {failure.message}") from None
        except (TimeoutError, jwt.PyJWTError, AttributeError, TypeError):
            raise CallFailed("Its `inbound.auth.jwt.jwkUrl` has not given a set of keys in time.") from None


async def _check_password(call: Call, settings: Settings) -> None:
    expected = f"{await settings.text('auth.username')}:{await settings.text('auth.password')}"
    scheme, _, encoded = call.headers.get("authorization", "").partition(" ")
    try:
        given = b64decode(encoded) if scheme.lower() == "basic" else b""
    except ValueError:
        given = b""
    if not _is_same(given, expected.encode()):
        raise refusal(
            401, "The user name or the password is missing or wrong.", {"www-authenticate": 'Basic realm="webhook"'}
        )


async def _check_key(call: Call, settings: Settings) -> str:
    key = await settings.text("auth.apiKey")
    given = _evaluate(await settings.expression("auth.apiKeyLocator") or "null", {"request": call.request})
    if given is None or not _is_same(as_text(given).encode(), key.encode()):
        raise refusal(401, "The API key is missing or wrong.")
    return key


def _evaluate(expression: str, variables: dict[str, Any]) -> Any:
    try:
        ready = compiled(expression)
    except feel.FeelError:
        raise CallRefused("An expression of its authorization is not valid FEEL.") from None
    try:
        return ready.evaluate(variables)
    except feel.FeelError:
        return None


def _is_same(given: bytes, expected: bytes) -> bool:
    """In a time that depends on neither, nor on the length of the second."""
    return hmac.compare_digest(sha256(given).digest(), sha256(expected).digest())


def _without(key: str, value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without(key, entry) for name, entry in value.items()}
    if isinstance(value, list):
        return [_without(key, item) for item in value]
    if isinstance(value, str) and (len(key) >= _SHORTEST_PART or key in value.split()):
        return value.replace(key, HIDDEN)
    return HIDDEN if type(value) is int and str(value) == key else value
