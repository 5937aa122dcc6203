"""Tells who is calling, from the value of `authorization`, whichever protocol carried it."""

import hmac
import time
from base64 import b64decode
from collections.abc import Mapping
from hashlib import pbkdf2_hmac, sha256
from typing import Any
from urllib.parse import unquote_plus

import jwt

from flowlane.server.conventions import Refusal
from flowlane.server.settings import Settings
from flowlane.server.sign_ins import SignIns

# A token is signed with its client's secret, so whoever sees one can test guesses at that. This makes them slow.
_KEY_ROUNDS = 100_000
_LONGEST_TOKEN = 4096
_ALGORITHM = "HS256"


class Authenticator:
    """Servers that have the same secrets accept each other's tokens. Changing a secret voids its tokens."""

    def __init__(self, settings: Settings) -> None:
        self.is_required = bool(settings.credentials)
        self._users = dict(settings.credentials.users)
        self._clients = dict(settings.credentials.clients)
        self._token_seconds = settings.token_seconds
        self._signing_keys: dict[str, bytes] = {}
        self._sign_ins = SignIns()

    def authenticate(self, authorization: str | None, address: str) -> str | None:
        """The user's name or the client's id; None if the server is open. Raises `Refusal` with `UNAUTHORIZED`.

        A client may also give its id and secret as Basic, which is how a browser gets in where there are no users.
        """
        if not self.is_required:
            return None
        scheme, _, token = (authorization or "").strip().partition(" ")
        if scheme.lower() == "bearer":
            return self._holder_of(token.strip())
        if (basic := _read_basic(authorization)) is None:
            raise _refused("this server needs credentials: send Basic authentication or an OAuth token")
        self._sign_ins.check(address, basic[0])
        is_right = _matches(self._users, *basic) | _matches(self._clients, *basic)
        self._sign_ins.note(address, basic[0], is_right)
        if is_right:
            return basic[0]
        raise _refused("the name or the password is wrong")

    def issue_token(self, client_id: str, secret: str, authorization: str | None, address: str) -> str:
        """A JWT for the client that the form names or, failing that, the Basic header."""
        claimed = [(client_id, secret)]
        if basic := _read_basic(authorization):
            # The standard has both parts form-encoded, and many clients do not do that.
            claimed += [basic, (unquote_plus(basic[0]), unquote_plus(basic[1]))]
        names = {name for name, _ in claimed if name}
        for name in names:
            self._sign_ins.check(address, name)
        for name, given in claimed:
            if _matches(self._clients, name, given):
                self._sign_ins.note(address, name, True)
                now = int(time.time())
                claims = {"iss": "flowlane", "sub": name, "iat": now, "exp": now + self._token_seconds}
                return jwt.encode(claims, self._signing_key(name), _ALGORITHM)
        for name in names:
            self._sign_ins.note(address, name, False)
        raise _refused("the client id or the secret is wrong")

    def _holder_of(self, token: str) -> str:
        try:
            # Its claim says only which key to check it with.
            client: str = jwt.decode(token[:_LONGEST_TOKEN], options={"verify_signature": False})["sub"]
            # Times go by this server's own clock, below. Another's may be a little ahead when it issues a token.
            options: Any = {"require": ["exp"], "verify_exp": False, "verify_iat": False}
            claims = jwt.decode(token, self._signing_key(client), [_ALGORITHM], options)
        except (jwt.InvalidTokenError, ValueError, TypeError, KeyError, RecursionError):
            raise _refused("the token is not one of this server's. Get one from its /oauth/token") from None
        if claims["exp"] <= time.time():
            raise _refused("the token has expired. Get a new one")
        return client

    def _signing_key(self, client: str) -> bytes:
        if client not in self._signing_keys:
            salt = _bytes(f"flowlane token {client}")
            self._signing_keys[client] = pbkdf2_hmac("sha256", _bytes(self._clients[client]), salt, _KEY_ROUNDS)
        return self._signing_keys[client]


def _read_basic(authorization: str | None) -> tuple[str, str] | None:
    scheme, _, encoded = (authorization or "").strip().partition(" ")
    try:
        name, colon, password = b64decode(encoded.strip(), validate=True).decode().partition(":")
    except ValueError:
        return None
    return (name, password) if colon and scheme.lower() == "basic" else None


def _matches(secrets: Mapping[str, str], name: str, given: str) -> bool:
    """Takes as long for an unknown name, and for a secret of any length."""
    is_equal = hmac.compare_digest(sha256(_bytes(secrets.get(name, ""))).digest(), sha256(_bytes(given)).digest())
    return is_equal and name in secrets


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _refused(message: str) -> Refusal:
    return Refusal("UNAUTHORIZED", message)
