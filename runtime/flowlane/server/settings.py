"""How a server listens, and whom it lets in."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from flowlane import Rejected
from flowlane.arguments import zone_name
from flowlane.server.roles import Role
from flowlane.server.setup_error import SetupError

__all__ = ["Credentials", "Settings", "SetupError"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Credentials:
    """Passwords by user, for Basic authentication, and secrets by client id, for OAuth. With neither, all may enter."""

    users: Mapping[str, str] = field(default_factory=dict, repr=False)
    clients: Mapping[str, str] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        for name, secret in (*self.users.items(), *self.clients.items()):
            if not name or ":" in name or not secret:
                raise SetupError("each user and client needs a name without a colon, and a secret that is not empty")

    def __bool__(self) -> bool:
        return bool(self.users or self.clients)

    @classmethod
    def from_environment(cls, *, users_file: Path | None = None, clients_file: Path | None = None) -> Self:
        """Reads lines of `name:secret` from FLOWLANE_USERS and FLOWLANE_CLIENTS, and from files.

        A file that is not given is the one that FLOWLANE_USERS_FILE or FLOWLANE_CLIENTS_FILE names.
        """
        return cls(users=_secrets("FLOWLANE_USERS", users_file), clients=_secrets("FLOWLANE_CLIENTS", clients_file))


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """The first group concerns `serve` alone: a mounted app listens wherever its host application does."""

    host: str = "127.0.0.1"
    port: int = 8080  # 0 takes any free one, here and below
    grpc_port: int | None = 26500  # None turns gRPC off
    tls_certificate: Path | None = None
    tls_key: Path | None = None
    allow_unauthenticated: bool = False  # beyond loopback
    stop_seconds: float = 10  # for requests under way to finish

    credentials: Credentials = field(default_factory=Credentials.from_environment)
    token_seconds: int = 3600
    allowed_hosts: Sequence[str] = ()
    allowed_origins: Sequence[str] = ()
    max_body_bytes: int = 32 * 2**20
    timezone: str | None = None  # of the processes that clients deploy, as in `Engine.deploy`
    roles: Mapping[str, Role] | None = None  # by user or client. Without them everyone is an admin

    def __post_init__(self) -> None:
        if self.timezone is not None:
            try:
                zone_name(self.timezone)
            except Rejected as refusal:
                raise SetupError(str(refusal)) from None
        if self.roles is not None and not all(isinstance(each, Role) for each in self.roles.values()):
            raise SetupError('roles must give each name a Role, as in {"ann": Role("clerk", ["finance"])}')
        if (self.tls_certificate is None) != (self.tls_key is None):
            raise SetupError("TLS needs both a certificate and its key: give --tls-cert and --tls-key")
        if not all(0 <= port <= 65535 for port in (self.port, self.grpc_port or 0)):
            raise SetupError("a port must be a number from 0 to 65535")
        if min(self.token_seconds, self.max_body_bytes, self.stop_seconds) <= 0:
            raise SetupError("token_seconds, max_body_bytes and stop_seconds must be above zero")
        if isinstance(self.allowed_hosts, str) or isinstance(self.allowed_origins, str):
            raise SetupError("allowed_hosts and allowed_origins must be lists, not strings")
        for origin in self.allowed_origins:
            scheme, _, rest = origin.partition("://")
            if not scheme or not rest or "/" in rest or "*" in rest:
                raise SetupError(f"{origin!r} is not an origin. Write one like https://tasks.example.com, with no path")

    def address(self, port: int) -> str:
        """The host with a port, as in a URL."""
        return f"[{self.host}]:{port}" if ":" in self.host else f"{self.host}:{port}"


def _secrets(variable: str, file: Path | None) -> dict[str, str]:
    secrets = _parse(os.environ[variable], variable) if variable in os.environ else {}
    path = file or os.environ.get(f"{variable}_FILE")
    if path is not None:
        try:
            secrets |= _parse(Path(path).read_text("utf-8-sig"), str(path))
        except (OSError, UnicodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text"
            raise SetupError(f"the secrets in {str(path)!r} cannot be read: {cause}") from None
    return secrets


def _parse(text: str, source: str) -> dict[str, str]:
    secrets = {}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith("#"):
            name, _, secret = line.partition(":")
            if not name or not secret:
                raise SetupError(f"line {number} of {source} must have the form name:secret")
            secrets[name] = secret
    if not secrets:  # a secret that failed to arrive must not leave the server open
        raise SetupError(f"{source} is empty. Put a line name:secret in it, or do not set it")
    return secrets
