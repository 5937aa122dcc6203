"""Which element or flow of a migration's target stands for which of its source."""

from collections.abc import Sequence

from flowlane.core.repair.support import describe_unknown
from flowlane_bpmn.model import Flow, Node, Process

Pairs = Sequence[tuple[str, str | None]]


class Pairing:
    def __init__(self, source: Process, target: Process, given: Pairs, pair_equal_ids: bool) -> None:
        self.source, self.target = source, target
        self.given = dict(given)
        self._pairs = given
        self._pair_equal_ids = pair_equal_ids

    def faults(self) -> list[str]:
        faults, seen = [], set()
        for source_id, target_id in self._pairs:
            if source_id in seen:
                faults.append(f"the mapping names {source_id!r} twice.")
            seen.add(source_id)
            for process, id, called in ((self.source, source_id, "the source"), (self.target, target_id, "the target")):
                if id is not None and id not in process.nodes and id not in process.flows:
                    faults.append(describe_unknown(process, id, called))
        return faults

    def node(self, node: Node) -> Node | None:
        if node.parent is None:
            return self.target.root
        if node.parent.inner is node:
            outer = self.node(node.parent)
            return outer.inner if outer else None
        return self.target.nodes.get(self._target_id(node.id))

    def flow(self, flow: Flow) -> Flow | None:
        if (paired := self.target.flows.get(self._target_id(flow.id))) or not self._pair_equal_ids:
            return paired
        # A modeler gives a flow a new id whenever it is drawn again.
        source, target = self.node(flow.source), self.node(flow.target)
        if source is None or flow.id in self.given:
            return None
        return next((each for each in source.outgoing if each.target is target), None)

    def is_unpaired_on_purpose(self, node: Node) -> bool:
        return self.given.get(node.id, "") is None

    def _target_id(self, source_id: str) -> str:
        return self.given.get(source_id, source_id if self._pair_equal_ids else None) or ""
