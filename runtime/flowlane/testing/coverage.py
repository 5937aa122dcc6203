"""Which paths of a process the tests have taken."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

_MOST_LISTED = 20


@dataclass(frozen=True, slots=True)
class Coverage:
    """The ids are in the order of the file. `a | b` adds up two runs on one model, and `str()` is a summary."""

    process_id: str
    elements: Sequence[str]
    flows: Sequence[str]
    missed_elements: Sequence[str]
    missed_flows: Sequence[str]

    @property
    def visited_elements(self) -> list[str]:
        return _without(self.elements, self.missed_elements)

    @property
    def taken_flows(self) -> list[str]:
        return _without(self.flows, self.missed_flows)

    @property
    def ratio(self) -> float:
        """Of elements and flows together, from 0 to 1."""
        total = len(self.elements) + len(self.flows)
        return (len(self.visited_elements) + len(self.taken_flows)) / total if total else 1.0

    def _is_of_same_model(self, other: "Coverage") -> bool:
        return (self.process_id, self.elements, self.flows) == (other.process_id, other.elements, other.flows)

    def __or__(self, other: "Coverage") -> "Coverage":
        if not self._is_of_same_model(other):
            raise ValueError(f"the coverage of {self.process_id!r} and of {other.process_id!r} are of different models")
        return replace(
            self,
            missed_elements=_without(self.missed_elements, other.visited_elements),
            missed_flows=_without(self.missed_flows, other.taken_flows),
        )

    def __str__(self) -> str:
        elements = f"{len(self.visited_elements)} of {len(self.elements)} elements"
        flows = f"{len(self.taken_flows)} of {len(self.flows)} flows"
        # Rounded down, so that 100% means all.
        lines = [f"{self.process_id}: {int(self.ratio * 100)}% ({elements}, {flows})"]
        for label, ids in (("never reached", self.missed_elements), ("never taken", self.missed_flows)):
            if ids:
                more = f" and {len(ids) - _MOST_LISTED} more" if ids[_MOST_LISTED:] else ""
                lines.append(f"  {label}: {', '.join(ids[:_MOST_LISTED])}{more}")
        return "\n".join(lines)


def _without(ids: Sequence[str], others: Collection[str]) -> list[str]:
    excluded = set(others)
    return [each for each in ids if each not in excluded]
