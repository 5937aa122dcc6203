"""Where a token can go within one scope."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator

from flowlane_bpmn.model import ElementType, Flow, Node

Place = Node | Flow


def entries(scope: Node) -> list[Node]:
    """The children at which a path can begin."""
    if scope.type is ElementType.AD_HOC_SUB_PROCESS_INNER_INSTANCE and scope.parent and scope.parent.ad_hoc:
        return list(scope.parent.ad_hoc.activatable.values())
    return [child for child in scope.children if child.type is ElementType.START_EVENT]


def successors(place: Place) -> Iterator[Place]:
    if isinstance(place, Flow):
        yield place.target
        return
    yield from place.outgoing
    yield from place.boundary_events
    if place.link_target is not None:
        yield place.link_target


def predecessors_in(scope: Node) -> dict[Place, list[Place]]:
    predecessors: dict[Place, list[Place]] = defaultdict(list)
    for child in scope.children:
        places: list[Place] = [child, *child.outgoing]
        for place in places:
            for following in successors(place):
                predecessors[following].append(place)
    return predecessors


def reach(
    starts: Iterable[Place], step: Callable[[Place], Iterable[Place]] = successors, avoiding: Container[Place] = ()
) -> set[Place]:
    found = set(starts)
    pending = list(found)
    while pending:
        for place in step(pending.pop()):
            if place not in found and place not in avoiding:
                found.add(place)
                pending.append(place)
    return found


def dominators(scope: Node) -> dict[Place, Place]:
    """For each reachable place, the last one that every path to it passes; for an entry, the scope.

    This is the iteration of Cooper, Harvey and Kennedy.
    """
    order = _postorder(scope)
    rank = {place: position for position, place in enumerate(order)}
    predecessors = predecessors_in(scope)
    for entry in entries(scope):
        predecessors[entry].append(scope)
    dominator: dict[Place, Place] = {scope: scope}
    changed = True
    while changed:
        changed = False
        for place in reversed(order[:-1]):
            common, *others = (before for before in predecessors[place] if before in dominator)
            climbed: set[Place] = set()  # known to lie under `common`, so many flows into one node share the climb
            for other in others:
                while common is not other and other not in climbed:
                    if rank[common] < rank[other]:
                        common = dominator[common]
                    else:
                        climbed.add(other)
                        other = dominator[other]
            if dominator.get(place) is not common:
                dominator[place], changed = common, True
    return dominator


def _postorder(scope: Node) -> list[Place]:
    order: list[Place] = []
    seen: set[Place] = {scope}
    path: list[tuple[Place, Iterator[Place]]] = [(scope, iter(entries(scope)))]
    while path:
        following = next((place for place in path[-1][1] if place not in seen), None)
        if following is None:
            order.append(path.pop()[0])
        else:
            seen.add(following)
            path.append((following, successors(following)))
    return order
