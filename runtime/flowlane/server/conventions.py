"""What REST and gRPC have in common."""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec

from flowlane import Engine, EngineUnavailable, FlowlaneError, Rejected, StorageError
from flowlane.logs import get_logger, without_text

logger = get_logger("flowlane.server")

# Clients switch their features on this, so it is the version of Camunda whose API we speak.
GATEWAY_VERSION = "8.10.0"
TENANT = "<default>"
_POLL_SECONDS = 10.0
_RESULT_SECONDS = 15.0

decode_object = msgspec.json.Decoder(dict[str, Any] | None).decode

Code = Literal[
    "INVALID_ARGUMENT",
    "NOT_FOUND",
    "ALREADY_EXISTS",
    "INVALID_STATE",
    "RESOURCE_EXHAUSTED",
    "UNAUTHORIZED",
    "FORBIDDEN",
    "DEADLINE_EXCEEDED",
    "UNAVAILABLE",
    "UNIMPLEMENTED",
    "INTERNAL",
]


class Refusal(Exception):
    """A request that is not served. It has the codes of `Rejected`, and those that only a server needs."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class TooManyAttempts(Refusal):
    def __init__(self, seconds: int) -> None:
        super().__init__("RESOURCE_EXHAUSTED", f"too many sign-ins have failed. Try again in {seconds} s")
        self.seconds = seconds


def refusal_of(error: Exception) -> Refusal:
    """What a client is told of any exception. The particulars of our own faults go to the log instead."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Rejected):
        return Refusal(error.code, error.message)
    if isinstance(error, EngineUnavailable):
        return Refusal("UNAVAILABLE", str(error))
    if isinstance(error, StorageError):
        logger.warning("a request failed: %s", error)
        return Refusal("UNAVAILABLE", "the database cannot be reached or written. The server's log has the cause")
    logger.error("a request failed with %s", without_text(error.__cause__ or error))
    outcome = "changed nothing" if isinstance(error, FlowlaneError) else "may have taken effect"
    return Refusal("INTERNAL", f"a bug in flowlane stopped this request, which {outcome}. The server's log has more")


def invalid(message: str) -> Refusal:
    return Refusal("INVALID_ARGUMENT", message)


def check_tenants(tenants: Iterable[str | None]) -> None:
    for tenant in tenants:
        if tenant and tenant != TENANT:
            raise invalid(f"there is no tenant {tenant[:100]!r}: flowlane has only {TENANT}. Leave the tenant out")


def check_capacity(engine: Engine) -> None:
    """For requests that add work. Those that finish a job are let through, since they are what relieves the load."""
    if engine.is_saturated:
        raise Refusal("RESOURCE_EXHAUSTED", "the limit `queued_commands` is reached. Try again in a moment")


def poll_seconds(request_timeout_ms: int | None) -> float:
    """How long to wait for a job: the default for none or zero, and not at all for a negative time."""
    return max(request_timeout_ms, 0) / 1000 if request_timeout_ms else _POLL_SECONDS


def result_seconds(request_timeout_ms: int | None) -> float:
    return request_timeout_ms / 1000 if request_timeout_ms and request_timeout_ms > 0 else _RESULT_SECONDS
