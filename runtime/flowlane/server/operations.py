"""The requests that take more than one call to the engine, and mean the same in every protocol."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

from flowlane import Engine, IncidentError, InstanceTerminated, views
from flowlane.server.conventions import Refusal

_MOST_DECISIONS = 10_000


async def final_variables(engine: Engine, key: int, seconds: float) -> dict[str, Any]:
    """Waits through incidents, as clients expect, since someone may resolve them in time."""
    deadline = asyncio.get_running_loop().time() + seconds
    try:
        try:
            return await engine.result(key, timeout=seconds)
        except IncidentError:
            async with asyncio.timeout_at(deadline):
                async for _ in engine.events(key):
                    pass
        return await engine.result(key)
    except InstanceTerminated as error:
        raise Refusal("INVALID_STATE", str(error)) from None
    except TimeoutError:
        open_incidents = await engine.query.search("incidents", {"within": key, "is_open": True}, limit=1)
        causes = (f". It has incident {each['key']} at {each['element_id']!r}" for each in open_incidents.items)
        raise still_running(key, f"has not ended in {seconds:g} s", "".join(causes)) from None


def still_running(key: int, what: str, more: str = "") -> Refusal:
    return Refusal("DEADLINE_EXCEEDED", f"instance {key} {what}, and is still running{more}")


def fetched(variables: Mapping[str, Any], names: Sequence[str]) -> Mapping[str, Any]:
    """No names means all."""
    return {name: variables[name] for name in names if name in variables} if names else variables


async def decisions_in(engine: Engine, graph_key: int) -> dict[str, tuple[int, int]]:
    """The key and the version of each decision of a graph, by id."""
    page = await engine.query.search("decisions", {"graph_key": graph_key}, limit=_MOST_DECISIONS)
    return {each["decision_id"]: (each["key"], each["version"]) for each in page.items}


async def decisions_of(engine: Engine, result: views.DecisionResult) -> dict[str, tuple[int, int]]:
    """Like `decisions_in`, for those that were evaluated. The usual lone decision needs no read."""
    called = result.definition
    if all(each.decision_id == called.decision_id for each in result.decisions):
        return {called.decision_id: (called.key, called.version)}
    return await decisions_in(engine, called.graph_key)


def local_and_root(instructions: Sequence[tuple[str | None, Mapping[str, Any]]]) -> dict[str, Any]:
    """From pairs of a scope's id, if any, and variables, to the keywords of `Activate` and `Move`."""
    scopes: dict[str, dict[str, Any]] = {}
    for scope_id, variables in instructions:
        scopes.setdefault(scope_id or "", {}).update(variables)
    return {"variables": scopes.pop("", None), "local_variables": scopes}
