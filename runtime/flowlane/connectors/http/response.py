"""Reads a response, within a bound, into the value that a task's expressions see."""

import json
import zlib
from contextlib import suppress
from email.message import Message
from typing import Any

import httpx
import msgspec

from flowlane.connectors.common.documents import Document
from flowlane.connectors.common.failures import CallFailed, CallRefused
from flowlane.connectors.http.request import Request
from flowlane.documents import usable_type
from flowlane.logs import get_logger
from flowlane_mappings.documents import encoding_of

logger = get_logger("flowlane.connectors")
_GZIP_OR_ZLIB, _BARE_DEFLATE = zlib.MAX_WBITS | 32, -zlib.MAX_WBITS


async def read_response(response: httpx.Response, request: Request, most_bytes: int) -> dict[str, Any]:
    content = bytearray()
    async for chunk in response.aiter_raw():  # httpx would unpack each chunk whole, however large it turns out
        content += chunk
        _check_size(content, most_bytes)
    packing = response.headers.get("content-encoding", "").strip().lower()
    unpacked = _unpacked(bytes(content), packing, most_bytes)
    is_stored = request.body_format == "DOCUMENT" and not response.is_error
    return {
        "status": response.status_code,
        "reason": response.reason_phrase,
        "headers": _headers(response),
        "body": _document(unpacked, response) if is_stored else _body(unpacked, response, request),
    }


def _body(content: bytes, response: httpx.Response, request: Request) -> Any:
    text = _text(content, response, request)
    looks_like_json = "json" in response.headers.get("content-type", "") or text.lstrip().startswith(("{", "["))
    if looks_like_json if request.body_format is None or response.is_error else request.body_format == "JSON":
        with suppress(ValueError, RecursionError):
            return msgspec.json.decode(text)
    return text or None


def _document(content: bytes, response: httpx.Response) -> Document:
    described = Message()
    described["content-disposition"] = response.headers.get("content-disposition", "")
    return Document(described.get_filename(""), usable_type(response.headers.get("content-type")), content)


def _check_size(content: bytes | bytearray, most_bytes: int) -> None:
    if len(content) > most_bytes:
        raise CallRefused(
            f"The response is larger than {most_bytes:,} bytes, which is the limit `max_response_bytes` or, for one "
            "that is stored, `document_bytes`."
        )


def _unpacked(content: bytes, packing: str, most_bytes: int) -> bytes:
    if content and packing in ("br", "zstd", "compress"):
        raise CallRefused(
            f"The response is compressed with {packing}. Ask only for gzip or deflate in Accept-Encoding."
        )
    if not content or packing not in ("gzip", "x-gzip", "deflate"):
        return content
    # Some servers leave out zlib's header, which is a multiple of 31 that names the method 8.
    has_header = (
        packing != "deflate" or content[0] == 0x1F or (content[0] & 15 == 8 and int.from_bytes(content[:2]) % 31 == 0)
    )
    unpacker = zlib.decompressobj(_GZIP_OR_ZLIB if has_header else _BARE_DEFLATE)
    content = unpacker.decompress(content, most_bytes + 1)
    _check_size(content, most_bytes)
    if not unpacker.eof:
        raise CallFailed("The compressed response is cut short.")
    return content


def _text(content: bytes, response: httpx.Response, request: Request) -> str:
    headers = {} if request.text_encoding else {"content-type": response.headers.get("content-type", "")}
    # JSON is Unicode by definition, so one bad byte in it is no sign of a code page.
    unnamed = json.detect_encoding if "json" in headers.get("content-type", "") else _guess
    readable = httpx.Response(200, headers=headers, content=content, default_encoding=request.text_encoding or unnamed)
    return readable.text.removeprefix("\ufeff")


def _guess(content: bytes) -> str:
    encoding = encoding_of(content) or "utf-8"
    if not encoding.startswith("utf"):
        logger.warning("a response names no character set and is not UTF-8, so it is read as %s", encoding)
    return encoding


def _headers(response: httpx.Response) -> dict[str, Any]:
    """Each header stands under the server's spelling and in lower case. A repeated one is a list."""
    values: dict[str, list[str]] = {}
    for name, value in response.headers.multi_items():
        values.setdefault(name, []).append(value)
    names = [*values, *(name.decode("latin-1") for name, _ in response.headers.raw)]
    return {name: found[0] if len(found := values[name.lower()]) == 1 else found for name in names}
