"""Builds a request from the inputs that Camunda's element template sets.

The inputs hold secrets by now, so no message here quotes a value.
"""

import math
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from email.message import Message
from typing import Any
from urllib.parse import quote, urlencode

import httpx

from flowlane.connectors.common.documents import Document, is_reference
from flowlane.connectors.common.failures import CallRefused
from flowlane.connectors.common.inputs import Inputs, as_text
from flowlane.connectors.common.secrets import Secrets

OAUTH = ("oauth-client-credentials-flow", "oauth-refresh-token")
_FUNCTION = "camunda.function.type"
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
class Request:
    method: str
    url: httpx.URL
    headers: dict[str, str]  # by lower-case name
    content: bytes | None
    timeouts: dict[str, float | None]
    key_parameter: str | None = None  # the one in the query that holds an API key
    follows_redirects: bool = True
    body_format: str | None = None  # of the response: TEXT, JSON or DOCUMENT; by default it is told from the response
    text_encoding: str | None = None  # of a response in the format TEXT


def build_request(inputs: Inputs, secrets: Secrets) -> Request:
    if inputs.get("authenticationConfiguration"):
        raise CallRefused(
            "The input `authenticationConfiguration` names a credential of a Camunda cluster. Leave it empty, and "
            "fill in `authentication`."
        )
    method = _text(inputs.get("method") or "GET").upper()
    if method not in _METHODS:
        raise CallRefused(f"The input `method` must be one of {', '.join(_METHODS)}.")
    timeouts = {kind: _timeout(inputs, *setting) for kind, setting in _TIMEOUTS.items()}
    request = request_to(method, inputs.get("url"), "url", timeouts, secrets)
    _add_query(request, inputs.within("queryParameters").entries)
    for name, value in inputs.within("headers").entries.items():
        if value is not None:
            set_header(request, name, ", ".join(map(_text, value)) if isinstance(value, list) else _text(value))
    _authenticate(request, inputs.within("authentication"), secrets)
    if method in _WITH_BODY and (body := inputs.get("body")) is not None:
        _set_body(request, _without_nulls(body) if inputs.is_on("ignoreNullValues") else body)
    request.follows_redirects = inputs.is_on("followRedirects", default=True)
    _set_response_format(request, inputs)
    return request


def sends_body(inputs: Mapping[str, Any]) -> bool:
    return _text(inputs.get("method")).upper() in _WITH_BODY


def run_functions(value: Any, secrets: Secrets) -> Any:
    """Replaces each of Camunda's function objects by its result. None may go out as it is: it can hold a key."""
    if isinstance(value, list):
        return [run_functions(item, secrets) for item in value]
    if not isinstance(value, dict):
        return value
    if is_reference(value):
        raise CallRefused("An input other than `body` refers to a document. Only the body can carry one.")
    if _FUNCTION not in value:
        return {name: run_functions(entry, secrets) for name, entry in value.items()}
    match value[_FUNCTION], run_functions(value.get("params"), secrets) if value[_FUNCTION] == "base64" else None:
        case "base64", [str(text)]:
            encoded = b64encode(text.encode()).decode()
            if secrets.hide(text) != text:
                secrets.add(encoded)
            return encoded
        case "base64", [Document() as document]:
            return _text(document)
    raise CallRefused(
        f"An input calls the function {value[_FUNCTION]!r:.60}. flowlane runs only `base64`, with one text or "
        "document as its `params`. Work the value out in a handler before this task."
    )


def build_token_request(authentication: Inputs, timeouts: dict[str, float | None], secrets: Secrets) -> Request:
    endpoint = authentication.get("oauthTokenEndpoint")
    request = request_to("POST", endpoint, "authentication.oauthTokenEndpoint", timeouts, secrets)
    client, scope = authentication.required("clientId"), authentication.get("scopes") or None
    if authentication.get("type") == "oauth-refresh-token":
        token, password = authentication.required("refreshToken"), _text(authentication.get("clientSecret") or "")
        form = {"grant_type": "refresh_token", "refresh_token": token, "scope": scope}
    else:
        password = authentication.required("clientSecret")
        form = {"grant_type": "client_credentials", "audience": authentication.get("audience") or None, "scope": scope}
    place = authentication.choice("clientAuthentication", "credentialsBody", "basicAuthHeader")
    if place == "basicAuthHeader":
        _set_basic(request, client, password, secrets)
    else:
        form |= {"client_id": client, "client_secret": password or None}
    request.headers["content-type"] = _FORM
    _set_body(request, form)
    return request


def set_header(request: Request, name: str, value: str) -> None:
    if not _HEADER_NAME.fullmatch(name):
        raise CallRefused(f"{name!r:.100} cannot be the name of a header.")
    if _CONTROL.search(value):
        raise CallRefused(f"The header {name!r} holds a line break or another control character. Remove it.")
    if name.lower() not in ("content-length", "transfer-encoding"):  # these follow from the body
        request.headers[name.lower()] = value.strip()


def is_web_address(url: httpx.URL) -> bool:
    return url.scheme in ("http", "https") and bool(url.host) and 0 <= (url.port or 0) < 2**16


