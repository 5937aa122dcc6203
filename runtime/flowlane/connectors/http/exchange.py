"""Sends a request and follows its redirects.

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

from flowlane.connectors.http.failures import CallFailed, CallRefused
from flowlane.connectors.http.request import Request, is_web_address
from flowlane.connectors.http.response import read_response
from flowlane.connectors.http.secrets import Secrets

_MAX_REDIRECTS = 10
_REDIRECTS = (301, 302, 303, 307, 308)
_HARMLESS_HEADERS = ("accept", "accept-language", "user-agent")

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


async def exchange(request: Request, network: Network, secrets: Secrets) -> dict[str, Any]:
    """The response as expressions see it, but with any secrets still in it."""
    token = _exchanging.set(True)
    try:
        async with httpx.AsyncHTTPTransport(verify=network.tls, proxy=network.proxy) as transport:
            for redirects in range(_MAX_REDIRECTS + 1):
                if not network.allows(request.url):
                    which = f"It redirects to {secrets.hide(request.url.host)!r}, which" if redirects else "Its host"
                    raise CallRefused(f"{which} is not among the `allowed_hosts` of `http_connector`.")
                sent = httpx.Request(
                    request.method,
                    request.url,
                    headers=[(name.encode(), value.encode()) for name, value in request.headers.items()],
                    content=request.content,
                    extensions={"timeout": request.timeouts},
                )
                response = await transport.handle_async_request(sent)
                try:
                    is_redirect = response.status_code in _REDIRECTS and "location" in response.headers
                    if not (is_redirect and request.follows_redirects):
                        return await read_response(response, request, network.max_response_bytes)
                    request = _redirected(request, response, secrets)
                finally:
                    await response.aclose()
            raise CallFailed(f"It was redirected more than {_MAX_REDIRECTS} times.")
    except httpx.TimeoutException as error:
        raise CallFailed(f"It timed out ({type(error).__name__}).", "408") from None
    except (httpx.HTTPError, OSError, zlib.error) as error:
        detail = secrets.hide(str(error)).replace(request.url.host, "the host")  # which may be a part of a secret
        is_network = isinstance(error, httpx.NetworkError | httpx.RemoteProtocolError | OSError)
        raise CallFailed(f"{type(error).__name__}: {detail}", "408" if is_network else None) from None
    finally:
        _exchanging.reset(token)


def _redirected(request: Request, response: httpx.Response, secrets: Secrets) -> Request:
    location = response.headers["location"]
    try:
        url = request.url.join(location)
    except (httpx.InvalidURL, ValueError):
        url = None
    if url is None or not is_web_address(url):
        raise CallFailed("It redirects to something that is not an http:// or https:// address.")
    status, method = response.status_code, request.method
    if (status == 303 and method != "HEAD") or (status in (301, 302) and method == "POST"):
        headers = {name: value for name, value in request.headers.items() if name != "content-type"}
        request = replace(request, method="GET", headers=headers, content=None)
    if (url.scheme, url.host, url.port) == (request.url.scheme, request.url.host, request.url.port):
        return replace(request, url=url)
    if request.content or secrets.hide(location) != location or request.key_parameter in url.params:
        raise CallRefused(
            "It redirects to another origin, which would get its body or a credential. Use the final address."
        )
    return replace(
        request, url=url, headers={name: request.headers[name] for name in request.headers.keys() & _HARMLESS_HEADERS}
    )
