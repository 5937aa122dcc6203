"""Reads what the instances of a test have done."""

from collections import defaultdict
from functools import lru_cache

from flowlane import Event, Query, Rejected
from flowlane.testing.coverage import Coverage
from flowlane_bpmn import read_processes
from flowlane_bpmn.model import ElementType, Process
from flowlane_bpmn.walk import activity_of


class Observer:
    def __init__(self, query: Query) -> None:
        self._query = query
        self._positions: dict[int, int] = {}  # how far each instance's history has been read
        self._ended: set[int] = set()
        self._visited: defaultdict[tuple[str, int], set[str]] = defaultdict(set)  # by process id and version
        self._warnings: list[Event] = []

    async def take_warnings(self) -> list[Event]:
        await self.catch_up()
        warnings, self._warnings = self._warnings, []
        return warnings

    async def coverage(self, process_id: str, version: int | None) -> Coverage:
        await self.catch_up()
        versions = await self._query.definitions(process_id=process_id)
        chosen = [each for each in versions if version in (None, each.version)]
        if not chosen:
            which = "no process" if not versions else f"no version {version} of the process"
            raise Rejected("NOT_FOUND", f"{which} {process_id!r} is deployed")
        definition = chosen[-1]
        process = _processes(await self._query.source(definition.key))[process_id]
        visited = self._visited[process_id, definition.version]
        drawn = (node for node in process.nodes.values() if activity_of(node).type not in _NOT_DRAWN)
        elements = [node.id for node in sorted(drawn, key=lambda node: node.line)]
        missed_flows = [
            flow.id
            for flow in process.flows.values()
            # History has no flow out of an event-based gateway, only the event that won.
            if (flow.target.id if flow.source.type is ElementType.EVENT_BASED_GATEWAY else flow.id) not in visited
        ]
        missed_elements = [each for each in elements if each not in visited]
        return Coverage(process_id, elements, list(process.flows), missed_elements, missed_flows)

    async def all_coverage(self) -> list[Coverage]:
        """Of each version that is deployed."""
        return [await self.coverage(each.process_id, each.version) for each in await self._query.definitions()]

    async def catch_up(self) -> None:
        for instance in await self._query.instances():
            if instance.key in self._ended:
                continue
            visited = self._visited[instance.process_id, instance.version]
            for event in await self._query.history(instance.key, after=self._positions.get(instance.key)):
                if event.position <= self._positions.get(instance.key, 0):  # another task has read it meanwhile
                    continue
                self._positions[instance.key] = event.position
                if event.type == "ELEMENT.ACTIVATED":
                    visited.add(event.data["element_id"])
                elif event.type == "FLOW.TAKEN":
                    visited.add(event.data["flow_id"])
                elif event.type == "EXPRESSION.WARNING":
                    self._warnings.append(event)
            if instance.state != "ACTIVE":
                self._ended.add(instance.key)


_NOT_DRAWN = (ElementType.PROCESS, ElementType.AD_HOC_SUB_PROCESS_INNER_INSTANCE)


@lru_cache(maxsize=64)
def _processes(content: bytes) -> dict[str, Process]:
    return {process.id: process for process in read_processes("model.bpmn", content, validate=False)}
