"""Builds a request from the inputs that Camunda's element template sets.

The inputs hold secrets by now, so no message here quotes a value.
"""

import math
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode

import httpx
import msgspec

from flowlane.connectors.http.failures import CallRefused
from flowlane.connectors.http.secrets import Secrets

OAUTH = "oauth-client-credentials-flow"
_FORM = "application/x-www-form-urlencoded"
_WITH_BODY = ("POST", "PUT", "PATCH")
_METHODS = ("GET", "DELETE", "HEAD", "OPTIONS", *_WITH_BODY)
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_TIMEOUTS = {
    "connect": ("connectionTimeoutInSeconds", 20),
    "read": ("readTimeoutInSeconds", 20),
    "write": ("writeTimeoutInSeconds", 0),
}


@dataclass(slots=True, repr=False)
class Call:
    method: str
    url: httpx.URL
    headers: dict[str, str]  # by lower-case name
    content: bytes | None
    timeouts: dict[str, float | None]
    key_parameter: str | None = None  # the one in the query that holds an API key


def build_call(inputs: Mapping[str, Any], secrets: Secrets) -> Call:
    method = _text(inputs.get("method") or "GET").upper()
    if method not in _METHODS:
        raise CallRefused(f"The input `method` must be one of {', '.join(_METHODS)}.")
    timeouts = {kind: _timeout(inputs, *setting) for kind, setting in _TIMEOUTS.items()}
    call = _call_to(method, inputs.get("url"), "url", timeouts, secrets)
    _add_query(call, context(inputs, "queryParameters"))
    for name, value in context(inputs, "headers").items():
        if value is not None:
            set_header(call, name, ", ".join(map(_text, value)) if isinstance(value, list) else _text(value))
    _authenticate(call, context(inputs, "authentication"), secrets)
    if method in _WITH_BODY and (body := inputs.get("body")) is not None:
        _set_body(call, _without_nulls(body) if is_on(inputs, "ignoreNullValues") else body)
    if is_on(inputs, "storeResponse"):
        raise CallRefused("flowlane has no document store. Turn off `storeResponse`, and use a result variable.")
    return call


def build_token_call(authentication: Mapping[str, Any], main: Call, secrets: Secrets) -> Call:
    endpoint = authentication.get("oauthTokenEndpoint")
    call = _call_to("POST", endpoint, "authentication.oauthTokenEndpoint", main.timeouts, secrets)
    client, password = _required(authentication, "clientId"), _required(authentication, "clientSecret")
    form = {
        "grant_type": "client_credentials",
        "audience": authentication.get("audience") or None,
        "scope": authentication.get("scopes") or None,
    }
    if authentication.get("clientAuthentication") == "basicAuthHeader":
        _set_basic(call, client, password, secrets)
    else:
        form |= {"client_id": client, "client_secret": password}
    call.headers["content-type"] = _FORM
    _set_body(call, form)
    return call


def context(inputs: Mapping[str, Any], name: str) -> dict[str, Any]:
    value = inputs.get(name) or {}
    if not isinstance(value, dict):
        raise CallRefused(f'The input `{name}` must be a context, such as ={{name: "value"}}.')
    return value


def is_on(inputs: Mapping[str, Any], name: str) -> bool:
    return inputs.get(name) in (True, "true")


def set_header(call: Call, name: str, value: str) -> None:
    if not _HEADER_NAME.fullmatch(name):
        raise CallRefused(f"{name!r:.100} cannot be the name of a header.")
    if _CONTROL.search(value):
        raise CallRefused(f"The header {name!r} holds a line break or another control character. Remove it.")
    if name.lower() not in ("content-length", "transfer-encoding"):  # these follow from the body
        call.headers[name.lower()] = value.strip()


def is_web_address(url: httpx.URL) -> bool:
    return url.scheme in ("http", "https") and bool(url.host) and 0 <= (url.port or 0) < 2**16


def _call_to(method: str, address: Any, name: str, timeouts: dict[str, float | None], secrets: Secrets) -> Call:
    try:
        url = httpx.URL(address) if isinstance(address, str) else None
    except (httpx.InvalidURL, ValueError):
        url = None
    if url is None or not is_web_address(url):
        raise CallRefused(f"The input `{name}` must be a valid address that begins with http:// or https://.")
    call = Call(method, url.copy_with(userinfo=b""), {"user-agent": "flowlane", "accept": "*/*"}, None, timeouts)
    if url.userinfo:
        _set_basic(call, url.username, url.password, secrets)
    return call


def _authenticate(call: Call, authentication: Mapping[str, Any], secrets: Secrets) -> None:
    kind = authentication.get("type") or "noAuth"
    if kind == "basic":
        password = authentication.get("password")
        _set_basic(call, _required(authentication, "username"), "" if password is None else _text(password), secrets)
    elif kind == "bearer":
        set_header(call, "Authorization", f"Bearer {_required(authentication, 'token')}")
    elif kind == "apiKey":
        name, value = _required(authentication, "name"), _required(authentication, "value")
        if authentication.get("apiKeyLocation") == "query":
            _add_query(call, {name: value})
            call.key_parameter = name
        else:
            set_header(call, name, value)
    elif kind not in ("noAuth", OAUTH):
        raise CallRefused(f"The input `authentication.type` must be noAuth, basic, bearer, apiKey or {OAUTH}.")


def _set_basic(call: Call, user: str, password: str, secrets: Secrets) -> None:
    encoded = b64encode(f"{user}:{password}".encode()).decode()
    secrets.add(encoded)
    set_header(call, "Authorization", f"Basic {encoded}")


def _add_query(call: Call, parameters: Mapping[str, Any]) -> None:
    # Appended as text: parsing the URL's own query would change how it is encoded.
    if added := urlencode(_fields(parameters), quote_via=quote).encode():
        call.url = call.url.copy_with(query=call.url.query + b"&" + added if call.url.query else added)


def _set_body(call: Call, body: Any) -> None:
    media_type = call.headers.setdefault("content-type", "application/json").partition(";")[0].strip().lower()
    if isinstance(body, str):
        call.content = body.encode()
    elif media_type in (_FORM, "multipart/form-data"):
        if not isinstance(body, dict):
            raise CallRefused("The input `body` must be a context, whose entries are the fields of the form.")
        if media_type == _FORM:
            call.content = urlencode(_fields(body)).encode()
        else:
            encoded = httpx.Request("POST", call.url, files=[(name, (None, text)) for name, text in _fields(body)])
            call.content, call.headers["content-type"] = encoded.read(), encoded.headers.get("content-type", media_type)
    else:
        call.content = msgspec.json.encode(body)


def _fields(document: Mapping[str, Any]) -> list[tuple[str, str]]:
    """A list repeats its name, and a null is left out."""
    return [
        (name, _text(item))
        for name, value in document.items()
        for item in (value if isinstance(value, list) else [value])
        if item is not None
    ]


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_nulls(entry) for name, entry in value.items() if entry is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value


def _timeout(inputs: Mapping[str, Any], name: str, default: int) -> float | None:
    value = inputs.get(name)
    try:
        seconds = default if value is None or value == "" else float(value)
    except (TypeError, ValueError):
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise CallRefused(f"The input `{name}` must be a number of seconds, or 0 for no limit.")
    return seconds or None


def _required(authentication: Mapping[str, Any], name: str) -> str:
    if authentication.get(name) in (None, ""):
        raise CallRefused(f"The input `authentication.{name}` is missing or empty.")
    return _text(authentication[name])


def _text(value: Any) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()
