"""`flowlane serve`."""

import gc
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from flowlane.cli import inputs, options, terminal
from flowlane.cli.connectors import load_connectors
from flowlane.cli.outcome import Failure, logs_shown
from flowlane.cli.session import make_engine

_PACKAGES_OF_THE_EXTRA = {
    "google",
    "grpc",
    "grpc_health",
    "httptools",
    "httpx",
    "jwt",
    "prometheus_client",
    "python_multipart",
    "starlette",
    "uvicorn",
}


async def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="For REST and the console; 0 is any.")] = 8080,
    grpc_port: Annotated[int, typer.Option(min=0, max=65535, help="For gRPC; 0 is any.")] = 26500,
    grpc: Annotated[bool, typer.Option(help="Whether to serve gRPC.")] = True,
    workers: options.WorkerNames = None,
    connectors: options.Connectors = None,
    connector_hosts: options.ConnectorHosts = None,
    retention: Annotated[
        str | None, typer.Option(metavar="DURATION", help="Keep pruning what is older, such as 30d.")
    ] = None,
    users_file: Annotated[
        Path | None, typer.Option(help="Lines of name:password for Basic authentication, like FLOWLANE_USERS.")
    ] = None,
    clients_file: Annotated[
        Path | None, typer.Option(help="Lines of id:secret for OAuth, like FLOWLANE_CLIENTS.")
    ] = None,
    roles_file: Annotated[
        Path | None, typer.Option(help="TOML with a table for each user or client: its role, and a clerk's groups.")
    ] = None,
    allow_unauthenticated: Annotated[
        bool, typer.Option("--allow-unauthenticated", help="Listen beyond loopback without credentials.")
    ] = False,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A name that clients call this server by. May be repeated.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="A site whose pages may call this server. May be repeated.")
    ] = None,
    tls_cert: Annotated[Path | None, typer.Option(help="A PEM certificate chain, for both ports.")] = None,
    tls_key: Annotated[Path | None, typer.Option(help="Its PEM key.")] = None,
    max_body_bytes: Annotated[int, typer.Option(min=1, help="The largest request.")] = 32 * 2**20,
    timezone: options.Timezone = None,
    clock_control: Annotated[
        bool, typer.Option("--clock-control", help="Let clients set the engine's time. For tests only.")
    ] = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Also log each message that is published.")] = False,
    db: options.Database = options.DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Serve REST, gRPC and the web console to clients of Camunda 8."""

    def announce(url: str, grpc_address: str | None) -> None:
        # The process is ours. By default, Python would search the requests under way for garbage many times over.
        gc.freeze()
        gc.set_threshold(20_000)
        if as_json:
            terminal.print_json({"url": url, "grpc": grpc_address}, one_line=True)
        else:
            terminal.result(
                "REST and the console at ", (url, "bold"), *([", gRPC at ", grpc_address] if grpc_address else [])
            )

    with needing_the_server():
        from flowlane import server

        settings = server.Settings(
            host=host,
            port=port,
            grpc_port=grpc_port if grpc else None,
            tls_certificate=tls_cert,
            tls_key=tls_key,
            allow_unauthenticated=allow_unauthenticated,
            credentials=server.Credentials.from_environment(users_file=users_file, clients_file=clients_file),
            allowed_hosts=allow_host or (),
            allowed_origins=allow_origin or (),
            max_body_bytes=max_body_bytes,
            timezone=timezone,
            roles=None if roles_file is None else server.read_roles(roles_file),
        )
        clock = server.SettableClock() if clock_control else None
        with terminal.results_kept_apart(), logs_shown(logging.INFO if verbose else logging.WARNING):
            kept_for = None if retention is None else inputs.duration(retention, "--retention", needs_unit=True)
            turned_on = load_connectors(connectors, connector_hosts, serves=True)
            engine = make_engine(
                db, workers, connectors=turned_on, create=True, relay=True, clock=clock, retention=kept_for
            )
            await server.serve(engine, settings, clock=clock, on_ready=announce)


@contextmanager
def needing_the_server() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _PACKAGES_OF_THE_EXTRA:
            raise
        raise Failure(f"the server needs {error.name}. In a clone of flowlane, run: pip install '.[server]'") from None
