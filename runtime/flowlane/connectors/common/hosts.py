"""The hosts that a connector may reach."""

from collections.abc import Iterable

from flowlane.connectors.common.failures import CallRefused

HostNames = str | Iterable[str]


class Hosts:
    def __init__(self, allowed: HostNames) -> None:
        names = (allowed,) if isinstance(allowed, str) else tuple(allowed)
        for name in names:
            if not isinstance(name, str) or not name or "/" in name or (name != "*" and "*" in name.removeprefix("*.")):
                raise ValueError(
                    f'an allowed host is written like "api.example.com", "*.example.com" or "*", not {name!r}'
                )
        self._names = tuple(name.lower() for name in names)

    def check(self, host: str, port: int, which: str) -> None:
        """`which` names the host in the refusal, and must hold no secret."""
        bracketed = f"[{host}]" if ":" in host else host
        if not any(
            name.endswith(allowed[1:]) if allowed.startswith("*") else name == allowed
            for allowed in self._names
            for name in map(str.lower, (host, bracketed, f"{bracketed}:{port}"))
        ):
            raise CallRefused(f"{which} is not among the connector's `allowed_hosts` (--connector-host).")


def usual_port(scheme: str) -> int:
    return 443 if scheme == "https" else 80
