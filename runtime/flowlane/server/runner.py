"""Listens on the ports, on the engine's own event loop, until it is told to stop."""

import asyncio
import errno
import signal
import socket
import ssl
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from ipaddress import ip_address
from math import ceil

import uvicorn
from starlette.applications import Starlette
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from flowlane import Engine
from flowlane.server.app import build_app, build_probes
from flowlane.server.clock import SettableClock
from flowlane.server.services import Services
from flowlane.server.settings import Credentials, Settings, SetupError

_BACKLOG = 2048
_MOST_HEADER_BYTES = 65_536
# Longer than clients and load balancers keep an idle connection, so that we never close one that they are reusing.
_KEEP_ALIVE_SECONDS = 75


async def serve(
    engine: Engine,
    settings: Settings | None = None,
    *,
    clock: SettableClock | None = None,
    on_ready: Callable[[str, str | None], None] | None = None,
) -> None:
    """Opens the engine, and serves it until SIGTERM or SIGINT. `on_ready` is given the URL and the address of gRPC.

    On stopping, long polls end, and other requests get `stop_seconds` to finish.
    """
    settings = settings or Settings()
    services = Services(engine, settings, clock)
    _check_tls(settings)
    if settings.roles is not None and not settings.credentials:
        raise SetupError("roles need credentials, or nobody has a name. Set FLOWLANE_USERS or FLOWLANE_CLIENTS")
    # The port comes first, so that a server which cannot start neither creates a database nor runs a handler.
    with _listen(settings) as listener, _stop_on_signals(services.stopping):
        async with engine, AsyncExitStack() as grpc:
            grpc_address = None
            if settings.grpc_port is not None:
                from flowlane.server.grpc import serve_grpc  # slow to load, and a mounted app never needs it

                listening = serve_grpc(engine, settings, services.authenticator, services.metrics)
                grpc_address = settings.address(await grpc.enter_async_context(listening))
            http = _HttpServer(_configure(build_app(services), settings))
            serving = asyncio.create_task(http.serve([listener]))
            serving.add_done_callback(lambda _: services.stopping.set())
            try:
                if on_ready:
                    scheme = "https" if settings.tls_certificate else "http"
                    on_ready(f"{scheme}://{settings.address(listener.getsockname()[1])}", grpc_address)
                await services.stopping.wait()
            finally:
                services.stopping.set()
                http.should_exit = True
                try:
                    await grpc.aclose()
                finally:
                    await serving


@asynccontextmanager
async def serving_probes(engine: Engine, host: str, port: int) -> AsyncIterator[str]:
    """Serves only /metrics, /health and /ready, to anyone, and gives their URL."""
    settings = Settings(host=host, port=port, credentials=Credentials(), allow_unauthenticated=True, stop_seconds=1)
    services = Services(engine, settings, None)
    with _listen(settings, "--metrics-port") as listener:
        http = _HttpServer(_configure(build_probes(services), settings))
        serving = asyncio.create_task(http.serve([listener]))
        try:
            yield f"http://{settings.address(listener.getsockname()[1])}"
        finally:
            http.should_exit = True
            await serving


class _HttpServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would raise the signal again when it is done, which ends the process before the engine is closed."""
        yield


class _HttpProtocol(HttpToolsProtocol):
    """The quick parser would collect a header of any length."""

    _bytes_outside_a_body = 0

    def data_received(self, data: bytes) -> None:
        self._bytes_outside_a_body += len(data)
        super().data_received(data)
        if self._bytes_outside_a_body > _MOST_HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_body(self, body: bytes) -> None:
        self._bytes_outside_a_body = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._bytes_outside_a_body = 0
        super().on_message_complete()


def _configure(app: Starlette, settings: Settings) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=_HttpProtocol,
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
        backlog=_BACKLOG,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=ceil(settings.stop_seconds),
        ssl_certfile=settings.tls_certificate,
        ssl_keyfile=settings.tls_key,
    )


def _check_tls(settings: Settings) -> None:
    if settings.tls_certificate is not None:
        try:
            # An empty password, or OpenSSL would ask the terminal for one.
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(settings.tls_certificate, settings.tls_key, "")
        except OSError as error:
            is_content = isinstance(error, ssl.SSLError)
            cause = "they must be PEM files that belong together, with no password" if is_content else error.strerror
            raise SetupError(f"TLS cannot use {settings.tls_certificate} and {settings.tls_key}: {cause}") from None


def _listen(settings: Settings, option: str = "--port") -> socket.socket:
    try:
        found = socket.getaddrinfo(settings.host, settings.port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise SetupError(f"the host {settings.host!r} is not known. Give an address of this machine") from None
    is_local = all(ip_address(address[0]).is_loopback for *_, address in found)
    if not (is_local or settings.credentials or settings.allow_unauthenticated):
        raise SetupError(
            f"anyone who can reach {settings.host} could use this server. "
            "Set FLOWLANE_USERS or FLOWLANE_CLIENTS, or accept that with --allow-unauthenticated"
        )
    family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    try:
        is_dual = address[0] == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, backlog=_BACKLOG, dualstack_ipv6=is_dual)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"port {settings.port} is in use. Stop what uses it, or give another {option}") from None
        raise SetupError(f"cannot listen on {settings.address(settings.port)}: {error.strerror}") from None
    # Connections inherit this. Without it, a reply's body waits some 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def _stop_on_signals(stopping: asyncio.Event) -> Iterator[None]:
    loop = asyncio.get_running_loop()

    def stop(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # a second one ends the process, which loses nothing that is committed
        loop.call_soon_threadsafe(stopping.set)

    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
