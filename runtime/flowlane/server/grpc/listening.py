"""Opens the gRPC port, and closes it gracefully."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

import grpc

from flowlane import Engine
from flowlane.server.auth import Authenticator
from flowlane.server.grpc.call import Gateway
from flowlane.server.grpc.health import health_service
from flowlane.server.grpc.service import gateway_service
from flowlane.server.metrics import Metrics
from flowlane.server.settings import Settings, SetupError

_INT32_MAX = 2**31 - 1
_OPTIONS = {
    "grpc.so_reuseport": 0,  # or a second server would share the port unnoticed
    # Pings find a worker whose machine has vanished, which would otherwise be streamed jobs for ever.
    "grpc.keepalive_time_ms": 30_000,
    "grpc.keepalive_timeout_ms": 30_000,
    "grpc.http2.max_pings_without_data": 0,
    # By default, a client that pings an idle stream more often than every five minutes is thrown out.
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.http2.min_ping_interval_without_data_ms": 1000,
    # By default, a burst of over 1,000 calls has some cancelled at random. The engine's own limit answers better.
    "grpc.server.max_pending_requests": 50_000,
    "grpc.server.max_pending_requests_hard_limit": 50_000,
}


@asynccontextmanager
async def serve_grpc(
    engine: Engine, settings: Settings, authenticator: Authenticator, metrics: Metrics
) -> AsyncIterator[int]:
    """Listens while it is open, and gives the port. On leaving, polls and streams end with the status OK."""
    address = _free_address(settings)
    limit = {"grpc.max_receive_message_length": min(settings.max_body_bytes, _INT32_MAX)}
    server = grpc.aio.server(options=list((_OPTIONS | limit).items()))
    gateway = Gateway(engine, settings, _bind(server, address, settings))
    server.add_generic_rpc_handlers([gateway_service(gateway, authenticator, metrics), health_service(gateway)])
    await server.start()
    try:
        yield gateway.port
    finally:
        # New calls are turned away first, or workers would poll again as fast as their polls end.
        closing = asyncio.create_task(server.stop(settings.stop_seconds))
        await asyncio.sleep(0)
        gateway.stop()
        await closing


def _free_address(settings: Settings) -> str:
    """Tries the port itself, since gRPC gives no cause and writes to the terminal.

    A name becomes one address, since gRPC is content if any of a name's addresses is free.
    """
    port = settings.grpc_port or 0
    try:
        found = socket.getaddrinfo(settings.host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        socket.create_server(address, family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"port {port} is in use. Stop what uses it, or give another --grpc-port") from None
        raise SetupError(f"gRPC cannot listen on {settings.address(port)}: {error.strerror}") from None
    return replace(settings, host=str(address[0])).address(port)


def _bind(server: grpc.aio.Server, address: str, settings: Settings) -> int:
    try:
        if settings.tls_certificate and settings.tls_key:
            pair = (settings.tls_key.read_bytes(), settings.tls_certificate.read_bytes())
            return server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        return server.add_insecure_port(address)
    except RuntimeError:
        raise SetupError(f"gRPC cannot listen on {address}. Its own message, above, has the cause") from None
