"""Sends a request and follows its redirects.

It uses httpx's transport and not its client, which logs every URL, keeps cookies, and on a redirect to another origin
withholds only the header `Authorization`.
"""

import ssl
import zlib
from dataclasses import dataclass, replace
from typing import Any

import httpx

from flowlane.connectors.common.failures import CallFailed, CallRefused
from flowlane.connectors.common.hosts import Hosts, usual_port
from flowlane.connectors.common.quiet import calling, silence
from flowlane.connectors.common.secrets import Secrets
from flowlane.connectors.http.request import Request, is_web_address
from flowlane.connectors.http.response import read_response

_MAX_REDIRECTS = 10
_REDIRECTS = (301, 302, 303, 307, 308)
_HARMLESS_HEADERS = ("accept", "accept-language", "user-agent")

# At DEBUG, httpcore logs hosts, errors and the headers of responses.
silence(*(f"httpcore.{part}" for part in ("connection", "http11", "proxy", "socks")))


@dataclass(frozen=True, slots=True, repr=False)
class Network:
    hosts: Hosts
    max_response_bytes: int
    tls: ssl.SSLContext
    proxy: httpx.Proxy | None


async def exchange(request: Request, network: Network, secrets: Secrets) -> dict[str, Any]:
    """The response as expressions see it, but with any secrets still in it."""
    try:
        with calling():
            return await _follow(request, network, secrets)
    except httpx.TimeoutException as error:
        raise CallFailed(f"It timed out ({type(error).__name__}).", "408") from None
    except (httpx.HTTPError, OSError, zlib.error) as error:
        detail = secrets.hide(str(error)).replace(request.url.host, "the host")  # which may be a part of a secret
        is_network = isinstance(error, httpx.NetworkError | httpx.RemoteProtocolError | OSError)
        raise CallFailed(f"{type(error).__name__}: {detail}", "408" if is_network else None) from None


async def fetch_token(request: Request, network: Network, secrets: Secrets) -> str:
    """From an OAuth token endpoint."""
    answer = await exchange(request, network, secrets)
    token = answer["body"].get("access_token") if isinstance(answer["body"], dict) else None
    if not token or not isinstance(token, str):
        # Without the answer's body, which may hold a token in some form that is not understood.
        kind = CallRefused if answer["status"] < 400 else CallFailed
        raise kind(f"The OAuth token endpoint answered {answer['status']}, with no token.", str(answer["status"]))
    secrets.add(token)
    return token


async def _follow(request: Request, network: Network, secrets: Secrets) -> dict[str, Any]:
    async with httpx.AsyncHTTPTransport(verify=network.tls, proxy=network.proxy) as transport:
        for redirects in range(_MAX_REDIRECTS + 1):
            url = request.url
            which = f"It redirects to {secrets.hide(url.host)!r}, which" if redirects else "Its host"
            network.hosts.check(url.host, url.port or usual_port(url.scheme), which)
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
