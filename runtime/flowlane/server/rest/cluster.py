"""What the server says about itself, and its clock."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

from msgspec import Meta

from flowlane.server.conventions import GATEWAY_VERSION, TENANT, Refusal
from flowlane.server.rest.call import Body, Operations, RestCall

operations = Operations()
_SETTLE_SECONDS = 5
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_YEAR_9999_MS = 253_370_764_800_000


class Pin(Body):
    timestamp: Annotated[int, Meta(ge=0, le=_YEAR_9999_MS)]


@operations.add("GET", "/topology")
async def topology(call: RestCall) -> Any:
    call.engine.now()  # raises unless the engine is open
    host, port = call.request.scope.get("server") or ("localhost", 0)
    partition = {"partitionId": 1, "role": "leader", "health": "healthy", "state": "active"}
    broker = {"nodeId": 0, "brokerId": "0", "host": host, "port": port or 0, "version": GATEWAY_VERSION}
    return {
        "brokers": [broker | {"partitions": [partition]}],
        "clusterId": None,
        "clusterSize": 1,
        "partitionsCount": 1,
        "replicationFactor": 1,
        "gatewayVersion": GATEWAY_VERSION,
        "lastCompletedChangeId": "-1",
    }


@operations.add("GET", "/license")
async def license(call: RestCall) -> Any:
    return {"validLicense": True, "licenseType": "Apache-2.0", "isCommercial": False, "expiresAt": None}


@operations.add("GET", "/authentication/me")
async def me(call: RestCall) -> Any:
    name = call.caller.name or "anonymous"
    return {
        "username": name,
        "displayName": name,
        "email": None,
        "authorizedComponents": ["*"],
        "tenants": [{"tenantId": TENANT, "name": "Default", "description": None}],
        "groups": list(call.caller.groups),
        "roles": [] if call.services.settings.roles is None else [call.caller.role],
        "salesPlanType": None,
        "c8Links": {},
        "canLogout": False,
    }


@operations.add("PUT", "/clock")
async def pin_clock(call: RestCall) -> None:
    await _set_clock(call, _EPOCH + timedelta(milliseconds=(await call.body(Pin)).timestamp))


@operations.add("POST", "/clock/reset")
async def reset_clock(call: RestCall) -> None:
    await _set_clock(call, None)


async def _set_clock(call: RestCall, moment: datetime | None) -> None:
    if call.services.clock is None:
        raise Refusal("FORBIDDEN", "the clock cannot be set. For tests, start the server with --clock-control")
    call.services.clock.pinned = moment
    # So that a test can look at once at what the timers did. A handler that runs long must not hold the reply up.
    with suppress(TimeoutError):
        await asyncio.wait_for(call.engine.settle(), _SETTLE_SECONDS)
