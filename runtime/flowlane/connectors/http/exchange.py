"""Sends a request, follows its redirects and reads the response within a bound.

It uses httpx's transport and not its client, which logs every URL, keeps cookies, and on a redirect to another origin
withholds only the header `Authorization`.
"""

import logging
import ssl
import zlib
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

import httpx
import msgspec

from flowlane.connectors.http.failures import CallFailed, CallRefused
from flowlane.connectors.http.request import Call, is_web_address
from flowlane.connectors.http.secrets import Secrets

_MAX_REDIRECTS = 10
_REDIRECTS = (301, 302, 303, 307, 308)
_HARMLESS_HEADERS = ("accept", "accept-language", "user-agent")
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32

# At DEBUG, httpcore logs hosts, errors and the headers of responses. Other users of it keep their records.
_exchanging = ContextVar("flowlane_exchanging", default=False)
for _part in ("connection", "http11", "proxy", "socks"):
    logging.getLogger(f"httpcore.{_part}").addFilter(lambda _: not _exchanging.get())


@dataclass(frozen=True, slots=True, repr=False)
class Network:
    allowed_hosts: Sequence[str] | None
    max_response_bytes: int
    tls: ssl.SSLContext
    proxy: httpx.Proxy | None

    def allows(self, url: httpx.URL) -> bool:
        if self.allowed_hosts is None:
            return True
        host = f"[{url.host}]" if ":" in url.host else url.host
        names = (url.host, host, f"{host}:{url.port or (443 if url.scheme == 'https' else 80)}")
        return any(
            name.endswith(allowed[1:]) if allowed.startswith("*.") else name == allowed
            for allowed in self.allowed_hosts
            for name in names
        )


async def exchange(call: Call, network: Network, secrets: Secrets) -> dict[str, Any]:
    """The response as expressions see it, but with any secrets still in it."""
    token = _exchanging.set(True)
    try:
        async with httpx.AsyncHTTPTransport(verify=network.tls, proxy=network.proxy) as transport:
            for redirects in range(_MAX_REDIRECTS + 1):
                if not network.allows(call.url):
                    which = f"It redirects to {secrets.hide(call.url.host)!r}, which" if redirects else "Its host"
                    raise CallRefused(f"{which} is not among the `allowed_hosts` of `http_connector`.")
                request = httpx.Request(
                    call.method,
                    call.url,
                    headers=[(name.encode(), value.encode()) for name, value in call.headers.items()],
                    content=call.content,
                    extensions={"timeout": call.timeouts},
                )
                response = await transport.handle_async_request(request)
                try:
                    if response.status_code not in _REDIRECTS or "location" not in response.headers:
                        return _as_variable(response, await _read(response, network.max_response_bytes))
                    call = _redirected(call, response, secrets)
                finally:
                    await response.aclose()
            raise CallFailed(f"It was redirected more than {_MAX_REDIRECTS} times.")
    except httpx.TimeoutException as error:
        raise CallFailed(f"It timed out ({type(error).__name__}).", "408") from None
    except (httpx.HTTPError, OSError, zlib.error) as error:
        detail = secrets.hide(str(error)).replace(call.url.host, "the host")  # which may be a part of a secret
        raise CallFailed(f"{type(error).__name__}: {detail}") from None
    finally:
        _exchanging.reset(token)


def _redirected(call: Call, response: httpx.Response, secrets: Secrets) -> Call:
    location = response.headers["location"]
    try:
        url = call.url.join(location)
    except (httpx.InvalidURL, ValueError):
        url = None
    if url is None or not is_web_address(url):
        raise CallFailed("It redirects to something that is not an http:// or https:// address.")
    status, method = response.status_code, call.method
    if (status == 303 and method != "HEAD") or (status in (301, 302) and method == "POST"):
        headers = {name: value for name, value in call.headers.items() if name != "content-type"}
        call = replace(call, method="GET", headers=headers, content=None)
    if (url.scheme, url.host, url.port) == (call.url.scheme, call.url.host, call.url.port):
        return replace(call, url=url)
    if call.content or secrets.hide(location) != location or call.key_parameter in url.params:
        raise CallRefused(
            "It redirects to another origin, which would get its body or a credential. Use the final address."
        )
    return replace(
        call, url=url, headers={name: call.headers[name] for name in call.headers.keys() & _HARMLESS_HEADERS}
    )


async def _read(response: httpx.Response, most: int) -> bytes:
    # httpx would unpack each chunk whole, however large it turns out.
    packed = response.headers.get("content-encoding", "").lower() in ("gzip", "deflate")
    unpacker, content, received = zlib.decompressobj(_GZIP_OR_ZLIB), bytearray(), 0
    async for chunk in response.aiter_raw():
        received += len(chunk)
        content += unpacker.decompress(chunk, most + 1 - len(content)) if packed else chunk
        if max(received, len(content)) > most:
            raise CallRefused(f"The response is larger than {most:,} bytes, which is the limit `max_response_bytes`.")
    if packed and received and not unpacker.eof:
        raise CallFailed("The compressed response is cut short.")
    return bytes(content)


def _as_variable(response: httpx.Response, content: bytes) -> dict[str, Any]:
    try:
        text = content.decode(response.charset_encoding or "utf-8", "replace").removeprefix("\ufeff")
    except (LookupError, ValueError):
        text = content.decode("utf-8", "replace")
    body: Any = text or None
    if "json" in response.headers.get("content-type", "") or text.lstrip().startswith(("{", "[")):
        try:
            body = msgspec.json.decode(text)
        except (ValueError, RecursionError):
            body = text or None
    return {
        "status": response.status_code,
        "reason": response.reason_phrase,
        "headers": dict(response.headers.items()),
        "body": body,
    }
