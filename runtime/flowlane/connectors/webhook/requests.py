"""A request to a webhook, as expressions see it, and the ways to answer one."""

import html
import json
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import parse_options_header
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from flowlane import feel
from flowlane.connectors.common.documents import Document
from flowlane.connectors.common.inputs import as_text
from flowlane.documents import usable_type
from flowlane_mappings.documents import DocumentError, read_text

FORM = "application/x-www-form-urlencoded"
_MOST_PARTS = 100
# An answer may repeat the request, and must not act as a page of this server.
_HARMLESS = {"x-content-type-options": "nosniff", "content-security-policy": "sandbox; default-src 'none'"}
_FRAMING = ("content-length", "transfer-encoding", "connection")

compiled = lru_cache(maxsize=1024)(feel.compile)


class Answer(Exception):
    """Ends a request, with this status and JSON."""

    def __init__(self, status: int, body: Any = None, headers: Mapping[str, str] | None = None) -> None:
        content = b"" if body is None else json.dumps(body).encode()
        self.response = Response(
            content, status, {**(headers or {}), **_HARMLESS}, "application/json" if content else None
        )


def refusal(status: int, reason: str, headers: Mapping[str, str] | None = None) -> Answer:
    return Answer(status, {"reason": reason}, headers)


def invalid(message: str) -> Answer:
    return Answer(422, {"message": message, "error": None})


class Call:
    def __init__(self, request: Request, content: bytes) -> None:
        self._request, self.content = request, content
        self.method = request.method
        self.headers = _first_of_each(request.headers.items())
        self.parameters = request.query_params.multi_items()
        self.media_type = self.headers.get("content-type", "").partition(";")[0].strip().lower()
        # From the path as it was sent, which is what a sender signs.
        path = request.scope.get("raw_path", b"").decode("latin-1") or request.url.path
        self.url = f"{request.url.scheme}://{request.url.netloc}{path}"

    @classmethod
    async def read(cls, request: Request, most_bytes: int) -> "Call":
        too_large = refusal(413, f"The body is over the webhook's limit `max_body_bytes` of {most_bytes:,}.")
        declared, content = request.headers.get("content-length", ""), bytearray()
        if declared.isdecimal() and int(declared[:20]) > most_bytes:
            raise too_large
        async for chunk in request.stream():
            content += chunk
            if len(content) > most_bytes:
                raise too_large
        return cls(request, bytes(content))

    @cached_property
    def request(self) -> dict[str, Any]:
        return {"body": self._body(), "headers": self.headers, "params": _first_of_each(self.parameters)}

    async def parts(self) -> list[Document]:
        if self.media_type != "multipart/form-data" or not self.content:
            return []

        async def replay() -> dict[str, Any]:
            return {"type": "http.request", "body": self.content}

        # The parser drops a last part that has been cut short, and says nothing.
        boundary = parse_options_header(self.headers["content-type"])[1].get(b"boundary", b"")
        if b"--%b--" % boundary not in self.content:
            raise refusal(400, "The body is not whole multipart/form-data: its closing boundary is missing.")
        limits = {"max_files": _MOST_PARTS, "max_fields": _MOST_PARTS, "max_part_size": len(self.content)}
        try:
            async with Request(self._request.scope, replay).form(**limits) as form:
                return [
                    Document(part.filename or name, usable_type(part.content_type), await part.read())
                    if isinstance(part, UploadFile)
                    else Document(name, "text/plain; charset=utf-8", part.encode())
                    for name, part in form.multi_items()
                ]
        except (FormParserError, HTTPException) as error:
            raise refusal(400, f"The body is not multipart/form-data of at most {_MOST_PARTS} parts: {error}") from None

    def _body(self) -> Any:
        if not self.content.strip() or self.media_type == "multipart/form-data":
            return {}
        try:
            if self.media_type == FORM:
                return _first_of_each(parse_qsl(self.content.decode(), keep_blank_values=True))
            if self.media_type in ("application/xml", "text/xml"):
                return read_text(self.content)
            return msgspec.json.decode(self.content.decode(json.detect_encoding(self.content)))
        except (ValueError, RecursionError, DocumentError):
            raise refusal(
                400, "The body is not valid JSON. Send that, or a form or XML with its Content-Type."
            ) from None


def check_syntax(expression: str, shown: str) -> None:
    try:
        compiled(expression)
    except feel.FeelError:
        raise Answer(422, {"reason": "The expression is not valid FEEL.", "expression": shown}) from None


def response_of(
    expression: str, variables: Mapping[str, Any], shown: str, *, only_body: bool = False
) -> Response | None:
    """None if the expression gives null. `shown` is the expression without its secrets."""
    try:
        value = compiled(expression).evaluate(variables)
        return None if value is None else _response({"body": value} if only_body else value)
    except feel.FeelError:
        reason = "The expression has failed."  # its own words may quote a secret
    except (TypeError, ValueError) as error:
        reason = str(error)
    raise Answer(422, {"reason": reason, "expression": shown})


def _response(value: Any) -> Response:
    if not isinstance(value, dict) or not isinstance(given := value.get("headers") or {}, dict):
        raise TypeError("It must give a context with any of statusCode, headers and body.")
    status, body = value.get("statusCode") or 200, value.get("body")
    if type(status) is not int or not 200 <= status < 600:
        raise ValueError("Its statusCode must be from 200 to 599.")
    headers = {
        name.lower(): as_text(each) for name, each in given.items() if each is not None and name.lower() not in _FRAMING
    }
    for name, text in headers.items():
        if not (
            name.isascii()
            and name.replace("-", "").replace("_", "").isalnum()
            and text.isascii()
            and text.isprintable()
        ):
            raise ValueError("A header's name or value holds a character that no header may, such as a line break.")
        headers[name] = text.strip()
    if body is None or status in (204, 304):
        return Response(None, status, headers | _HARMLESS)
    kind = headers.get("content-type", "").partition(";")[0].strip().lower()
    if not isinstance(body, str):
        return Response(msgspec.json.encode(body), status, headers | _HARMLESS, "application/json")
    return Response(
        body if kind in ("application/xml", "text/xml") else html.escape(body),
        status,
        headers | _HARMLESS,
        "text/plain",
    )


def _first_of_each(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, value in pairs:
        found.setdefault(name, value)
    return found
