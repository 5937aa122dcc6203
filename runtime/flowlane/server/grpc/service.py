"""What every call passes through: authentication, the load check, decoding, statuses and metrics."""

from time import perf_counter
from typing import Any
from urllib.parse import unquote

import grpc
from google.protobuf.message import DecodeError
from grpc.aio import ServicerContext

from flowlane.actors import current_user
from flowlane.server.auth import Authenticator
from flowlane.server.conventions import Refusal, check_capacity, invalid, refusal_of
from flowlane.server.grpc import definitions, instances, jobs
from flowlane.server.grpc.call import Gateway, GrpcCall, Rpc
from flowlane.server.grpc.schema import SERVICE_NAME, Message, classes_of
from flowlane.server.metrics import Metrics
from flowlane.server.permissions import caller_named
from flowlane.server.settings import Settings
from flowlane.telemetry import given_trace

_OTHER_NAMES = {
    "INVALID_STATE": "FAILED_PRECONDITION",
    "UNAUTHORIZED": "UNAUTHENTICATED",
    "FORBIDDEN": "PERMISSION_DENIED",
}
# Details travel in a header, where escaping may treble them. Past 8 kB, a client reports overload in their place.
_DETAILS_BYTES = 2400


def gateway_service(gateway: Gateway, authenticator: Authenticator, metrics: Metrics) -> grpc.GenericRpcHandler:
    rpcs = (*definitions.rpcs, *instances.rpcs, *jobs.rpcs)
    methods = {rpc.name: _method(rpc, gateway, authenticator, metrics) for rpc in rpcs}
    return grpc.method_handlers_generic_handler(SERVICE_NAME, methods)


def _method(rpc: Rpc, gateway: Gateway, authenticator: Authenticator, metrics: Metrics) -> Any:
    request_class, reply_class = classes_of(rpc.name)

    async def answer(data: bytes, context: ServicerContext[bytes, bytes]) -> bytes | None:
        began, outcome = perf_counter(), "CANCELLED"
        try:
            _admit(context, authenticator, gateway.settings, rpc)
            if rpc.adds_work:
                check_capacity(gateway.engine)
            fields = await rpc.handler(GrpcCall(gateway, gateway.engine, context), _decode(request_class, data))
            reply: bytes | None = None if rpc.streams else reply_class(**fields or {}).SerializeToString()
            outcome = "OK"
            return reply
        except (grpc.aio.BaseError, grpc.aio.InternalError):  # a write to a client that has left
            return None
        except Exception as error:
            refusal = refusal_of(error)
            outcome = refusal.code
            await context.abort(grpc.StatusCode[_OTHER_NAMES.get(outcome, outcome)], _details(refusal))
        finally:
            metrics.observe("grpc", rpc.name, outcome, perf_counter() - began)

    return (grpc.unary_stream_rpc_method_handler if rpc.streams else grpc.unary_unary_rpc_method_handler)(answer)


def _admit(context: ServicerContext[bytes, bytes], authenticator: Authenticator, settings: Settings, rpc: Rpc) -> None:
    metadata: dict[str, Any] = dict(context.invocation_metadata() or ())
    if "origin" in metadata:  # with TLS, a browser speaks HTTP/2 too
        raise Refusal("FORBIDDEN", "web pages may not call the gRPC port")
    address = unquote(context.peer()).partition(":")[2].rpartition(":")[0].strip("[]")  # from "ipv4:127.0.0.1:5000"
    caller = caller_named(authenticator.authenticate(metadata.get("authorization"), address), settings)
    caller.check(f"rpc {rpc.name}")
    current_user.set(caller.name)
    given_trace.set(metadata.get("traceparent") or None)  # each call is a task of its own


def _decode(request_class: type[Message], data: bytes) -> Message:
    try:
        return request_class.FromString(data)
    except DecodeError:
        raise invalid(f"the request is not a {request_class.__name__}") from None


def _details(refusal: Refusal) -> str:
    data = refusal.message.encode(errors="replace")
    return data[:_DETAILS_BYTES].decode(errors="ignore") + ("..." if len(data) > _DETAILS_BYTES else "")
