"""Keeps nodes that work off one backlog of jobs or timers out of one another's way.

All begin at the head of a queue. One that loses a conflict there moves further back, and stays there for as long as
the backlog reaches that far and somebody else moves the head. Unlike SKIP LOCKED, this needs no transaction that stays
open through a round, so a slow node holds nothing up. It is only a hint: validation is what prevents doubles.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from time import monotonic

from flowlane.store.sql import Row, Select

_PLACES = 8
_SPACING = 3  # batches between two places, so that one node can gain on another without running into it
_STALL_SECONDS = 0.5


@dataclass(slots=True)
class _Place:
    number: int = 0
    head: int = 0  # the key of the queue's first row
    head_since: float = 0.0


class Queues:
    def __init__(self) -> None:
        self._places: dict[Hashable, _Place] = {}  # of the queues in which this node is not at the head
        self._taken_from: set[Hashable] = set()

    def widened(self, select: Select) -> Select:
        if select.due_by is None or (place := self._places.get(_name(select))) is None:
            return select
        *others, batch = select.parameters
        return select._replace(parameters=(*others, batch * (place.number * _SPACING + 2)))

    def own_part(self, select: Select, rows: list[Row]) -> list[Row]:
        """From the rows of the widened select: either a whole batch that is due, or what the select itself gives."""
        if select.due_by is None:
            return rows
        name, batch = _name(select), select.parameters[-1]
        due = [row for row in rows if row[2] <= select.due_by]
        if len(due) >= batch:
            self._taken_from.add(name)
        place = self._places.pop(name, None)
        if place is None or not due:
            return rows[:batch]
        if place.head != due[0][0]:
            place.head, place.head_since = due[0][0], monotonic()
        skipped = place.number * _SPACING * batch
        # The roots further ahead are another node's, and their timers must fire in order.
        ahead = {row[1] for row in due[:skipped]}
        own = [row for row in due[skipped:] if row[1] not in ahead][:batch]
        if len(own) < batch or monotonic() - place.head_since > _STALL_SECONDS:
            return rows[:batch]
        self._places[name] = place
        return own

    def end_round(self, *, conflicted: bool) -> None:
        for name in self._taken_from if conflicted else ():
            place = self._places.setdefault(name, _Place())
            place.number = (place.number + 1) % _PLACES
        self._taken_from.clear()


def _name(select: Select) -> Hashable:
    return select.rest, *select.parameters[:-1]
