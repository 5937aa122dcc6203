"""The standard health service. It needs no credentials, since those who probe a server have none."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import grpc
from grpc.aio import ServicerContext
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse

from flowlane.server.grpc.call import Gateway
from flowlane.server.grpc.schema import SERVICE_NAME
from flowlane.server.probes import can_serve

_WATCH_SECONDS = 5


def health_service(gateway: Gateway) -> grpc.GenericRpcHandler:
    async def status_of(service: str) -> HealthCheckResponse:
        if service not in ("", SERVICE_NAME):
            return HealthCheckResponse(status="SERVICE_UNKNOWN")
        is_serving = not gateway.is_stopping and await can_serve(gateway.engine)
        return HealthCheckResponse(status="SERVING" if is_serving else "NOT_SERVING")

    async def check(request: HealthCheckRequest, context: ServicerContext[Any, Any]) -> HealthCheckResponse:
        reply = await status_of(request.service)
        if reply.status == HealthCheckResponse.SERVICE_UNKNOWN:
            await context.abort(grpc.StatusCode.NOT_FOUND, f"the only service is {SERVICE_NAME}")
        return reply

    async def watch(request: HealthCheckRequest, context: ServicerContext[Any, Any]) -> AsyncIterator[Any]:
        told = None
        while True:
            is_last = gateway.is_stopping
            if (reply := await status_of(request.service)) != told:
                yield (told := reply)
            if is_last:
                return
            async with gateway.until_stopped():
                await asyncio.sleep(_WATCH_SECONDS)

    coding = (HealthCheckRequest.FromString, HealthCheckResponse.SerializeToString)
    methods: dict[str, Any] = {
        "Check": grpc.unary_unary_rpc_method_handler(check, *coding),
        "Watch": grpc.unary_stream_rpc_method_handler(watch, *coding),
    }
    return grpc.method_handlers_generic_handler("grpc.health.v1.Health", methods)