def request_to(method: str, address: Any, name: str, timeouts: dict[str, float | None], secrets: Secrets) -> Request:
    try:
        url = httpx.URL(address) if isinstance(address, str) else None
    except (httpx.InvalidURL, ValueError):
        url = None
    if url is None or not is_web_address(url):
        raise CallRefused(f"The input `{name}` must be a valid address that begins with http:// or https://.")
    request = Request(method, url.copy_with(userinfo=b""), {"user-agent": "flowlane", "accept": "*/*"}, None, timeouts)
    if url.userinfo:
        _set_basic(request, url.username, url.password, secrets)
    return request


def _authenticate(request: Request, authentication: Inputs, secrets: Secrets) -> None:
    kind = authentication.get("type") or "noAuth"
    if kind == "basic":
        password = authentication.get("password")
        _set_basic(request, authentication.required("username"), "" if password is None else _text(password), secrets)
    elif kind == "bearer":
        set_header(request, "Authorization", f"Bearer {authentication.required('token')}")
    elif kind == "apiKey":
        name, value = authentication.required("name"), authentication.required("value")
        if authentication.choice("apiKeyLocation", "headers", "header", "query") == "query":
            _add_query(request, {name: value})
            request.key_parameter = name
        else:
            set_header(request, name, value)
    elif kind not in ("noAuth", *OAUTH):
        raise CallRefused(
            f"The input `authentication.type` must be noAuth, basic, bearer, apiKey, {' or '.join(OAUTH)}."
        )


def _set_response_format(request: Request, inputs: Inputs) -> None:
    wanted = inputs.within("documentReturnFormat")
    request.body_format = wanted.choice("choice", "JSON", "TEXT", "DOCUMENT")
    if inputs.is_on("storeResponse"):
        request.body_format = "DOCUMENT"
    if request.body_format == "TEXT" and wanted.get("encoding"):
        request.text_encoding = wanted.required("encoding")
        _encoded("a", request.text_encoding, "`documentReturnFormat.encoding`")


def _encoded(text: str, charset: str, source: str = "the header Content-Type") -> bytes:
    try:
        return text.encode(charset)
    except LookupError:
        raise CallRefused(f"The character set in {source} is not known. Use UTF-8.") from None
    except ValueError:
        raise CallRefused(f"The body has a character that the character set in {source} lacks. Use UTF-8.") from None


def _set_basic(request: Request, user: str, password: str, secrets: Secrets) -> None:
    encoded = b64encode(f"{user}:{password}".encode()).decode()
    secrets.add(encoded)
    set_header(request, "Authorization", f"Basic {encoded}")


def _add_query(request: Request, parameters: Mapping[str, Any]) -> None:
    # Appended as text: parsing the URL's own query would change how it is encoded.
    if added := urlencode(_fields(parameters), quote_via=quote).encode():
        request.url = request.url.copy_with(query=request.url.query + b"&" + added if request.url.query else added)


def _set_body(request: Request, body: Any) -> None:
    if isinstance(body, Document):
        request.headers.setdefault("content-type", body.content_type)
        request.content = body.content
        return
    content_type = Message()
    content_type["content-type"] = request.headers.setdefault("content-type", "application/json")
    media_type, charset = content_type.get_content_type(), content_type.get_content_charset() or "utf-8"
    if isinstance(body, str):
        request.content = _encoded(body, charset)
    elif media_type in (_FORM, "multipart/form-data"):
        if not isinstance(body, dict):
            raise CallRefused("The input `body` must be a context, whose entries are the fields of the form.")
        if media_type == _FORM:
            request.content = urlencode(
                [(_encoded(name, charset), _encoded(text, charset)) for name, text in _fields(body)]
            ).encode()
        else:
            encoded = httpx.Request("POST", request.url, files=[(name, _part(each)) for name, each in _entries(body)])
            request.content, request.headers["content-type"] = (
                encoded.read(),
                encoded.headers.get("content-type", media_type),
            )
    else:
        request.content = _encoded(_text(body), charset)


def _part(value: Any) -> Any:
    return (value.name, value.content, value.content_type) if isinstance(value, Document) else (None, _text(value))


def _fields(document: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [(name, _text(value)) for name, value in _entries(document)]


def _entries(document: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """A list repeats its name, and a null is left out."""
    return [
        (name, item)
        for name, value in document.items()
        for item in (value if isinstance(value, list) else [value])
        if item is not None
    ]


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_nulls(entry) for name, entry in value.items() if entry is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value


def _timeout(inputs: Inputs, name: str, default: int) -> float | None:
    value = inputs.get(name)
    try:
        seconds = default if value is None or value == "" else float(value)
    except (TypeError, ValueError):
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise CallRefused(f"The input `{name}` must be a number of seconds, or 0 for no limit.")
    return seconds or None


def _text(value: Any) -> str:
    """A document becomes Base64, also within JSON."""
    return as_text(_in_base64(value))


def _in_base64(value: Any) -> Any:
    if isinstance(value, Document):
        return b64encode(value.content).decode()
    if isinstance(value, dict):
        return {name: _in_base64(entry) for name, entry in value.items()}
    return list(map(_in_base64, value)) if isinstance(value, list) else value
